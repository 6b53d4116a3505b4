"""Writing to the terminal. Users' text stays text: never markup, and never an escape sequence."""

import json
import re
import shlex
import sys
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# Control characters but the newline, and the marks that reverse the direction of text.
_UNSAFE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_UNWRAPPED_WIDTH = 4000


def safe(text: object) -> str:
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


def shell_word(text: str) -> str:
    """As one argument of a command that the user may paste. cmd.exe knows only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{text}"'


def say(text: object = "") -> None:
    print(safe(text))


def complain(text: object) -> None:
    print(safe(text), file=sys.stderr)


def warn(text: object) -> None:
    complain(f"Warning: {text}")


def print_json(document: object) -> None:
    """In ASCII with escapes, so that it is the same JSON in any encoding."""
    print(json.dumps(document, indent=2))


def console(*, stderr: bool = False) -> "Console":
    """Pass what a user wrote through `safe` first. Lines wrap only on a terminal, so that grep works."""
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    width = None if stream and stream.isatty() else _UNWRAPPED_WIDTH
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], *, right: Collection[str] = ()
) -> None:
    """`right` names the columns that hold numbers."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False, show_header=any(headings))
    for heading in headings:
        table.add_column(safe(heading), justify="right" if heading in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(safe(cell) for cell in row))
    terminal = console()
    with terminal.capture() as drawn:
        terminal.print(table)
    for line in drawn.get().splitlines():
        print(line.rstrip())


def bar(share: float, width: int = 30) -> str:
    """`share` of `width` characters, in eighths where the terminal can show them."""
    if not (getattr(sys.stdout, "encoding", None) or "").lower().startswith("utf"):
        return "#" * round(share * width)
    whole, eighths = divmod(max(round(share * width * 8), 1 if share else 0), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
