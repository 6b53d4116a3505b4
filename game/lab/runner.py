"""Carrying out a plan."""

from collections.abc import Callable
from contextlib import closing
from math import lcm
from typing import TYPE_CHECKING

from .batch import Batch
from .free_for_all import verdicts
from .plan import Plan
from .tally import Tally
from .verdict import finding
from .workers import Workers

if TYPE_CHECKING:
    from .folder import RunFolder

# The sequential test could look after every pair, but would then cost more than the battles.
_GAMES_BETWEEN_LOOKS = 20
# So many errors would keep the interval wide for ever.
_ERRORS_TO_GIVE_UP = 100
_STALLS_TO_GIVE_UP = 100


def run(
    plan: Plan,
    workers: Workers,
    folder: "RunFolder | None" = None,
    advance: Callable[[int], None] = lambda games: None,
    warn: Callable[[str], None] = lambda text: None,
) -> list[Tally]:
    """A tally for each batch. `advance` is told of the battles as they finish."""
    warned = False
    tallies = folder.tallies if folder else [Tally() for _ in plan.batches]
    rows = list(zip(plan.batches, tallies, plan.first_games(), strict=True))
    # Batches flow into each other so that no worker waits, unless one may be cut short.
    for group in [rows] if plan.stop_margin is None else [[row] for row in rows]:
        work = [(batch, tally.games) for batch, tally, _ in group]
        with closing(workers.play(work, folder.format if folder else 0)) as pairs:
            for batch, tally, first_game in group:
                while tally.games < batch.games and not is_decided(batch, tally, plan.stop_margin):
                    pair = next(pairs)
                    if folder:
                        folder.add(batch, tally, pair, first_game)
                    else:
                        tally.add(batch, pair, first_game)
                    advance(len(pair))
                    # Many more of these would make a run of seconds last for hours.
                    for result in pair:
                        if result.fault and result.fault.timed_out and not warned:
                            warned, game = True, first_game + result.index
                            seed = batch.dice_seed(result.index)
                            warn(f"game {game}, seed {seed}: {result.error}; the run goes on")
    return tallies


def is_decided(batch: Batch, tally: Tally, margin: float | None) -> bool:
    if margin is None or tally.games % lcm(_GAMES_BETWEEN_LOOKS, len(batch.orders)):
        return False
    if tally.errors >= _ERRORS_TO_GIVE_UP or (tally.stalled and tally.count("stalled") >= _STALLS_TO_GIVE_UP):
        return True
    if batch.others:
        return all(each.finding != "undecided" for each in verdicts(batch, tally, margin, anytime=True))
    return finding(tally.score(anytime=True), margin) != "undecided"
