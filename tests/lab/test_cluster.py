import os
import socket
import sys
from subprocess import PIPE, Popen

import pytest
from distributed import LocalCluster

from dicemech.game.errors import InputError
from dicemech.game.lab.cluster import dask_workers
from dicemech.game.lab.runner import run
from tests.cli.run import PROGRAM, dicemech
from tests.lab.samples import plan, played

OWN_BOT = """
from dicemech.game.api import Bot
from own_weights import FIRST

class Own(Bot):
    def choose(self, view):
        return self.random.choice(view.legal_actions()[FIRST:])
"""


def local_cluster(workers, **options):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        **options,
    )


def on(cluster, planned, bot_seconds=0):
    return dask_workers(cluster.scheduler_address, planned.bots, bot_seconds, pytest.fail)


def test_the_tally_is_the_same_though_a_worker_is_killed():
    planned, pids = plan(games=20), []

    def kill_one(games):
        if games and pids:
            os.kill(pids.pop(), 9)

    with local_cluster(2) as cluster:
        pids.append(cluster.workers[0].pid)
        with on(cluster, planned) as workers:
            (tally,) = run(planned, workers, advance=kill_one)
        # Closing would race with the restart of the dead worker.
        cluster.wait_for_workers(2, timeout=120)
    assert not pids
    assert tally == played(games=20)


def test_a_scenario_and_three_sides_are_the_same_on_a_cluster():
    with local_cluster(1, processes=False, protocol="tcp") as cluster:
        for match in (("--scenario", "two_forts"), ("--squad", "swarm") * 3):
            command = ("sim", *match, "--bot", "brawler", "--games", 4, "--json")
            there = dicemech(*command, "--scheduler", cluster.scheduler_address).json
            assert there == dicemech(*command, "--jobs", 1).json


@pytest.mark.parametrize(("bot", "cause"), [("Sleeper", "took more than 3 s"), ("Deserter", "exit status 3")])
def test_a_bot_that_hangs_or_crashes_costs_only_its_battles(bot, cause):
    planned = plan(games=4, bot_a=f"py:tests.lab.bots.{bot}")
    with local_cluster(1, processes=False, protocol="tcp") as cluster, on(cluster, planned, 3) as workers:
        (tally,) = run(planned, workers)
    assert tally.digest == played(games=4, bot_a="py:tests.lab.bots.Faulty").digest
    assert {cause in failure.error for failure in tally.failures} == {True}


def test_a_worker_that_joins_late_with_other_code_is_named(tmp_path, monkeypatch):
    (tmp_path / "own_bot.py").write_text(OWN_BOT)
    (tmp_path / "own_weights.py").write_text("FIRST = 0")
    monkeypatch.syspath_prepend(tmp_path)
    planned = plan(games=40, bot_a="py:own_bot.Own")
    with local_cluster(1) as cluster, on(cluster, planned) as workers:
        assert run(planned, workers)[0].errors == 0
        (tmp_path / "own_weights.py").write_text("FIRST = -1")
        cluster.scale(2)
        cluster.wait_for_workers(2, timeout=120)
        with pytest.raises(InputError, match=r"differs from this machine's, in own_weights$") as refusal:
            run(planned, workers)
        assert cluster.workers[1].worker_address in str(refusal.value)


def test_a_scheduler_that_dies_gets_one_line_of_blame():
    local = ("--host", "127.0.0.1", "--port", "0", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    command = [sys.executable, "-m", "distributed.cli.dask_scheduler", *local]
    with Popen(command, stderr=PIPE, text=True) as scheduler:
        try:
            address = next(line.split()[-1] for line in scheduler.stderr if "Scheduler at:" in line)
            sim = Popen([*PROGRAM, "sim", "--scheduler", address], stderr=PIPE, text=True)
            assert "no workers yet" in sim.stderr.readline()
        finally:
            scheduler.kill()
    with sim:
        assert sim.stderr.read() == f"Error: --scheduler: the scheduler at {address} has stopped answering\n"
    assert sim.returncode == 2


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
