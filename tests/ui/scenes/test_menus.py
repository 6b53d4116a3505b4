import json

import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.content.library import Library
from dicemech.game.content.saves import load_save
from dicemech.game.content.writing import squad_toml
from dicemech.game.ui import saving
from dicemech.game.ui.last_setup import Choices
from dicemech.game.ui.scenes import launch
from dicemech.game.ui.scenes.battle import BattleScene
from dicemech.game.ui.scenes.hangar import HangarScene
from dicemech.game.ui.scenes.reference import ReferenceScene
from dicemech.game.ui.scenes.results import ResultsScene
from dicemech.game.ui.scenes.saves import LoadScene, SaveScene
from dicemech.game.ui.scenes.setup import SetupScene
from dicemech.game.ui.scenes.setup.draft import DraftScene
from dicemech.game.ui.scenes.setup.form import Form
from dicemech.game.ui.scenes.title import TitleScene
from dicemech.game.ui.scenes.tutorial import TutorialScene
from tests.content.battles import as_json, mid_push, played, renamed, stored_at
from tests.ui.driver import Driver, storm
from tests.ui.test_saving import fill_the_disk

AWKWARD = ("Железный Żółć " * 60, "<b>x</b> [red]")


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("button", "seat", "name"),
    [
        ("quick", "human", "Orange"),
        ("quick_brawler", "brawler", "Recruit"),
        ("quick_bot", "tactician", "Veteran"),
        ("quick_planner", "planner", "Ace"),
    ],
)
def test_one_click_starts_a_battle(button, seat, name):
    with Driver(TitleScene) as driver:
        assert "continue" not in driver.ids
        driver.click(button)
        assert driver.scene.seats == ["human", seat]
        assert driver.scene.battle.state.setup.sides[1].name == name


def test_quick_battles_have_two_different_squads_and_never_the_same_map_twice_running(data_folder):
    last = ""
    for _ in range(12):
        save = launch.quick_battle("human")
        first, second = save.record.setup.sides
        assert first.squad != second.squad and save.map != last
        last = save.map
        stored_at(data_folder / "autosaves" / "last.json", save)


def test_the_title_leads_to_the_tutorial():
    with Driver(TitleScene) as driver:
        driver.click("tutorial")
        assert isinstance(driver.scene, TutorialScene)


def test_the_opening_title_settles_into_the_usual_one():
    with Driver(TitleScene) as usual:
        expected = pygame.image.tobytes(usual.app.surface, "RGB")
    with Driver(lambda app: TitleScene(app, opening=True)) as driver:
        assert driver.shows("Quick battle")
        driver.run_until_idle()
        assert pygame.image.tobytes(driver.app.surface, "RGB") == expected


def test_continue_takes_up_a_battle_in_the_middle_of_a_push(data_folder):
    stored_at(data_folder / "autosaves" / "last.json", mid_push())
    with Driver(TitleScene) as driver:
        driver.press(pygame.K_RETURN)
        assert driver.scene.battle.record() == mid_push().record


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"kind": "dicem', "damaged"), (json.dumps(as_json(mid_push()) | {"format": 99}), "newer")],
    ids=["damaged", "newer"],
)
def test_a_bad_autosave_is_explained_and_outlives_a_new_battle(data_folder, text, cause):
    path = write(data_folder / "autosaves" / "last.json", text)
    with Driver(TitleScene) as driver:
        driver.click("continue")
        assert driver.shows(cause)
        driver.click("ok")
        driver.click("quick")
        driver.scene.session.apply(driver.scene.battle.legal_actions()[0])
    assert len(saving.kept("autosaves")) == 2
    assert path.read_text() == text


def test_a_save_never_runs_the_code_that_it_names(data_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "trap.py", "open('sprung', 'w')")
    stored_at(data_folder / "saves" / "gift.json", replace(mid_push(), seats=("py:trap.Bot", "nobody")))
    with Driver(LoadScene) as driver:
        assert driver.shows("not built in")
        driver.click("open")
        driver.wait(0.5)
        assert driver.scene.seats == ["tactician", "tactician"]
    assert not (tmp_path / "sprung").exists()


def test_four_named_sides_with_their_own_squads_players_and_rules():
    library = Library.open("basic")
    other = library.list_squads()[0]
    with Driver(SetupScene) as driver:
        driver.click("add_side")
        driver.click("add_side")
        driver.click("name:2")
        driver.type("Железо <b>")
        driver.click("player:3:next")
        driver.click("squad:1")
        driver.click(f"pick:{other.reference}")
        driver.click("rules")
        driver.click("pick:basic")
        driver.click("start")
        setup = driver.scene.battle.state.setup
        assert [side.name for side in setup.sides] == ["Blue", "Orange", "Железо <b>", "Recruit"]
        assert (setup.sides[1].squad, setup.ruleset) == (other.value, library.ruleset)
        assert driver.scene.seats == ["human", "human", "human", "brawler"]


