"""The kinds of number that a save holds. A stored field names one, and is checked by it when it is read."""

from typing import Annotated

from msgspec import Meta

from dicemech.game.limits import MAX_DAMAGE_DICE

# The values that these may take depend on the battle, so `one_of` names the set.
MechId = Annotated[int, Meta(extra={"one_of": "mechs"})]
SideNumber = Annotated[int, Meta(extra={"one_of": "sides"})]
# y * width + x. Searches over plain integers are many times faster than over pairs.
Cell = Annotated[int, Meta(extra={"one_of": "cells"})]
Die = Annotated[int, Meta(extra={"one_of": "dice"})]
DieOrNone = Annotated[int, Meta(extra={"one_of": "dice or 0"})]

Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
DiceCount = Annotated[int, Meta(ge=0, le=MAX_DAMAGE_DICE)]
EntityId = Amount
