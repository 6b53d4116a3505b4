"""Playing a batch's battles. This is all that a worker imports, so it stays light."""

import gc
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from functools import lru_cache
from itertools import islice

import msgspec
from msgspec import Struct

from dicemech.game.battle.actions import Attack
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.record import Step, digest
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.systems.rounds import share_left
from dicemech.game.battle.tagged import decode_value, encode_value
from dicemech.game.bots import play_out
from dicemech.game.content.saves.format_1_state import format_1_digest
from dicemech.game.errors import InputError
from dicemech.game.worker.watch import BotFaultError, Fault, Watch, describe_error

from .batch import Batch, Contender
from .observer import Observer
from .usage import Key

_encode = msgspec.msgpack.Encoder(enc_hook=encode_value).encode


class Job(Struct, frozen=True):
    batch: Batch
    folder_format: int = 0  # of the run folder that will hold its battles, if there is one


class Pieces(Struct, array_like=True):
    """A battle's steps, taken apart for `archive`."""

    pieces: list[bytes] = []  # each step's action, then its events, then its changes
    sizes: list[int] = []  # for each step, how many faces, events and changes
    faces: list[int] = []

    @classmethod
    def of(cls, steps: Iterable[Step]) -> "Pieces":
        apart = cls()
        for step in steps:
            apart.pieces += map(_encode, (step.action, *step.events, *step.changes))
            apart.sizes += len(step.faces), len(step.events), len(step.changes)
            apart.faces += step.faces
        return apart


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
    steps: Pieces | None = None  # for a run folder
    stalled: bool = False
    lead: int = 0  # of two sides, A's share of its dice at the end less B's, in points


def has_stalled(battle: Battle) -> bool:
    """Of a finished battle: nobody attacked, or it ran out of rounds with under one attack in each."""
    turn = battle.state.turn
    enough = turn.round if turn.outcome and turn.outcome.ending == "round_limit" else 1
    attacks = (step for step in battle.steps if type(step.action) is Attack)
    return next(islice(attacks, enough - 1, None), None) is None


def play(batch: Batch, index: int, battle: Battle, watch: Watch) -> Result:
    """Play a fresh battle to its end. Whatever it raises becomes the result's error."""
    contenders, turn = batch.by_spawn(index), battle.state.turn
    result = Result(index, first=contenders[battle.side])
    watch.begin(index)
    try:
        bots = [
            watch.make_bot(batch.bot(each), batch.bot_seed(index, each, contenders[:side].count(each)), each)
            for side, each in enumerate(contenders)
        ]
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
    result.digest, result.stalled = digest(battle.steps, battle.outcome), has_stalled(battle)
    if batch.paired:
        a, b = (share_left(battle.state, contenders.index(each)) for each in ("a", "b"))
        result.lead = round(100 * (a - b))
    return result


def _play_job(job: Job, index: int, battle: Battle, watch: Watch) -> Result:
    result = play(job.batch, index, battle, watch)
    if job.folder_format:
        result.steps = Pieces.of(battle.steps)
    if job.folder_format == 1 and not result.error:
        result.digest = format_1_digest(battle.state.snapshot())
    return result


def play_one(job: Job, index: int, watch: Watch | None = None) -> tuple[Result, Battle]:
    battle = Battle(job.batch.setup(index), job.batch.dice_seed(index))
    with redirect_stdout(sys.stderr):
        return _play_job(job, index, battle, watch or Watch()), battle


def play_range(encoded: bytes, start: int, stop: int, watch: Watch) -> list[Result]:
    """A worker's task: some battles of an encoded job."""
    job, setups = _decode(encoded)
    # A battle's steps make no cycles, but are many enough to set off the collector several times over.
    gc.set_threshold(20_000)
    # A user's bot may print, and standard output is for the answer alone.
    with redirect_stdout(sys.stderr):
        return [
            _play_job(job, index, Battle(setups[index % len(setups)], job.batch.dice_seed(index)), watch)
            for index in range(start, stop)
        ]


def digest_of(job: Job, index: int, watch: Watch) -> str:
    return play_one(job, index, watch)[0].digest


def try_bots(specs: Iterable[str], watch: Watch) -> None:
    """Raises InputError unless each can be made."""
    try:
        with redirect_stdout(sys.stderr):
            for spec in specs:
                watch.make_bot(spec)
    except BotFaultError as error:
        raise InputError(str(error)) from None


@lru_cache(maxsize=8)
def _decode(encoded: bytes) -> tuple[Job, list[Setup]]:
    """The engine's caches are quickest when they meet the very same objects again."""
    job = msgspec.json.decode(encoded, type=Job, dec_hook=decode_value)
    return job, job.batch.setups()
