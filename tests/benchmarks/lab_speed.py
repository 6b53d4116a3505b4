"""How `sim` scales with cores, and what the lab adds: `python tests/benchmarks/lab_speed.py [GAMES]`."""

import json
import subprocess
import sys
import time

from dicemech.game.content.library import Library
from dicemech.game.lab.batch import Arena, Batch
from dicemech.game.lab.play import Job, play_one
from dicemech.game.lab.tally import Tally

SIM = [sys.executable, "-c", "from dicemech.game.cli.main import main; main()", "sim", "--json"]


def timed_sim(games, jobs):
    start = time.perf_counter()
    output = subprocess.run([*SIM, f"--games={games}", f"--jobs={jobs}"], capture_output=True, check=True)
    return time.perf_counter() - start, json.loads(output.stdout)["digest"]


def bookkeeping_seconds(pairs=2000):
    """For each battle: deriving its seeds and tallying its result."""
    library = Library.open()
    squad, arena = library.squad(), Arena(library.map().board)
    batch = Batch(
        ruleset=library.ruleset,
        arena=arena,
        a=squad,
        b=squad,
        bot_a="random",
        bot_b="random",
        games=2,
        seed=1,
    )
    pair, tally = [play_one(Job(batch), index)[0] for index in range(2)], Tally()
    start = time.process_time()
    for _ in range(pairs):
        for index in range(2):
            batch.dice_seed(index), batch.bot_seed(index, "a"), batch.bot_seed(index, "b")
        tally.add(batch, pair, 1)
    return (time.process_time() - start) / (2 * pairs)


def main():
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    print(f"start-up and 2 battles: {timed_sim(2, 1)[0]:.2f} s")
    print(f"bookkeeping: {bookkeeping_seconds() * 1e6:.0f} µs a battle")
    (one, digest), (two, other_digest) = timed_sim(games, 1), timed_sim(games, 2)
    print(f"{games} tactician battles: {one:.1f} s with one job, {two:.1f} s with two")
    print(f"speed-up: {one / two:.2f} (target: at least 1.8)")
    sys.exit(digest != other_digest or one / two < 1.8)


if __name__ == "__main__":
    main()
