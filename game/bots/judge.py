"""Puts a value on attacks, dangers and the zone, for one battle's state as it changes."""

import math

from dicemech.game.battle.board import Cell
from dicemech.game.battle.forecast import total_chances
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.state import PendingAttack, State

from .ranges import COVER, GROUNDS, Menace, landing, menace
from .weights import Weights
from .worth import Appraisal, appraise


class Judge:
    def __init__(self, state: State, weights: Weights) -> None:
        self.state = state
        self.weights = weights
        self.whim = weights.opening_whim if state.turn.round == 1 else weights.whim

    def caution(self, side: int) -> float:
        """How much danger counts. It wears off, since waiting wins only for the side that leads on points."""
        turn, weights = self.state.turn, self.weights
        if turn.round == 1:
            return weights.opening_caution
        if turn.round <= weights.patience or sum(points >= turn.points[side] for points in turn.points) == 1:
            return 1.0
        return max(0.0, 1 - (turn.round - weights.patience) / 2)

    def appraise(self, mech: Mech) -> Appraisal:
        return appraise(mech.loadout, mech.chains, self.weights)

    def menace(self, mech: Mech) -> Menace:
        return menace(mech.loadout, mech.chains, self.weights)

    def hit(self, plan: AttackPlan, die: int, critical: bool = False) -> float:
        target = self.appraise(self.state.mechs[plan.target])
        if plan.blast:
            return target.blast(plan.weapon_dice, die)
        return target.best_hit(plan.damage_dice(critical), die, plan.bonus)[0]

    def chance(self, plan: AttackPlan) -> float:
        helper_die = plan.helper.chain.top if plan.helper else 0
        contest_die = plan.contest.die if plan.contest else 0
        criticals = self.state.ruleset.criticals
        return landing(plan.die, plan.item is not None, helper_die, contest_die, criticals)[0]

    def attack(self, plan: AttackPlan) -> float:
        return self.chance(plan) * self.hit(plan, plan.chain.top)

    def danger(self, mech: Mech, cell: Cell) -> float:
        """The worth that a mech standing here may expect to lose before it acts again."""
        state = self.state
        ground = COVER if state.terrain(cell) == "cover" else 0
        damage = 0.0
        for enemy in state.enemies[mech.side]:
            damage += self.menace(enemy)[state.grid.sightlines(enemy.position.cell)[cell] * GROUNDS + ground]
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
        if roll.success and roll.total >= contest_die:
            return 0.0
        next_die = pending.chain.dice[-2]
        lands = float(total_chances(roll.total, False, next_die, contest_die).plain)
        pushed = lands * self.hit(plan, next_die)
        if not roll.success:
            return pushed
        held = float(total_chances(roll.total, False, 0, contest_die).plain)
        return pushed - held * self.hit(plan, pending.chain.top, roll.critical)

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
