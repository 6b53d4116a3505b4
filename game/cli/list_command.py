"""`dicemech list`: what is built in or installed."""

from enum import StrEnum
from typing import Annotated

import typer

from dicemech.game.content.defaults import DEFAULT_RULES

from .options import JsonOption, RulesOption, SetOption, open_library
from .output import print_json, print_table, say


class Kind(StrEnum):
    MAPS = "maps"
    SQUADS = "squads"
    MECHS = "mechs"
    PARTS = "parts"
    ITEMS = "items"
    ABILITIES = "abilities"
    BOTS = "bots"
    RULES = "rules"
    SCENARIOS = "scenarios"
    CAMPAIGNS = "campaigns"
    PACKS = "packs"


def list_content(
    kind: Annotated[Kind, typer.Argument(case_sensitive=False, metavar="|".join(Kind))],
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what is built in, and what is in your data folder and your packs."""
    from .list_tables import LISTINGS

    listing = LISTINGS[kind](open_library(rules, overrides))
    if as_json:
        print_json(listing.documents)
        return
    if listing.rows:
        print_table(listing.headings, listing.rows, right=["Points", "Sides", "Stages"])
    else:
        say(f"There are no {kind}.")
    for document in listing.documents:
        if document.get("error"):
            say(f"\n{document['name']} is broken. {document['error']}")
    if kind is Kind.PACKS:
        say(f"\n`dicemech pack add FILE.zip` adds one to {listing.folder}")
    elif listing.folder:
        say(f"\nYour own go in {listing.folder}")
