"""A user's bot in a process of its own, so that it can neither freeze the window nor end it."""

import traceback
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from time import monotonic

from dicemech.game.battle.actions import Action, Concede, IllegalActionError
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.record import Record
from dicemech.game.bots import Bot, make_bot
from dicemech.game.errors import InputError
from dicemech.game.worker.process import WorkerProcess
from dicemech.game.worker.watch import Watch, describe_error

# A slow bot is never stopped, since a person is there to ask. Each time they wait on, this grows.
PATIENCE_SECONDS = 10
PATIENCE_GROWTH = 3


class BotSlowError(Exception):
    """It is still thinking, and may yet answer."""


class BotProcess:
    def __init__(self, spec: str, seed: int) -> None:
        self._spec, self._seed = spec, seed
        self._process = WorkerProcess(bot_seconds=0)
        self._waiter = ThreadPoolExecutor(1, thread_name_prefix="bot")
        self._answer: Future[Action] | None = None
        self._patience = PATIENCE_SECONDS
        self._asked_at = 0.0
        self._waiting_since: float | None = None

    @property
    def busy(self) -> bool:
        return self._answer is not None and not self._answer.done()

    def choose(self, battle: Battle, seconds: float) -> Action | None:
        """Its action, or None if it needs longer. Raises BotSlowError, or InputError if it has failed."""
        now = monotonic()
        if self._answer is None:
            task = (self._spec, self._seed, battle.record())
            self._answer = self._waiter.submit(lambda: self._process.run_once(_choose, *task))
            self._asked_at, self._waiting_since = now, None
        if wait([self._answer], seconds).done:
            answer, self._answer = self._answer, None
            return answer.result()
        if self._waiting_since is None:
            self._waiting_since = now
        elif now - self._waiting_since >= self._patience:
            self._patience *= PATIENCE_GROWTH
            self._waiting_since = None
            raise BotSlowError(f"It has been thinking for over {int(now - self._asked_at)} seconds.")
        return None

    def forget(self) -> None:
        self._answer = None

    def close(self) -> None:
        self._process.close()
        self._waiter.shutdown()


# In the bot's process: the bot, and its copy of the battle.
_seated: tuple[Bot, Battle] | None = None


def _choose(spec: str, seed: int, record: Record, _: Watch) -> Action:
    global _seated
    if _seated is None:
        _seated = make_bot(spec, seed), Battle.resume(record)
    bot, battle = _seated = _seated[0], _caught_up(_seated[1], record)
    try:
        thought = bot.think(battle.view)
        while True:
            next(thought)
    except StopIteration as finished:
        action: Action = finished.value
    except (Exception, SystemExit) as error:
        traceback.print_exc()
        raise InputError(describe_error(error)) from None
    # Checked here too, since what is not an action may not survive the pipe.
    if refusal := battle.why_not(action):
        raise InputError(str(IllegalActionError(action, refusal)))
    return action


def _caught_up(battle: Battle, record: Record) -> Battle:
    """The same battle played on if it can be, since a bot may keep hold of mechs between its choices."""
    known = len(battle.steps)
    if tuple(battle.steps) == record.steps[:known]:
        with suppress(IllegalActionError):  # The bot has changed what it was only meant to read.
            for step in record.steps[known:]:
                if isinstance(step.action, Concede):
                    battle.concede(step.action.side)
                elif step.action is not None:
                    battle.apply(step.action)
    return battle if battle.state.snapshot() == record.snapshot else Battle.resume(record)
