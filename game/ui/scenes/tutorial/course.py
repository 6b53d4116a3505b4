"""The tutorial's board, mechs, lessons and dice. Nothing here depends on the shipped content's numbers."""

from dataclasses import dataclass

from dicemech.game.battle.actions import Action, Activate, Attack, End, Hold, Move, Push
from dicemech.game.battle.board import Board, Spawn, Terrain
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.ruleset import Costs, Prices, Ruleset
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Design, Part, Pilot, Slot, Squad
from dicemech.game.content.library import Library
from dicemech.rules import Chain, ScriptedRoller

_TERRAIN: dict[str, Terrain] = {
    ".": "open",
    "c": "cover",
    "#": "wall",
    "~": "water",
    ",": "rough",
    "^": "high",
}
_ROWS = (
    "##.,..~~.^^^#",
    "#.....~~..^^.",
    ".....c.......",
    ".............",
    ".c,....#...c.",
    "#......#.,..#",
)
_WIDTH = len(_ROWS[0])


def _cell(x: int, y: int) -> int:
    return y * _WIDTH + x


RANGER, BLADE, DRONE = 1, 2, 3
_STARTS = {RANGER: _cell(2, 2), BLADE: _cell(1, 3), DRONE: _cell(9, 2)}

_LONG = Chain("d4/d6/d8/d8/d8")
_CORE = Part("Core", "core", _LONG, look="medium")
_LEGS = Part("Legs", "mobility", _LONG, look="legs")
_RIFLE = Part("Rifle", "weapon", _LONG, look="rifle", band=(2, 4), reach=7, damage=2)
_SHIELD = Part("Shield", "shield", Chain("d4/d6"), look="shield")
_CARBINE = Part("Carbine", "weapon", Chain("d4/d6/d8/d8"), look="scattergun", band=(1, 5), reach=6, damage=2)
_SWORD = Part("Sword", "weapon", _LONG, look="sword", damage=3, melee=True)
_SPRINTER = Part("Sprinter", "mobility", Chain("d4/d6/d8/d10"), look="sprinter")
_HAMMER = Part(
    "Hammer", "weapon", Chain("d6/d6/d6/d8"), look="hammer", damage=3, melee=True, effects=(Knockback(),)
)
_DRONE = Design(
    "Drone",
    core=Part("Core", "core", Chain("d4/d8"), look="heavy"),
    left_arm=_HAMMER,
    right_arm=Part("Cannon", "weapon", Chain("d4/d6/d10"), look="cannon", band=(2, 5), reach=6, damage=2),
    mobility=Part("Treads", "mobility", Chain("d6/d6/d6/d6"), look="treads", gait="treads"),
    pilot=Pilot("Autopilot"),
)
_CADETS = (
    Design("Ranger", _CORE, _SHIELD, _RIFLE, _LEGS, Pilot("Cadet")),
    Design("Blade", _CORE, _CARBINE, _SWORD, _SPRINTER, Pilot("Cadet")),
)


@dataclass(frozen=True)
class Lesson:
    """With no action it is only to be read, and with no words it plays itself."""

    title: str = ""
    words: str = ""
    action: Action | None = None
    faces: tuple[int, ...] = ()  # every die that the action rolls
    task: str = ""
    spotlight: str = ""  # a widget's id
    exhibit: tuple[int, Slot] | None = None  # a chain to show large


