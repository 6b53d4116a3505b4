"""The statuses that hold for a mech, each with its icon."""

from typing import NamedTuple

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.state import State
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
        (status.breached, "breached", "breached", palette.DANGER),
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
    return [Status(*STATUSES[key], icon, colour) for holds, key, icon, colour in candidates if holds]
