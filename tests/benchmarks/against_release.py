"""Tactician battles a CPU second, side by side: `python tests/benchmarks/against_release.py PYTHON`.

PYTHON has the first release installed, whose standard rules are today's classic, so both play the very same
battles. The two take turns, since a shared machine's speed drifts.
"""

import statistics
import subprocess
import sys

ROUNDS, BATTLES = 300, 10
PLAYER = f"""
import itertools, sys, time
from dicemech.game.api import Battle, load_setup, make_bot, play_out
setup, seeds = load_setup(rules=sys.argv[1]), itertools.count()
for _ in sys.stdin:
    began, steps = time.process_time(), 0
    for seed in itertools.islice(seeds, {BATTLES}):
        battle = Battle(setup, seed)
        play_out(battle, [make_bot("tactician", 2 * seed), make_bot("tactician", 2 * seed + 1)])
        steps += len(battle.steps)
    print({BATTLES} / (time.process_time() - began), steps, flush=True)
"""


def start(python, rules):
    command = [python, "-I", "-c", PLAYER, rules]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)


def play(player):
    print(file=player.stdin)
    speed, steps = player.stdout.readline().split()
    return float(speed), int(steps)


if __name__ == "__main__":
    with start(sys.executable, "classic") as today, start(sys.argv[1], "standard") as release:
        rounds = [(play(today), play(release)) for _ in range(ROUNDS)]
    low, middle, high = statistics.quantiles([ours[0] / theirs[0] for ours, theirs in rounds])
    print(f"today: {statistics.median(ours[0] for ours, _ in rounds):.0f} battles a CPU second")
    print(f"ratio: {middle:.2f}, with half the rounds from {low:.2f} to {high:.2f}")
    print("the same steps:", all(ours[1] == theirs[1] for ours, theirs in rounds))
