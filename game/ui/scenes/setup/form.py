"""The setup screen's choices, the files that they name, and the battle that they make."""

import dataclasses
import random
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Design, Squad
from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_RULES
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.content.search_path import Entry
from dicemech.game.content.tiled import LoadedMap
from dicemech.game.errors import InputError
from dicemech.game.names import title_of
from dicemech.game.narration import listed
from dicemech.game.ui.draft import Draft
from dicemech.game.ui.last_setup import Choices, Seat
from dicemech.game.ui.players import PLAYERS
from dicemech.game.ui.terms import fitted_to_budget, handicap_damage, on_terms

from .. import launch


class Form:
    def __init__(self, choices: Choices, tell: Callable[[str], object]) -> None:
        """`tell` hears of any choice that had to be changed."""
        self.choices = choices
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

    @property
    def map(self) -> LoadedMap:
        return next(each.value for each in self.maps if each.value and each.reference == self.choices.map)

    def roomy_maps(self) -> list[str]:
        sides = len(self.choices.seats)
        return [each.reference for each in self.maps if each.value and len(each.value.board.spawns) >= sides]

    def list_squads(self) -> None:
        """Each as it would be fielded on this budget."""
        library = self.library
        self.mechs: tuple[Design, ...] = tuple(self.usual.mechs.values())
        # A squad that is too dear for a small budget can still send some of its mechs.
        entries = (library if self.choices.budget == "large" else self.usual).list_squads()
        if self.choices.budget != "standard":
            entries = [self._on_budget(entry, library) for entry in entries]
        self.squads = {entry.reference: entry for entry in entries}

    def _on_budget(self, entry: Entry[Squad], library: Library) -> Entry[Squad]:
        if entry.value is None:
            return entry
        squad, budget = entry.value, library.ruleset.budget
        fitted = fitted_to_budget(squad, library.ruleset, self.mechs)
        if fitted is None:
            return dataclasses.replace(entry, value=None, problem=f"{squad.name} cannot fit {budget} points.")
        changes = [
            f"{words} {listed(names)}"
            for words, ours, theirs in (("without", squad, fitted), ("joined by", fitted, squad))
            if (names := [design.name for design in ours.mechs if design not in theirs.mechs])
        ]
        note = f"For this budget: {', and '.join(changes)}." if changes else squad.flavour
        return dataclasses.replace(entry, value=replace(fitted, flavour=note))

    def squad(self, seat: Seat) -> Squad | None:
        return self.squads[seat.squad].value if seat.squad in self.squads else None

    def random_map(self) -> None:
        others = [reference for reference in self.roomy_maps() if reference != self.choices.map]
        if others:
            self.choices.map = random.choice(others)
        else:
            self._tell(f"No other map has room for {len(self.choices.seats)} sides.")

    def unused_squads(self) -> list[str]:
        usable = [reference for reference, entry in self.squads.items() if entry.value]
        taken = {seat.squad for seat in self.choices.seats}
        return [reference for reference in usable if reference not in taken] or usable

    def random_squad(self, seat: Seat) -> None:
        seat.squad = random.choice(self.unused_squads() or [seat.squad])

    def add_side(self) -> None:
        seats = self.choices.seats
        seats.append(Seat(squad=next(iter(self.unused_squads()), seats[0].squad)))
        roomy = self.roomy_maps()
        if roomy and self.choices.map not in roomy:
            self.choices.map = roomy[0]
            self._tell(f"The map has changed to one with room for {len(seats)} sides.")

    def setup(self, drafted: Sequence[Squad] = ()) -> Setup:
        """Raises InputError, with the reason that this battle cannot start."""
        sides = []
        for side, seat in enumerate(self.choices.seats):
            name, squad = seat.side_name(side), drafted[side] if drafted else self.squad(seat)
            if squad is None:
                raise InputError(f"{name} needs a squad that can be fielded under these rules")
            sides.append(Side(name, squad, damage=handicap_damage(squad, seat.handicap)))
        setup = Setup(self.library.ruleset, self.map.board, tuple(sides))
        setup.starting_cells()
        return setup

    def draft(self) -> Draft:
        """With the order drawn by lot. Raises InputError."""
        sides, board = len(self.choices.seats), self.map.board
        if sides > len(board.spawns):
            raise InputError(
                f"{title_of(board.name)} has spawns for {len(board.spawns)} sides: choose another map"
            )
        room = min(len(spawn.cells) for spawn in board.spawns[:sides])
        return Draft(self.mechs, self.library.ruleset, random.sample(range(sides), sides), room)

    def new_save(self, drafted: Sequence[Squad] = ()) -> Save:
        players = [seat.player for seat in self.choices.seats]
        return launch.new_save(self.setup(drafted), players, self.choices.map)
