import subprocess
import sys

import pytest

from dicemech.game.errors import InputError
from dicemech.game.lab.runner import run
from dicemech.game.lab.workers import Workers, local_workers
from tests.lab.bots import die
from tests.lab.samples import plan, played


def test_a_pool_gives_the_same_tallies_and_stops_at_the_same_battle():
    plans = [plan(0.3, games=400, bot_b="random"), plan(games=21, detail="choices")]
    with local_workers(3) as workers:
        pooled = [run(each, workers) for each in plans]
    assert pooled == [run(each, Workers()) for each in plans]
    assert pooled[0][0].games < 400


def test_a_process_that_dies_once_changes_nothing(tmp_path, monkeypatch):
    grave, match = tmp_path / "grave", {"games": 4, "bot_a": "py:tests.lab.bots.Mortal"}
    monkeypatch.setenv("GRAVE", str(grave))
    with local_workers(2) as workers:
        (tally,) = run(plan(**match), workers)
    assert grave.exists()
    assert tally == played(**match)


def test_a_process_that_dies_outside_any_bot_is_reported():
    with pytest.raises(InputError, match="worker process died twice"), local_workers(1, 60) as workers:
        workers.call(die)


def test_a_worker_imports_nothing_heavy():
    code = "import sys, dicemech.game.cli.main, dicemech.game.lab.workers; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not set(imported.split()) & {"pygame", "scipy", "numpy", "matplotlib", "jinja2", "distributed"}
