"""Whether an objective could be met in time by a team that nobody hindered."""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from math import ceil, inf
from typing import NamedTuple

from dicemech.game.battle.board import Cell
from dicemech.game.battle.ground import RUBBLE, ground_for
from dicemech.game.battle.loadout import loadout_for
from dicemech.game.battle.objective import TeamObjective
from dicemech.game.battle.objectives.carry import Carry
from dicemech.game.battle.objectives.defend import Defend
from dicemech.game.battle.objectives.destroy import Destroy
from dicemech.game.battle.objectives.escort import Escort
from dicemech.game.battle.objectives.exit import Exit
from dicemech.game.battle.objectives.hold import HoldZones
from dicemech.game.battle.objectives.survive import Survive
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.squad import Design, Gait
from dicemech.game.battle.systems import cargo
from dicemech.game.names import quoted


class _Mover(NamedTuple):
    design: Design
    starts: tuple[Cell, ...]
    first_round: int


class _Walks:
    """Cracked walls count as broken, and every mech as whole."""

    def __init__(self, setup: Setup, team: int) -> None:
        assert setup.scenario is not None
        board, self._setup = setup.board, setup
        self.ground = ground_for(board, setup.ruleset, tuple((cell, RUBBLE) for cell in board.cracked))
        self.movers = [
            _Mover(design, board.spawns[side].cells, 1)
            for side in setup.team_of(team)
            for design in setup.sides[side].squad.mechs
        ]
        late = [each for each in setup.scenario.reinforcements if setup.teams[each.side] == team]
        self.movers += [_Mover(each.design, each.place.cells, each.round) for each in late]
        self._costs: dict[tuple[Gait, tuple[Cell, ...]], dict[Cell, int]] = {}

    def arrival(self, mover: _Mover, cells: Collection[Cell], then: Collection[Cell] = ()) -> float:
        """The first round in which it could be in `cells`, and go on to `then`. Infinite for never."""
        rounds = self._moves(mover.design, mover.starts, cells)
        if then:
            rounds = max(rounds, 1) + self._moves(mover.design, tuple(cells), then)
        return mover.first_round - 1 + max(rounds, 1)

    def first(self, cells: Collection[Cell], then: Collection[Cell] = ()) -> float:
        return min(self.arrival(mover, cells, then) for mover in self.movers)

    def _moves(self, design: Design, starts: tuple[Cell, ...], cells: Collection[Cell]) -> float:
        ruleset, fewest = self._setup.ruleset, inf
        for part in design.parts.values():
            if part.kind == "mobility":
                costs = self._costs_from(part.gait, starts)
                floor = (cell for cell in cells if cell in costs and self.ground.terrain[cell] != "wall")
                cost, pace = min((costs[cell] for cell in floor), default=inf), part.chain.top
                if cost < inf:
                    fewest = min(fewest, ceil(cost / max(pace // ruleset.faces_per_move, 1)))
        return fewest

    def _costs_from(self, gait: Gait, starts: tuple[Cell, ...]) -> dict[Cell, int]:
        if (gait, starts) not in self._costs:
            costs = self._costs[gait, starts] = {}
            frontier, terrain = [(0, cell) for cell in sorted(starts)], self.ground.terrain
            while frontier:
                cost, cell = heappop(frontier)
                if cell not in costs:
                    costs[cell] = cost
                    for beside in self.ground.board.neighbours(cell):
                        if beside not in costs and (
                            step := self.ground.router.step_cost(gait, terrain[cell], terrain[beside])
                        ):
                            heappush(frontier, (cost + step, beside))
        return self._costs[gait, starts]


def out_of_reach(setup: Setup, objective: TeamObjective) -> Iterator[str]:
    limit = setup.ruleset.round_limit
    if objective.deadline() > limit:
        yield f"round {objective.deadline()} is after the round limit, {limit}; raise round_limit"
    for team in sorted(set(setup.teams)):
        if objective.is_for(team) and all(setup.sides[side].squad.mechs for side in setup.team_of(team)):
            yield from _causes(setup, objective, _Walks(setup, team), setup.sides[team].team)


def _causes(setup: Setup, objective: TeamObjective, walks: _Walks, team: str) -> Iterator[str]:
    limit, movers = setup.ruleset.round_limit, walks.movers

    def late(arrival: float, who: str, deed: str) -> Iterator[str]:
        if arrival == inf:
            yield f"{who} cannot {deed}: there is no way there"
        elif arrival > limit:
            yield f"{who} cannot {deed} before round {arrival:.0f}, and the round limit is {limit}"

    match objective:
        case Exit(count=count) | Survive(count=count) if count > len(movers):
            yield f"count is {count}, and {team} has only {len(movers)} mechs"
        case Destroy(_, names, count) | Defend(_, names, count=count) if count > len(names):
            yield f"count is {count}, and it names only {len(names)} structures"
        case Exit(_, region, count):
            arrival = sorted(walks.arrival(mover, region.cells) for mover in movers)[count - 1]
            yield from late(arrival, team, f"get {count} of its mechs to {quoted(region.name)}")
        case Escort(_, name, region):
            escorted = [mover for mover in movers if mover.design.name == name][-1]
            yield from late(walks.arrival(escorted, region.cells), name, f"reach {quoted(region.name)}")
        case Carry(_, name, cell, region):
            beside = setup.board.within(cell, cargo.REACH)
            if walks.first(beside) == inf:
                yield from late(inf, team, f"reach {quoted(name)}")
            else:
                yield from late(walks.first(beside, region.cells), team, f"bring it to {quoted(region.name)}")
        case HoldZones(_, regions, points, from_round):
            arrivals = [walks.first(region.cells) for region in regions]
            for region, arrival in zip(regions, arrivals, strict=True):
                yield from late(arrival, team, f"reach {quoted(region.name)}")
            rounds = sorted((limit + 1 - max(each, from_round) for each in arrivals), reverse=True)
            most = sum(max(each, 0) for each in rounds[: len(movers)])
            if max(arrivals) <= limit and most < points:
                yield f"{team} can score at most {most:.0f} of the {points} points in {limit} rounds"
        case Destroy(_, names, count):
            assert setup.scenario is not None
            standing = [each for each in setup.scenario.structures if each.name in names]
            attacks = sorted((_first_attack(setup, walks, each.cell), each.name) for each in standing)
            arrival, name = attacks[count - 1]
            yield from late(arrival, team, f"attack {quoted(name)}")


def _first_attack(setup: Setup, walks: _Walks, target: Cell) -> float:
    lines, first = walks.ground.sightlines(target), inf
    for mover in walks.movers:
        reach = loadout_for(mover.design, setup.ruleset).longest_reach
        spots = [cell for cell in setup.board.within(target, reach) if lines[cell] > 0]
        first = min(first, walks.arrival(mover, spots))
    return first
