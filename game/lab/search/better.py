"""Which pieces are plainly as good as others, whatever they cost."""

from math import inf

from dicemech.game.battle.squad import ATTACK_TAGS, Part, Tag
from dicemech.game.content.marks import Piece


def is_as_good(one: Piece, other: Piece) -> bool:
    """In every way, if two parts have the same dice. What cannot be ranked must be equal."""
    if type(one) is not type(other) or not set(one.effects) >= set(other.effects):
        return False
    if not isinstance(one, Part) and not isinstance(other, Part):
        return set(one.fits) <= _implied(other.fits)
    assert isinstance(one, Part) and isinstance(other, Part)
    return (
        _sort(one) == _sort(other)
        and (one.damage >= other.damage or not one.aimed)
        and one.reach >= other.reach
        and one.band[0] <= other.band[0]
        and one.band[1] >= other.band[1]
        and _supply(one) >= _supply(other)
    )


def _sort(part: Part) -> tuple[object, ...]:
    return part.kind, part.gait, part.melee, part.indirect, part.aimed


def _supply(part: Part) -> float:
    """A weapon with no usage die never runs out, but a core with none has no repair kit."""
    return part.usage or (inf if part.kind == "weapon" else 0)


def _implied(tags: tuple[Tag, ...]) -> set[Tag]:
    """Those of every roll that has these."""
    found = set(tags)
    if "ram" in found:
        found.add("melee")
    if found.intersection(ATTACK_TAGS):
        found.add("attack")
    return found
