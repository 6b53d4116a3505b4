"""Teaching: a short scripted battle for the basics, and a small puzzle for each other rule."""

from .lesson_list import LessonListScene
from .lesson_scene import LessonScene
from .scene import TutorialScene

__all__ = ["LessonListScene", "LessonScene", "TutorialScene"]