def test_a_map_with_too_few_spawns_is_not_offered():
    with Driver(SetupScene) as driver:
        small = next(entry for entry in driver.scene.form.maps if len(entry.value.board.spawns) == 2)
        driver.click("add_side")
        driver.click("maps")
        assert f"pick:{small.reference}" not in driver.ids and driver.shows("for 3 sides")
        driver.click("cancel")
        driver.click("remove:0")
        driver.press(pygame.K_RETURN)
        assert [side.name for side in driver.scene.battle.state.setup.sides] == ["Blue", "Orange"]


@pytest.mark.parametrize(
    ("button", "file", "text", "cause"),
    [
        ("squad:0", "squads/oops.toml", 'mechs = ["no such mech"]', "unknown mech"),
        ("rules", "rules/oops.toml", 'extends = "standard"\nrond_limit = 3', "round_limit"),
        ("maps", "maps/oops.tmx", "<map", "oops.tmx"),
    ],
)
def test_a_users_broken_file_is_shown_with_its_reason(data_folder, button, file, text, cause):
    write(data_folder / file, text)
    with Driver(SetupScene) as driver:
        driver.click(button)
        driver.click("pick:oops")
        assert driver.shows(cause)
        driver.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
        driver.click("start")
        assert isinstance(driver.scene, BattleScene)


def save_as(driver, save, name):
    driver.app.push(SaveScene(driver.app, save))
    driver.send()
    driver.type(name)
    driver.press(pygame.K_RETURN)


def test_a_named_save_is_replaced_and_deleted_only_after_asking():
    with Driver(LoadScene) as driver:
        save_as(driver, mid_push(), "<b>Пятница</b>")
        (path,) = saving.kept("saves")
        assert "<b>Пятница</b>" in driver.texts
        save_as(driver, mid_push(seed=2), "<b>Пятница</b>")
        driver.press(pygame.K_RETURN)
        assert load_save(path) == mid_push()
        driver.click("save")
        driver.click("yes")
        assert load_save(path) == mid_push(seed=2)
        driver.click("delete")
        assert path.exists()
        driver.click("yes")
        assert not path.exists()


def test_a_save_that_cannot_be_written_says_why(monkeypatch):
    fill_the_disk(monkeypatch)
    with Driver(LoadScene) as driver:
        save_as(driver, mid_push(), "Friday")
        assert driver.shows("No space left")
    assert saving.kept("saves") == []


def test_every_topic_of_the_rules_is_reached_with_the_arrow_keys():
    with Driver(ReferenceScene) as driver:
        for rules in driver.scene.topics.values():
            driver.press(pygame.K_DOWN)
            assert driver.shows(rules[0].text)


def test_each_row_of_the_table_of_effects_is_shown():
    with Driver(ReferenceScene, size=(1280, 720)) as driver:
        topic, rules = next(each for each in driver.scene.topics.items() if any(r.in_table for r in each[1]))
        driver.click(f"topic:{topic}")
        seen = set(driver.texts)
        for _ in range(20):
            driver.wheel(f"rules:{topic}", -2)
            seen |= set(driver.texts)
        assert {words for rule in rules if rule.in_table for words in (rule.heading, rule.text)} <= seen


def test_the_details_of_the_rules_are_shown_on_request():
    with Driver(ReferenceScene) as driver:
        (detail,) = driver.scene.topics["Dice"][0].details
        assert not driver.shows(detail)
        driver.click("details")
        assert driver.shows(detail)


SCREENS = {
    "title": TitleScene,
    "setup": SetupScene,
    "draft": lambda app: DraftScene(app, Form(Choices(), app.toast)),
    "hangar": HangarScene,
    "load": LoadScene,
    "rules": ReferenceScene,
    "results": lambda app: ResultsScene(app, renamed(played(), *AWKWARD)),
    "save": lambda app: SaveScene(app, renamed(mid_push(), *AWKWARD)),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_a_storm_of_input_with_awkward_names_breaks_nothing(screen, data_folder, seed=1, bursts=4):
    squad = replace(Library.open().squad(), name=AWKWARD[0], flavour=AWKWARD[1])
    write(data_folder / "squads" / "awkward.toml", squad_toml(squad))
    write(data_folder / "saves" / "broken.json", "{")
    stored_at(data_folder / "autosaves" / "last.json", renamed(mid_push(), *AWKWARD))
    stored_at(data_folder / "replays" / "old.json", renamed(played(), *AWKWARD))
    with Driver(SCREENS[screen]) as driver:
        home = driver.scene
        for burst in range(bursts):
            storm(driver, f"{screen} {seed} {burst}", 14)
            # A storm soon wanders off, so it is brought back.
            driver.app.reset(home)
            driver.send()
            assert driver.off_screen() == []
