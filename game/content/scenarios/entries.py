"""Reading one of a scenario's tables, such as a `[[sides]]`, and the names in it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from dicemech.game.battle.board import Board, Cell
from dicemech.game.battle.scenario import Place
from dicemech.game.names import match, quoted, unknown

from ..document import Mistakes, Table, known_keys
from ..fields import Unreadable, described, read_number, read_text

_T = TypeVar("_T")

TOP_KEYS = ("name", "briefing", "map", "round_limit", "sides", "objectives", "reinforcements", "structures")


@dataclass(frozen=True)
class Entry:
    """Each method notes a mistake and gives None, so that the rest is still checked."""

    table: Table
    mistakes: Mistakes

    def only(self, keys: Sequence[str], outer: Sequence[str] = TOP_KEYS) -> "Entry":
        return Entry(known_keys(self.table, keys, self.mistakes, outer=outer), self.mistakes)

    def get(self, key: str, read: Callable[[object], _T], default: _T | None = None) -> _T | None:
        if key not in self.table:
            return default
        try:
            return read(self.table[key])
        except Unreadable as error:
            self.mistakes.at(key).add(*filter(None, [str(error)]))
            return None

    def need(self, key: str, read: Callable[[object], _T]) -> _T | None:
        if key not in self.table:
            self.mistakes.add(f"it needs the key {quoted(key)}")
        return self.get(key, read)

    def entries(self, key: str, noun: str, most: int) -> Iterator["Entry"]:
        """A list of tables, or one alone. Text stands for a table with that `type`."""
        value = self.table.get(key, [])
        tables = value if isinstance(value, list) else [value]
        if len(tables) > most:
            self.mistakes.at(key).add(f"{len(tables)} is more than the limit of {most}")
            return
        for number, table in enumerate(tables, 1):
            place = self.mistakes.at(f"{noun} {number}")
            if isinstance(table, dict):
                yield Entry(table, place)
            else:
                place.add(f"needs a table, such as one under [[{key}]], not {described(table)}")


def number(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if not low <= (found := read_number(value)) <= high:
            raise Unreadable(f"needs a whole number from {low} to {high}, not {described(value)}")
        return found

    return read


def one_of(noun: str, names: Collection[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        text = read_text(value)
        if (name := match(text, names)) is None:
            raise Unreadable(unknown(noun, text, names) if names else f"there is no {noun} {quoted(text)}")
        return name

    return read


@dataclass(frozen=True)
class Markers:
    """The map's regions and props. Without a board, the map has been refused already."""

    board: Board | None
    named: Mapping[tuple[str, str], tuple[Cell, ...]]

    def region(self, value: object) -> Place:
        """The map's zone and spawns are regions too. Walls are left out."""
        board = self._board()
        built_in = {f"spawn {spawn.side}": spawn.cells for spawn in board.spawns}
        name, cells = self._find("region", value, built_in | ({"zone": board.zone} if board.zone else {}))
        if not (floor := tuple(cell for cell in cells if board.terrain[cell] != "wall")):
            raise Unreadable(f"the region {quoted(name)} is all wall, so nothing can stand in it")
        return Place("the zone" if name == "zone" else name, floor)

    def prop(self, value: object) -> tuple[str, Cell]:
        board = self._board()
        name, cells = self._find("prop", value, {})
        if len(cells) > 1:
            raise Unreadable(f"the prop {quoted(name)} covers {len(cells)} cells; make it one point in Tiled")
        if board.terrain[cells[0]] == "wall":
            raise Unreadable(f"the prop {quoted(name)} is in a wall, at {board.xy(cells[0])}; move it off")
        return name, cells[0]

    def _board(self) -> Board:
        if self.board is None:
            raise Unreadable("")
        return self.board

    def _find(
        self, kind: str, value: object, built_in: Mapping[str, tuple[Cell, ...]]
    ) -> tuple[str, tuple[Cell, ...]]:
        own = {name: cells for (each, name), cells in self.named.items() if each == kind}
        known, text = (
            own | {name: cells for name, cells in built_in.items() if name not in own},
            read_text(value),
        )
        if (name := match(text, known)) is None:
            how = f"in Tiled, add an object of class {kind} with that name"
            raise Unreadable(f"{unknown(kind, text, known) if known else f'the map has no {kind}s'} ({how})")
        return name, known[name]
