import json
import re

import pytest

from tests.cli.run import dicemech
from tests.cli.test_sim import rows_of, squad_named

NAME = r"<b>x</b> $\y$ 機"
QUICK = ("--games", 2, "--jobs", 1)
ONE_MAP = ("--map", "crossing", "--bot", "brawler")


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (("league", "--squad", "MINE", "--squad", "swarm", *ONE_MAP), NAME),
        (("sweep", "round_limit", "3..4", "--a", "MINE"), "Mean rounds"),
        (("map", "gulch", "--squad", "MINE", "--bot", "brawler"), NAME),
        (("prices", "--only", "Scope,sword", "--squad", "MINE", *ONE_MAP, "--games", 24), "Sword"),
        (("health", "--squad", "MINE", "--squad", "swarm", *ONE_MAP), f"{NAME} against the field"),
    ],
)
def test_each_study_has_a_table_json_and_a_report_that_leads_to_battles(tmp_path, command, says):
    squad, out = squad_named(tmp_path / "mine.toml", NAME), tmp_path / "run"
    name, *options = (squad if word == "MINE" else word for word in command)
    result = dicemech("balance", name, *QUICK, *options, "--out", out)
    assert result.status == 0, result.err
    assert says in result.out
    rows = rows_of(out)
    assert json.loads((out / "summary.json").read_text("utf-8"))["games"] == len(rows)

    report = (out / "report.html").read_text("utf-8")
    assert "<b>x" not in report
    games = {int(game) for game in re.findall(r'data-game="([^"]*)"', report)}
    assert games
    assert games <= {int(row["game"]) for row in rows}
    assert (
        dicemech("balance", "replay", out, max(games), "--json").json["digest"]
        == rows[max(games) - 1]["digest"]
    )


def test_health_runs_only_the_rows_asked_for():
    figures = dicemech("balance", "health", "--only", "zone, HITS", *ONE_MAP, *QUICK, "--json").json[
        "figures"
    ]
    assert {figure["row"] for figure in figures} == {"zone", "hits"}


def test_health_of_one_squad_leaves_out_the_comparison():
    arguments = ("balance", "health", "--squad", "swarm", *ONE_MAP, *QUICK, "--json", "--only")
    result = dicemech(*arguments, "zone,squads")
    assert {figure["row"] for figure in result.json["figures"]} == {"zone"}
    assert "left out" in result.err
    assert "at least two" in dicemech(*arguments, "squads").refusal


def test_a_sweep_changes_the_value_and_matches_sim():
    bots = ("--bot-a", "brawler", "--bot-b", "random", "--games", 4, "--jobs", 1, "--json")
    points = dicemech("balance", "sweep", "round_limit", 1, 9, *bots).json["points"]
    assert points[0]["rounds"]["value"] == 1
    assert (
        points[1]["rounds"]["value"] == dicemech("sim", "--set", "round_limit=9", *bots).json["mean_rounds"]
    )


def test_a_sweep_warns_when_it_cannot_show_anything():
    arguments = ("balance", "sweep", "parts.rifle.damage", "1..2", *QUICK)
    assert "both sides are the same" in dicemech(*arguments).err
    assert "both sides are the same" not in dicemech(*arguments, "--only-a").err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("health", "--only", "aming"), "aiming"),
        (("prices", "--only", "rifel"), "rifle"),
        (("league", "--squad", "swarm"), "at least two"),
        (("sweep", "round_limt", "3"), "round_limit"),
        (("sweep", "round_limit", "3", "--only-a"), "same rules"),
        (("replay", "nowhere", "1"), "not a run folder"),
    ],
)
def test_bad_input_is_refused(arguments, reason):
    assert reason in dicemech("balance", *arguments).refusal
