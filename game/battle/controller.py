"""The battle: it offers legal actions, applies the one a player picks, and returns the events."""

from dicemech.rules import Roller, SeededRoller

from . import referee
from .actions import Action, Attack, Concede, Hold, IllegalActionError, Push, Refusal
from .context import ActionContext
from .events import Event, Outcome
from .forecast import Forecast, forecast, forecast_pending
from .opening import opening
from .record import Record, Step
from .setup import Setup
from .snapshot import Snapshot
from .state import State
from .systems import activations, rounds, targeting


class View:
    """What a bot is shown. Nothing in it leads to the real dice."""

    __slots__ = ("state",)

    def __init__(self, state: State) -> None:
        self.state = state

    @property
    def side(self) -> int:
        """The side to act."""
        return self.state.turn.to_act

    @property
    def outcome(self) -> Outcome | None:
        return self.state.turn.outcome

    def legal_actions(self) -> list[Action]:
        return referee.legal_actions(self.state)

    def why_not(self, action: Action) -> Refusal | None:
        return referee.why_not(self.state, action)

    def forecast(self, action: Attack | Push | Hold) -> Forecast:
        """The exact odds of a legal attack, push or hold, if no further push follows it."""
        if refusal := self.why_not(action):
            raise IllegalActionError(action, refusal)
        state = self.state
        if state.turn.pending:
            return forecast_pending(state, state.turn.pending, push=isinstance(action, Push))
        if not isinstance(action, Attack) or state.active is None:
            raise TypeError(f"only an attack, a push or a hold has a forecast, not {action!r}")
        plan = targeting.plan_attack(state, state.active, action.slot, state.by_id[action.target], action.aid)
        return forecast(state, plan, action.aim)

    def fork(self, roller: Roller) -> "Battle":
        """A copy to try things on, with dice of its own and no history."""
        return Battle(self.state.setup, roller=roller, start=self.state.snapshot())


class Battle(View):
    """It never blocks, draws or prints. `steps` is its history, beginning with the first initiative."""

    __slots__ = ("_roller", "seed", "steps", "view")

    def __init__(
        self, setup: Setup, seed: int = 0, *, roller: Roller | None = None, start: Snapshot | None = None
    ) -> None:
        super().__init__(State(setup, start or opening(setup)[1]))
        self.view = View(self.state)
        self.seed = seed
        self.steps: list[Step] = []
        self._roller = SeededRoller(seed) if roller is None else roller
        if start is None:
            context = ActionContext(self.state, self._roller)
            context.changes += opening(setup)[0]
            rounds.begin_round(context)
            self.steps.append(referee.step_of(None, context))

    @classmethod
    def resume(cls, record: Record) -> "Battle":
        """Carry on from a record's last step, with the dice that were to come."""
        roller = SeededRoller(record.seed, skip=sum(len(step.faces) for step in record.steps))
        battle = cls(record.setup, record.seed, roller=roller, start=record.snapshot)
        battle.steps = list(record.steps)
        return battle

    def apply(self, action: Action) -> tuple[Event, ...]:
        """Raises IllegalActionError, and changes nothing, unless the action is legal."""
        step = referee.step(self.state, self._roller, action)
        self.steps.append(step)
        return step.events

    def concede(self, side: int) -> tuple[Event, ...]:
        """Any side that is still fighting may give up, at any time."""
        if self.outcome or type(side) is not int or side not in rounds.fighting_sides(self.state):
            raise IllegalActionError(Concede(side), "battle_over" if self.outcome else "mech_out")
        context = ActionContext(self.state, self._roller)
        activations.concede(context, side)
        self.steps.append(referee.step_of(Concede(side), context))
        return self.steps[-1].events

    def record(self) -> Record:
        state = self.state
        return Record(state.setup, self.seed, tuple(self.steps), state.snapshot())
