"""`dicemech sim`: AI against AI, with no window."""

from typing import Annotated

import typer

from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_RULES, DEFAULT_SQUAD
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_GAMES

from .experiment import (
    BOT_SECONDS,
    DEFAULT_BOT,
    MARGIN,
    BotSecondsOption,
    Experiment,
    JobsOption,
    OutOption,
    SchedulerOption,
    SeedOption,
    SpawnsOption,
)
from .options import JsonOption, RulesOption, SetOption, StockOnlyOption, check_habits

_GAMES = 1000
_FREE_FOR_ALL_GAMES = 1200  # whole rotations, for three sides or four
_MOST_GAMES_UNTIL_DECIDED = 100_000


def sim(
    map_name: Annotated[
        str | None,
        typer.Option(
            "--map",
            metavar="MAP",
            help=f"A built-in map's name, or a file.  [default: {DEFAULT_MAP}, or one for so many sides]",
        ),
    ] = None,
    a: Annotated[
        str | None,
        typer.Option(
            "--a", metavar="SQUAD", help=f"A built-in squad's name, or a file.  [default: {DEFAULT_SQUAD}]"
        ),
    ] = None,
    b: Annotated[
        str | None, typer.Option("--b", metavar="SQUAD", help=f"Its opponent.  [default: {DEFAULT_SQUAD}]")
    ] = None,
    squads: Annotated[
        list[str] | None,
        typer.Option(
            "--squad", metavar="SQUAD", help="In place of --a and --b: once for each of 2 to 4 sides."
        ),
    ] = None,
    scenario: Annotated[
        str | None,
        typer.Option(
            "--scenario",
            metavar="SCENARIO",
            help="A built-in scenario's name, or a file. A is its first team, and B its second.",
        ),
    ] = None,
    spawns: SpawnsOption = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="BOT",
            help=f"Once for all the sides, or once for each.  [default: {DEFAULT_BOT}]",
        ),
    ] = None,
    bot_a: Annotated[
        str | None, typer.Option(metavar="BOT", callback=check_habits, help="The bot that plays A.")
    ] = None,
    bot_b: Annotated[
        str | None, typer.Option(metavar="BOT", callback=check_habits, help="The bot that plays B.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MAX_GAMES,
            help=f"Battles to play.  [default: {_GAMES}, {_FREE_FOR_ALL_GAMES} for three or four sides, "
            f"or up to {_MOST_GAMES_UNTIL_DECIDED} until decided]",
        ),
    ] = None,
    seed: SeedOption = 1,
    until_decided: Annotated[
        bool, typer.Option("--until-decided", help="Stop as soon as a sequential test has a verdict.")
    ] = False,
    margin: Annotated[
        float, typer.Option(metavar="POINTS", help="How near to even a score must be to count as balanced.")
    ] = MARGIN,
    second_bot: Annotated[
        str | None,
        typer.Option(
            metavar="BOT", callback=check_habits, help="Repeat the verdict with this bot on every side."
        ),
    ] = None,
    figures: Annotated[
        bool,
        typer.Option(
            "--figures", help="Count what each mech, weapon, effect and ability does, as --out does."
        ),
    ] = False,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    stock_only: StockOnlyOption = False,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play AI against AI, and say who wins and how sure that is."""
    from msgspec.structs import replace

    from dicemech.game.lab.sim import plan_sim, summarise

    from .matchup import Matchup

    # Not as the option's callback, which typer 0.18 cannot give a list that was left out.
    for spec in bots or ():
        check_habits(spec)
    if not 0.1 <= margin < 50:
        raise InputError(
            f"--margin is in points of score, from 0.1 to under 50: 5 means 45-55%, not {margin:g}"
        )
    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    matchup = Matchup(
        scenario=scenario,
        map_name=map_name,
        a=a,
        b=b,
        squads=squads or (),
        bot_a=bot_a,
        bot_b=bot_b,
        bots=bots or (),
        spawns=spawns,
        rules=rules,
        overrides=overrides or [],
        stock_only=stock_only,
    )
    usual = _FREE_FOR_ALL_GAMES if len(matchup.squads) > 2 else _GAMES
    batch = matchup.batch(experiment, games or (_MOST_GAMES_UNTIL_DECIDED if until_decided else usual), seed)
    batch = replace(batch, detail="choices" if out else "events" if figures else "results")
    plan = plan_sim(batch, second_bot, margin / 100 if until_decided else None)
    experiment.run(plan, lambda tallies: summarise(plan, tallies, margin / 100))
