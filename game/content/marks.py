"""Whether a squad is fair to bring: made of the ruleset's own pieces, and within its limits."""

from collections.abc import Iterator

from msgspec import Struct, structs

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Ability, Design, Item, Part, Squad
from dicemech.game.names import shortened

from .catalogue import Catalogue
from .installed import Installed
from .squad_checks import problems

Piece = Part | Item | Ability
_REASONS_SHOWN = 3


class Marks(Struct, frozen=True):
    """Of a squad or a mech."""

    name: str
    stock: bool
    legal: bool
    reasons: tuple[str, ...]  # why either is false

    @property
    def label(self) -> str:
        """Empty if there is nothing to mark."""
        return " and ".join(["not stock"] * (not self.stock) + ["not legal"] * (not self.legal))

    def __str__(self) -> str:
        more = len(self.reasons) - _REASONS_SHOWN
        reasons = [*self.reasons[:_REASONS_SHOWN], *[f"and {more} more"] * (more > 0)]
        return (
            f"{self.name} is {self.label}: {'; '.join(reasons)}"
            if self.label
            else f"{self.name} is stock and legal"
        )


def essence(piece: Piece) -> Piece:
    """Without what a player is free to change: its names, its looks and its dice."""
    if isinstance(piece, Part):
        return piece.essence
    return structs.replace(piece, name="", flavour="", retired=False)


class Stock:
    """The pieces that ship, as a ruleset has them, and those that it adds or changes.

    One that is only installed is not among them, since an opponent has not agreed to it.
    """

    def __init__(self, catalogue: Catalogue, installed: Installed) -> None:
        self._pieces: list[Piece] = [
            piece
            for heading, section in catalogue.sections.items()
            for key, piece in section.pieces.items()
            if key in installed.shipped.sections[heading].pieces
            or piece != installed.catalogue.sections[heading].pieces.get(key)
        ]
        self._essences = frozenset(map(essence, self._pieces))

    def marks(self, built: Squad | Design, ruleset: Ruleset) -> Marks:
        designs = built.mechs if isinstance(built, Squad) else (built,)
        changed = dict.fromkeys(reason for design in designs for reason in self._changes(design))
        broken = problems(built, ruleset)
        return Marks(built.name, not changed, not broken, (*changed, *broken))

    def _changes(self, design: Design) -> Iterator[str]:
        carried: tuple[Piece, ...] = (*design.parts.values(), *design.items, *design.pilot.abilities)
        for piece in carried:
            if (own := essence(piece)) in self._essences:
                continue
            namesakes = (
                each for each in self._pieces if (type(each), each.name) == (type(piece), piece.name)
            )
            if namesake := next(namesakes, None):
                usual = structs.asdict(essence(namesake))
                figures = [name for name, value in structs.asdict(own).items() if value != usual[name]]
                yield f"{shortened(piece.name)} has its own {', '.join(figures)}"
            else:
                yield f"{shortened(piece.name)} is not in the ruleset"
