"""Small battles built in code."""

from msgspec.structs import replace

from dicemech.game.battle.board import Board, Spawn
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.effects.blast import Blast
from dicemech.game.battle.ruleset import Costs
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Design, Item, Part, Pilot, Squad
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN, Save
from dicemech.rules import Chain

CHAIN = Chain("d4/d6/d8/d8/d8")
RIFLE = Part("Rifle", "weapon", CHAIN, look="rifle", band=(2, 5), reach=7, damage=2)
TROOPER = Design(
    "Trooper",
    core=Part("Core", "core", CHAIN, look="medium", usage=8),
    left_arm=Part("Shield", "shield", Chain("d4/d6"), look="shield"),
    right_arm=RIFLE,
    mobility=Part("Legs", "mobility", CHAIN, look="legs"),
    pilot=Pilot("Ada", (4, 8, 8)),
    items=(Item("Scope", ("shot",)), Item("Spanner", ("repair",))),
)
FLYER = replace(
    TROOPER,
    name="Flyer",
    left_arm=Part(
        "Launcher", "weapon", CHAIN, look="launcher", band=(1, 5), reach=6, effects=(Blast(),), usage=6
    ),
    extras=(
        Part("Wings", "mobility", Chain("d4/d10"), look="wings", gait="wings"),
        Part("Mast", "sensor", Chain("d6/d8"), look="mast"),
    ),
)
ROWS = ("1..c..2", "1.!z..2", "...#.~.")
# What these tests count on, however the standard rules are tuned.
FIXED_RULES = {
    "faces_per_move": 2,
    "legs": Costs(1, 2, 2, 2, 2, 1),
    "soak_order": "highest",
    "wear": True,
    "wear_dice": 2,
    "ram_while_armed": True,
    "guard_action": True,
    "first_round_turns_back": False,
    "disarmed_sides_lose": False,
    "weapon_effects": True,
    "push_adds_damage": False,
    "glancing_dice": 1,
    "shaken": True,
    "second_round_reversed": True,
    "shield_dice": 1,
    "jam_range": 0,
    "zone_opens": 1,
}
TERRAIN = {"c": "cover", "!": "hazard", "#": "wall", "~": "water", "%": "wall"}


def armed_with(*effects):
    return replace(TROOPER, right_arm=replace(RIFLE, effects=effects))


def drawn_setup(rows=ROWS, mechs=(TROOPER, FLYER), names=("Blue", "Orange"), **rules):
    """Digits are spawns, and `z` is the zone and `%` is a cracked wall."""
    marks = "".join(rows)

    def cells(mark):
        return tuple(cell for cell, found in enumerate(marks) if found == mark)

    spawns = tuple(Spawn(side, cells(str(side))) for side in range(1, len(names) + 1))
    terrain = tuple(TERRAIN.get(mark, "open") for mark in marks)
    board = Board("yard", len(rows[0]), len(rows), terrain, spawns, cells("z"), cells("%"))
    sides = tuple(
        Side(name, Squad("Squad", mechs), spawn.cells[: len(mechs)])
        for name, spawn in zip(names, spawns, strict=True)
    )
    return Setup(replace(Library.open().ruleset, **FIXED_RULES | rules), board, sides)


def save_of(battle, seats=None):
    return Save(seats=seats or (HUMAN,) * len(battle.state.setup.sides), record=battle.record())


def blue_first(setup=None, *actions, such_that=lambda battle: True):
    """The first seed in which Blue opens, and these actions leave the battle as wanted."""
    setup = setup or drawn_setup()
    for seed in range(500):
        battle = Battle(setup, seed)
        for action in actions if battle.side == 0 else ():
            if battle.why_not(action):
                break
            battle.apply(action)
        if battle.steps[0].events[0].order[0] == 0 and len(battle.steps) > len(actions) and such_that(battle):
            return battle
    raise AssertionError("no seed gives this situation")
