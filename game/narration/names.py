"""Names that tell every side, mech and part of one battle apart."""

from collections import Counter

from dicemech.game.battle.events import Outcome
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.squad import Slot

from .grammar import capitalised, listed
from .vocabulary import ENDINGS
from .words import SLOT_NAMES

LONGEST = 40


def _clipped(name: str) -> str:
    """So that no name can swallow the sentence that it is in."""
    return name if len(name) <= LONGEST else f"{name[: LONGEST - 3].rstrip()}..."


def numbered(names: list[str]) -> list[str]:
    """A name that is already taken gets the first free number."""
    names = [_clipped(name) for name in names]
    unique: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in unique or (number > 1 and candidate in names):
            number += 1
            candidate = f"{name} {number}"
        unique.append(candidate)
    return unique


def _initials(names: list[str]) -> list[str]:
    """The first few letters of each, or the whole names if those do not tell them apart."""
    for length in (1, 2, 3):
        if len({name[:length].casefold() for name in names}) == len(names):
            return [f"{name[:length].rstrip()}." if len(name) > length else name for name in names]
    return names


class Names:
    def __init__(self, setup: Setup) -> None:
        self.sides = numbered([side.name for side in setup.sides])
        self._team_of = setup.team_of
        self._teams = [_clipped(side.team) if setup.scenario else "" for side in setup.sides]
        self._side_of = [side for side, _ in setup.fielded.values()]
        self._parts = [design.parts for _, design in setup.fielded.values()]
        self.structures = {mech for mech, (_, design) in setup.fielded.items() if design.is_structure}
        by_side = [
            iter(numbered([design.name for owner, design in setup.fielded.values() if owner == side]))
            for side in range(len(setup.sides))
        ]
        own = [next(by_side[side]) for side in self._side_of]
        uses = Counter(own)
        self._full, self._short = (
            [
                f"{owners[side]} {name}" if uses[name] > 1 else name
                for side, name in zip(self._side_of, own, strict=True)
            ]
            for owners in (self.sides, _initials(self.sides))
        )

    def side_of(self, mech: int) -> int:
        return self._side_of[mech - 1]

    def mech(self, mech: int) -> str:
        """With its side's name in front, if another side has a mech called the same."""
        return self._full[mech - 1]

    def short(self, mech: int) -> str:
        """The same for a small space: "B. Warden" for "Blue Warden"."""
        return self._short[mech - 1]

    def title(self, mech: int, *, short: bool = False) -> str:
        """For a heading, since a structure may be called "the Pump"."""
        name = self.short(mech) if short else self.mech(mech)
        return capitalised(name) if mech in self.structures else name

    def part(self, mech: int, slot: Slot) -> str:
        """Its own name, such as "Rifle", or "left Rifle" if the mech has two."""
        parts = self._parts[mech - 1]
        name = _clipped(parts[slot].name)
        if sum(_clipped(part.name) == name for part in parts.values()) == 1:
            return name
        if slot in ("left_arm", "right_arm"):
            return f"{slot.removesuffix('_arm')} {name}"
        return f"{name} ({SLOT_NAMES[slot].lower()})"

    def owned(self, mech: int, slot: Slot) -> str:
        """As in "Warden's Rifle". A structure is all one part."""
        return self.mech(mech) if mech in self.structures else f"{self.mech(mech)}'s {self.part(mech, slot)}"

    def team(self, side: int) -> str:
        """A side with its allies, as a name that takes a singular verb."""
        members = [self.sides[each] for each in self._team_of(side)]
        return members[0] if len(members) == 1 else self._teams[side] or f"The team of {listed(members)}"

    def team_letter(self, side: int) -> str:
        """What marks a team's mechs, or nothing if no side has an ally."""
        teams = sorted({self._team_of(each)[0] for each in range(len(self.sides))})
        if len(teams) == len(self.sides):
            return ""
        initials = [self.team(team).removeprefix("The ").strip()[:1].upper() for team in teams]
        named = all(self._teams[team] or len(self._team_of(team)) == 1 for team in teams)
        distinct = named and len(set(initials)) == len(teams) and all(map(str.isalnum, initials))
        return (initials if distinct else "ABCD")[teams.index(self._team_of(side)[0])]

    def outcome(self, outcome: Outcome) -> str:
        if outcome.winner is not None:
            return f"{self.team(outcome.winner)} wins {ENDINGS[outcome.ending]}."
        if outcome.ending == "round_limit":
            return "A draw: the sides are level at the round limit."
        return "A draw: no side is left standing."
