"""The first release's run folders. Once the bots have changed, a row is refused with the reason."""

import csv
import shutil

import pytest

from dicemech.game.bots.brawler import Brawler
from dicemech.game.bots.tactician import Tactician
from dicemech.game.content.saves import load_save
from dicemech.game.content.saves.format_1_state import format_1_digest
from tests.cli.run import dicemech
from tests.releases.stored_files import FIRST_RELEASE

TITANS = "sim", "--a", "titans", "--games", 12, "--seed", 4, "--jobs", 1


@pytest.fixture
def runs(tmp_path):
    return shutil.copytree(FIRST_RELEASE / "runs", tmp_path / "runs")


@pytest.fixture
def changed_bot(monkeypatch):
    monkeypatch.setattr(Tactician, "choose", lambda self, view: Brawler(1).choose(view))


def rows(run):
    with (run / "games.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def contents(run):
    return {file: file.read_bytes() for file in run.rglob("*") if file.is_file() and file.name != ".lock"}


def test_each_row_replays_identically_or_is_refused(runs, tmp_path):
    run = runs / "finished"
    before = contents(run)
    for row in rows(run):
        file = tmp_path / f"{row['game']}.json"
        result = dicemech("balance", "replay", run, row["game"], "--out", file)
        if result.status:
            assert "no longer plays out" in result.refusal
        else:
            assert format_1_digest(load_save(file).record.snapshot) == row["digest"]
    assert contents(run) == before


def test_the_stored_replays_outlast_a_change_of_bot(runs, changed_bot):
    run = runs / "finished"
    assert "no longer plays out" in dicemech("balance", "replay", run, 1).refusal
    digests = {row["digest"] for row in rows(run)}
    for name in ("typical", "longest", "upset"):
        assert dicemech("replay", run / "replays" / f"{name}.json", "--json").json["digest"] in digests


@pytest.mark.parametrize(
    ("change", "reason"), [(("--set", "parts.hammer.damage=1"), "differs"), ((), "plays out differently")]
)
def test_a_resume_that_would_mix_two_games_offers_the_stored_plan(
    runs, tmp_path, changed_bot, change, reason
):
    run = runs / "stopped-titans"
    before = contents(run)
    refusal = dicemech(*TITANS, "--rules", "classic", *change, "--out", run).refusal
    assert reason in refusal
    assert f"dicemech balance rerun {run} --out" in refusal
    afresh = dicemech("balance", "rerun", run, "--jobs", 1, "--out", tmp_path / "new", "--json").json
    assert afresh == dicemech(*TITANS, "--rules", "classic", "--out", tmp_path / "same", "--json").json
    assert contents(run) == before