LESSONS = (
    Lesson(
        "Chains",
        "Every part of a mech is a chain of dice, and those dice are both its skill and its health. "
        "A part acts by rolling its largest die, and needs 4 or more.",
        task="Find the top dice of Ranger's four parts in its strip on the left, then continue.",
        spotlight=f"mech:{RANGER}",
        exhibit=(RANGER, "right_arm"),
    ),
    Lesson(
        "Taking turns",
        "Sides take turns to activate one mech. Each of its working parts may then act once, in any order.",
        Activate(RANGER),
        task="Click Ranger.",
    ),
    Lesson(
        "Range",
        "The Rifle is best 2 to 4 cells away. From here the Drone is too far, so it would roll a d6 instead "
        "of its d8, and hit only 50% of the time. Point at a cell to see the odds from there.",
        Move(_cell(5, 2)),
        task="Move to the marked cover.",
    ),
    Lesson(
        "Aiming",
        "You attack one part, not the whole mech. Each part shows the chance of wearing it down, "
        "and what it could then do. That d10 Cannon is the danger.",
        Attack("right_arm", DRONE, "right_arm"),
        (6,),
        "Click the Drone, then its Cannon.",
        "aim:right_arm",
    ),
    Lesson(action=Hold(), faces=(7, 6, 4, 3, 4, 5)),
    Lesson(
        "Harm",
        "You rolled 13 damage. The Cannon soaked it by rolling its dice, largest first, and lost each that "
        "did not overshoot: the d10 showed 4, and the d6 showed 3. From now on it attacks with a d4.",
        task="See the gaps in its chain, then continue.",
        spotlight=f"mech:{DRONE}",
        exhibit=(DRONE, "right_arm"),
    ),
    Lesson(
        "Wear",
        "One hit takes at most two dice from a part, so the other 6 damage went to the other arm. The "
        "Hammer lost its d8, and effects wear too: it now knocks a mech back 1 cell instead of 2.",
        task="Point at the Drone's strip to read its parts, then continue.",
        spotlight=f"mech:{DRONE}",
        exhibit=(DRONE, "left_arm"),
    ),
    Lesson(
        "Passing the turn",
        "Ranger has moved and fired, and its Shield guards it without being told to. In a battle, "
        "an activation with nothing useful left ends by itself. You can always end one sooner.",
        End(),
        task="End the activation.",
        spotlight="end",
    ),
    Lesson(action=Activate(DRONE)),
    Lesson(action=Attack("right_arm", RANGER, "mobility"), faces=(4, 2, 4, 3, 4)),
    Lesson(action=End()),
    Lesson(
        "Cover",
        "Cover let Ranger try to dodge, and took one of the Cannon's two damage dice away. "
        "It still cost the Legs a d8, but they have two more, so Ranger is as quick as before.",
        task="Continue.",
        spotlight=f"mech:{RANGER}",
        exhibit=(RANGER, "mobility"),
    ),
    Lesson(action=Activate(BLADE)),
    Lesson(
        "Closing in",
        "Blade goes next. A mech moves half of its mobility's largest die, so the Sprinter's d10 gives 5. "
        "Red dashes show who could shoot back.",
        Move(_cell(6, 3)),
        task="Move to the marked cell.",
    ),
    Lesson(
        "Keep at it",
        "The Cannon is worn down to one small die, so now a single hit can wreck it. See the red bar.",
        Attack("left_arm", DRONE, "right_arm"),
        (3,),
        "Click the Drone, then its Cannon.",
        "aim:right_arm",
    ),
    Lesson(
        "Pushing",
        "A 3 misses, but you may push: add a roll of the next die down. It costs the Carbine its largest die "
        "for good, and exposes Blade to extra damage. A battle asks whenever a push could gain anything.",
        Push(),
        (3,),
        "This one is worth it. Push.",
        "push",
    ),
    # The Core's 6 soaks what is left over, whether or not the push adds to it.
    Lesson(action=Hold(), faces=(3, 2, 4, 6)),
    Lesson(
        "Breach",
        "A part with no dice is wrecked, and can no longer act. The Drone is now breached: "
        "its core can be aimed at. Wreck the core, and the mech is out.",
        End(),
        task="End the activation, to begin round 2.",
        spotlight="end",
    ),
    Lesson(action=Activate(DRONE)),
    Lesson(action=Move(_cell(7, 3))),
    Lesson(action=Attack("left_arm", BLADE, "right_arm"), faces=(2,)),
    Lesson(action=Hold()),
    Lesson(action=End()),
    Lesson(
        "A new round",
        "Sides roll their best cores to go first, except in round 2, which reverses round 1. "
        "So the Drone had a swing at the exposed Blade. It missed: now finish it.",
        Activate(BLADE),
        task="Click Blade.",
    ),
    Lesson(
        "Melee",
        "The Sword rolls three damage dice to the Carbine's two, but needs the next cell and can always "
        "be dodged. The Core can be chosen now, and the Weapon button switches arms.",
        Attack("right_arm", DRONE, "core"),
        (7,),
        "Click the Drone, then its Core, with the Sword.",
        "aim:core",
    ),
    Lesson(action=Hold(), faces=(3, 7, 6, 5, 5, 4)),
    Lesson(
        "Ready for battle",
        "In a full battle you can also win by holding the amber zone, and each core can spot, repair or risk "
        "a pilot's stunt. Point at anything to see what it does. The menu has the rules.",
        task="That is all you need.",
    ),
)
_FIRST_INITIATIVE = (7, 3)


def _training_rules() -> Ruleset:
    """Every rule that a lesson's dice or words count on is fixed here."""
    standard = Library.open().ruleset
    costs = Costs(open=1, rough=2, cover=1, water=2, high=2, hazard=1)
    return Ruleset(
        name="Training",
        pushing=True,
        # The lessons hold either way, so these are as the player will meet them.
        push_adds_damage=standard.push_adds_damage,
        guard_action=standard.guard_action,
        ram_while_armed=standard.ram_while_armed,
        wear=True,
        wear_dice=2,
        weapon_effects=True,
        criticals=False,
        help=False,
        items=False,
        pilots=False,
        core_spot_strips_cover=False,
        second_round_reversed=True,
        soak_order="highest",
        objectives=(Elimination(),),
        round_limit=12,
        points_to_win=5,
        budget=1000,
        min_mechs=1,
        max_mechs=2,
        min_part_dice=2,
        max_extras=0,
        abilities=0,
        prices=Prices(0, 0, 0, 0, 0),
        faces_per_move=2,
        crawl=1,
        legs=costs,
        treads=costs,
        hazard_die=6,
        critical_dice=1,
        exposed_dice=1,
        cover_dice=1,
        glancing_dice=0,
        ram_dice=1,
        blast_dice=1,
        shield_dice=1,
        overdrive_setback=2,
        dash_setback=1,
        faces_per_dash=2,
        jam_exposes_on=0,
    )


def training_battle() -> Battle:
    spawns = Spawn(1, (_STARTS[RANGER], _STARTS[BLADE])), Spawn(2, (_STARTS[DRONE],))
    terrain = tuple(_TERRAIN[mark] for row in _ROWS for mark in row)
    sides = (
        Side("Blue", Squad("Cadets", _CADETS), spawns[0].cells),
        Side("Orange", Squad("Target", (_DRONE,))),
    )
    setup = Setup(_training_rules(), Board("training ground", _WIDTH, len(_ROWS), terrain, spawns), sides)
    faces = [*_FIRST_INITIATIVE, *(face for lesson in LESSONS for face in lesson.faces)]
    return Battle(setup, roller=ScriptedRoller(faces))
