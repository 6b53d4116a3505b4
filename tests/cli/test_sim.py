import csv
import json
import os
import re
import signal
import subprocess
import sys

import pytest

from dicemech.game import bots
from dicemech.game.cli.experiment import DEFAULT_BOT
from dicemech.game.content.saves import load_save
from tests.cli.run import dicemech, dicemech_process
from tests.lab.samples import batch

QUICK = ("sim", "--bot-a", "brawler", "--bot-b", "brawler", "--jobs", 1)


def rows_of(folder):
    with (folder / "games.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def squad_named(path, name):
    path.write_text(f'name = {json.dumps(name)}\nmechs = ["warden", "gunner"]', encoding="utf-8")
    return path


def test_the_default_bot_is_the_games():
    assert DEFAULT_BOT == bots.DEFAULT_BOT


@pytest.mark.parametrize("games", [1, 7])
def test_the_json_adds_up(games):
    summary = dicemech("sim", "--games", games, "--jobs", 1, "--json").json
    wins = summary["wins"]
    assert summary["games"] == wins["a"] + wins["b"] + summary["draws"] + summary["errors"] == games
    assert summary["score_a"] == (wins["a"] + summary["draws"] / 2) / games
    assert 0 <= summary["interval_a"][0] <= summary["score_a"] <= summary["interval_a"][1] <= 1
    assert list(summary["endings"]) == ["elimination", "zone", "round_limit"]
    assert sum(summary["endings"].values()) == games


def test_the_digest_is_the_same_for_any_jobs_and_hash_seed():
    arguments = ("sim", "--games", 6, "--b", "swarm", "--json", "--jobs")
    here = dicemech(*arguments, 1).json
    for jobs, hash_seed in [(1, "1"), (2, "2")]:
        assert json.loads(dicemech_process(*arguments, jobs, PYTHONHASHSEED=hash_seed).stdout) == here


def test_the_folder_agrees_with_the_summary_and_replays_after_the_squad_is_gone(tmp_path):
    squad, out = squad_named(tmp_path / "mine.toml", "Mine"), tmp_path / "run"
    summary = dicemech(*QUICK, "--a", squad, "--games", 9, "--out", out, "--json").json
    assert json.loads((out / "summary.json").read_text()) == summary

    rows = rows_of(out)
    scores = [float(row["score_a"]) for row in rows]

    def score_of(is_a):
        return sum(score if is_a(row) else 1 - score for row, score in zip(rows, scores, strict=True)) / 9

    assert summary["score_a"] == sum(scores) / 9
    assert summary["first_spawn_score"] == score_of(lambda row: row["spawn_a"] == "1")
    assert summary["first_initiative_score"] == score_of(lambda row: row["first_initiative"] == "a")
    assert summary["mean_rounds"] == sum(int(row["rounds"]) for row in rows) / 9
    assert summary["decisions"] == sum(int(row["decisions"]) for row in rows)

    replays = {file.stem: load_save(file).record for file in (out / "replays").iterdir()}
    assert set(replays) == {"typical", "upset", "longest"}
    assert replays["longest"].snapshot.turn.round == max(int(row["rounds"]) for row in rows)
    assert not re.search(r'(src|href)="(?!#)|url\((?!data:|#)', (out / "report.html").read_text("utf-8"))

    squad.unlink()
    file = dicemech("balance", "replay", out, 8, "--json").json["file"]
    assert dicemech("replay", file, "--verify", "--json").json["digest"] == rows[7]["digest"]
    assert "numbered from 1 to 9" in dicemech("balance", "replay", out, 10).refusal
    assert "already exists" in dicemech("balance", "replay", out, 7, "--out", file).refusal


def test_names_stay_text(tmp_path):
    a, b = squad_named(tmp_path / "a.toml", "<b>x</b> [red]Ёж"), squad_named(tmp_path / "b.toml", "=1+1")
    result = dicemech(
        *QUICK, "--a", a, "--b", b, "--games", 2, "--set", "round_limit=9", "--out", tmp_path / "run"
    )
    assert "<b>x</b> [red]Ёж" in result.out
    assert "=1+1" in result.out
    row = rows_of(tmp_path / "run")[0]
    assert (row["squad_a"], row["squad_b"]) == ("<b>x</b> [red]Ёж", "'=1+1")
    report = (tmp_path / "run" / "report.html").read_text("utf-8")
    assert "&lt;b&gt;x&lt;/b&gt; [red]Ёж" in report
    assert "<b>x" not in report
    assert "round_limit=9" in report


def test_excel_gets_a_marked_copy_of_the_rows_only_if_it_needs_one(tmp_path):
    dicemech(*QUICK, "--games", 2, "--out", tmp_path / "plain")
    assert not (tmp_path / "plain" / "games-excel.csv").exists()

    out, copy = tmp_path / "run", tmp_path / "run" / "games-excel.csv"
    arguments = (*QUICK, "--a", squad_named(tmp_path / "a.toml", "Ёж"), "--games", 2, "--out", out)
    dicemech(*arguments)
    assert rows_of(out)[0]["game"] == "1"
    assert copy.read_bytes() == b"\xef\xbb\xbf" + (out / "games.csv").read_bytes()
    copy.write_text("my sums")
    assert dicemech(*arguments).status == 0
    assert copy.read_text() == "my sums"


def test_a_change_to_a_part_that_nobody_carries_is_pointed_out(tmp_path):
    squad = squad_named(tmp_path / "mine.toml", "Mine")
    changes = ("parts.railgun.cost=1", "parts.rifle.band=2-30", "parts.rifle.reach=30", "round_limit=1")
    options = [word for change in changes for word in ("--set", change)]
    (warning,) = dicemech(*QUICK, "--a", squad, "--b", squad, "--games", 2, *options).err.splitlines()
    assert "parts.railgun.cost does nothing" in warning


def test_a_battle_that_raises_is_counted_and_reported_with_its_seed(tmp_path):
    result = dicemech(
        *QUICK, "--bot-a", "py:tests.lab.bots.Faulty", "--games", 12, "--out", tmp_path, "--json"
    )
    summary = json.loads(result.out)
    failed = [row for row in rows_of(tmp_path) if row["winner"] == "error"]
    assert result.status == 1
    assert 0 < summary["errors"] == len(failed) == 12 - sum(summary["wins"].values()) - summary["draws"] < 12
    assert f"seed {failed[0]['seed']}: RuntimeError: <i>lost</i> the plot (bots.py" in result.err
    assert "<i>lost" not in (tmp_path / "report.html").read_text("utf-8")
    assert load_save(tmp_path / "replays" / f"error-{failed[0]['game']}.json").record.snapshot.turn.round == 2


def test_a_run_of_nothing_but_errors_still_reports(tmp_path):
    result = dicemech(*QUICK, "--bot-a", "py:tests.lab.bots.Broken", "--games", 2, "--out", tmp_path)
    assert result.status == 1
    assert "no battle finished" in result.out
    assert json.loads((tmp_path / "summary.json").read_text())["score_a"] is None


@pytest.mark.parametrize("seconds", [0, 60], ids=["in this process", "in a worker"])
def test_a_bot_that_prints_does_not_spoil_the_json(seconds):
    chatty = ("--bot-a", "py:tests.lab.bots.Chatty", "--bot-seconds", seconds)
    ran = dicemech_process(*QUICK, *chatty, "--games", 2, "--json")
    assert json.loads(ran.stdout)["games"] == 2
    assert b"thinking" in ran.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("--games", 0), "--games"),
        (("--jobs", 0), "--jobs"),
        (("--bot-seconds", -1), "--bot-seconds"),
        (("--bot-seconds", "nan"), "--bot-seconds"),
        (("--scheduler", "127.0.0.1"), "not an address"),
        (("--scheduler", ""), "not an address"),
        (("--margin", "nan"), "--margin"),
        (("--margin", 0.05), "5 means 45-55%"),
        (("--bot-a", "tactican"), "tactician"),
        (("--second-bot", "nobody"), 'unknown bot "nobody"'),
        (("--b", "vangard"), "vanguard"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, arguments, reason):
    assert reason in dicemech(*QUICK, *arguments, "--out", tmp_path / "run").refusal
    assert not (tmp_path / "run").exists()


