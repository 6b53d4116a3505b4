"""Keeping track of each call to a user's bot, so that another process can tell which one hung or crashed."""

import struct
import traceback
from collections.abc import Callable, Mapping
from mmap import mmap
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from dicemech.game.battle.actions import Action
from dicemech.game.battle.controller import View
from dicemech.game.bot_spec import BotSpec
from dicemech.game.bots import Bot, make_bot
from dicemech.game.errors import InputError

_T = TypeVar("_T")

NO_BATTLE = -1  # the index while bots are only being tried
_CALL = struct.Struct("qq?400s")
SHARED_BYTES = _CALL.size


class Call(NamedTuple):
    """The latest call to a user's bot."""

    battle: int
    number: int  # from 1 in each battle, or 0 if there has been none
    running: bool
    subject: str  # the bot and what was asked of it


def read_call(shared: mmap) -> Call:
    battle, number, running, subject = _CALL.unpack_from(shared)
    return Call(battle, number, running, subject.rstrip(b"\0").decode(errors="ignore"))


class Fault(NamedTuple):
    """Where a battle must stop, since an earlier try never came back from there."""

    number: int
    message: str
    timed_out: bool


Faults = Mapping[int, Fault]
NO_FAULTS: Faults = MappingProxyType({})


class BotFaultError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message)
        self.fault = fault


def describe_error(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    message = "".join(letter if letter.isprintable() else " " for letter in str(error)[:300])
    if isinstance(error, InputError) and error.__cause__:
        return message  # a bot could not be made, and this already has its file and line
    return f"{type(error).__name__}: {message} ({Path(frame.filename).name}, line {frame.lineno})"


class Watch:
    """Makes a task's bots, and notes each call to a user's in `shared`.

    `faults` are by battle. BotFaultError is raised in place of a call that is known to fail.
    """

    def __init__(self, faults: Faults = NO_FAULTS, shared: mmap | None = None) -> None:
        self._shared = bytearray(SHARED_BYTES) if shared is None else shared
        self._faults = faults
        self.begin(NO_BATTLE)

    def begin(self, battle: int) -> None:
        self._battle, self._calls, self._fault = battle, 0, self._faults.get(battle)

    def make_bot(self, spec: str, seed: int = 0, contender: str = "") -> Bot:
        if not BotSpec.parse(spec).runs_code:
            return make_bot(spec, seed)
        name = f"the bot {spec[:80]}" + (f" ({contender.upper()})" if contender else "")
        bot = self.call(f"{name}, while loading,".encode(errors="replace"), lambda: make_bot(spec, seed))
        return _WatchedBot(bot, self, f"{name}, while choosing,".encode(errors="replace"))

    def end(self) -> None:
        # A bot with randomness of its own may never reach the call that failed.
        if self._fault:
            raise BotFaultError(self._fault)

    def call(self, subject: bytes, function: Callable[[], _T]) -> _T:
        self._calls += 1
        if self._fault and self._calls >= self._fault.number:
            raise BotFaultError(self._fault)
        _CALL.pack_into(self._shared, 0, self._battle, self._calls, True, subject)
        try:
            return function()
        finally:
            _CALL.pack_into(self._shared, 0, self._battle, self._calls, False, subject)


class _WatchedBot(Bot):
    def __init__(self, bot: Bot, watch: Watch, subject: bytes) -> None:
        self._bot, self._watch, self._subject = bot, watch, subject

    def choose(self, view: View) -> Action:
        return self._watch.call(self._subject, lambda: self._bot.choose(view))
