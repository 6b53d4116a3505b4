"""What a search finds."""

from msgspec import Struct

from ..cautions import MARGIN
from ..found import Found
from ..stats import Estimate
from ..wording import counted, score


class Round(Struct, frozen=True):
    games: int  # played by its end
    winner: str  # its kind
    score: float | None  # against the field, in the battles that chose it, which flatter it


class Find(Struct, frozen=True):
    file: str
    name: str
    kind: str
    points: int
    score: Estimate  # against the field, in battles that played no part in choosing it
    games: int
    by_rival: dict[str, Estimate]
    against_favourite: Estimate | None
    beats_field: bool  # surely by more than the margin, allowing for the number that were scored
    example: int | None


class BestWith(Struct, frozen=True):
    heading: str
    key: str
    name: str
    copies: int
    squad: Find | None  # None if no legal squad could use it


class Search(Found, frozen=True):
    games: int
    errors: int
    digest: str
    tried: int
    found: list[Find]  # best first
    favourite: str  # the one that led before the fresh battles
    rounds: list[Round]
    pieces: list[BestWith]  # only with --each-piece

    @property
    def weakest_first(self) -> list[BestWith]:
        return sorted(self.pieces, key=lambda each: (each.squad and each.squad.score.value) or 0)

    @property
    def scores(self) -> list[tuple[str, Estimate]]:
        return [(each.name, each.score) for each in self.found]

    @property
    def conclusion(self) -> str:
        best, strong = self.found[0], sum(each.beats_field for each in self.found)
        words = (
            f"The best of {counted(self.tried, 'squad')} is {best.name}, which scores {score(best.score)}."
        )
        edge = f"surely more than {MARGIN * 100:g} points above even"
        if strong:
            verb = "is" if strong == 1 else "are"
            return f"{words} Of the {len(self.found)} kept, {strong} {verb} {edge}."
        allowing = f"Allowing for luck among the {len(self.found)} kept, none is"
        return f"{words} {allowing if self.found[1:] else 'It is not'} {edge}, though a search can miss one."
