"""The setup screen's choices, the files that they name, and the battle that they make."""

import dataclasses
import random
from collections.abc import Callable, Sequence

from dicemech.game.battle.board import Board
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Design, Squad
from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_RULES
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.content.tiled import LoadedMap
from dicemech.game.errors import InputError
from dicemech.game.names import title_of
from dicemech.game.ui.draft import Draft
from dicemech.game.ui.last_setup import VERSION, Choices, Seat
from dicemech.game.ui.players import PLAYERS
from dicemech.game.ui.seating import seated, suits
from dicemech.game.ui.terms import fitted_entry, handicap_damage, on_terms

from .. import launch


class Form:
    def __init__(self, choices: Choices, tell: Callable[[str], object]) -> None:
        """`tell` hears of any choice that had to be changed."""
        self.choices = choices
        choices.version = VERSION
        self._tell = tell
        try:
            self.usual = Library.open(choices.rules)  # before the budget and the length
        except InputError as error:
            tell(f"The standard rules take the place of the last battle's. {error}")
            choices.rules = DEFAULT_RULES
            self.usual = Library.open()
        for seat in choices.seats:
            seat.player = seat.player if seat.player in PLAYERS else HUMAN
        self.list_maps()
        self.list_squads()

    def use_rules(self, reference: str) -> None:
        """Raises InputError."""
        self.usual = Library.open(reference)
        self.choices.rules = reference
        self.list_maps()
        self.list_squads()

    @property
    def library(self) -> Library:
        ruleset = on_terms(self.usual.ruleset, self.choices.budget, self.choices.length)
        return dataclasses.replace(self.usual, ruleset=ruleset)

    def list_maps(self) -> None:
        self.maps = self.usual.list_maps()
        if not any(entry.value and entry.reference == self.choices.map for entry in self.maps):
            self._tell(f"The map {self.choices.map} cannot be opened, so another takes its place.")
            self.choices.map = DEFAULT_MAP
        self._suit_map()

    @property
    def map(self) -> LoadedMap:
        return next(each.value for each in self.maps if each.value and each.reference == self.choices.map)

    @property
    def teams(self) -> list[int]:
        """Each side's, by the number of its first side. Two sides are never allies."""
        seats = self.choices.seats
        chosen = [seat.team if len(seats) > 2 else "" for seat in seats]
        return [chosen.index(team) if team else side for side, team in enumerate(chosen)]

    @property
    def board(self) -> Board:
        return seated(self.map.board, self.teams)

    def offered_maps(self) -> list[str]:
        """Those that are fair to this many sides."""
        sides = len(self.choices.seats)
        return [each.reference for each in self.maps if each.value and suits(each.value.board, sides)]

    def _suit_map(self) -> None:
        offered = self.offered_maps()
        if offered and self.choices.map not in offered:
            self.choices.map = offered[0]
            self._tell("The map has changed to one that is made for this many sides.")

    def list_squads(self) -> None:
        """Each as it would be fielded on this budget."""
        library = self.library
        strict = self.choices.stock_only
        self.mechs: tuple[Design, ...] = tuple(
            design for design in self.usual.mechs.values() if not (strict and library.marks(design).label)
        )
        # A squad that is too dear for a small budget can still send some of its mechs.
        reader = library if self.choices.budget == "large" else self.usual
        entries = dataclasses.replace(reader, stock_only=strict).list_squads()
        if self.choices.budget != "standard":
            entries = [fitted_entry(entry, library.ruleset, self.usual.reserves) for entry in entries]
        self.squads = {entry.reference: entry for entry in entries}

    def squad(self, seat: Seat) -> Squad | None:
        return self.squads[seat.squad].value if seat.squad in self.squads else None

    def random_map(self) -> None:
        others = [reference for reference in self.offered_maps() if reference != self.choices.map]
        if others:
            self.choices.map = random.choice(others)
        else:
            self._tell(f"No other map is made for {len(self.choices.seats)} sides.")

    def unused_squads(self) -> list[str]:
        usable = [reference for reference, entry in self.squads.items() if entry.value]
        taken = {seat.squad for seat in self.choices.seats}
        return [reference for reference in usable if reference not in taken] or usable

    def random_squad(self, seat: Seat) -> None:
        seat.squad = random.choice(self.unused_squads() or [seat.squad])

    def add_side(self) -> None:
        seats = self.choices.seats
        seats.append(Seat(squad=next(iter(self.unused_squads()), seats[0].squad)))
        self._suit_map()

    def remove_side(self, side: int) -> None:
        del self.choices.seats[side]
        self._suit_map()

    def setup(self, drafted: Sequence[Squad] = ()) -> Setup:
        """Raises InputError, with the reason that this battle cannot start."""
        sides = []
        for side, seat in enumerate(self.choices.seats):
            name, squad = seat.side_name(side), drafted[side] if drafted else self.squad(seat)
            if squad is None:
                raise InputError(f"{name} needs a squad that can be fielded under these rules")
            team = seat.team if self.teams.count(self.teams[side]) > 1 else ""
            sides.append(Side(name, squad, team=team, damage=handicap_damage(squad, seat.handicap)))
        setup = Setup(self.library.ruleset, self.board, tuple(sides))
        setup.starting_cells()
        return setup

    def draft(self) -> Draft:
        """With the order drawn by lot. Raises InputError."""
        sides, board = len(self.choices.seats), self.map.board
        if sides > len(board.spawns):
            raise InputError(
                f"{title_of(board.name)} has spawns for {len(board.spawns)} sides: choose another map"
            )
        if len(set(self.teams)) < 2:
            raise InputError("every side is in one team, so there is nobody to fight")
        room = min(len(spawn.cells) for spawn in board.spawns[:sides])
        return Draft(self.mechs, self.library.ruleset, random.sample(range(sides), sides), room)

    def new_save(self, drafted: Sequence[Squad] = ()) -> Save:
        players = [seat.player for seat in self.choices.seats]
        return launch.new_save(self.setup(drafted), players, self.choices.map)
