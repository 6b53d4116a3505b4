"""Packs in the window, and the hangar's export and import."""

import pygame
import pytest

from dicemech.game.content.library import Library
from dicemech.game.ui import routes
from tests.cli.run import dicemech
from tests.packs.samples import STORM, add, everything, folder_of, names, zip_of
from tests.ui.driver import Driver


def drop(driver, path):
    driver.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    driver.wait(0.2)


def test_a_dropped_pack_is_added_shown_and_removed(tmp_path):
    with Driver(lambda app: routes.Title()) as driver:
        drop(driver, zip_of(tmp_path / "storm.zip", STORM))
        assert all(map(driver.shows, ["Pack added", "Storm 1.0", "Thunder Gun", "in Hangar"]))
        driver.click("ok")
        driver.click("packs")
        assert (driver.shows("1 part and 1 squad"), driver.off_screen()) == (True, [])
        driver.click("remove")
        driver.click("yes")
        assert (driver.shows("No packs yet"), names("packs")) == (True, [])


def test_a_bad_drop_says_why(tmp_path):
    with Driver(lambda app: routes.Title()) as driver:
        drop(driver, zip_of(tmp_path / "bad.zip", STORM | {"squads/b.toml": 'mechs = ["wosp"]'}))
        assert (driver.shows('unknown mech "wosp"'), names("packs")) == (True, [])


@pytest.mark.parametrize(("button", "versions"), [("cancel", "1.0"), ("both", "1.0 2"), ("replace", "2")])
def test_the_player_chooses_when_a_name_is_taken(tmp_path, downloads, button, versions):
    add(tmp_path, STORM)
    zip_of(downloads / "new.zip", STORM | {"pack.toml": 'name = "Storm"\nversion = "2"'})
    with Driver(lambda app: routes.Packs()) as driver:
        for target in ("add", "row:new.zip", "choose"):
            driver.click(target)
        driver.wait(0.2)
        driver.click(button)
        driver.wait(0.2)
    assert [row["version"] for row in dicemech("list", "packs", "--json").json] == versions.split()


def test_the_screens_beneath_offer_what_was_dropped(tmp_path):
    with Driver(lambda app: routes.CustomBattle()) as driver:
        setup = driver.scene
        driver.app.push(routes.Scenarios())
        driver.app.push(routes.Campaigns())
        drop(driver, everything(tmp_path / "storm"))
        driver.click("ok")
        assert "new:long_storm" in driver.ids
        driver.click("back")
        assert "scenario:duel" in driver.ids
        assert "ridge" in setup.form.offered_maps()


def test_a_squad_with_pictures_goes_to_a_friend_and_outlives_the_pack(tmp_path, downloads, monkeypatch):
    with Driver(lambda app: routes.Hangar()) as driver:
        drop(driver, zip_of(tmp_path / "storm.zip", STORM))
        driver.click("ok")
        squad = driver.scene.bench.squad
        assert (squad.name, "part:storm:thunder_gun" in driver.ids) == ("Stormfront", True)
        for target in ("save", "export", "choose"):
            driver.click(target)
    dicemech("pack", "remove", "storm")
    assert Library.open().squad("stormfront") == squad

    monkeypatch.setenv("DICEMECH_HOME", str(tmp_path / "friend"))
    with Driver(lambda app: routes.Hangar()) as driver:
        for target in ("import", "row:stormfront.zip", "choose"):
            driver.click(target)
        driver.wait(0.2)
        driver.click("ok")
        assert driver.scene.bench.squad == squad


def test_the_hangar_offers_every_piece_that_shares_a_name(tmp_path):
    add(tmp_path, {"parts/a.toml": "[parts.rifle]\ndamage = 1\n[items.scope]\ncost = 99"})
    with Driver(lambda app: routes.Hangar()) as driver:
        bench = driver.scene.bench
        driver.click("part:sent:rifle")
        driver.wheel("part:sent:rifle", -9)
        assert (bench.design.right_arm.damage, driver.shows("From the pack sent.")) == (1, True)
        driver.click("slot:items")
        driver.click("perk:sent:scope")
        assert ("perk:Scope" in driver.ids, bench.design.items[-1].cost) == (True, 99)


def test_a_plain_squad_goes_as_one_file_with_its_own_parts(tmp_path, data_folder, downloads, monkeypatch):
    own = {
        "parts/a.toml": '[parts.pea]\nextends = "rifle"\ndamage = 1',
        "squads/peas.toml": 'mechs = [{extends = "wasp", right_arm = "pea"}, "wasp"]',
    }
    folder_of(data_folder, own)
    (downloads / "peas.toml").write_text("precious")
    entry = Library.open().list_squads()[-1]
    with Driver(lambda app: routes.Hangar(squad=entry)) as driver:
        for target in ("export", "choose", "no"):
            driver.click(target)
        assert (downloads / "peas.toml").read_text() == "precious"
        driver.click("choose")
        driver.click("yes")

    monkeypatch.setenv("DICEMECH_HOME", str(tmp_path / "friend"))
    with Driver(lambda app: routes.Hangar()) as driver:
        drop(driver, folder_of(tmp_path, {"rules.toml": "budget = 9"}) / "rules.toml")
        assert driver.shows("this looks like a ruleset")
        driver.click("ok")
        drop(driver, downloads / "peas.toml")
    assert Library.open().squad("peas") == entry.value
