"""What every command's findings hold, whatever it measures."""

from msgspec import Struct


class Found(Struct, frozen=True, kw_only=True):
    warnings: list[str] = []  # why the scores may not mean what they seem to
