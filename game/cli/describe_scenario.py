"""A scenario as JSON, and for the terminal."""

from msgspec import structs

from dicemech.game.battle.board import Board
from dicemech.game.battle.objective import Objective, objectives_of
from dicemech.game.battle.scenario import Place
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.tagged import tag_of
from dicemech.game.content.scenarios import LoadedScenario
from dicemech.game.narration.objectives import needs

from .describe import Json
from .output import print_table, say


def _plain(value: object, board: Board) -> object:
    if isinstance(value, Place):
        return {"name": value.name, "cells": sorted(map(board.xy, value.cells))}
    return [_plain(each, board) for each in value] if isinstance(value, tuple) else value


def _objective_json(objective: Objective, setup: Setup) -> Json:
    document = {key: _plain(value, setup.board) for key, value in structs.asdict(objective).items()}
    team, cell = getattr(objective, "team", None), getattr(objective, "cell", None)
    if cell is not None:
        document["cell"] = setup.board.xy(cell)
    return {"type": tag_of(objective), **document, "team": None if team is None else setup.sides[team].team}


def scenario_json(loaded: LoadedScenario) -> Json:
    setup, scenario = loaded.setup, loaded.scenario
    return {
        "name": scenario.name,
        "briefing": scenario.briefing,
        "map": str(loaded.map_path),
        "round_limit": setup.ruleset.round_limit,
        "competitive": loaded.competitive,
        "teams": list(dict.fromkeys(side.team for side in setup.sides)),
        "sides": [
            {
                "name": side.name,
                "team": side.team,
                "budget": seat.budget or None,
                "bot": seat.bot,
                "points": setup.ruleset.squad_cost(side.squad),
                "mechs": [design.name for design in side.squad.mechs],
            }
            for side, seat in zip(setup.sides, loaded.seats, strict=True)
        ],
        "objectives": [_objective_json(objective, setup) for objective in objectives_of(setup)],
        "reinforcements": [
            {
                "side": setup.sides[each.side].name,
                "round": each.round,
                "mech": each.design.name,
                "region": each.place.name,
            }
            for each in scenario.reinforcements
        ],
        "structures": [
            {
                "name": each.name,
                "side": setup.sides[each.side].name,
                "cell": setup.board.xy(each.cell),
                "chain": list(each.chain.dice),
            }
            for each in scenario.structures
        ],
    }


def print_scenario(loaded: LoadedScenario) -> None:
    setup, scenario = loaded.setup, loaded.scenario
    say(f"{scenario.name}: a scenario on {loaded.map.title}, of at most {setup.ruleset.round_limit} rounds.")
    if scenario.briefing:
        say(scenario.briefing)
    say()
    rows = [
        (
            side.name,
            side.team,
            f"{setup.ruleset.squad_cost(side.squad)}{f' of {seat.budget}' if seat.budget else ', fixed'}",
            ", ".join(design.name for design in side.squad.mechs),
        )
        for side, seat in zip(setup.sides, loaded.seats, strict=True)
    ]
    print_table(("Side", "Team", "Points", "Mechs"), rows)
    say()
    for team in sorted(set(setup.teams)):
        say(f"{setup.sides[team].team}: {'. Or: '.join(needs(setup, team))}.")
    for late in scenario.reinforcements:
        side = setup.sides[late.side].name
        say(f"Round {late.round}: {late.design.name} joins {side} at {late.place.name}.")
    for each in scenario.structures:
        owner = setup.sides[each.side].name
        say(f"{each.name} ({each.chain}) stands at {setup.board.xy(each.cell)}, for {owner}.")
