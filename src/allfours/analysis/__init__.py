"""The coach: advice, reviews, lessons, puzzles and the strategy guide. See docs/coach.md."""
