"""The game for researchers' tools: `batched`, `pettingzoo` and `openspiel`, with one `encoding`."""
