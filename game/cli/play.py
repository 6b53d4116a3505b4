"""`dicemech` alone, and `dicemech play`."""

import os
import secrets
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicemech.game.bot_spec import BotSpec
from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_RULES, DEFAULT_SQUAD
from dicemech.game.errors import InputError

from .options import SetOption, check_habits, open_library
from .output import warn

if TYPE_CHECKING:
    from dicemech.game.campaign import CampaignFile
    from dicemech.game.content.saves import Save
    from dicemech.game.ui.routes import Route


def run_window(*stack: "Route") -> None:
    from dicemech.game.ui.app import App
    from dicemech.game.ui.art.title import window_icon
    from dicemech.game.ui.scenes.router import scene_for

    app = App(scene_for)
    app.window.set_icon(window_icon())
    app.reset(*stack)
    app.run()


def title() -> None:
    from dicemech.game.ui.routes import Title

    run_window(Title(opening=True))


def play(
    map_name: Annotated[
        str | None,
        typer.Option(
            "--map", metavar="MAP", help="A built-in map's name, or a file. By default, one that fits."
        ),
    ] = None,
    scenario: Annotated[
        str | None,
        typer.Option("--scenario", metavar="SCENARIO", help="A built-in scenario's name, or a file."),
    ] = None,
    campaign: Annotated[
        str | None,
        typer.Option("--campaign", metavar="CAMPAIGN", help="Start one: a built-in name, or a file."),
    ] = None,
    squads: Annotated[
        list[str] | None,
        typer.Option(
            "--squad",
            metavar="SQUAD",
            help="A squad's name or file, once for each side in turn. In a scenario, each that has a budget.",
        ),
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option("--player", metavar="human|BOT", help="Who plays, once for each side in turn."),
    ] = None,
    teams: Annotated[
        list[str] | None,
        typer.Option(
            "--team", metavar="NAME", help="Once for each side in turn. Sides that name the same are allies."
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="N", help="For the same dice again."),
    ] = None,
    load: Annotated[
        Path | None,
        typer.Option("--load", metavar="FILE", help="Play on from a save, a replay or a campaign's save."),
    ] = None,
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="RULESET", help="A built-in ruleset's name, or a file.")
    ] = None,
    overrides: SetOption = None,
) -> None:
    """Go straight into a battle: two humans, unless you say otherwise."""
    from dicemech.game.ui.routes import Campaign, Title, into_battle

    seats = [_seat(player) for player in players or ()]
    ground = {"--map": map_name, "--team": teams}
    if load:
        terms = {"--squad": squads, "--seed": seed, "--rules": rules, "--set": overrides}
        given = ground | terms | {"--scenario": scenario, "--campaign": campaign}
        _refuse(given, "--load: a save holds its own map, squads, dice and rules")
        if file := _saved_campaign(load):
            _refuse({"--player": seats}, "--load for a campaign: it keeps the players that it began with")
            stack: Sequence[Route] = Title(), Campaign(file)
        else:
            stack = into_battle(_loaded(load, seats))
    elif campaign is not None:
        _refuse(ground | {"--scenario": scenario}, "--campaign: a campaign has its own battles and sides")
        stack = Title(), Campaign(_new_campaign(campaign, squads or [], seats, seed, rules, overrides))
    elif scenario is not None:
        _refuse(ground, "--scenario: a scenario has its own map and teams")
        stack = into_battle(_scenario_battle(scenario, squads or [], seats, seed, rules, overrides))
    else:
        stack = into_battle(_new_battle(map_name, squads or [], seats, teams or [], seed, rules, overrides))
    run_window(*stack)


def _refuse(options: Mapping[str, object], why: str) -> None:
    for flag, value in options.items():
        if value not in (None, []):
            raise InputError(f"{flag} cannot go with {why}")


def _over(usual: Sequence[str], seats: Sequence[str], what: str) -> tuple[str, ...]:
    """Each `--player` replaces the next of the usual seats."""
    if len(seats) > len(usual):
        raise InputError(f"{what} has {len(usual)} sides, and --player is given {len(seats)} times")
    return (*seats, *usual[len(seats) :])


def _seat(player: str) -> str:
    from dicemech.game.bots import make_bot
    from dicemech.game.content.saves import HUMAN

    if player.strip().lower() == HUMAN:
        return HUMAN
    try:
        if BotSpec.parse(player).runs_code:
            _try_elsewhere(player)
        else:
            make_bot(player)
    except InputError as error:
        if BotSpec.parse(player).runs_code:
            raise
        raise InputError(f"--player takes {HUMAN} or a bot, and {error}") from None
    check_habits(player)
    return player


def _try_elsewhere(spec: str) -> None:
    """A user's code never runs in the window's process, which it could end."""
    from dicemech.game.lab.play import try_bots
    from dicemech.game.worker.process import WorkerProcess

    with closing(WorkerProcess(bot_seconds=0)) as process:
        process.run(try_bots, [spec])


