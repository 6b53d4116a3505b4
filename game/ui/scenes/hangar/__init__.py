"""The hangar, where mechs, pilots and squads are built.

`workbench` holds the squad and its files; `roster`, `bay` and `shop` are the screen's three columns.
"""

from .scene import HangarScene

__all__ = ["HangarScene"]
