"""`dicemech` alone, and `dicemech play`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicemech.game.bot_spec import BotSpec
from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_RULES, DEFAULT_SQUAD
from dicemech.game.errors import InputError

from .options import SetOption, check_habits, open_library
from .output import warn

if TYPE_CHECKING:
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
    squads: Annotated[
        list[str] | None,
        typer.Option("--squad", metavar="SQUAD", help="A squad's name or file, once for each side in turn."),
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option("--player", metavar="human|BOT", help="Who plays, once for each side in turn."),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="N", help="For the same dice again."),
    ] = None,
    load: Annotated[
        Path | None, typer.Option("--load", metavar="FILE", help="Play on from a save or a replay.")
    ] = None,
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="RULESET", help="A built-in ruleset's name, or a file.")
    ] = None,
    overrides: SetOption = None,
) -> None:
    """Go straight into a battle: two humans, unless you say otherwise."""
    from dicemech.game.ui.routes import into_battle

    seats = [_seat(player) for player in players or ()]
    if load:
        given = {"--map": map_name, "--squad": squads, "--seed": seed, "--rules": rules, "--set": overrides}
        if clashing := [flag for flag, value in given.items() if value not in (None, [])]:
            raise InputError(
                f"{clashing[0]} cannot go with --load: a save holds its own map, squads, dice and rules"
            )
        save = _loaded(load, seats)
    else:
        save = _new_battle(map_name, squads or [], seats, seed, rules, overrides)
    run_window(*into_battle(save))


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

    from dicemech.game.ui.scenes.launch import open_save

    save = open_save(path, warn)
    if len(seats) > len(save.seats):
        raise InputError(
            f"{path}: this battle has {len(save.seats)} sides, and --player is given {len(seats)} times"
        )
    return replace(save, seats=(*seats, *save.seats[len(seats) :]))


def _new_battle(
    map_name: str | None,
    squads: list[str],
    seats: list[str],
    seed: int | None,
    rules: str | None,
    overrides: list[str] | None,
) -> "Save":
    from dicemech.game.battle.setup import Setup, Side
    from dicemech.game.content.saves import HUMAN
    from dicemech.game.limits import MAX_SIDES
    from dicemech.game.ui.players import SIDE_NAMES
    from dicemech.game.ui.scenes.launch import new_save

    count = max(2, len(squads), len(seats))
    if count > MAX_SIDES:
        raise InputError(
            f"a battle has at most {MAX_SIDES} sides, and --squad or --player is given {count} times"
        )
    library = open_library(DEFAULT_RULES if rules is None else rules, overrides, squads)
    if map_name is None and count > 2:
        listed = library.list_maps()
        map_name = next(
            (each.reference for each in listed if each.value and len(each.value.board.spawns) >= count), None
        )
    path = library.map_path(DEFAULT_MAP if map_name is None else map_name)
    loaded = library.map(path)
    for warning in loaded.warnings:
        warn(warning)
    fielded = [*squads, *[DEFAULT_SQUAD] * (count - len(squads))]
    sides = tuple(Side(name, library.squad(squad)) for name, squad in zip(SIDE_NAMES, fielded, strict=False))
    library.warn(*library.idle_changes(fielded))
    # A later Continue may run from another folder.
    art = path.stem if library.edition.maps.is_built_in(path) else str(path.absolute())
    return new_save(
        Setup(library.ruleset, loaded.board, sides), [*seats, *[HUMAN] * (count - len(seats))], art, seed
    )
