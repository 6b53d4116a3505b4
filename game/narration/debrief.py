"""Sums over a whole battle: dice left, luck and the turning point.

They read only the stored events, so they hold for a record of any age.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import NormalDist

from dicemech.game.battle import events as ev
from dicemech.game.battle.actions import Hold, Push
from dicemech.game.battle.record import Record
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.squad import Slot
from dicemech.rules import Chain

from .names import Names

# The share of battles with worse dice, up to which each verdict holds.
_VERDICTS = ((0.05, "Cursed"), (0.25, "Unlucky"), (0.75, "Fair dice"), (0.95, "Lucky"), (math.inf, "Charmed"))


@dataclass
class Luck:
    """Every die that one side rolled. On all of them, higher is better."""

    dice: int = 0
    rolled: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, die: int, face: int) -> None:
        self.dice += 1
        self.rolled += face
        self.expected += (die + 1) / 2
        self.variance += (die * die - 1) / 12

    @property
    def deviations(self) -> float:
        return (self.rolled - self.expected) / math.sqrt(self.variance) if self.dice else 0

    @property
    def verdict(self) -> str:
        worse = NormalDist().cdf(self.deviations)
        return next(words for most, words in _VERDICTS if worse < most)


@dataclass
class Tally:
    luck: Luck = field(default_factory=Luck)
    attacks: int = 0
    hits: int = 0
    pushes: int = 0
    dice_left: list[int] = field(default_factory=list)  # after each step


@dataclass(frozen=True)
class TurningPoint:
    step: int  # how many steps came before it
    round: int
    events: tuple[ev.Event, ...]  # with an attack's pushes and its result


@dataclass(frozen=True)
class Debrief:
    sides: list[Tally]
    round_starts: list[int]  # the step in which each round began
    turning_point: TurningPoint | None


class _Forces:
    """The dice of the mechs that have come and are not out. A structure's do not fight."""

    def __init__(self, setup: Setup) -> None:
        self._sides = len(setup.sides)
        fielded = [
            (number, each) for number, side in enumerate(setup.sides) for each in side.starting_chains()
        ]
        self._mechs: dict[int, tuple[int, dict[Slot, Chain]]] = dict(enumerate(fielded, 1))
        self._fielded = setup.fielded

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.Arrived(mech):
                side, design = self._fielded[mech]
                self._mechs[mech] = side, {slot: part.chain for slot, part in design.parts.items()}
            case ev.Harmed(mech) | ev.Repaired(mech) | ev.MechOut(mech) if mech not in self._mechs:
                pass
            case ev.Harmed(mech, slot, _, harm):
                self._mechs[mech][1][slot] = harm.left
            case ev.Pushed(mech, slot, left=chain) | ev.Repaired(mech, slot, chain=chain):
                self._mechs[mech][1][slot] = chain
            case ev.MechOut(mech, _, cause) if cause not in ("conceded", "disarmed"):
                self._mechs[mech][1].clear()

    def dice(self, side: int) -> list[int]:
        owned = (chains for owner, chains in self._mechs.values() if owner == side)
        return [die for chains in owned for chain in chains.values() for die in chain]

    def balance(self) -> list[float]:
        """Each side's share of the strength. Dice deal harm and soak it too, so they count squared."""
        strengths = [sum(self.dice(side)) ** 2 for side in range(self._sides)]
        return [strength / (sum(strengths) or 1) for strength in strengths]


def debrief(record: Record) -> Debrief:
    names = Names(record.setup)
    sides = [Tally() for _ in record.setup.sides]
    events = [event for step in record.steps for event in step.events]
    for side, die, face in _dice_rolled(events, names):
        sides[side].luck.add(die, face)

    forces = _Forces(record.setup)
    round_starts = []
    for number, step in enumerate(record.steps):
        for event in step.events:
            forces.follow(event)
            match event:
                case ev.RoundBegan():
                    round_starts.append(number)
                case ev.AttackRolled(plan):
                    sides[names.side_of(plan.attacker)].attacks += 1
                case ev.Hit(attacker):
                    sides[names.side_of(attacker)].hits += 1
                case ev.Pushed(mech):
                    sides[names.side_of(mech)].pushes += 1
        for side, tally in enumerate(sides):
            tally.dice_left.append(len(forces.dice(side)))
    return Debrief(sides, round_starts, _turning_point(record, round_starts))


def _dice_rolled(events: list[ev.Event], names: Names) -> Iterator[tuple[int, int, int]]:
    """The side, size and face of each die. A hazard's damage is nobody's luck."""
    attacker = 1
    for event, following in zip(events, [*events[1:], None], strict=True):
        match event:
            case ev.RoundBegan(rolls=rolls):
                yield from ((roll.side, roll.die, roll.face) for roll in rolls)
                continue
            case ev.AttackRolled(plan, _, roll):
                attacker = plan.attacker
                mech, dice, faces = attacker, roll.dice, roll.faces
            case ev.Checked(mech, roll=check) if check:
                dice, faces = check.dice, check.faces
            case ev.Pushed(mech, left=left, roll=roll):
                dice, faces = (left.top,), roll.pushes[-1:]
            case ev.Contested(contest, face):
                mech, dice, faces = contest.mech, (contest.die,), (face,)
            case ev.DamageRolled(die, faces) if (
                isinstance(following, ev.Harmed) and following.cause != "hazard"
            ):
                mech, dice = attacker, (die,) * len(faces)
            case ev.Harmed(mech, harm=harm):
                dice, faces = harm.dice, harm.faces
            case ev.UsageRolled(mech, usage=single) | ev.Squeezed(mech, squeeze=single):
                dice, faces = (single.die,), (single.face,)
            case _:
                continue
        yield from ((names.side_of(mech), die, face) for die, face in zip(dice, faces, strict=True))


def _turning_point(record: Record, round_starts: list[int]) -> TurningPoint | None:
    """The action that tipped the balance furthest towards the winner, or towards anyone in a draw."""
    actions: dict[int, list[ev.Event]] = {}
    start = 0
    for number, step in enumerate(record.steps):
        if not isinstance(step.action, Push | Hold):
            start = number
        actions.setdefault(start, []).extend(step.events)

    outcome = record.snapshot.turn.outcome
    winners = range(len(record.setup.sides)) if not outcome or outcome.winner is None else [outcome.winner]
    favoured = [record.setup.team_of(side) for side in winners]
    forces = _Forces(record.setup)
    best, largest_swing = None, 0.0
    for start, events in actions.items():
        # Reinforcements are nobody's doing, so they count on both sides of the swing.
        for event in events:
            if isinstance(event, ev.Arrived):
                forces.follow(event)
        before = forces.balance()
        for event in events:
            if not isinstance(event, ev.Arrived):
                forces.follow(event)
        after = forces.balance()
        swing = max(sum(after[side] - before[side] for side in team) for team in favoured)
        if swing > largest_swing:
            round_number = sum(began < start for began in round_starts)
            best, largest_swing = TurningPoint(start, round_number, tuple(events)), swing
    return best
