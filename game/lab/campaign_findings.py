"""What many campaigns between bots show."""

import hashlib
from collections import Counter, defaultdict

from msgspec import Struct

from .campaign_play import CampaignPlan, Played
from .cautions import stall_warning
from .stats import UNKNOWN, Estimate, Ratio, lower_bound, mean
from .wording import amount, score

# The share of campaigns that the first battle's winner should take: a win counts, but settles nothing.
FIRST_WINNER_TARGET = (0.55, 0.68)
_FAILURES_KEPT = 5


class BattleFigures(Struct, frozen=True):
    scenario: str
    first_team: str
    games: int
    first_team_score: Estimate
    rounds: Estimate
    endings: dict[str, int]


class StageFigures(Struct, frozen=True):
    name: str
    stars: int
    reached: Estimate  # the share of campaigns that were still open
    score_a: Estimate
    picker_score: Estimate  # of the side that lost the battle before
    dice: Estimate  # that a side began with
    battles: list[BattleFigures]


class Refits(Struct, frozen=True):
    """Means for one side between two battles."""

    dice_lost: Estimate
    funds_in: dict[str, Estimate]
    funds_out: dict[str, Estimate]
    salvaged_parts: Estimate
    salvaged_dice: Estimate
    shares: dict[str, Estimate]  # of the refits in which this happened


class Failure(Struct, frozen=True):
    game: int
    error: str


class CampaignFindings(Struct, frozen=True):
    campaign: str
    games: int
    errors: int
    digest: str
    wins: dict[str, int]
    draws: int
    score_a: Estimate
    first_winner_score: Estimate
    picker_score: Estimate  # over all later battles, of the side that lost the one before
    decided_last: Estimate  # the share of campaigns that the last stage decided
    mean_battles: Estimate
    stages: list[StageFigures]
    refits: dict[str, Refits]  # for "a" and "b"
    notable: dict[str, int]  # games, counted from 1
    failures: list[Failure]
    warnings: list[str]

    @property
    def conclusion(self) -> str:
        (low, high), first, a = FIRST_WINNER_TARGET, self.first_winner_score, self.score_a
        if a.value is None:
            return "No campaign was finished."
        if self.warnings:
            return f"Undecided. {' '.join(self.warnings)}"
        side = "A is favoured." if a.low > 0.5 else "B is favoured." if a.high < 0.5 else ""
        if first.low > high:
            early = "An early win snowballs."
        elif first.high < low:
            early = "The first battle hardly matters."
        elif low <= first.low and first.high <= high:
            early = "The first battle matters, and does not snowball."
        else:
            early = "More campaigns would tell whether the first battle matters as much as it should."
        return f"{side or 'Neither side is surely favoured.'} {early}"


def _score(winner: int | None, side: int) -> float:
    return 0.5 if winner is None else float(winner == side)


def _estimate(scores: Counter[float], unknown: int = 0) -> Estimate:
    """Each end supposes the worst of `unknown` more."""
    if not scores:
        return UNKNOWN
    worst = Counter({0.0: unknown})
    lost = Counter({1 - each: count for each, count in scores.items()})
    return Estimate(mean(scores), lower_bound(scores + worst), 1 - lower_bound(lost + worst))


_FUNDS_IN = {"pay": "pay", "aid": "aid", "salvage_sold": "Sell funds"}
_FUNDS_OUT = {"mending": "MendAll funds", "replacing": "Replace funds"}
_SHARES = {
    "found_salvage": "refits_with_salvage",
    "fitted_salvage": "refits with Fit",
    "replaced_a_mech": "refits with Replace",
    "grew_a_pilot": "refits with Grow",
    "left_whole": "left_whole",
}
_LEDGER = (
    "dice_lost",
    "salvaged",
    "salvaged_dice",
    *_FUNDS_IN.values(),
    *_FUNDS_OUT.values(),
    *_SHARES.values(),
)


