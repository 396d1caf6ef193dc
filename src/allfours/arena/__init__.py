"""Matches between bots on duplicate games, and their statistics."""

from allfours.arena.entrants import BotError
from allfours.arena.match import Match
from allfours.arena.report import Report
from allfours.arena.running import run, standings
from allfours.arena.stats import Estimate, Sprt

__all__ = ["BotError", "Estimate", "Match", "Report", "Sprt", "run", "standings"]
