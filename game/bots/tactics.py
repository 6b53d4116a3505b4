"""The tactician's play, one activation at a time."""

from collections.abc import Iterator
from random import Random
from typing import Final

from dicemech.game.battle.actions import Action, Activate, Aid, Attack
from dicemech.game.battle.impact import effects_of, impact_of, preview
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import PendingAttack
from dicemech.game.battle.referee import END, legal_actions
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems import activations, movement, support, targeting
from dicemech.game.battle.systems.consequences import Linger
from dicemech.game.battle.systems.tasks import HOLD, PUSH

from . import core_actions
from .evaluator import Evaluator
from .move_scorer import MoveChoice, MoveScorer
from .shots import Shot, worth_pushing
from .ties import unbiased
from .weights import Weights

# A core action worth less than this is not worth the players' time.
_TRIFLE: Final = 0.03
# For each idea, how much more than usual its goals and its safety count.
_LEANINGS: Final = [
    (0.0, 0.0),
    (0.0, 2.0),
    (1.5, 0.0),
    (-0.8, -0.5),
    (0.0, 0.0),
    (-0.8, 2.0),
    (0.0, 0.0),
    (0.0, 0.0),
]


def _changes_board(state: State, shot: Shot) -> bool:
    return any(effect.measure for effect in effects_of(state, shot.plan))


def _blinds(state: State, shot: Shot) -> bool:
    if not shot.acts_on_a_miss:
        return False
    plan = shot.plan
    tasks = preview(state, effects_of(state, plan), impact_of(state, plan, plan.chain.top), "miss")
    return any(type(task) is Linger and task.what == "smoke" for task in tasks)


