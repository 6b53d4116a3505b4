"""`dicemech` alone, and `dicemech play`."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicemech.game.bot_spec import BotSpec
from dicemech.game.content.defaults import DEFAULT_RULES
from dicemech.game.errors import InputError

from .options import SetOption, StockOnlyOption, check_habits

if TYPE_CHECKING:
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
    stock_only: StockOnlyOption = False,
) -> None:
    """Go straight into a battle: two humans, unless you say otherwise."""
    from dicemech.game.ui.routes import Campaign, Title, into_battle

    from . import openings

    seats = [_seat(player) for player in players or ()]
    ground = {"--map": map_name, "--team": teams}
    chosen = openings.Rules(DEFAULT_RULES if rules is None else rules, overrides, stock_only)
    if load:
        terms: dict[str, object] = {"--squad": squads, "--seed": seed, "--rules": rules, "--set": overrides}
        terms["--stock-only"] = stock_only or None
        given = ground | terms | {"--scenario": scenario, "--campaign": campaign}
        _refuse(given, "--load: a save holds its own map, squads, dice and rules")
        if file := openings.saved_campaign(load):
            _refuse({"--player": seats}, "--load for a campaign: it keeps the players that it began with")
            stack: Sequence[Route] = Title(), Campaign(file)
        else:
            stack = into_battle(openings.loaded_battle(load, seats))
    elif campaign is not None:
        _refuse(ground | {"--scenario": scenario}, "--campaign: a campaign has its own battles and sides")
        stack = (
            Title(),
            Campaign(openings.new_campaign(campaign, squads or [], seats, seed, chosen)),
        )
    elif scenario is not None:
        _refuse(ground, "--scenario: a scenario has its own map and teams")
        save = openings.scenario_battle(scenario, squads or [], seats, seed, chosen)
        stack = into_battle(save, deploy=True)  # which shows the briefing
    else:
        stack = into_battle(openings.new_skirmish(map_name, squads or [], seats, teams or [], seed, chosen))
    run_window(*stack)


def _refuse(options: Mapping[str, object], why: str) -> None:
    for flag, value in options.items():
        if value not in (None, []):
            raise InputError(f"{flag} cannot go with {why}")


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
