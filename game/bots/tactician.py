"""The default bot."""

from collections.abc import Iterator
from operator import attrgetter, itemgetter
from typing import ClassVar

from dicemech.game.battle.actions import Action, Activate, Aid, Attack, Spot, Stunt
from dicemech.game.battle.components import Expires
from dicemech.game.battle.controller import View
from dicemech.game.battle.effect import effects_of, impact_of, preview
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import AttackPlan, PendingAttack
from dicemech.game.battle.referee import END
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems import movement, rounds, support, targeting
from dicemech.game.battle.systems.attack import HOLD, PUSH
from dicemech.game.battle.systems.consequences import Linger

from . import core_actions
from .bot import Bot
from .evaluator import Evaluator, Shot
from .move_scorer import MoveChoice, MoveScorer
from .ties import unbiased
from .weights import WEIGHTS

_gain, _value = itemgetter(0), attrgetter("value")
# A core action worth less than this is not worth the players' time.
_TRIFLE = 0.03


def _layout(state: State) -> object:
    return [mech.cell for mech in state.by_id.values()], state.world.query(Expires)


def _changes_board(state: State, plan: AttackPlan) -> bool:
    return any(effect.measure for effect in effects_of(state, plan))


def _blinds(state: State, plan: AttackPlan) -> bool:
    if not _changes_board(state, plan):
        return False
    tasks = preview(state, effects_of(state, plan), impact_of(state, plan, plan.chain.top))
    return any(isinstance(task, Linger) and task.what == "smoke" for task in tasks)


