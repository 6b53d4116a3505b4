"""Counting what happens in a battle, for the reports."""

from collections import Counter

from dicemech.game.battle import events
from dicemech.game.battle.actions import Action, Activate, Attack, Move, Stunt
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.rounds import share_left

from .batch import Contender
from .usage import Key, UsageCounter

_STUNTS = {"str": "overdrive", "dex": "dash", "wil": "jam"}


def action_name(action: Action) -> str:
    if isinstance(action, Attack):
        if action.aid:
            return f"attack with {action.aid}"
        return "ram" if action.slot == "core" else "attack"
    if isinstance(action, Stunt):
        return _STUNTS[action.stat]
    if isinstance(action, Move) and action.dash:
        return "second move"
    return type(action).__name__.lower()


class Observer:
    """Watches one battle. It only reads, so watching never changes a result."""

    def __init__(self, state: State, contenders: tuple[Contender, ...]) -> None:
        """`contenders` go by side."""
        self.counts: Counter[Key] = Counter()
        self._usage = UsageCounter(state, contenders, self.counts)
        self._state = state
        self._contenders = contenders
        self._teams = sorted(set(state.setup.teams))
        self._team_of = [
            self._teams.index(team) for team in state.setup.teams
        ]  # by side, from 0 with no gaps
        self._first_wrecked: int | None = None
        self._leads: list[
            float
        ] = []  # of two teams, the first's share of its dice less the other's, by round
        # The attack under way, which lasts several steps if it is pushed.
        self._tactic = "held"
        self._first_roll_hit = False
        self._untouched: set[int] = set()  # the mechs that had lost no die when this activation began

    def see_choice(self, legal: list[Action], chosen: Action) -> None:
        if not isinstance(chosen, Activate):
            self.counts.update(("legal", name) for name in set(map(action_name, legal)))
            self.counts["chosen", action_name(chosen)] += 1

    def see_step(self, step: tuple[events.Event, ...]) -> None:
        counts, mechs = self.counts, self._state.by_id
        self._usage.see_step(step)
        for place, event in enumerate(step):
            match event:
                case events.PartWrecked() | events.MechOut() if self._is_structure(event.mech):
                    if isinstance(event, events.MechOut):
                        counts["wrecked", "structure"] += 1
                case events.Activated():
                    fighting = self._state.fighting
                    self._untouched = {each.id for each in fighting if each.chains == each.loadout.chains}
                case events.Harmed(mech, slot, _, harm) if slot != "core" and not harm.left:
                    counts["limbs wrecked",] += 1
                    if harm.lost == len(mechs[mech].loadout.parts[slot].chain):
                        counts["whole limbs wrecked",] += 1
                case events.EffectBegan(effect):
                    counts["effect", effect] += 1
                case events.ActivationEnded(mech=mech):
                    counts["stood", self._team_of[mechs[mech].side], mechs[mech].cell] += 1
                case events.AttackRolled():
                    self._see_attack(event)
                case events.Pushed(spent=spent):
                    self._tactic = "pushed a hit" if self._first_roll_hit else "pushed a miss"
                    counts["tactic faces spent", self._tactic] += spent
                case events.Missed() | events.Contested(stopped=True):
                    counts["tactic attacks", self._tactic] += 1
                case events.Hit():
                    self._see_hit(event, step[place:])
                case events.PartWrecked(mech=mech, slot=slot):
                    counts["wrecked", self._kind(mech, slot)] += 1
                    if self._first_wrecked is None:
                        self._first_wrecked = self._team_of[mechs[mech].side]
                case events.MechOut(mech, cell):
                    counts["fell", cell] += 1
                    if mech in self._untouched:
                        counts["sudden losses",] = 1
                case events.Arrived(mech):
                    counts["arrived", self._contenders[mechs[mech].side]] += 1
                case events.Escaped(mech):
                    counts["escaped", self._contenders[mechs[mech].side]] += 1
                case events.RoundBegan() if len(self._teams) == 2:
                    first, second = (share_left(self._state, team) for team in self._teams)
                    self._leads.append(float(first - second))

    def finish(self, winning_side: int | None) -> int:
        """Returns how far the winner was once behind, in points of its share of dice."""
        counts, winner = self.counts, None if winning_side is None else self._team_of[winning_side]
        self._usage.finish()
        if self._first_wrecked is not None:
            counts["first wrecks",] += 1
            if winner == self._first_wrecked:
                counts["comebacks",] += 1
        for number, lead in enumerate(self._leads, 1):
            if lead:
                counts["trailed", number] += 1
                if winner == int(lead > 0):
                    counts["trailed and won", number] += 1
        if winner is None:
            return 0
        return round(100 * max([0, *(lead if winner else -lead for lead in self._leads)]))

    def _is_structure(self, mech: int) -> bool:
        return self._state.by_id[mech].loadout.is_structure

    def _kind(self, mech: int, slot: Slot) -> str:
        return "structure" if self._is_structure(mech) else self._state.by_id[mech].loadout.parts[slot].kind

    def _see_attack(self, event: events.AttackRolled) -> None:
        plan, counts = event.plan, self.counts
        attacker = self._state.by_id[plan.attacker]
        self._tactic, self._first_roll_hit = "held", event.roll.success
        counts["fired", attacker.cell] += 1
        counts["attacks",] += 1
        if plan.slot == "core":
            counts["rams",] += 1
        else:
            counts["limb attacks",] += 1
            if plan.chain.top < attacker.loadout.parts[plan.slot].chain.top:
                counts["worn attacks",] += 1
        if event.aim:
            counts["aimed attacks",] += 1
            counts["aimed", self._kind(plan.target, event.aim)] += 1

    def _see_hit(self, hit: events.Hit, aftermath: tuple[events.Event, ...]) -> None:
        harms = [event.harm for event in aftermath if isinstance(event, events.Harmed)]
        lost = [die for harm in harms for die in harm.dice[: harm.lost]]
        counted: dict[Key, int] = {
            ("hits",): 1,
            ("harmless hits",): int(not lost),
            ("struck", self._state.by_id[hit.target].cell): 1,
            ("tactic attacks", self._tactic): 1,
            ("tactic hits", self._tactic): 1,
            ("tactic faces taken", self._tactic): sum(lost),
        }
        # No zeros, so that the battle kept as a measure's example is one in which it happened.
        self.counts.update({key: count for key, count in counted.items() if count})
