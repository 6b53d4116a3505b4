import csv

import pytest

from tests.campaign.samples import CAMPAIGN, written
from tests.cli.run import dicemech
from tests.lab.test_cluster import local_cluster


@pytest.fixture
def balance(tmp_path):
    path = written(tmp_path, CAMPAIGN.replace("Short", "<b>Short</b>"))
    return lambda *more: dicemech("balance", "campaign", path, "--games", 4, "--jobs", 1, "--json", *more)


def test_the_answer_follows_the_seed_and_the_rules_but_not_where_it_is_played(balance):
    alone = balance().json
    assert alone["wins"]["a"] + alone["wins"]["b"] + alone["draws"] == 4
    assert set(alone["score_a"]) == set(alone["first_winner_score"]) == {"value", "low", "high"}
    assert balance("--jobs", 2).json == alone
    with local_cluster(1) as cluster:
        assert balance("--scheduler", cluster.scheduler_address).json == alone
    for change in (("--seed", 2), ("--set", "parts.rifle.damage=5"), ("--rules", "basic"), ("--b", "swarm")):
        assert balance(*change).json["digest"] != alone["digest"]


def test_a_is_the_first_side_and_the_figures_agree_with_the_rows(balance, tmp_path):
    found = balance("--bot-b", "random", "--a-without", "fit,grow", "--out", tmp_path / "run").json
    shares = found["refits"]["a"]["shares"]
    assert shares["grew_a_pilot"]["value"] == shares["fitted_salvage"]["value"] == 0
    with (tmp_path / "run" / "games.csv").open(encoding="utf-8-sig") as file:
        opening = [row for row in csv.DictReader(file) if row["stage"] == "1"]
    firsts = [row for row in opening if row["winner"] != "draw"]
    assert found["wins"]["a"] == sum(row["campaign_winner"] == "a" for row in opening)
    kept = sum(row["winner"] == row["campaign_winner"] for row in firsts)
    assert found["first_winner_score"]["value"] == kept / len(firsts)
    report = (tmp_path / "run" / "report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Short" in report and "<b>Short" not in report
    last = dicemech("check", max((tmp_path / "run" / "replays").iterdir()), "--json").json
    assert last["finished"]
    assert {side["name"]: side["player"] for side in last["sides"]} == {"West": "tactician", "East": "random"}


def test_a_run_that_was_killed_mid_line_resumes_to_the_same_answer(balance, tmp_path):
    out = tmp_path / "run"
    whole = balance("--out", out).json
    lines = (out / "campaigns.log").read_bytes()
    (out / "campaigns.log").write_bytes(lines[: len(lines) * 5 // 8])
    resumed = balance("--out", out)
    assert "2 campaigns are already played" in resumed.err
    assert resumed.json == whole
    assert (out / "campaigns.log").read_bytes() == lines
    assert "differs in its seed" in balance("--out", out, "--seed", 2).refusal
    assert "run of campaigns" in dicemech("balance", "replay", out, 1).refusal
    assert dicemech("sim", "--games", 2, "--out", out).status == 2
    assert (out / "campaigns.log").read_bytes() == lines


def test_a_bot_that_raises_is_reported_and_bad_input_is_refused(balance, tmp_path):
    result = balance("--bot-a", "py:tests.lab.bots.Broken", "--out", tmp_path / "run")
    assert result.status == 1 and "4 of the campaigns raised" in result.err
    assert "raised an error" in (tmp_path / "run" / "report.html").read_text(encoding="utf-8")
    assert "tactician" in balance("--bot", "tactitian").refusal
    assert "--a-without" in balance("--a-without", "sleep").refusal
