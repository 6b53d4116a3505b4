"""Battles drawn as text and played with scripted dice, on rules and mechs that owe nothing to shipped ones.

A drawing has one word for each cell:

    .  open     :  rough    %  cover    #  wall    ~  water    ^  high    !  hazard
    =  cracked wall         *  in the zone         o  marked, for the test to compare with
    A B C  mechs of side 0      X Y Z  side 1      M N  side 2      P Q  side 3

So `%X` is X in cover, and `^*` is high ground in the zone.
"""

from contextlib import contextmanager
from functools import partial

import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, End, Hold, IllegalActionError, Move
from dicemech.game.battle.board import Board, Spawn
from dicemech.game.battle.components import BATTLE, Round
from dicemech.game.battle.context import ActionContext
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.effects.blast import Blast
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.objectives.zone import Zone
from dicemech.game.battle.ruleset import Costs, Prices, Ruleset
from dicemech.game.battle.setup import Setup, Side, StartingDamage
from dicemech.game.battle.squad import Ability, Design, Item, Part, Pilot, Squad
from dicemech.game.battle.statuses import Breached
from dicemech.game.battle.systems import targeting
from dicemech.game.battle.systems.condition import set_chain
from dicemech.game.battle.systems.consequences import ChangeGround
from dicemech.game.bots import make_bot
from dicemech.rules import Chain, SeededRoller

RULES = Ruleset(
    name="Test",
    pushing=True,
    criticals=True,
    help=True,
    items=True,
    pilots=True,
    soak_order="highest",
    core_spot_strips_cover=True,
    objectives=(Elimination(), Zone()),
    round_limit=12,
    points_to_win=5,
    budget=1000,
    min_mechs=1,
    max_mechs=24,
    min_part_dice=1,
    max_extras=2,
    abilities=3,
    prices=Prices(d4=1, d6=2, d8=3, d10=4, d12=5),
    faces_per_move=2,
    crawl=1,
    legs=Costs(open=1, rough=2, cover=2, water=2, high=2, hazard=1),
    treads=Costs(open=1, rough=1, cover=2, water=0, high=2, hazard=1),
    hazard_die=6,
    critical_dice=1,
    glancing_dice=0,
    second_round_reversed=False,
    exposed_dice=1,
    cover_dice=1,
    ram_dice=1,
    blast_dice=1,
    shield_dice=1,
    overdrive_setback=2,
    dash_setback=1,
    faces_per_dash=2,
    jam_exposes_on=8,
)

TERRAIN = {":": "rough", "%": "cover", "#": "wall", "=": "wall", "~": "water", "^": "high", "!": "hazard"}
SIDES = ("ABC", "XYZ", "MN", "PQ")


def part(kind, chain="d4/d6/d8", **figures):
    return Part(kind, kind, Chain(chain), **figures)


core = partial(part, "core", usage=6)
gun = partial(part, "weapon", band=(2, 4), reach=6, damage=2)
sword = partial(part, "weapon", damage=3, melee=True)
launcher = partial(gun, effects=(Blast(),))
shield = partial(part, "shield")
sensor = partial(part, "sensor")
legs = partial(part, "mobility", gait="legs")
treads = partial(part, "mobility", gait="treads")
wings = partial(part, "mobility", gait="wings")


def item(name, *fits):
    return Item(name, fits)


def mech(*, stats=(6, 6, 8), knack=(), **changes):
    """A gun on the left, a sword on the right, and d4/d6/d8 everywhere. `knack` is an ability's tags."""
    pilot = Pilot("Pilot", stats, (Ability("Knack", knack),) if knack else ())
    return replace(Design("Mech", core(), gun(), sword(), legs(), pilot), **changes)


def _showing(die):
    return lambda face: (die, face)


# `d8(5)` is a d8 that shows 5. The d2 and d3 pick the stat of a shaken pilot.
d2, d3, d4, d6, d8, d10, d12, d20 = map(_showing, (2, 3, 4, 6, 8, 10, 12, 20))


class Script:
    """A roller that insists on the size of each die as well as giving its face."""

    def __init__(self):
        self.rolls = []

    def roll(self, die):
        assert self.rolls, f"a d{die} was rolled, and the script has run out"
        expected, face = self.rolls.pop(0)
        assert expected in (die, None), f"a d{die} was rolled where the script has a d{expected}"
        return face


def words_of(drawing):
    return [line.split() for line in drawing.strip().splitlines()]


def cells_with(drawing, sign):
    words = [word for row in words_of(drawing) for word in row]
    return tuple(cell for cell, word in enumerate(words) if sign in word)


def draw_board(drawing):
    rows = words_of(drawing)
    assert len({len(row) for row in rows}) == 1, "the drawing is ragged"
    terrain = tuple(TERRAIN.get(word[0], "open") for row in rows for word in row)
    starts = [sorted(cell for letter in side for cell in cells_with(drawing, letter)) for side in SIDES]
    spawns = tuple(Spawn(number, tuple(cells)) for number, cells in enumerate(starts, 1) if cells)
    zone, cracked = cells_with(drawing, "*"), cells_with(drawing, "=")
    return Board("Drawing", len(rows[0]), len(rows), terrain, spawns, zone, cracked)


