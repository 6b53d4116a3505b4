"""`dicemech check`: what the game reads in a file, or what is wrong with it."""

from typing import Annotated

import typer

from dicemech.game.content.defaults import DEFAULT_RULES

from .options import JsonOption, RulesOption, SetOption, StockOnlyOption, open_library
from .output import print_json, warn


def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A file, or the name of something built in.")],
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    stock_only: StockOnlyOption = False,
    as_json: JsonOption = False,
) -> None:
    """Validate a map, squad, mech, ruleset, scenario, campaign, pack or save."""
    from dicemech.game.content.file_type import find_any, kind_of
    from dicemech.game.content.library import Library

    from .readings import READERS

    path = find_any(file)
    kind = kind_of(path)
    standard_path = path
    if kind != "rules" and rules != DEFAULT_RULES:
        path = find_any(file, Library.open(rules).edition)
    with_parts = [path] if kind in ("squad", "scenario") else []
    library = open_library(path if kind == "rules" else rules, overrides, with_parts, stock_only=stock_only)
    if stock_only and kind not in ("squad", "campaign"):
        warn("--stock-only does nothing here: it is for a squad, and this is not one")
    reading = READERS[kind](path, library)
    if kind == "squad":
        library.warn(*library.idle_changes([path]))
    elif kind == "map" and path != standard_path:
        if overrides:
            warn("--set changes nothing here: this is a map")
    elif kind in ("map", "save", "campaign save", "pack") and (overrides or rules != DEFAULT_RULES):
        warn(f"--rules and --set change nothing here: this is a {kind}")
    elif kind == "rules" and rules != DEFAULT_RULES:
        warn("--rules changes nothing here: the ruleset that is checked says which one it extends")
    if as_json:
        print_json({"kind": kind, **reading.document})
    else:
        reading.show()
