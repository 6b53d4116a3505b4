"""A short scripted battle that teaches chains, range, aiming, pushing and breach."""

from .scene import TutorialScene

__all__ = ["TutorialScene"]