class CampaignTally:
    """Its size does not grow with the run. Campaigns are added in order."""

    def __init__(self, plan: CampaignPlan) -> None:
        self._plan = plan
        self.games = self._errors = 0
        self._hash = hashlib.sha256()
        self._scores: defaultdict[object, Counter[float]] = defaultdict(Counter)
        self._means: defaultdict[object, Ratio] = defaultdict(Ratio)
        self._endings: defaultdict[object, Counter[str]] = defaultdict(Counter)
        self._notable: dict[str, int] = {}
        self._failures: list[Failure] = []

    def add(self, played: Played) -> None:
        self.games += 1
        self._hash.update(played.digest.encode() or b"error")
        if played.error:
            self._errors += 1
            self._failures = [*self._failures, Failure(self.games, played.error)][:_FAILURES_KEPT]
            return
        scores, means, battles = self._scores, self._means, played.battles
        scores["a"][_score(played.winner, 0)] += 1
        if (first := battles[0].winner) is not None:
            scores["first"][_score(played.winner, first)] += 1
            if played.winner is not None:
                self._notable.setdefault("lead-kept" if played.winner == first else "comeback", self.games)
        halves = [round(2 * _score(battle.winner, battle.picker)) for battle in battles[1:]]
        means["picker"].add(sum(halves), 2 * len(halves))
        means["battles"].add(len(battles), 1)
        means["stalled"].add(sum(battle.stalled for battle in battles), len(battles))
        for stage in range(len(self._plan.campaign.stages)):
            scores["reached", stage][float(stage < len(battles))] += 1
        for stage, battle in enumerate(battles):
            scores["a", stage][_score(battle.winner, 0)] += 1
            if stage:
                scores["picker", stage][_score(battle.winner, battle.picker)] += 1
            scores["team", stage, battle.option][_score(battle.winner, battle.first_team)] += 1
            means["dice", stage].add(sum(battle.dice), 2)
            means["rounds", stage, battle.option].add(battle.rounds, 1)
            self._endings[stage, battle.option][battle.ending] += 1
        for side, ledger in enumerate(played.ledgers):
            for key in _LEDGER:
                means[side, key].add(ledger.get(key, 0), ledger.get("refits", 0))

    def findings(self) -> CampaignFindings:
        campaign, scores = self._plan.campaign, self._scores
        stages = [self._stage(number) for number in range(len(campaign.stages))]
        return CampaignFindings(
            campaign=campaign.name,
            games=self.games,
            errors=self._errors,
            digest=self._hash.hexdigest()[:16],
            wins={"a": scores["a"][1.0], "b": scores["a"][0.0]},
            draws=scores["a"][0.5],
            score_a=_estimate(scores["a"], self._errors),
            first_winner_score=_estimate(scores["first"], self._errors),
            picker_score=self._means["picker"].share(),
            decided_last=stages[-1].reached,
            mean_battles=self._means["battles"].average(),
            stages=stages,
            refits={"a": self._refits(0), "b": self._refits(1)},
            notable=self._notable,
            failures=self._failures,
            warnings=stall_warning(self._means["stalled"].share().value or 0),
        )

    def _stage(self, number: int) -> StageFigures:
        stage, scores = self._plan.campaign.stages[number], self._scores
        battles = [
            BattleFigures(
                option.scenario.name,
                option.setup.sides[0].team,
                scores["team", number, place].total(),
                _estimate(scores["team", number, place]),
                self._means["rounds", number, place].average(),
                dict(sorted(self._endings[number, place].items())),
            )
            for place, option in enumerate(stage.options)
        ]
        reached, score_a, picker = (_estimate(scores[key, number]) for key in ("reached", "a", "picker"))
        dice = self._means["dice", number].average()
        return StageFigures(stage.name, stage.stars, reached, score_a, picker, dice, battles)

    def _refits(self, side: int) -> Refits:
        def average(key: str) -> Estimate:
            return self._means[side, key].average()

        return Refits(
            average("dice_lost"),
            {name: average(key) for name, key in _FUNDS_IN.items()},
            {name: average(key) for name, key in _FUNDS_OUT.items()},
            average("salvaged"),
            average("salvaged_dice"),
            {name: self._means[side, key].share() for name, key in _SHARES.items()},
        )


def refit_rows(found: CampaignFindings) -> list[tuple[str, str, str]]:
    """A table of what A and B did between two battles."""

    def cells(refits: Refits) -> dict[str, str]:
        return {
            "Dice lost in the battle": amount(refits.dice_lost),
            "Parts salvaged": amount(refits.salvaged_parts),
            "Dice on them": amount(refits.salvaged_dice),
            **{f"Funds from {name}": amount(each) for name, each in refits.funds_in.items()},
            **{f"Funds spent on {name}": amount(each) for name, each in refits.funds_out.items()},
            **{name.capitalize(): score(each) for name, each in refits.shares.items()},
        }

    a, b = cells(found.refits["a"]), cells(found.refits["b"])
    return [(name.replace("_", " "), a[name], b[name]) for name in a]
