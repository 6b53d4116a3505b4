"""`balance rerun` and `balance replay`, which read a run's folder."""

from pathlib import Path
from typing import Annotated

import typer

from dicemech.game.errors import InputError

from .experiment import (
    BOT_SECONDS,
    MARGIN,
    BotSecondsOption,
    Experiment,
    JobsOption,
    OutOption,
    SchedulerOption,
)
from .options import IdleRulesOption, IdleSetOption, JsonOption, check_idle_rules
from .output import print_json, say, shell_word, warn
from .replay import replay as show_replay

RunArgument = Annotated[Path, typer.Argument(metavar="DIR", help="A folder that --out wrote.")]
TrustBotsOption = Annotated[
    bool, typer.Option("--trust-bots", help="Run the py: bots that the folder names.")
]


def _refuse_campaigns(run: Path) -> None:
    from dicemech.game.lab.campaign_folder import holds_campaigns

    if holds_campaigns(run):
        raise InputError(
            f"{run}: this is a run of campaigns: its replays/ has battles to watch, "
            "and `dicemech balance campaign` plays it afresh"
        )


def rerun(
    run: RunArgument,
    trust_bots: TrustBotsOption = False,
    rules: IdleRulesOption = None,
    overrides: IdleSetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a run's stored plan afresh, with today's bots."""
    from dicemech.game.lab.plan_file import read_plan
    from dicemech.game.lab.replays import refuse_to_run_code
    from dicemech.game.lab.rerun import plan_rerun, read_rerun
    from dicemech.game.lab.sim import summarise

    check_idle_rules(rules, overrides, "a run holds its own rules")
    _refuse_campaigns(run)
    plan = plan_rerun(read_plan(run))
    if out and out.resolve() == run.resolve():
        raise InputError(f"{out}: this holds the old run, which is kept: choose another --out")
    if not trust_bots:
        refuse_to_run_code(run, plan)
    experiment = Experiment(None, jobs, bot_seconds, scheduler, out, as_json)
    if plan.command == "sim":
        experiment.run(plan, lambda tallies: summarise(plan, tallies, plan.stop_margin or MARGIN / 100))
    else:
        experiment.run(plan, lambda tallies: read_rerun(plan, tallies))


def replay(
    run: RunArgument,
    game: Annotated[int, typer.Argument(metavar="GAME", help="A number from its report or its games.csv.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="[default: DIR/replays/game-GAME.json]")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Open it in the window too.")] = False,
    trust_bots: TrustBotsOption = False,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    rules: IdleRulesOption = None,
    overrides: IdleSetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Turn any battle of a run back into its replay."""
    from dicemech.game.lab.replays import replay_from, write_replay

    check_idle_rules(rules, overrides, "a run holds its own rules")
    _refuse_campaigns(run)
    save, digest, error = replay_from(run, game, trust_bots=trust_bots, bot_seconds=bot_seconds)
    file = out or run / "replays" / f"game-{game}.json"
    write_replay(file, save)
    if error:
        warn(f"the replay stops where the battle raised {error}")
    if as_json:
        print_json({"game": game, "file": str(file), "digest": digest, "error": error or None})
    else:
        say(f"Watch it with: dicemech replay {shell_word(str(file))}")
    if watch:
        show_replay(file)
