"""Forces in, the next battle out; and a finished battle in, the forces out."""

from typing import cast

from msgspec.structs import replace

from dicemech.game.battle.components import COMPONENT_SLOTS, PartState
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Downfall, MechOut
from dicemech.game.battle.record import Record
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.squad import Pilot, Slot
from dicemech.game.content.saves import Save
from dicemech.game.limits import MAX_COST
from dicemech.rules import Chain

from .definition import SIDES, Option, Side
from .force import Force, Machine, Salvage
from .progress import Gains, Progress, Result

_RECRUITS = (
    "Anouk",
    "Corin",
    "Dara",
    "Emeka",
    "Halle",
    "Ivo",
    "Junia",
    "Lasse",
    "Mirel",
    "Noor",
    "Teo",
    "Yara",
)


def _option(progress: Progress) -> Option:
    if progress.phase != "battle" or progress.option is None:
        raise ValueError(f"no battle is next in the {progress.phase} phase")
    return progress.option


def next_setup(progress: Progress) -> Setup:
    """In the `battle` phase. Its sides are in the scenario's order: see `Option.order`."""
    option = _option(progress)
    sides = []
    for written, side in zip(option.setup.sides, option.order(progress.picker), strict=True):
        force = _fielded(progress, side)
        sides.append(
            replace(written, name=progress.players[side].name, squad=force.squad, damage=force.damage)
        )
    return replace(option.setup, sides=tuple(sides))


def _fielded(progress: Progress, side: int) -> Force:
    """Less the scenario's starting damage, which takes no part's last die."""
    option, force = _option(progress), progress.forces[side]
    for slot, dice in option.handicaps[option.order(progress.picker).index(side)]:
        for place, mech in enumerate(force.mechs):
            if chain := mech.chains.get(slot):
                left = Chain(chain.dice[: max(1, len(chain) - dice)])
                force = force.with_mech(place, mech.with_chains({slot: left}))
    return force


def next_seed(progress: Progress) -> int:
    return progress.chance("battle").randrange(10**9)


def next_save(progress: Progress) -> Save:
    """The next battle, about to begin. It is the same however often it is asked for."""
    option = _option(progress)
    seats = tuple(progress.players[side].seat for side in option.order(progress.picker))
    record = Battle(next_setup(progress), next_seed(progress)).record()
    return Save(seats=seats, map=option.map, map_art=option.map_art, record=record)


def is_next(progress: Progress, record: Record) -> bool:
    """Whether this is the campaign's next battle, at any point of it and however its mechs were placed."""
    if progress.phase != "battle" or record.seed != next_seed(progress):
        return False
    sides = tuple(replace(side, cells=()) for side in record.setup.sides)
    return replace(record.setup, sides=sides) == next_setup(progress)


def with_result(progress: Progress, record: Record) -> Progress:
    """After the next battle. Raises ValueError for any other, so a result cannot be applied twice."""
    outcome = record.snapshot.turn.outcome
    if outcome is None or progress.picked is None or not is_next(progress, record):
        raise ValueError("this is not the end of the campaign's next battle")
    campaign, order = progress.campaign, _option(progress).order(progress.picker)
    downfalls = {
        event.mech: event.cause
        for step in record.steps
        for event in step.events
        if isinstance(event, MechOut)
    }
    first_ids = {order[0]: 1, order[1]: 1 + len(progress.forces[order[0]].mechs)}
    returns = [_Return(progress, side, record, downfalls, first_ids[side]) for side in SIDES]
    back = [replace(returns[side].force, salvage=tuple(returns[1 - side].stripped)) for side in SIDES]
    strengths = [force.strength(campaign.ruleset) for force in back]
    forces, gains = [], []
    for side, (own, force) in enumerate(zip(returns, back, strict=True)):
        aid = min(MAX_COST, max(0, strengths[1 - side] - strengths[side]) * campaign.aid // 100)
        funds = min(MAX_COST, force.funds + campaign.pay + aid)
        forces.append(replace(force, funds=funds, may_fit=True, may_grow=True, ready=False))
        gains.append(
            Gains(campaign.pay, aid, force.salvage, own.dice_lost, tuple(own.wrecks), tuple(own.dead))
        )
    winner = None if outcome.winner is None else cast(Side, order[outcome.winner])
    result = Result(
        progress.picked, cast(tuple[Side, Side], order), winner, outcome.ending, (gains[0], gains[1])
    )
    return replace(progress, forces=(forces[0], forces[1]), results=(*progress.results, result), picked=None)


class _Return:
    """One side's force as it comes back from a battle."""

    def __init__(
        self, progress: Progress, side: int, record: Record, downfalls: dict[int, Downfall], first_id: int
    ) -> None:
        self._progress = progress
        self.stripped: list[Salvage] = []
        self.wrecks: list[str] = []
        self.dead: list[str] = []
        self.dice_lost = 0
        force, fielded = progress.forces[side], _fielded(progress, side)
        mechs = []
        for entity, (mech, began) in enumerate(zip(force.mechs, fielded.mechs, strict=True), first_id):
            chains = {
                COMPONENT_SLOTS[type(each)]: each.chain
                for each in record.snapshot.entities[entity]
                if isinstance(each, PartState)
            }
            after = replace(mech.with_chains(chains), came_through=entity not in downfalls)
            if downfalls.get(entity, "conceded") != "conceded":
                after = self._wreck(after, downfalls[entity])
            after = _with_dice_withheld(after, mech, began)
            self.dice_lost += sum(map(len, mech.left)) - sum(map(len, after.left))
            mechs.append(_patched(after))
        self.dice_lost = max(0, self.dice_lost)  # a repair kit may bring back more than was lost
        self.force: Force = replace(force, mechs=tuple(mechs))

    def _wreck(self, mech: Machine, cause: Downfall) -> Machine:
        design = mech.design
        self.wrecks.append(design.name)
        taken: dict[Slot, Chain] = {
            slot: chain for slot, chain in mech.chains.items() if chain and slot not in ("core", "mobility")
        }
        self.stripped += [Salvage(design.parts[slot], chain, design.name) for slot, chain in taken.items()]
        if cause == "pilot_dead":
            self.dead.append(design.pilot.name)
            mech = replace(mech, design=replace(design, pilot=self._recruit(design.pilot)))
        return mech.with_chains(dict.fromkeys(taken, Chain()))

    def _recruit(self, dead: Pilot) -> Pilot:
        progress = self._progress
        taken = {mech.design.pilot.name for force in progress.forces for mech in force.mechs}
        name = progress.chance(dead.name).choice(
            [each for each in _RECRUITS if each not in taken] or _RECRUITS
        )
        return Pilot(name, abilities=dead.abilities[: progress.campaign.ruleset.abilities])


def _with_dice_withheld(mech: Machine, owned: Machine, fielded: Machine) -> Machine:
    """What a scenario's starting damage took comes back to each part that still works."""
    for slot, chain in fielded.chains.items():
        for die in chain.lost_from(owned.chains[slot]):
            if mech.chains[slot] and die in mech.lost(slot):
                mech = mech.with_chains({slot: mech.chains[slot].with_die(die)})
    return mech


def _patched(mech: Machine) -> Machine:
    """With a free die in a wrecked core, and in a weapon if none works, so that it can always fight."""
    if not mech.chains["core"]:
        mech = mech.mended("core")
    weapons = [slot for slot, part in mech.design.parts.items() if part.kind == "weapon"]
    return mech.mended(weapons[0]) if weapons and not mech.armed else mech
