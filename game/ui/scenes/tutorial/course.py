"""The tutorial's board, mechs, pages and dice. Nothing here depends on the shipped content's numbers."""

from dataclasses import dataclass

from dicemech.game.battle.actions import Action, Activate, Attack, End, Hold, Move, Push
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.squad import Design, Part, Pilot, Slot
from dicemech.rules import Chain, ScriptedRoller

from .training import CORE, LONG, RIFLE, RULES, SHIELD, SWORD, training_setup

RANGER, BLADE, DRONE = 1, 2, 3
_DRAWING = """
    # # . , . . ~ ~ . ^ ^ ^ #
    # . . . . . ~ ~ . . ^ ^ .
    . . 1 . . c . . . 3 . . .
    . 2 . . . . . . . . . . .
    . c , . . . . # . . . c .
    # . . . . . . # . , . . #"""
_WIDTH = 13


def _cell(x: int, y: int) -> int:
    return y * _WIDTH + x


_LEGS = Part("Legs", "mobility", LONG, look="legs")
_CARBINE = Part("Carbine", "weapon", Chain("d4/d6/d8/d8"), look="scattergun", band=(1, 5), reach=6, damage=2)
_SPRINTER = Part("Sprinter", "mobility", Chain("d4/d6/d8/d10"), look="sprinter")
_HAMMER = Part(
    "Hammer", "weapon", Chain("d6/d6/d6/d8"), look="hammer", damage=3, melee=True, effects=(Knockback(),)
)
_DRONE = Design(
    "Drone",
    core=Part("Core", "core", Chain("d4/d8/d10"), look="heavy"),
    left_arm=_HAMMER,
    right_arm=Part("Cannon", "weapon", Chain("d4/d6/d10"), look="cannon", band=(2, 5), reach=6, damage=2),
    mobility=Part("Treads", "mobility", Chain("d6/d6/d6/d6"), look="treads", gait="treads"),
    pilot=Pilot("Autopilot"),
)
_CADETS = (
    Design("Ranger", CORE, SHIELD, RIFLE, _LEGS, Pilot("Cadet")),
    Design("Blade", CORE, _CARBINE, SWORD, _SPRINTER, Pilot("Cadet")),
)


@dataclass(frozen=True)
class Page:
    """With no action it is only to be read, and with no words it plays itself."""

    title: str = ""
    words: str = ""
    action: Action | None = None
    faces: tuple[int, ...] = ()  # every die that the action rolls
    task: str = ""
    spotlight: str = ""  # a widget's id
    exhibit: tuple[int, Slot] | None = None  # a chain to show large