class Tactics:
    """For one battle. `habits` are the tactician's options."""

    def __init__(self, state: State, weights: Weights, random: Random, habits: dict[str, str]) -> None:
        self.state = state
        self.promised = 0.0  # the worth that its attacks were expected to take, added up
        self._random = random
        self._aim, self._push = habits.get("aim", ""), habits.get("push", "")
        self._heed_cover = not habits.get("cover")
        self._evaluator = Evaluator(state, weights, not habits.get("effects"), not habits.get("goals"))
        self._activation = 0, 0  # its round and mech
        self._intentions: Iterator[Action] = iter(())
        self._destination: int | None = None
        self._fired: Shot | None = None
        self._ranks: list[int] = []  # by side, to choose between equal targets in this activation

    def choose(self) -> Action:
        state = self.state
        turn = state.turn
        if turn.agenda and turn.pending is None:
            return legal_actions(state)[0]
        if turn.active is None:
            return Activate(self._next_mech().id)
        if self._activation != (turn.round, turn.active):
            self.commit(state.by_id[turn.active], None)
        if turn.pending is not None:
            return PUSH if self._pushes(turn.pending) else HOLD
        for action in self._intentions:
            return action
        return END

    def commit(self, mech: Mech, choice: MoveChoice | None) -> None:
        """Play this mech's activation around the given move, or around the best that it finds."""
        state = self.state
        self._activation = state.turn.round, mech.id
        self._destination = self._fired = None
        if (sides := len(state.mechs_of)) > 2:
            self._ranks = unbiased(self._random, state, list(range(sides)))
        self._intentions = self._activate(mech, choice)

    def ideas(self, mech: Mech, count: int) -> list[MoveChoice]:
        """A few good moves of a mech that has yet to go, the best first and the others unlike it."""
        self._evaluator.begin()
        scorer = self._move_scorer(mech)
        choices = [scorer.next_best(pull, safety) for pull, safety in _LEANINGS[:count]]
        return [choice for choice in choices if choice]

    def _move_scorer(self, mech: Mech, dash: bool = False) -> MoveScorer:
        return MoveScorer(self._evaluator, mech, self._random, dash, self._heed_cover)

    def _next_mech(self) -> Mech:
        """The one in most danger shoots while it still can, and those out of reach wait and see."""
        waiting = activations.waiting(self.state, self.state.turn.side)
        if len(waiting) == 1:
            return waiting[0]
        urgencies = [self._urgency(mech) for mech in waiting]
        return waiting[urgencies.index(max(urgencies))]

    def _urgency(self, mech: Mech) -> float:
        evaluator, weights = self._evaluator, self._evaluator.weights
        threatened = 0.0
        for enemy in self.state.enemies_of[mech.side]:
            threatened = max(
                threatened, evaluator.threat(mech, enemy.cell) * evaluator.appraise(enemy).fragility
            )
        danger = evaluator.danger(mech, mech.cell) * (weights.first_exposed if mech.status.exposed else 1.0)
        urgency = danger / 5 + weights.first_to_attack * threatened
        if evaluator.stands_in_goal(mech):
            urgency += weights.first_in_goal
        if any(mech.parts_left.tops[slot] for slot in mech.loadout.sensors):
            urgency += weights.first_to_spot
        return urgency + 2 * evaluator.tie_margin() * self._random.random()

    def _activate(self, mech: Mech, choice: MoveChoice | None) -> Iterator[Action]:
        """Each action is chosen when it is asked for, so it answers to the dice rolled so far."""
        self._evaluator.begin()
        if not mech.status.moved:
            yield from self._make_move(mech, choice or self._move_scorer(mech).best())
        yield from self._fire(mech, None)
        if mech.status.dash:
            yield from self._make_move(mech, self._move_scorer(mech, dash=True).best())
            yield from self._fire(mech, None)
        while mech.loadout.shields and (guard := core_actions.best_guard(self._evaluator, mech)):
            yield guard

    def _make_move(self, mech: Mech, choice: MoveChoice) -> Iterator[Action]:
        state, move = self.state, choice.move
        if move and choice.fire_first:
            self._destination, ground = move.cell, state.ground
            cells = [each.cell for each in state.fighting]
            yield from self._fire(mech, choice.fire_first)
            self._destination = None
            # An effect may have moved someone, or put something in the way.
            changed = state.ground is not ground or cells != [each.cell for each in state.fighting]
            if changed or movement.why_not(state, mech, move):
                move = self._move_scorer(mech, move.dash).best().move
        if move:
            yield move

    def _fire(self, mech: Mech, only: list[Slot] | None) -> Iterator[Action]:
        """Use the sensors and the core, then the weapons: those listed, or else all that are left."""
        shots = self._shots(mech, only)
        for slot in mech.loadout.spotters:
            if action := self._support(mech, slot, shots, last_chance=only is None):
                yield action
                shots = self._shots(mech, only) if shots else shots
        while shots:
            shot = self._fired = self._next_shot(shots)
            if shot.value < 0 or (shot.slot == "core" and shot.value < self._evaluator.weights.least_ram):
                return
            plan = shot.plan
            self.promised += shot.value / self._evaluator.priority(shot.target)
            aid: Aid | None = "help" if plan.helper else "item" if plan.item else None
            yield Attack(shot.slot, shot.target.id, self._aim_of(shot), aid)
            # An effect may have brought another weapon to bear.
            shots = self._shots(mech, only) if len(shots) > 1 or _changes_board(self.state, shot) else []

    def _next_shot(self, shots: list[Shot]) -> Shot:
        """The best, but smoke comes last, since it blinds the others."""
        if len(shots) > 1:
            shots = [shot for shot in shots if shot.value > 0 and not _blinds(self.state, shot)] or shots
        best = shots[0]
        for shot in shots:
            if shot.value > best.value:
                best = shot
        return best

    def _shots(self, mech: Mech, only: list[Slot] | None) -> list[Shot]:
        """The best attack for each weapon that has one."""
        state, evaluator = self.state, self._evaluator
        shots: list[Shot] = []
        for slot, target in targeting.targets(state, mech):
            if only is None or slot in only:
                # An item that fits always betters the odds. Help may not.
                shot = Shot(evaluator, targeting.plan_attack(state, mech, slot, target, "item"))
                if target.status.spotted_by and targeting.helper_for(state, mech, target):
                    helped = Shot(evaluator, targeting.plan_attack(state, mech, slot, target, "help"))
                    shot = helped if helped.value > shot.value else shot
                if not shots or shots[-1].slot != slot:
                    shots.append(shot)
                elif self._beats(shot, shots[-1]):
                    shots[-1] = shot
        return shots

    def _beats(self, shot: Shot, rival: Shot) -> bool:
        if shot.value == rival.value and self._ranks:
            return self._ranks[shot.target.side] > self._ranks[rival.target.side]
        return shot.value > rival.value

    def _support(self, mech: Mech, slot: Slot, shots: list[Shot], last_chance: bool) -> Action | None:
        """The best use of a sensor or the core, unless that is a ram."""
        state, evaluator = self.state, self._evaluator
        if support.why_not_spotter(mech, slot):
            return None
        best, most = None, _TRIFLE
        if shots and shots[-1].slot == "core":
            if slot == "core" and shots[-1].value >= evaluator.weights.least_ram:
                most = max(most, shots[-1].value)
            shots = shots[:-1]
        seen = unbiased(self._random, state, support.enemies_in_sight(state, mech))
        options = core_actions.spots(evaluator, mech, slot, seen, shots) if seen else []
        if slot == "core":
            if mech.parts["core"].usage:
                options += core_actions.repairs(evaluator, mech)
            if state.ruleset.pilots:
                cell = self._ending_cell(mech)
                options += core_actions.stunts_worth_trying(evaluator, mech, cell, seen, shots, last_chance)
        for gain, action in options:
            if gain > most:
                best, most = action, gain
        return best

    def _ending_cell(self, mech: Mech) -> int:
        return mech.cell if self._destination is None else self._destination

    def _aim_of(self, shot: Shot) -> Slot | None:
        plan, target = shot.plan, shot.target
        if not plan.aimed:
            return None
        if self._aim == "random":
            return self._random.choice(target.aims())
        if self._aim == "core" or (self._aim == "finish" and target.status.breached):
            return self._evaluator.appraise(target).quickest_to_core()
        return self._evaluator.appraise(target).best_aim(plan.damage_dice(), plan.chain.top, plan.bonus)

    def _pushes(self, pending: PendingAttack) -> bool:
        if self._push:
            near = self._push == "near" and not pending.plan.glances(pending.roll)
            return (near or self._push == "always") and not pending.roll.success
        cell = self._ending_cell(self.state.by_id[pending.plan.attacker])
        return worth_pushing(self._evaluator, pending, self._fired, cell)
