"""Options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .output import warn

if TYPE_CHECKING:
    from dicemech.game.content.library import Library

RulesOption = Annotated[
    str, typer.Option("--rules", metavar="RULESET", help="A built-in ruleset's name, or a file.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change one value, such as round_limit=8 or parts.rifle.damage=3. May be repeated.",
    ),
]
MapOption = Annotated[str, typer.Option("--map", metavar="MAP", help="A built-in map's name, or a file.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def open_library(
    rules: str | Path, overrides: list[str] | None, squads: Iterable[str | Path] = ()
) -> "Library":
    """Its warnings go to standard error. `--set` may also name the parts that `squads` define."""
    from dicemech.game.content.library import Library

    return Library.open(rules, overrides or (), squads=squads, warn=warn)
