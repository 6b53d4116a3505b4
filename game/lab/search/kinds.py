"""What kind of squad a line-up is, and what to call it."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from dicemech.game.battle.squad import Part, Squad
from dicemech.game.narration import count
from dicemech.game.narration.names import numbered

from .space import Build, Lineup, Space

_GROUPS = {1: "Solo", 2: "Duo", 3: "Trio", 4: "Quartet"}
_LONGEST_NAME = 28  # so that the whole fits the hangar's field
_SHORT_BAND, _LONG_BAND = 3, 6


class Kind(NamedTuple):
    mechs: int
    style: str  # of the weapons that it spends most on

    def __str__(self) -> str:
        return f"{count(self.mechs, 'mech')}, {self.style}"


class Niche(NamedTuple):
    """The search keeps the best that it has seen in each."""

    kind: Kind
    weapon: str  # the key of the one of that style that it spends most on


def style_of(weapon: Part) -> str:
    if weapon.melee or weapon.kind != "weapon":
        return "melee"
    if weapon.blast:
        return "blast"
    farthest = weapon.band[1]
    return (
        "short guns" if farthest <= _SHORT_BAND else "long guns" if farthest >= _LONG_BAND else "medium guns"
    )


def niche_of(space: Space, lineup: Lineup) -> Niche:
    spent: Counter[str] = Counter()
    for build in lineup:
        for fitted, part in zip(build.parts, space.design(build).parts.values(), strict=True):
            if part.kind == "weapon":
                spent[fitted.key] += space.ruleset.part_cost(part)
    if not spent:
        return Niche(Kind(len(lineup), "no weapons"), lineup[0].parts[1].key)
    styles: Counter[str] = Counter()
    for key, points in spent.items():
        styles[style_of(space.parts[key])] += points
    style = max(styles, key=styles.__getitem__)
    weapon = max((key for key in spent if style_of(space.parts[key]) == style), key=spent.__getitem__)
    return Niche(Kind(len(lineup), style), weapon)


def named(space: Space, lineup: Lineup) -> Squad:
    """After its main weapon, as is each mech."""

    def weapon_of(*builds: Build) -> str:
        return space.parts[niche_of(space, builds).weapon].name[:_LONGEST_NAME]

    names = numbered([weapon_of(build) for build in lineup])
    mechs = tuple(replace(space.design(build), name=name) for build, name in zip(lineup, names, strict=True))
    group = _GROUPS.get(len(lineup), f"Squad of {len(lineup)}")
    return Squad(
        f"{weapon_of(*lineup)} {group}", mechs, f"Found by a search: {niche_of(space, lineup).kind}."
    )
