"""`sim` with a scenario, with fixed spawns, and with three or four sides."""

import json
import shutil
from collections import Counter
from itertools import permutations

import pytest

from dicemech.game.battle.objective import endings_of
from dicemech.game.content.library import Library
from dicemech.game.content.saves import load_save
from dicemech.game.content.scenarios import load_scenario
from dicemech.game.content.search_path import SCENARIOS
from dicemech.game.lab.folder import RunFolder
from dicemech.game.lab.plan_file import read_plan
from dicemech.game.ui.art.terrain import stored_picture
from tests.cli.run import dicemech
from tests.cli.test_sim import rows_of, squad_named

QUICK = ("sim", "--bot", "brawler", "--jobs", 1)
THREE = ("--squad", "vanguard", "--squad", "swarm", "--squad", "titans")
FOUR = (*THREE, "--squad", "swarm")
NAME = "=<b>x</b> 機"

ALLIES = f"""
format = 1
name = "{NAME}"
briefing = "{NAME}"
map = "oasis"

[parts.pike]
kind = "weapon"
chain = "d6/d8"
damage = 2

[[sides]]
name = "North"
team = "{NAME}"
budget = 400
squad = "vanguard"

[[sides]]
name = "East"
team = "{NAME}"
mechs = ["gunner"]

[[sides]]
name = "South"
mechs = [{{ extends = "warden", right_arm = "pike" }}]

[[objectives]]
type = "survive"
team = "South"
round = 3
"""


@pytest.fixture
def allies(tmp_path):
    (file := tmp_path / "allies.toml").write_text(ALLIES, encoding="utf-8")
    return file


@pytest.mark.parametrize("path", SCENARIOS.shipped_files(), ids=lambda path: path.stem)
def test_each_shipped_scenario_adds_up_and_its_replays_have_its_art(tmp_path, path):
    loaded, out = load_scenario(Library.open(), path), tmp_path / "run"
    summary = dicemech(*QUICK, "--scenario", path.stem, "--games", 2, "--out", out, "--json").json
    assert summary["errors"] == 0
    assert list(summary["endings"])[:3] == ["elimination", "zone", "round_limit"]
    assert set(endings_of(loaded.setup)) <= set(summary["endings"])
    assert sum(summary["endings"].values()) == 2
    teams = summary["scenario"]["teams"]
    assert {key: sum(team["wins"].values()) for key, team in teams.items()} == summary["wins"]
    report = (out / "report.html").read_text("utf-8")
    assert all(need.split()[0] in report for team in teams.values() for need in team["needs"])
    save = load_save(out / "replays" / "typical.json")
    assert save.record.setup == loaded.setup
    assert stored_picture(loaded.setup.board, save.map) == loaded.map.picture


def test_a_team_is_all_its_sides_and_never_swaps(tmp_path, allies):
    out, squad = tmp_path / "run", squad_named(tmp_path / "mine.toml", "Mine")
    options = ("--a", squad, "--bot-b", "random", "--games", 4, "--out", out, "--json")
    summary = dicemech(*QUICK, "--scenario", allies, *options).json
    rows = rows_of(out)
    assert len({row["seed"] for row in rows}) == 4
    assert {(row["spawn_a"], row["scenario"]) for row in rows} == {("1", f"'{NAME}")}
    assert rows[0]["squad_a"].startswith("Mine + ")
    assert summary["first_spawn_score"] == summary["score_a"]
    assert "<b>x" not in (out / "report.html").read_text("utf-8")
    allies.unlink()
    for row in rows:
        save = load_save(out / dicemech("balance", "replay", out, row["game"], "--json").json["file"])
        assert save.seats == ("brawler", "brawler", "random")
        assert row["winner"] == {0: "a", 2: "b"}[save.record.snapshot.turn.outcome.winner]
    (batch,) = read_plan(out).batches
    assert batch.bot_seed(0, "a") != batch.bot_seed(0, "a", ally=1)


def test_set_reaches_a_scenarios_own_parts_and_says_when_it_does_nothing(allies):
    def run(change):
        return dicemech(*QUICK, "--scenario", allies, "--games", 4, "--json", "--set", change)

    changed, idle = run("parts.pike.chain=d12/d12/d12"), run("parts.mortar.damage=9")
    assert changed.err == ""
    assert changed.json["digest"] != idle.json["digest"]
    assert "parts.mortar.damage does nothing" in idle.err
    assert "its own objectives" in run("points_to_win=9").err
    assert run("round_limit=3").err == ""


