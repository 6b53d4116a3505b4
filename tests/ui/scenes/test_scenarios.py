import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.battle import events as ev
from dicemech.game.battle.state import State
from dicemech.game.content.library import Library
from dicemech.game.content.scenarios import load_scenario
from dicemech.game.content.search_path import SCENARIOS
from dicemech.game.narration import Names
from dicemech.game.narration.contributions import contributions
from dicemech.game.narration.debrief import debrief
from dicemech.game.narration.objectives import needs
from dicemech.game.ui import routes, saving, tally
from dicemech.game.ui.art.terrain import stored_picture
from dicemech.game.ui.opening_saves import open_save
from dicemech.game.ui.scenes import launch
from tests.cli.run import dicemech
from tests.content.battles import played, stored_at
from tests.ui.driver import Driver

SHIPPED = [file.stem for file in SCENARIOS.shipped_files()]


def shipped(name):
    return load_scenario(Library.open(), name)


def browser():
    return Driver(lambda app: routes.Scenarios())


def test_the_browser_shows_each_briefing_and_what_each_team_needs():
    with browser() as driver:
        for entry in driver.scene.entries:
            driver.click(f"scenario:{entry.reference}")
            setup = entry.value.setup
            assert setup.scenario.briefing in driver.texts and not driver.off_screen()
            assert all(driver.shows(needs(setup, team)[0]) for team in setup.teams)
            assert [player != "human" for player in driver.scene.form.players] == [
                seat.bot for seat in entry.value.seats
            ]


def test_a_squad_and_a_bot_are_chosen_by_the_keyboard_alone(data_folder):
    assert dicemech("new", "scenario", data_folder / "scenarios" / "mine.toml").status == 0
    with browser() as driver:
        driver.tab_to("scenario:mine")
        assert "squad:1" not in driver.ids
        driver.click("player:1:next")
        driver.tab_to("squad:0")
        driver.press(pygame.K_RETURN)
        driver.tab_to("pick:raptors")
        driver.press(pygame.K_RETURN)
        driver.tab_to("start")
        driver.press(pygame.K_RETURN)
        save = driver.scene.session.save()
    assert (save.record.setup.sides[0].squad.name, save.seats) == ("Raptors", ("human", "brawler"))
    assert save.map == str(data_folder / "scenarios" / "mine.tmx")


def test_every_squad_on_offer_can_be_fielded():
    with browser() as driver:
        for entry in driver.scene.entries:
            driver.scene.chosen = entry
            form = driver.scene.form
            for side in (side for side, seat in enumerate(entry.value.seats) if seat.budget):
                for squad in (each.value for each in form.squads(side) if each.value):
                    form.field(side, squad)
                    assert form.setup.ruleset.squad_cost(squad) <= entry.value.seats[side].budget


def test_a_broken_scenario_gives_its_reason(data_folder):
    (data_folder / "scenarios").mkdir()
    (data_folder / "scenarios" / "bad.toml").write_text('map = "nowhere"\n[[sides]]\nmechs = ["warden"]')
    with browser() as driver:
        driver.click("scenario:bad")
        driver.click("start")
        assert driver.shows("nowhere") and driver.shows("two teams")


@pytest.mark.parametrize("name", SHIPPED)
def test_results_account_for_every_mech_and_structure(name):
    save = played(shipped(name).setup, bot="tactician")
    record = save.record
    state, done, names = State(record.setup, record.snapshot), contributions(record), Names(record.setup)
    for mech in state.by_id.values():
        assert bool(done[mech.id].out_in) == mech.status.wrecked
        assert bool(done[mech.id].escaped_in) == mech.status.escaped
    for team in set(record.setup.teams):
        held = sum(done[mech.id].zone_points for mech in state.by_id.values() if mech.team == team)
        assert held >= state.turn.points[team]
    events = [event for step in record.steps for event in step.events]
    given_up = {each.mech for each in events if isinstance(each, ev.MechOut) and each.cause == "disarmed"}
    for side, sums in enumerate(debrief(record).sides):
        own = [mech for mech in state.by_id.values() if mech.side == side and not mech.design.is_structure]
        whole = [mech for mech in own if not mech.status.out or mech.status.escaped or mech.id in given_up]
        assert sums.dice_left[-1] == sum(len(chain) for mech in whole for chain in mech.chains)
    with Driver(lambda app: routes.Results(save)) as driver:
        assert {names.title(mech) for mech in done} <= set(driver.texts)
        driver.click("page:Dice and luck")
        driver.click("next_scenario")
        assert driver.scene.chosen.name == SHIPPED[(SHIPPED.index(name) + 1) % len(SHIPPED)]


def test_swapping_roles_moves_the_players_and_nothing_else():
    save = replace(played(shipped("convoy").setup, bot="brawler"), seats=("human", "planner"))
    with Driver(lambda app: routes.Results(save)) as driver:
        driver.click("rematch")
        again = driver.scene.session.save()
    assert (again.seats, again.record.setup) == (("planner", "human"), save.record.setup)


def test_two_people_cannot_swap_with_one_bot():
    loaded = shipped("pump_house")
    assert launch.swapped_roles(launch.new_save(loaded.setup, launch.usual_players(loaded), "")) is None


def test_the_tally_keeps_scenarios_and_roles_apart():
    save = replace(played(shipped("convoy").setup, bot="brawler"), seats=("human", "planner"))
    tally.count_result(save)
    setup = save.record.setup
    renamed = replace(setup, scenario=replace(setup.scenario, name="Another"))
    assert sum(tally.standing(save)[0]) == 1
    assert tally.standing(replace(save, seats=("planner", "human"))) == ([0, 0], 0)
    assert tally.standing(replace(save, record=replace(save.record, setup=renamed))) == ([0, 0], 0)


@pytest.mark.parametrize("folder", ["/opt/gone/dicemech/maps/scenarios/", "C:\\Gone\\maps\\scenarios\\"])
def test_a_save_from_another_install_has_its_art_and_its_name(data_folder, folder):
    loaded = shipped("convoy")
    save = launch.new_save(loaded.setup, ["human"] * 2, folder + loaded.map_path.name)
    opened = open_save(stored_at(saving.named_path("theirs"), save), pytest.fail)
    assert stored_picture(loaded.setup.board, opened.map) == loaded.map.picture
    with Driver(lambda app: routes.Load()) as driver:
        assert driver.shows(f"{loaded.scenario.name}, round 1")
