"""Parts, mechs, squads and rulesets as JSON, and in words."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import STATS, Ability, Design, Item, Part, Squad
from dicemech.game.content.marks import Marks
from dicemech.game.content.pictures import picture_ending
from dicemech.game.content.squad_checks import OWN_FIELDS
from dicemech.game.content.writing import as_written
from dicemech.game.narration.jobs import job

from .output import print_table, say

Json = dict[str, Any]


def piece_json(piece: Part | Item | Ability, ruleset: Ruleset) -> Json:
    """Keys as in a file, and `points` for the whole price."""
    if not isinstance(piece, Part):
        return {**to_builtins(piece), "points": piece.cost}
    fields = as_written(piece)
    own = {key: value for key, value in fields.items() if piece.kind in OWN_FIELDS.get(key, [piece.kind])}
    if picture := own.pop("picture"):
        own["picture"] = picture_ending(picture)
    if piece.kind == "weapon":
        own["blast"] = piece.blast
    elif not piece.effects:
        own.pop("damage", None)
    return {**own, "effects": fields["effects"], "points": ruleset.part_cost(piece)}


def mech_json(design: Design, ruleset: Ruleset) -> Json:
    pilot = design.pilot
    return {
        "name": design.name,
        "flavour": design.flavour,
        "points": ruleset.mech_cost(design),
        "parts": {slot: piece_json(part, ruleset) for slot, part in design.parts.items()},
        "items": [piece_json(item, ruleset) for item in design.items],
        "pilot": {
            "name": pilot.name,
            **{stat: f"d{die}" for stat, die in zip(STATS, pilot.stats, strict=True)},
            "abilities": [piece_json(ability, ruleset) for ability in pilot.abilities],
        },
    }


def squad_json(squad: Squad, ruleset: Ruleset, marks: Marks) -> Json:
    return {
        "name": squad.name,
        "flavour": squad.flavour,
        "points": ruleset.squad_cost(squad),
        "surcharge": ruleset.surcharge(squad.mechs),
        "budget": ruleset.budget,
        "stock": marks.stock,
        "legal": marks.legal,
        "reasons": marks.reasons,
        "mechs": [mech_json(design, ruleset) for design in squad.mechs],
    }


def rules_json(ruleset: Ruleset) -> Json:
    return {**to_builtins(ruleset), "hazard_die": f"d{ruleset.hazard_die}"}


def settings(values: Json, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each value with its key, both as `--set` takes them."""
    for key, value in values.items():
        if isinstance(value, dict):
            yield from settings(value, f"{prefix}{key}.")
        elif isinstance(value, list | tuple):
            yield prefix + key, ",".join(_setting(each) for each in value)
        else:
            yield prefix + key, str(value).lower() if isinstance(value, bool) else str(value)


def _setting(value: object) -> str:
    """An effect or an objective goes by its type, with its figures if it has any."""
    if not isinstance(value, dict):
        return str(value)
    figures = " ".join(f"{key}={each}" for key, each in value.items() if key != "type")
    return f"{value['type']} ({figures})" if figures else str(value["type"])


def print_mech(design: Design, ruleset: Ruleset) -> None:
    say(f"{design.name}, {ruleset.mech_cost(design)} points")
    rows: list[tuple[object, ...]] = [
        (f"  {slot.replace('_', ' ')}", part.name, part.chain, job(part, ruleset))
        for slot, part in design.parts.items()
    ]
    if ruleset.items:
        rows += [("  item", item.name, "", f"fits {' + '.join(item.fits)}") for item in design.items]
    if ruleset.pilots:
        pilot = design.pilot
        stats = " ".join(f"{stat.upper()} d{die}" for stat, die in zip(STATS, pilot.stats, strict=True))
        rows.append(("  pilot", pilot.name, stats, ", ".join(ability.name for ability in pilot.abilities)))
    print_table([""] * 4, rows)
