"""Puts a value on mechs, dangers and goals, for one battle's state as it changes."""

import dataclasses
import math
from functools import lru_cache
from typing import Final

from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import Goal, goals
from dicemech.game.battle.state import State

from . import travel
from .mission import Role, roles, waiting_team
from .weights import Weights
from .worth import SOUND_WORTH, Appraisal, Appraiser

_SOUND_TEAM: Final = 3 * SOUND_WORTH
_USUAL_ROUNDS_TO_COME: Final = 3


@lru_cache(maxsize=16)
def _appraiser(weights: Weights, role: Role | None) -> Appraiser:
    if role in ("runner", "escorted"):
        weights = dataclasses.replace(weights, mobility=weights.runner_mobility)
    if role in ("vital", "escorted"):
        vital = weights.vital_presence
        weights = dataclasses.replace(weights, presence=vital, disarmed_presence=vital)
    return Appraiser(weights)


def rival_points(state: State, side: int) -> int:
    """The most that any other team has."""
    teams, most = state.setup.teams, 0
    for other, points in enumerate(state.turn.points):
        if teams[other] != teams[side]:
            most = max(most, points)
    return most


class _Notes:
    """What has been worked out about one mech. All but its appraisal lasts for one activation."""

    def __init__(self, appraiser: Appraiser) -> None:
        self.appraiser = appraiser
        self.appraisal: Appraisal | None = None
        self.goals: list[Goal] | None = None
        self.stakes: dict[int, float] = {}  # by the goal's place in `goals`
        self.priority = 0.0


