"""A pilot's three stunts: overdrive, dash and jam."""

from .. import statuses
from ..actions import Refusal, Stunt
from ..context import ActionContext
from ..events import DashReadied, Jammed, Overdriven
from ..mech import Mech
from ..squad import STATS
from ..state import State
from .condition import expose, spend_action, squeeze_stat
from .support import why_core_idle, why_not_in_sight

OVERDRIVE, DASH = Stunt("str"), Stunt("dex")


def in_jam_range(state: State, mech: Mech, enemy: Mech) -> bool:
    return not (enemy.loadout.is_structure or 0 < state.ruleset.jam_range < state.distance(mech, enemy))


def offer(state: State, mech: Mech, seen: list[Mech]) -> list[Stunt]:
    """For a mech whose core is ready, and that sees these enemies."""
    if not state.ruleset.pilots:
        return []
    return [OVERDRIVE, DASH, *[Stunt("wil", enemy.id) for enemy in seen if in_jam_range(state, mech, enemy)]]


def why_not(state: State, mech: Mech, stunt: Stunt) -> Refusal | None:
    if stunt.stat not in STATS:
        return "not_an_action"
    if not state.ruleset.pilots:
        return "no_pilots"
    if refusal := why_core_idle(mech):
        return refusal
    if stunt.stat == "wil":
        if (refusal := why_not_in_sight(state, mech, stunt.target)) or stunt.target is None:
            return refusal
        return None if in_jam_range(state, mech, state.by_id[stunt.target]) else "out_of_range"
    return None if stunt.target is None else "takes_no_target"


def stunt(context: ActionContext, mech: Mech, stunt: Stunt) -> None:
    ruleset = context.state.ruleset
    spend_action(context, mech, "core")
    squeeze = squeeze_stat(context, mech, stunt.stat, shaken=False)
    if squeeze.result == "disaster":
        return
    success = squeeze.result == "success"
    if stunt.target is not None:
        _jam(context, mech, context.state.by_id[stunt.target], squeeze.face, success)
    elif stunt.stat == "str":
        context.add(mech.id, statuses.Overdrive(squeeze.face if success else ruleset.overdrive_setback))
        context.events.append(Overdriven(mech.id, mech.status.overdrive))
    else:
        points = squeeze.face // ruleset.faces_per_dash if success else ruleset.dash_setback
        context.add(mech.id, statuses.Dash(points))
        context.events.append(DashReadied(mech.id, points))
    if not success:
        expose(context, mech, "setback")


def _jam(context: ActionContext, mech: Mech, target: Mech, face: int, success: bool) -> None:
    context.add(target.id, statuses.ActivationJammed() if success else statuses.AttackJammed())
    context.events.append(Jammed(mech.id, target.id, "activation" if success else "attack"))
    if success and 0 < context.state.ruleset.jam_exposes_on <= face:
        expose(context, target, "jam")
