"""A tournament as a log of entries. Draws are stored, so that no later version can change one."""
