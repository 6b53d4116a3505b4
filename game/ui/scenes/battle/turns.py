"""Taking turns: a bot that thinks between frames, steps with no choice, and undo."""

from collections.abc import Generator
from time import perf_counter

from dicemech.game.battle import replay
from dicemech.game.battle.actions import Action, Activate, End, Hold, IllegalActionError
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.forecast import forecast_pending
from dicemech.game.battle.systems.rounds import waiting
from dicemech.game.bots import Bot, make_bot


class Thinker:
    """Asks bots for their actions, a slice of each frame at a time."""

    def __init__(self) -> None:
        self._bots: dict[tuple[int, str], Bot] = {}
        self._thought: Generator[bool | None, None, Action] | None = None

    def forget(self) -> None:
        """The battle has changed under the bot that was thinking."""
        self._thought = None

    def think(self, battle: Battle, seat: str, seconds: float) -> Action | None:
        """A legal action, or None if the bot needs longer. Raises whatever a faulty bot does."""
        if self._thought is None:
            key = battle.side, seat
            if key not in self._bots:
                self._bots[key] = make_bot(seat, battle.seed + battle.side)
            self._thought = _then_a_breath(self._bots[key].think(battle.view))
        deadline = perf_counter() + seconds
        try:
            while not next(self._thought) and perf_counter() < deadline:
                pass
        except StopIteration as finished:
            self._thought = None
            action: Action = finished.value
            if refusal := battle.why_not(action):
                raise IllegalActionError(action, refusal) from None
            return action
        return None


def _then_a_breath(thought: Generator[None, None, Action]) -> Generator[bool | None, None, Action]:
    """Yields True once the bot has decided, so that playing its action gets a frame to itself."""
    action = yield from thought
    yield True
    return action


def can_undo(battle: Battle) -> bool:
    """The activation of a side's last mech was no choice, so there is none to take back."""
    forced = isinstance(battle.steps[-1].action, Activate) and not waiting(battle.state, battle.side)
    return not forced and replay.can_undo(battle)


def forced_action(battle: Battle) -> Action | None:
    """What to do for a person who has no real choice."""
    state = battle.state
    if pending := state.turn.pending:
        # Pushing a roll that is sure to hit could only cost dice.
        return Hold() if forecast_pending(state, pending, push=False).chances.hit == 1 else None
    only, *others = battle.legal_actions()
    return None if others or (only == End() and can_undo(battle)) else only
