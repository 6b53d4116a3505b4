"""Setting up a battle.

`form` holds the choices and makes the battle; `scene` is the screen, and `draft` the one that may follow it.
"""

from .scene import SetupScene

__all__ = ["SetupScene"]
