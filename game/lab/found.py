"""What every command's findings hold, whatever it measures."""

from msgspec import Struct

from dicemech.game.content.marks import Marks


class Found(Struct, frozen=True, kw_only=True):
    warnings: list[str] = []  # why the scores may not mean what they seem to
    marked: tuple[Marks, ...] = ()  # the squads that are not stock, or not legal