@pytest.mark.parametrize(
    "match", [("--scenario", "ALLIES"), ("--spawns", "fixed"), THREE], ids=["scenario", "fixed", "three"]
)
def test_a_run_resumes_reruns_and_replays_without_its_archive(tmp_path, monkeypatch, allies, match):
    match = [allies if word == "ALLIES" else word for word in match]
    command = (*QUICK, *match, "--second-bot", "random", "--games", 5, "--json")
    out, add = tmp_path / "run", RunFolder.add

    def add_and_stop(*arguments):
        add(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(RunFolder, "add", add_and_stop)
        assert dicemech(*command, "--out", out).status == 130
    assert "different run" in dicemech(*QUICK, "--games", 5, "--out", out).refusal
    resumed = dicemech(*command, "--out", out)
    assert "2 battles are already played" in resumed.err
    assert resumed.json["second_opinion"]["games"] == 5
    assert resumed.json == json.loads((out / "summary.json").read_text("utf-8"))
    assert resumed.json == dicemech("balance", "rerun", out, "--jobs", 1, "--json").json
    assert "Mean rounds" in dicemech("balance", "rerun", out, "--jobs", 1).out
    shutil.rmtree(out / "battles")
    assert dicemech("balance", "replay", out, 4, "--json").json["digest"] == rows_of(out)[3]["digest"]


def test_fixed_spawns_keep_a_first_and_swap_is_the_default(tmp_path):
    command, out = (*QUICK, "--b", "swarm", "--games", 4, "--json"), tmp_path / "run"
    assert dicemech(*command).json == dicemech(*command, "--spawns", "swap").json
    fixed = dicemech(*command, "--spawns", "fixed", "--out", out).json
    assert [row["spawn_a"] for row in rows_of(out)] == ["1"] * 4
    assert fixed["first_spawn_score"] == fixed["score_a"]
    assert load_save(out / "replays" / "typical.json").record.setup.sides[1].squad.name == "Swarm"


def test_two_of_squad_are_a_and_b():
    command = (*QUICK, "--games", 2, "--json")
    assert dicemech(*command, *THREE[2:]).json == dicemech(*command, "--a", "swarm", "--b", "titans").json


@pytest.mark.parametrize(("squads", "letters", "games"), [(THREE, "abc", 6), (FOUR, "abcd", 24)])
def test_sides_take_the_spawns_in_every_order_and_the_shares_are_the_rows(tmp_path, squads, letters, games):
    out = tmp_path / "run"
    found = dicemech(*QUICK, *squads, "--games", games, "--set", "round_limit=3", "--out", out, "--json").json
    assert len(Library.open().map(found["map"]).board.spawns) == len(letters)
    rows, spawns = rows_of(out), "1234"[: len(letters)]
    orders = [tuple(row[f"spawn_{letter}"] for letter in letters) for row in rows]
    assert sorted(orders) == list(permutations(spawns))
    assert len({row["seed"] for row in rows}) == games
    won = [row for row in rows if row["winner"] != "draw"]
    for key, column, names in (("sides", "winner", letters), ("spawns", "winning_spawn", spawns)):
        wins = Counter(row[column] for row in won)
        assert [each["value"] for each in found[key]] == [wins[name] / len(won) for name in names]
    row = won[-1]
    record = load_save(out / dicemech("balance", "replay", out, row["game"], "--json").json["file"]).record
    winner = record.snapshot.turn.outcome.winner
    assert winner + 1 == int(row["winning_spawn"])
    assert record.setup.sides[winner].name == f"{row['squad_' + row['winner']]} ({row['winner'].upper()})"


def test_each_side_can_have_its_own_bot_and_the_run_stops_at_a_verdict():
    bots = ("--bot", "random", "--bot", "random", "--bot", "tactician")
    options = ("--spawns", "fixed", "--until-decided", "--set", "round_limit=4", "--jobs", 1, "--json")
    found = dicemech("sim", *THREE, *bots, *options).json
    assert found["games"] <= 200
    assert found["side_verdict"]["finding"] == "uneven"
    assert "C (Titans, tactician) on spawn 3 wins more" in found["side_verdict"]["text"]
    assert found["sides"] == found["spawns"]


def test_a_free_for_all_in_which_no_battle_finishes_still_has_a_report(tmp_path, monkeypatch):
    monkeypatch.setattr("dicemech.game.bots.brawler.Brawler.choose", lambda self, view: 1 / 0)
    result = dicemech(*QUICK, *THREE, "--games", 2, "--out", tmp_path / "run")
    assert result.status == 1
    assert "no battle finished" in (tmp_path / "run" / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("--scenario", "ALLIES", "--map", "crossing"), "its own map"),
        (("--scenario", "ALLIES", "--b", "swarm"), "--b: in =<b>x</b> 機, South has a fixed force"),
        (("--scenario", "ALLIES", "--spawns", "swap"), "never change places"),
        (("--scenario", "ALLIES", *THREE), "--a or --b"),
        (("--scenario", "convy"), "convoy"),
        (("--spawns", "rotate"), "fixed"),
        (("--squad", "swarm"), "2 to 4 sides, not for 1"),
        ((*FOUR, "--squad", "swarm"), "not for 5"),
        ((*THREE, "--a", "swarm"), "cannot go with --a"),
        ((*THREE, "--map", "crossing"), "spawns for 2 sides"),
        ((*THREE, "--bot", "random"), "once for all 3 sides"),
        (("--bot", "random", "--bot-a", "random"), "cannot go with --bot-a"),
    ],
)
def test_options_that_cannot_be_met_are_refused(tmp_path, allies, arguments, reason):
    arguments = (allies if word == "ALLIES" else word for word in arguments)
    assert reason in dicemech(*QUICK, *arguments, "--out", tmp_path / "run").refusal
    assert not (tmp_path / "run").exists()
