"""Counting what each mech, weapon, effect, ability and item does in a battle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from dicemech.game.battle import events
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import Cause
from dicemech.game.battle.state import State
from dicemech.game.battle.tagged import tag_of
from dicemech.game.narration.names import numbered

from .batch import Contender

Kind = Literal["mech", "weapon", "effect", "ability", "item"]
KINDS: tuple[Kind, ...] = get_args(Kind)
# A measure's name, then whatever it is counted by: ("aimed", "core") or ("fired", cell).
Key = tuple[str | int, ...]
_Subject = tuple[Kind, Contender, str]


class UsageCounter:
    """Harm goes to the mech and weapon of the attack under way, and to what aided it or is taking effect."""

    def __init__(self, state: State, contenders: tuple[Contender, ...], counts: Counter[Key]) -> None:
        self._state, self._contenders, self._counts = state, contenders, counts
        self._names: dict[int, str] = {}
        for contender in dict.fromkeys(contenders):
            own = [mech for mech in state.by_id.values() if contenders[mech.side] == contender]
            names = numbered([mech.design.name for mech in own])
            self._names |= {mech.id: name for mech, name in zip(own, names, strict=True)}
        self._attack: list[_Subject] = []  # it lasts several steps if it is pushed
        self._team = -1

    def see_step(self, step: Sequence[events.Event]) -> None:
        harming: list[_Subject] = []
        for event in step:
            match event:
                case events.AttackRolled(plan):
                    mech = self._state.by_id[plan.attacker]
                    weapon = mech.loadout.weapons[plan.slot]
                    effects = ["held_shot"] * plan.held or ["blast"] * weapon.blast
                    self._attack = [
                        self._subject("mech", mech.id, self._names[mech.id]),
                        self._subject("weapon", mech.id, weapon.name),
                        *(self._subject("effect", mech.id, name) for name in effects),
                        *self._aids(mech.id, plan.advantages, plan.item),
                    ]
                    self._team, harming = mech.team, []
                    self._add("attacks", self._attack)
                case events.Hit():
                    harming = self._attack
                    self._add("hits", harming)
                case events.Contested(contest, stopped=stopped):
                    harming = self._attack  # a shield is harmed by what it stops
                    if contest.ability:
                        self._roll([self._subject("ability", contest.mech, contest.ability)], stopped)
                case events.EffectBegan(effect, mech_id) if effect != "held_shot":  # its roll counts it
                    begun = self._subject("effect", mech_id, effect)
                    self._add("uses", [begun])
                    harming = [*(each for each in self._attack if each[0] != "effect"), begun]
                case events.Checked(mech_id, roll=roll, advantages=advantages, item=item):
                    self._roll(list(self._aids(mech_id, advantages, item)), bool(roll and roll.success))
                    harming = []
                case events.RoundBegan(rolls=rolls):
                    named = {(self._contenders[each.side], each.ability) for each in rolls if each.ability}
                    self._add("uses", [("ability", contender, name) for contender, name in sorted(named)])
                    harming = []
                case events.Moved() | events.ActivationEnded():
                    harming = []
                case events.Harmed(mech_id, harm=harm) if harm.lost:
                    self._add("lost", [self._subject("mech", mech_id, self._names[mech_id])], harm.lost)
                    if self._state.by_id[mech_id].team != self._team:
                        self._add("dice", harming, harm.lost)
                case events.PartWrecked(mech_id) | events.MechOut(mech_id):
                    victim = self._state.by_id[mech_id]
                    if isinstance(event, events.MechOut) and event.cause == "disarmed" and harming:
                        harming = self._attack  # a side falls after the whole attack, not by its last effect
                    if victim.team != self._team and not victim.loadout.is_structure:
                        self._add("wrecks" if isinstance(event, events.PartWrecked) else "kills", harming)

    def finish(self) -> None:
        self._counts["battles with usage",] += 1
        for mech in self._state.by_id.values():
            if not mech.loadout.is_structure:
                standing = not mech.status.out or bool(mech.status.escaped or mech.status.arrives)
                for subject, whole in self._carried(mech):
                    self._add("copies", [subject])
                    self._add("survivors", [subject], standing and whole)

    def _carried(self, mech: Mech) -> Iterator[tuple[_Subject, bool]]:
        """So that what is never used has a row too."""
        loadout, design, ruleset = mech.loadout, mech.design, self._state.ruleset
        yield self._subject("mech", mech.id, self._names[mech.id]), True
        for slot, weapon in loadout.weapons.items():
            if slot != "core":
                yield self._subject("weapon", mech.id, weapon.name), bool(mech.chain(slot))
                yield from (
                    (self._subject("effect", mech.id, tag_of(each)), False) for each in weapon.effects
                )
        for ability in design.pilot.abilities * ruleset.pilots:
            yield self._subject("ability", mech.id, ability.name), True
        for place, item in enumerate(design.items * ruleset.items):
            yield self._subject("item", mech.id, item.name), place in mech.cockpit.items

    def _subject(self, kind: Kind, mech: int, name: str) -> _Subject:
        return kind, self._contenders[self._state.by_id[mech].side], name

    def _aids(self, mech: int, advantages: Sequence[Cause], item: str | None) -> Iterator[_Subject]:
        yield from (
            self._subject("ability", mech, each.name) for each in advantages if each.kind == "ability"
        )
        if item:
            yield self._subject("item", mech, item)

    def _roll(self, subjects: list[_Subject], success: bool) -> None:
        self._add("attacks", subjects)
        self._add("hits", subjects, success)

    def _add(self, measure: str, subjects: Sequence[_Subject], count: int = 1) -> None:
        # No zeros, so that the battle kept as a measure's example is one in which it happened.
        if count:
            for kind, contender, name in subjects:
                self._counts[f"{kind} {measure}", contender, name] += count
