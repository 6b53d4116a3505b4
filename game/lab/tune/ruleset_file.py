"""Writing a tune's ruleset."""

from collections.abc import Sequence
from typing import Any

import tomli_w
from msgspec import structs, to_builtins

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.content.document import FORMAT
from dicemech.game.content.installed import Installed
from dicemech.game.content.marks import Piece
from dicemech.game.content.rulesets import CLASSIC_RULES, STANDARD_RULES, read_ruleset
from dicemech.game.content.search_path import CLASSIC
from dicemech.game.content.writing import as_written
from dicemech.game.names import shortened

from ..search.pairs import TUNED, TUNED_BASE
from ..search.space import Space
from .findings import Change


def ruleset_files(space: Space, installed: Installed, changes: Sequence[Change]) -> dict[str, str]:
    """By name. They spell out all that differs from the shipped rules, so they need no file of the user's."""
    root = CLASSIC_RULES if installed.edition is CLASSIC else STANDARD_RULES
    name = f"{shortened(space.ruleset.name.removesuffix(', tuned'))}, tuned"
    rules = _differences(_figures(space.ruleset), _figures(read_ruleset(root, lambda _: installed)[0]))
    table: dict[str, Any] = {"format": FORMAT, "extends": root.stem} | rules | {"name": name}
    clashing = {}
    for heading, section in space.catalogue.sections.items():
        usual = installed.catalogue.sections[heading].pieces
        pieces = {key: _piece_table(piece, usual.get(key)) for key, piece in section.pieces.items()}
        if pieces := {key: each for key, each in pieces.items() if each}:
            if heading in table:
                clashing[heading] = table[heading]
            table[heading] = pieces
    files = {}
    if clashing:  # one TOML file cannot hold both `abilities = 2` and `[abilities.fencer]`
        files[TUNED_BASE] = tomli_w.dumps({"format": FORMAT, "extends": root.stem} | clashing)
        table["extends"] = TUNED_BASE
    notes = [f"{each.key}: {each.before} to {each.after}. {each.reason}" for each in changes]
    lines = ["Written by `dicemech balance tune`.", *notes]
    return files | {TUNED: "".join(f"# {' '.join(line.split())}\n" for line in lines) + tomli_w.dumps(table)}


def _figures(ruleset: Ruleset) -> dict[str, Any]:
    return dict(to_builtins(ruleset), hazard_die=f"d{ruleset.hazard_die}")


def _differences(new: dict[str, Any], old: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _differences(value, old[key]) if isinstance(value, dict) else value
        for key, value in new.items()
        if value != old[key]
    }


def _piece_table(piece: Piece, usual: Piece | None) -> dict[str, Any]:
    written = as_written(piece)  # type: ignore[type-var]
    own = {each.name for each in structs.fields(piece) if getattr(piece, each.name) != each.default}
    if usual is None:
        return {name: value for name, value in written.items() if name in own}
    # A part that changes its kind does not inherit the old kind's figures.
    again = own if getattr(piece, "kind", None) != getattr(usual, "kind", None) else set()
    return {
        name: value
        for name, value in written.items()
        if name in again or getattr(piece, name) != getattr(usual, name)
    }