PAGES = (
    Page(
        "Chains",
        "Every part of a mech is a chain of dice, and those dice are both its skill and its health. "
        "A part acts by rolling its largest die, and needs 4 or more.",
        task="Find the top dice of Ranger's four parts in its strip on the left, then continue.",
        spotlight=f"mech:{RANGER}",
        exhibit=(RANGER, "right_arm"),
    ),
    Page(
        "Taking turns",
        "Sides take turns to activate one mech. Each of its working parts may then act once, in any order.",
        Activate(RANGER),
        task="Click Ranger.",
    ),
    Page(
        "Range",
        "The Rifle is best 2 to 4 cells away. From here the Drone is too far, so it would roll a d6 instead "
        "of its d8, and hit only 50% of the time. Point at a cell to see the odds from there.",
        Move(_cell(5, 2)),
        task="Move to the marked cover.",
    ),
    Page(
        "Aiming",
        "You attack one part, not the whole mech. Each part shows the chance of wearing it down, "
        "and what it could then do. That d10 Cannon is the danger.",
        Attack("right_arm", DRONE, "right_arm"),
        (6,),
        "Click the Drone, then its Cannon.",
        "aim:right_arm",
    ),
    Page(action=Hold(), faces=(7, 6, 4, 3, 4, 5)),
    Page(
        "Harm",
        "You rolled 13 damage. The Cannon soaked it by rolling its dice, largest first, and lost each that "
        "did not overshoot: the d10 showed 4, and the d6 showed 3. From now on it attacks with a d4.",
        task="See the gaps in its chain, then continue.",
        spotlight=f"mech:{DRONE}",
        exhibit=(DRONE, "right_arm"),
    ),
    Page(
        "Wear",
        "One hit takes at most two dice from a part, so the other 6 damage went to the other arm. The "
        "Hammer lost its d8, and effects wear too: it now knocks a mech back 1 cell instead of 2.",
        task="Point at the Drone's strip to read its parts, then continue.",
        spotlight=f"mech:{DRONE}",
        exhibit=(DRONE, "left_arm"),
    ),
    Page(
        "Passing the turn",
        "Ranger has moved and fired, and its Shield guards it without being told to. In a battle, "
        "an activation with nothing useful left ends by itself. You can always end one sooner.",
        End(),
        task="End the activation.",
        spotlight="end",
    ),
    Page(action=Activate(DRONE)),
    Page(action=Attack("right_arm", RANGER, "mobility"), faces=(4, 2, 4, 3, 4)),
    Page(action=End()),
    Page(
        "Cover",
        "Cover lets a mech try to dodge, and takes two damage dice off a shot, though one is always rolled. "
        "The hit still cost the Legs a d8, but they have two more, so Ranger is as quick as before.",
        task="Continue.",
        spotlight=f"mech:{RANGER}",
        exhibit=(RANGER, "mobility"),
    ),
    Page(action=Activate(BLADE)),
    Page(
        "Closing in",
        "Blade goes next. A mech moves half of its mobility's largest die, so the Sprinter's d10 gives 5. "
        "Red dashes show who could shoot back.",
        Move(_cell(6, 3)),
        task="Move to the marked cell.",
    ),
    Page(
        "Keep at it",
        "The Cannon is worn down to one small die, so now a single hit can wreck it. See the red bar.",
        Attack("left_arm", DRONE, "right_arm"),
        (3,),
        "Click the Drone, then its Cannon.",
        "aim:right_arm",
    ),
    Page(
        "Pushing",
        "A 3 misses, but you may push: throw away the Carbine's d8 for good, add a roll of its next die, and "
        "add 8 to the damage. It also exposes Blade, who takes extra damage until its next activation.",
        Push(),
        (3,),
        "This one is worth it. Push.",
        "push",
    ),
    # What is left over costs the Core its d10.
    Page(action=Hold(), faces=(5, 4, 4, 9, 6)),
    Page(
        "Breach",
        "A part with no dice is wrecked. The Drone is now breached, so its core can be aimed at: wreck that, "
        "and the mech is out. A side also loses once all of its weapons are wrecked.",
        End(),
        (2, 5),
        task="End the activation, to begin round 2.",
        spotlight="end",
    ),
    Page(action=Activate(DRONE)),
    Page(action=Move(_cell(7, 3))),
    Page(action=Attack("left_arm", BLADE, "right_arm"), faces=(2,)),
    Page(action=Hold()),
    Page(action=End()),
    Page(
        "A new round",
        "Each round, sides roll their best cores to go first. The Drone rolled 5 to your 2, "
        "and had a swing at the exposed Blade. It missed: now finish it.",
        Activate(BLADE),
        task="Click Blade.",
    ),
    Page(
        "Melee",
        "The Sword rolls three damage dice to the Carbine's two, but needs the next cell and can always "
        "be dodged. The Core can be chosen now, and the Weapon button switches arms.",
        Attack("right_arm", DRONE, "core"),
        (7,),
        "Click the Drone, then its Core, with the Sword.",
        "aim:core",
    ),
    Page(action=Hold(), faces=(3, 7, 6, 5, 5, 4)),
    Page(
        "The basics",
        "You can move, aim and push. A full battle also has a zone to hold, spotting, items, repairs, stunts "
        "and weapon effects. Each has a lesson, which is one small puzzle.",
        task="Go on to the lessons, or leave and try a battle.",
    ),
)
_FIRST_INITIATIVE = (7, 3)


def training_battle() -> Battle:
    setup = training_setup(RULES, _DRAWING, _CADETS, (_DRONE,))
    faces = [*_FIRST_INITIATIVE, *(face for page in PAGES for face in page.faces)]
    return Battle(setup, roller=ScriptedRoller(faces))
