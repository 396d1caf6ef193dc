"""Play with real cards: the scorekeeper, tournaments and standings, as pure values."""
