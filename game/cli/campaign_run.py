"""Running `balance campaign`, and showing what it finds."""

from contextlib import ExitStack
from typing import get_args

import msgspec

from dicemech.game.campaign.manager import Habit
from dicemech.game.errors import InputError
from dicemech.game.lab.campaign_findings import (
    FIRST_WINNER_TARGET,
    CampaignFindings,
    CampaignTally,
    refit_rows,
)
from dicemech.game.lab.campaign_folder import open_campaign_run
from dicemech.game.lab.campaign_play import CampaignPlan, play_campaign, play_campaigns
from dicemech.game.lab.play import try_bots
from dicemech.game.lab.wording import counted, number, percent, score

from .experiment import Experiment, chosen
from .output import print_json, print_table, say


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
    with ExitStack() as stack:
        bench = stack.enter_context(
            experiment.bench(
                plan.bots, plan.games, lambda local: local.call(try_bots, plan.bots), noun="campaigns"
            )
        )
        here, folder = bench.local, None
        if out:
            opened = open_campaign_run(out, plan, lambda index: here.call(play_campaign, plan, index)[0])
            folder = stack.enter_context(opened)
            for played in folder.read():
                tally.add(played)
            bench.progress.resume(out, tally.games)
        encoded = plan.encoded()
        tasks = ((encoded, n, n + 1) for n in range(tally.games, plan.games))
        for (played,), _ in bench.workers.answers(play_campaigns, tasks):
            tally.add(played)
            if folder:
                folder.add(played)
            bench.progress.advance(1)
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
                    folder.read(),
                    changes,
                    lambda index: here.call(play_campaign, plan, index)[1],
                )
        finally:
            stack.close()  # which takes the progress bar away
            if experiment.as_json:
                print_json(msgspec.to_builtins(found))
            else:
                _show(plan, found)
    experiment.conclude(
        found.errors, [f"game {each.game}: {each.error}" for each in found.failures], "campaigns"
    )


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
