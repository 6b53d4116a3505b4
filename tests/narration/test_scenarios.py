from typing import get_args

import pytest

from dicemech.game.battle import events as ev
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.objectives.escort import Escort
from dicemech.game.battle.objectives.exit import Exit
from dicemech.game.battle.objectives.survive import Survive
from dicemech.game.battle.vocabulary import team_objective_types
from dicemech.game.narration import Narrator
from dicemech.game.narration.briefing import WAY_ICONS
from dicemech.game.narration.contributions import contributions
from dicemech.game.narration.objectives import last_round, needs, progress, ways_to_win
from dicemech.game.narration.sites import Use, sites
from dicemech.game.ui.art.icons import icon_names
from tests.ui.scenarios import GATE, PUMP, SIEGE, THEFT, WASP, battle_with, scenario_setup


def test_every_objective_and_site_has_an_icon():
    assert set(team_objective_types()) <= set(WAY_ICONS)
    assert {*WAY_ICONS.values(), *get_args(Use)} <= set(icon_names())


@pytest.mark.parametrize(
    ("objective", "need", "tally"),
    [
        (Survive(1, 4, 2), "Leave the enemy fewer than 2 mechs by the end of round 4", "0 of 1 down"),
        (Exit(1, GATE, 1), "Put every enemy mech out before one leaves by the Gate", "0 of 2 down"),
        (Escort(1, "Flyer", GATE), "Put Flyer out before it reaches the Gate", "5 cells to go"),
        (SIEGE[1], "Destroy the Pump by the end of round 3", "0 of 1 down"),
    ],
)
def test_a_team_with_no_objective_needs_to_stop_the_others(objective, need, tally):
    setup = scenario_setup(objective, structures=(PUMP,))
    (way,) = ways_to_win(Battle(setup).state, 0)
    assert needs(setup, 0) == [way.need] == [need]
    assert way.progress == tally


def test_progress_names_its_subject():
    assert progress(THEFT, Battle(scenario_setup(THEFT)).state, 0) == "the Box is on the ground"


def test_the_last_round_is_the_earliest_deadline():
    assert last_round(Battle(scenario_setup(Survive(0, 5), Survive(1, 4), round_limit=9)).state) == 4
    assert last_round(Battle(scenario_setup(THEFT, round_limit=9)).state) == 9


def test_a_place_for_reinforcements_is_a_site_only_until_they_come():
    battle = battle_with(ev.Arrived)
    assert [site.purpose for site in sites(Battle(battle.state.setup).state)] == [
        "Bring the Box here",
        "Wasp in round 2",
    ]
    assert [site.use for site in sites(battle.state)] == ["cargo"]
    assert contributions(battle.record())[5].arrived_in == WASP.round


def test_a_structure_is_told_as_one_thing():
    narrator = Narrator(scenario_setup(*SIEGE, structures=(PUMP,)))
    lines = narrator.tell([ev.PartWrecked(5, "core"), ev.MechOut(5, PUMP.cell, "core_wrecked")])
    assert [line.text for line in lines] == ["The Pump is destroyed!"]
    assert narrator.names.owned(5, "core") == "the Pump"