class Evaluator:
    def __init__(self, state: State, weights: Weights, heed_effects: bool, heed_goals: bool) -> None:
        self.state = state
        self.weights = weights
        self.heed_effects = heed_effects
        self.criticals: bool = state.ruleset.criticals
        self._heed_goals = heed_goals
        self._on_mission = heed_goals and state.setup.scenario is not None
        self._plain: Appraiser = _appraiser(weights, None)
        self._notes = [_Notes(self._plain) for _ in range(len(state.by_id) + 1)]
        self._goals: dict[int, list[Goal]] = {}
        self._carried: list[str] = []
        self._worths: list[float] = []  # by team
        self.begin()

    def begin(self) -> None:
        """Call it before each activation."""
        self._goals.clear()
        self._worths.clear()
        for notes in self._notes:
            notes.goals = None
            notes.priority = 0.0
            notes.stakes.clear()
        if self._on_mission:
            # Only cargo changes a role.
            carried = [each.status.carrying for each in self.state.by_id.values()]
            if carried != self._carried:
                self._carried, found = carried, roles(self.state)
                self._notes = [
                    _Notes(_appraiser(self.weights, found.get(each))) for each in range(len(self._notes))
                ]

    def appraise(self, mech: Mech) -> Appraisal:
        notes = self._notes[mech.id]
        appraisal = notes.appraisal
        if appraisal is None or appraisal.parts_left is not mech.parts_left:
            appraisal = notes.appraisal = notes.appraiser.of(mech.parts_left)
        return appraisal

    def goals(self, mech: Mech) -> list[Goal]:
        notes = self._notes[mech.id]
        if notes.goals is None:
            if mech.side not in self._goals:
                self._goals[mech.side] = goals(self.state, mech.side) if self._heed_goals else []
            found = self._goals[mech.side]
            if self._on_mission:
                found = [goal for goal in found if not goal.mechs or mech.id in goal.mechs]
                # Being near something costs nothing, so it would outbid a long way to go.
                found = [goal for goal in found if goal.kind != "near"] or found
            notes.goals = found
        return notes.goals

    def stands_in_goal(self, mech: Mech) -> bool:
        return any(mech.cell in goal.cells and goal.kind == "hold" for goal in self.goals(mech))

    def wins_by_waiting(self, side: int) -> bool | None:
        """None if neither team does."""
        team = waiting_team(self.state) if self._on_mission else None
        return None if team is None else team == self.state.setup.teams[side]

    def tie_margin(self) -> float:
        return self.weights.opening_tie_margin if self.state.turn.round == 1 else self.weights.tie_margin

    def caution(self, side: int) -> float:
        """How much danger counts. It wears off, since waiting wins only for the side that leads on points."""
        turn, weights = self.state.turn, self.weights
        if self._on_mission and (waits := self.wins_by_waiting(side)) is not None:
            if not waits:
                return weights.hurried_caution
            return weights.waiting_caution if goals(self.state, side) else weights.hiding_caution
        if turn.round == 1:
            return weights.opening_caution
        if turn.round <= weights.patience or turn.points[side] > rival_points(self.state, side):
            return 1.0
        return max(0.0, 1 - (turn.round - weights.patience) / 2)

    def priority(self, target: Mech) -> float:
        """What harm to it counts for, as a multiple of the worth that it takes."""
        notes = self._notes[target.id]
        if not notes.priority:
            state, weights = self.state, self.weights
            # Harm done before a mech acts also spoils its turn in this round.
            priority = 1.0 if target.status.activated else weights.ready
            for enemy in state.enemies_of[target.side]:
                if (
                    not enemy.status.activated
                    and state.distance(enemy, target) < self.appraise(enemy).threat.reach
                ):
                    priority *= weights.focus
            notes.priority = priority * weights.holder if self.stands_in_goal(target) else priority
        return notes.priority

    def threat(self, enemy: Mech, cell: Cell) -> float:
        """The damage that it could do, in its next activation, to a mech standing here."""
        ground = self.state.ground
        return self.appraise(enemy).threat.at(
            ground.sightlines(enemy.cell)[cell], ground.terrain[cell] == "cover"
        )

    def danger(self, mech: Mech, cell: Cell) -> float:
        """The worth that a mech standing here would lose if every enemy went for it."""
        damage = 0.0
        for enemy in self.state.enemies_of[mech.side]:
            damage += self.threat(enemy, cell)
        return damage * self.appraise(mech).fragility

    def exposure(self, mech: Mech, cell: Cell) -> float:
        """The cost of becoming exposed."""
        if mech.exposed:
            return 0.0
        weights = self.weights
        cost = weights.exposure * self.danger(mech, cell) + weights.exposure_floor * self.appraise(mech).worth
        return cost * self.state.ruleset.exposed_dice

    def dice_cost(self, mech: Mech) -> float:
        """What its own dice count for. They are cheaper to spend when the end is near."""
        rounds = _USUAL_ROUNDS_TO_COME
        for goal in self.goals(mech):
            if goal.kind == "hold":
                rounds = min(rounds + 1, self._points_needed(goal, max(self.state.turn.points)))
        return self.weights.push_cost * math.pow(rounds / _USUAL_ROUNDS_TO_COME, self.weights.push_horizon)

    def stake(self, mech: Mech, place: int) -> float:
        """The value of this mech ending its move in one of its goals."""
        stakes = self._notes[mech.id].stakes
        stake = stakes.get(place)
        if stake is None:
            goal = self.goals(mech)[place]
            if goal.kind == "hold":
                stake = self._stake_in_holding(mech, goal)
            else:
                stake = self.weights.arrival if goal.kind == "reach" else 0.0
            stakes[place] = stake
        return stake

    def point(self, mech: Mech, goal: Goal, points: int) -> float:
        """What the mech's team stands to gain or lose when one that has so many points scores."""
        needed = self._points_needed(goal, points)
        return self._scale(mech) * (self.weights.point + self.weights.last_point / (needed * needed))

    def _points_needed(self, goal: Goal, points: int) -> int:
        # Points from another objective may already be more than this one asks.
        return max(1, min(goal.points - points, self.state.ruleset.round_limit + 1 - self.state.turn.round))

    def _scale(self, mech: Mech) -> float:
        """A point is worth a share of the forces, or mighty mechs would think the zone beneath them."""
        worths, state = self._worths, self.state
        if not worths:
            worths += [1.0] * len(state.mechs_of)
            for each in state.fighting:
                if not each.loadout.is_structure:
                    worths[each.team] += self._plain.of(each.parts_left).worth
        ours, theirs = worths[mech.team], 1.0
        for team, worth in enumerate(worths):
            if team != mech.team and worth > theirs:
                theirs = worth
        size = math.pow((ours + theirs) / (2 * _SOUND_TEAM), self.weights.growth)
        return size * math.pow(theirs / ours, self.weights.underdog)

    def _stake_in_holding(self, mech: Mech, goal: Goal) -> float:
        """It wins a point if the count would be level without it, and denies one if one short."""
        state = self.state
        level, short = self._chances_of_count(mech, goal)
        stake = self.weights.zone * self._scale(mech)
        stake += level * self.point(mech, goal, state.turn.points[mech.side])
        stake += short * self.point(mech, goal, rival_points(state, mech.side))
        return stake if state.turn.round >= goal.opens else stake * self.weights.early

    def _chances_of_count(self, mech: Mech, goal: Goal) -> tuple[float, float]:
        """That its team's count, without it, ends the round level with the best rival's, and one short."""
        state = self.state
        counts = [[1.0] for _ in state.mechs_of]  # for each team, the chance of each count
        for other in state.fighting:
            if (
                other is not mech
                and not other.loadout.is_structure
                and (inside := self._ends_in(other, goal))
            ):
                chances = counts[other.team]
                chances.append(0.0)
                for count in range(len(chances) - 1, 0, -1):
                    chances[count] = chances[count] * (1 - inside) + chances[count - 1] * inside
                chances[0] *= 1 - inside
        ours = counts.pop(mech.team)
        level = short = fewer = 0.0
        for count in range(len(ours) + 1):
            at_most = 1.0
            for chances in counts:
                total = 0.0
                for chance in chances[: count + 1]:
                    total += chance
                at_most *= total
            level += (at_most - fewer) * ours[count] if count < len(ours) else 0.0
            short += (at_most - fewer) * ours[count - 1] if count else 0.0
            fewer = at_most
        return level, short

    def _ends_in(self, mech: Mech, goal: Goal) -> float:
        """The chance that it ends the round there."""
        inside = mech.cell in goal.cells
        if mech.status.activated:
            return 1.0 if inside else 0.0
        if inside:
            return self.weights.stays
        to_go = travel.to_cells(self.state.ground, mech.parts_left.gait, goal.cells)[mech.cell]
        return self.weights.comes if to_go <= self.appraise(mech).threat.move else 0.0
