"""What standing in each of some cells is worth to a mech, apart from the attacks that it allows."""

from mypy_extensions import mypyc_attr

from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.routes import Route
from dicemech.game.battle.systems import held_shots

from . import travel
from .evaluator import Evaluator, rival_points
from .shots import held_shot
from .travel import TravelCosts


@mypyc_attr(acyclic=True)
class Bearing:
    """An enemy that is near enough to matter."""

    def __init__(self, evaluator: Evaluator, mech: Mech, enemy: Mech, lines: list[int]) -> None:
        state, appraisal = evaluator.state, evaluator.appraise(enemy)
        self.enemy = enemy
        self.lines = lines  # the sightline from each cell
        self.threat = appraisal.threat
        self.counts = evaluator.weights.spent if enemy.status.activated else 1.0
        self.fragility = appraisal.fragility
        self.covered = state.ground.terrain[enemy.cell] == "cover"
        self.otherwise = 0.0  # the most that it could take from an ally
        for ally in state.allies_of[mech.side]:
            if ally is not mech:
                taken = evaluator.threat(enemy, ally.cell) * evaluator.appraise(ally).fragility
                self.otherwise = max(self.otherwise, taken)


@mypyc_attr(acyclic=True)
class _Draw:
    def __init__(self, costs: TravelCosts, stake: float, pull: float, slack: float) -> None:
        self.costs = costs
        self.stake = stake  # for getting there
        self.pull = pull  # for each movement point beyond the slack
        self.slack = slack


@mypyc_attr(acyclic=True)
class Footing:
    def __init__(self, evaluator: Evaluator, mech: Mech, bearings: list[Bearing], heed_cover: bool) -> None:
        state, weights, appraisal = evaluator.state, evaluator.weights, evaluator.appraise(mech)
        self._evaluator = evaluator
        self._mech = mech
        self._bearings = bearings
        self._heed_cover = heed_cover
        self._threat = appraisal.threat
        self._fragility = appraisal.fragility * (appraisal.exposed if mech.exposed else 1.0)
        caution = evaluator.caution(mech.side)
        self._danger, self._alone = caution * weights.danger, caution * weights.alone
        self._posture, self._guarded = weights.posture, weights.guarded
        self._apart, self._together = weights.apart, float(weights.together)
        self._allies = [ally.cell for ally in state.allies_of[mech.side] if ally is not mech]
        self._partners = [] if state.ruleset.guard_action else self._shield_partners()
        self._draws = [self._draw(place) for place in range(len(evaluator.goals(mech)))]
        self._quarry: _Draw | None = None
        self._hazard = 0.0
        if state.ground.has_hazards:
            self._hazard = weights.hazard * appraisal.blast(
                state.ruleset.blast_dice, state.ruleset.hazard_die
            )
        self._held = held_shots.held_against(state, mech)
        self._ambushes = [
            weights.held_shot * held_shot(evaluator, holder, slot, mech) for holder, slot in self._held
        ]

    def close_with(self, enemy: Mech) -> None:
        evaluator, mech = self._evaluator, self._mech
        costs = travel.to_mech(evaluator.state.ground, mech.parts_left.gait, mech.cell, enemy.cell)
        # With no goal to fight over, caution must wear off, or two bots would wait for ever.
        pull = evaluator.weights.enemy_pull * (1 if self._draws else 3 * evaluator.state.turn.round)
        self._quarry = _Draw(costs, 0.0, pull, 0.0)

    def _draw(self, place: int) -> _Draw:
        evaluator, mech = self._evaluator, self._mech
        state, weights, goal = evaluator.state, evaluator.weights, evaluator.goals(mech)[place]
        costs = travel.to_cells(state.ground, mech.parts_left.gait, goal.cells)
        if goal.kind == "near":
            return _Draw(costs, 0.0, weights.near_pull, float(weights.near_enough))
        if goal.kind == "reach":
            pull = weights.carry_pull if mech.status.carrying else weights.run_pull
        else:
            points = max(state.turn.points[mech.side], rival_points(state, mech.side))
            pull = weights.zone_pull * evaluator.point(mech, goal, points)
        return _Draw(costs, evaluator.stake(mech, place), pull, 0.0)

    def _shield_partners(self) -> list[Cell]:
        """Where the allies are that would shield it, or that it would shield."""
        state, mech = self._evaluator.state, self._mech
        shielded = [ally for ally, slot in state.shields[mech.side] if ally.parts_left.tops[slot]]
        if mech not in shielded:
            return [ally.cell for ally in shielded]
        return [ally.cell for ally in state.allies_of[mech.side] if ally not in shielded]

    def safety(self, place: int, cell: Cell, route: Route | None) -> float:
        """What it would threaten, less its danger. `place` is the cell's among each bearing's lines."""
        state, score = self._evaluator.state, 0.0
        covered = self._heed_cover and state.ground.terrain[cell] == "cover"
        fragility = self._fragility
        if any(state.grid.distance(cell, partner) == 1 for partner in self._partners):
            fragility *= self._guarded
        threatened = 0.0
        for bearing in self._bearings:
            line = bearing.lines[place]
            taken = bearing.threat.at(line, covered) * fragility
            score -= bearing.counts * self._danger * taken
            if taken > bearing.otherwise:
                score -= bearing.counts * self._alone * (taken - bearing.otherwise)
            threatened = max(threatened, self._threat.at(line, bearing.covered) * bearing.fragility)
        score += self._posture * threatened
        if self._allies:
            nearest = state.grid.distance(cell, self._allies[0])
            for ally in self._allies:
                nearest = min(nearest, state.grid.distance(cell, ally))
            score -= self._apart * max(0.0, nearest - self._together)
        if route is not None:
            score -= self._hazard * route.hazards
            if self._held and (ambush := held_shots.ambush_on(state, self._held, route.path)):
                score -= self._ambushes[self._held.index((ambush.holder, ambush.slot))]
        return score

    def pull(self, cell: Cell) -> float:
        """The draw of the best goal, and of the enemy that it closes with."""
        best = 0.0
        for place, draw in enumerate(self._draws):
            cost = draw.costs[cell]
            pull = -draw.pull * max(0.0, cost - draw.slack) if cost else draw.stake
            best = max(best, pull) if place else pull
        return best - self._quarry.pull * self._quarry.costs[cell] if self._quarry else best
