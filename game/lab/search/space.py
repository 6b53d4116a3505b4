"""The pieces that squads are built from, and squads as lists of their keys."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import SLOTS, Design, Part, Pilot, Squad
from dicemech.game.content.catalogue import Catalogue
from dicemech.game.content.marks import Piece, essence
from dicemech.game.content.squad_checks import fits_slot, problems
from dicemech.game.narration.builds import why_unusable
from dicemech.rules import LADDER, Chain

from .better import is_as_good

MAIN_SLOTS = 4  # those before the extras
_CACHED = 20_000


class PieceKey(NamedTuple):
    """Anything with a price."""

    heading: str  # "parts", "items", "abilities" or "dice"
    key: str


class Fitted(NamedTuple):
    key: str
    dice: tuple[int, ...]  # ascending


class Build(NamedTuple):
    """A mech. It has no names and no prices, so it outlasts a change to either."""

    parts: tuple[Fitted, ...]  # in the order of the slots
    items: tuple[str, ...]
    abilities: tuple[str, ...]
    stats: tuple[int, int, int]

    def pieces(self) -> list[PieceKey]:
        """Once for each copy."""
        return [
            *(PieceKey("parts", part.key) for part in self.parts),
            *(PieceKey("items", key) for key in self.items),
            *(PieceKey("abilities", key) for key in self.abilities),
            *(PieceKey("dice", f"d{die}") for part in self.parts for die in part.dice),
        ]


Lineup = tuple[Build, ...]


def pieces_of(lineup: Lineup) -> Counter[PieceKey]:
    """With the number of copies."""
    return Counter(piece for build in lineup for piece in build.pieces())


class Space:
    """What the hangar offers under a ruleset, but for anything that is `withheld`."""

    def __init__(self, ruleset: Ruleset, catalogue: Catalogue, withheld: PieceKey | None = None) -> None:
        self.ruleset, self.catalogue = ruleset, catalogue
        self.parts = catalogue.parts.pieces
        self.dice = [die for die in LADDER if PieceKey("dice", f"d{die}") != withheld]
        switches = {"parts": True, "items": ruleset.items, "abilities": ruleset.pilots}
        self.offered = {
            heading: [
                key
                for key, piece in section.pieces.items()
                if switches[heading]
                and not getattr(piece, "retired", False)
                and PieceKey(heading, key) != withheld
            ]
            for heading, section in catalogue.sections.items()
        }
        self.for_slot = [
            [key for key in self.offered["parts"] if fits_slot(self.parts[key], slot)] for slot in SLOTS
        ]
        self.design = lru_cache(_CACHED)(self._design)
        self.cost = lru_cache(_CACHED)(self._cost)
        self.part_cost = lru_cache(_CACHED)(self._part_cost)
        self.cheapest_like = lru_cache(_CACHED)(self._cheapest_like)
        self._part = lru_cache(_CACHED)(self._fitted_part)
        self._usable = lru_cache(_CACHED)(self._usable_with)

    @property
    def pieces(self) -> list[PieceKey]:
        pieces = (PieceKey(heading, key) for heading, keys in self.offered.items() for key in keys)
        return [*pieces, *(PieceKey("dice", f"d{die}") for die in self.dice)]

    def piece(self, piece: PieceKey) -> Any:
        return self.catalogue.sections[piece.heading].pieces[piece.key]

    def name(self, piece: PieceKey) -> str:
        return piece.key if piece.heading == "dice" else str(self.piece(piece).name)

    def fresh(self, key: str) -> Fitted:
        """With its usual chain, made up to as many dice as a part needs."""
        dice = self.parts[key].chain.dice[-self.ruleset.most_dice(self.parts[key]) :]
        return Fitted(key, (dice[0],) * (self.ruleset.min_part_dice - len(dice)) + dice)

    def _part_cost(self, fitted: Fitted) -> int:
        return self.ruleset.part_cost(self._part(fitted))

    def _cheapest_like(self, fitted: Fitted, slot: int) -> Fitted:
        """Of the parts that are as good with these dice."""
        own = self.parts[fitted.key]
        rivals = (key for key in self.for_slot[slot] if is_as_good(self.parts[key], own))
        return min([fitted, *(Fitted(key, fitted.dice) for key in rivals)], key=self.part_cost)

    def total(self, lineup: Lineup) -> int:
        return sum(map(self.cost, lineup)) + self.ruleset.surcharge([*map(self.design, lineup)])

    def is_legal(self, lineup: Lineup) -> bool:
        return bool(lineup) and not problems(self.squad(lineup), self.ruleset)

    def squad(self, lineup: Lineup) -> Squad:
        return Squad("Candidate", tuple(map(self.design, lineup)))

    def usable(self, build: Build, heading: str) -> list[str]:
        """The items or abilities that some roll of this mech can fit."""
        return self._usable(tuple(part.key for part in build.parts), heading)

    def key_of(self, heading: str, piece: Piece) -> str | None:
        """Whatever its chain. Of several that are alike, the one with its name."""
        pieces = self.catalogue.sections[heading].pieces
        alike = [key for key, each in pieces.items() if essence(each) == essence(piece)]
        return min(alike, key=lambda key: pieces[key].name != piece.name, default=None)

    def lineup(self, squad: Squad) -> Lineup | None:
        """None if it has a piece that is not in the catalogue."""
        builds = []
        for design in squad.mechs:
            carried: dict[str, Iterable[Piece]] = {
                "parts": design.parts.values(),
                "items": design.items * self.ruleset.items,
                "abilities": design.pilot.abilities * self.ruleset.pilots,
            }
            parts, items, abilities = (
                tuple(self.key_of(heading, each) or "" for each in pieces)
                for heading, pieces in carried.items()
            )
            if "" in (*parts, *items, *abilities):
                return None
            chains = (part.chain.dice for part in design.parts.values())
            builds.append(Build(tuple(map(Fitted, parts, chains)), items, abilities, design.pilot.stats))
        return tuple(builds)

    def _fitted_part(self, fitted: Fitted) -> Part:
        return replace(self.parts[fitted.key], chain=Chain(fitted.dice))

    def _design(self, build: Build) -> Design:
        core, left_arm, right_arm, mobility, *extras = map(self._part, build.parts)
        pilot = Pilot(
            "Pilot", build.stats, tuple(self.catalogue.abilities.pieces[key] for key in build.abilities)
        )
        items = tuple(self.catalogue.items.pieces[key] for key in build.items)
        return Design("Mech", core, left_arm, right_arm, mobility, pilot, tuple(extras), items)

    def _cost(self, build: Build) -> int:
        return sum(map(self.part_cost, build.parts)) + self.ruleset.cost_beyond_parts(self.design(build))

    def _usable_with(self, parts: tuple[str, ...], heading: str) -> list[str]:
        design = self.design(Build(tuple(map(self.fresh, parts)), (), (), (6, 6, 8)))
        offered = self.offered[heading]
        return [
            key
            for key in offered
            if not why_unusable(self.piece(PieceKey(heading, key)), design, self.ruleset)
        ]
