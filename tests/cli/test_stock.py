"""A squad that is not stock, or not legal, is marked wherever it is shown."""

import pytest

from dicemech.game.content import document
from dicemech.game.content.library import Library
from dicemech.game.content.search_path import DATA
from dicemech.game.errors import InputError
from dicemech.game.ui.scenes.hangar import HangarScene
from dicemech.game.ui.scenes.setup import SetupScene
from tests.cli.run import dicemech
from tests.content.samples import written
from tests.ui.driver import Driver

MECH = """
[[mechs]]
core = "light_core"
left_arm = {arm}
right_arm = "rifle"
mobility = "legs"
extras = {extras}
pilot.abilities = ["fencer", "evasive", "finisher"]
"""
QUICK = ("--games", 2, "--jobs", 1, "--bot", "brawler")
LASER = '[parts.laser]\nextends = "rifle"\nreach = 9\n'


def squad_text(top="", arm='"rifle"', extras="[]"):
    return f'name = "Mine"\n{top}\n' + MECH.format(arm=arm, extras=extras) * 2


@pytest.fixture
def cheat(data_folder):
    return written(data_folder / "squads" / "mine.toml", squad_text("[parts.rifle]\ndamage = 50\ncost = 0"))


@pytest.mark.parametrize(
    ("top", "arm", "stock"),
    [
        ("", '"rifle"', True),
        (
            "",
            '{ extends = "rifle", name = "Bess", look = "cannon", flavour = "Old.", chain = "d6/d6/d8" }',
            True,
        ),
        ("", '{ extends = "rifle", reach = 9 }', False),
        ("", '{ extends = "gatling", usage = "none" }', False),
        ("[abilities.fencer]\nfits = 'attack'", '"rifle"', False),
        (LASER, '"laser"', False),
    ],
)
def test_only_names_looks_and_dice_may_change(tmp_path, top, arm, stock):
    found = dicemech("check", written(tmp_path / "mine.toml", squad_text(top, arm)), "--json").json
    assert (found["stock"], found["legal"], bool(found["reasons"])) == (stock, True, not stock)


def test_a_rulesets_part_is_stock_and_one_that_is_only_installed_is_not(tmp_path, data_folder):
    squad = written(tmp_path / "mine.toml", squad_text(arm='"laser"'))
    assert dicemech("check", squad, "--rules", written(tmp_path / "house.toml", LASER), "--json").json[
        "stock"
    ]
    written(data_folder / "parts" / "laser.toml", LASER)
    assert dicemech("check", squad, "--json").json["reasons"] == ["Laser is not in the ruleset"]


def test_a_changed_part_is_marked_by_every_command(cheat, tmp_path):
    reason = "Rifle has its own cost, damage"
    assert f"It is not stock:\n  {reason}" in dicemech("check", cheat).out
    assert "NOT STOCK" in dicemech("list", "squads").out
    assert [row["name"] for row in dicemech("list", "squads", "--json").json if not row["stock"]] == ["mine"]
    assert (
        f"Mine is not stock: {reason}." in dicemech("sim", "--a", cheat, *QUICK, "--out", tmp_path / "a").out
    )
    assert f"Mine is not stock: {reason}." in (tmp_path / "a" / "report.html").read_text("utf-8")
    marked = [{"name": "Mine", "stock": False, "legal": True, "reasons": [reason]}]
    assert dicemech("balance", "rerun", tmp_path / "a", "--jobs", 1, "--json").json["marked"] == marked
    assert dicemech("balance", "map", "--squad", cheat, *QUICK, "--json").json["marked"] == marked


@pytest.mark.parametrize(
    "command",
    [("check",), ("sim", "--b"), ("play", "--squad"), ("sim", "--scenario", "convoy", "--b")],
)
def test_stock_only_refuses_it(cheat, command):
    assert "Mine is not stock: Rifle has its own" in dicemech(*command, cheat, "--stock-only").refusal


def test_stock_only_takes_a_shipped_squad_only_while_it_is_legal():
    assert dicemech("sim", "--stock-only", *QUICK, "--json").json["marked"] == []
    assert "not legal: over budget" in dicemech("sim", "--stock-only", "--set", "budget=100").refusal


def test_setup_marks_it_and_its_switch_refuses_it(cheat):
    with Driver(lambda app: SetupScene(app, "mine")) as driver:
        assert driver.shows("Not stock")
        assert driver.scene.form.setup().sides[0].squad.name == "Mine"
        driver.click("stock_only")
        assert driver.shows("only stock and legal squads may play")
        with pytest.raises(InputError, match="needs a squad"):
            driver.scene.form.setup()


def test_the_hangar_marks_it(cheat):
    (entry,) = (each for each in Library.open().list_squads() if not each.built_in)
    with Driver(HangarScene) as driver:
        assert not driver.shows("Not stock")
        driver.scene.open(entry)
        driver.hover("save")
        assert driver.shows("Not stock")


@pytest.mark.parametrize(
    ("key", "value"), [("budget", 100), ("max_extras", 0), ("abilities", 2), ("min_mechs", 3)]
)
def test_a_squad_of_the_first_release_outlasts_a_stricter_game(tmp_path, monkeypatch, key, value):
    squad = written(tmp_path / "old.toml", squad_text(extras='["rifle"]'))
    assert dicemech("check", squad, "--set", f"{key}={value}").refusal
    standard, read = DATA / "rules" / "standard.toml", document._read_text

    def stricter(path):
        return read(path).replace(f"\n{key} = ", f"\n{key} = {value} # ") if path == standard else read(path)

    monkeypatch.setattr(document, "_read_text", stricter)
    result = dicemech("sim", "--a", squad, *QUICK, "--json")
    assert "it is legal under classic" in result.err
    assert [(each["stock"], each["legal"]) for each in result.json["marked"][:1]] == [(True, False)]
    assert "not legal" in dicemech("check", squad, "--stock-only").refusal


def test_one_whose_own_changes_do_not_suit_todays_parts_keeps_the_classic_ones(tmp_path):
    longer = written(tmp_path / "longer.toml", "[parts.rifle]\nband = [2, 9]\nreach = 9")
    squad = written(tmp_path / "old.toml", squad_text(arm='{ extends = "rifle", reach = 7 }'))
    result = dicemech("check", squad, "--rules", longer, "--json")
    assert not result.json["stock"]
    assert "read with the classic parts" in result.err
