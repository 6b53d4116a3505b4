"""The lab's findings, as the terminal shows them."""

from collections.abc import Sequence
from pathlib import Path

from dicemech.game.lab import wording
from dicemech.game.lab.against_field import AgainstField
from dicemech.game.lab.batch import Batch
from dicemech.game.lab.compare import Comparison
from dicemech.game.lab.findings import Findings
from dicemech.game.lab.free_for_all import FreeForAll
from dicemech.game.lab.health import ROWS, Health
from dicemech.game.lab.league import League
from dicemech.game.lab.plan import Plan
from dicemech.game.lab.prices import Prices
from dicemech.game.lab.rerun import Rerun
from dicemech.game.lab.search.findings import Search
from dicemech.game.lab.sim import Summary
from dicemech.game.lab.survey import Survey
from dicemech.game.lab.sweep import Sweep
from dicemech.game.lab.tally import possible_endings
from dicemech.game.lab.tune.findings import Tune
from dicemech.game.lab.usage_figures import Usage
from dicemech.game.lab.wording import amount, brief, counted, percent, score

from .output import print_table, say, shell_word


def show(plan: Plan, findings: Findings) -> None:
    match findings:
        case Summary():
            _show_sim(plan, findings)
        case FreeForAll():
            _show_free_for_all(plan, findings)
        case League():
            _show_league(findings)
        case Sweep():
            _show_sweep(findings)
        case Survey():
            _show_survey(findings)
        case Prices():
            _show_prices(findings)
        case Health():
            _show_health(findings)
        case AgainstField():
            _show_against_field(findings)
        case Comparison():
            _show_comparison(findings)
        case Search():
            _show_search(findings)
        case Tune():
            _show_tune(findings)
        case Rerun():
            rows = [(each.label, score(each.score_a), amount(each.rounds)) for each in findings.matchups]
            print_table(("Match-up", "A's score", "Mean rounds"), rows)
    for marks in findings.marked:
        say(f"\n{marks}.")
    say()
    say(f"{counted(findings.games, 'battle')}, 95% intervals, digest {findings.digest}")


def _endings(endings: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in endings.items())


def _show_sim(plan: Plan, summary: Summary) -> None:
    batch, scenario = plan.batches[0], summary.scenario
    scores = summary.score, summary.score.reversed()
    sides = [
        (
            f"{contender.upper()}  {batch.name(contender)}" if scenario else contender.upper(),
            batch.squad_name(contender),
            batch.bot(contender),
            f"{summary.wins[contender]:,}",
            score(each),
        )
        for contender, each in zip(batch.entrants, scores, strict=True)
    ]
    print_table(("", "Squad", "Bot", "Wins", "Score"), sides, right=["Wins"])
    say()
    say(summary.verdict.text)
    if summary.sequential:
        say("The score's interval is the sequential test's, so it is wider than a fixed run's.")
    if second := summary.second_opinion:
        say(f"With {second.bot} on both sides, A scores {score(second.score)}. {second.verdict.text}")
        say(second.text)
    say()
    if scenario:
        for contender, team in scenario.teams.items():
            say(f"{contender.upper()}'s objective: {'. Or: '.join(team.needs)}.")
            say(f"  Its wins: {_endings(team.wins) or 'none'}.")
        say()
    effects = {
        "Being A": summary.effects.squad,
        "Starting on spawn 1": summary.effects.spawn,
        "Moving first": summary.effects.initiative,
    }
    if rows := [(name, score(effect)) for name, effect in effects.items() if effect]:
        print_table(("All else being equal", "Score"), rows)
        say()
    _show_facts(batch, summary)


def _show_facts(batch: Batch, found: Summary | FreeForAll) -> None:
    facts = [("Map", batch.arena.board.name)]
    endings = found.endings
    if batch.scenario:
        facts.insert(0, ("Scenario", batch.scenario.name))
        endings = {ending: endings[ending] for ending in possible_endings(batch)}
    elif batch.fixed_spawns:
        facts.append(("Spawns", "fixed, with A on spawn 1"))
    facts += [
        ("Draws", f"{found.draws:,}"),
        ("Endings", _endings(endings)),
        ("Mean rounds", wording.number(found.mean_rounds)),
    ]
    print_table(("", ""), facts)
    if batch.detail == "events":  # with --out they are in the report, and would bury the verdict
        _show_figures(found.figures)


