"""Fits the tactician's weights to today's rules with CMA-ES, and rewrites game/bots/weights.py.

python -m tests.fit_weights [--scenarios | --only NAME...] [--generations N] [--seed N] [--jobs N]

Each generation draws fresh battles, and every candidate plays both sides of each. The fitted weights are
written only if they then beat the old ones on battles that played no part in the fit.
"""

import argparse
import gc
import math
import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import get_type_hints

import numpy as np
from cmaes import CMA

from dicemech.game.api import Battle, load_scenario, make_bot, play_out
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.systems.rounds import share_left
from dicemech.game.bots import weights as weights_module
from dicemech.game.bots.weights import WEIGHTS, Weights
from dicemech.game.content.search_path import SCENARIOS
from tests.bots.random_squads import IMPROVEMENTS, library, random_squad

CANDIDATES, SETUPS, CHECKS = 64, 16, 2000
SPREAD = 0.35  # of the first generation: a factor of 1.4 either way
# Without this pull towards the old weights, one that hardly matters would wander off.
ANCHOR = 0.002
# Dice left count for a little beside the win, which alone says nothing of a one-sided battle.
MARGIN = 0.25

KINDS = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Weights, include_extras=True).items()
    if hint is not float
}
_NAMES = list(KINDS)
# The weights that no skirmish uses. Among all the others, a fit says little about them.
FOR_SCENARIOS = _NAMES[_NAMES.index("run_pull") : _NAMES.index("hurried_caution") + 1]
# An exponent is several times as sensitive as a factor.
SIGNED_STEP = 0.5


def moved(weights, steps, names=KINDS):
    """Each weight is moved by its step, in a way that keeps it within its bounds."""
    values = {}
    for name, step in zip(names, steps, strict=True):
        kind, old, factor = KINDS[name], getattr(weights, name), math.exp(step)
        if kind == "signed":
            values[name] = old + SIGNED_STEP * float(step)
        else:
            values[name] = old * factor / (1 if kind == "positive" else 1 - old + old * factor)
    return replace(weights, **values)


@cache
def shipped(rules):
    shop = library(rules)
    boards = [shop.map(each.path).board for each in shop.list_maps() if each.built_in]
    return boards, [shop.squad(each.path) for each in shop.list_squads() if each.built_in]


@cache
def scenarios():
    return [load_scenario(path) for path in SCENARIOS.shipped_files()]


def random_setup(random, only_scenarios=False):
    """A scenario, or shipped or random squads on a shipped map, at times far over the budget."""
    if only_scenarios or random.random() < 0.2:
        return random.choice(scenarios())
    rules = "classic" if random.random() < 0.08 else "standard"
    boards, squads = shipped(rules)
    pair = [
        random.choice(squads) if random.random() < 0.5 else random_squad(random, None, rules) for _ in "ab"
    ]
    if random.random() < 0.5:
        pair[1] = pair[0]
    if random.random() < 0.15:
        improve, steps = random.choice(IMPROVEMENTS[:-1]), random.randint(1, 3)
        pair = [improve(squad, steps) for squad in pair]
    return Setup(library(rules).ruleset, random.choice(boards), tuple(Side("Side", each) for each in pair))


def _bot(weights, seed):
    bot = make_bot("tactician" if weights else "brawler", seed)
    bot.weights = weights
    return bot


def play_pair(setup, seed, weights, rival):
    """The mean score and lead in dice, playing each team once. A rival of None is the brawler."""
    score = lead = 0.0
    teams = sorted(set(setup.teams))
    for team, other in (teams, teams[::-1]):
        battle = Battle(setup, seed)
        bots = [
            _bot(weights if each == team else rival, seed + side) for side, each in enumerate(setup.teams)
        ]
        winner = play_out(battle, bots).winner
        score += 0.5 if winner is None else winner == team
        lead += float(share_left(battle.state, team) - share_left(battle.state, other))
    return score / 2, lead / 2


def _try_candidates(job):
    name, candidates, best, only_scenarios = job
    gc.set_threshold(20_000)
    random = Random(name)
    setup, seed = random_setup(random, only_scenarios), random.getrandbits(32)
    (rival,) = random.choices([best, WEIGHTS, None], [70, 22, 8])
    played = [play_pair(setup, seed, candidate, rival) for candidate in candidates]
    return [score + MARGIN * lead for score, lead in played]


def _check(job):
    name, fitted, only_scenarios = job
    random = Random(name)
    return play_pair(random_setup(random, only_scenarios), random.getrandbits(32), fitted, WEIGHTS)[0]


def fit(run, generations, seed, candidates=CANDIDATES, setups=SETUPS, names=KINDS, only_scenarios=False):
    """`run` is a `map`. The answer is the mean of the last third of the generations, which is steadier."""
    optimiser = CMA(np.zeros(len(names)), SPREAD, seed=seed, population_size=candidates)
    means = [optimiser.mean]
    for generation in range(generations):
        steps = [optimiser.ask() for _ in range(candidates)]
        tried, best = [moved(WEIGHTS, each, names) for each in steps], moved(WEIGHTS, means[-1], names)
        jobs = [
            (f"fit {seed} {generation} {number}", tried, best, only_scenarios) for number in range(setups)
        ]
        scores = np.mean(list(run(_try_candidates, jobs)), axis=0)
        optimiser.tell(
            [(each, ANCHOR * each @ each - score) for each, score in zip(steps, scores, strict=True)]
        )
        means.append(optimiser.mean.copy())
        print(f"Generation {generation + 1} of {generations}", end="\r", flush=True)
    fitted = moved(WEIGHTS, np.mean(means[-max(1, generations // 3) :], axis=0), names)
    return replace(fitted, **{name: float(f"{getattr(fitted, name):.3g}") for name in KINDS})


def rewritten(source, weights):
    for name in KINDS:
        source = re.sub(rf"(?m)^(    {name}: \w+ = )\S+", rf"\g<1>{getattr(weights, name)!r}", source)
    return source


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    some = parser.add_mutually_exclusive_group()
    some.add_argument("--scenarios", action="store_true", help="fit only the weights that scenarios add")
    some.add_argument("--only", nargs="+", choices=KINDS, metavar="NAME", help="fit only these weights")
    options = parser.parse_args()
    names = FOR_SCENARIOS if options.scenarios else options.only or KINDS
    candidates = CANDIDATES if names is KINDS else CANDIDATES // 4
    checks = CHECKS // 4 if options.scenarios else CHECKS
    print(f"Playing {2 * (options.generations * candidates * SETUPS + checks):,} battles.")
    with ProcessPoolExecutor(options.jobs) as pool:
        generations, seed = options.generations, options.seed
        fitted = fit(pool.map, generations, seed, candidates, SETUPS, names, options.scenarios)
        jobs = [(f"check {seed} {number}", fitted, options.scenarios) for number in range(checks)]
        scores = list(pool.map(_check, jobs, chunksize=50))
    score, spread = np.mean(scores), 1.96 * np.std(scores) / math.sqrt(checks)
    print(f"\nThe fitted weights score {score:.1%} against the old ones, give or take {spread:.1%}.")
    if score <= 0.5:
        raise SystemExit("Nothing was written.")
    file = Path(weights_module.__file__)
    file.write_text(rewritten(file.read_text("utf-8"), fitted), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
