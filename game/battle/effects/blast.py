"""A blast: a few dice against every part, in place of aimed damage."""

from typing import ClassVar

from ..agenda import Task
from ..effect import Effect
from ..impact import Impact
from ..state import State
from ..systems.consequences import HarmEveryPart


class Blast(Effect, frozen=True):
    aimed: ClassVar[bool] = False

    def preview(self, state: State, impact: Impact) -> list[Task]:
        return [HarmEveryPart(impact.target, state.ruleset.blast_dice, impact.die, "blast")]
