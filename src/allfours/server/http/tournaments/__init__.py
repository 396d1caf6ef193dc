"""A tournament's links: the public's, the organiser's, a table's and an entrant's."""
