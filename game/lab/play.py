"""Playing a batch's battles. This is all that a worker imports, so it stays light."""

import sys
import threading
import time
import traceback
from contextlib import redirect_stdout
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.record import decode_chain, digest
from dicemech.game.battle.setup import Setup
from dicemech.game.bots import make_bot, play_out

from .batch import Batch, Contender, contenders_by_spawn
from .observer import Key, Observer

# esper's current world is global, so the threads of a Dask worker must take turns.
playing = threading.Lock()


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


def play(batch: Batch, index: int, battle: Battle) -> Result:
    """Play a fresh battle to its end. Whatever it raises becomes the result's error."""
    contenders, turn = contenders_by_spawn(index), battle.state.turn
    result = Result(index, first=contenders[turn.side])
    try:
        bots = [make_bot(batch.bot(contender), batch.bot_seed(index, contender)) for contender in contenders]
        if batch.detail == "results":
            outcome = play_out(battle, bots)
        else:
            observer = Observer(battle.state, contenders)
            while turn.outcome is None:
                action = bots[turn.side].choose(battle.view)
                if batch.detail == "choices":
                    observer.see_choice(battle.legal_actions(), action)
                observer.see_step(battle.apply(action))
            outcome = turn.outcome
            result.comeback = observer.finish(outcome.winner)
            result.counts = dict(observer.counts)
    except (Exception, SystemExit) as error:
        return Result(index, _describe(error))
    result.winner = None if outcome.winner is None else contenders[outcome.winner]
    result.ending, result.rounds, result.decisions = outcome.ending, turn.round, len(battle.steps) - 1
    result.digest = digest(battle.state.snapshot())
    return result


def play_one(batch: Batch, index: int) -> tuple[Result, Battle]:
    battle = Battle(batch.setup(index), batch.dice_seed(index))
    with redirect_stdout(sys.stderr):
        return play(batch, index, battle), battle


def play_range(encoded: bytes, start: int, stop: int) -> tuple[list[Result], float]:
    """A worker's task: some battles of an encoded batch, and the seconds that they took."""
    batch, setups = _decode(encoded)
    # A user's bot may print, and standard output is for the answer alone.
    with playing, redirect_stdout(sys.stderr):
        began = time.perf_counter()
        results = [
            play(batch, index, Battle(setups[index % 2], batch.dice_seed(index)))
            for index in range(start, stop)
        ]
        return results, time.perf_counter() - began


@lru_cache(maxsize=8)
def _decode(encoded: bytes) -> tuple[Batch, tuple[Setup, Setup]]:
    """The engine's caches are quickest when they meet the very same objects again."""
    batch = msgspec.json.decode(encoded, type=Batch, dec_hook=decode_chain)
    return batch, (batch.setup(0), batch.setup(1))


def _describe(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    message = "".join(letter if letter.isprintable() else " " for letter in str(error)[:300])
    return f"{type(error).__name__}: {message} ({Path(frame.filename).name}, line {frame.lineno})"