class Tactician(Bot):
    """Weighs range, cover, the zone, the part to aim at and each push by the exact odds."""

    options: ClassVar = {
        "aim": ("random", "core", "finish"),
        "push": ("never", "always", "near"),
        "cover": ("ignore",),
        "effects": ("ignore",),
        "goals": ("ignore",),
    }
    weights = WEIGHTS

    def __init__(
        self,
        seed: int = 0,
        aim: str = "",
        push: str = "",
        cover: str = "",
        effects: str = "",
        goals: str = "",
    ) -> None:
        super().__init__(seed)
        self._aim, self._push, self._heed_cover = aim, push, not cover
        self._heed_effects, self._heed_goals = not effects, not goals
        self._activation: tuple[State, int, int] | None = None
        self._evaluator: Evaluator | None = None
        self._intentions: Iterator[Action] = iter(())
        self._destination: int | None = None
        self._ranks: list[int] = []  # by side, to choose between equal targets in this activation
        self.promised = 0.0  # the worth that its attacks were expected to take, added up

    def choose(self, view: View) -> Action:
        state = view.state
        turn = state.turn
        if turn.agenda and not turn.pending:
            return view.legal_actions()[0]
        if turn.active is None:
            return Activate(self._next_mech(state).id)
        mech = state.by_id[turn.active]
        if self._activation != (state, turn.round, mech.id):
            self.commit(state, mech, None)
        if turn.pending:
            return PUSH if self._pushes(self._evaluator_of(state), mech, turn.pending) else HOLD
        return next(self._intentions, END)

    def commit(self, state: State, mech: Mech, choice: MoveChoice | None) -> None:
        """Play this mech's activation around the given move, or around the best that it finds."""
        self._activation = state, state.turn.round, mech.id
        self._destination = None
        if (sides := len(state.setup.sides)) > 2:
            self._ranks = unbiased(self.random, state, list(range(sides)))
        self._intentions = self._activate(self._evaluator_of(state), mech, choice)

    def move_scorer(self, evaluator: Evaluator, mech: Mech, dash: bool = False) -> MoveScorer:
        return MoveScorer(evaluator, mech, self.random, dash=dash, heed_cover=self._heed_cover)

    def _evaluator_of(self, state: State) -> Evaluator:
        evaluator = self._evaluator
        if evaluator is None or evaluator.state is not state:
            evaluator = self._evaluator = Evaluator(state, self.weights, self._heed_effects, self._heed_goals)
        return evaluator

    def _next_mech(self, state: State) -> Mech:
        """The one in most danger shoots while it still can, and those out of reach wait and see."""
        waiting = rounds.waiting(state, state.turn.side)
        if len(waiting) == 1:
            return waiting[0]
        evaluator = self._evaluator_of(state)
        tie_margin = 2 * evaluator.tie_margin

        def urgency(mech: Mech) -> float:
            danger = evaluator.danger(mech, mech.cell) * (1.5 if mech.status.exposed else 1)
            return danger + tie_margin * self.random.random()

        return max(waiting, key=urgency)

    def _activate(self, evaluator: Evaluator, mech: Mech, choice: MoveChoice | None) -> Iterator[Action]:
        """Each action is chosen when it is asked for, so it answers to the dice rolled so far."""
        if not mech.status.moved:
            yield from self._make_move(evaluator, mech, choice or self.move_scorer(evaluator, mech).best())
        yield from self._fire(evaluator, mech, None)
        if mech.status.dash:
            yield from self._make_move(evaluator, mech, self.move_scorer(evaluator, mech, dash=True).best())
            yield from self._fire(evaluator, mech, None)
        while mech.loadout.shields and (guard := core_actions.best_guard(evaluator, mech)):
            yield guard

    def _make_move(self, evaluator: Evaluator, mech: Mech, choice: MoveChoice) -> Iterator[Action]:
        move = choice.move
        if move and choice.fire_first:
            self._destination, before = move.cell, _layout(evaluator.state)
            yield from self._fire(evaluator, mech, choice.fire_first)
            self._destination = None
            # An effect may have moved someone, or put something in the way.
            if before != _layout(evaluator.state) or movement.why_not(evaluator.state, mech, move):
                move = self.move_scorer(evaluator, mech, move.dash).best().move
        if move:
            yield move

    def _fire(self, evaluator: Evaluator, mech: Mech, only: list[Slot] | None) -> Iterator[Action]:
        """Use the sensors and the core, then the weapons: those listed, or else all that are left."""
        state, shots = evaluator.state, self._shots(evaluator, mech, only)
        for slot in mech.loadout.spotters:
            if action := self._support(evaluator, mech, slot, shots, last_chance=only is None):
                yield action
                if shots:
                    shots = self._shots_after(evaluator, mech, only, shots, action)
        while shots:
            shot = self._next_shot(evaluator, shots)
            plan = shot.plan
            if shot.value < 0:
                return
            self.promised += shot.value / evaluator.timing(state.by_id[plan.target])
            aid: Aid | None = "help" if plan.helper else "item" if plan.item else None
            yield Attack(plan.slot, plan.target, self._aim_of(evaluator, plan), aid)
            # An effect may have brought another weapon to bear.
            shots = (
                self._shots(evaluator, mech, only) if len(shots) > 1 or _changes_board(state, plan) else []
            )

    def _next_shot(self, evaluator: Evaluator, shots: list[Shot]) -> Shot:
        """The best, but smoke comes last, since it blinds the others."""
        if len(shots) == 1:
            return shots[0]
        return max(
            shots, key=lambda shot: (shot.value > 0 and not _blinds(evaluator.state, shot.plan), shot.value)
        )

    def _shots_after(
        self, evaluator: Evaluator, mech: Mech, only: list[Slot] | None, shots: list[Shot], action: Action
    ) -> list[Shot]:
        """Most spots and jams only rule out the ram, so the other shots need not be weighed again."""
        state = evaluator.state
        if type(action) is Spot:
            changed = mech.loadout.indirect or targeting.strips_cover(state, action.slot)
        elif type(action) is Stunt and action.target is not None:
            changed = mech.dazed or state.by_id[action.target].status.exposed
        else:
            changed = True
        return (
            self._shots(evaluator, mech, only)
            if changed
            else [shot for shot in shots if shot.plan.slot != "core"]
        )

    def _shots(self, evaluator: Evaluator, mech: Mech, only: list[Slot] | None) -> list[Shot]:
        """The best attack for each weapon that has one."""
        state = evaluator.state
        shots: dict[Slot, Shot] = {}
        for slot, target in targeting.targets(state, mech):
            if only is None or slot in only:
                # An item that fits always betters the odds. Help may not.
                shot = evaluator.shot(targeting.plan_attack(state, mech, slot, target, "item"))
                if target.status.spotted_by and targeting.helper_for(state, mech, target):
                    helped = evaluator.shot(targeting.plan_attack(state, mech, slot, target, "help"))
                    shot = max(shot, helped, key=_value)
                best = shots.get(slot)
                if (
                    best is None
                    or shot.value > best.value
                    or (self._ranks and self._wins_tie(state, shot, best))
                ):
                    shots[slot] = shot
        return list(shots.values())

    def _wins_tie(self, state: State, shot: Shot, rival: Shot) -> bool:
        ours, theirs = (self._ranks[state.by_id[each.plan.target].side] for each in (shot, rival))
        return shot.value == rival.value and ours > theirs

    def _support(
        self, evaluator: Evaluator, mech: Mech, slot: Slot, shots: list[Shot], last_chance: bool
    ) -> Action | None:
        """The best use of a sensor or the core, unless that is a ram."""
        state = evaluator.state
        if support.why_not_spotter(mech, slot):
            return None
        least = _TRIFLE
        if shots and shots[-1].plan.slot == "core":
            *shots, ram = shots
            if slot == "core":
                least = max(least, ram.value)
        seen = unbiased(self.random, state, support.enemies_in_sight(state, mech))
        options = core_actions.spots(evaluator, mech, slot, seen, shots) if seen else []
        if slot == "core":
            if mech.parts["core"].usage:
                options += core_actions.repairs(evaluator, mech)
            if state.ruleset.pilots:
                options += core_actions.stunts_worth_trying(
                    evaluator, mech, self._ending_cell(mech), seen, shots, last_chance
                )
        if not options:
            return None
        gain, action = max(options, key=_gain)
        return action if gain > least else None

    def _ending_cell(self, mech: Mech) -> int:
        return mech.cell if self._destination is None else self._destination

    def _aim_of(self, evaluator: Evaluator, plan: AttackPlan) -> Slot | None:
        if not plan.aimed:
            return None
        target = evaluator.state.by_id[plan.target]
        if self._aim == "random":
            return self.random.choice(target.aims())
        if self._aim == "core" or (self._aim == "finish" and target.status.breached):
            return evaluator.appraise(target).quickest_to_core()
        return evaluator.appraise(target).best_hit(plan.damage_dice(), plan.chain.top, plan.bonus)[1]

    def _pushes(self, evaluator: Evaluator, mech: Mech, pending: PendingAttack) -> bool:
        if self._push:
            near = self._push == "near" and not pending.plan.glances(pending.roll)
            return (near or self._push == "always") and not pending.roll.success
        gain = evaluator.push_gain(pending)
        if gain <= 0:
            return False
        own = evaluator.appraise(mech)
        cost = evaluator.weights.push_cost * (
            own.worth - own.with_chain(pending.plan.slot, pending.chain.without_top())
        )
        # A critical failure that stands exposes the mech anyway.
        if not pending.roll.critical_failure:
            cost += evaluator.exposure(mech, self._ending_cell(mech))
        return gain > cost
