"""Playing a batch's battles. This is all that a worker imports, so it stays light."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from functools import lru_cache

import msgspec
from msgspec import Struct

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.record import decode_chain, digest
from dicemech.game.battle.setup import Setup
from dicemech.game.bots import play_out
from dicemech.game.errors import InputError
from dicemech.game.worker.watch import BotFaultError, Fault, Watch, describe_error

from .batch import Batch, Contender, contenders_by_spawn
from .observer import Key, Observer


class Result(Struct, array_like=True):
    """One battle. If it raised, `error` says why and there is no outcome."""

    index: int
    error: str = ""
    winner: Contender | None = None
    ending: str = ""
    first: Contender = "a"  # to move in round 1
    rounds: int = 0
    decisions: int = 0
    digest: str = ""
    comeback: int = 0  # how far behind the winner once was
    counts: dict[Key, int] = {}
    fault: Fault | None = None  # where a user's bot hung or crashed


def play(batch: Batch, index: int, battle: Battle, watch: Watch) -> Result:
    """Play a fresh battle to its end. Whatever it raises becomes the result's error."""
    contenders, turn = contenders_by_spawn(index), battle.state.turn
    result = Result(index, first=contenders[battle.side])
    watch.begin(index)
    try:
        bots = [watch.make_bot(batch.bot(each), batch.bot_seed(index, each), each) for each in contenders]
        if batch.detail == "results":
            outcome = play_out(battle, bots)
        else:
            observer = Observer(battle.state, contenders)
            while turn.outcome is None:
                action = bots[battle.side].choose(battle.view)
                if batch.detail == "choices":
                    observer.see_choice(battle.legal_actions(), action)
                observer.see_step(battle.apply(action))
            outcome = turn.outcome
            result.comeback = observer.finish(outcome.winner)
            result.counts = dict(observer.counts)
        watch.end()
    except BotFaultError as error:
        return Result(index, str(error), fault=error.fault)
    except (Exception, SystemExit) as error:
        return Result(index, describe_error(error))
    result.winner = None if outcome.winner is None else contenders[outcome.winner]
    result.ending, result.rounds, result.decisions = outcome.ending, turn.round, len(battle.steps) - 1
    result.digest = digest(battle.state.snapshot())
    return result


def play_one(batch: Batch, index: int, watch: Watch | None = None) -> tuple[Result, Battle]:
    battle = Battle(batch.setup(index), batch.dice_seed(index))
    with redirect_stdout(sys.stderr):
        return play(batch, index, battle, watch or Watch()), battle


def play_range(encoded: bytes, start: int, stop: int, watch: Watch) -> list[Result]:
    """A worker's task: some battles of an encoded batch."""
    batch, setups = _decode(encoded)
    # A user's bot may print, and standard output is for the answer alone.
    with redirect_stdout(sys.stderr):
        return [
            play(batch, index, Battle(setups[index % 2], batch.dice_seed(index)), watch)
            for index in range(start, stop)
        ]


def digest_of(batch: Batch, index: int, watch: Watch) -> str:
    return play_one(batch, index, watch)[0].digest


def try_bots(specs: Iterable[str], watch: Watch) -> None:
    """Raises InputError unless each can be made."""
    try:
        with redirect_stdout(sys.stderr):
            for spec in specs:
                watch.make_bot(spec)
    except BotFaultError as error:
        raise InputError(str(error)) from None


@lru_cache(maxsize=8)
def _decode(encoded: bytes) -> tuple[Batch, tuple[Setup, Setup]]:
    """The engine's caches are quickest when they meet the very same objects again."""
    batch = msgspec.json.decode(encoded, type=Batch, dec_hook=decode_chain)
    return batch, (batch.setup(0), batch.setup(1))
