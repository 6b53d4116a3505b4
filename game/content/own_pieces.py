"""The parts, items and abilities that a squad brings with it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dicemech.game.battle.squad import Ability, Item, Part, Squad
from dicemech.game.names import key_of

from .catalogue import Catalogue


class Listed(NamedTuple):
    heading: str
    key: str
    piece: Part | Item | Ability
    owner: str = ""  # the name of the squad that brings it, if any


def listed_pieces(catalogue: Catalogue, owner: str = "") -> Iterator[Listed]:
    for heading, section in catalogue.sections.items():
        yield from (Listed(heading, key, piece, owner) for key, piece in section.pieces.items())


def own_pieces(squad: Squad, catalogues: Iterable[Catalogue]) -> Iterator[Listed]:
    """Those of the catalogues that its files saw, then any to which a mech's table gives a new name."""
    defined = [each for catalogue in catalogues for each in listed_pieces(catalogue, squad.name)]
    yield from defined
    names = {(each.heading, each.piece.name) for each in defined}
    for design in squad.mechs:
        carried: dict[str, Iterable[Part | Item | Ability]] = {
            "parts": design.parts.values(),
            "items": design.items,
            "abilities": design.pilot.abilities,
        }
        for heading, pieces in carried.items():
            for piece in pieces:
                if (heading, piece.name) not in names:
                    yield Listed(heading, key_of(piece.name), piece, squad.name)
