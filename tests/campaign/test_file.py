import pytest

from tests.campaign.samples import CAMPAIGN, SCENARIO, written
from tests.cli.run import dicemech
from tests.manual import example


def test_the_shipped_campaigns_are_listed_with_no_warning():
    result = dicemech("list", "campaigns", "--json")
    assert {row["name"]: len(row["stages"]) for row in result.json} == {"river_war": 4, "scrap_winter": 5}
    assert result.err == ""


def test_the_starter_works_as_it_is_and_is_found_in_the_data_folder(data_folder):
    path = data_folder / "campaigns" / "mine"
    assert dicemech("new", "campaign", path).status == 0
    assert dicemech("check", "mine", "--json").json["kind"] == "campaign"
    assert dicemech("balance", "campaign", "mine", "--games", 1, "--json").json["games"] == 1
    assert "exists already" in dicemech("new", "campaign", path).refusal


def test_the_manuals_example_works(tmp_path):
    path = written(tmp_path, example("campaigns.md", "[[stages]]"))
    assert len(dicemech("check", path, "--json").json["stages"]) == 3


def test_every_mistake_is_named_at_once(tmp_path):
    (tmp_path / "fixed.toml").write_text(SCENARIO.replace("budget = 340", 'squad = "swarm"') % 1)
    (tmp_path / "broken.toml").write_text(SCENARIO.replace("smelter", "smeltr") % 99)
    text = """
        aid = 101
        pey = 3
        market = ["jackl"]
        sides = [{ name = "One", squad = "vangard" }, { name = "one" }]
        [[stages]]
        battles = [{ scenario = "plain.toml", first_team = "picker" }]
        [[stages]]
        stars = 0
        battles = ["fixed.toml"]
        [[stages]]
        battles = ["broken.toml", { scenario = "nowhere.toml", first_team = "Three" }]
        [[stages]]
        battles = ["two_forts", 7]
        [[stages]]
    """
    refusal = dicemech("check", written(tmp_path, text)).refusal
    for words in (
        *("aid: needs a whole number from 0 to 100", "pey", "jackl", "vangard", "is taken"),
        *("nobody picks the first battle", "stage 2, stars", "needs two battles", "has a fixed force"),
        *("smeltr", "lost", "nowhere.toml", "Three", "has 4 sides", "stage 4, battle 2", "stage 5: it needs"),
    ):
        assert words in refusal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[stages]]\nbattles = "plain.toml"', "3 to 5 stages, not 1"),
        (CAMPAIGN + "[[stages]]\n" * 3, "more than the limit of 5"),
        (CAMPAIGN.replace('"jackal",', '"jackal",' * 6), "more than the limit of 6"),
        (CAMPAIGN + '[[sides]]\nname = "Alone"', "has two sides"),
        ("format = 2\n" + CAMPAIGN, "newer"),
    ],
)
def test_a_file_past_a_limit_is_refused(tmp_path, text, cause):
    assert cause in dicemech("check", written(tmp_path, text)).refusal


def test_a_campaign_and_a_scenario_are_told_apart(tmp_path):
    path = written(tmp_path)
    assert "looks like a scenario" in dicemech("balance", "campaign", tmp_path / "plain.toml").refusal
    assert "looks like a campaign" in dicemech("sim", "--a", path).refusal
