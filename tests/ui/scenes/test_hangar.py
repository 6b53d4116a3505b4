import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.battle.loadout import Loadout
from dicemech.game.battle.squad import Item
from dicemech.game.content.library import Library
from dicemech.game.content.saves import load_save
from dicemech.game.content.writing import squad_toml
from dicemech.game.narration import percent
from dicemech.game.narration.builds import strike
from dicemech.game.ui import saving
from dicemech.game.ui.dialogs import Confirm
from dicemech.game.ui.scenes.battle import BattleScene
from dicemech.game.ui.scenes.hangar import HangarScene
from dicemech.game.ui.scenes.hangar.workbench import draft_path, with_stat
from dicemech.game.ui.scenes.results import ResultsScene
from dicemech.game.ui.scenes.title import TitleScene
from dicemech.rules import is_starting_build
from tests.cli.run import dicemech
from tests.ui.driver import Driver
from tests.ui.test_saving import fill_the_disk


@pytest.fixture
def driver():
    with Driver(TitleScene) as driver:
        driver.app.change_settings(speed="instant")
        driver.click("hangar")
        yield driver


def rename(driver, field, name):
    driver.click(field)
    driver.type(name)


def ids(driver, prefix):
    return [id for id in driver.ids if id.startswith(prefix)]


def test_a_retired_item_is_not_offered_but_a_mech_that_has_it_keeps_it(driver, monkeypatch):
    bench = driver.scene.bench
    key, item = next(iter(bench.library.items.items()))
    retired = replace(item, retired=True)
    monkeypatch.setitem(bench.library.items, key, retired)
    bench.change_mech(replace(bench.design, items=(retired,)))
    driver.click("slot:items")
    assert bench.design.items == (retired,)
    assert driver.shows("Retired: it is no longer offered.")
    driver.click("drop:0")
    assert f"perk:{item.name}" not in driver.ids
    assert ids(driver, "perk:")


def overspend(driver):
    chain = driver.scene.bench.design.right_arm.chain
    driver.click(f"die:{len(chain) - 1}")
    driver.click("add:d12")
    assert driver.scene.bench.spare_points < 0


def test_a_full_chain_takes_no_more_dice_and_a_die_shows_its_whole_price(driver):
    bench = driver.scene.bench
    arm = bench.design.right_arm
    assert len(arm.chain) == bench.ruleset.max_limb_dice
    driver.click("add:d4")
    assert bench.design.right_arm == arm
    driver.click("die:0")
    spare = bench.spare_points
    price = bench.ruleset.prices.d12 + arm.top_cost * (12 - bench.design.right_arm.chain.top) // 2
    assert price > bench.ruleset.prices.d12
    assert driver.shows(f"+{price}")
    driver.click("add:d12")
    assert bench.spare_points == spare - price
    driver.hover("part_price")
    driver.wait(1)
    assert driver.shows(f"{4 * arm.top_cost} for the size of its top die")


def test_from_the_hangar_through_a_battle_to_the_results_and_a_rematch(driver):
    bench = driver.scene.bench
    rename(driver, "squad_name", "Железо <b>")
    driver.click("remove_mech")
    driver.click("slot:left_arm")
    driver.click("part:hammer")
    driver.click("die:0")
    driver.click("add:d12")
    driver.click("slot:pilot")
    driver.click("drop:0")
    unused = [
        ability
        for ability in bench.library.abilities.values()
        if ability not in bench.design.pilot.abilities and not ability.retired
    ]
    driver.click(f"perk:{unused[0].name}")
    driver.click("stat:str:next")
    built = bench.squad
    assert built.mechs[0].left_arm.chain == bench.library.parts["hammer"].chain.without_top().with_die(12)

    driver.click("field")
    for side in (0, 1):
        driver.click(f"player:{side}:next")
    driver.click("start")
    assert isinstance(driver.scene, BattleScene)
    driver.run_until(lambda: driver.app.scene.battle.outcome and "results" in driver.ids)
    driver.click("results")
    assert isinstance(driver.scene, ResultsScene)
    (replay,) = saving.kept("replays")
    assert load_save(replay).record.setup.sides[0].squad == built == Library.open().squad("железо_b")
    assert dicemech("sim", "--a", "железо_b", "--games", 2, "--jobs", 1, "--json").json["errors"] == 0

    driver.click("rematch")
    assert driver.scene.battle.state.setup.sides[1].squad == built


def test_a_squad_is_built_and_saved_by_the_keyboard_alone(driver):
    bench = driver.scene.bench
    before = bench.design.right_arm.chain
    driver.tab_to("squad_name")
    driver.type("Keys")
    driver.tab_to("die:0")
    driver.press(pygame.K_RETURN)
    driver.press(pygame.K_s, mod=pygame.KMOD_LCTRL)
    assert Library.open().squad("keys").mechs[0].right_arm.chain == before.without_top()


def test_an_unaffordable_squad_is_saved_as_a_draft_but_not_fielded(driver):
    bench = driver.scene.bench
    overspend(driver)
    dear = bench.squad
    driver.click("field")
    assert driver.shows("Over budget") and driver.shows("Save draft")
    driver.click("save")
    with Driver(HangarScene) as later:
        later.click("open")
        later.click("pick:my_squad")
        assert later.scene.bench.squad == dear
    driver.click("undo")
    driver.click("save")
    assert Library.open().squad("my_squad") == bench.squad


