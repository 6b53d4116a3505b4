"""The figures of each mech, weapon, effect, ability and item."""

from collections.abc import Container

from msgspec import Struct

from .batch import CONTENDERS
from .tally import Tally
from .usage import KINDS, Kind


class Usage(Struct, frozen=True):
    """Means for one battle, or shares. Copies of a piece on one side add up. None where it does not apply."""

    side: str
    kind: Kind
    name: str
    used: float
    hit: float | None  # the share of its rolls that succeeded
    dice_taken: float
    parts_wrecked: float
    mechs_out: float
    dice_lost: float | None
    survived: float | None  # the share of its copies that were still in the fight at the end
    example: int | None


def usage_figures(tally: Tally, sides: Container[str] = CONTENDERS) -> list[Usage]:
    """Empty unless the battles were watched."""
    found = [
        _usage(tally, kind, str(side), str(name))
        for kind in KINDS
        for side, name in sorted(
            {key for measure in ("copies", "attacks", "uses") for key in tally.breakdown(f"{kind} {measure}")}
        )
        if side in sides
    ]
    return sorted(found, key=lambda each: (KINDS.index(each.kind), each.side, -each.dice_taken, -each.used))


def _usage(tally: Tally, kind: Kind, side: str, name: str) -> Usage:
    # A folder from the first release counted its weapons alone.
    battles = tally.count("battles" if kind == "weapon" else "battles with usage")

    def count(measure: str) -> int:
        return tally.count(f"{kind} {measure}", side, name)

    examples = (tally.example(f"{kind} {measure}", side, name) for measure in ("dice", "attacks", "uses"))
    return Usage(
        side=side,
        kind=kind,
        name=name,
        used=(count("attacks") + count("uses")) / battles,
        hit=count("hits") / count("attacks") if count("attacks") else None,
        dice_taken=count("dice") / battles,
        parts_wrecked=count("wrecks") / battles,
        mechs_out=count("kills") / battles,
        dice_lost=count("lost") / battles if kind == "mech" else None,
        survived=count("survivors") / count("copies") if count("copies") and kind != "effect" else None,
        example=next(filter(None, examples), None),
    )
