"""A scenario as a page of the rulebook."""

from collections.abc import Iterator

from dicemech.game.battle.objective import team_objectives
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.arrivals import reserves

from .grammar import capitalised, count, listed, sentence
from .names import Names
from .objectives import last_round, ways_to_win
from .rule import Rule

STRUCTURE = "A structure never acts or moves, and is destroyed with its last die."
# By a way to win's `kind`.
WAY_ICONS = {
    "hold": "zone",
    "escort": "escort",
    "exit": "exit",
    "survive": "hourglass",
    "destroy": "structure",
    "defend": "shield",
    "carry": "cargo",
    "stop": "skull",
    "elimination": "skull",
}


def team_title(state: State, names: Names, team: int) -> str:
    """With its sides, if it has several and they are not in its name already."""
    name, sides = names.team(team), listed(names.sides[side] for side in state.setup.team_of(team))
    return name if name.endswith(sides) else f"{name}: {sides}"


def arrivals(state: State, names: Names, team: int) -> list[str]:
    """A sentence for each wave that has yet to come."""
    waves: dict[tuple[int, str], list[str]] = {}
    for mech, late in reserves(state):
        if mech.team == team:
            waves.setdefault((late.round, late.place.name), []).append(names.mech(mech.id))
    return [f"Round {due}, at {place}: {listed(mechs)}." for (due, place), mechs in sorted(waves.items())]


def other_endings(state: State) -> str:
    words = "Either team also wins by putting every enemy mech out."
    if any(each.deadline() == last_round(state) for each in team_objectives(state.setup)):
        return words
    points = "the most points, and then " * bool(state.zone)
    return f"{words} After round {state.ruleset.round_limit}, {points}the larger share of dice left wins."


def scenario_rules(state: State) -> Iterator[Rule]:
    """As the battle stands."""
    setup, names = state.setup, Names(state.setup)
    scenario = setup.scenario
    assert scenario
    yield Rule(scenario.name, f"{scenario.briefing} {other_endings(state)}".strip(), ("book",))
    for team in sorted(set(setup.teams)):
        for way in ways_to_win(state, team):
            words = f"{sentence(way.need)} {way.how}"
            yield Rule(team_title(state, names, team), words, (WAY_ICONS[way.kind],))
        if waves := arrivals(state, names, team):
            early = "They come at once if their team has nobody left on the board."
            yield Rule(f"Reinforcements for {names.team(team)}", " ".join([*waves, early]), ("arrival",))
    if scenario.structures:
        chains = (
            f"{capitalised(each.name)} has {count(len(each.chain), 'die', 'dice')}."
            for each in scenario.structures
        )
        yield Rule("Structures", " ".join([STRUCTURE, *chains]), ("structure",))
    if state.ruleset.disarmed_sides_lose:
        yield Rule("With no weapon left", _disarming(state, names), ("warning",))


def _disarming(state: State, names: Names) -> str:
    teams = sorted(set(state.setup.teams))
    return " ".join(
        f"For {names.team(team)}, it is defeat, unless reinforcements have yet to come."
        if all(each.needs_weapons for each in team_objectives(state.setup, team))
        else f"For {names.team(team)}, the fight goes on."
        for team in teams
    )
