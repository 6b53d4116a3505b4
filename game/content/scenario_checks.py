"""What makes a setup's scenario unplayable, whether it came from a scenario file or from a save."""

from collections import Counter
from collections.abc import Iterator

from dicemech.game.battle.objective import team_objectives
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.tagged import tag_of
from dicemech.game.limits import MAX_MECHS_A_SIDE


def scenario_defects(setup: Setup) -> Iterator[str]:
    """For one whose sides and cells exist."""
    scenario, own = setup.scenario, team_objectives(setup)
    if scenario is None:
        return
    if len(set(setup.teams)) != 2:
        yield "a scenario has two teams"
    if scenario.objectives != (*own, Elimination()):
        yield "a scenario's objectives are each for a team, and then elimination"
    if any(objective.team not in (None, *setup.teams) for objective in own):
        yield "an objective is for no team"
    for team in sorted(set(setup.teams)):
        if [tag_of(each) for each in team_objectives(setup, team)].count("hold") > 1:
            yield f"{setup.sides[team].team} has two hold objectives; list all of its regions in one"
    sizes = Counter(side for side, design in setup.fielded.values() if not design.is_structure)
    for side, size in sizes.items():
        if size > MAX_MECHS_A_SIDE:
            yield f"{setup.sides[side].name} has {size} mechs in all, and the limit is {MAX_MECHS_A_SIDE}"
    taken = {cell: f"spawn {spawn.side}" for spawn in setup.board.spawns for cell in spawn.cells}
    for structure in scenario.structures:
        if other := taken.get(structure.cell):
            yield f"{structure.name} stands at {setup.board.xy(structure.cell)}, where {other} is"
        taken[structure.cell] = structure.name