def _loaded(path: Path, seats: list[str]) -> "Save":
    from msgspec.structs import replace

    from dicemech.game.ui.opening_saves import open_save

    save = open_save(path, warn)
    return replace(save, seats=_over(save.seats, seats, f"{path}: this battle"))


def _saved_campaign(path: Path) -> "CampaignFile | None":
    """For its save, its folder, or the battle that it is in the middle of."""
    from dicemech.game.campaign import CampaignFile
    from dicemech.game.campaign.store import FILE
    from dicemech.game.content.file_type import kind_of
    from dicemech.game.ui.campaign_session import battle_path

    if os.path.isfile(path / FILE) or (os.path.isfile(path) and kind_of(path) == "campaign save"):  # noqa: PTH113
        return CampaignFile(path)
    with suppress(InputError):
        if battle_path(file := CampaignFile(path.parent / FILE)) == path:
            return file
    return None


def _new_campaign(
    reference: str,
    squads: list[str],
    seats: list[str],
    seed: int | None,
    rules: str | None,
    overrides: list[str] | None,
) -> "CampaignFile":
    from dicemech.game.campaign import CampaignFile, Player, begin, load_campaign
    from dicemech.game.content.saves import HUMAN
    from dicemech.game.ui.app import require_display
    from dicemech.game.ui.players import player_name

    if len(squads) > 2:
        raise InputError(f"a campaign has 2 sides, and --squad is given {len(squads)} times")
    players = [Player(player_name(seat, ""), seat) for seat in _over([HUMAN] * 2, seats, "a campaign")]
    if any(BotSpec.parse(seat).runs_code for seat in seats):
        raise InputError("a campaign takes only built-in bots, since opening its save never runs code")
    library = open_library(DEFAULT_RULES if rules is None else rules, overrides, squads)
    own = [*map(library.squad, squads), None, None][:2]
    seed = secrets.randbelow(10**9) if seed is None else seed
    progress = begin(load_campaign(library, reference), players, seed, own)
    require_display()  # so that no campaign is left behind that was never shown
    return CampaignFile.create(progress)


def _scenario_battle(
    reference: str,
    squads: list[str],
    seats: list[str],
    seed: int | None,
    rules: str | None,
    overrides: list[str] | None,
) -> "Save":
    from dicemech.game.content.scenarios import load_scenario
    from dicemech.game.content.search_path import SCENARIOS
    from dicemech.game.narration import count, listed
    from dicemech.game.ui.scenes import launch

    path = SCENARIOS.find(reference)
    library = open_library(DEFAULT_RULES if rules is None else rules, overrides, [path, *squads])
    loaded = load_scenario(library, path)
    library.warn(*loaded.warnings)
    name, sides = loaded.scenario.name, loaded.setup.sides
    free = [side for side, seat in enumerate(loaded.seats) if seat.budget]
    if len(squads) > len(free):
        takers = f"only {listed(sides[side].name for side in free)} can" if free else "no side can"
        raise InputError(
            f"--squad is given {count(len(squads), 'time')}, and in {name} {takers} bring a squad: "
            "a side with no budget has a fixed force"
        )
    setup = loaded.with_squads(
        {side: loaded.read_squad(library, side, squad) for side, squad in zip(free, squads, strict=False)}
    )
    players = _over(launch.usual_players(loaded), seats, name)
    return launch.new_save(setup, players, launch.map_reference(library, loaded.map_path), seed)


def _new_battle(
    map_name: str | None,
    squads: list[str],
    seats: list[str],
    teams: list[str],
    seed: int | None,
    rules: str | None,
    overrides: list[str] | None,
) -> "Save":
    from dicemech.game.battle.setup import Setup, Side
    from dicemech.game.content.saves import HUMAN
    from dicemech.game.limits import MAX_SIDES
    from dicemech.game.names import folded
    from dicemech.game.ui.players import SIDE_NAMES
    from dicemech.game.ui.scenes.launch import map_reference, new_save
    from dicemech.game.ui.seating import seated, suits

    count = max(2, len(squads), len(seats), len(teams))
    if count > MAX_SIDES:
        raise InputError(
            f"a battle has at most {MAX_SIDES} sides, and --squad, --player or --team is given {count} times"
        )
    if 0 < len(teams) < count:
        raise InputError(f"give --team once for each of the {count} sides, or not at all")
    library = open_library(DEFAULT_RULES if rules is None else rules, overrides, squads)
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
    board = seated(loaded.board, Setup(library.ruleset, loaded.board, sides).teams)
    players = [*seats, *[HUMAN] * (count - len(seats))]
    save = new_save(Setup(library.ruleset, board, sides), players, map_reference(library, path), seed)
    if not suits(board, count):
        warn(
            f"{loaded.title} is made for 2 or {len(board.spawns)} sides, so its spawns are unfair to {count}"
        )
    return save
