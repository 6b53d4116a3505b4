"""Small batches of real battles, and tallies of made-up ones whose true score is known."""

from functools import cache
from random import Random

from msgspec.structs import replace

from dicemech.game.content.library import Library
from dicemech.game.lab.batch import Arena, Batch
from dicemech.game.lab.plan import Plan
from dicemech.game.lab.play import Result
from dicemech.game.lab.runner import run
from dicemech.game.lab.tally import Tally
from dicemech.game.lab.workers import Workers


@cache
def _default_batch():
    library = Library.open()
    squad, arena = library.squad(), Arena(library.map().board)
    bots = {"bot_a": "brawler", "bot_b": "brawler"}
    return Batch(ruleset=library.ruleset, arena=arena, a=squad, b=squad, games=10, seed=1, **bots)


def batch(**changes):
    return replace(_default_batch(), **changes)


def plan(stop_margin=None, **changes):
    return Plan(command="sim", batches=(batch(**changes),), stop_margin=stop_margin)


def played(**changes):
    return run(plan(**changes), Workers())[0]


def tally_of(*pairs):
    """Each pair is two letters: a, b, d for a draw, s for a draw that stalled, or x for an error."""
    tally = Tally()
    for pair in pairs:
        results = [
            Result(
                tally.games + place,
                "raised" * (letter == "x"),
                letter if letter in "ab" else None,
                "zone",
                stalled=letter == "s",
            )
            for place, letter in enumerate(pair)
        ]
        tally.add(batch(), results, 1)
    return tally


def simulate(random: Random, pairs, score, tie="independent", tally=None):
    """Add pairs in which A's true score is `score`, and whose two battles are tied together in some way."""
    tally = tally or Tally()
    for _ in range(pairs):
        luck = random.random()
        # Where the luck follows the spawn, one battle's good fortune is the other's bad.
        second = {"independent": random.random(), "same": luck, "opposite": 1 - luck}[tie]
        pattern = tuple((2 * (each < score), True) for each in (luck, second))
        tally.patterns[pattern] = tally.patterns.get(pattern, 0) + 1
        tally.games += 2
    return tally
