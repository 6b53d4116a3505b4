"""The rules, boards and parts that the tutorial and the lessons share. None depends on shipped content."""

from collections.abc import Sequence

from dicemech.game.battle.board import Board, Cell, Spawn, Terrain
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.objectives.zone import Zone
from dicemech.game.battle.ruleset import Costs, Prices, Ruleset
from dicemech.game.battle.setup import Setup, Side, StartingDamage
from dicemech.game.battle.squad import Design, Part, Slot, Squad
from dicemech.rules import Chain

LONG = Chain("d4/d6/d8/d8/d8")
CORE = Part("Core", "core", LONG, look="medium")
RIFLE = Part("Rifle", "weapon", LONG, look="rifle", band=(2, 4), reach=7, damage=2)
SWORD = Part("Sword", "weapon", LONG, look="sword", damage=3, melee=True)
SHIELD = Part("Shield", "shield", Chain("d4/d6"), look="shield")

RULES = Ruleset(
    name="Training",
    pushing=True,
    push_adds_damage=True,
    guard_action=False,
    ram_while_armed=False,
    disarmed_sides_lose=True,
    shaken=False,
    wear=True,
    wear_dice=2,
    weapon_effects=True,
    criticals=False,
    help=False,
    items=False,
    pilots=False,
    core_spot_strips_cover=False,
    second_round_reversed=False,
    first_round_turns_back=True,
    soak_order="highest",
    objectives=(Elimination(), Zone()),
    round_limit=12,
    points_to_win=1,
    zone_opens=1,
    budget=1000,
    min_mechs=1,
    max_mechs=3,
    min_part_dice=2,
    max_extras=1,
    abilities=0,
    prices=Prices(0, 0, 0, 0, 0),
    faces_per_move=2,
    crawl=1,
    legs=Costs(open=1, rough=2, cover=1, water=2, high=2, hazard=1),
    treads=Costs(open=1, rough=1, cover=1, water=0, high=2, hazard=1),
    hazard_die=8,
    critical_dice=1,
    exposed_dice=3,
    cover_dice=3,
    glancing_dice=2,
    ram_dice=1,
    blast_dice=1,
    shield_dice=1,
    overdrive_setback=2,
    dash_setback=1,
    faces_per_dash=2,
    jam_range=4,
    jam_exposes_on=0,
)

_TERRAIN: dict[str, Terrain] = {
    "c": "cover",
    "#": "wall",
    "%": "wall",  # cracked
    "~": "water",
    ",": "rough",
    "^": "high",
    "!": "hazard",
}

# A mech's id, one of its slots, and the dice that are left there.
Damage = tuple[int, Slot, str]


def training_setup(
    ruleset: Ruleset,
    drawing: str,
    yours: Sequence[Design],
    theirs: Sequence[Design],
    damage: Sequence[Damage] = (),
) -> Setup:
    """Each word of the drawing is a cell: any mech's id, then `z` for the zone or a mark of terrain."""
    rows = [line.split() for line in drawing.strip().splitlines()]
    words = [word for row in rows for word in row]

    def cells(mark: object) -> tuple[Cell, ...]:
        return tuple(cell for cell, word in enumerate(words) if str(mark) in word)

    def side(name: str, designs: Sequence[Design], first: int) -> Side:
        ids = range(first, first + len(designs))
        worn = (
            StartingDamage(mech - first, slot, Chain(left or ()))
            for mech, slot, left in damage
            if mech in ids
        )
        starts = tuple(cells(mech)[0] for mech in ids)
        return Side(name, Squad(name, tuple(designs)), starts, damage=tuple(worn))

    sides = side("Blue", yours, 1), side("Orange", theirs, 1 + len(yours))
    spawns = tuple(Spawn(number, tuple(sorted(each.cells))) for number, each in enumerate(sides, 1))
    terrain = tuple(_TERRAIN.get(word[-1], "open") for word in words)
    board = Board("training ground", len(rows[0]), len(rows), terrain, spawns, cells("z"), cells("%"))
    return Setup(ruleset, board, sides)
