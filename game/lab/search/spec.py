"""What a search looks for, and the plan that its folder holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.tagged import encode_value
from dicemech.game.content.catalogue import Catalogue
from dicemech.game.errors import InputError

from ..field import Field
from ..play import try_bots
from ..workers import Workers
from .space import MAIN_SLOTS, Lineup, PieceKey, Space

FORMAT = 1
# For the keys of a plan, where they are not plain words.
NOUNS = {
    "games": "number of games",
    "pieces": "parts, items or abilities",
    "squads": "rivals",
    "boards": "maps",
    "starts": "--start",
    **{option: f"--{option}" for option in ("using", "mechs", "keep")},
}


@dataclass(frozen=True)
class SearchSpec:
    space: Space
    field: Field  # its `games` is for the whole search
    starts: Sequence[Lineup]
    using: Sequence[PieceKey]  # every squad has all of these
    mechs: int | None
    keep: int
    installed: Catalogue  # the pieces that a squad's file can name

    @property
    def sizes(self) -> range:
        """The numbers of mechs that are asked for, are legal, and fit every map's spawns."""
        rules = self.space.ruleset
        room = min(len(spawn.cells) for arena in self.field.arenas for spawn in arena.board.spawns[:2])
        most = min(rules.max_mechs, room, self.mechs or room)
        return range(max(rules.min_mechs, self.mechs or 0), most + 1)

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
        if not all(self.space.for_slot[:MAIN_SLOTS]):
            raise InputError("no squad can be built: some slot has no part that fits it")

    def plan(self, kind: str, **options: object) -> bytes:
        """All that the run depends on, as JSON."""
        field = self.field
        plan = {
            "kind": kind,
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
            "starts": self.starts,
        }
        return msgspec.json.encode(plan | options, enc_hook=encode_value)
