"""The default bot."""

from collections.abc import Iterator
from operator import attrgetter, itemgetter
from typing import ClassVar

from dicemech.game.battle.actions import Action, Activate, Aid, Attack, Spot, Stunt
from dicemech.game.battle.controller import View
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.referee import END, HOLD, PUSH
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.state import PendingAttack, State
from dicemech.game.battle.systems import rounds, support, targeting

from . import core_actions
from .bot import Bot
from .footwork import Footwork, Stand
from .judge import Judge, Shot
from .weights import WEIGHTS

_gain, _value = itemgetter(0), attrgetter("value")
# A core action worth less than this is not worth the players' time.
_TRIFLE = 0.03


class Tactician(Bot):
    """Weighs range, cover, the zone, the part to aim at and each push by the exact odds."""

    options: ClassVar = {"aim": ("random", "core"), "push": ("never", "always"), "cover": ("ignore",)}
    weights = WEIGHTS

    def __init__(self, seed: int = 0, aim: str = "", push: str = "", cover: str = "") -> None:
        super().__init__(seed)
        self._aim, self._push, self._heed_cover = aim, push, not cover
        self._activation: tuple[State, int, int] | None = None
        self._judge: Judge | None = None
        self._intentions: Iterator[Action] = iter(())
        self._destination: int | None = None
        self.promised = 0.0  # the worth that its attacks were expected to take, added up

    def choose(self, view: View) -> Action:
        state = view.state
        turn = state.turn
        if turn.active is None:
            return Activate(self._next_mech(state).id)
        mech = state.mechs[turn.active]
        if self._activation != (state, turn.round, mech.id):
            self.commit(state, mech, None)
        if turn.pending:
            return PUSH if self._pushes(self._judge_of(state), mech, turn.pending) else HOLD
        return next(self._intentions, END)

    def commit(self, state: State, mech: Mech, stand: Stand | None) -> None:
        """Play this mech's activation around the given stand, or around the best that it finds."""
        self._activation = state, state.turn.round, mech.id
        self._destination = None
        self._intentions = self._activate(self._judge_of(state), mech, stand)

    def footwork(self, judge: Judge, mech: Mech, dash: bool = False) -> Footwork:
        return Footwork(judge, mech, self.random, dash=dash, heed_cover=self._heed_cover)

    def _judge_of(self, state: State) -> Judge:
        judge = self._judge
        if judge is None or judge.state is not state:
            judge = self._judge = Judge(state, self.weights)
        return judge

    def _next_mech(self, state: State) -> Mech:
        """The one in most danger shoots while it still can, and those out of reach wait and see."""
        waiting = rounds.waiting(state, state.turn.side)
        if len(waiting) == 1:
            return waiting[0]
        judge = self._judge_of(state)
        whim = 2 * judge.whim

        def urgency(mech: Mech) -> float:
            danger = judge.danger(mech, mech.position.cell) * (1.5 if mech.status.exposed else 1)
            return danger + whim * self.random.random()

        return max(waiting, key=urgency)

    def _activate(self, judge: Judge, mech: Mech, stand: Stand | None) -> Iterator[Action]:
        """Each action is chosen when it is asked for, so it answers to the dice rolled so far."""
        if not mech.status.moved:
            yield from self._take_stand(judge, mech, stand or self.footwork(judge, mech).best())
        yield from self._fire(judge, mech, None)
        if mech.status.dash:
            yield from self._take_stand(judge, mech, self.footwork(judge, mech, dash=True).best())
            yield from self._fire(judge, mech, None)
        while mech.loadout.shields and (guard := core_actions.best_guard(judge, mech)):
            yield guard

    def _take_stand(self, judge: Judge, mech: Mech, stand: Stand) -> Iterator[Action]:
        if stand.move:
            self._destination = stand.move.cell
            if stand.fire_first:
                yield from self._fire(judge, mech, stand.fire_first)
            self._destination = None
            yield stand.move

    def _fire(self, judge: Judge, mech: Mech, only: list[Slot] | None) -> Iterator[Action]:
        """Use the sensors and the core, then the weapons: those listed, or else all that are left."""
        shots = self._shots(judge, mech, only)
        for slot in mech.loadout.spotters:
            if action := self._support(judge, mech, slot, shots, last_chance=only is None):
                yield action
                if shots:
                    shots = self._shots_after(judge, mech, only, shots, action)
        while shots:
            shot = max(shots, key=_value)
            plan = shot.plan
            self.promised += shot.value / judge.timing(judge.state.mechs[plan.target])
            aid: Aid | None = "help" if plan.helper else "item" if plan.item else None
            yield Attack(plan.slot, plan.target, self._aim_of(judge, plan), aid)
            shots = self._shots(judge, mech, only) if len(shots) > 1 else []

    def _shots_after(
        self, judge: Judge, mech: Mech, only: list[Slot] | None, shots: list[Shot], action: Action
    ) -> list[Shot]:
        """Most spots and jams only rule out the ram, so the other shots need not be weighed again."""
        state = judge.state
        if type(action) is Spot:
            changed = mech.loadout.indirect or targeting.strips_cover(state, action.slot)
        elif type(action) is Stunt and action.target is not None:
            changed = mech.dazed or state.mechs[action.target].status.exposed
        else:
            changed = True
        return (
            self._shots(judge, mech, only)
            if changed
            else [shot for shot in shots if shot.plan.slot != "core"]
        )

    def _shots(self, judge: Judge, mech: Mech, only: list[Slot] | None) -> list[Shot]:
        """The best attack for each weapon that has one."""
        state = judge.state
        shots: dict[Slot, Shot] = {}
        for slot, target in targeting.targets(state, mech):
            if only is None or slot in only:
                # An item that fits always betters the odds. Help may not.
                shot = judge.shot(targeting.plan_attack(state, mech, slot, target, "item"))
                if target.status.spotted_by and targeting.helper_for(state, mech, target):
                    helped = judge.shot(targeting.plan_attack(state, mech, slot, target, "help"))
                    shot = max(shot, helped, key=_value)
                if slot not in shots or shot.value > shots[slot].value:
                    shots[slot] = shot
        return list(shots.values())

    def _support(
        self, judge: Judge, mech: Mech, slot: Slot, shots: list[Shot], last_chance: bool
    ) -> Action | None:
        """The best use of a sensor or the core, unless that is a ram."""
        state = judge.state
        if support.why_not_spotter(mech, slot):
            return None
        least = _TRIFLE
        if shots and shots[-1].plan.slot == "core":
            *shots, ram = shots
            if slot == "core":
                least = max(least, ram.value)
        seen = support.enemies_in_sight(state, mech)
        options = core_actions.spots(judge, mech, slot, seen, shots) if seen else []
        if slot == "core":
            options += core_actions.repairs(judge, mech)
            if state.ruleset.pilots:
                options += core_actions.stunts_worth_trying(
                    judge, mech, self._ending_cell(mech), seen, shots, last_chance
                )
        if not options:
            return None
        gain, action = max(options, key=_gain)
        return action if gain > least else None

    def _ending_cell(self, mech: Mech) -> int:
        return mech.position.cell if self._destination is None else self._destination

    def _aim_of(self, judge: Judge, plan: AttackPlan) -> Slot | None:
        if plan.blast:
            return None
        target = judge.state.mechs[plan.target]
        if self._aim == "random":
            return self.random.choice(target.aims())
        if self._aim == "core":
            return judge.appraise(target.hull).quickest_to_core()
        return judge.appraise(target.hull).best_hit(plan.damage_dice(), plan.chain.top, plan.bonus)[1]

    def _pushes(self, judge: Judge, mech: Mech, pending: PendingAttack) -> bool:
        if self._push:
            return self._push == "always" and not pending.roll.success
        gain = judge.push_gain(pending)
        if gain <= 0:
            return False
        own = judge.appraise(mech.hull)
        cost = judge.weights.push_cost * (
            own.worth - own.with_chain(pending.plan.slot, pending.chain.without_top())
        )
        # A critical failure that stands exposes the mech anyway.
        if not pending.roll.critical_failure:
            cost += judge.exposure(mech, self._ending_cell(mech))
        return gain > cost
