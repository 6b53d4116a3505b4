"""Puts a value on attacks, dangers and goals, for one battle's state as it changes."""

import dataclasses
import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from dicemech.game.battle.board import Cell
from dicemech.game.battle.effect import AttackResult, Effect, Impact, effects_of, impact_of, preview
from dicemech.game.battle.forecast import total_chances
from dicemech.game.battle.loadout import PartsLeft
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import Goal, goals
from dicemech.game.battle.plan import AttackPlan, PendingAttack
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems import held_shots, targeting
from dicemech.game.battle.traits import AnyEffect
from dicemech.rules import Roll

from .effects import worth_of
from .mission import Role, roles, waiting_team
from .ranges import COVER, GROUNDS, ThreatTable, landing, threats
from .weights import Weights
from .worth import Appraisal, expected_damage


@lru_cache(maxsize=8)
def _tables(weights: Weights) -> tuple[Callable[[PartsLeft], Appraisal], Callable[[PartsLeft], ThreatTable]]:
    remember = lru_cache(maxsize=16384)
    return remember(partial(Appraisal, weights)), remember(partial(threats, weights))


@lru_cache(maxsize=24)
def _appraiser(weights: Weights, role: Role) -> Callable[[PartsLeft], Appraisal]:
    if role != "vital":
        weights = dataclasses.replace(weights, mobility=weights.runner_mobility)
    if role != "runner":
        vital = weights.vital_presence
        weights = dataclasses.replace(weights, presence=vital, disarmed_presence=vital)
    return lru_cache(maxsize=4096)(partial(Appraisal, weights))


@lru_cache(maxsize=1024)
def _lands(total: int, push_die: int, contest_die: int) -> float:
    return float(total_chances(total, False, push_die, contest_die).plain)


@lru_cache(maxsize=1024)
def _importance(lead: float, points_needed: int, rounds_left: int) -> tuple[float, float]:
    """A mech in a goal matters most when it would win or tie the count, and when the end is near."""
    # Points from another objective may already be more than this one asks.
    to_win = max(min(points_needed, rounds_left), 1)
    return max(0.3, 1 - 0.6 * max(0.0, abs(lead + 0.5) - 0.5)), 0.5 + 2.5 / math.pow(to_win, 1.5)


def rival_points(state: State, side: int) -> int:
    """The most that any other team has."""
    teams = state.setup.teams
    return max([points for other, points in enumerate(state.turn.points) if teams[other] != teams[side]])


class Shot(Struct, frozen=True, gc=False):
    value: float
    chance: float
    hit: float
    plan: AttackPlan


