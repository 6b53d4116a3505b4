"""`dicemech sim`: AI against AI, with no window."""

from typing import Annotated

import typer

from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_RULES, DEFAULT_SQUAD
from dicemech.game.errors import InputError

from .experiment import (
    BOT_SECONDS,
    DEFAULT_BOT,
    MARGIN,
    MAX_GAMES,
    BotAOption,
    BotBOption,
    BotSecondsOption,
    Experiment,
    JobsOption,
    OutOption,
    SchedulerOption,
    SeedOption,
    SquadAOption,
    SquadBOption,
)
from .options import JsonOption, MapOption, RulesOption, SetOption, check_habits, open_library

_GAMES = 1000
_MOST_GAMES_UNTIL_DECIDED = 100_000


def sim(
    map_name: MapOption = DEFAULT_MAP,
    a: SquadAOption = DEFAULT_SQUAD,
    b: SquadBOption = DEFAULT_SQUAD,
    bot_a: BotAOption = DEFAULT_BOT,
    bot_b: BotBOption = DEFAULT_BOT,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MAX_GAMES,
            help=f"Battles to play.  [default: {_GAMES}, or up to {_MOST_GAMES_UNTIL_DECIDED} until decided]",
        ),
    ] = None,
    seed: SeedOption = 1,
    until_decided: Annotated[
        bool, typer.Option("--until-decided", help="Stop as soon as a sequential test has a verdict.")
    ] = False,
    margin: Annotated[
        float, typer.Option(metavar="POINTS", help="How near to 50% a score must be to count as balanced.")
    ] = MARGIN,
    second_bot: Annotated[
        str | None,
        typer.Option(
            metavar="BOT", callback=check_habits, help="Repeat the verdict with this bot on both sides."
        ),
    ] = None,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play AI against AI, and say who wins and how sure that is."""
    from dicemech.game.lab.batch import Batch
    from dicemech.game.lab.sim import plan_sim, summarise

    if not 0.1 <= margin < 50:
        raise InputError(
            f"--margin is in points of score, from 0.1 to under 50: 5 means 45-55%, not {margin:g}"
        )
    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    library = open_library(rules, overrides, (a, b))
    batch = Batch(
        ruleset=library.ruleset,
        arena=experiment.arena(library, map_name),
        a=library.squad(a),
        b=library.squad(b),
        bot_a=bot_a,
        bot_b=bot_b,
        games=games or (_MOST_GAMES_UNTIL_DECIDED if until_decided else _GAMES),
        seed=seed,
        detail="choices" if out else "results",
    )
    library.warn(*library.idle_changes((a, b)))
    plan = plan_sim(batch, second_bot, margin / 100 if until_decided else None)
    experiment.run(plan, lambda tallies: summarise(plan, tallies, margin / 100))
