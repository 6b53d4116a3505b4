"""Settings that are valid but do nothing, which would spoil an experiment unnoticed."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib import resources
from pathlib import Path

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Part, Squad
from dicemech.game.battle.tagged import tag_of
from dicemech.game.names import quoted, unknown

from .search_path import files_in

_DRAWINGS = Path(str(resources.files("dicemech.sprites"))) / "mech"
# Each rule, or heading of pieces, that counts only while an optional rule is on.
_SWITCHES = {
    **dict.fromkeys(("glancing_dice", "push_adds_damage"), "pushing"),
    "critical_dice": "criticals",
    "wear_dice": "wear",
    "items": "items",
    **dict.fromkeys(("abilities", "shaken", "jam_range", "jam_exposes_on"), "pilots"),
    **dict.fromkeys(("overdrive_setback", "dash_setback", "faces_per_dash"), "pilots"),
}


@cache
def looks(*folders: str) -> tuple[str, ...]:
    """The drawings in these folders of `sprites/mech/`, or in all that hold looks."""
    folders = folders or ("cores", "mobility", "arms", "extras")
    return tuple(path.stem for folder in folders for path in files_in(_DRAWINGS / folder, (".svg",)))


def idle_figures(part: Part, typed: Collection[str]) -> Iterator[str]:
    """Only the fields that were `typed`, since one that is inherited misleads nobody."""
    if "damage" in typed and not part.aimed:
        yield "damage does nothing on a blast weapon, which rolls the ruleset's blast_dice"
    top = part.chain.top
    if top and "effects" in typed:
        for effect in part.effects:
            if effect.measure and not effect.power(top, top):
                yield f"{tag_of(effect)} has no power on a d{top}; give it {effect.measure} or a larger die"
    if "look" in typed and part.look and part.look not in (fitting := _fitting_looks(part)):
        if part.look in looks():
            yield f"a stand-in is drawn, as the look {quoted(part.look)} does not fit a {part.kind} part"
        else:
            yield f"a stand-in is drawn for the {unknown('look', part.look, fitting)}"


def _fitting_looks(part: Part) -> tuple[str, ...]:
    if part.kind == "core":
        return looks("cores")
    if part.kind == "mobility":
        # Wings may be an extra.
        return looks("mobility", "arms", "extras") if part.gait == "wings" else looks("mobility")
    return looks("arms", "extras")


def switched_off(key: str, ruleset: Ruleset) -> str | None:
    """Why a key of `--set` does nothing under these rules, if that is so."""
    switch = _SWITCHES.get(key.partition(".")[0])
    if switch and key != switch and not getattr(ruleset, switch):
        return f"these rules have {switch} = false"
    return None


def unused_rule(key: str, squads: Sequence[Squad]) -> str | None:
    """Why a rule's key of `--set` touches none of these squads, if that is so."""
    parts = [part for squad in squads for design in squad.mechs for part in design.parts.values()]
    table, _, entry = key.partition(".")
    if table == "treads" and not any(part.gait == "treads" for part in parts):
        return "no squad here has treads"
    if key == "shield_dice" and not any(part.kind == "shield" for part in parts):
        return "no squad here has a shield"
    if (
        table == "prices"
        and entry[1:].isdecimal()
        and not any(entry == f"d{die}" for part in parts for die in part.chain)
    ):
        return f"no squad here has a {entry}"
    return None
