"""The statuses that hold for a mech, each with its icon."""

from collections.abc import Iterator
from typing import NamedTuple

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import team_objectives
from dicemech.game.battle.objectives.escort import Escort
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.cargo import BURDEN
from dicemech.game.battle.systems.held_shots import holding
from dicemech.game.battle.systems.targeting import contest_for, in_cover
from dicemech.game.narration import STATUSES
from dicemech.game.ui import palette
from dicemech.game.ui.art.effects import ENERGY, STATIC
from dicemech.game.ui.palette import Colour


class Status(NamedTuple):
    name: str
    meaning: str
    icon: str
    colour: Colour


def statuses(state: State, mech: Mech) -> list[Status]:
    status = mech.status
    if status.out:
        return []
    covered = in_cover(state, mech)
    candidates = (
        (status.breached and not mech.loadout.is_structure, "breached", "breached", palette.DANGER),
        (mech.exposed, "exposed", "exposed", palette.ACCENT),
        (holding(mech), "holding", "held_shot", palette.DANGER),
        (mech.cell in state.ground.smoke, "in_smoke", "smoke", palette.STEEL_LIGHT),
        (status.spotted_by, "spotted", "spotted", palette.ACCENT),
        (status.activation_jammed, "activation_jammed", "jammed", STATIC),
        (status.attack_jammed and not status.activation_jammed, "attack_jammed", "jammed", STATIC),
        (mech.dazed, "dazed", "dazed", STATIC),
        (status.overdrive, "overdrive", "overdrive", palette.GOOD),
        (status.dash, "dash", "dash", palette.GOOD),
        (contest_for(state, mech, can_dodge=False), "guarded", "guarded", ENERGY),
        (covered, "covered", "cover", palette.GOOD),
        (state.terrain(mech.cell) == "cover" and not covered, "uncovered", "sensor", palette.DANGER),
    )
    found = [Status(*STATUSES[key], icon, colour) for holds, key, icon, colour in candidates if holds]
    return [*_roles(state, mech), *found] if state.setup.scenario else found


def is_escorted(state: State, mech: Mech) -> bool:
    return any(
        isinstance(each, Escort) and mech in each.vital(state) for each in team_objectives(state.setup)
    )


def _roles(state: State, mech: Mech) -> Iterator[Status]:
    if is_escorted(state, mech):
        yield Status("Escorted", "Its team must bring it through.", "escort", palette.ACCENT)
    if cargo := mech.status.carrying:
        meaning = f"Moves {BURDEN} less, and drops it when a part is wrecked."
        yield Status(f"Carrying {cargo}", meaning, "cargo", palette.ACCENT)
