"""Scenarios on drawn boards. `o` marks the region, and `+` a structure or cargo."""

from random import Random

from msgspec.structs import replace

from dicemech.game.battle.objectives.carry import Carry
from dicemech.game.battle.objectives.defend import Defend
from dicemech.game.battle.objectives.destroy import Destroy
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.objectives.escort import Escort
from dicemech.game.battle.objectives.exit import Exit
from dicemech.game.battle.objectives.hold import HoldZones
from dicemech.game.battle.objectives.survive import Survive
from dicemech.game.battle.scenario import Place, Reinforcement, Scenario, Structure
from dicemech.rules import Chain
from tests.battle.random_battles import crowded_setup
from tests.battle.support import Scene, cells_with, mech


def place(drawing, sign="o", name="the Gate"):
    return Place(name, cells_with(drawing, sign))


def tower(drawing, chain="d4/d6/d8", side=1, number=0):
    return Structure(f"Tower {number}", side, cells_with(drawing, "+")[number], Chain(chain))


def late(drawing, side, in_round, name="Late", **changes):
    return Reinforcement(side, in_round, mech(name=name, **changes), place(drawing))


def scene_of(drawing, *objectives, reinforcements=(), structures=(), **changes):
    scenario = Scenario("Test", "", (*objectives, Elimination()), tuple(reinforcements), tuple(structures))
    return Scene(drawing, scenario=scenario, **changes)


def crowded_scenario(seed):
    """A crowded battle with any mix of objectives, reinforcements and structures."""
    random, setup = Random(f"scenario {seed}"), crowded_setup(seed)
    board = setup.board
    sides = tuple(replace(side, team="XA"[number != 1]) for number, side in enumerate(setup.sides))
    spawns = {cell for spawn in board.spawns for cell in spawn.cells}
    floor = [cell for cell, terrain in enumerate(board.terrain) if terrain != "wall" and cell not in spawns]
    random.shuffle(floor)

    def region():
        return Place("Here", tuple(sorted(random.sample(floor, 3))))

    structures = tuple(Structure(f"S{side}", side, floor.pop(), Chain("d4/d6/d6")) for side in (0, 1))
    designs = [design for side in sides for design in side.squad.mechs]
    reinforcements = tuple(
        Reinforcement(random.randrange(len(sides)), random.randint(1, 5), random.choice(designs), region())
        for _ in range(random.randint(0, 3))
    )
    team = seed % 2
    offered = [
        HoldZones(random.choice([None, team]), (region(), region()), 3, 1),
        Escort(team, sides[team].squad.mechs[0].name, region()),
        Exit(1 - team, region(), 2),
        Survive(team, 5, 2),
        Destroy(team, (f"S{1 - team}",)),
        Defend(1 - team, (f"S{1 - team}",), 4),
        Carry(random.choice([None, team]), "the Box", floor[0], region()),
    ]
    chosen = dict.fromkeys([offered[seed % len(offered)], *random.sample(offered, random.randint(0, 2))])
    scenario = Scenario("Crowded", "", (*chosen, Elimination()), reinforcements, structures)
    return replace(setup, sides=sides, scenario=scenario)
