"""Ratings as they are shown: a graph, a profile, and a standing among the bots."""
