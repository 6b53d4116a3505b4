"""A plan: all the batches of one command."""

import sys
from contextlib import redirect_stdout
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from dicemech.game.bots import make_bot

from .batch import Batch

FORMAT = 1


class Plan(Struct, frozen=True, kw_only=True):
    kind: Literal["dicemech run"] = "dicemech run"
    format: int = FORMAT
    command: str
    batches: tuple[Batch, ...]
    # If set, each batch stops as soon as it has a verdict for this margin.
    stop_margin: float | None = None

    @property
    def games(self) -> int:
        return sum(batch.games for batch in self.batches)

    def first_games(self) -> list[int]:
        """The number of each batch's first game."""
        return list(accumulate((batch.games for batch in self.batches[:-1]), initial=1))

    def check(self) -> None:
        """Raises InputError for a bad bot or a squad that does not fit its map, before any battle."""
        specs = dict.fromkeys(spec for batch in self.batches for spec in (batch.bot_a, batch.bot_b))
        with redirect_stdout(sys.stderr):
            for spec in specs:
                make_bot(spec)
        for batch in self.batches:
            batch.setup(0).starting_cells()
            batch.setup(1).starting_cells()
