import lzma
import shutil

import msgspec
import pytest

from dicemech.game.battle.controller import Battle
from dicemech.game.bots import Bot
from dicemech.game.content.library import Library
from dicemech.game.errors import InputError
from dicemech.game.lab import archive
from dicemech.game.lab.batch import Arena
from dicemech.game.lab.play import Job, play_one
from dicemech.game.lab.replays import replay_from
from dicemech.game.lab.sim import plan_sim
from tests.cli.run import dicemech
from tests.lab.samples import batch, plan
from tests.lab.test_folder import run_in


def true_records(planned, games):
    located = (planned.locate(game) for game in games)
    return [play_one(Job(match), index)[1].record() for match, index in located]


def stored_records(path, games):
    return [replay_from(path, game).save.record for game in games]


def test_every_row_is_shown_with_no_bot_and_no_rule(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "_BLOCK_BATTLES", 4)
    planned, games = plan_sim(batch(games=5, bot_b="py:tests.lab.bots.Faulty"), "random"), range(1, 11)
    assert run_in(tmp_path, planned)[0][0].errors
    expected = true_records(planned, games)
    monkeypatch.delattr(Battle, "__init__")
    monkeypatch.delattr(Bot, "__init__")
    assert stored_records(tmp_path, games) == expected


def test_a_resumed_run_holds_each_battle_once(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "_BLOCK_BATTLES", 3)
    planned = plan(games=10)
    with pytest.raises(KeyboardInterrupt):
        run_in(tmp_path, planned, 4)
    # As if a kill had come after this block was written, and before the progress was.
    shutil.copy(tmp_path / "battles" / "1.xz", tmp_path / "battles" / "7.xz")
    run_in(tmp_path, planned)
    assert stored_records(tmp_path, range(1, 11)) == true_records(planned, range(1, 11))


def test_the_games_after_a_batch_that_stopped_early_keep_their_numbers(tmp_path):
    planned = plan_sim(batch(games=1000), "random", 0.45)
    first, _ = run_in(tmp_path, planned)[0]
    assert first.games < 1000
    assert stored_records(tmp_path, [first.games, 1001]) == true_records(planned, [first.games, 1001])


def test_a_battle_takes_under_two_kilobytes(tmp_path):
    # Classic, so that this measures the packing and not how long today's battles are.
    classic = Library.open("classic")
    content = {"ruleset": classic.ruleset, "arena": Arena(classic.map().board)} | dict.fromkeys(
        "ab", classic.squad()
    )
    run_in(tmp_path, plan(games=100, bot_a="tactician", bot_b="tactician", **content))
    assert sum(file.stat().st_size for file in (tmp_path / "battles").iterdir()) < 100 * 2048


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:200] + b"x" + data[201:], "damaged"),
        (lambda _: lzma.compress(msgspec.msgpack.encode({"format": 99})), "newer Dicemech"),
    ],
)
def test_a_damaged_block_is_named(tmp_path, damage, cause):
    run_in(tmp_path, plan(games=2))
    block = tmp_path / "battles" / "1.xz"
    block.write_bytes(damage(block.read_bytes()))
    with pytest.raises(InputError, match=cause):
        replay_from(tmp_path, 1)
    block.unlink()
    assert stored_records(tmp_path, [1]) == true_records(plan(games=2), [1])


def test_another_runs_battles_are_not_passed_off_as_these(tmp_path):
    for seed in (1, 2):
        run_in(tmp_path / str(seed), plan(games=2, seed=seed))
    shutil.copy(tmp_path / "2" / "battles" / "1.xz", tmp_path / "1" / "battles")
    with pytest.raises(InputError, match="game 1 is not as it was stored"):
        replay_from(tmp_path / "1", 1)


def test_a_study_is_played_afresh_from_its_folder(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    study = (
        "balance",
        "league",
        "--squad",
        "swarm",
        "--squad",
        "titans",
        "--map",
        "crossing",
        "--bot",
        "brawler",
    )
    league = dicemech(*study, "--games", 4, "--jobs", 1, "--out", old, "--json").json
    assert f"balance rerun {old}" in dicemech(*study, "--games", 6, "--out", old).refusal
    assert "choose another --out" in dicemech("balance", "rerun", old, "--out", old).refusal
    (matchup,) = dicemech("balance", "rerun", old, "--jobs", 1, "--out", new, "--json").json["matchups"]
    assert matchup["score_a"] == league["pairings"][0]["score_a"]
    assert (new / "games.csv").read_bytes() == (old / "games.csv").read_bytes()
    assert matchup["label"] in (new / "report.html").read_text(encoding="utf-8")
