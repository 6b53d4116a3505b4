"""The stages of a move, an attack and a round that wait on the agenda. Effects' are in `consequences`."""

from ..actions import Action, Hold, Push
from ..agenda import Decision, Task
from ..board import Cell
from ..components import Position
from ..context import ActionContext
from ..events import Moved
from ..mech import Mech
from ..numbers import MechId
from ..plan import PendingAttack
from ..squad import Slot
from ..state import State
from . import attack, held_shots, rounds
from .consequences import MechTask

PUSH, HOLD = Push(), Hold()


class MoveLeg(MechTask, frozen=True):
    slot: Slot
    path: tuple[Cell, ...]

    def run(self, context: ActionContext) -> None:
        context.add(self.mech, Position(self.path[-1]))
        context.events.append(Moved(self.mech, self.slot, self.path))


class PushOrHold(Decision, frozen=True):
    pushable: PendingAttack  # `Progress.pending` finds it by this name

    def mechs(self) -> tuple[int, ...]:
        return self.pushable.plan.attacker, self.pushable.plan.target

    def side(self, state: State) -> int:
        return state.by_id[self.pushable.plan.attacker].side

    def options(self, state: State) -> list[Action]:
        return [HOLD, PUSH]

    def answer(self, context: ActionContext, action: Action) -> None:
        if type(action) is Push:
            mech = context.state.by_id[self.pushable.plan.attacker]
            ask_or_strike(context, mech, attack.push(context, mech, self.pushable))
        else:
            attack.strike(context, self.pushable)


class Strike(Task, frozen=True):
    attack: PendingAttack

    def mechs(self) -> tuple[int, ...]:
        return self.attack.plan.attacker, self.attack.plan.target

    def run(self, context: ActionContext) -> None:
        attack.strike(context, self.attack)


def ask_or_strike(context: ActionContext, mech: Mech, pending: PendingAttack) -> None:
    may_push = attack.may_push(context.state, mech, pending.chain)
    context.queue(PushOrHold(pending) if may_push else Strike(pending))


class FireHeldShot(Task, frozen=True):
    holder: MechId
    slot: Slot
    target: MechId

    def mechs(self) -> tuple[int, ...]:
        return self.holder, self.target

    def run(self, context: ActionContext) -> None:
        mechs = context.state.by_id
        context.queue(Strike(held_shots.fire(context, mechs[self.holder], self.slot, mechs[self.target])))


class CloseRound(Task, frozen=True):
    """A task, so that it waits for whatever the end of the round has queued."""

    def run(self, context: ActionContext) -> None:
        rounds.close_round(context)