def _show_figures(figures: Sequence[Usage]) -> None:
    headings = ("Used", "Hit", "Dice taken", "Survived")
    rows = [
        (
            f"{each.side.upper()}  {each.name}",
            each.kind,
            wording.number(each.used, 2),
            "" if each.hit is None else percent(each.hit, 0),
            wording.number(each.dice_taken),
            "" if each.survived is None else percent(each.survived, 0),
        )
        for each in figures
    ]
    if rows:
        say()
        print_table(("In one battle", "", *headings), rows, right=headings)


def _show_against_field(found: AgainstField) -> None:
    say(f"{found.squad}, of {found.points} points, scores {score(found.score)}.")
    say(found.verdict.text)
    for heading, scores in (("Against", found.by_rival), ("On", found.by_map)):
        say()
        print_table((heading, "Score"), [(name, score(each)) for name, each in scores.items()])
    _show_figures([each for each in found.figures if each.kind in ("mech", "weapon")])


def _show_search(search: Search) -> None:
    rows = [
        (
            each.name,
            each.kind,
            each.points,
            score(each.score),
            brief(each.against_favourite),
            Path(each.file).name,
        )
        for each in search.found
    ]
    print_table(("Squad", "Kind", "Cost", "Score", "v favourite", "File"), rows, right=["Cost"])
    say()
    if search.pieces:
        pieces = [
            (each.name, each.copies, score(each.squad.score), Path(each.squad.file).name)
            if each.squad
            else (each.name, 0, score(None), "")
            for each in search.weakest_first
        ]
        print_table(("Best squad with", "Copies", "Score", "File"), pieces, right=["Copies"])
        say()
    say(search.conclusion)
    say(f"The favourite before these fresh battles was {search.favourite}.")
    say(f"The squads are in {Path(search.found[0].file).parent}")


def _show_tune(tune: Tune) -> None:
    if tune.changes:
        rows = [(each.key, each.before, each.after, each.reason) for each in tune.changes]
        print_table(("Price", "Was", "Now", "Why"), rows, right=["Was", "Now"])
        say()
    best = [
        (title, each.name, score(each.score), each.points_before, each.points_after)
        for title, each in (("Before", tune.best_before), ("After", tune.best_after))
    ]
    print_table(("", "Best squad", "Score", "Old cost", "New cost"), best, right=["Old cost", "New cost"])
    say()
    say(tune.conclusion)
    say(f"Play by these prices with: --rules {shell_word(tune.ruleset)}")


def _show_comparison(found: Comparison) -> None:
    rows = [
        (name.title(), score(getattr(found, name)), each.points_a, each.points_b, amount(each.rounds))
        for name, each in found.versions.items()
    ]
    print_table(
        ("", "A's score", "A's cost", "B's cost", "Mean rounds"), rows, right=["A's cost", "B's cost"]
    )
    say()
    say(found.conclusion)


def _show_free_for_all(plan: Plan, found: FreeForAll) -> None:
    batch = plan.batches[0]
    sides = [
        (contender.upper(), entrant.squad.name, entrant.bot, f"{found.wins[contender]:,}", score(share))
        for (contender, entrant), share in zip(batch.entrants.items(), found.sides, strict=True)
    ]
    print_table(("", "Squad", "Bot", "Wins", "Share of the wins"), sides, right=["Wins"])
    say()
    if not found.fixed_spawns:
        spawns = [
            (place + 1, f"{sum(wins[place] for wins in found.wins_by_spawn):,}", score(share))
            for place, share in enumerate(found.spawns)
        ]
        print_table(("Spawn", "Wins", "Share of the wins"), spawns, right=["Wins"])
        say()
    for verdict in dict.fromkeys((found.spawn_verdict, found.side_verdict)):
        say(verdict.text)
    say(f"An equal share is {percent(1 / len(sides))}, and a draw is nobody's win.")
    if found.sequential:
        say("The intervals are the sequential test's, so they are wider than a fixed run's.")
    if second := found.second_opinion:
        say()
        say(f"With {second.bot} on every side:")
        for verdict in dict.fromkeys((second.spawn_verdict, second.side_verdict)):
            say(verdict.text)
        say(second.text)
    say()
    _show_facts(batch, found)


