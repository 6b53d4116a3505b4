import pygame
import pytest

from dicemech.game.content.library import Library
from dicemech.game.content.saves import load_save, write_save
from dicemech.game.ui.scenes.battle import BattleScene
from dicemech.game.ui.scenes.setup import SetupScene
from dicemech.game.ui.scenes.title import TitleScene
from dicemech.game.ui.terms import handicap_of
from tests.ui.driver import Driver


def test_setup_opens_as_it_was_left_and_quick_battles_use_its_names():
    with Driver(SetupScene) as driver:
        driver.click("name:1")
        driver.type("Железо <b>")
        for id in ("random_map", "random_squad:0", "budget:Large", "length:Short", "handicap:1:next"):
            driver.click(id)
        chosen = driver.scene.form.setup()
        driver.click("start")
    with Driver(TitleScene) as driver:
        driver.click("setup")
        assert driver.scene.form.setup() == chosen
        driver.click("back")
        driver.click("quick")
        assert [side.name for side in driver.scene.session.battle.state.setup.sides] == ["Blue", "Железо <b>"]


def test_budget_length_and_handicap_survive_in_a_save(tmp_path):
    usual = Library.open().ruleset
    with Driver(SetupScene) as driver:
        for id in ("budget:Small", "length:Long", "handicap:0:previous", "start"):
            driver.click(id)
        write_save(tmp_path / "a.json", driver.scene.session.save())
    setup = load_save(tmp_path / "a.json").record.setup
    rules = setup.ruleset
    assert max(rules.squad_cost(side.squad) for side in setup.sides) <= rules.budget < usual.budget
    assert rules.round_limit > usual.round_limit and rules.points_to_win > usual.points_to_win
    assert [handicap_of(side) for side in setup.sides] == [30, 0]


def test_a_random_choice_is_never_one_in_use():
    with Driver(SetupScene) as driver:
        choices = driver.scene.choices
        for _ in range(8):
            before = {choices.map, *(seat.squad for seat in choices.seats)}
            driver.click("random_map")
            driver.click("random_squad:1")
            assert not before & {choices.map, choices.seats[1].squad}


def test_a_squads_card_names_every_weapon():
    with Driver(SetupScene) as driver:
        for design in driver.scene.form.setup().sides[0].squad.mechs:
            weapons = {part.name for part in design.parts.values() if part.kind == "weapon"}
            assert {design.name, *weapons} <= set(driver.texts)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [('{"seats": [', "damaged"), ('{"seats": []}', "seats"), ('{"version": 99}', "newer")],
)
def test_a_bad_file_is_reported_and_left_alone(data_folder, content, complaint):
    path = data_folder / "setup.json"
    path.write_text(content)
    with Driver(SetupScene) as driver:
        assert driver.shows("setup.json") and driver.shows(complaint)
        driver.click("length:Short")
        driver.click("start")
        assert isinstance(driver.scene, BattleScene)
    assert path.read_text() == content


def test_files_that_have_gone_and_bots_that_run_code_are_replaced(data_folder):
    (data_folder / "setup.json").write_text(
        '{"rules": "lost", "map": "sunk", "seats": [{"player": "py:trap.Bot"}, {"squad": "sold"}]}'
    )
    with Driver(SetupScene) as driver:
        assert driver.shows("The map sunk") and driver.shows("standard rules") and driver.shows("has gone")
        driver.click("random_squad:1")
        driver.click("start")
        assert list(driver.scene.session.seats) == ["human", "human"]


def test_a_draft_against_a_bot_by_the_keyboard_alone():
    with Driver(SetupScene) as driver:
        for id in ("squads", "player:1"):
            driver.tab_to(id)
            driver.press(pygame.K_RIGHT)
        driver.tab_to("start")
        driver.press(pygame.K_RETURN)
        draft = driver.scene.draft
        driver.tab_to(f"mech:{draft.open_to(0)[0]}")
        driver.press(pygame.K_RETURN, pygame.K_u)
        assert (draft.side, draft.picks(0)) == (0, [])
        while draft.side is not None:
            driver.tab_to(f"mech:{draft.open_to(0)[0]}")
            driver.press(pygame.K_RETURN)
        driver.press(pygame.K_RETURN)
        for side, fielded in enumerate(driver.scene.session.battle.state.setup.sides):
            assert list(fielded.squad.mechs) == [draft.pool[mech] for mech in draft.picks(side)]


def test_a_draft_says_what_a_repeated_weapon_adds():
    with Driver(SetupScene) as driver:
        driver.tab_to("squads")
        driver.press(pygame.K_RIGHT)
        driver.click("start")
        draft = driver.scene.draft
        places = {design.name: place for place, design in enumerate(draft.pool)}
        for name in ("Jackal", "Warden", "Duellist"):
            driver.click(f"mech:{places[name]}")
        wasp, more = places["Wasp"], draft.ruleset.prices.repeated_weapon
        assert driver.shows(f"{draft.price(wasp, None)} + {more}")
        driver.hover(f"mech:{wasp}")
        driver.wait(1)
        assert driver.shows(f"It costs you {more} more, for repeated weapons.")


def test_any_sides_can_be_allies_and_are_remembered():
    with Driver(SetupScene) as driver:
        for id in ("add_side", "add_side", "team:0", "team:1", "team:2", "team:3", "start"):
            driver.click(id)
        assert driver.shows("nobody to fight")
        for id in ("team:1", "team:2", "start"):
            driver.click(id)
        setup = driver.scene.session.battle.state.setup
    assert setup.teams == (0, 1, 1, 0)
    with Driver(SetupScene) as driver:
        assert driver.scene.form.setup() == setup
        driver.click("remove:1")
        driver.click("remove:1")
        assert driver.scene.form.setup().teams == (0, 1)


def test_a_map_is_offered_for_two_sides_or_for_as_many_as_its_spawns(data_folder):
    (data_folder / "setup.json").write_text('{"version": 1, "map": "oasis", "seats": [{}, {}, {}]}')
    with Driver(SetupScene) as driver:
        form = driver.scene.form
        for sides in (3, 4):
            for id in ("map:next", "random_map", "map:previous"):
                assert len(form.map.board.spawns) == sides
                driver.click(id)
            driver.click("add_side")
