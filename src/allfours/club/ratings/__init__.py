"""Ratings: of people against people, of the bots, and of one person against the bots."""