def _show_league(league: League) -> None:
    standings = league.standings
    costs = ["Cost"] * (league.of == "squad")
    rows = [
        (each.squad, *[each.cost] * len(costs), amount(each.rating, 0), score(each.score))
        for each in standings
    ]
    print_table((league.of.title(), *costs, "Rating", "Against the field"), rows, right=costs)
    say()
    names = [each.squad for each in standings]
    matrix = [[name, *(brief(league.score(name, other)) for other in names)] for name in names]
    print_table(("Score against", *names), matrix, right=names)
    say()
    by_map = [[each.squad, *map(brief, each.by_map.values())] for each in standings]
    print_table(("Score on", *league.maps), by_map, right=league.maps)
    say()
    say(league.conclusion)


def _show_sweep(sweep: Sweep) -> None:
    rows = [
        (
            point.value,
            score(point.score_a),
            point.finding,
            amount(point.rounds),
            percent(point.round_limit.value),
        )
        for point in sweep.points
    ]
    print_table((sweep.key, "A's score", "", "Mean rounds", "Round limit"), rows, right=["Round limit"])
    say()
    say(sweep.conclusion)


def _show_survey(survey: Survey) -> None:
    say(f"First spawn scores {score(survey.first_spawn)}. {survey.spawn_verdict.text}")
    say(f"First initiative scores {score(survey.first_initiative)}. {survey.initiative_verdict.text}")
    say(f"Mean rounds: {amount(survey.rounds)}. Endings: {_endings(survey.endings)}.")
    say()
    splits = [
        (each.name, score(each.first_spawn), score(each.first_initiative), wording.number(each.rounds.value))
        for each in (*survey.by_squad, *survey.other_spawns)
    ]
    print_table((survey.map, "First spawn", "First initiative", "Rounds"), splits, right=["Rounds"])
    say()
    headings = ("Ground", "Cells", "Attacks from", "Hits taken")
    ground = [
        (each.terrain, *(percent(share) for share in (each.cells, each.attacks_from, each.hits_taken)))
        for each in survey.ground
    ]
    print_table(headings, ground, right=headings[1:])
    if survey.hot_spots:
        say()
        spots = (f"{list(spot.cell)} {percent(spot.hits_taken, 0)}" for spot in survey.hot_spots)
        say(f"Most hits land on {', '.join(spots)}.")


def _show_prices(prices: Prices) -> None:
    rows = [
        (each.kind, each.name, each.cost, amount(each.worth), each.mark, percent(each.score.value))
        for each in prices.prices
    ]
    print_table(("Kind", "Name", "Cost", "Worth", "Price is", "Trial"), rows, right=["Cost", "Trial"])
    say()
    say(prices.conclusion)
    if any(price.mark.endswith("?") for price in prices.prices):
        say("A ? marks a fault that could be chance, among so many prices: try it alone, with --only.")


def _show_health(health: Health) -> None:
    rows = []
    for row, title in ROWS.items():
        figures = [figure for figure in health.figures if figure.row == row]
        if figures:
            rows.append((title, "", "", "", ""))
        rows += [
            (f"  {each.figure}", each.scope, each.measured, str(each.target), each.mark) for each in figures
        ]
    print_table(("", "On", "Measured", "Target", ""), rows)
    say()
    say(health.conclusion)
    if not all(figure.settled for figure in health.figures):
        say("A ? marks an interval that crosses its target: more battles could change that result.")
