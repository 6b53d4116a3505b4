"""Bots that think between frames."""

from collections.abc import Generator
from time import perf_counter

from dicemech.game.battle.actions import Action, IllegalActionError
from dicemech.game.battle.controller import Battle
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
