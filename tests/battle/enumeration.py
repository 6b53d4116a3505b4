"""The exact odds of an action, found by playing it in the real engine with every possible face."""

from collections import Counter
from fractions import Fraction
from math import inf

from dicemech.game.battle import referee
from dicemech.game.battle.actions import Attack, Hold, Move, Push
from dicemech.game.battle.context import ActionContext
from dicemech.game.battle.events import Checked, Contested, DamageRolled, Harmed, Hit
from dicemech.game.battle.forecast import forecast
from dicemech.game.battle.state import State
from dicemech.game.battle.statuses import ActivationJammed, Exposed, Guarding, Overdrive
from dicemech.game.battle.systems import held_shots, movement
from dicemech.rules import SeededRoller
from tests.battle.support import Scene, core, every, gun, item, legs, mech, shield, sword, treads, wings


class _OutOfFaces(Exception):
    pass


class _Trial:
    """One playing of an action, with no further push. It stops at the first die that has no face."""

    def __init__(self, setup, start, action, faces, depth):
        self.state, self.wanted = State(setup, start), None
        self._faces, self._depth, self._used, self._told = faces, depth, 0, 0
        self._context = ActionContext(self.state, self)
        self.events = self._context.events
        try:
            referee.play(self._context, action)
            if self.state.turn.pending:
                self._context.agenda = list(self.state.turn.agenda)
                referee.play(self._context, Hold())
        except _OutOfFaces:
            pass

    def roll(self, die):
        if self._used >= self._depth:
            return 1
        if self._used == len(self._faces):
            self.wanted = die
            raise _OutOfFaces
        self._used, self._told = self._used + 1, len(self.events)
        return self._faces[self._used - 1]

    def outcome(self):
        hits = every(self.events, Hit)
        missed = "stopped" if every(self.events, Contested) else "miss"
        left = tuple(
            (fighter.id, slot, len(fighter.chain(slot)))
            for fighter in self.state.mechs.values()
            for slot in fighter.parts
        )
        return ("critical" if hits[0].critical else "plain") if hits else missed, left

    def place(self):
        """All that the rest of the action depends on, or None in the middle of a roll."""
        rolls = every(self.events, (DamageRolled, Harmed))
        if not rolls or self._told == len(self.events):
            return None
        last = rolls[-1]
        carried = last.harm.overflow if isinstance(last, Harmed) else sum(last.faces) + last.bonus
        outline = [(type(e), getattr(e, "slot", None), getattr(e, "critical", None)) for e in self.events]
        passed = [bool(check.roll and check.roll.success) for check in every(self.events, Checked)]
        return tuple(self.state.snapshot().entities.values()), tuple(outline), tuple(passed), carried


def every_outcome(battle, action, *, depth=inf, merge=True):
    """The chance of each result with each count of dice left. Dice after the first `depth` all show 1."""
    setup, start, known = battle.state.setup, battle.state.snapshot(), {}

    def after(faces):
        trial = _Trial(setup, start, action, faces, depth)
        if not trial.wanted:
            return {trial.outcome(): Fraction(1)}
        place = trial.place() if merge else None
        if place is None or place not in known:
            sums = Counter()
            for face in range(1, trial.wanted + 1):
                sums.update(after((*faces, face)))
            known[place] = {outcome: total / trial.wanted for outcome, total in sums.items()}
        return known[place]

    return after(())


def assert_chances(shown, outcomes):
    for result in ("miss", "stopped", "plain", "critical"):
        rolled = sum(chance for (ended, _), chance in outcomes.items() if ended == result)
        assert getattr(shown.chances, result) == rolled, result


def forecast_of(battle, action):
    """And its target. That of a move is of the held shot that it draws."""
    state, mover = battle.state, battle.state.active
    if not isinstance(action, Move):
        return battle.forecast(action), (state.turn.pending.plan if state.turn.pending else action).target
    path = movement.routes(state, mover, action.slot, action.dash)[action.cell].path
    ambush = held_shots.ambush_on(state, held_shots.held_against(state, mover), path)
    return forecast(state, *held_shots.plan_held_shot(state, ambush.holder, ambush.slot, mover)), mover.id


