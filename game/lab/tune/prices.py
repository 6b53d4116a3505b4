"""The numbers that a tune may change."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import asdict, replace

from dicemech.rules import LADDER

from ..search.space import PieceKey, Space

DICE = tuple(f"d{die}" for die in LADDER)


class Price(NamedTuple):
    heading: str  # "parts", "items", "abilities", or "prices" for the ruleset's own table
    key: str
    field: str = ""

    def __str__(self) -> str:
        """As `--set` takes it."""
        return ".".join(filter(None, self))

    @property
    def piece(self) -> PieceKey | None:
        if self.heading != "prices":
            return PieceKey(self.heading, self.key)
        return PieceKey("dice", self.key) if self.key in DICE else None


Prices = Mapping[Price, int]


def prices_of(space: Space) -> dict[Price, int]:
    found = {Price("prices", key): value for key, value in asdict(space.ruleset.prices).items()}
    if not space.ruleset.prices.core_die:  # That is a rule turned off, and no price.
        del found[Price("prices", "core_die")]
    for heading, keys in space.offered.items():
        for key in keys:
            figures = asdict(space.piece(PieceKey(heading, key)))
            found |= {
                Price(heading, key, name): value for name, value in figures.items() if name.endswith("cost")
            }
    return found


def repriced(space: Space, prices: Prices) -> Space:
    catalogue, table = space.catalogue.copy(), {}
    for (heading, key, field), value in prices.items():
        if heading == "prices":
            table[key] = value
        else:
            pieces = catalogue.sections[heading].pieces
            pieces[key] = replace(pieces[key], **{field: value})
    return Space(replace(space.ruleset, prices=replace(space.ruleset.prices, **table)), catalogue)


def listed_cost(space: Space, piece: PieceKey) -> int:
    """As the hangar shows it, which for a part is with its usual dice."""
    if piece.heading == "dice":
        return int(getattr(space.ruleset.prices, piece.key))
    return (
        space.ruleset.part_cost(space.parts[piece.key])
        if piece.heading == "parts"
        else int(space.piece(piece).cost)
    )
