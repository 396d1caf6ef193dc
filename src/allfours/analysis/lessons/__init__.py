"""Short lessons. Progress is stored by a lesson's name, so a name never changes."""

from typing import Final

from allfours.analysis.lessons.first import FIRST
from allfours.analysis.lessons.further import FURTHER

LESSONS: Final = {lesson.name: lesson for lesson in (*FIRST, *FURTHER)}
