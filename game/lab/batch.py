"""A batch: one match-up, played many times. Each battle depends on the batch and its index alone."""

import hashlib
from typing import Literal

from msgspec import Struct

from dicemech.game.battle.board import Board
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Squad

Contender = Literal["a", "b"]

# What is counted besides who won: nothing, the events, or those and the actions on offer too.
Detail = Literal["results", "events", "choices"]


def derive_seed(*parts: object) -> int:
    """An independent seed, short enough that a spreadsheet keeps every digit."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:6], "big")


def contenders_by_spawn(index: int) -> tuple[Contender, Contender]:
    """The two battles of a pair swap spawns."""
    return ("b", "a") if index % 2 else ("a", "b")


class Arena(Struct, frozen=True):
    board: Board
    reference: str = ""  # the map's built-in name or path, which replays need for its art alone


class Batch(Struct, frozen=True, kw_only=True):
    """It holds all its content, so a worker or an old run folder needs no files."""

    label: str = ""
    ruleset: Ruleset
    arena: Arena
    a: Squad
    b: Squad
    bot_a: str
    bot_b: str
    games: int
    seed: int
    detail: Detail = "results"

    def dice_seed(self, index: int) -> int:
        return derive_seed("dice", self.seed, index // 2)

    def bot_seed(self, index: int, contender: Contender) -> int:
        return derive_seed("bot", self.seed, index, contender)

    def bot(self, contender: Contender) -> str:
        return self.bot_a if contender == "a" else self.bot_b

    def setup(self, index: int) -> Setup:
        """Sides are in the order of their spawns, so a pair's dice follow the spawn and not the squad."""
        sides = {"a": Side(f"{self.a.name} (A)", self.a), "b": Side(f"{self.b.name} (B)", self.b)}
        return Setup(
            self.ruleset,
            self.arena.board,
            tuple(sides[contender] for contender in contenders_by_spawn(index)),
        )


def share_out(games: int, batches: int) -> int:
    """Whole pairs for each of several batches, which come to at least `games`."""
    return 2 * -(-games // (2 * batches))
