"""Verdicts say only what is so. The rates are checked on made-up results whose truth is known."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from dicemech.game.content.library import Library
from dicemech.game.lab.batch import Arena, Entrant
from dicemech.game.lab.field import Field, Study
from dicemech.game.lab.free_for_all import verdicts
from dicemech.game.lab.health import HealthCheck
from dicemech.game.lab.league import add_league, read_league
from dicemech.game.lab.prices import PriceCheck, judge_price
from dicemech.game.lab.sim import plan_sim, summarise
from dicemech.game.lab.stats import Estimate
from dicemech.game.lab.survey import MapSurvey
from dicemech.game.lab.sweep import read_sweep
from dicemech.game.lab.tally import Tally
from dicemech.game.lab.verdict import finding, judge
from dicemech.game.lab.wording import brief
from tests.cli.run import dicemech
from tests.lab.samples import batch, simulate, tally_of

EVEN = ["aa", "ab", "ba", "bb"]
STALLED = ("--set", "faces_per_move=20", "--set", "round_limit=3", "--jobs", 1)


@pytest.fixture(scope="module")
def field():
    library = Library.open("classic")
    squads = tuple(entry.value for entry in library.list_squads() if entry.built_in)
    return Field(library.ruleset, squads, (Arena(library.map().board),), "tactician", 600, 1)


def scoring(percent, pairs=200):
    swept = pairs * percent // 100
    return tally_of(*["aa"] * swept, *["bb"] * (pairs - swept))


def first_mover_scoring(percent, pairs):
    """A moves first in one battle of each pair, on either spawn."""
    won = pairs * percent // 200
    patterns = {}
    for first in (True, False):
        patterns[(2 * first, first), (2 * (not first), not first)] = won
        patterns[(2 * (not first), first), (2 * first, not first)] = pairs // 2 - won
    return Tally(games=2 * pairs, patterns=patterns)


def verdict_of(tally, **changes):
    return summarise(plan_sim(batch(**changes)), [tally], 0.05).verdict


def test_a_spawn_that_decides_the_battle_leads_the_headline():
    text = verdict_of(tally_of(*["ba"] * 99, "ab")).text
    assert text.startswith("The spawns are uneven: whoever starts on spawn 2 scores 99%.")
    assert verdict_of(tally_of(*EVEN * 100)).text == "Balanced within 5 points of even."


def test_so_does_a_first_move_that_does():
    text = verdict_of(first_mover_scoring(27, 200)).text
    assert text.startswith("The initiative is uneven: whoever moves second scores 73%.")


def test_a_lead_over_the_same_squad_and_bot_is_called_luck():
    same = {"b": batch().a, "bot_b": batch().bot_a}
    assert "That is luck" in verdict_of(scoring(60), **same).text
    assert "luck" not in verdict_of(scoring(50), **same).text
    for difference in ({"bot_b": "planner"}, {"b": replace(batch().a, mechs=batch().a.mechs[:1])}):
        assert "luck" not in verdict_of(scoring(60), **same | difference).text


def test_a_league_tells_of_a_map_whose_spawn_decides(field):
    study = Study("balance league", field)
    add_league(study)
    (warning,) = read_league(study, [tally_of(*["ab"] * 20)] * 15).warnings
    assert warning == "On crossing, the spawns are uneven: whoever starts on spawn 1 scores 100%."


def test_battles_in_which_nobody_attacks_are_not_balanced(tmp_path):
    arguments = ("sim", "--b", "titans", *STALLED, "--games", 20, "--margin", 20, "--out", tmp_path)
    found = dicemech(*arguments, "--json").json
    assert (found["score_a"], found["verdict"]["finding"], found["verdict"]["more_games"]) == (
        0.5,
        "undecided",
        0,
    )
    assert found["warnings"][0].startswith("100% of the battles stalled")
    result = dicemech(*arguments)
    for shown in (result.out + result.err, (tmp_path / "report.html").read_text("utf-8")):
        assert found["warnings"][0] in shown
        assert "Balanced" not in shown


def test_a_run_that_stalls_gives_up():
    found = dicemech("sim", *STALLED, "--until-decided", "--margin", 0.1, "--bot", "random", "--json").json
    assert found["games"] < 200


def test_no_study_passes_battles_that_stall(field):
    def read(check):
        return check.read([tally_of(*["ss"] * 100) for _ in check.study.plan().batches])

    survey = read(MapSurvey(field))
    assert survey.spawn_verdict.finding == survey.initiative_verdict.finding == "undecided"
    health = read(HealthCheck(field, field.squads[0], field.arenas[0], ["maps", "squads"]))
    assert {(figure.passed, figure.mark) for figure in health.figures} == {(False, "STALL")}
    prices = read(PriceCheck(field, []))
    assert {price.judgement for price in prices.prices} == {"unknown"}
    assert all("stall" in found.warnings[0] for found in (survey, health, prices))
    three = batch(others=(Entrant(batch().a, "brawler"),))
    assert {each.finding for each in verdicts(three, tally_of(*["ss"] * 10), 0.05)} == {"undecided"}


def test_a_few_stalls_do_not_hide_balance():
    assert verdict_of(tally_of(*EVEN * 100, *["ss"] * 20)).finding == "balanced"


def swept(*tallies):
    return read_sweep("key", [str(value) for value in range(1, len(tallies) + 1)], tallies)


def test_a_sweep_never_chooses_a_value_that_stalls():
    sweep = swept(scoring(60), tally_of(*["ss"] * 200))
    assert (sweep.nearest_even, sweep.could_be_even, sweep.points[1].finding) == ("1", [], "stalls")
    assert sweep.conclusion == "No value is even."
    assert sweep.warnings[0].startswith("Battles stall with key=2 (100%)")


def test_a_sweep_says_where_it_crosses_even():
    sweep = swept(*map(scoring, (35, 69, 62, 72)))
    assert sweep.conclusion == "No value is even. A's score crosses even between 1 and 2."
    assert [point.finding for point in sweep.points] == ["favours B", *["favours A"] * 3]
    assert swept(scoring(69), scoring(62)).conclusion == "No value is even. Every one favours A."


def test_a_sweep_calls_a_value_even_only_once_it_is_shown():
    assert "needs more battles" in swept(scoring(50, 20), scoring(80)).conclusion
    assert "key=1, which is within 5 points" in swept(scoring(50, 600), scoring(80)).conclusion


def test_a_sweep_of_a_key_that_changes_nothing_says_so(tmp_path):
    arguments = ("balance", "sweep", "budget", 400, 500, "--b", "swarm", "--games", 2, "--jobs", 1)
    assert dicemech(*arguments, "--json", "--out", tmp_path).json["nearest_even"] is None
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "budget changes nothing" in report
    assert 'class="pill' not in report


@pytest.mark.parametrize(
    ("low", "high", "judgement"),
    [(-46, 31, "too few battles"), (17, 25, "consistent"), (21, 90, "too cheap"), (-40, 19, "too dear")],
)
def test_a_price_is_consistent_only_if_it_is_closely_measured(low, high, judgement):
    assert judge_price(Estimate((low + high) / 2, low, high), 20) == judgement


def test_a_reference_part_is_priced_by_the_others_unless_its_stored_run_began_without(field):
    library = Library.open("classic")
    legs = library.parts["light_legs"]
    check = PriceCheck(field, [legs])
    batches = check.study.plan().batches
    trials = [each for each in batches if each.label.startswith("part")]
    tallies = [tally_of(*EVEN * 500) if each in trials else scoring(80) for each in batches]
    price = check.read(tallies).prices[-1]
    others = [library.ruleset.part_cost(mech.mobility) for each in trials for mech in each.b.mechs]
    assert (price.reference, price.against) == (True, "the others")
    assert price.worth.value == pytest.approx(sum(others) / len(others))

    stored = [each for each in batches if each not in trials]
    resumed = PriceCheck(replace(field, stored_labels=frozenset(each.label for each in stored)), [legs])
    assert list(resumed.study.plan().batches) == stored


def test_right_prices_are_seldom_surely_wrong(field):
    check, random = PriceCheck(field, Library.open("classic").abilities.values()), Random(1)
    cost, batches = field.ruleset.squad_cost, check.study.plan().batches
    chances = [1 / (1 + 2 ** ((cost(each.b) - cost(each.a)) / 30)) for each in batches]
    runs = [check.read([simulate(random, 20, each) for each in chances]).prices for _ in range(20)]
    assert sum(any(price.sure for price in run) for run in runs) <= 2
    assert sum(any(price.mark.endswith("?") for price in run) for run in runs) > 5


def test_a_maps_headline_answers_for_its_rows(field):
    tallies = [first_mover_scoring(percent, 200) for percent in (27, 73, 50, 50, 50, 50)]
    verdict = MapSurvey(field).read(tallies).initiative_verdict
    first, second, *_ = field.squad_names
    assert verdict.finding == "uneven"
    assert verdict.text == f"Uneven: the first to move scores 27% with {first} and 73% with {second}."


def test_a_short_interval_gives_both_its_ends():
    assert brief(Estimate(0.79, 0.512, 0.919)) == "79% (51-92)"


@pytest.mark.parametrize(("pairs", "truth"), [(50, 0.5), (50, 0.53), (500, 0.5), (500, 0.53)])
def test_the_battles_asked_for_settle_it_four_times_in_five(pairs, truth):
    random, settled = Random(pairs), []
    while len(settled) < 100:
        tally = simulate(random, pairs, truth)
        if more := judge(tally.score(), tally, 0.05).more_games:
            simulate(random, more // 2, truth, tally=tally)
            settled.append(finding(tally.score(), 0.05) != "undecided")
    assert 80 <= sum(settled) < 100


def test_so_do_those_for_three_sides():
    three, random, settled = batch(others=(Entrant(batch().a, "brawler"),)), Random(1), []

    def verdict(wins):
        counts = {("spawn won", spawn): count for spawn, count in wins.items()}
        return verdicts(three, Tally(games=wins.total(), counts=counts), 0.05).spawns

    while len(settled) < 10:
        wins = Counter(random.choices((1, 2, 3), (35, 33, 32), k=1200))
        if more := verdict(wins).more_games:
            wins.update(random.choices((1, 2, 3), (35, 33, 32), k=more))
            settled.append(verdict(wins).finding != "undecided")
    assert sum(settled) >= 8


def test_a_league_of_equal_squads_seldom_names_one(field):
    study, random = Study("balance league", field), Random(2)
    add_league(study)
    leagues = [read_league(study, [simulate(random, 100, 0.5) for _ in range(15)]) for _ in range(40)]
    quiet = "No squad is surely stronger or weaker than the field."
    assert sum(league.conclusion != quiet for league in leagues) <= 3
    # Its own interval alone would have named one far more often.
    assert sum(any(not s.rating.low < 0 < s.rating.high for s in each.standings) for each in leagues) > 5


def test_a_league_tells_of_squads_that_beat_each_other_in_a_ring(field):
    study = Study("balance league", replace(field, squads=field.squads[:3]))
    add_league(study)
    first, second, _ = study.field.squad_names
    conclusion = read_league(study, [scoring(80), scoring(20), scoring(80)]).conclusion
    assert f"than the field, but {first} scores 80% against {second}" in conclusion


def test_health_tells_a_sure_miss_from_one_that_could_be_chance(field):
    check = HealthCheck(field, field.squads[0], field.arenas[0], ["aiming"])
    conclusion = check.read([scoring(20), *[scoring(60, 20)] * 6, *[scoring(70)] * 14]).conclusion
    assert "Surely missed: score against aim=random (default). " in conclusion
    assert conclusion.endswith("1 of the misses could be chance.")
