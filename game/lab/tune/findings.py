"""What a tune finds."""

from msgspec import Struct

from ..found import Found
from ..stats import Estimate
from ..wording import counted, percent, score
from .limits import Cause


class TuneRound(Struct, frozen=True):
    games: int  # played by the end of its search
    changes: int  # of prices, that it searched under
    best: Estimate  # the best of several, so it is flattered


class Tried(Struct, frozen=True):
    """A squad that a tune has scored."""

    file: str
    name: str
    score: Estimate
    points_before: int
    points_after: int


class Removal(Struct, frozen=True):
    squad: Tried
    without: Tried  # with the piece's points spent on something else


class Change(Struct, frozen=True):
    key: str  # as --set takes it
    name: str
    before: int
    after: int
    cause: Cause
    reason: str
    squads: list[Tried]  # the strongest of those that it is meant to price out
    removal: Removal | None


class Tune(Found, frozen=True):
    games: int
    errors: int
    digest: str
    ruleset: str
    target: float
    before: Estimate  # these two are from battles that played no part in choosing their squads
    after: Estimate
    best_before: Tried
    best_after: Tried
    examples: tuple[int | None, int | None]
    changes: list[Change]
    rounds: list[TuneRound]
    log_odds_per_point: float
    over_budget: dict[str, int]  # the rivals that the new prices take over it, and by how much

    @property
    def conclusion(self) -> str:
        target = percent(self.target, 0)
        words = (
            f"With {counted(len(self.changes), 'price')} changed, the best squad found goes "
            f"from {score(self.before)} to {score(self.after)}."
            if self.changes
            else f"No price is changed. The best squad found scores {score(self.after)}."
        )
        if self.after.low > self.target:
            return f"{words} That is still above the target of {target}."
        if self.after.high < self.target:
            return f"{words} That is under the target of {target}, though a search can miss a squad."
        return f"{words} These battles cannot tell that from the target of {target}."
