"""A user's bot that hangs or crashes costs only its own battles."""

import json

import pytest

from dicemech.game.content.saves import load_save
from dicemech.game.lab.folder import RunFolder
from tests.cli.run import dicemech
from tests.cli.test_sim import rows_of

CRASH, HANG = "ended its process (exit status 3)", "took more than 3 s (--bot-seconds)"


def sim(bot, out, *options):
    match = ("--bot-a", f"py:tests.lab.bots.{bot}", "--bot-b", "random", "--games", 4)
    return dicemech("sim", *match, "--out", out, "--json", *options)


@pytest.mark.parametrize(
    ("bot", "jobs", "seconds", "cause"),
    [("Sleeper", 1, 3, HANG), ("Spinner", 2, 3, HANG), ("Deserter", 1, 60, CRASH), ("Deserter", 2, 0, CRASH)],
)
def test_it_is_an_error_like_any_other(tmp_path, bot, jobs, seconds, cause):
    raised = sim("Faulty", tmp_path / "raised", "--jobs", 1, "--bot-seconds", 0)
    result = sim(bot, tmp_path / "run", "--jobs", jobs, "--bot-seconds", seconds)
    assert result.status == 1
    assert json.loads(result.out)["digest"] == json.loads(raised.out)["digest"]

    rows = rows_of(tmp_path / "run")
    failed = [row for row in rows if row["error"]]
    assert 0 < len(failed) < len(rows) == 4
    for row in failed:
        error = f"the bot py:tests.lab.bots.{bot} (A), while choosing, {cause}"
        assert row["error"] == error
        assert f"game {row['game']}, seed {row['seed']}: {error}" in result.err
        name = f"replays/error-{row['game']}.json"
        assert load_save(tmp_path / "run" / name).record == load_save(tmp_path / "raised" / name).record


def test_a_resumed_run_keeps_its_crashes_and_each_can_be_replayed(tmp_path, monkeypatch):
    whole, add = sim("Deserter", tmp_path / "whole", "--jobs", 1), RunFolder.add

    def add_and_stop(*arguments):
        add(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(RunFolder, "add", add_and_stop)
        assert sim("Deserter", tmp_path / "cut", "--jobs", 1).status == 130
    resumed = sim("Deserter", tmp_path / "cut", "--jobs", 2)
    assert "2 battles are already played" in resumed.err
    assert (resumed.out, rows_of(tmp_path / "cut")) == (whole.out, rows_of(tmp_path / "whole"))

    game = json.loads(whole.out)["failures"][0]["game"]
    assert (
        CRASH in dicemech("balance", "replay", tmp_path / "cut", game, "--trust-bots", "--json").json["error"]
    )


def test_one_that_crashes_as_it_loads_is_refused_before_anything_is_written(tmp_path):
    assert f"Unmakeable, while loading, {CRASH}" in sim("Unmakeable", tmp_path / "run").refusal
    assert not (tmp_path / "run").exists()
