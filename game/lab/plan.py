"""A plan: all the batches of one command."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from dicemech.game.battle.squad import Squad
from dicemech.game.bot_spec import BotSpec
from dicemech.game.content.marks import Marks
from dicemech.game.errors import InputError

from .batch import Batch
from .play import try_bots
from .workers import Workers

FORMAT = 2


class OtherRunError(InputError):
    """The folder holds a run that this one cannot carry on."""


def time_limit(bots: Iterable[str], bot_seconds: float) -> float:
    """Shipped bots need none, which saves starting a process for them."""
    return bot_seconds if any(BotSpec.parse(spec).runs_code for spec in bots) else 0


class Plan(Struct, frozen=True, kw_only=True):
    kind: Literal["dicemech run"] = "dicemech run"
    format: int = FORMAT
    command: str
    batches: tuple[Batch, ...]
    # If set, each batch stops as soon as it has a verdict for this margin.
    stop_margin: float | None = None
    marked: tuple[Marks, ...] = ()  # the squads that were not stock, or not legal

    @property
    def games(self) -> int:
        return sum(batch.games for batch in self.batches)

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(spec for batch in self.batches for spec in batch.bots))

    def squad_named(self, name: str) -> Squad:
        """Of those that play as A."""
        return next(batch.a for batch in self.batches if batch.a.name == name)

    def first_games(self) -> list[int]:
        """The number of each batch's first game."""
        return list(accumulate((batch.games for batch in self.batches[:-1]), initial=1))

    def locate(self, game: int) -> tuple[Batch, int]:
        """A game's batch, and its index there."""
        if not 1 <= game <= self.games:
            raise InputError(f"there is no game {game}: this run's are numbered from 1 to {self.games}")
        firsts = self.first_games()
        place = bisect_right(firsts, game) - 1
        return self.batches[place], game - firsts[place]

    def check(self, workers: Workers) -> None:
        """Raises InputError for a bad bot or a squad that does not fit its map, before any battle."""
        workers.call(try_bots, self.bots)
        for batch in self.batches:
            for setup in batch.setups():
                setup.starting_cells()
