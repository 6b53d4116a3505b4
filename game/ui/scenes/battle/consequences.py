"""What an attack would do besides its damage, in marks and words. It reads tasks, and knows no effect."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod

from dicemech.game.battle.agenda import Task
from dicemech.game.battle.board import Cell
from dicemech.game.battle.forecast import Chances
from dicemech.game.battle.harm_odds import HarmOdds
from dicemech.game.battle.impact import AttackResult, before_roll, effects_of, impact_of, preview
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.consequences import (
    BeginEffect,
    Break,
    ChangeGround,
    Displace,
    HarmEveryPart,
    HarmPart,
    HazardCheck,
    Linger,
)
from dicemech.game.narration import TERRAIN_NAMES, Names, percent
from dicemech.game.narration.previews import consequence_words, when_words
from dicemech.game.ui import palette

from ..effect_chips import effect_colour, effect_icon
from .captions import Caption
from .marks import Area, Badge, Line, Marks, Stamp

Harm = HarmPart | HarmEveryPart
# The tasks of one effect, with the one that names it first.
Deed = tuple[Task, ...]


def _tasks(state: State, plan: AttackPlan, die: int, result: AttackResult) -> list[Task]:
    return preview(state, effects_of(state, plan), impact_of(state, plan, die), result)


def unaimed_damage(state: State, plan: AttackPlan, die: int, result: AttackResult) -> Harm | None:
    """The harm that takes the place of a damage roll, for a weapon that aims at no part."""
    tasks = [] if plan.aimed or result in ("miss", "stopped") else _tasks(state, plan, die, result)
    return next((task for task in tasks if isinstance(task, Harm) and task.mech == plan.target), None)


def _deeds(tasks: Sequence[Task]) -> list[Deed]:
    deeds: list[Deed] = []
    for task in tasks:
        if isinstance(task, BeginEffect) or not deeds:
            deeds.append(())
        deeds[-1] += (task,)
    return deeds


def _effect_of(deed: Deed) -> str:
    return deed[0].event.effect if isinstance(deed[0], BeginEffect) else ""


class Consequences:
    """Of an attack whose weapon has this top die and these chances, once it is `pushed` if it is to be."""

    def __init__(
        self, state: State, names: Names, plan: AttackPlan, die: int, chances: Chances, pushed: bool = False
    ) -> None:
        self._state, self._names, self._plan = state, names, plan
        self._pushed = pushed
        self._chances: dict[AttackResult, Fraction] = {
            "hit": chances.plain,
            "critical": chances.critical,
            "miss": chances.miss,
            "stopped": chances.stopped,
        }
        before = before_roll(state, effects_of(state, plan), impact_of(state, plan, die))
        self._after: dict[AttackResult, list[Task]] = {}
        for result in self._chances:
            self._after[result] = _tasks(state, plan, die, result)[len(before) :]
            if damage := unaimed_damage(state, plan, die, result):
                self._after[result].remove(damage)
        # Each deed with the results that bring it about, or with none if it comes before the roll.
        self._deeds: dict[Deed, list[AttackResult]] = {deed: [] for deed in _deeds(before)}
        for result, tasks in self._after.items():
            for deed in _deeds(tasks):
                self._deeds.setdefault(deed, []).append(result)

        self._marks = Marks()
        self.captions: list[Caption] = []
        self._cells = {mech.id: mech.cell for mech in state.by_id.values()}  # as the deeds move them
        for deed in _deeds(before):
            self._mark(deed)
        self._shot = Line((self._cells[plan.attacker], self._cells[plan.target]), palette.ACCENT, "shot")
        for deed in _deeds(self._after["hit"]):
            self._mark(deed)
        self._caption_deeds()
        self._warn_of_harm_to_others()
        self._caption_carriers()

    @property
    def harms_target(self) -> bool:
        tasks = (task for deed in self._deeds for task in deed)
        return any(isinstance(task, Harm | HazardCheck) and task.mech == self._plan.target for task in tasks)

    @property
    def cells(self) -> list[Cell]:
        """Those that it marks."""
        return self._marks.singled_out()

    def added_to(self, marks: Marks) -> Marks:
        """The shot itself, and what comes of a plain hit."""
        own = self._marks
        # A badge at the foot of these cells would hide the arrow or the crash.
        crossed = {shove.path[0] for shove in own.shoves if shove.heading[1] > 0}
        crossed |= {shove.path[-1] for shove in own.shoves if shove.heading[1] < 0 and len(shove.path) > 1}
        # One figure on a mech is enough, and what this attack does to it comes first.
        marked = {badge.cell for badge in own.badges} - {self._state.by_id[self._plan.target].cell}
        badges = [badge for badge in marks.badges if badge.cell not in marked] + own.badges
        return replace(
            marks,
            areas=marks.areas + own.areas,
            lines=[*marks.lines, self._shot],
            badges=[replace(badge, place="top" if badge.cell in crossed else "foot") for badge in badges],
            stamps=marks.stamps + own.stamps,
            shoves=own.shoves,
        )

    def _mark(self, deed: Deed) -> None:
        marks, cells = self._marks, self._cells
        for task in deed:
            match task:
                case BeginEffect(began):
                    # These tasks show their own cells.
                    if not any(isinstance(each, Displace | Break | Linger) for each in deed):
                        self._cover(began.cells, began.effect)
                case Linger(what, covered):
                    self._cover(covered, what)
                case Break(cell):
                    self._cover([cell], "demolish")
                case Displace(mech, path):
                    marks.shoves.append(task)
                    cells[mech] = path[-1]
                case HazardCheck(mech):
                    marks.areas.append(Area(frozenset([cells[mech]]), palette.DANGER, "hatched"))
                    marks.badges.append(Badge(cells[mech], "Hazard", palette.DANGER, "warning"))
                case ChangeGround(cell, terrain):
                    marks.areas.append(Area(frozenset([cell]), palette.WHITE, "hatched"))
                    marks.badges.append(Badge(cell, TERRAIN_NAMES[terrain], palette.WHITE))

    def _cover(self, cells: Sequence[Cell], effect: str) -> None:
        colour = effect_colour(effect)
        self._marks.areas.append(Area(frozenset(cells), colour, "bold"))
        self._marks.stamps += [Stamp(cell, effect_icon(effect), colour) for cell in cells]

    def _caption_deeds(self) -> None:
        for deed, results in self._deeds.items():
            if words := consequence_words(deed, self._plan.target, self._state, self._names):
                lead, effect = when_words(results), _effect_of(deed)
                if 0 < len(results) < len(self._chances):
                    lead += f", {percent(sum(self._chances[result] for result in results))}"
                self.captions.append(Caption(effect_icon(effect), effect_colour(effect), lead, words))

    def _warn_of_harm_to_others(self) -> None:
        attacker = self._state.by_id[self._plan.attacker]
        causes = {
            task.mech: _effect_of(deed)
            for deed in self._deeds
            for task in deed
            if isinstance(task, Harm | HazardCheck) and task.mech != self._plan.target
        }
        for other, effect in causes.items():
            mech = self._state.by_id[other]
            chance, friend = percent(self._harm_chance(mech)), mech.team == attacker.team
            colour, icon = (palette.DANGER, "warning") if friend else (palette.WHITE, effect_icon(effect))
            self._marks.badges.append(Badge(self._cells[other], chance, colour, icon))
            if friend:
                name = self._names.mech(other) + " itself" * (mech is attacker)
                words = f"{chance} that {name} loses dice."
                self.captions.append(Caption(icon, colour, "Friendly fire", words, warning=True))

    def _caption_carriers(self) -> None:
        harmed = (task.mech for deed in self._deeds for task in deed if isinstance(task, Harm | HazardCheck))
        for mech in dict.fromkeys([self._plan.target, *harmed]):
            if cargo := self._state.by_id[mech].status.carrying:
                words = f"{self._names.mech(mech)} drops {cargo} if any part is wrecked."
                self.captions.append(Caption("cargo", palette.ACCENT, "Carrier", words))

    def _harm_chance(self, mech: Mech) -> Fraction:
        """That the effects cost it any die at all, which a forecast's odds for each part cannot tell."""
        odds = HarmOdds(mech, self._plan.slot if self._pushed and mech.id == self._plan.attacker else None)
        (whole,), spared = odds.unharmed(Fraction(1)), Fraction(0)
        for result, tasks in self._after.items():
            cases = odds.unharmed(self._chances[result])
            for task in tasks:
                cases = odds.after(cases, task)
            for case in cases:
                spared += case.chance * prod(
                    case.parts[slot].get(whole.chain(slot), 0) for slot in mech.parts
                )
        return 1 - spared
