"""games.csv: a row for each battle."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from dicemech.game.errors import InputError

from .batch import CONTENDERS, Batch
from .play import Result
from .tally import half_points

GAMES = "games.csv"
_COLUMNS = (
    *("game", "pair", "seed", "batch", "map", "squad_a", "squad_b", "bot_a", "bot_b", "spawn_a"),
    *("first_initiative", "winner", "score_a", "ending", "rounds", "decisions", "digest", "error"),
)
_SCORES = (0, 0.5, 1)


def as_text(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def columns_for(batches: Sequence[Batch]) -> list[str]:
    """The later ones are only in a run that needs them, so an older folder's rows stay alike."""
    columns = [*_COLUMNS, *["scenario"] * any(batch.scenario for batch in batches)]
    if others := CONTENDERS[2 : max(len(batch.entrants) for batch in batches)]:
        columns += ["winning_spawn", "spawn_b"]
        columns += [f"{column}_{contender}" for contender in others for column in ("spawn", "squad", "bot")]
    return columns


def row_for(batch: Batch, result: Result, first_game: int, columns: Sequence[str]) -> list[object]:
    index, order = result.index, batch.by_spawn(result.index)
    cells: dict[str, object] = {
        "game": first_game + index,
        "pair": index // 2 + 1,
        "seed": batch.dice_seed(index),
        "batch": batch.label,
        "map": batch.arena.board.name,
        "scenario": batch.scenario.name if batch.scenario else "",
    }
    for contender, entrant in batch.entrants.items():
        cells[f"squad_{contender}"] = batch.squad_name(contender)
        cells[f"bot_{contender}"] = entrant.bot
        cells[f"spawn_{contender}"] = order.index(contender) + 1
    if result.error:
        cells |= {"winner": "error", "error": result.error}
    else:
        cells |= {
            "first_initiative": result.first,
            "winner": result.winner or "draw",
            "winning_spawn": cells.get(f"spawn_{result.winner}", ""),
            "score_a": _SCORES[half_points(result)],
            "ending": result.ending,
            "rounds": result.rounds,
            "decisions": result.decisions,
            "digest": result.digest,
        }
    row = (cells.get(column, "") for column in columns)
    return [as_text(cell) if isinstance(cell, str) else cell for cell in row]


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