def assert_forecast(battle, action):
    """Every part of every mech loses dice as the forecast says, and none if it is not in it."""
    state, outcomes = battle.state, every_outcome(battle, action)
    shown, target = forecast_of(battle, action)
    assert_chances(shown, outcomes)
    chances = Counter()
    for (_, left), chance in outcomes.items():
        for each in left:
            chances[each] += chance

    plan = state.turn.pending.plan if state.turn.pending else None
    promised = shown.others | {target: shown.lost}
    for fighter in state.mechs.values():
        for slot in fighter.parts:
            # The die that a push spends is its price, and no harm.
            spent = action == Push() and (fighter.id, slot) == (plan.attacker, plan.slot)
            dice = len(fighter.chain(slot)) - spent
            rolled = tuple(chances[fighter.id, slot, dice - lost] for lost in range(dice + 1))
            assert promised.get(fighter.id, {}).get(slot, (1, *[0] * dice)) == rolled, (fighter, slot)


def small(**changes):
    """Few and small dice, so that every face can be tried."""
    parts = {
        "core": core("d4/d4"),
        "left_arm": gun("d4/d6", damage=1),
        "right_arm": sword("d4", damage=2),
        "mobility": legs("d4"),
    }
    return mech(**parts | changes)


def tiny(**changes):
    """For a bystander, whose dice multiply those of the target."""
    return small(**{"core": core("d4"), "left_arm": gun("d4")} | changes)


def random_attack(random, effects, behind=".!!#=~"):
    """A battle in which A's weapon has these effects, and an attack on X with it, a push or a hold."""

    def maybe(value, chance=0.3):
        return (value,) * (random.random() < chance)

    weapon = random.choice([gun, sword])(random.choice(["d4", "d4/d4", "d4/d6"]), damage=1, effects=effects)
    target = small(
        core=core(random.choice(["d4", "d4/d4"])),
        left_arm=random.choice([gun("d4"), shield("d6"), shield("d4/d6")]),
        mobility=random.choice([legs, treads])(random.choice(["d4", "d4/d6"])),
        extras=maybe(wings("d6"), 0.15),
        items=(item("Spare", "repair"), *maybe(item("Boots", "hazard"))),
        knack=maybe(random.choice(["hazard", "block", "dodge"])),
        stats=random.choice([(4, 4, 4), (6, 4, 4)]),
    )
    scene = Scene(
        f"{random.choice('.^')}A {random.choice('..%')}X {random.choice(behind)}\n. Y .",
        A=small(left_arm=weapon, items=maybe(item("Scope", "attack"))),
        X=target,
        Y=small(left_arm=shield("d4/d8")),
        pilots=random.random() < 0.4,
        criticals=random.random() < 0.7,
        soak_order=random.choice(["highest", "lowest"]),
        glancing_dice=random.randint(0, 1),
        shield_dice=random.choice([0, 1, 1, 1]),
        hazard_die=4,
        wear=random.random() < 0.6,
        wear_dice=1,  # these chains are short
        shaken=random.random() < 0.7,
        push_adds_damage=random.random() < 0.5,
    )
    scene.wear(scene.X, **dict.fromkeys(random.sample(scene.X.loadout.limbs, random.randint(0, 2)), ""))
    scene.give(scene.A, *maybe(Overdrive(2), 0.15))
    scene.give(scene.X, *maybe(Exposed(), 0.15), *maybe(ActivationJammed()))
    scene.give(scene.Y, *maybe(Guarding((("left_arm", scene.X.id),))))

    battle = scene.battle.fork(SeededRoller(random.getrandbits(32)))
    attacks = [each for each in scene.offered(Attack) if (each.slot, each.target) == ("left_arm", scene.X.id)]
    attack = random.choice(attacks)
    if len(weapon.chain) == 1 or random.random() < 0.3:
        return battle, attack
    battle.apply(attack)
    return battle, Hold() if battle.state.turn.pending.roll.success and random.random() < 0.7 else Push()
