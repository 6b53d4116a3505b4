"""games.csv: a row for each battle."""

import csv
from collections.abc import Iterator
from pathlib import Path

from dicemech.game.errors import InputError

from .batch import Batch
from .play import Result

GAMES = "games.csv"
COLUMNS = (
    *("game", "pair", "seed", "batch", "map", "squad_a", "squad_b", "bot_a", "bot_b", "spawn_a"),
    *("first_initiative", "winner", "score_a", "ending", "rounds", "decisions", "digest", "error"),
)
_SCORES = {"a": 1, None: 0.5, "b": 0}


def as_text(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def row_for(batch: Batch, result: Result, first_game: int, seed: int) -> list[object]:
    game = first_game + result.index
    names = (batch.label, batch.arena.board.name, batch.a.name, batch.b.name, batch.bot_a, batch.bot_b)
    row: list[object] = [game, result.index // 2 + 1, seed, *map(as_text, names), result.index % 2 + 1]
    if result.error:
        return [*row, "", "error", "", "", "", "", "", as_text(result.error)]
    outcome = (result.first, result.winner or "draw", _SCORES[result.winner], result.ending)
    return [*row, *outcome, result.rounds, result.decisions, result.digest, ""]


def read_rows(run: Path) -> Iterator[dict[str, str]]:
    """Raises InputError."""
    try:
        # It may have been sorted and saved again in a spreadsheet.
        with (run / GAMES).open(encoding="utf-8-sig", errors="replace", newline="") as stream:
            delimiter = max(",;\t", key=stream.readline().count)
            stream.seek(0)
            yield from csv.DictReader(stream, delimiter=delimiter, restval="")
    except (OSError, csv.Error) as error:
        raise InputError(f"{run / GAMES}: cannot be read: {error}") from None


def find_row(run: Path, game: int) -> dict[str, str]:
    for row in read_rows(run):
        if row.get("game") == str(game):
            return row
    raise InputError(f"{run / GAMES}: there is no row for game {game}: the run stopped before it")
