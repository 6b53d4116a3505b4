"""Reading a scenario file, and naming all of its mistakes at once."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from dicemech.game.battle.objective import TeamObjective
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.scenario import Reinforcement, Scenario
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.errors import InputError
from dicemech.game.limits import (
    MAX_MECHS_A_SIDE,
    MAX_OBJECTIVES,
    MAX_ROUNDS,
    MAX_SIDES,
    MAX_STRUCTURES,
)
from dicemech.game.names import folded, match, quoted, title_of

from ..document import Mistakes, read_toml
from ..fields import read_text
from ..file_type import expecting
from ..library import Library
from ..scenario_checks import scenario_defects
from ..search_path import SCENARIOS
from ..search_path import Entry as ListEntry
from .entries import TOP_KEYS, Entry, Markers, number
from .forces import ForceReader
from .loaded import LoadedScenario, Seat
from .objectives import ObjectiveReader
from .reach import out_of_reach

if TYPE_CHECKING:
    from ..tiled import LoadedMap


def load_scenario(library: Library, name_or_path: str | Path, beside: Path | None = None) -> LoadedScenario:
    """Raises InputError. To let `--set` name the file's own parts, list it in the library's `squads`."""
    path = SCENARIOS.find(name_or_path, beside)
    with expecting("scenario", path):
        return _read(library, path)


def list_scenarios(library: Library) -> list[ListEntry[LoadedScenario]]:
    return SCENARIOS.entries(lambda path: load_scenario(library, path))


def _read(library: Library, path: Path) -> LoadedScenario:
    mistakes, table = Mistakes(str(path)), read_toml(path)
    reader = library.reader.entering(path, table, mistakes)
    top = Entry(table, mistakes).only((*TOP_KEYS, "format", "parts"), outer=())
    name = (top.get("name", read_text) or "").strip() or title_of(path.stem)
    briefing = " ".join((top.get("briefing", read_text) or "").split())
    limit = top.get("round_limit", number(1, MAX_ROUNDS))
    ruleset = library.ruleset
    if limit and not library.is_set("round_limit"):
        ruleset = replace(ruleset, round_limit=limit)
    map_path, loaded = _map(library, top, path)
    markers = Markers(loaded.board, loaded.named) if loaded else Markers(None, {})
    forces = ForceReader(library, reader, path.parent, markers)

    sides, seats = _sides(top, forces)
    teams = [[side.team for side in sides].index(side.team) for side in sides]
    by_name = {side.team: team for side, team in zip(sides, teams, strict=True)}
    by_name |= {side.name: number for number, side in enumerate(sides)}
    before = len(mistakes.found)
    late = [
        each
        for entry in top.entries("reinforcements", "reinforcement", MAX_MECHS_A_SIDE)
        for each in forces.reinforcements(entry, by_name)
    ]
    known = _own_mechs(sides, seats, teams, late)
    if len(mistakes.found) > before:
        known = dict.fromkeys(known)
    entries = list(top.entries("structures", "structure", MAX_STRUCTURES))
    structures = [each for entry in entries if (each := forces.structure(entry, by_name))]
    objective_reader = ObjectiveReader(
        markers,
        {each: teams[side] for each, side in by_name.items()},
        known,
        {each.name: teams[each.side] for each in structures},
        all_structures=len(structures) == len(entries),
    )
    read = [
        (each, objective_reader.read(each)) for each in top.entries("objectives", "objective", MAX_OBJECTIVES)
    ]
    objectives = (*(objective for _, objective in read if objective), Elimination())
    scenario = Scenario(name, briefing, objectives, tuple(late), tuple(structures))

    if loaded is None or len(set(teams)) != 2:
        mistakes.refuse_if_any()
    assert loaded is not None
    setup = Setup(ruleset, loaded.board, tuple(sides), scenario)
    _check(setup, read, mistakes)
    mistakes.refuse_if_any()
    return LoadedScenario(path, setup, tuple(seats), loaded, map_path, (*mistakes.warnings, *loaded.warnings))


def _map(library: Library, top: Entry, path: Path) -> tuple[Path, "LoadedMap | None"]:
    """Without the key, it is the map beside the file that has its name."""
    from ..tiled import load_map  # slow to import

    try:
        if reference := top.get("map", read_text, f"{path.stem}.tmx"):
            found = library.edition.maps.find(reference, beside=path.parent)
            with expecting("map", found):
                return found, load_map(found, for_scenario=True)
        if reference is not None:
            top.mistakes.at("map").add("it cannot be blank")
    except InputError as error:
        top.mistakes.at("map").add(str(error))
    return path, None


def _sides(top: Entry, forces: ForceReader) -> tuple[list[Side], list[Seat]]:
    sides: list[Side] = []
    seats = []
    for entry in top.entries("sides", "side", MAX_SIDES):
        side, seat = forces.side(entry, f"Side {len(sides) + 1}")
        if match(side.name, [each.name for each in sides]):
            entry.mistakes.add(f"another side is called {quoted(side.name)} too")
        sides.append(replace(side, team=match(side.team, [each.team for each in sides]) or side.team))
        seats.append(seat)
    if (teams := len({folded(side.team) for side in sides})) != 2:
        top.mistakes.add(
            f"a scenario has two teams, not {teams}: give each side a [[sides]] heading, "
            "and allies the same team"
        )
    return sides, seats


def _own_mechs(
    sides: Sequence[Side], seats: Sequence[Seat], teams: Sequence[int], late: Iterable[Reinforcement]
) -> dict[int, list[str] | None]:
    """The names of each team's mechs that no player can swap, or None if some could not be read."""
    names: dict[int, list[str]] = {team: [] for team in teams}
    for side, seat, team in zip(sides, seats, teams, strict=True):
        names[team] += [] if seat.budget else [design.name for design in side.squad.mechs]
    for each in late:
        names[teams[each.side]].append(each.design.name)
    unread = {team for side, team in zip(sides, teams, strict=True) if not side.squad.mechs}
    return {team: None if team in unread else own for team, own in names.items()}


def _check(setup: Setup, read: Sequence[tuple[Entry, TeamObjective | None]], mistakes: Mistakes) -> None:
    """What can only be seen in the whole."""
    mistakes.add(*scenario_defects(setup))
    spawns = len(setup.board.spawns)
    if len(setup.sides) > spawns:
        mistakes.add(f"it has {len(setup.sides)} sides, and the map has spawns for {spawns}")
        return
    for number_of_side, (side, spawn) in enumerate(zip(setup.sides, setup.board.spawns, strict=False), 1):
        if len(side.squad.mechs) > len(spawn.cells):
            mistakes.at(f"side {number_of_side}").add(
                f"spawn {spawn.side} has {len(spawn.cells)} cells, too few for {len(side.squad.mechs)} mechs"
            )
    assert setup.scenario is not None
    for late in dict.fromkeys(each.round for each in setup.scenario.reinforcements):
        if late > setup.ruleset.round_limit:
            mistakes.at("reinforcements").warn(
                f"round {late} is after the round limit, {setup.ruleset.round_limit}"
            )
    for entry, objective in read:
        if objective:
            entry.mistakes.add(*out_of_reach(setup, objective))