class Evaluator:
    def __init__(
        self, state: State, weights: Weights, heed_effects: bool = True, heed_goals: bool = True
    ) -> None:
        self.state = state
        self.heed_effects = heed_effects
        self.weights = weights
        self._appraise, self.threats = _tables(weights)
        self._heed_goals = heed_goals
        self._on_mission = heed_goals and state.setup.scenario is not None
        self._roles: tuple[list[str], dict[int, Role]] = [], {}

    def appraise(self, mech: Mech) -> Appraisal:
        if self._on_mission and (role := self._role_of(mech)):
            return _appraiser(self.weights, role)(mech.parts_left)
        return self._appraise(mech.parts_left)

    def _role_of(self, mech: Mech) -> Role | None:
        # Only cargo changes a role.
        carried = [each.status.carrying for each in self.state.by_id.values()]
        if carried != self._roles[0]:
            self._roles = carried, roles(self.state)
        return self._roles[1].get(mech.id)

    def goals(self, mech: Mech) -> list[Goal]:
        found = goals(self.state, mech.side) if self._heed_goals else []
        if not self._on_mission:
            return found
        found = [goal for goal in found if not goal.mechs or mech.id in goal.mechs]
        # Being near something costs nothing, so it would outbid a long way to go.
        return [goal for goal in found if goal.kind != "near"] or found

    def wins_by_waiting(self, side: int) -> bool | None:
        """None if neither team does."""
        team = waiting_team(self.state) if self._on_mission else None
        return None if team is None else team == self.state.setup.teams[side]

    @property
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

    def hit(self, plan: AttackPlan, die: int, critical: bool = False, roll: Roll | None = None) -> float:
        state, value = self.state, 0.0
        if plan.aimed:
            bonus = plan.flat_damage(roll) if roll else plan.bonus
            value = self.aimed_hit(state.by_id[plan.target], plan.damage_dice(critical, roll), die, bonus)
        if effects := effects_of(state, plan):
            value += self.effects(effects, impact_of(state, plan, die))
        return value

    def aimed_hit(self, target: Mech, count: int, die: int, bonus: int = 0) -> float:
        taken = self.appraise(target).best_hit(count, die, bonus)[0]
        return taken if target.status.activated else taken * self.weights.ready

    def effects(self, effects: tuple[AnyEffect, ...], impact: Impact, result: AttackResult = "hit") -> float:
        if not self.heed_effects:
            effects = tuple(each for each in effects if not each.aimed)
        return worth_of(preview(self.state, effects, impact, result), impact, self)

    def follow_up(self, mech: Mech, used: Slot, origin: Cell, target: Mech, at: Cell) -> float:
        """Roughly what its other weapons would do from `origin`, were the target at `at`."""
        state, value = self.state, 0.0
        for slot in targeting.ready_weapons(mech):
            if slot not in (used, "core") and targeting.can_strike(state, mech, slot, origin, target, at):
                weapon, top = mech.loadout.weapons[slot], mech.parts_left.tops[slot]
                in_band = weapon.band[0] <= state.board.distance(origin, at) <= weapon.band[1]
                value += expected_damage(weapon, top, not in_band)
        return value * self.appraise(target).fragility

    def timing(self, target: Mech) -> float:
        """Harm done before a mech acts also spoils its turn in this round."""
        return 1.0 if target.status.activated else self.weights.ready

    def shot(self, plan: AttackPlan) -> Shot:
        helper_die = plan.helper.chain.top if plan.helper else 0
        contest_die = plan.contest.die if plan.contest else 0
        criticals = self.state.ruleset.criticals
        chance = landing(plan.die, plan.item is not None, helper_die, contest_die, criticals)[0]
        hit = self.hit(plan, plan.chain.top)
        value = chance * hit
        if effects := tuple(
            each for each in effects_of(self.state, plan) if "miss" in cast(Effect, each).triggers
        ):
            value += (1 - chance) * self.effects(effects, impact_of(self.state, plan, plan.chain.top), "miss")
        if self.heed_effects and plan.slot in self.state.by_id[plan.attacker].loadout.holders:
            value -= self._if_held(plan)
        return Shot(value, chance, hit, plan)

    def _if_held(self, plan: AttackPlan) -> float:
        """What the weapon may do if it waits instead, with this target standing for whoever moves."""
        state = self.state
        holder, target = state.by_id[plan.attacker], state.by_id[plan.target]
        held, aim = held_shots.plan_held_shot(state, holder, plan.slot, target)
        if not held.weapon_dice:
            return 0.0
        chance = landing(
            held.die, False, 0, held.contest.die if held.contest else 0, state.ruleset.criticals
        )[0]
        hit = self.appraise(target).hit_on(aim, held.damage_dice(), held.die)
        return self.weights.holding * chance * hit

    def danger(self, mech: Mech, cell: Cell) -> float:
        """The worth that a mech standing here may expect to lose before it acts again."""
        state = self.state
        ground = COVER if state.ground.terrain[cell] == "cover" else 0
        lines = state.ground.sightlines(cell)
        damage = 0.0
        for enemy in state.enemies_of[mech.side]:
            damage += self.threats(enemy.parts_left)[lines[enemy.cell] * GROUNDS + ground]
        return damage * self.weights.danger * self.appraise(mech).fragility

    def exposure(self, mech: Mech, cell: Cell) -> float:
        """The cost of becoming exposed."""
        if mech.exposed:
            return 0.0
        return self.weights.exposure * self.state.ruleset.exposed_dice * self.danger(mech, cell)

    def push_gain(self, pending: PendingAttack) -> float:
        """What one more push adds to the attack, before its cost."""
        plan, roll = pending.plan, pending.roll
        contest_die = plan.contest.die if plan.contest else 0
        if roll.success and roll.total >= contest_die and not plan.push_adds_damage:
            return 0.0
        next_die = pending.chain.dice[-2]
        lands = _lands(roll.total, next_die, contest_die)
        added = plan.flat_damage(roll, 1) - plan.flat_damage(roll)
        pushed = lands * self.hit(
            replace(plan, bonus=plan.bonus + added) if added else plan, next_die, False, roll
        )
        if not roll.success:
            return pushed
        held = _lands(roll.total, 0, contest_die)
        return pushed - held * self.hit(plan, pending.chain.top, roll.critical, roll)

    def stake(self, mech: Mech, goal: Goal) -> float:
        """The value of this mech ending its move in a goal."""
        state = self.state
        if goal.kind != "hold":
            return self.weights.arrival if goal.kind == "reach" else 0.0
        points = state.turn.points
        counts, cells = [0.0] * len(points), goal.cells
        for other in state.fighting:
            if other is not mech and not other.loadout.is_structure:
                inside = other.cell in cells
                # One that has yet to go may still come or leave.
                counts[other.team] += inside if other.status.activated else 0.8 if inside else 0.3
        ours = counts.pop(mech.team)
        rounds_left = state.ruleset.round_limit + 2 - state.turn.round
        decisive, urgency = _importance(ours - max(counts), goal.points - max(points), rounds_left)
        return self.weights.zone * decisive * urgency
