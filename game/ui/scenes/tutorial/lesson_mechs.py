"""The mechs of the lessons. Their dice are chosen for rolls of half a die's size."""

from msgspec.structs import replace

from dicemech.game.battle.effects.blast import Blast
from dicemech.game.battle.effects.charge import Charge
from dicemech.game.battle.effects.demolish import Demolish
from dicemech.game.battle.effects.fire import Fire
from dicemech.game.battle.effects.held_shot import HeldShot
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.effects.pierce import Pierce
from dicemech.game.battle.effects.pull import Pull
from dicemech.game.battle.effects.smoke import Smoke
from dicemech.game.battle.effects.splash import Splash
from dicemech.game.battle.squad import Design, Item, Part, Pilot
from dicemech.game.battle.traits import AnyEffect
from dicemech.rules import Chain

from .training import CORE, LONG, RIFLE, SHIELD, SWORD

_SHORT = Chain("d4/d6/d8")
_LEGS = Part("Legs", "mobility", Chain("d4/d6/d6"), look="legs")


def _gun(name: str, look: str, band: tuple[int, int], damage: int, *effects: AnyEffect) -> Part:
    return Part(name, "weapon", _SHORT, look=look, band=band, reach=band[1], damage=damage, effects=effects)


def _cadet(name: str, weapon: Part, other_arm: Part = SHIELD) -> Design:
    return Design(name, CORE, other_arm, weapon, _LEGS, Pilot("Cadet", (10, 10, 10)))


_HAMMER = Part("Hammer", "weapon", _SHORT, look="hammer", melee=True, effects=(Knockback(damage=2),))
_CANNON = _gun("Cannon", "cannon", (1, 5), 3)
_KIT = replace(CORE, usage=8)

RANGER = _cadet("Ranger", RIFLE)
BLADE = replace(_cadet("Blade", SWORD), core=replace(CORE, look="light"))
KEEPER = _cadet("Keeper", SWORD, Part("Tower", "shield", Chain("d6/d8/d10"), look="tower"))
LOBBER = _cadet("Lobber", replace(_gun("Mortar", "mortar", (2, 8), 2), indirect=True))
SCOUT = replace(
    _cadet("Scout", SWORD),
    core=Part("Core", "core", Chain("d4/d6/d6"), look="light"),
    extras=(Part("Mast", "sensor", Chain("d6/d10"), look="mast"),),
)
RUNNER = replace(_cadet("Runner", RIFLE), items=(Item("Gyro", ("shot", "moved")),))
PLINKER = _cadet("Plinker", _gun("Pistol", "scattergun", (1, 4), 1))
FITTER = replace(_cadet("Fitter", _gun("Rifle", "rifle", (2, 4), 2)), core=_KIT)
BRUISER = _cadet("Bruiser", _HAMMER)
SMITH = replace(_cadet("Smith", replace(_HAMMER, chain=Chain("d4/d6/d8/d10"))), core=_KIT)
ANGLER = _cadet("Angler", _gun("Harpoon", "harpoon", (1, 6), 1, Pull(damage=2)))
LANCER = _cadet("Lancer", replace(SWORD, name="Lance", look="lance", effects=(Charge(),)))
SNIPER = _cadet("Sniper", _gun("Railgun", "railgun", (1, 7), 2, Pierce(damage=3)))
BOMBER = _cadet("Bomber", _gun("Mortar", "mortar", (1, 7), 2, Splash()))
GRENADIER = _cadet("Grenadier", RIFLE, _gun("Launcher", "launcher", (1, 5), 1, Blast()))
SKULKER = _cadet("Skulker", replace(_gun("Smoker", "launcher", (1, 3), 1, Smoke()), chain=Chain("d4/d6")))
TORCH = _cadet("Torch", _gun("Flamer", "flamer", (1, 2), 1, Fire()), _CANNON)
SAPPER = _cadet("Sapper", replace(_CANNON, effects=(Demolish(),)))
WATCHER = _cadet("Watcher", _gun("Sentry gun", "sentry", (1, 3), 2, HeldShot()))

# It has no weapon, so that it cannot spoil a plan that takes two mechs.
DRONE = Design(
    "Drone",
    core=replace(CORE, look="heavy"),
    left_arm=SHIELD,
    right_arm=replace(SHIELD, name="Plate"),
    mobility=Part("Treads", "mobility", Chain("d6/d6"), look="treads", gait="treads"),
    pilot=Pilot("Autopilot"),
)
HULK = replace(DRONE, name="Hulk", core=replace(DRONE.core, chain=Chain("d10/d10")))
GUNNER = replace(DRONE, name="Gunner", right_arm=replace(_CANNON, chain=LONG, band=(1, 12), reach=12))
ARSENAL = replace(
    DRONE,
    name="Arsenal",
    left_arm=_gun("Gatling", "gatling", (1, 5), 2),
    right_arm=_CANNON,
    extras=(_gun("Missiles", "missile_pod", (2, 6), 2),),
)
