"""Scenarios on the battle screen: what each team needs, where, and what a choice would do for it."""

from itertools import combinations
from typing import get_args

import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, Attack, End, Hold, Move
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.forecast import forecast
from dicemech.game.battle.objectives.escort import Escort
from dicemech.game.battle.objectives.exit import Exit
from dicemech.game.battle.objectives.hold import HoldZones
from dicemech.game.battle.objectives.survive import Survive
from dicemech.game.battle.setup import StartingDamage
from dicemech.game.battle.squad import Squad
from dicemech.game.bots import make_bot
from dicemech.game.content.library import Library
from dicemech.game.content.scenarios import list_scenarios, load_scenario
from dicemech.game.narration import percent
from dicemech.game.ui import palette
from dicemech.game.ui.disarming import last_weapon
from dicemech.game.ui.routes import Fight, Replay
from dicemech.game.ui.scenes.battle import draw_board_picture
from dicemech.game.ui.scenes.battle.panels.orders import Orders
from dicemech.game.ui.scenes.battle.scenario_animations import ScenarioEvent
from dicemech.game.ui.scenes.battle.stakes import ending_at
from dicemech.rules import Chain
from tests.ui.art.pixels import count, pixels
from tests.ui.battles import TROOPER, blue_first, drawn_setup, save_of
from tests.ui.scenarios import (
    COLOSSUS,
    GATE,
    PUMP,
    ROAD,
    SIEGE,
    THEFT,
    WASP,
    battle_with,
    scenario_setup,
)
from tests.ui.scenes.battle.seat import KeyboardSeat, Seat, watching_for_cuts

EVENTS = get_args(ScenarioEvent)


def siege():
    return scenario_setup(*SIEGE, late=(WASP,), structures=(PUMP,))


def with_side(setup, side, **changes):
    sides = list(setup.sides)
    sides[side] = replace(sides[side], **changes)
    return replace(setup, sides=tuple(sides))


def test_headers_give_each_teams_need_and_progress_and_the_counter_its_deadline():
    with Seat.at(blue_first(siege())) as seat:
        wanted = {
            "Destroy the Pump",
            "0 of 1 destroyed",
            "Keep the Pump through round 3",
            "Round 1 of 3",
            "of 3",
        }
        assert wanted <= set(seat.texts)
        seat.hover("side:1")
        assert seat.shows("Keep the Pump standing to the end of round 3. A structure has one chain")


def test_a_team_with_no_objective_is_told_how_to_stop_the_other():
    with Seat.at(blue_first(scenario_setup(Exit(0, GATE, 2)))) as seat:
        assert {"Get 2 mechs out through the Gate", "Put 1 mech out", "0 of 1 down"} <= set(seat.texts)


@pytest.mark.parametrize("player", [Seat, KeyboardSeat])
def test_the_briefing_opens_the_battle_and_is_in_the_menu_and_the_rules(player):
    with player(lambda app: Fight(save_of(blue_first(siege())), deploy=True)) as seat:
        assert {"A short fight.", "Destroy the Pump.", "Round 2, at the Road: Wasp."} <= set(seat.texts)
        seat.use("briefing:close")
        assert not seat.shows("A short fight.")
        seat.use("start")
        seat.settle()
        seat.use("menu")
        seat.use("briefing")
        assert seat.shows("Now: 0 of 1 destroyed.")
        seat.use("briefing:close")
        seat.use("rules")
        assert seat.shows("Reinforcements for Orange")
        assert "topic:Winning" not in seat.ids


def test_the_maps_zone_is_not_shown_without_an_objective_to_hold():
    def amber(setup):
        return count(draw_board_picture(save_of(Battle(setup))).convert(32, pygame.SRCALPHA), palette.ACCENT)

    setup = scenario_setup(Survive(0, 3))
    assert amber(setup) == amber(replace(setup, board=replace(setup.board, zone=())))
    assert amber(scenario_setup(HoldZones(None, (GATE,)))) > amber(setup) + 300


def test_a_structure_shows_its_one_chain_with_exact_odds_and_is_no_threat():
    attack = Attack("right_arm", 6, "core")
    with Seat.at(blue_first(siege(), Activate(1))) as seat:
        assert "Hull: d8 d6 d6" in seat.inspect(6)
        assert not any(seat.shows(words) for words in ("Breached", "Pilot", "wrecked"))
        seat.hover(seat.point(PUMP.cell))
        assert not [area for area in seat.marks().areas if area.cells and area.colour == palette.DANGER]
        seat.aim(attack)
        assert [id for id in seat.ids if id.startswith("aim:")] == ["aim:core"]
        lost = forecast(seat.battle.state, seat.scene.panel.plan, "core").lost["core"]
        assert {percent(1 - lost[0]), *(percent(chance) for chance in lost if chance)} <= set(seat.texts)


def test_the_blow_that_would_win_says_so():
    setup = scenario_setup(*SIEGE, structures=(replace(PUMP, chain=Chain("d6")),))
    with Seat.at(blue_first(setup, Activate(1))) as seat:
        seat.aim(Attack("right_arm", 5, "core"))
        assert seat.shows("wreck: its side loses")


