"""Options that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicemech.game.content.defaults import DEFAULT_RULES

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
        help="Change one value, such as round_limit=8 or parts.rifle.damage=4. May be repeated.",
    ),
]
# For commands that no rule changes, so that a script can pass the same options to all of them.
IdleRulesOption = Annotated[str | None, typer.Option("--rules", hidden=True)]
IdleSetOption = Annotated[list[str] | None, typer.Option("--set", hidden=True)]
MapOption = Annotated[str, typer.Option("--map", metavar="MAP", help="A built-in map's name, or a file.")]
StockOnlyOption = Annotated[
    bool,
    typer.Option(
        "--stock-only", help="Refuse a squad with changed parts, or that breaks a limit on building."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def open_library(
    rules: str | Path,
    overrides: list[str] | None,
    squads: Iterable[str | Path] = (),
    warn: Callable[[str], None] = warn,
    *,
    stock_only: bool = False,
) -> "Library":
    """Its warnings go to standard error. `--set` may also name the parts that `squads` define."""
    from dicemech.game.content.library import Library

    library = Library.open(rules, overrides or (), squads=squads, warn=warn)
    library.stock_only = stock_only
    return library


def check_habits(spec: str | None) -> str | None:
    """Warns of a bot's option that a later one replaces, and gives the spec back, as a callback must."""
    from dicemech.game.bot_spec import BotSpec

    for key, value in BotSpec.parse(spec or "").replaced:
        warn(f"{key}={value} does nothing in {spec}: a later value replaces it")
    return spec


def check_idle_rules(rules: str | None, overrides: list[str] | None, why: str) -> None:
    """Refuse bad ones as any command would, and say that good ones do nothing."""
    if rules is not None or overrides:
        open_library(DEFAULT_RULES if rules is None else rules, overrides)
        warn(f"--rules and --set change nothing here: {why}")
