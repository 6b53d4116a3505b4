"""What holds for every bot."""

import sys

import pytest
from msgspec.structs import replace

from dicemech.game.api import InputError, load_setup
from dicemech.game.battle.controller import Battle
from dicemech.game.bots import make_bot, play_out
from tests.battle.random_battles import random_setup
from tests.benchmarks.roster_use import count_uses

QUICK_PLANNER = "planner:nodes=1"


def played(setup, specs, seed):
    battle = Battle(setup, seed)
    play_out(battle, [make_bot(spec, 10 * seed + side) for side, spec in enumerate(specs)])
    return battle


@pytest.mark.parametrize("seed", range(28))
def test_bots_play_legally_under_any_rules_and_against_any_number(seed):
    setup = random_setup(seed)
    specs = ["tactician", "brawler", "tactician:aim=random,push=always,cover=ignore", "random"]
    assert played(setup, specs[: len(setup.sides)], seed).outcome


@pytest.mark.parametrize(
    ("stronger", "weaker", "wins"),
    [("tactician", "random", 38), ("brawler", "random", 34), ("tactician", "brawler", 24)],
)
def test_the_ladder_in_a_small_sample(stronger, weaker, wins):
    setup = load_setup()
    winners = [
        played(setup, [stronger, weaker][:: 1 - 2 * (seed % 2)], seed).outcome.winner for seed in range(40)
    ]
    assert sum(winner == seed % 2 for seed, winner in enumerate(winners)) >= wins


def test_choices_do_not_depend_on_how_this_python_adds_floats(monkeypatch):
    """From 3.12, sum() corrects its rounding, which once gave another digest for the same run."""

    def whole_numbers_only(values, start=0):
        values = list(values)
        assert not any(isinstance(value, float) for value in values)
        return sum(values, start)

    for name, module in list(sys.modules.items()):
        if name.startswith("dicemech.game.bots"):
            monkeypatch.setattr(module, "sum", whole_numbers_only, raising=False)
    # Parts that no other test has left in a cache.
    overrides = {"round_limit": 4, "parts.rifle.flavour": "New", "parts.shield.flavour": "New"}
    assert played(load_setup(overrides=overrides), [QUICK_PLANNER, "brawler"], 1).outcome


def test_tacticians_fight_it_out_where_there_is_no_zone():
    setup = load_setup()
    setup = replace(setup, board=replace(setup.board, zone=()))
    endings = [played(setup, ["tactician"] * 2, seed).outcome.ending for seed in range(20)]
    assert endings.count("elimination") >= 14


def test_the_planner_repeats_for_a_seed():
    setup = load_setup(overrides={"round_limit": 2})
    first, second = (played(setup, [QUICK_PLANNER, "tactician"], 3) for _ in range(2))
    assert first.record() == second.record()


def test_the_planner_thinks_in_slices_and_for_longer_with_more_nodes():
    view = Battle(load_setup(), 1).view
    few, many = (sum(1 for _ in make_bot(spec).think(view)) for spec in (QUICK_PLANNER, "planner:nodes=1500"))
    assert 10 < few < many / 2


def test_a_bot_can_take_over_in_the_middle_of_an_activation():
    battle = Battle(load_setup(), 5)
    while not battle.outcome:
        battle.apply(make_bot("tactician", len(battle.steps)).choose(battle.view))
    assert battle.state.turn.round > 1


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("tactitian", 'did you mean "tactician"'),
        ("tactician:aims=core", 'did you mean "aim"'),
        ("tactician:push=allways", 'did you mean "always"'),
        ("random:aim=core", "it takes none"),
        ("planner:nodes=0", "whole number"),
        ("planner:nodes=many", "whole number"),
        ("py:nothing", "py:module.Class"),
        ("py:no_such_module.Bot", "could not be imported"),
        ("py:json.JSONDecoder", "no subclass"),
    ],
)
def test_a_bad_spec_names_its_cause(spec, words):
    with pytest.raises(InputError, match=words):
        make_bot(spec)


def test_case_and_spaces_do_not_matter_in_a_spec():
    setup = load_setup(overrides={"round_limit": 3})
    tidy, loose = (
        played(setup, [spec, "brawler"], 2).steps
        for spec in ("tactician:aim=core,push=never", " Tactician: AIM = Core , push=never")
    )
    assert tidy == loose != played(setup, ["tactician", "brawler"], 2).steps


def test_tacticians_use_every_action_part_item_and_ability():
    assert [
        name for counts in count_uses(90, "standard").values() for name, count in counts.items() if not count
    ] == []
