"""A component, effects and an objective that the game lacks. They are known only within `installed()`."""

from contextlib import contextmanager
from typing import Annotated, ClassVar

import pytest
from msgspec import Meta

from dicemech.game.battle import tagged
from dicemech.game.battle.actions import Choose
from dicemech.game.battle.agenda import Decision
from dicemech.game.battle.components import Component, Position, Region, expiring
from dicemech.game.battle.effect import Effect
from dicemech.game.battle.events import Outcome
from dicemech.game.battle.numbers import Amount, Die, MechId
from dicemech.game.battle.objective import Goal, Objective
from dicemech.game.battle.systems.consequences import ChangeGround, HarmPart, MechTask
from dicemech.game.battle.tagged import AnyTask
from dicemech.game.narration.vocabulary import EFFECTS, ENDINGS, OBJECTIVES, EffectWords, ObjectiveWords

_SHIPPED = len(tagged.DEFINED)


class Scorched(Component, frozen=True):
    by: MechId
    marks: Amount


class Fumes(Component, frozen=True):
    expires: ClassVar = "round_begins"


class Brand(MechTask, frozen=True):
    scorched: Scorched

    def run(self, context):
        context.add(self.mech, self.scorched)
        context.spawn(Fumes())


class Scorch(Effect, frozen=True):
    """Marks the target for good, and leaves an entity of fumes until the next round."""

    marks: Annotated[int, Meta(ge=1, le=5)] = 1

    def preview(self, state, impact):
        return [Brand(impact.target, Scorched(impact.attacker, self.marks))]


class Forfeit(Decision, frozen=True):
    mech: MechId
    die: Die

    def mechs(self):
        return (self.mech,)

    def side(self, state):
        return state.by_id[self.mech].side

    def options(self, state):
        return [Choose("left_arm"), Choose("right_arm")]

    def answer(self, context, action):
        context.queue(HarmPart(self.mech, action.option, 1, self.die, "aimed"))


class Ultimatum(Effect, frozen=True):
    """The target's side picks an arm to be harmed."""

    def preview(self, state, impact):
        return [Forfeit(impact.target, impact.die)]


class Crater(Effect, frozen=True):
    """Hit or miss, the target's cell becomes a hazard."""

    triggers: ClassVar = ("miss", "hit", "critical")

    def preview(self, state, impact):
        return [ChangeGround(state.by_id[impact.target].cell, "hazard")]


class GivenTasks(Effect, frozen=True):
    tasks: tuple[AnyTask, ...] = ()

    def preview(self, state, impact):
        return self.tasks


class LowSweep(Effect, frozen=True):
    """It aims at no part, and harms only one."""

    aimed: ClassVar[bool] = False

    def preview(self, state, impact):
        return [HarmPart(impact.target, "mobility", 3, 4, "blast")]


class Escape(Objective, frozen=True):
    """The first team wins by reaching a cell."""

    cell: int = 0

    def entities(self, setup):
        return [(Region("exit", (self.cell,)),)]

    def outcome(self, state):
        cells = {state.world.get(mech.id, Position).cell for mech in state.allies[0]}
        return Outcome(0, "escape") if cells & state.regions["exit"] else None

    def goals(self, state, side):
        return [] if side else [Goal("escape", state.regions["exit"], 1)]


_ADDED = tagged.DEFINED[_SHIPPED:]
del tagged.DEFINED[_SHIPPED:]
tagged.members.cache_clear()


@contextmanager
def installed():
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(tagged, "DEFINED", [*tagged.DEFINED, *_ADDED])
            tagged.members.cache_clear()
            expiring.cache_clear()
            for name in ("scorch", "ultimatum", "crater", "given_tasks", "low_sweep"):
                patch.setitem(EFFECTS, name, EffectWords(name.replace("_", " ").capitalize(), "does harm"))
            patch.setitem(OBJECTIVES, "escape", ObjectiveWords("by escaping"))
            patch.setitem(ENDINGS, "escape", "by escaping")
            yield
    finally:
        tagged.members.cache_clear()
        expiring.cache_clear()