# It saves after every pair, and hears Ctrl-C even if the tests run as a background job.
WATCHED_PROGRAM = """
import signal
from dicemech.game.cli.main import main
from dicemech.game.lab import folder
signal.signal(signal.SIGINT, signal.default_int_handler)
add = folder.RunFolder.add
def add_and_report(self, batch, tally, *rest):
    add(self, batch, tally, *rest)
    self.save()
    print(tally.games, flush=True)
folder.RunFolder.add = add_and_report
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_and_a_kill_both_resume_to_the_same_digest(tmp_path):
    arguments = [
        "sim",
        "--bot-b",
        "brawler",
        "--bot-a",
        "py:tests.lab.bots.Staller",
        "--games",
        "12",
        "--json",
    ]

    def stopped_by(stop, games):
        """The run cannot get past this many games, however late the signal comes."""
        process = subprocess.Popen(
            [sys.executable, "-c", WATCHED_PROGRAM, *arguments, "--out", tmp_path, "--jobs", "2"],
            env=os.environ | {"STALLING_SEED": str(batch(seed=1).bot_seed(games, "a"))},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        assert f"{games}\n" in process.stdout, process.stderr.read()
        stop(process.pid)
        # The workers hold the pipes too, so this returns only when they have gone as well.
        return process.communicate(timeout=120)[1], process.returncode

    message, status = stopped_by(lambda pid: os.killpg(pid, signal.SIGINT), games=2)
    assert (message.strip(), status) == ("Stopped. Run the same command again to carry on.", 130)
    assert stopped_by(lambda pid: os.kill(pid, signal.SIGKILL), games=6)[1] == -signal.SIGKILL

    resumed = dicemech(*arguments, "--out", tmp_path)
    assert "6 battles are already played" in resumed.err
    assert resumed.json["digest"] == dicemech(*arguments).json["digest"]
    assert [int(row["game"]) for row in rows_of(tmp_path)] == list(range(1, 13))