def test_a_structure_is_neither_deployed_nor_activated():
    setup = scenario_setup(Survive(0, 3), structures=(replace(PUMP, side=0),))
    with Seat(lambda app: Fight(save_of(blue_first(setup)), deploy=True)) as seat:
        seat.use("briefing:close")
        seat.choose_cell(PUMP.cell)
        assert not seat.marks().badges
        seat.use("start")
        seat.settle()
        seat.give(Activate(1))
        seat.choose_cell(PUMP.cell)
        assert seat.battle.state.turn.active == 1
        assert seat.shows("never acts")


@pytest.mark.parametrize("conceded", [False, True])
def test_a_reinforcement_is_not_drawn_before_it_comes(conceded):
    def picture(design):
        battle = Battle(scenario_setup(Survive(0, 3), late=(replace(WASP, design=design),)))
        if conceded:
            battle.concede(1)
        return pixels(draw_board_picture(save_of(battle)))

    assert picture(WASP.design) == picture(replace(COLOSSUS, name="Wasp"))


def test_the_roster_says_when_a_reinforcement_comes_and_who_has_left():
    setup = scenario_setup(Exit(0, GATE, 2), late=(WASP,))
    with Seat.at(blue_first(setup, Activate(1), Move(2), End())) as seat:
        assert {"Round 2", "Through", "1 of 2 out"} <= set(seat.texts)
        assert "At the Road." in seat.inspect(5)
        seat.hover(seat.point(ROAD.cells[0]))
        assert seat.shows("The Road, for Orange. Wasp in round 2.")


@pytest.mark.parametrize(
    ("objective", "cell", "words", "icon"),
    [
        (THEFT, 3, "pick up the Box", "cargo"),
        (Exit(0, GATE, 2), 2, "leave by the Gate", "exit"),
        (Exit(0, GATE, 1), 2, "leave by the Gate and win", "trophy"),
        (Escort(0, "Trooper", GATE), 2, "leave by the Gate and win", "trophy"),
    ],
)
def test_a_move_says_what_ending_there_would_do(objective, cell, words, icon):
    with Seat.at(blue_first(scenario_setup(objective), Activate(1))) as seat:
        assert {stamp.cell: stamp.icon for stamp in seat.marks().stamps}[cell] == icon
        seat.hover(seat.point(cell))
        assert seat.shows(f"End the activation here to {words}.")
        seat.give(Move(cell))
        assert seat.shows(f"End the activation to {words}.")
        seat.give(End())
        assert bool(seat.battle.outcome) == (icon == "trophy")


def test_only_the_escorted_mech_is_promised_a_way_out():
    state = blue_first(scenario_setup(Escort(0, "Trooper", GATE))).state
    assert ending_at(state, state.by_id[2], 2) is None


def test_leaving_that_would_lose_the_battle_is_warned_of():
    setup = scenario_setup(Exit(0, GATE, 2), Survive(0, 5), mechs=(TROOPER,))
    state = blue_first(setup).state
    assert ending_at(state, state.by_id[1], 2).words == "leave by the Gate and lose the battle"


def test_a_move_into_a_zone_counts_heads():
    with Seat.at(blue_first(scenario_setup(HoldZones(None, (GATE,), 1, 1)), Activate(1))) as seat:
        seat.hover(seat.point(2))
        assert seat.shows("1 mech to 0 in the Gate: the last point that you need")
        seat.give(Move(2))
        while not seat.battle.outcome:
            seat.give(End() if seat.battle.state.active else seat.battle.legal_actions()[0])
        assert seat.shows("Blue holds the Gate: 1 of 1 point.")


def test_a_carrier_is_slowed_and_an_attack_on_it_gives_the_odds_of_a_drop():
    worn = (StartingDamage(0, "right_arm", Chain("d4")),)
    battle = blue_first(
        with_side(scenario_setup(THEFT), 0, damage=worn), Activate(1), Move(3), End(), Activate(3)
    )
    with Seat.at(battle) as seat:
        assert "Carrying the Box" in seat.inspect(1)
        seat.aim(Attack("right_arm", 1, "right_arm"))
        assert seat.shows("Blue Trooper drops the Box if any part is wrecked.")
        assert seat.shows("wreck: drops the Box")
        seat.use("back")
        while (active := seat.battle.state.turn.active) != 1:
            seat.give(End() if active else seat.battle.legal_actions()[0])
        assert {"Move 3", "Slowed by the Box"} <= set(seat.texts)


@pytest.mark.parametrize(("objective", "stays"), [(Exit(0, ROAD, 1), True), (Survive(0, 3), False)])
def test_an_activation_stays_open_for_a_dash_towards_an_exit(objective, stays):
    actions = Activate(1), Move(2), Attack("right_arm", 2, "mobility"), Hold()
    setup = scenario_setup(objective, mechs=(TROOPER,), jam_range=1, ram_while_armed=False)
    with Seat.at(blue_first(setup, *actions)) as seat:
        assert isinstance(seat.scene.panel, Orders)
        assert (seat.scene.panel.mech.id == 1) == stays


