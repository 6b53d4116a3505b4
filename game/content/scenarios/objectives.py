"""Reading a scenario's `[[objectives]]`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from msgspec import structs

from dicemech.game.battle.objective import TeamObjective
from dicemech.game.battle.vocabulary import team_objective_types
from dicemech.game.limits import MAX_REGIONS, MAX_ROUNDS
from dicemech.game.names import folded, match

from ..fields import Unreadable, read_list, read_text
from .entries import Entry, Markers, number, one_of

# Other spellings that mean the same.
_TYPES = {"eliminate": "elimination", "zone": "hold"}
_KEYS = {"region": "regions", "regions": "region", "structure": "structures", "rounds": "round"}
_NUMBERS = ("points", "count", "round", "from_round")


@dataclass(frozen=True)
class ObjectiveReader:
    markers: Markers
    teams: Mapping[str, int]  # by the name of a team or of a side
    mechs: Mapping[
        int, list[str] | None
    ]  # the names in each team that no player can change, if all were read
    structures: Mapping[str, int]  # their teams
    all_structures: bool  # if not, a name may be unknown only because its table has a mistake

    def read(self, entry: Entry) -> TeamObjective | None:
        """None too for elimination, which every scenario has."""
        types = team_objective_types()
        key = match("type", entry.table)
        typed = Entry({"type": entry.table[key]} if key else {}, entry.mistakes)
        name = typed.need("type", _type_among(["elimination", *sorted(types)]))
        if name == "elimination":
            entry.only(["type", "team"]).get("team", self._team)
        if name not in types:
            return None
        kind = types[name]
        fields = {field.name: field for field in structs.fields(kind) if field.name != "cell"}
        aliases = {alias: key for alias, key in _KEYS.items() if key in fields and key not in entry.table}
        table = {aliases.get(folded(key), key): value for key, value in entry.table.items()}
        entry = Entry(table, entry.mistakes.at(name))
        entry, before = entry.only(["type", *fields]), len(entry.mistakes.found)
        shared = type(None) in get_args(fields["team"].type)
        team = entry.get("team", self._team) if shared else entry.need("team", self._team)
        values: dict[str, Any] = {}
        for key, field in fields.items():
            if key != "team" and (field.required or key in entry.table):
                values[key] = entry.need(key, self._reader(name, key, team))
        if None in values.values() or len(entry.mistakes.found) > before:
            return None
        if "cargo" in values:
            values["cargo"], values["cell"] = values["cargo"]
        if "structures" in values:
            values.setdefault("count", len(values["structures"]))
        return kind(team, **values)

    def _team(self, value: object) -> int:
        return self.teams[one_of("team", self.teams)(value)]

    def _reader(self, name: str, key: str, team: int | None) -> Callable[[object], object]:
        if key in _NUMBERS:
            return number(1, MAX_ROUNDS)
        readers: dict[str, Callable[[object], object]] = {
            "region": self.markers.region,
            "regions": lambda value: _each(value, self.markers.region),
            "cargo": self.markers.prop,
            "mech": lambda value: self._mech(value, team),
            "structures": lambda value: _each(value, lambda each: self._structure(each, team, name)),
        }
        return readers[key]

    def _mech(self, value: object, team: int | None) -> str:
        if team is None or (names := self.mechs[team]) is None:
            raise Unreadable("")
        try:
            return one_of("mech", names)(value)
        except Unreadable as error:
            hint = "it must be in that team's fixed force or among its reinforcements"
            raise Unreadable(f"{error} ({hint})") from None

    def _structure(self, value: object, team: int | None, objective: str) -> str:
        if not (self.all_structures or match(read_text(value), self.structures)):
            raise Unreadable("")
        name = one_of("structure", self.structures)(value)
        if team is not None and (self.structures[name] == team) != (objective == "defend"):
            whose = "the other team's" if objective == "defend" else "its own"
            raise Unreadable(f"a team cannot {objective} {name}, which is {whose}")
        return name


def _type_among(names: list[str]) -> Callable[[object], str]:
    return lambda value: _TYPES.get(folded(read_text(value))) or one_of("objective", names)(value)


def _each(value: object, read: Callable[[object], object]) -> tuple[object, ...]:
    values, found, causes = read_list(value), [], []
    if not 1 <= len(values) <= MAX_REGIONS:
        raise Unreadable(f"needs from 1 to {MAX_REGIONS} names, not {len(values)}")
    for each in values:
        try:
            found.append(read(each))
        except Unreadable as error:
            causes.append(str(error))
    if causes:
        raise Unreadable("; ".join(filter(None, causes)))
    return tuple(dict.fromkeys(found))
