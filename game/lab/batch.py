"""A batch: one match-up, played many times. Each battle depends on the batch and its index alone."""

import hashlib
from collections.abc import Sequence
from functools import cache
from itertools import permutations
from typing import Literal, get_args

from msgspec import Struct

from dicemech.game.battle.board import Board
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.scenario import Scenario
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Squad

Contender = Literal["a", "b", "c", "d"]
CONTENDERS: tuple[Contender, ...] = get_args(Contender)

# What is counted besides who won: nothing, the events, or those and the actions on offer too.
Detail = Literal["results", "events", "choices"]


def derive_seed(*parts: object) -> int:
    """An independent seed, short enough that a spreadsheet keeps every digit."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:6], "big")


@cache
def _rotation(count: int) -> tuple[tuple[Contender, ...], ...]:
    """Every order once, so that nobody keeps a neighbour. Each run of `count` has everyone on every spawn."""
    rings = [(CONTENDERS[0], *rest) for rest in permutations(CONTENDERS[1:count])]
    return tuple(ring[turn:] + ring[:turn] for ring in rings for turn in range(count))


class Arena(Struct, frozen=True):
    board: Board
    reference: str = ""  # the map's built-in name or path, which replays need for its art alone


class Entrant(Struct, frozen=True):
    squad: Squad
    bot: str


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
    fixed_spawns: bool = False
    others: tuple[Entrant, ...] = ()  # C and D, in a free-for-all
    scenario: Scenario | None = None
    sides: tuple[Side, ...] = ()  # the scenario's, whose first team is A
    keeps_pairs: bool = False  # its tally lists each pair's result, to set against another batch's

    @classmethod
    def of_skirmish(
        cls,
        ruleset: Ruleset,
        arena: Arena,
        squads: Sequence[Squad],
        bots: Sequence[str],
        games: int,
        seed: int,
        fixed_spawns: bool,
    ) -> "Batch":
        return cls(
            ruleset=ruleset,
            arena=arena,
            a=squads[0],
            b=squads[1],
            bot_a=bots[0],
            bot_b=bots[1],
            games=games,
            seed=seed,
            fixed_spawns=fixed_spawns,
            others=tuple(map(Entrant, squads[2:], bots[2:])),
        )

    @classmethod
    def of_scenario(
        cls, setup: Setup, reference: str, bots: Sequence[str], games: int, seed: int, label: str = ""
    ) -> "Batch":
        """`reference` is its map's, and `bots` go by team."""
        a, b = (setup.sides[team].squad for team in sorted(set(setup.teams)))
        return cls(
            label=label,
            ruleset=setup.ruleset,
            arena=Arena(setup.board, reference),
            a=a,
            b=b,
            bot_a=bots[0],
            bot_b=bots[1],
            games=games,
            seed=seed,
            fixed_spawns=True,
            scenario=setup.scenario,
            sides=setup.sides,
        )

    @property
    def entrants(self) -> dict[Contender, Entrant]:
        """In a scenario, each has the squad of its team's first side."""
        entrants = Entrant(self.a, self.bot_a), Entrant(self.b, self.bot_b), *self.others
        return dict(zip(CONTENDERS, entrants, strict=False))

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(entrant.bot for entrant in self.entrants.values())

    @property
    def paired(self) -> bool:
        """Whether two battles share their dice, with the spawns swapped. Otherwise all are independent."""
        return not (self.fixed_spawns or self.others)

    @property
    def orders(self) -> tuple[tuple[Contender, ...], ...]:
        """Who starts on each spawn, for each battle in turn, and then round again."""
        if self.scenario:
            return (tuple("b" if team else "a" for team in self.setup(0).teams),)
        return _rotation(2 + len(self.others))[: 1 if self.fixed_spawns else None]

    def by_spawn(self, index: int) -> tuple[Contender, ...]:
        orders = self.orders
        return orders[index % len(orders)]

    def dice_seed(self, index: int) -> int:
        return derive_seed("dice", self.seed, index // 2 if self.paired else index)

    def bot_seed(self, index: int, contender: Contender, ally: int = 0) -> int:
        """`ally` counts its earlier sides, which each have a stream of their own."""
        return derive_seed("bot", self.seed, index, f"{contender}{ally or ''}")

    def bot(self, contender: Contender) -> str:
        return self.entrants[contender].bot

    def sides_of(self, contender: Contender) -> dict[int, Side]:
        """By their numbers in the first battle."""
        sides = self.setup(0).sides
        return {side: sides[side] for side, each in enumerate(self.by_spawn(0)) if each == contender}

    def squad_name(self, contender: Contender) -> str:
        return " + ".join(side.squad.name for side in self.sides_of(contender).values())

    def name(self, contender: Contender) -> str:
        """Its squad's, or in a scenario its team's."""
        first, *_ = self.sides_of(contender).values()
        return (first.team or first.name) if self.scenario else first.squad.name

    @property
    def titles(self) -> list[str]:
        """Each contender by what sets it apart."""
        same_bot = len(set(self.bots)) == 1
        return [
            f"{contender.upper()} ({self.name(contender)}{'' if same_bot else f', {entrant.bot}'})"
            for contender, entrant in self.entrants.items()
        ]

    def setup(self, index: int) -> Setup:
        """Sides are in the order of their spawns, so a pair's dice follow the spawn and not the squad."""
        if self.scenario:
            return Setup(self.ruleset, self.arena.board, self.sides, self.scenario)
        squads = {contender: self.entrants[contender].squad for contender in self.by_spawn(index)}
        sides = (Side(f"{squad.name} ({contender.upper()})", squad) for contender, squad in squads.items())
        return Setup(self.ruleset, self.arena.board, tuple(sides))

    def setups(self) -> list[Setup]:
        """One for each of `orders`."""
        return [self.setup(index) for index in range(len(self.orders))]


def share_out(games: int, batches: int) -> int:
    """Whole pairs for each of several batches, which come to at least `games`."""
    return 2 * -(-games // (2 * batches))
