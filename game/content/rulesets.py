"""Reading ruleset files."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from msgspec import convert, to_builtins

from dicemech.game.battle.objective import TeamObjective
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.tagged import decode_value
from dicemech.game.errors import InputError
from dicemech.game.names import title_of

from .catalogue import Catalogue
from .defaults import DEFAULT_RULES
from .document import Mistakes, check_extends, read_toml
from .fields import read_fields, take_text
from .installed import Installed, changed_by
from .search_path import CLASSIC, RULESETS, STANDARD, Edition

STANDARD_RULES = RULESETS.shipped / f"{DEFAULT_RULES}.toml"
CLASSIC_RULES = RULESETS.shipped / "classic.toml"
# The rulesets that extend no other.
_ROOTS = {STANDARD_RULES.resolve(): STANDARD, CLASSIC_RULES.resolve(): CLASSIC}


def read_ruleset(
    path: Path, install: Callable[[Edition], Installed], children: tuple[Path, ...] = ()
) -> tuple[Ruleset, Catalogue, Installed]:
    """The ruleset, and its pieces after and before its changes.

    What it leaves out comes from the one it extends. `install` reads the pieces, given their edition.
    """
    table = read_toml(path)
    mistakes = Mistakes(str(path))
    parent = take_text(table, "extends", mistakes)
    if edition := _ROOTS.get(path.resolve()):
        installed = install(edition)
        base, catalogue = None, installed.catalogue
    else:
        children = (*children, path)
        parent_path = _find_parent(parent or STANDARD_RULES, children, mistakes.at("extends"))
        base, catalogue, installed = read_ruleset(parent_path, install, children)
    catalogue = changed_by(path, catalogue, table, mistakes)
    fields = read_fields(table, Ruleset, mistakes, also=["extends", "format", "parts"])
    ruleset = changed(base, {"name": title_of(path.stem), **fields}, mistakes)
    mistakes.refuse_if_any()
    return ruleset, catalogue, installed


def _find_parent(reference: str | Path, children: tuple[Path, ...], mistakes: Mistakes) -> Path:
    try:
        parent = RULESETS.find(reference, beside=children[-1].parent, reading=children)
        check_extends(parent, children)
        return parent
    except InputError as error:
        mistakes.add(str(error))
        return STANDARD_RULES


def changed(base: Ruleset | None, fields: dict[str, Any], mistakes: Mistakes) -> Ruleset:
    values = to_builtins(base) if base else {}
    for key, value in to_builtins(fields).items():
        values[key] = values.get(key, {}) | value if isinstance(value, dict) else value
    if base is None:
        mistakes.refuse_if_any()
    ruleset = convert(values, Ruleset, dec_hook=decode_value)
    if not ruleset.name.strip():
        mistakes.at("name").add("it cannot be blank")
    if ruleset.min_mechs > ruleset.max_mechs:
        mistakes.add(f"min_mechs is {ruleset.min_mechs}, which is more than max_mechs, {ruleset.max_mechs}")
    mistakes.at("objectives").add(*objective_defects(ruleset))
    return ruleset


def objective_defects(ruleset: Ruleset) -> Iterator[str]:
    kinds = [type(objective) for objective in ruleset.objectives]
    if Elimination not in kinds:
        yield "elimination must be among them, since a battle cannot go on with one team left"
    if any(issubclass(kind, TeamObjective) for kind in kinds):
        yield "one of them is for a scenario"
    if len(set(kinds)) < len(kinds):
        yield "one of them is given twice"
