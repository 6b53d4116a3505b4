"""Small scenarios built in code, so that tuning the shipped ones changes no test."""

from msgspec.structs import replace

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.effects.fire import Fire
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.objectives.carry import Carry
from dicemech.game.battle.objectives.defend import Defend
from dicemech.game.battle.objectives.destroy import Destroy
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.scenario import Place, Reinforcement, Scenario, Structure
from dicemech.game.bots import make_bot, play_out
from dicemech.rules import Chain
from tests.ui.battles import FLYER, TROOPER, drawn_setup

# Blue starts on cells 0 and 8, and Orange on 7 and 15.
ROWS = ("1......2", "1......2", "...z....")
GATE = Place("the Gate", (2, 10))
HOME = Place("the Yard", (16,))
ROAD = Place("the Road", (22, 23))
PUMP = Structure("the Pump", 1, 3, Chain("d6/d6/d8"), "generator")
WASP = Reinforcement(1, 2, replace(TROOPER, name="Wasp"), ROAD)
SIEGE = Destroy(0, (PUMP.name,)), Defend(1, (PUMP.name,), 3)
THEFT = Carry(None, "the Box", 4, HOME)
COLOSSUS = replace(
    FLYER,
    name="Colossus",
    core=replace(FLYER.core, look="colossus"),
    extras=tuple(
        replace(FLYER.left_arm, name=f"Heavy {look}", look=look, effects=(Fire(), Knockback()))
        for look in ("gatling", "mortar", "flamer", "mast")
    ),
)


def scenario_setup(*objectives, late=(), structures=(), mechs=(TROOPER, FLYER), **rules):
    scenario = Scenario("Trial", "A short fight.", (*objectives, Elimination()), late, structures)
    return replace(drawn_setup(ROWS, mechs, **rules), scenario=scenario)


def battle_with(*kinds):
    """A whole battle that has these kinds of event."""
    setup = scenario_setup(THEFT, late=(WASP,), structures=(PUMP,))
    for seed in range(200):
        battle = Battle(setup, seed)
        play_out(battle, [make_bot("tactician", seed)] * 2)
        if set(kinds) <= {type(event) for step in battle.steps for event in step.events}:
            return battle
    raise AssertionError("no seed gives these events")
