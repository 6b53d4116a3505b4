import csv
import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from dicemech.game.errors import InputError
from dicemech.game.lab.folder import open_run
from dicemech.game.lab.plan import FORMAT
from dicemech.game.lab.plan_file import read_plan
from dicemech.game.lab.replays import replay_from
from dicemech.game.lab.runner import run
from dicemech.game.lab.sim import plan_sim
from dicemech.game.lab.workers import Workers
from tests.lab.bots import Fickle
from tests.lab.samples import batch, plan
from tests.lab.stored_run import STORED


def run_in(path, planned, stop_after=None):
    done = []

    def advance(games):
        done.append(games)
        if sum(done) == stop_after:
            raise KeyboardInterrupt

    with open_run(path, planned, Workers()) as folder:
        done.append(sum(tally.games for tally in folder.tallies))
        return run(planned, Workers(), folder, advance), done


def contents(path):
    return {file.name: file.read_bytes() for file in path.rglob("*") if file.is_file()}


@pytest.mark.parametrize("stop_after", [2, 7, 9])
def test_a_resumed_run_is_the_same_run(tmp_path, stop_after):
    planned = plan_sim(batch(games=7, detail="choices"), "random")
    whole, _ = run_in(tmp_path / "whole", planned)
    with pytest.raises(KeyboardInterrupt):
        run_in(tmp_path / "cut", planned, stop_after)
    with (tmp_path / "cut" / "games.csv").open("a") as rows:
        rows.write("99,half a row that a kill left")

    resumed, done = run_in(tmp_path / "cut", planned)
    assert done[0] == stop_after
    assert resumed == whole
    assert (tmp_path / "cut" / "games.csv").read_bytes() == (tmp_path / "whole" / "games.csv").read_bytes()


def without_later_measures(tally):
    """The stored runs are older than the `wear` row, the count of stalls and most of the pieces' figures."""
    wear = ("attacks", "limb attacks", "worn attacks", "rams", "limbs wrecked", "whole limbs wrecked")
    later = (*wear, "sudden losses", "fought", "stalled", "battles with usage")
    figures = ("mech ", "effect ", "ability ", "item ", "weapon copies", "weapon survivors")

    def kept(measure):
        return measure not in later and not measure.startswith(figures)

    return replace(
        tally,
        counts={key: value for key, value in tally.counts.items() if kept(key[0])},
        records={key: value for key, value in tally.records.items() if kept(key[0])},
        ratios={key: value for key, value in tally.ratios.items() if kept(key)},
    )


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_run_of_each_format_resumes_and_replays(tmp_path, version):
    stored = shutil.copytree(STORED / f"format-{version}", tmp_path / "stored")
    planned = read_plan(stored)
    (resumed,), done = run_in(stored, planned)
    assert done == [2, 2]
    fresh = tmp_path / "fresh"
    (whole,), _ = run_in(fresh, planned)
    assert without_later_measures(whole) == without_later_measures(resumed)
    assert (stored / "games.csv").read_bytes() == (fresh / "games.csv").read_bytes()
    assert (stored / "run.json").read_bytes() == (STORED / f"format-{version}" / "run.json").read_bytes()
    for game in (1, 4):
        assert replay_from(stored, game, trust_bots=True).digest == replay_from(fresh, game).digest


def test_a_decided_run_stays_stopped(tmp_path):
    planned = plan(0.45, games=1000)
    (tally,), _ = run_in(tmp_path, planned)
    assert run_in(tmp_path, planned) == ([tally], [tally.games])


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"seed": 2}, "seed"), ({"games": 4}, "number of games"), ({"bot_b": "random"}, "bot B")],
)
def test_a_different_run_is_refused_and_left_alone(tmp_path, change, reason):
    run_in(tmp_path, plan(games=2))
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"different run .its {reason} differs"):
        run_in(tmp_path, plan(**{"games": 2} | change))
    assert contents(tmp_path) == before


def test_a_changed_bot_is_noticed(tmp_path, monkeypatch):
    planned = plan(games=2, bot_a="py:tests.lab.bots.Fickle")
    run_in(tmp_path, planned)
    monkeypatch.setattr(Fickle, "edits", 1)
    with pytest.raises(InputError, match="plays out differently"):
        run_in(tmp_path, planned)
    shutil.rmtree(tmp_path / "battles")
    with pytest.raises(InputError, match="no longer plays out"):
        replay_from(tmp_path, 1, trust_bots=True)


def test_a_change_that_shows_only_in_a_later_batch_is_noticed(tmp_path, monkeypatch):
    planned = plan_sim(batch(games=6), "py:tests.lab.bots.Fickle")
    with pytest.raises(KeyboardInterrupt):
        run_in(tmp_path, planned, 8)
    monkeypatch.setattr(Fickle, "edits", 1)
    with pytest.raises(InputError, match="game 8 now plays out differently"):
        run_in(tmp_path, planned)


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("run.json", json.dumps({"kind": "dicemech run", "format": 99}), "newer Dicemech"),
        ("run.json", '{"kind": "dicemech run", "bat', "damaged"),
        ("progress.msgpack", "rubbish", "damaged"),
        ("games.csv", "my notes", "has been changed"),
    ],
)
def test_a_damaged_or_newer_folder_is_refused_and_left_alone(tmp_path, name, text, reason):
    run_in(tmp_path, plan(games=2))
    (tmp_path / name).write_text(text)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=reason):
        run_in(tmp_path, plan(games=2))
    assert contents(tmp_path) == before


def test_someone_elses_report_is_not_overwritten(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(InputError, match=r"report\.html"):
        run_in(tmp_path, plan())
    assert contents(tmp_path) == {"report.html": b"mine"}


def test_a_run_goes_on_while_another_program_holds_its_progress(tmp_path, monkeypatch):
    replace, warnings = Path.replace, []

    def refuse(draft, path):
        if path.name == "progress.msgpack":
            raise PermissionError(13, "Access is denied", str(draft))
        return replace(draft, path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        patch.setattr("time.sleep", lambda seconds: None)
        with open_run(tmp_path, plan(), Workers(), warnings.append) as folder:
            tallies = run(plan(), Workers(), folder, lambda games: folder.save())
    (warning,) = warnings
    assert "progress.msgpack: cannot be written: Access is denied" in warning
    rows = (tmp_path / "games.csv").read_bytes()
    assert run_in(tmp_path, plan())[0] == tallies
    assert (tmp_path / "games.csv").read_bytes() == rows


def test_two_runs_cannot_share_a_folder(tmp_path):
    with open_run(tmp_path, plan(), Workers()), pytest.raises(InputError, match="another run is writing"):
        run_in(tmp_path, plan())


def test_every_row_gives_its_replay_even_after_a_spreadsheet_has_sorted_them(tmp_path):
    run_in(tmp_path, plan_sim(batch(games=3), "random"))
    with (tmp_path / "games.csv").open() as file:
        rows = list(csv.DictReader(file))
    with (tmp_path / "games.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows[::-1])
    assert len(rows) == 6
    for row in rows:
        save = replay_from(tmp_path, int(row["game"])).save
        assert (save.digest, save.record.seed) == (row["digest"], int(row["seed"]))


def test_a_folder_cannot_run_code_by_itself(tmp_path):
    run_in(tmp_path, plan(games=2, bot_b="py:tests.lab.bots.Wanderer"))
    shutil.rmtree(tmp_path / "battles")
    with pytest.raises(InputError, match="--trust-bots"):
        replay_from(tmp_path, 2)
    assert replay_from(tmp_path, 2, trust_bots=True).save.seats == ("py:tests.lab.bots.Wanderer", "brawler")
