from collections import Counter

import pytest
from msgspec.structs import replace

from dicemech.game.battle.squad import Item
from dicemech.game.content.library import Library
from dicemech.game.content.squad_checks import defects
from dicemech.game.errors import InputError
from dicemech.game.lab import trials
from dicemech.game.lab.batch import Arena
from dicemech.game.lab.field import Field, Study
from dicemech.game.lab.health import ROWS, HealthCheck
from dicemech.game.lab.health_figures import Target
from dicemech.game.lab.league import add_league, read_league
from dicemech.game.lab.prices import PriceCheck
from dicemech.game.lab.stats import Estimate
from dicemech.game.lab.survey import MapSurvey
from dicemech.game.lab.sweep import expand, read_sweep
from tests.lab.samples import tally_of


@pytest.fixture(scope="module")
def library():
    return Library.open()


@pytest.fixture(scope="module")
def field(library):
    squads = tuple(entry.value for entry in library.list_squads() if entry.built_in)
    arenas = tuple(Arena(entry.value.board) for entry in library.list_maps() if entry.built_in)
    return Field(library.ruleset, squads, arenas, "tactician", 2000, 1)


def test_health_has_every_row_and_enough_independent_battles_for_each_figure(field):
    check = HealthCheck(field, field.squads[0], field.arenas[0], ROWS)
    batches = check.study.plan().batches
    health = check.read([replace(tally_of("ab"), games=batch.games) for batch in batches])

    squads, maps = len(field.squads), len(field.arenas)
    assert Counter(figure.row for figure in health.figures) == {
        "aiming": 6,
        "targets": 6,
        "pushing": 6,
        "effects": 2,
        "wear": 7,
        "sides": sum(len(arena.board.spawns) for arena in field.arenas if len(arena.board.spawns) > 2),
        "position": 2,
        "zone": 2,
        "spiral": 2,
        "hits": 2,
        "maps": 2 * maps,
        "length": 2 * maps,
        "squads": squads * (squads + 1) // 2,
    }
    assert min(figure.games for figure in health.figures) >= 2000
    assert len({batch.seed for batch in batches}) == len(batches)
    passed = {figure.row for figure in health.figures if figure.passed}
    assert "squads" in passed
    assert "aiming" not in passed
    assert not health.passed


def test_rows_that_can_share_battles_do(field):
    def games(*rows):
        return HealthCheck(field, field.squads[0], field.arenas[0], rows).study.plan().games

    assert (
        games("targets", "zone", "spiral", "hits") == games("hits") < games("maps") == games("maps", "length")
    )


def test_a_target_is_settled_only_by_a_whole_interval():
    fair = Target(0.47, 0.53)
    assert [fair.holds(value) for value in (0.46, 0.47, 0.53, 0.54)] == [False, True, True, False]
    assert fair.is_settled(Estimate(0.5, 0.48, 0.52))
    assert fair.is_settled(Estimate(0.6, 0.55, 0.65))
    assert not fair.is_settled(Estimate(0.52, 0.5, 0.54))


def test_the_league_ranks_by_results_whichever_side_a_squad_played(field):
    study = Study("balance league", replace(field, squads=field.squads[:3], arenas=field.arenas[:2]))
    add_league(study)
    order = [field.squads[place].name for place in (1, 2, 0)]
    tallies = [
        tally_of(*["aa" if order.index(batch.a.name) < order.index(batch.b.name) else "bb", "ab"] * 20)
        for batch in study.plan().batches
    ]
    league = read_league(study, tallies)
    assert [(each.squad, each.score.value) for each in league.standings] == list(
        zip(order, (0.75, 0.5, 0.25), strict=True)
    )
    assert sum(each.rating.value for each in league.standings) == pytest.approx(0, abs=1e-6)
    assert league.score(order[2], order[0]).value == 0.25


def test_squads_with_one_name_are_told_apart(field):
    twins = replace(field, squads=tuple(replace(squad, name="Mine") for squad in field.squads[:2]))
    assert twins.squad_names == ["Mine", "Mine (2)"]


def test_a_survey_tries_every_pair_of_spawns(field):
    arena = max(field.arenas, key=lambda each: len(each.board.spawns))
    batches = MapSurvey(replace(field, squads=field.squads[:1], arenas=(arena,))).study.plan().batches
    duels = {tuple(spawn.side for spawn in batch.arena.board.spawns[:2]) for batch in batches}
    spawns = len(arena.board.spawns)
    assert len(duels) == spawns * (spawns - 1) // 2 > 1


def test_every_piece_is_priced_by_playable_squads_that_differ(field, library):
    pieces = [*library.parts.values(), *library.items.values(), *library.abilities.values()]
    check = PriceCheck(field, pieces)
    batches = check.study.plan().batches
    assert all(batch.a != batch.b and not defects(batch.a) and not defects(batch.b) for batch in batches)
    prices = check.read([replace(tally_of("aa", "ab"), games=batch.games) for batch in batches]).prices
    assert len(prices) == 5 + len(pieces)
    assert sum(price.reference for price in prices) == 3
    assert all(price.games >= 2000 and price.worth for price in prices)


def test_a_trial_differs_by_exactly_its_copies(library):
    squad, ruleset = library.squad(), library.ruleset
    item = Item("Charm", ("attack",), cost=7)
    for trial, cost in [
        (trials.die_trial(squad, 8, 1, ruleset), ruleset.prices.d8),
        (trials.item_trial(squad, item), 7),
    ]:
        assert ruleset.squad_cost(trial.given) - ruleset.squad_cost(trial.control) == trial.copies * cost > 0


def test_a_part_with_other_dice_is_no_rival_of_itself(library):
    squads, legs = [library.squad()], library.parts["legs"]
    assert legs.name in [mech.mobility.name for mech in squads[0].mechs if mech.mobility != legs]
    rivals = trials.rivals_of(legs, squads, list(library.parts.values()))
    assert rivals == [library.parts["sprinter"]]


def test_ranges_are_spelt_out():
    assert expand(["1..3", "3", "200..300:50", "D6..d10", "d4/d6"]) == [
        *("1", "2", "3", "200", "250", "300", "d6", "d8", "d10", "d4/d6")
    ]


@pytest.mark.parametrize("word", ["5..1", "1..5:0", "1..999999999", "d12..d4"])
def test_a_bad_range_is_refused(word):
    with pytest.raises(InputError, match="200"):
        expand([word])


def test_a_sweep_names_the_value_nearest_to_even():
    tallies = [tally_of(*pairs * 10) for pairs in (["bb"], ["aa", "bb", "ab", "ad"], ["aa"])]
    sweep = read_sweep("key", ["1", "2", "3"], tallies)
    assert (sweep.nearest_even, sweep.could_be_even) == ("2", ["2"])
