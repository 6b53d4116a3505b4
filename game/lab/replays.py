"""From a game's number back to a battle that can be watched."""

import csv
from bisect import bisect_right
from pathlib import Path

from dicemech.game.battle.actions import Concede
from dicemech.game.battle.controller import Battle
from dicemech.game.bot_spec import BotSpec
from dicemech.game.content.saves import Save, encode_save, write_save
from dicemech.game.errors import InputError
from dicemech.game.worker.watch import Fault, Watch

from .batch import Batch, contenders_by_spawn
from .folder import GAMES, read_plan
from .plan import Plan
from .play import Result, play_one
from .workers import Workers, local_workers


def locate(plan: Plan, game: int) -> tuple[Batch, int]:
    """A game's batch, and its index there."""
    if not 1 <= game <= plan.games:
        raise InputError(f"there is no game {game}: this run's are numbered from 1 to {plan.games}")
    firsts = plan.first_games()
    place = bisect_right(firsts, game) - 1
    return plan.batches[place], game - firsts[place]


def play_again(batch: Batch, index: int, watch: Watch) -> tuple[Result, Save]:
    """A battle that raised is saved as it stood just before."""
    result, battle = play_one(batch, index, watch)
    if result.error:
        steps, battle = battle.steps, Battle(batch.setup(index), batch.dice_seed(index))
        for step in steps:
            if step.action is not None and not isinstance(step.action, Concede):
                battle.apply(step.action)
    seats = tuple(batch.bot(contender) for contender in contenders_by_spawn(index))
    return result, Save(seats=seats, map=batch.arena.reference, record=battle.record())


def replay_from(
    path: Path, game: int, *, trust_bots: bool = False, bot_seconds: float = 0
) -> tuple[Result, Save]:
    """Needs only the run folder. Raises InputError unless the battle is the one that its row describes."""
    plan = read_plan(path)
    batch, _ = locate(plan, game)
    for spec in (batch.bot_a, batch.bot_b):
        if BotSpec.parse(spec).runs_code and not trust_bots:
            raise InputError(f"{path}: this battle needs the code of {spec!r}: add --trust-bots to run it")
    needed = Plan(command="", batches=(batch,))
    with local_workers(1, needed.time_limit(bot_seconds)) as workers:
        needed.check(workers)
        return checked_replay(path, plan, game, workers)


def checked_replay(
    path: Path, plan: Plan, game: int, workers: Workers, fault: Fault | None = None
) -> tuple[Result, Save]:
    """A battle whose `fault` is known stops there, and does not wait for the bot again."""
    batch, index = locate(plan, game)
    expected = _digest_of(path / GAMES, game)
    result, save = workers.call(play_again, batch, index, faults={index: fault} if fault else {})
    if result.digest != expected:
        raise InputError(
            f"{path}: game {game} no longer plays out as its row says: "
            "the game's code, a bot or its time limit has changed, "
            "or a bot has randomness besides its own stream"
        )
    return result, save


def write_replay(file: Path, save: Save) -> None:
    """Never replaces anything else: a person may have played on from it."""
    try:
        if file.exists() and (not file.is_file() or file.read_bytes() != encode_save(save)):
            raise InputError(f"{file}: this already exists: choose another --out")
        write_save(file, save)
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}") from None


def _digest_of(file: Path, game: int) -> str:
    try:
        # It may have been sorted and saved again in a spreadsheet.
        with file.open(encoding="utf-8-sig", errors="replace", newline="") as stream:
            delimiter = max(",;\t", key=stream.readline().count)
            stream.seek(0)
            for row in csv.DictReader(stream, delimiter=delimiter):
                if row.get("game") == str(game):
                    return row.get("digest") or ""
    except (OSError, csv.Error) as error:
        raise InputError(f"{file}: cannot be read: {error}") from None
    raise InputError(f"{file}: there is no row for game {game}: the run stopped before it")
