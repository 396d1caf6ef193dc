"""Five deals a day, the same for everyone, scored against the expert."""
