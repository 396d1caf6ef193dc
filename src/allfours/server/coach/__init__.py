"""The coach's pages. Whatever searches does so in `desk`, apart from the live tables."""
