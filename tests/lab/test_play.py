from collections import Counter

import pytest
from msgspec.structs import replace

from dicemech.game.battle import events
from dicemech.game.lab.play import Job, play_one
from dicemech.game.lab.runner import run
from dicemech.game.lab.sim import plan_sim, summarise
from dicemech.game.lab.workers import Workers
from dicemech.rules import Chain
from tests.lab.samples import batch, plan, played, tally_of


def with_chains(squad, chain):
    def changed(design):
        slots = ("core", "left_arm", "right_arm", "mobility")
        return replace(design, **{slot: replace(design.parts[slot], chain=Chain(chain)) for slot in slots})

    return replace(squad, mechs=tuple(map(changed, squad.mechs)))


def test_a_pair_shares_its_dice_and_swaps_spawns():
    match = batch(b=replace(batch().a, name="Other"))
    first, second, third = (play_one(Job(match), index)[1] for index in range(3))
    assert first.seed == second.seed != third.seed
    assert first.steps[0] == second.steps[0]
    assert first.state.setup.sides == second.state.setup.sides[::-1]
    assert len({match.bot_seed(index, contender) for index in range(2) for contender in "ab"}) == 4


def test_neighbouring_seeds_share_no_battles():
    seeds = [batch(seed=seed).dice_seed(index) for seed in (-1, 0, 1, 2) for index in range(0, 100, 2)]
    assert len(set(seeds)) == len(seeds)


def test_watching_changes_nothing():
    digests = {played(games=4, bot_a="tactician", detail=d).digest for d in ("results", "events", "choices")}
    assert len(digests) == 1
    assert played(games=4, bot_a="tactician", seed=2).digest not in digests


def test_spawn_and_team_scores_are_kept_apart():
    tally = tally_of("ab", "ab", "aa", "da")
    assert tally.score().value == 5.5 / 8
    assert tally.score("spawn").value == 5.5 / 8
    assert tally_of("ab", "ab").score("spawn").value == 1
    assert tally.seen_from("b").score().value == 2.5 / 8
    assert tally.seen_from("b").score("spawn") == tally.score("spawn")


@pytest.mark.parametrize("index", range(4))
def test_the_measures_agree_with_the_record(index):
    result, battle = play_one(Job(batch(detail="choices")), index)
    seen = [event for step in battle.steps for event in step.events]
    kinds = Counter(map(type, seen))
    totals = Counter()
    for key, count in result.counts.items():
        totals[key[0]] += count

    assert (
        totals["weapon attacks"] == totals["tactic attacks"] == totals["fired"] == kinds[events.AttackRolled]
    )
    assert totals["hits"] == totals["weapon hits"] == totals["struck"] == kinds[events.Hit] > 0
    assert (totals["wrecked"], totals["fell"]) == (kinds[events.PartWrecked], kinds[events.MechOut])
    assert totals["chosen"] + kinds[events.Activated] == result.decisions
    assert result.counts.get(("chosen", "push"), 0) == kinds[events.Pushed]
    assert result.first == ("ab", "ba")[index % 2][seen[0].order[0]]

    hits = [step.events for step in battle.steps if any(isinstance(e, events.Hit) for e in step.events)]
    lost = [sum(e.harm.lost for e in step if isinstance(e, events.Harmed)) for step in hits]
    assert totals["harmless hits"] == lost.count(0)
    assert 0 < totals["weapon dice"] <= totals["mech lost"]
    hurt = battle.state.mechs[next(e.mech for e in seen if isinstance(e, events.PartWrecked))].side
    assert totals["comebacks"] == (battle.outcome.winner == hurt)


def test_a_planted_imbalance_is_found():
    squad = batch().a
    planted = plan(
        0.05, a=with_chains(squad, "d6/d8/d8"), b=with_chains(squad, "d6/d8/d8/d10/d10"), games=400
    )
    summary = summarise(planted, run(planted, Workers()), 0.05)
    assert summary.verdict.finding == "favours_b"
    assert summary.games < 400


@pytest.mark.parametrize(
    ("second", "disagrees"), [(["bb"] * 20, True), (["ab"] * 99, True), (["aa"] * 20, False), (["aa"], False)]
)
def test_a_second_bot_says_when_it_disagrees(second, disagrees):
    tallies = [tally_of(*["aa"] * 20), tally_of(*second)]
    assert summarise(plan_sim(batch(), "random"), tallies, 0.05).second_opinion.disagrees is disagrees


def test_a_sequential_run_of_errors_gives_up():
    assert played(stop_margin=0.05, bot_a="py:tests.lab.bots.Broken", games=10_000).errors == 100
