import socket
import subprocess
import sys

import pytest

from dicemech.game.errors import InputError
from dicemech.game.lab.cluster import dask_workers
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


def test_a_dask_cluster_gives_the_same_digest_though_a_worker_is_killed(tmp_path, monkeypatch):
    from distributed import LocalCluster

    grave, match = tmp_path / "grave", {"games": 20, "bot_a": "py:tests.lab.bots.Mortal"}
    monkeypatch.setenv("GRAVE", str(grave))
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster:
        with dask_workers(cluster.scheduler_address, plan(**match).bots, 0, pytest.fail) as workers:
            (tally,) = run(plan(**match), workers)
        # Closing would race with the restart of the dead worker.
        cluster.wait_for_workers(2, timeout=120)
    assert grave.exists()
    assert tally.errors == 0
    assert tally == played(**match)


def test_a_scheduler_that_does_not_answer_is_reported(monkeypatch):
    monkeypatch.setattr("dicemech.game.lab.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with (
            pytest.raises(InputError, match="no Dask scheduler answers"),
            dask_workers(address, (), 0, pytest.fail),
        ):
            pass
