"""Reading the manual, so that tests can hold it to its word."""

import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def example(name, containing):
    """The one fenced block of a page that contains this text."""
    (block,) = [block for block in re.findall(r"```\w+\n(.*?)```", page(name), re.S) if containing in block]
    return block


def table(name, heading):
    """The rows of the one table whose first heading is this, as lists of cells."""
    (rows,) = re.findall(rf"^\| {re.escape(heading)} \|.*\n\|[-|]+\n((?:\|.*\n)+)", page(name), re.M)
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows.splitlines()]
