"""`dicemech balance`: the lab's studies."""

from functools import cache
from typing import Annotated

import typer

from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_RULES, DEFAULT_SQUAD
from dicemech.game.errors import InputError

from .experiment import (
    BOT_SECONDS,
    DEFAULT_BOT,
    BotAOption,
    BotBOption,
    BotOption,
    BotSecondsOption,
    Experiment,
    GamesOption,
    JobsOption,
    MapsOption,
    OutOption,
    RivalsOption,
    SchedulerOption,
    SeedOption,
    SpawnsOption,
    SquadAOption,
    SquadBOption,
    SquadsOption,
    chosen,
    games_option,
)
from .options import (
    JsonOption,
    MapOption,
    RulesOption,
    SetOption,
    check_habits,
    open_library,
)
from .output import warn
from .search import search, tune
from .stored_runs import replay, rerun

app = typer.Typer(help="Measure the balance of squads, maps, prices and rules.", no_args_is_help=True)

OtherBotAOption = Annotated[
    str | None, typer.Option("--bot-a", metavar="BOT", callback=check_habits, help="Another bot for A.")
]
OtherBotBOption = Annotated[
    str | None, typer.Option("--bot-b", metavar="BOT", callback=check_habits, help="Another bot for B.")
]
OnlyAOption = Annotated[bool, typer.Option("--only-a", help="Change a part, item or ability for A alone.")]


