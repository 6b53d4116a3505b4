"""One match-up: who wins, how sure that is, and why."""

from collections.abc import Sequence

from msgspec import Struct, structs

from dicemech.game.narration.objectives import needs

from .batch import Batch, Contender
from .cautions import edges, stall_warning
from .found import Found
from .free_for_all import FreeForAll, read_free_for_all
from .plan import Plan
from .stats import Estimate
from .tally import Failure, Tally, endings_for
from .usage_figures import Usage, usage_figures
from .verdict import Verdict, judge


class Effects(Struct, frozen=True):
    """What each is worth, as a score, with the other two held level. None for too few battles."""

    squad: Estimate | None
    spawn: Estimate | None
    initiative: Estimate | None


class SecondOpinion(Struct, frozen=True):
    bot: str
    games: int
    errors: int
    score_a: float | None
    interval_a: tuple[float, float]
    verdict: Verdict
    disagrees: bool
    text: str

    @property
    def score(self) -> Estimate:
        return Estimate(self.score_a, *self.interval_a)


class Team(Struct, frozen=True):
    name: str
    squads: list[str]
    needs: list[str]  # any one of them wins
    wins: dict[str, int]  # by ending


class ScenarioSummary(Struct, frozen=True):
    name: str
    teams: dict[Contender, Team]


class Summary(Found, frozen=True):
    games: int
    wins: dict[str, int]
    draws: int
    errors: int
    score_a: float | None
    interval_a: tuple[float, float]
    endings: dict[str, int]
    first_spawn_score: float | None
    first_initiative_score: float | None
    mean_rounds: float | None
    decisions: int
    digest: str
    verdict: Verdict
    sequential: bool
    effects: Effects
    second_opinion: SecondOpinion | None
    notable: dict[str, int]
    failures: list[Failure]
    fixed_spawns: bool
    scenario: ScenarioSummary | None
    figures: list[Usage]

    @property
    def score(self) -> Estimate:
        return Estimate(self.score_a, *self.interval_a)


def plan_sim(batch: Batch, second_bot: str | None = None, stop_margin: float | None = None) -> Plan:
    """The second bot plays every side, on the same dice."""
    batches = [batch]
    if second_bot:
        second = structs.replace(batch, label="second bot", bot_a=second_bot, bot_b=second_bot)
        others = tuple(structs.replace(each, bot=second_bot) for each in batch.others)
        batches.append(structs.replace(second, others=others, detail="results"))
    return Plan(command="sim", batches=tuple(batches), stop_margin=stop_margin)


def summarise(plan: Plan, tallies: Sequence[Tally], margin: float) -> Summary | FreeForAll:
    batch = plan.batches[0]
    if batch.others:
        return read_free_for_all(plan, tallies, margin)
    tally, sequential = tallies[0], plan.stop_margin is not None
    score = tally.score(anytime=sequential)
    verdict = _verdict(batch, tally, score, margin)
    second = None
    if len(tallies) > 1:
        second = _second_opinion(plan.batches[1], tallies[1], sequential, score, verdict)
    return Summary(
        games=tally.games,
        wins={contender: tally.count("winner", contender) for contender in "ab"},
        draws=tally.count("winner", "draw"),
        errors=tally.errors,
        score_a=score.value,
        interval_a=(score.low, score.high),
        endings={ending: tally.count("ending", ending) for ending in endings_for(batch)},
        first_spawn_score=tally.score("spawn").value,
        first_initiative_score=tally.score("initiative").value,
        mean_rounds=tally.rounds().value,
        decisions=tally.count("decisions"),
        digest=tally.digest,
        verdict=verdict,
        sequential=sequential,
        effects=Effects(tally.effect("a"), tally.effect("spawn"), tally.effect("initiative")),
        second_opinion=second,
        notable=tally.notable(upset=batch.detail != "results"),
        failures=tally.failures,
        fixed_spawns=batch.fixed_spawns,
        scenario=ScenarioSummary(batch.scenario.name, _teams(batch, tally)) if batch.scenario else None,
        figures=usage_figures(tally),
        warnings=stall_warning(tally.stall_share),
    )


def _verdict(batch: Batch, tally: Tally, score: Estimate, margin: float) -> Verdict:
    """An edge that the sides take turns to have leaves no trace in the score, so it leads the headline."""
    verdict = judge(score, tally, margin, batch.titles)
    same_sides = batch.paired and (batch.a, batch.bot_a) == (batch.b, batch.bot_b)
    if same_sides and verdict.finding in ("favours_a", "favours_b"):
        chance = "That is luck, as in about 1 run in 20, since the sides are the same and swap spawns."
        verdict = structs.replace(verdict, text=f"{verdict.text} {chance}")
    if large := edges(tally, margin):
        rest = f"Over all the battles: {verdict.text[0].lower()}{verdict.text[1:]}"
        return structs.replace(verdict, text=" ".join([*large, rest]))
    return verdict


def _teams(batch: Batch, tally: Tally) -> dict[Contender, Team]:
    teams = {}
    for contender in batch.entrants:
        sides = batch.sides_of(contender)
        wins = {ending: tally.count("won by", contender, ending) for ending in endings_for(batch)}
        teams[contender] = Team(
            name=batch.name(contender),
            squads=[side.squad.name for side in sides.values()],
            needs=needs(batch.setup(0), min(sides)),
            wins={ending: count for ending, count in wins.items() if count},
        )
    return teams


def _second_opinion(
    batch: Batch, tally: Tally, sequential: bool, first_score: Estimate, first: Verdict
) -> SecondOpinion:
    score = tally.score(anytime=sequential)
    verdict = _verdict(batch, tally, score, first.margin)
    findings = {first.finding, verdict.finding}
    apart = score.low > first_score.high or score.high < first_score.low
    disagrees = len(findings) > 1 and (apart or "undecided" not in findings)
    if disagrees:
        text = "The bots disagree: the answer depends on how the squads are played."
    elif "undecided" in findings:
        text = "More battles are needed to tell whether the bots agree."
    else:
        text = "The bots agree on the verdict, but not on the score." if apart else "The bots agree."
    interval = (score.low, score.high)
    return SecondOpinion(
        batch.bot_a, tally.games, tally.errors, score.value, interval, verdict, disagrees, text
    )
