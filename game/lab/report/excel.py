"""The files for spreadsheets: the figures, and a copy of the rows for Excel.

Excel reads a CSV file as UTF-8 only if it begins with a byte order mark, which a script would take for
part of the first column's name.
"""

import codecs
import csv
import io
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec import structs

from dicemech.game.storage import open_atomically, write_atomically

from ..folder import FIGURES, GAMES_FOR_EXCEL
from ..rows import GAMES, as_text
from ..usage_figures import Usage


def write_figures(path: Path, figures: Sequence[Usage]) -> None:
    """With the mark only if a name needs it."""
    table = io.StringIO()
    rows = ([_cell(value) for value in structs.astuple(each)] for each in figures)
    csv.writer(table, lineterminator="\n").writerows([Usage.__struct_fields__, *rows])
    text = table.getvalue()
    write_atomically(
        path / FIGURES, text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")
    )


def _cell(value: object) -> object:
    return (
        as_text(value) if isinstance(value, str) else round(value, 4) if isinstance(value, float) else value
    )


def write_for_excel(path: Path) -> None:
    """Only if the rows hold more than ASCII. A copy that is newer than they are may hold someone's work."""
    rows, copy = path / GAMES, path / GAMES_FOR_EXCEL
    if copy.exists() and copy.stat().st_mtime >= rows.stat().st_mtime:
        return
    with rows.open("rb") as source:
        if all(block.isascii() for block in iter(partial(source.read, 2**16), b"")):
            return
        source.seek(0)
        with open_atomically(copy) as target:
            target.write(codecs.BOM_UTF8)
            shutil.copyfileobj(source, target)
