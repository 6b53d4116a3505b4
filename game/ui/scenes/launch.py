"""The saves that battles and replays are opened from: new, quick, rematched or loaded."""

import random
import secrets
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.bots import DEFAULT_BOT
from dicemech.game.content.library import DEFAULT_RULES, Library
from dicemech.game.content.saves import HUMAN, Save, read_save
from dicemech.game.content.scenarios import LoadedScenario
from dicemech.game.errors import InputError
from dicemech.game.ui import saving
from dicemech.game.ui.last_setup import LAST_SETUP, Choices, Seat
from dicemech.game.ui.seating import seated, suits
from dicemech.game.ui.terms import handicap_damage, handicap_of


def new_save(setup: Setup, seats: Sequence[str], map_reference: str, seed: int | None = None) -> Save:
    """A battle about to begin. Raises InputError if the sides do not fit the map."""
    battle = Battle(setup, secrets.randbelow(10**9) if seed is None else seed)
    return Save(seats=tuple(seats), map=map_reference, record=battle.record())


def on_same_map(save: Save, setup: Setup, seats: Sequence[str]) -> Save:
    return replace(new_save(setup, seats, save.map), map_art=save.map_art)


def map_reference(library: Library, path: Path) -> str:
    """What a save calls a map. A later Continue may run from another folder."""
    return path.stem if library.edition.maps.is_built_in(path) else str(path.absolute())


def usual_players(loaded: LoadedScenario, bot: str = DEFAULT_BOT) -> list[str]:
    return [bot if seat.bot else HUMAN for seat in loaded.seats]


def quick_battle(opponent: str) -> Save:
    """Two different shipped squads, on any shipped map but the last one played, with the players' names."""
    library = Library.open()
    maps = [file.stem for file in library.edition.maps.shipped_files()]
    last = _last_map()
    chosen = random.choice([name for name in maps if name != last] or maps)
    squads = random.sample([file.stem for file in library.edition.squads.shipped_files()], 2)
    seats = Choices().seats
    with suppress(InputError):  # The setup screen says what is wrong with its file.
        seats = LAST_SETUP.read().seats
    players = (HUMAN, opponent)
    sides = tuple(
        Side(Seat(seats[side].name, player).side_name(side), library.squad(squads[side]))
        for side, player in enumerate(players)
    )
    return new_save(Setup(library.ruleset, library.map(chosen).board, sides), players, chosen)


def _last_map() -> str:
    latest = [*saving.kept("autosaves")[:1], *saving.kept("replays")[:1]]
    with suppress(InputError):
        return read_save(max(latest, key=saving.written_at)).map if latest else ""
    return ""


def rematch(save: Save, *, swap: bool) -> Save:
    """The same battle with new dice. Swapping passes each squad on, but not a player's handicap."""
    setup = save.record.setup
    if not swap:
        return on_same_map(save, setup, save.seats)
    sides = []
    for place, side in enumerate(setup.sides):
        giver, handicap = setup.sides[place - 1], handicap_of(side)
        own_damage = giver.damage if handicap_of(giver) is None else ()
        damage = own_damage or handicap_damage(giver.squad, handicap or 0)
        sides.append(replace(side, squad=giver.squad, cells=(), damage=damage))
    return on_same_map(save, replace(setup, sides=tuple(sides)), save.seats)


def swapped_roles(save: Save) -> tuple[str, ...] | None:
    """A scenario's seats when each team's players take the other's sides, unless a person would have none."""
    setup = save.record.setup
    first, second = (setup.team_of(team) for team in dict.fromkeys(setup.teams))
    seats = list(save.seats)
    for sides, givers in ((first, second), (second, first)):
        players = sorted((save.seats[side] for side in givers), key=lambda seat: seat != HUMAN)
        if players.count(HUMAN) > len(sides):
            return None
        for side, player in zip(sides, cycle(players)):
            seats[side] = player
    return tuple(seats)


def on_next_map(save: Save) -> Save:
    """The same sides and rules, on the next map that suits them. Raises InputError if none does."""
    setup = save.record.setup
    maps = Library.open("classic" if setup.ruleset.name == "Classic" else DEFAULT_RULES).list_maps()
    known = [entry.value is not None and entry.value.board.name == setup.board.name for entry in maps]
    place = known.index(True) if any(known) else -1
    sides = tuple(replace(side, cells=()) for side in setup.sides)
    for entry in maps[place + 1 :] + maps[: max(0, place)]:
        if entry.value and suits(entry.value.board, len(sides)):
            board = seated(entry.value.board, setup.teams)
            with suppress(InputError):
                return new_save(Setup(setup.ruleset, board, sides), save.seats, entry.reference)
    raise InputError(f"No other map has room for these {len(sides)} sides.")
