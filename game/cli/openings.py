"""The battle or campaign that `dicemech play` opens at, for each way of naming one."""

import os
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Squad
from dicemech.game.bot_spec import BotSpec
from dicemech.game.campaign import CampaignFile, Player, begin, load_campaign
from dicemech.game.campaign.store import FILE
from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_SQUAD
from dicemech.game.content.file_type import kind_of
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.content.scenarios import load_scenario
from dicemech.game.content.search_path import SCENARIOS
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_SIDES
from dicemech.game.names import folded
from dicemech.game.narration import count as counted
from dicemech.game.narration import listed
from dicemech.game.ui.app import require_display
from dicemech.game.ui.campaign_session import battle_path
from dicemech.game.ui.opening_saves import open_save
from dicemech.game.ui.players import SIDE_NAMES, player_name
from dicemech.game.ui.scenes.launch import map_reference, new_save, usual_players
from dicemech.game.ui.seating import seated, suits

from .options import open_library
from .output import warn


class Rules(NamedTuple):
    """The options that say what may be played."""

    name: str
    overrides: list[str] | None
    stock_only: bool

    def library(self, squads: Sequence[str | Path]) -> Library:
        return open_library(self.name, self.overrides, squads, stock_only=self.stock_only)


def _warn_of_own_pieces(library: Library, squads: Iterable[Squad]) -> None:
    """Loading a squad has already warned of any limit that it breaks."""
    library.warn(*(str(marks) for marks in map(library.marks, squads) if not marks.stock))


def _over(usual: Sequence[str], seats: Sequence[str], what: str) -> tuple[str, ...]:
    """Each `--player` replaces the next of the usual seats."""
    if len(seats) > len(usual):
        raise InputError(f"{what} has {len(usual)} sides, and --player is given {len(seats)} times")
    return (*seats, *usual[len(seats) :])


def loaded_battle(path: Path, seats: list[str]) -> Save:

    save = open_save(path, warn)
    return replace(save, seats=_over(save.seats, seats, f"{path}: this battle"))


def saved_campaign(path: Path) -> CampaignFile | None:
    """For its save, its folder, or the battle that it is in the middle of."""

    if os.path.isfile(path / FILE) or (os.path.isfile(path) and kind_of(path) == "campaign save"):  # noqa: PTH113
        return CampaignFile(path)
    with suppress(InputError):
        if battle_path(file := CampaignFile(path.parent / FILE)) == path:
            return file
    return None


def new_campaign(
    reference: str,
    squads: list[str],
    seats: list[str],
    seed: int | None,
    rules: Rules,
) -> CampaignFile:

    if len(squads) > 2:
        raise InputError(f"a campaign has 2 sides, and --squad is given {len(squads)} times")
    players = [Player(player_name(seat, ""), seat) for seat in _over([HUMAN] * 2, seats, "a campaign")]
    if any(BotSpec.parse(seat).runs_code for seat in seats):
        raise InputError("a campaign takes only built-in bots, since opening its save never runs code")
    library = rules.library(squads)
    own = [*map(library.squad, squads), None, None][:2]
    _warn_of_own_pieces(library, filter(None, own))
    seed = secrets.randbelow(10**9) if seed is None else seed
    progress = begin(load_campaign(library, reference), players, seed, own)
    require_display()  # so that no campaign is left behind that was never shown
    return CampaignFile.create(progress)


def scenario_battle(
    reference: str,
    squads: list[str],
    seats: list[str],
    seed: int | None,
    rules: Rules,
) -> Save:

    path = SCENARIOS.find(reference)
    library = rules.library([path, *squads])
    loaded = load_scenario(library, path)
    library.warn(*loaded.warnings)
    name, sides = loaded.scenario.name, loaded.setup.sides
    free = [side for side, seat in enumerate(loaded.seats) if seat.budget]
    if len(squads) > len(free):
        takers = f"only {listed(sides[side].name for side in free)} can" if free else "no side can"
        raise InputError(
            f"--squad is given {counted(len(squads), 'time')}, and in {name} {takers} bring a squad: "
            "a side with no budget has a fixed force"
        )
    setup = loaded.with_squads(
        {side: loaded.read_squad(library, side, squad) for side, squad in zip(free, squads, strict=False)}
    )
    for side in free[: len(squads)]:
        _warn_of_own_pieces(library.with_budget(loaded.seats[side].budget), [setup.sides[side].squad])
    players = _over(usual_players(loaded), seats, name)
    return new_save(setup, players, map_reference(library, loaded.map_path), seed)


def new_skirmish(
    map_name: str | None,
    squads: list[str],
    seats: list[str],
    teams: list[str],
    seed: int | None,
    rules: Rules,
) -> Save:

    count = max(2, len(squads), len(seats), len(teams))
    if count > MAX_SIDES:
        raise InputError(
            f"a battle has at most {MAX_SIDES} sides, and --squad, --player or --team is given {count} times"
        )
    if 0 < len(teams) < count:
        raise InputError(f"give --team once for each of the {count} sides, or not at all")
    library = rules.library(squads)
    if map_name is None and count > 2:
        spawns = {each.reference: len(each.value.board.spawns) for each in library.list_maps() if each.value}
        map_name = min(
            (each for each in spawns if spawns[each] >= count), key=spawns.__getitem__, default=None
        )
    path = library.map_path(DEFAULT_MAP if map_name is None else map_name)
    loaded = library.map(path)
    for warning in loaded.warnings:
        warn(warning)
    fielded = [*squads, *[DEFAULT_SQUAD] * (count - len(squads))]
    sides = tuple(
        Side(name, library.squad(squad), team=folded(team))
        for name, squad, team in zip(SIDE_NAMES, fielded, teams or [""] * count, strict=False)
    )
    library.warn(*library.idle_changes(fielded))
    _warn_of_own_pieces(library, (side.squad for side in sides))
    board = seated(loaded.board, Setup(library.ruleset, loaded.board, sides).teams)
    players = [*seats, *[HUMAN] * (count - len(seats))]
    save = new_save(Setup(library.ruleset, board, sides), players, map_reference(library, path), seed)
    if not suits(board, count):
        warn(
            f"{loaded.title} is made for 2 or {len(board.spawns)} sides, so its spawns are unfair to {count}"
        )
    return save
