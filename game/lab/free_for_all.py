"""Three or four sides: each side's and each spawn's share of the wins, and whether they are even."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from dicemech.game.narration.grammar import listed

from .batch import Batch
from .cautions import stall_warning
from .found import Found
from .more_games import to_settle_shares
from .plan import Plan
from .stats import Estimate, proportion
from .tally import Failure, Tally, endings_for
from .usage_figures import Usage, usage_figures
from .verdict import why_undecided


class Evenness(Struct, frozen=True):
    finding: Literal["balanced", "uneven", "undecided"]
    margin: float
    more_games: int  # so many more battles would decide it, 4 times in 5
    text: str


class SecondOpinion(Struct, frozen=True):
    bot: str
    games: int
    errors: int
    sides: list[Estimate]
    spawns: list[Estimate]
    side_verdict: Evenness
    spawn_verdict: Evenness
    disagrees: bool
    text: str


class FreeForAll(Found, frozen=True):
    games: int
    wins: dict[str, int]
    draws: int
    errors: int
    map: str
    squads: list[str]
    sides: list[Estimate]
    spawns: list[Estimate]
    wins_by_spawn: list[list[int]]  # for each side
    side_verdict: Evenness
    spawn_verdict: Evenness
    endings: dict[str, int]
    mean_rounds: float | None
    decisions: int
    digest: str
    sequential: bool
    fixed_spawns: bool
    second_opinion: SecondOpinion | None
    notable: dict[str, int]
    failures: list[Failure]
    figures: list[Usage]


class Verdicts(NamedTuple):
    sides: Evenness
    spawns: Evenness


def side_wins(batch: Batch, tally: Tally) -> list[int]:
    return [tally.count("winner", contender) for contender in batch.entrants]


def spawn_wins(tally: Tally, sides: int) -> list[int]:
    return [tally.count("spawn won", spawn) for spawn in range(1, sides + 1)]


def shares(wins: Sequence[int], errors: int, *, among: int = 1, anytime: bool = False) -> list[Estimate]:
    """A draw is nobody's win, so they add up to 1."""
    return [proportion(count, sum(wins), errors, among=among, anytime=anytime) for count in wins]


def verdicts(batch: Batch, tally: Tally, margin: float, *, anytime: bool = False) -> Verdicts:
    count = len(batch.entrants)
    spawns = [f"spawn {number}" for number in range(1, count + 1)]
    alike = len(set(batch.entrants.values())) == 1

    def judged(subject: str, names: Sequence[str], wins: Sequence[int]) -> Evenness:
        among = count if alike or batch.fixed_spawns else 2 * count
        return _judge(subject, names, wins, tally, margin, among, anytime)

    if batch.fixed_spawns:
        names = [f"{title} on {spawn}" for title, spawn in zip(batch.titles, spawns, strict=True)]
        both = judged("The sides, each on its own spawn,", names, side_wins(batch, tally))
        return Verdicts(both, both)
    by_spawn = judged("The spawns", spawns, spawn_wins(tally, count))
    if alike and not tally.stalled:
        text = "The sides have the same squad and bot, so only chance sets them apart."
        return Verdicts(Evenness("balanced", margin, 0, text), by_spawn)
    return Verdicts(judged("The sides", batch.titles, side_wins(batch, tally)), by_spawn)


def _judge(
    subject: str,
    names: Sequence[str],
    wins: Sequence[int],
    tally: Tally,
    margin: float,
    among: int,
    anytime: bool,
) -> Evenness:
    """Any one share can show unevenness, so those intervals are widened for their number.

    Balance needs all of them to pass, which is already harder the more there are.
    """
    even, band = 1 / len(wins), f"within {margin * 100:g} points of equal"
    plain = shares(wins, tally.errors, anytime=anytime)
    if not tally.stalled and all(even - margin < each.low and each.high < even + margin for each in plain):
        return Evenness("balanced", margin, 0, f"{subject} are {band}.")
    wide = dict(zip(names, shares(wins, tally.errors, among=among, anytime=anytime), strict=True))
    if outside := _beyond(wide, even, margin):
        return Evenness("uneven", margin, 0, f"{subject} are not {band}: {outside}.")
    unsure = f"{subject} may or may not be {band}"
    if hindrance := why_undecided(plain[0], tally, margin):
        return Evenness("undecided", margin, 0, f"{unsure}: {hindrance}.")
    more = to_settle_shares(wins, tally.games, tally.errors, margin, among, anytime)
    leaning = f", but {ahead}" if (ahead := _beyond(wide, even, 0)) else ""
    return Evenness("undecided", margin, more, f"{unsure}{leaning}: try about {more:,} more battles.")


def _beyond(estimates: dict[str, Estimate], even: float, margin: float) -> str:
    """Those that are surely further than `margin` from even, in words."""
    groups = {
        "more": [name for name, each in estimates.items() if each.low > even + margin],
        "less": [name for name, each in estimates.items() if each.high < even - margin],
    }
    return ", and ".join(
        f"{listed(names)} {'wins' if len(names) == 1 else 'win'} {word}"
        for word, names in groups.items()
        if names
    )


def read_free_for_all(plan: Plan, tallies: Sequence[Tally], margin: float) -> FreeForAll:
    batch, tally, sequential = plan.batches[0], tallies[0], plan.stop_margin is not None
    wins, found = side_wins(batch, tally), verdicts(batch, tally, margin, anytime=sequential)
    spawns = range(1, len(wins) + 1)
    return FreeForAll(
        games=tally.games,
        wins=dict(zip(batch.entrants, wins, strict=True)),
        draws=tally.count("winner", "draw"),
        errors=tally.errors,
        map=batch.arena.board.name,
        squads=[batch.name(contender) for contender in batch.entrants],
        sides=shares(wins, tally.errors, anytime=sequential),
        spawns=shares(spawn_wins(tally, len(wins)), tally.errors, anytime=sequential),
        wins_by_spawn=[[tally.count("won from", each, spawn) for spawn in spawns] for each in batch.entrants],
        side_verdict=found.sides,
        spawn_verdict=found.spawns,
        endings={ending: tally.count("ending", ending) for ending in endings_for(batch)},
        mean_rounds=tally.rounds().value,
        decisions=tally.count("decisions"),
        digest=tally.digest,
        sequential=sequential,
        fixed_spawns=batch.fixed_spawns,
        second_opinion=_second_opinion(plan.batches[1], tallies[1], sequential, found)
        if tallies[1:]
        else None,
        notable=tally.notable(upset=False),
        failures=tally.failures,
        figures=usage_figures(tally),
        warnings=stall_warning(tally.stall_share),
    )


def _second_opinion(batch: Batch, tally: Tally, sequential: bool, first: Verdicts) -> SecondOpinion:
    found = verdicts(batch, tally, first.sides.margin, anytime=sequential)
    findings = [{ours.finding, theirs.finding} for ours, theirs in zip(found, first, strict=True)]
    disagrees = {"balanced", "uneven"} in findings
    if disagrees:
        text = "The bots disagree: the answer depends on how the squads are played."
    elif any("undecided" in pair for pair in findings):
        text = "More battles are needed to tell whether the bots agree."
    else:
        text = "The bots agree on what is even and what is not."
    wins = side_wins(batch, tally)
    return SecondOpinion(
        bot=batch.bot_a,
        games=tally.games,
        errors=tally.errors,
        sides=shares(wins, tally.errors, anytime=sequential),
        spawns=shares(spawn_wins(tally, len(wins)), tally.errors, anytime=sequential),
        side_verdict=found.sides,
        spawn_verdict=found.spawns,
        disagrees=disagrees,
        text=text,
    )
