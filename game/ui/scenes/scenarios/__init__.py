"""Choosing a scenario. `form` holds one's players and squads, and `scene` is the browser."""

from .scene import ScenariosScene

__all__ = ["ScenariosScene"]
