"""What a search looks for, and the plan that its folder holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import msgspec

from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.tagged import encode_value
from dicemech.game.content.installed import Installed
from dicemech.game.content.marks import essence
from dicemech.game.errors import InputError

from ..field import Field
from ..play import try_bots
from ..workers import Workers
from .mutation import Mutator
from .space import MAIN_SLOTS, Lineup, PieceKey, Space, pieces_of

FORMAT = 1
NO_SQUAD = "no legal squad could be built: the budget may be too small, or no squad can have all of --using"
_GAMES_FOR_A_PIECE = 20
_TRIES_TO_BUILD = 100
# For the keys of a plan, where they are not plain words.
NOUNS = {
    "games": "number of games",
    "pieces": "parts, items or abilities",
    "squads": "rivals",
    "boards": "maps",
    "starts": "--start",
    **{option: f"--{option}" for option in ("using", "mechs", "keep", "each-piece", "only", "target")},
}


@dataclass(frozen=True)
class SearchSpec:
    space: Space
    field: Field  # its `games` is for the whole search
    installed: Installed
    starts: Sequence[Lineup] = ()
    using: Sequence[PieceKey] = ()  # every squad has all of these
    mechs: int | None = None
    keep: int = 1  # kinds of squad
    each_piece: bool = False  # whether to find the best squad that has each part, item and ability

    @cached_property
    def own_pieces(self) -> list[PieceKey]:
        """Those that the user has added or changed."""
        space, shipped = self.space, self.installed.shipped.sections
        return [
            each
            for each in space.pieces
            if each.heading != "dice"
            and (
                not (usual := shipped[each.heading].pieces.get(each.key))
                or essence(usual) != essence(space.piece(each))
            )
        ]

    @cached_property
    def sizes(self) -> range:
        """The numbers of mechs that are asked for, are legal, and fit every map's spawns."""
        rules = self.space.ruleset
        room = min(len(spawn.cells) for arena in self.field.arenas for spawn in arena.board.spawns[:2])
        most = min(rules.max_mechs, room, self.mechs or room)
        return range(max(rules.min_mechs, self.mechs or 0), most + 1)

    @property
    def pieces_to_cover(self) -> list[PieceKey]:
        return [each for each in self.space.pieces if self.each_piece and each.heading != "dice"]

    def check(self, workers: Workers) -> None:
        """Raises InputError, before any battle."""
        field, rules = self.field, self.space.ruleset
        workers.call(try_bots, (field.bot,))
        for arena in field.arenas:
            for squad in field.squads:
                Setup(rules, arena.board, (Side("A", squad), Side("B", squad))).starting_cells()
        if not self.sizes:
            raise InputError(
                f"no squad can be built: these rules take {rules.min_mechs} to {rules.max_mechs} mechs, "
                "and --mechs and every map's spawns must allow one of those numbers"
            )
        if field.games < (least := _GAMES_FOR_A_PIECE * len(self.pieces_to_cover)):
            raise InputError(f"--each-piece needs --games {least} or more, for so many pieces")
        if not all(self.space.for_slot[:MAIN_SLOTS]):
            raise InputError("no squad can be built: some slot has no part that fits it")
        mutator = Mutator(self.space, Random(field.seed), self.sizes)
        tries = (mutator.including(mutator.new(), self.using) for _ in range(_TRIES_TO_BUILD))
        if not any(self.asks_for(each) and self.space.is_legal(each) for each in tries):
            raise InputError(NO_SQUAD)

    def asks_for(self, lineup: Lineup) -> bool:
        return len(lineup) in self.sizes and all(piece in pieces_of(lineup) for piece in self.using)

    def plan(self, command: str, **options: object) -> bytes:
        """All that the run depends on, as JSON."""
        field = self.field
        plan = {
            "kind": f"dicemech {command}",
            "format": FORMAT,
            "ruleset": field.ruleset,
            "pieces": {heading: each.pieces for heading, each in self.space.catalogue.sections.items()},
            "squads": field.squads,
            "boards": [arena.board for arena in field.arenas],
            "bot": field.bot,
            "games": field.games,
            "seed": field.seed,
            "using": self.using,
            "mechs": self.mechs,
            "keep": self.keep,
            "each-piece": self.each_piece,
            "starts": self.starts,
        }
        return msgspec.json.encode(plan | options, enc_hook=encode_value)