def test_the_figures_follow_the_part_that_is_pointed_at(driver):
    bench = driver.scene.bench
    hammer = bench.library.parts["hammer"]
    hit, damage = strike(
        Loadout(replace(bench.design, right_arm=hammer), bench.ruleset), "right_arm", hammer.chain.top
    )
    driver.hover("part:hammer")
    assert {f"{percent(hit)} hit", f"{damage:.1f} harm"} <= set(driver.texts)
    assert driver.shows(driver.scene.library.parts["hammer"].flavour)


def test_a_repeated_weapon_shows_its_price_before_and_after_it_is_fitted(driver):
    driver.click("part:carbine")  # far cheaper than a sword, since a change of 0 is not shown
    bench, ruleset = driver.scene.bench, driver.scene.bench.ruleset
    spare, more, sword = bench.spare_points, ruleset.prices.repeated_weapon, bench.library.parts["sword"]
    change = ruleset.part_cost(sword) - ruleset.part_cost(bench.design.right_arm) + more
    driver.hover("part:sword")
    assert driver.shows(f"points, {change:+}") and not driver.shows("Repeated weapons")
    assert driver.shows(f"Your squad has one, so it costs {more} more.")
    assert not bench.holders("right_arm", bench.design.right_arm)
    driver.click("part:sword")
    assert bench.spare_points == spare - change and driver.shows("Repeated weapons")
    driver.click("slot:left_arm")
    assert driver.shows(f"This mech has one, so it costs {more + ruleset.prices.twin_weapon} more.")


def test_a_fourth_mech_shows_its_price_before_and_after_it_is_added(driver):
    more = driver.scene.bench.ruleset.prices.fourth_mech
    assert not driver.shows("More than three mechs")
    driver.click("add_mech")
    assert driver.shows(f"It costs {more} more, as you have 3 already.")
    driver.click(ids(driver, "pick:")[0])
    assert driver.texts[driver.texts.index("More than three mechs") + 1] == str(more)


def test_an_item_that_no_roll_can_fit_is_warned_of(driver):
    bench = driver.scene.bench
    core = replace(bench.design.core, usage=0)
    bench.change_mech(replace(bench.design, core=core, items=(Item("Spanner", ("repair",)),)))
    driver.click("slot:items")
    assert driver.shows("No use for Spanner: its core has no repair kit.")
    driver.hover("perk:Spanner")
    driver.wheel("Items", -3)
    assert driver.shows("No use to this mech: its core has no repair kit.")


def test_extras_go_on_and_come_off(driver):
    bench = driver.scene.bench
    while bench.design.extras:
        driver.click("slot:extra_1")
        driver.click("part:none")
    driver.click("slot:extra_2")
    driver.click("part:wings")
    assert bench.design.extras == (bench.library.parts["wings"],)
    driver.click("part:none")
    assert bench.design.extras == ()


@pytest.mark.parametrize("die", [4, 6, 8, 10])
def test_changing_a_stat_keeps_the_pilot_legal(die):
    stats = with_stat((6, 6, 8), 1, die)
    assert stats[1] == die
    assert is_starting_build(stats)


@pytest.mark.parametrize("way_out", ["back", "close", "kill"])
def test_unsaved_work_is_there_at_the_next_visit_even_over_budget(driver, way_out):
    bench = driver.scene.bench
    overspend(driver)
    if way_out == "back":
        driver.press(pygame.K_ESCAPE)
    elif way_out == "close":
        driver.click("open")
        driver.send(pygame.Event(pygame.QUIT))
    else:
        driver.wait(1.2)
    with Driver(HangarScene) as later:
        assert later.scene.bench.squad == bench.squad


def test_opening_another_squad_asks_before_work_is_lost(driver):
    rename(driver, "squad_name", "Precious")
    for answer, kept in (("no", True), ("yes", False)):
        driver.click("open")
        driver.click(ids(driver, "pick:")[0])
        driver.click(answer)
        assert (driver.scene.bench.squad.name == "Precious") == kept


def test_a_file_is_replaced_only_after_asking(driver, data_folder):
    path = data_folder / "squads" / "My Squad.toml"
    path.parent.mkdir()
    path.write_text(text := "# My notes\n" + squad_toml(Library.open().squad()))
    driver.click("save")
    driver.click("no")
    assert path.read_text() == text
    driver.click("save")
    driver.click("yes")
    driver.click("die:0")
    driver.click("save")
    assert Library.open().squad(path) == driver.scene.bench.squad


def test_a_built_in_name_does_not_hide_what_is_saved(driver):
    rename(driver, "squad_name", Library.open().squad().name)
    driver.click("die:0")
    built = driver.scene.bench.squad
    driver.click("save_mech")
    driver.click("field")
    assert driver.scene.form.setup().sides[0].squad == built
    assert built.mechs[0] in Library.open().mechs.values()


def test_with_a_full_disk_nothing_is_lost_without_asking(driver, monkeypatch):
    fill_the_disk(monkeypatch)
    rename(driver, "squad_name", "Precious")
    driver.click("save")
    assert driver.shows("No space left")
    driver.click("ok")
    driver.click("back")
    assert isinstance(driver.scene, Confirm)


def test_a_draft_from_a_newer_game_is_left_alone():
    draft_path().write_text("format = 99")
    with Driver(HangarScene) as driver:
        assert driver.shows("newer")
        driver.click("die:0")
        driver.wait(2)
    assert draft_path().read_text() == "format = 99"
