"""A copy of the rows for Excel.

Excel reads a CSV file as UTF-8 only if it begins with a byte order mark, which a script would take for
part of the first column's name.
"""

import codecs
import shutil
from functools import partial
from pathlib import Path

from dicemech.game.storage import open_atomically

from ..folder import GAMES_FOR_EXCEL
from ..rows import GAMES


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
