"""The strategy guide: `measuring` finds its figures, `text` words them and `charts` draws them."""
