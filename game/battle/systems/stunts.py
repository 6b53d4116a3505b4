"""A pilot's three stunts: overdrive, dash and jam."""

from ..actions import Refusal, Stunt
from ..context import ActionContext
from ..events import DashReadied, Jammed, Overdriven
from ..mech import Mech
from ..squad import STATS
from ..state import State
from .condition import expose, squeeze_stat
from .support import why_core_idle, why_not_in_sight

OVERDRIVE, DASH = Stunt("str"), Stunt("dex")


def offer(state: State, seen: list[Mech]) -> list[Stunt]:
    """For a mech whose core is ready, and that sees these enemies."""
    return [OVERDRIVE, DASH, *[Stunt("wil", enemy.id) for enemy in seen]] if state.ruleset.pilots else []


def why_not(state: State, mech: Mech, stunt: Stunt) -> Refusal | None:
    if stunt.stat not in STATS:
        return "not_an_action"
    if not state.ruleset.pilots:
        return "no_pilots"
    if refusal := why_core_idle(mech):
        return refusal
    if stunt.stat == "wil":
        return why_not_in_sight(state, mech, stunt.target)
    return None if stunt.target is None else "takes_no_target"


def stunt(context: ActionContext, mech: Mech, stunt: Stunt) -> None:
    ruleset = context.state.ruleset
    mech.parts["core"].acted = True
    squeeze = squeeze_stat(context, mech, stunt.stat, shaken=False)
    if squeeze.result == "disaster":
        return
    success = squeeze.result == "success"
    if stunt.target is not None:
        _jam(context, mech, context.state.mechs[stunt.target], squeeze.face, success)
    elif stunt.stat == "str":
        mech.status.overdrive = squeeze.face if success else ruleset.overdrive_setback
        context.events.append(Overdriven(mech.id, mech.status.overdrive))
    else:
        mech.status.dash = squeeze.face // ruleset.faces_per_dash if success else ruleset.dash_setback
        context.events.append(DashReadied(mech.id, mech.status.dash))
    if not success:
        expose(context, mech, "setback")


def _jam(context: ActionContext, mech: Mech, target: Mech, face: int, success: bool) -> None:
    context.events.append(Jammed(mech.id, target.id, "activation" if success else "attack"))
    if not success:
        target.status.attack_jammed = True
        return
    target.status.activation_jammed = True
    if face >= context.state.ruleset.jam_exposes_on:
        expose(context, target, "jam")
