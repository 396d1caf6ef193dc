"""A tournament's three kinds of link: the public's, the organiser's and a table's."""
