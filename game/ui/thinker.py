"""Bots that think between frames."""

from collections.abc import Generator
from time import perf_counter

from dicemech.game.battle.actions import Action, IllegalActionError
from dicemech.game.battle.controller import Battle
from dicemech.game.bot_spec import BotSpec
from dicemech.game.bots import Bot, make_bot
from dicemech.game.ui.bot_process import BotProcess


class Thinker:
    """Asks bots for their actions, a slice of each frame at a time. Call `close` at the end."""

    def __init__(self) -> None:
        self._bots: dict[tuple[int, str], Bot] = {}
        self._processes: dict[tuple[int, str], BotProcess] = {}  # for users' bots
        self._thought: Generator[bool | None, None, Action] | None = None

    @property
    def busy(self) -> bool:
        """A user's bot has been asked, and has not answered."""
        return any(process.busy for process in self._processes.values())

    def forget(self) -> None:
        """The battle has changed under the bot that was thinking."""
        self._thought = None
        for key, process in list(self._processes.items()):
            if process.busy:
                self.dismiss(*key)
            else:
                process.forget()

    def dismiss(self, side: int, seat: str) -> None:
        """If this bot is asked again, it is made afresh."""
        self._thought = None
        self._bots.pop((side, seat), None)
        if process := self._processes.pop((side, seat), None):
            process.close()

    def close(self) -> None:
        for key in list(self._processes):
            self.dismiss(*key)

    def think(self, battle: Battle, seat: str, seconds: float) -> Action | None:
        """A legal action, or None if the bot needs longer. Raises BotSlowError, or what a faulty bot does."""
        key, seed = (battle.side, seat), battle.seed + battle.side
        if BotSpec.parse(seat).runs_code:
            if key not in self._processes:
                self._processes[key] = BotProcess(seat, seed)
            action = self._processes[key].choose(battle, seconds)
        else:
            if key not in self._bots:
                self._bots[key] = make_bot(seat, seed)
            action = self._think_here(self._bots[key], battle, seconds)
        if action is not None and (refusal := battle.why_not(action)):
            raise IllegalActionError(action, refusal)
        return action

    def _think_here(self, bot: Bot, battle: Battle, seconds: float) -> Action | None:
        if self._thought is None:
            self._thought = _then_a_breath(bot.think(battle.view))
        deadline = perf_counter() + seconds
        try:
            while not next(self._thought) and perf_counter() < deadline:
                pass
        except StopIteration as finished:
            self._thought = None
            action: Action = finished.value
            return action
        return None


def _then_a_breath(thought: Generator[None, None, Action]) -> Generator[bool | None, None, Action]:
    """Yields True once the bot has decided, so that playing its action gets a frame to itself."""
    action = yield from thought
    yield True
    return action
