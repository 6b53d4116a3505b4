"""Random battles on all shipped maps, squads and switches, with every invariant checked at every step.

python -m tests.benchmarks.soak [--battles 10000] [--seed 0] [--crowded]
"""

import argparse
import sys
import time
import traceback
from collections import Counter

from tests.battle.random_battles import checked_battle, crowded_setup, random_setup


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first battle")
    parser.add_argument("--crowded", action="store_true", help="on small made-up boards, full of effects")
    arguments = parser.parse_args()

    counts = {heading: Counter() for heading in ("sides", "endings", "actions", "events")}
    failures = 0
    for seed in range(arguments.seed, arguments.seed + arguments.battles):
        try:
            battle = checked_battle(seed, crowded_setup if arguments.crowded else random_setup)
        except Exception:
            failures += 1
            print(f"Repeat with --seed {seed} --battles 1\n{traceback.format_exc()}", file=sys.stderr)
            continue
        counts["sides"][len(battle.state.setup.sides)] += 1
        counts["endings"][battle.outcome.ending] += 1
        counts["actions"].update(type(step.action).__name__ for step in battle.steps[1:])
        counts["events"].update(type(event).__name__ for step in battle.steps for event in step.events)

    for heading, count in counts.items():
        print(f"{heading}: " + ", ".join(f"{name} {times:,}" for name, times in count.most_common()))
    steps, seconds = counts["actions"].total(), time.process_time()
    print(f"{arguments.battles:,} battles, {steps:,} steps, {failures} failed, {seconds:.0f} s of CPU")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