@app.command("field")
def against_field(
    squad: Annotated[str, typer.Argument(metavar="SQUAD", help="A built-in squad's name, or a file.")],
    rivals: RivalsOption = None,
    maps: MapsOption = None,
    bot: BotOption = DEFAULT_BOT,
    games: Annotated[int, games_option("Battles in all, shared among the rivals and maps.")] = 1000,
    seed: SeedOption = 1,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say how good a squad is, against the shipped squads on the shipped maps."""
    from dicemech.game.lab.against_field import FieldCheck

    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    library = open_library(rules, overrides, [squad, *(rivals or ())])
    tried = library.squad(squad)
    experiment.mark(library, [tried])
    check = FieldCheck(experiment.field(library, rivals, maps, bot, games, seed, also=[squad]), tried)
    experiment.run(check.study.plan(), check.read)


@app.command()
def compare(
    overrides: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="KEY=VALUE", help="The change, such as parts.rifle.damage=4. May be repeated."
        ),
    ] = None,
    new_a: Annotated[
        str | None, typer.Option("--new-a", metavar="SQUAD", help="Or as the change, another squad for A.")
    ] = None,
    new_rules: Annotated[
        str | None, typer.Option("--new-rules", metavar="RULESET", help="Or as the change, another ruleset.")
    ] = None,
    only_a: OnlyAOption = False,
    map_name: Annotated[str | None, typer.Option("--map", metavar="MAP", help="As in sim.")] = None,
    scenario: Annotated[str | None, typer.Option("--scenario", metavar="SCENARIO", help="As in sim.")] = None,
    a: Annotated[str | None, typer.Option("--a", metavar="SQUAD", help="As in sim.")] = None,
    b: Annotated[str | None, typer.Option("--b", metavar="SQUAD", help="Its opponent.")] = None,
    bot: BotOption = DEFAULT_BOT,
    bot_a: OtherBotAOption = None,
    bot_b: OtherBotBOption = None,
    spawns: SpawnsOption = None,
    games: Annotated[int, games_option("Battles before, and as many after.")] = 1000,
    seed: SeedOption = 1,
    rules: RulesOption = DEFAULT_RULES,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say what a change does to a match, from the same dice before and after it."""
    from dataclasses import replace

    from msgspec import structs

    from dicemech.game.lab.compare import plan_comparison, read_comparison

    from .matchup import Matchup

    changes = [*(overrides or ()), *[f"{new_a} as A"] * bool(new_a), *[f"{new_rules}"] * bool(new_rules)]
    if not changes:
        raise InputError("there is no change to compare: give --set KEY=VALUE, --new-a or --new-rules")
    if only_a and scenario:
        raise InputError("--only-a cannot go with --scenario: give A a changed squad with --new-a")
    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    old = Matchup(
        scenario=scenario,
        map_name=map_name,
        a=a,
        b=b,
        squads=(),
        bot_a=bot_a,
        bot_b=bot_b,
        bots=[bot],
        spawns=spawns,
        rules=rules,
        overrides=[],
    )
    new = replace(old, a=new_a or a, rules=new_rules or rules, overrides=overrides or [])
    before, after = (each.batch(experiment, games, seed) for each in (old, new))
    if only_a:
        if structs.replace(after.ruleset, name=before.ruleset.name) != before.ruleset:
            raise InputError("--only-a: this changes a rule, and both sides play by the same rules")
        after = structs.replace(after, b=before.b)
    if all(each.paired and each.a == each.b and each.bot_a == each.bot_b for each in (before, after)):
        warn("both sides are the same before and after, so A's score cannot change: give --b, or --only-a")
    plan = plan_comparison(before, after)
    experiment.run(plan, lambda tallies: read_comparison(plan, tallies, changes))


@app.command()
def league(
    squads: SquadsOption = None,
    maps: MapsOption = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="BOT",
            help=f"The bot that plays both sides. Repeat it for a league of bots.  [default: {DEFAULT_BOT}]",
        ),
    ] = None,
    games: GamesOption = 600,
    seed: SeedOption = 1,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play every squad, or every bot, against every other across maps, and rate them."""
    from dicemech.game.lab.field import Study
    from dicemech.game.lab.league import add_bot_league, add_league, read_league

    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    library = open_library(rules, overrides, squads or ())
    bot, *others = dict.fromkeys(bots or [DEFAULT_BOT])
    for spec in (bot, *others):
        check_habits(spec)
    study = Study("balance league", experiment.field(library, squads, maps, bot, games, seed))
    rated = [bot, *others] if others else []
    if rated:
        add_bot_league(study, rated)
    else:
        add_league(study)
    experiment.run(study.plan(), lambda tallies: read_league(study, tallies, rated))


@app.command()
def sweep(
    key: Annotated[str, typer.Argument(metavar="KEY", help="Any key of --set, such as parts.rifle.damage.")],
    values: Annotated[
        list[str],
        typer.Argument(metavar="VALUE...", help="Each a value, or a range: 2..5, 200..300:50, d6..d10."),
    ],
    only_a: OnlyAOption = False,
    map_name: MapOption = DEFAULT_MAP,
    a: SquadAOption = DEFAULT_SQUAD,
    b: SquadBOption = DEFAULT_SQUAD,
    bot_a: BotAOption = DEFAULT_BOT,
    bot_b: BotBOption = DEFAULT_BOT,
    spawns: SpawnsOption = None,
    games: GamesOption = 1000,
    seed: SeedOption = 1,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Try one value over a range, and find where the match is nearest to even."""
    from dicemech.game.lab.batch import Batch
    from dicemech.game.lab.plan import Plan
    from dicemech.game.lab.sweep import expand, pitfalls, read_sweep

    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    unchanged = open_library(rules, overrides, (a, b), warn_once := cache(warn))
    arena, values = experiment.arena(unchanged, map_name), expand(values)
    batches, idle = [], []
    for value in values:
        library = open_library(rules, [*(overrides or ()), f"{key}={value}"], (a, b), warn_once)
        idle.append(set(library.idle_changes((a, b))))
        if only_a and library.ruleset != unchanged.ruleset:
            raise InputError(f"--only-a: {key} is a rule, and both sides play by the same rules")
        batch = Batch(
            label=f"{key}={value}",
            ruleset=library.ruleset,
            arena=arena,
            a=library.squad(a),
            b=(unchanged if only_a else library).squad(b),
            bot_a=bot_a,
            bot_b=bot_b,
            games=games,
            seed=seed,
            fixed_spawns=spawns == "fixed",
        )
        batches.append(batch)
        experiment.mark(library, [batch.a])
        experiment.mark(unchanged if only_a else library, [batch.b])
    plan = Plan(command="balance sweep", batches=tuple(batches))
    for pitfall in [*sorted(set.intersection(*idle)), *pitfalls(plan, key)]:
        warn(pitfall)
    experiment.run(plan, lambda tallies: read_sweep(key, values, tallies))


