"""Training by self-play, and measuring what was learnt. It needs the `train` extra."""
