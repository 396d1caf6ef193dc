"""Why a choice is right or wrong, as a card player would put it.

A reason is a few typed claims. The cards and the score say which are true, and the search's
figures only choose among them, or give a frequency.
"""
