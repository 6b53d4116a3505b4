"""A campaign, or the save of one, as JSON and for the terminal."""

from dicemech.game.campaign import Campaign, Option, Progress, result_words, rules_words, standing
from dicemech.game.narration import count, listed

from .describe import Json
from .output import print_table, say


def _taker(option: Option, campaign: Campaign) -> str:
    return option.first_team if isinstance(option.first_team, str) else campaign.sides[option.first_team]


def campaign_json(campaign: Campaign) -> Json:
    return {
        "name": campaign.name,
        "briefing": campaign.briefing,
        "pay": campaign.pay,
        "aid": campaign.aid,
        "market": [design.name for design in campaign.market],
        "sides": [
            {"name": name, "squad": squad.name}
            for name, squad in zip(campaign.sides, campaign.squads, strict=True)
        ],
        "stages": [
            {
                "name": stage.name,
                "stars": stage.stars,
                "battles": [
                    {"scenario": each.scenario.name, "first_team": _taker(each, campaign)}
                    for each in stage.options
                ],
            }
            for stage in campaign.stages
        ],
    }


def print_campaign(campaign: Campaign) -> None:
    sides = listed(
        f"{name} ({squad.name})" for name, squad in zip(campaign.sides, campaign.squads, strict=True)
    )
    say(f"{campaign.name}: a campaign of {count(len(campaign.stages), 'stage')}, between {sides}.")
    if campaign.briefing:
        say(campaign.briefing)
    say()
    rows = [
        (
            *(("", "") if place else (stage.name, stage.stars)),
            option.scenario.name,
            f"{option.setup.sides[0].team}: {_taker(option, campaign)}",
        )
        for stage in campaign.stages
        for place, option in enumerate(stage.options)
    ]
    print_table(("Stage", "Stars", "Scenario", "First team"), rows, right=["Stars"])
    say()
    for heading, text in rules_words(campaign):
        say(f"{heading}. {text}")
    if campaign.market:
        say(f"On sale: {listed(design.name for design in campaign.market)}.")


def progress_json(progress: Progress) -> Json:
    return {
        "campaign": progress.campaign.name,
        "rules": progress.campaign.ruleset.name,
        "seed": progress.seed,
        "phase": progress.phase,
        "finished": progress.phase == "over",
        "winner": progress.winner,
        "results": [
            {
                "scenario": stage.options[each.option].scenario.name,
                "winner": each.winner,
                "ending": each.ending,
            }
            for stage, each in zip(progress.campaign.stages, progress.results, strict=False)
        ],
        "sides": [
            {
                "name": player.name,
                "player": player.seat,
                "stars": stars,
                "funds": force.funds,
                "salvage": [{"name": each.part.name, "chain": each.chain.dice} for each in force.salvage],
                "mechs": [
                    {
                        "name": mech.design.name,
                        "chains": {slot: each.dice for slot, each in mech.chains.items()},
                    }
                    for mech in force.mechs
                ],
            }
            for player, force, stars in zip(progress.players, progress.forces, progress.stars, strict=True)
        ],
    }


def print_progress(progress: Progress) -> None:
    campaign = progress.campaign
    say(f"A save of {campaign.name}, under {campaign.ruleset.name} rules, seed {progress.seed}.\n")
    rows = [
        (
            player.name,
            player.seat,
            force.funds,
            "{} of {}".format(*force.dice),
            listed(each.design.name for each in force.mechs),
        )
        for player, force in zip(progress.players, progress.forces, strict=True)
    ]
    print_table(("Side", "Player", "Funds", "Dice", "Mechs"), rows, right=["Funds"])
    say()
    for number in range(len(progress.results)):
        say(*result_words(progress, number))
    say(standing(progress))