@app.command("map")
def survey(
    named: Annotated[
        str | None, typer.Argument(metavar="[MAP]", help="A built-in map's name, or a file.")
    ] = None,
    map_name: Annotated[str, typer.Option("--map", metavar="MAP", help="The same as MAP.")] = DEFAULT_MAP,
    squads: SquadsOption = None,
    bot: BotOption = DEFAULT_BOT,
    games: GamesOption = 2000,
    seed: SeedOption = 1,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether a map is fair, and where its fights happen."""
    from dicemech.game.lab.survey import MapSurvey

    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    library = open_library(rules, overrides, squads or ())
    if named and map_name not in (named, DEFAULT_MAP):
        warn(f"--map {map_name} does nothing: the map is {named}")
    check = MapSurvey(experiment.field(library, squads, [named or map_name], bot, games, seed))
    experiment.run(check.study.plan(), check.read)


@app.command()
def prices(
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME,...", help="dice, parts, items, abilities, or single ones such as rifle."),
    ] = None,
    squads: SquadsOption = None,
    maps: MapsOption = None,
    bot: BotOption = DEFAULT_BOT,
    games: GamesOption = 1000,
    seed: SeedOption = 1,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure what each die, part, item and ability is worth, beside its cost."""
    from dicemech.game.lab.prices import Piece, PriceCheck

    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    library = open_library(rules, overrides, squads or ())
    offered = library.priceable(squads or ())
    wanted = chosen(only, ["dice", *library.catalogue.sections, *(each.key for each in offered)], "piece")
    picked = [each for each in offered if each.heading in wanted or each.key in wanted]
    field = experiment.field(
        library, squads, maps, bot, games, seed, ["dice", *(each.key for each in picked)]
    )
    owners: dict[Piece, str] = {each.piece: each.owner for each in offered if each.owner}
    check = PriceCheck(field, [each.piece for each in picked], owners, library.parts.values())
    experiment.run(check.study.plan(), check.read)


app.command()(search)
app.command()(tune)


@app.command()
def health(
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROW,...",
            help="aiming, targets, pushing, position, maps, squads, length, zone, spiral, hits, wear, "
            "effects, scenarios, sides.",
        ),
    ] = None,
    squads: SquadsOption = None,
    maps: MapsOption = None,
    bot: BotOption = DEFAULT_BOT,
    games: GamesOption = 2000,
    seed: SeedOption = 1,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure the figures of a good game, each beside its target.

    The first --squad and --map, if given, stand in for sim's defaults.
    """
    from dicemech.game.lab.health import ROWS, HealthCheck

    experiment = Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json)
    rows = chosen(only, ROWS, "row")
    library = open_library(rules, overrides, squads or ())
    field = experiment.field(library, squads, maps, bot, games, seed)
    if len(field.squads) == 1 and rows != ["squads"] and "squads" in rows:
        warn("the squads row is left out: it needs at least two different squads")
        rows.remove("squads")
    squad = field.squads[0] if squads else library.squad(DEFAULT_SQUAD)
    arena = field.arenas[0] if maps else experiment.arena(library, DEFAULT_MAP)
    check = HealthCheck(field, squad, arena, rows)
    experiment.run(check.study.plan(), check.read)


def _without_option(side: str) -> object:
    about = f"What {side} never does between battles: mend, salvage, fit, replace or grow."
    return typer.Option(f"--{side.lower()}-without", metavar="CHOICE,...", help=about)


@app.command()
def campaign(
    named: Annotated[str, typer.Argument(metavar="CAMPAIGN", help="A built-in campaign's name, or a file.")],
    a: Annotated[
        str | None, typer.Option("--a", metavar="SQUAD", help="For its first side.  [default: its own]")
    ] = None,
    b: Annotated[str | None, typer.Option("--b", metavar="SQUAD", help="For its second side.")] = None,
    bot: BotOption = DEFAULT_BOT,
    bot_a: OtherBotAOption = None,
    bot_b: OtherBotBOption = None,
    a_without: Annotated[list[str] | None, _without_option("A")] = None,
    b_without: Annotated[list[str] | None, _without_option("B")] = None,
    games: Annotated[int, games_option("Whole campaigns.")] = 500,
    seed: SeedOption = 1,
    rules: RulesOption = DEFAULT_RULES,
    overrides: SetOption = None,
    jobs: JobsOption = None,
    bot_seconds: BotSecondsOption = BOT_SECONDS,
    scheduler: SchedulerOption = None,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play whole campaigns between bots: is it fair, and does an early win snowball?"""
    from msgspec.structs import replace

    from dicemech.game.campaign import load_campaign
    from dicemech.game.lab.campaign_play import CampaignPlan

    from .campaign_run import habits, run_campaigns

    without = habits(a_without, "--a-without"), habits(b_without, "--b-without")
    library = open_library(rules, overrides, filter(None, (a, b)))
    loaded = load_campaign(library, named)
    first, second = (
        usual if own is None else library.squad(own) for own, usual in zip((a, b), loaded.squads, strict=True)
    )
    for marks in (library.marks(squad) for own, squad in ((a, first), (b, second)) if own):
        if not marks.stock:
            warn(marks)
    plan = CampaignPlan(
        campaign=replace(loaded, squads=(first, second)),
        bots=(bot_a or bot, bot_b or bot),
        without=without,
        games=games,
        seed=seed,
    )
    run_campaigns(Experiment(overrides, jobs, bot_seconds, scheduler, out, as_json), plan)


app.command()(rerun)
app.command()(replay)