def draw_setup(drawing, *, allied="", damage=None, scenario=None, **changes):
    """Each of `changes` is the design of a lettered mech, or a value of the ruleset.

    `allied="AM"` puts those mechs' sides in one team, and `damage={"X": {"core": "d4"}}` starts X damaged.
    """
    sides = []
    for side in SIDES:
        if letters := [letter for letter in side if letter in drawing]:
            designs = tuple(replace(changes.pop(letter, mech()), name=letter) for letter in letters)
            cells = tuple(cells_with(drawing, letter)[0] for letter in letters)
            worn = tuple(
                StartingDamage(place, slot, Chain(chain or ()))
                for place, letter in enumerate(letters)
                for slot, chain in (damage or {}).get(letter, {}).items()
            )
            team = allied if set(allied) & set(side) else ""
            sides.append(Side(side, Squad(side, designs), cells, team, worn))
    return Setup(replace(RULES, **changes), draw_board(drawing), tuple(sides), scenario)


class Scene:
    """A drawn battle, with `scene.A` and so on for its mechs.

    A is activated at once, unless the test scripts the `initiative` itself.
    """

    def __init__(self, drawing, *, initiative=None, **changes):
        setup = draw_setup(drawing, **changes)
        self.marked = set(cells_with(drawing, "o"))
        self.script = Script()
        self.script.rolls = list(initiative or _in_order(len(setup.sides)))
        self.battle = Battle(setup, roller=self.script)
        assert not self.script.rolls
        self.state = self.battle.state
        self.turn = self.state.turn
        for fighter in self.state.mechs.values():
            setattr(self, fighter.design.name, fighter)
        if initiative is None:
            self.do(Activate(self.A.id))

    def wear(self, fighter, **chains):
        wear(self.battle, fighter, **chains)

    def give(self, fighter, *components):
        with arranging(self.battle) as context:
            for component in components:
                context.add(fighter.id, component)

    def change_ground(self, cell, terrain):
        with arranging(self.battle) as context:
            ChangeGround(cell, terrain).run(context)

    def do(self, action, *rolls):
        """Play an action that rolls exactly these dice, and return its events."""
        return self._play(rolls, lambda: self.battle.apply(action))

    def strike(self, attack, *rolls):
        """Attack without pushing."""

        def play():
            events = self.battle.apply(attack)
            return events + self.battle.apply(Hold()) if self.turn.pending else events

        return self._play(rolls, play)

    def concede(self, side, *rolls):
        return self._play(rolls, lambda: self.battle.concede(side))

    def _play(self, rolls, play):
        self.script.rolls = list(rolls)
        events = play()
        assert not self.script.rolls, f"these dice were never rolled: {self.script.rolls}"
        return events

    def skip(self):
        """End an activation or begin the next. Any initiative goes to the sides in order."""
        self.script.rolls = _in_order(4)
        return self.battle.apply(End() if self.state.active else self.battle.legal_actions()[0])

    def activate(self, fighter):
        """Let everyone do nothing until this mech's next activation has begun."""
        while Activate(fighter.id) not in self.battle.legal_actions():
            self.skip()
        return self.do(Activate(fighter.id))

    def finish_round(self):
        """Let everyone do nothing until the round is over, and return the events that end it."""
        this_round = self.turn.round
        while True:
            events = self.skip()
            if self.turn.round > this_round or self.turn.outcome:
                return events

    def refusal(self, action):
        """Why the battle refuses an action, having checked that it does, and is unchanged."""
        before = self.battle.record()
        with pytest.raises(IllegalActionError) as caught:
            self.battle.apply(action)
        assert self.battle.record() == before
        assert action not in self.battle.legal_actions()
        return caught.value.reason

    def offered(self, kind):
        return [action for action in self.battle.legal_actions() if isinstance(action, kind)]

    def reach(self, slot="mobility", dash=False):
        return {move.cell for move in self.offered(Move) if (move.slot, move.dash) == (slot, dash)}

    def plan(self, slot, target, aid=None):
        return targeting.plan_attack(self.state, self.state.active, slot, target, aid)


def _in_order(sides):
    return [(None, 4 - side) for side in range(sides)]


@contextmanager
def arranging(battle):
    """A context in which to change a battle by hand. The changes go into its last step."""
    context, step = ActionContext(battle.state, Script()), battle.steps[-1]
    context.events += step.events
    yield context
    battle.steps[-1] = replace(step, events=tuple(context.events), changes=(*step.changes, *context.changes))


def wear(battle, fighter, **chains):
    """Give parts the dice that an earlier fight might have left them, with "" for none."""
    with arranging(battle) as context:
        for slot, chain in chains.items():
            set_chain(context, fighter, slot, Chain(chain or ()))
            if not chain:
                context.add(fighter.id, Breached())


def activation(scene, spec="tactician", seed=0):
    """What a bot does with the activated mech, and the mech afterwards."""
    # The first round's choices are loose on purpose.
    with arranging(scene.battle) as context:
        context.add(BATTLE, Round(2, scene.turn.order))
    battle, bot = scene.battle.fork(SeededRoller(seed)), make_bot(spec, seed)
    actions = []
    while battle.state.active:
        actions.append(bot.choose(battle.view))
        battle.apply(actions[-1])
    return actions, battle.state.mechs[scene.A.id]


def dice(fighter, slot):
    return str(fighter.chain(slot))


def every(events, kind):
    return [event for event in events if isinstance(event, kind)]


def only(events, kind):
    (event,) = every(events, kind)
    return event


def causes(steps):
    return [cause.kind for cause in steps]
