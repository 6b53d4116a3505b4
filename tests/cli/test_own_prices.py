"""`balance prices` on the pieces that a designer's squad brings."""

import pytest

from tests.cli.run import dicemech
from tests.content.samples import MECH, PIECES, SQUAD, changed, written

QUICK = ("--games", 2, "--jobs", 1, "--map", "crossing", "--bot", "random", "--set", "round_limit=1")


def priced(squad, only):
    prices = dicemech("balance", "prices", *QUICK, "--squad", squad, "--only", only, "--json").json["prices"]
    return {price["name"]: price for price in prices if price["kind"] != "die"}


@pytest.mark.parametrize("only", ["laser", "parts"])
def test_the_starter_squads_laser(tmp_path, only):
    dicemech("new", "squad", tmp_path / "mine.toml")
    laser = priced(tmp_path / "mine.toml", only)["Laser"]
    fielded = dicemech("check", tmp_path / "mine.toml", "--json").json["mechs"][2]["parts"]["right_arm"]
    assert (laser["cost"], laser["games"], laser["copies"]) == (fielded["points"], 2, 3)


def test_pieces_from_a_mechs_file_and_from_a_table(tmp_path):
    zapper = ('extends = "pop_gun"', 'extends = "pop_gun", name = "Zapper"')
    written(tmp_path / "one.toml", changed(MECH, zapper) + PIECES.replace("[items.", "[item."))
    squad = written(tmp_path / "crew.toml", 'mechs = ["one.toml", "warden"]')
    prices = priced(squad, "pop_gun,zapper,charm,calm")
    assert {name: price["games"] for name, price in prices.items()} == dict.fromkeys(
        ["Pop Gun", "Zapper", "Charm", "Calm"], 2
    )


def test_a_changed_part_is_priced_beside_the_shipped_one(tmp_path):
    prices = priced(written(tmp_path / "crew.toml", f"{SQUAD}\n[parts.rifle]\ncost = 500"), "rifle")
    assert list(prices) == ["Rifle", "Rifle of Café Crew"]
    assert prices["Rifle"]["cost"] < 500 < prices["Rifle of Café Crew"]["cost"]


def test_the_commonest_arm_is_still_measured_if_it_is_the_designers(tmp_path):
    text = SQUAD.replace('{ extends = "pop_gun", chain = "d4/d10" }', '"pop_gun"')
    squad = written(tmp_path / "crew.toml", changed(text, ('"pop_gun"', '"sword"')))
    assert priced(squad, "pop_gun")["Pop Gun"]["against"] == "Sword"
