"""A player's accuracy, among the four levels' own."""
