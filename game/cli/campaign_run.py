"""Running `balance campaign`, and showing what it finds."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import get_args

import msgspec
import typer
from rich.progress import track

from dicemech.game.bot_spec import BotSpec
from dicemech.game.campaign.manager import Habit
from dicemech.game.errors import InputError
from dicemech.game.lab.campaign_findings import (
    FIRST_WINNER_TARGET,
    CampaignFindings,
    CampaignTally,
    refit_rows,
)
from dicemech.game.lab.campaign_folder import CampaignFolder, open_campaign_run
from dicemech.game.lab.campaign_play import CampaignPlan, Played, play_campaign, play_campaigns
from dicemech.game.lab.cluster import dask_workers
from dicemech.game.lab.play import try_bots
from dicemech.game.lab.wording import counted, number, percent, score
from dicemech.game.lab.workers import local_workers, usable_cores

from .experiment import Experiment, chosen
from .output import complain, console, print_json, print_table, say, warn


def habits(typed: list[str] | None, flag: str) -> tuple[Habit, ...]:
    known: tuple[Habit, ...] = get_args(Habit)
    try:
        names = chosen(typed, known, "choice") if "".join(typed or ()).strip(" ,") else []
    except InputError as error:
        raise InputError(str(error).replace("--only", flag, 1)) from None
    return tuple(habit for habit in known if habit in names)


def run_campaigns(experiment: Experiment, plan: CampaignPlan) -> None:
    """Exits with 1 if any campaign raised."""
    plan.start(0)
    out, tally = experiment.out, CampaignTally(plan)
    # Shipped bots need no limit, which saves starting a process for them.
    seconds = experiment.bot_seconds if any(BotSpec.parse(bot).runs_code for bot in plan.bots) else 0
    with ExitStack() as stack:
        here = stack.enter_context(local_workers(1, seconds))
        here.call(try_bots, plan.bots)
        workers = stack.enter_context(
            local_workers(min(experiment.jobs or usable_cores(), plan.games), seconds)
            if experiment.scheduler is None
            else dask_workers(experiment.scheduler, plan.bots, seconds, warn)
        )
        folder = None
        if out:
            opened = open_campaign_run(out, plan, lambda index: here.call(play_campaign, plan, index)[0])
            folder = stack.enter_context(opened)
            for played in folder.played():
                tally.add(played)
            if tally.games:
                complain(f"Resuming {out}: {tally.games:,} campaigns are already played.")
        encoded = plan.encoded()
        answers = workers.answers(
            play_campaigns, ((encoded, n, n + 1) for n in range(tally.games, plan.games))
        )
        _gather((played for (played,), _ in answers), plan.games, tally, folder)
        found = tally.findings()
        # If writing the folder fails, the answer stands.
        try:
            if out and folder:
                from dicemech.game.lab.campaign_report import publish_campaigns

                changes = experiment.overrides or ()
                publish_campaigns(
                    out,
                    plan,
                    found,
                    folder.played(),
                    changes,
                    lambda index: here.call(play_campaign, plan, index)[1],
                )
        finally:
            if experiment.as_json:
                print_json(msgspec.to_builtins(found))
            else:
                _show(plan, found)
    if not experiment.as_json:
        say(f"Report: {out / 'report.html'}" if out else "Add --out DIR for a report and replays.")
    if found.errors:
        complain(f"Error: {found.errors:,} of the campaigns raised an error.")
        for failure in found.failures:
            complain(f"  game {failure.game}: {failure.error}")
        raise typer.Exit(1)


def _gather(rest: Iterator[Played], games: int, tally: CampaignTally, folder: CampaignFolder | None) -> None:
    if sys.stderr and sys.stderr.isatty():
        bar = track(rest, "Campaigns", games - tally.games, console=console(stderr=True), transient=True)
        rest = iter(bar)
    try:
        for played in rest:
            tally.add(played)
            if folder:
                folder.add(played)
    except KeyboardInterrupt:
        if folder:
            complain("Stopped. Run the same command again to carry on.")
        raise


def _show(plan: CampaignPlan, found: CampaignFindings) -> None:
    scores = (found.score_a, found.score_a.reversed())
    sides = [
        (key.upper(), name, squad.name, bot, f"{wins:,}", score(each))
        for (key, wins), name, squad, bot, each in zip(
            found.wins.items(), plan.campaign.sides, plan.campaign.squads, plan.bots, scores, strict=True
        )
    ]
    print_table(("", "Side", "Squad", "Bot", "Wins", "Score"), sides, right=["Wins"])
    target = " to ".join(percent(each, 0) for each in FIRST_WINNER_TARGET)
    say(f"\nThe first battle's winner scores {score(found.first_winner_score)}. Aim for {target}.")
    say(f"{found.conclusion}\n")
    stages = [
        (
            each.name,
            each.stars,
            percent(each.reached.value),
            score(each.picker_score),
            number(each.dice.value),
        )
        for each in found.stages
    ]
    headings = ("Stage", "Stars", "Reached", "Picker's score", "Dice a side")
    print_table(headings, stages, right=["Stars", "Reached", "Dice a side"])
    say()
    battles = [
        (place, each.scenario, f"{each.games:,}", each.first_team, score(each.first_team_score))
        for place, stage in enumerate(found.stages, 1)
        for each in stage.battles
    ]
    print_table(("Stage", "Scenario", "Fought", "First team", "Its score"), battles, right=["Fought"])
    say()
    print_table(("In one refit", "A", "B"), refit_rows(found))
    say(f"\n{counted(found.games, 'campaign')}, 95% intervals, digest {found.digest}")
