"""After the battle. `scene` is the frame and the rematches; `mechs` and `dice` are its two pages."""

from .scene import ResultsScene

__all__ = ["ResultsScene"]
