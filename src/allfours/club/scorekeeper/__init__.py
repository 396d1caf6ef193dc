"""Keeping the score of real cards, by the core's own count."""
