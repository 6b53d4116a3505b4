"""What an attack would do besides its damage, in marks and words. It reads tasks, and knows no effect."""

from dataclasses import replace
from typing import get_args

from dicemech.game.battle.agenda import Task
from dicemech.game.battle.board import Cell
from dicemech.game.battle.effect import AttackResult, effects_of, impact_of, preview
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.consequences import (
    ChangeGround,
    Displace,
    HarmEveryPart,
    HarmPart,
    HazardCheck,
)
from dicemech.game.narration import TERRAIN_NAMES, Names
from dicemech.game.narration.previews import consequence_words
from dicemech.game.ui import palette

from .marks import Area, Badge, Marks

Harm = HarmPart | HarmEveryPart


def _tasks(state: State, plan: AttackPlan, die: int, result: AttackResult) -> list[Task]:
    return preview(state, effects_of(state, plan), impact_of(state, plan, die), result)


def unaimed_damage(state: State, plan: AttackPlan, die: int, result: AttackResult) -> Harm | None:
    """The harm that takes the place of a damage roll, for a weapon that aims at no part."""
    tasks = [] if plan.aimed or result in ("miss", "stopped") else _tasks(state, plan, die, result)
    return next((task for task in tasks if isinstance(task, Harm) and task.mech == plan.target), None)


class Consequences:
    def __init__(self, state: State, names: Names, plan: AttackPlan, die: int) -> None:
        self._names = names
        self._target = plan.target
        self._tasks: dict[AttackResult, list[Task]] = {}
        for result in get_args(AttackResult):
            self._tasks[result] = _tasks(state, plan, die, result)
            if damage := unaimed_damage(state, plan, die, result):
                self._tasks[result].remove(damage)
        self._marks = _marks_for(state, self._tasks["hit"], plan.target)

    @property
    def harms_target(self) -> bool:
        tasks = (task for each in self._tasks.values() for task in each)
        return any(isinstance(task, Harm | HazardCheck) and task.mech == self._target for task in tasks)

    @property
    def cells(self) -> list[Cell]:
        """Those that it marks."""
        return [shove.path[-1] for shove in self._marks.shoves] + [badge.cell for badge in self._marks.badges]

    def words(self, *, dice: bool = True) -> str:
        results: list[AttackResult] = ["hit", "critical", "miss", "stopped"]
        if self._tasks["critical"] == self._tasks["hit"]:
            results.remove("critical")
        told = (
            consequence_words(result, self._tasks[result], self._target, self._names, dice=dice)
            for result in results
        )
        return " ".join(filter(None, told))

    def added_to(self, marks: Marks) -> Marks:
        """With those of a plain hit."""
        own = self._marks
        # A badge at the foot of these cells would hide the arrow or the crash.
        crossed = {shove.path[0] for shove in own.shoves if shove.heading[1] > 0}
        crossed |= {shove.path[-1] for shove in own.shoves if shove.heading[1] < 0 and len(shove.path) > 1}
        badges = [replace(badge, on_top=badge.cell in crossed) for badge in marks.badges + own.badges]
        return replace(marks, areas=marks.areas + own.areas, badges=badges, shoves=own.shoves)


def _marks_for(state: State, tasks: list[Task], target: int) -> Marks:
    marks, cells = Marks(), {mech.id: mech.cell for mech in state.by_id.values()}
    for task in tasks:
        match task:
            case Displace(mech, path):
                marks.shoves.append(task)
                cells[mech] = path[-1]
            case HazardCheck(mech):
                marks.areas.append(Area(frozenset([cells[mech]]), palette.DANGER, "hatched"))
                marks.badges.append(Badge(cells[mech], "Hazard", palette.DANGER, "warning"))
            case HarmPart(mech) | HarmEveryPart(mech) if mech != target:
                marks.badges.append(Badge(cells[mech], "", palette.DANGER, "attack"))
            case ChangeGround(cell, terrain):
                marks.areas.append(Area(frozenset([cell]), palette.WHITE, "hatched"))
                marks.badges.append(Badge(cell, TERRAIN_NAMES[terrain], palette.WHITE))
    return marks
