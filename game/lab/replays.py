"""From a game's number back to a battle that can be watched."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dicemech.game.battle.record import Record, Step, after, digest
from dicemech.game.bot_spec import BotSpec
from dicemech.game.content.saves import Save, read_save, write_save
from dicemech.game.content.saves.checks import check_history, check_position
from dicemech.game.content.saves.format_1_state import format_1_digest
from dicemech.game.errors import InputError
from dicemech.game.worker.watch import Fault, Watch

from .archive import FOLDER, stored_steps
from .batch import Batch
from .plan import Plan, time_limit
from .plan_file import read_plan
from .play import Job, play_one
from .rows import find_row
from .workers import Workers, local_workers


class Replay(NamedTuple):
    save: Save  # of a battle that raised, as it stood just before
    digest: str
    error: str


def replay_from(path: Path, game: int, *, trust_bots: bool = False, bot_seconds: float = 0) -> Replay:
    """Needs only the run folder. Raises InputError unless the battle is the one that its row describes."""
    plan = read_plan(path)
    if stored := _stored_replay(path, plan, game):
        return stored
    needed = Plan(command="", batches=(plan.locate(game)[0],))
    if not trust_bots:
        refuse_to_run_code(path, needed)
    with local_workers(1, time_limit(needed.bots, bot_seconds)) as workers:
        needed.check(workers)
        return _played_again(path, plan, game, workers, None)


def checked_replay(path: Path, plan: Plan, game: int, workers: Workers, fault: Fault | None) -> Replay:
    """For a plan whose bots are trusted."""
    return _stored_replay(path, plan, game) or _played_again(path, plan, game, workers, fault)


def refuse_to_run_code(path: Path, plan: Plan) -> None:
    for spec in plan.bots:
        if BotSpec.parse(spec).runs_code:
            raise InputError(f"{path}: this needs the code of {spec!r}: add --trust-bots to run it")


def _stored_replay(path: Path, plan: Plan, game: int) -> Replay | None:
    """It needs no bot and no rule."""
    batch, index = plan.locate(game)
    row = find_row(path, game)
    steps = stored_steps(path, game)
    if steps is None:
        return None
    save = _as_save(batch, index, steps)
    snapshot, expected = save.record.snapshot, row.get("digest", "")
    try:
        check_position(save.record)
        check_history(save.record)
        found = format_1_digest(snapshot) if plan.format == 1 else digest(steps, snapshot.turn.outcome)
        if expected and found != expected:
            raise ValueError("its digest is not the one in its row")
    except ValueError as error:
        raise InputError(f"{path / FOLDER}: game {game} is not as it was stored: {error}") from None
    return Replay(save, expected, row.get("error", ""))


def _played_again(path: Path, plan: Plan, game: int, workers: Workers, fault: Fault | None) -> Replay:
    """A battle whose `fault` is known stops there, and does not wait for the bot again."""
    batch, index = plan.locate(game)
    replay = workers.call(_play, Job(batch, plan.format), index, faults={index: fault} if fault else {})
    if replay.digest != find_row(path, game).get("digest", ""):
        raise InputError(
            f"{path}: this folder does not hold the steps of game {game}, and it no longer plays out as its "
            "row says: the game's code, a bot or its time limit has changed, "
            "or a bot has randomness besides its own stream"
        )
    return replay


def _play(job: Job, index: int, watch: Watch) -> Replay:
    result, battle = play_one(job, index, watch)
    return Replay(_as_save(job.batch, index, tuple(battle.steps)), result.digest, result.error)


def _as_save(batch: Batch, index: int, steps: tuple[Step, ...]) -> Save:
    record = Record(batch.setup(index), batch.dice_seed(index), steps, after(steps))
    seats = tuple(batch.bot(contender) for contender in batch.by_spawn(index))
    return Save(seats=seats, map=batch.arena.reference, record=record)


def write_replay(file: Path, save: Save) -> None:
    """Never replaces a file: a person may have played on from it."""
    if not file.exists():
        try:
            write_save(file, save)
        except OSError as error:
            raise InputError(f"{file}: cannot be written: {error.strerror}") from None
    elif not holds(file, save):
        raise InputError(f"{file}: this already exists: choose another --out")


def holds(file: Path, save: Save) -> bool:
    """Whether it is a save of the same battle, in whichever format."""
    with suppress(InputError):
        ours, theirs = save.record, read_save(file).record
        return (ours.setup, ours.seed, ours.snapshot) == (theirs.setup, theirs.seed, theirs.snapshot)
    return False
