"""Puts a value on attacks, dangers and the zone, for one battle's state as it changes."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import Struct

from dicemech.game.battle.board import Cell
from dicemech.game.battle.forecast import total_chances
from dicemech.game.battle.mech import Mech, PartsLeft
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.state import PendingAttack, State
from dicemech.rules import Roll

from .ranges import COVER, GROUNDS, ThreatTable, landing, threats
from .weights import Weights
from .worth import Appraisal


@lru_cache(maxsize=8)
def _tables(weights: Weights) -> tuple[Callable[[PartsLeft], Appraisal], Callable[[PartsLeft], ThreatTable]]:
    remember = lru_cache(maxsize=8192)
    return remember(partial(Appraisal, weights)), remember(partial(threats, weights))


@lru_cache(maxsize=1024)
def _lands(total: int, push_die: int, contest_die: int) -> float:
    return float(total_chances(total, False, push_die, contest_die).plain)


class Shot(Struct, frozen=True, gc=False):
    value: float
    chance: float
    hit: float
    plan: AttackPlan


class Evaluator:
    def __init__(self, state: State, weights: Weights) -> None:
        self.state = state
        self.weights = weights
        self.appraise, self.threats = _tables(weights)

    @property
    def tie_margin(self) -> float:
        return self.weights.opening_tie_margin if self.state.turn.round == 1 else self.weights.tie_margin

    def caution(self, side: int) -> float:
        """How much danger counts. It wears off, since waiting wins only for the side that leads on points."""
        turn, weights = self.state.turn, self.weights
        if turn.round == 1:
            return weights.opening_caution
        if turn.round <= weights.patience or sum(points >= turn.points[side] for points in turn.points) == 1:
            return 1.0
        return max(0.0, 1 - (turn.round - weights.patience) / 2)

    def hit(self, plan: AttackPlan, die: int, critical: bool = False, roll: Roll | None = None) -> float:
        return self.hit_on(
            self.state.mechs[plan.target], plan.blast, plan.damage_dice(critical, roll), die, plan.bonus
        )

    def hit_on(self, target: Mech, blast: bool, count: int, die: int, bonus: int = 0) -> float:
        appraisal = self.appraise(target.parts_left)
        taken = appraisal.blast(count, die) if blast else appraisal.best_hit(count, die, bonus)[0]
        return taken * self.timing(target)

    def timing(self, target: Mech) -> float:
        """Harm done before a mech acts also spoils its turn in this round."""
        return 1.0 if target.status.activated else self.weights.ready

    def chance(self, plan: AttackPlan) -> float:
        helper_die = plan.helper.chain.top if plan.helper else 0
        contest_die = plan.contest.die if plan.contest else 0
        criticals = self.state.ruleset.criticals
        return landing(plan.die, plan.item is not None, helper_die, contest_die, criticals)[0]

    def shot(self, plan: AttackPlan) -> Shot:
        chance, hit = self.chance(plan), self.hit(plan, plan.chain.top)
        return Shot(chance * hit, chance, hit, plan)

    def danger(self, mech: Mech, cell: Cell) -> float:
        """The worth that a mech standing here may expect to lose before it acts again."""
        state = self.state
        ground = COVER if state.terrain(cell) == "cover" else 0
        lines = state.grid.sightlines(cell)
        damage = 0.0
        for enemy in state.enemies[mech.side]:
            damage += self.threats(enemy.parts_left)[lines[enemy.position.cell] * GROUNDS + ground]
        return damage * self.weights.danger * self.appraise(mech.parts_left).fragility

    def exposure(self, mech: Mech, cell: Cell) -> float:
        """The cost of becoming exposed."""
        if mech.exposed:
            return 0.0
        return self.weights.exposure * self.state.ruleset.exposed_dice * self.danger(mech, cell)

    def push_gain(self, pending: PendingAttack) -> float:
        """What one more push adds to the attack, before its cost."""
        plan, roll = pending.plan, pending.roll
        contest_die = plan.contest.die if plan.contest else 0
        if roll.success and roll.total >= contest_die:
            return 0.0
        next_die = pending.chain.dice[-2]
        lands = _lands(roll.total, next_die, contest_die)
        pushed = lands * self.hit(plan, next_die, False, roll)
        if not roll.success:
            return pushed
        held = _lands(roll.total, 0, contest_die)
        return pushed - held * self.hit(plan, pending.chain.top, roll.critical, roll)

    def zone_stake(self, mech: Mech) -> float:
        """The value of this mech ending its move in the zone."""
        state = self.state
        zone, points = state.grid.zone, state.turn.points
        if not zone:
            return 0.0
        counts = [0.0] * len(points)
        for other in state.fighting:
            if other is not mech:
                inside = other.position.cell in zone
                # One that has yet to go may still come or leave.
                counts[other.side] += inside if other.status.activated else 0.8 if inside else 0.3
        ours = counts.pop(mech.side)
        # It matters most when it would win the count, or tie it.
        decisive = max(0.3, 1 - 0.6 * max(0.0, abs(ours - max(counts) + 0.5) - 0.5))
        ruleset = state.ruleset
        to_win = min(ruleset.points_to_win - max(points), ruleset.round_limit + 2 - state.turn.round)
        return self.weights.zone * decisive * (0.5 + 2.5 / math.pow(to_win, 1.5))
