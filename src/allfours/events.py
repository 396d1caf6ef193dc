"""What happens in a game, under the name that the manual gives it."""

from allfours.core.events import *  # noqa: F403
