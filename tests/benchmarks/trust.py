"""Whether the tactician can be trusted with any squad. Exits 1 if not.

python -m tests.benchmarks.trust [PAIRS] [SEED]

Each pair of battles has a random legal squad and a random shipped map, and swaps the spawns.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

from dicemech.game.api import Battle, make_bot, play_out
from dicemech.game.battle.setup import Setup, Side
from tests.battle.random_battles import shipped
from tests.bots.random_squads import IMPROVEMENTS, KINDS, random_squad

# Each is played against the one before, by as many steps of the improvement.
STEPS = (0, 1), (1, 2), (2, 4)


def _score(random, ours, theirs, rival):
    ruleset, boards, _ = shipped()
    most = max(len(ours.mechs), len(theirs.mechs))
    board = random.choice([each for each in boards if len(each.spawns[0].cells) >= most])
    score = 0.0
    for side, order in enumerate((1, -1)):
        seed = random.getrandbits(32)
        setup = Setup(ruleset, board, (Side("Ours", ours), Side("Theirs", theirs))[::order])
        bots = [make_bot("tactician", seed), make_bot(rival, seed + 1)][::order]
        winner = play_out(Battle(setup, seed), bots).winner
        score += 0.5 if winner is None else winner == side
    return score / 2


def improved_against(improve, more, less, seed):
    random = Random(f"improved {seed}")
    squad = random_squad(random)
    return _score(random, improve(squad, more), improve(squad, less), "tactician")


def against_brawler(kind, seed):
    random = Random(f"brawler {kind} {seed}")
    squad = random_squad(random, kind)
    return _score(random, squad, squad, "brawler")


def main():
    pairs, first = (int(word) for word in [*sys.argv[1:], *["200", "0"][len(sys.argv) - 1 :]])
    sound = True
    with ProcessPoolExecutor() as pool:

        def measure(label, play):
            scores = list(pool.map(play, range(first, first + pairs), chunksize=10))
            score, spread = fmean(scores), 1.96 * stdev(scores) / sqrt(pairs)
            print(f"{label}: {score:.1%}, give or take {spread:.1%}")
            return score, spread

        for improve in IMPROVEMENTS:
            for less, more in STEPS:
                play = partial(improved_against, improve, more, less)
                sound &= sum(measure(f"{improve.__name__}, {more} against {less}", play)) >= 0.5
        for kind in KINDS:
            sound &= measure(f"{kind}, against the brawler", partial(against_brawler, kind))[0] >= 0.7
    sys.exit(not sound)


if __name__ == "__main__":
    main()