@pytest.mark.parametrize(
    ("objective", "late", "warned"),
    [(SIEGE[0], (), True), (Survive(1, 3), (), False), (SIEGE[0], (WASP,), False)],
)
def test_a_last_weapon_is_one_whose_wreck_would_lose(objective, late, warned):
    setup = scenario_setup(objective, late=late, structures=(PUMP,), disarmed_sides_lose=True)
    worn = tuple(StartingDamage(1, slot, Chain()) for slot in ("left_arm", "right_arm"))
    assert bool(last_weapon(Battle(with_side(setup, 1, damage=worn)).state, 1)) == warned


def test_every_part_of_a_huge_mech_can_be_seen_and_aimed_at(monkeypatch):
    cut = watching_for_cuts(monkeypatch)
    worn = (StartingDamage(0, "left_arm", Chain()),)
    setup = with_side(
        scenario_setup(Survive(0, 3)), 1, squad=Squad("One", (COLOSSUS,)), cells=(7,), damage=worn
    )
    with Seat.at(blue_first(setup, Activate(1), Move(2))) as seat:
        seat.aim(Attack("right_arm", 3, "extra_4"))
        rows, spots = (
            [seat.region(id) for id in seat.ids if id.startswith(kind)] for kind in ("aim:", "part:")
        )
        assert (len(rows), len(spots)) == (8, 7)
        assert all(row.shown == row.rect for row in rows)
        assert not any(a.rect.collidepoint(b.rect.center) for a, b in combinations(spots, 2))
        seat.click("part:extra_4")
        assert Attack("right_arm", 3, "extra_4") in [step.action for step in seat.battle.steps]
    with Seat.at(blue_first(setup, Activate(1), End(), Activate(3))) as seat:
        assert seat.region("end").rect.height >= 30
        strips = [seat.region(f"mech:{mech}") for mech in (1, 2, 3)]
        assert all(strip.shown == strip.rect for strip in strips)
        assert not seat.off_screen()
    assert not cut


def test_allies_share_a_column_and_a_letter_and_win_under_their_teams_name():
    setup = drawn_setup(("1..2", "3..4"), (TROOPER,), ("Ash", "Birch", "Cole", "Dune"))
    sides = tuple(
        replace(side, team=team)
        for side, team in zip(setup.sides, ("North",) * 2 + ("South",) * 2, strict=True)
    )
    setup = replace(setup, sides=sides, scenario=scenario_setup(Survive(0, 3)).scenario)
    with Seat.at(blue_first(setup)) as seat:
        columns = [seat.region(f"side:{side}").rect.x for side in range(4)]
        assert columns[0] == columns[1] < columns[2] == columns[3]
        assert [seat.scene.names.team_letter(side) for side in range(4)] == list("NNSS")
        for cell, words in ((3, "Birch is an ally of Ash."), (4, "Cole is an enemy of Ash.")):
            seat.hover(seat.point(cell))
            assert seat.shows(words)
    battle = blue_first(setup)
    battle.concede(2)
    battle.concede(3)
    with Seat.at(battle) as seat:
        assert "North wins" in seat.texts


@pytest.mark.parametrize("calm", [False, True])
def test_a_replay_acts_out_and_sounds_each_event_and_scrubs_to_the_same_picture(calm, monkeypatch):
    battle, heard = battle_with(*EVENTS), set()
    with Seat(lambda app: Replay(save_of(battle)), speed="normal") as seat:
        seat.app.change_settings(reduced_motion=calm)
        monkeypatch.setattr(seat.app.sound, "play", heard.add)
        for number, step in enumerate(battle.steps):
            if any(isinstance(event, EVENTS) for event in step.events):
                seat.scene.go_to(number)
                seat.scene.step_forward()
                seat.run_until(lambda: not seat.scene.playback.busy, dt=0.3)
                played = seat.scene.playback.frame
                seat.scene.go_to(number + 1)
                assert seat.scene.playback.frame == played
        seat.press(pygame.K_b)
        assert seat.shows("Now: Delivered.")
    assert {"arrive", "escape", "pick_up", "drop"} <= heard


@pytest.mark.parametrize(
    "path", [entry.path for entry in list_scenarios(Library.open())], ids=lambda path: path.stem
)
def test_a_shipped_scenario_is_shown_whole_at_every_stage(path, monkeypatch):
    cut, battle = watching_for_cuts(monkeypatch), Battle(load_scenario(Library.open(), path).setup)
    bot = make_bot("tactician", 0)
    while not battle.outcome:
        battle.apply(bot.choose(battle.view))
    with Seat(lambda app: Replay(save_of(battle))) as seat:
        for step in (1, len(battle.steps) // 2, len(battle.steps)):
            seat.scene.go_to(step)
            seat.app.redraw()
            seat.send()
            assert seat.scene.view.camera.shows_all
            assert not seat.off_screen()
    assert not cut
