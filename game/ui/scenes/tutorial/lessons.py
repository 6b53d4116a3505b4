"""Every lesson, in the order of the list. `training_setup` explains the drawings."""

from . import lesson_mechs as mechs
from .lesson import DENY, SCORE, Lesson, battered, defeat, survive

_DRONE_OUT = defeat("Put the Drone out of the fight.")

TACTICS = (
    Lesson(
        "zone", "The zone", "zone",
        rule="As a round ends, the side with the most mechs in the amber zone scores. A tie scores nothing.",
        goal=SCORE,
        hint="You need both mechs inside, and Blade can reach only the nearest cell. Leave that one free.",
        why="Two mechs outnumber one. Enough such points win a battle, with no kill at all.",
        drawing="""
            #  .  .  .  .  .  ,  #
            2  .  .  z  z  3z .  .
            .  .  1  .  .  .  .  c
            #  ,  .  .  ~  ~  .  #""",
        yours=(mechs.RANGER, mechs.BLADE), theirs=(mechs.DRONE,),
    ),
    Lesson(
        "cover", "Cover", "cover",
        rule="Ranger's core is open, and the Gunner fires next. The ground that you stand on changes a shot.",
        goal=survive("Keep Ranger in the fight to the end of the round."),
        hint="You cannot outrun the Cannon, or wear it out in time. Point at the ground to find cover, "
        "move there, and end.",
        why="Cover took two of the Cannon's three damage dice away. It also gives you a roll to dodge.",
        drawing="""
            c  ,  .  .  .  .  .  .
            ,  ,  .  1  .  .  .  2
            ^  .  .  .  .  .  .  .
            ^  ^  .  .  c  .  ~  ~""",
        yours=(mechs.RANGER,), theirs=(mechs.GUNNER,), damage=battered(1),
    ),
    Lesson(
        "shields", "Shields", "shield",
        rule="A shield guards its own mech and allies in the next cells, unasked. It blocks if it beats the "
        "attack's roll. The Gunner fires after your first mech.",
        goal=survive("Keep Ranger in the fight to the end of the round."),
        hint="Ranger can only crawl. Activate Keeper first, and end its move right beside Ranger.",
        why="Keeper's Tower rolled 5 against the Cannon's 4, and took the blow for its neighbour.",
        drawing="""
            .  .  .  .  .  .  ,  ,
            .  1  .  .  .  .  .  3
            .  .  .  .  .  .  .  .
            ~  ~  .  2  .  .  .  .""",
        yours=(mechs.RANGER, mechs.KEEPER), theirs=(mechs.GUNNER,), damage=battered(1, wrecked="mobility"),
    ),
    Lesson(
        "spotting", "Spotting", "spot",
        rule="Any core can spot an enemy that it sees, at any distance. An indirect weapon, like the Mortar, "
        "can then hit that enemy over walls.",
        goal=_DRONE_OUT,
        hint="Blade goes first: walk past the wall's end, and choose Spot. Then aim the Mortar at the Core.",
        why="The spot lasts until Blade's next activation, so Lobber needed no sight of its own.",
        drawing="""
            1  .  .  #  .  .  .  3
            .  .  .  #  .  .  .  .
            #  #  .  #  .  ,  .  .
            .  2  .  .  .  .  .  c""",
        yours=(mechs.LOBBER, mechs.BLADE), theirs=(mechs.DRONE,), damage=battered(3),
    ),
    Lesson(
        "help", "Help", "sensor",
        rule="A part that is spotting your target rolls its die beside yours, and you keep the higher. "
        "Ranger's Rifle is worn to a d6.",
        goal=_DRONE_OUT,
        hint="Scout goes first. Its core is only a d6, so spot with the Mast. Then fire at the Core.",
        why="The Mast's 5 stood in for the Rifle's 3. Help has a price: a miss exposes both mechs.",
        drawing="""
            2  .  ,  .  .  ~  .  .
            .  .  .  .  .  ~  .  .
            .  .  1  .  .  ~  3  .
            #  .  .  .  .  ~  .  #""",
        yours=(mechs.RANGER, mechs.SCOUT), theirs=(mechs.DRONE,),
        damage=(*battered(3), (1, "right_arm", "d4/d6")), switches=("help",),
    ),
    Lesson(
        "items", "Items", "item",
        rule="An item rolls your die twice and keeps the higher, but only on a roll that it fits. "
        "Point at Runner's strip on the left to read what it carries.",
        goal=_DRONE_OUT,
        hint="The Gyro fits only shots after moving. Take a step, and then fire at the Core.",
        why="The Gyro's second roll, a 5, replaced the 2. In a battle, a 1 on either die spoils the pair.",
        drawing="""
            #  .  .  .  .  .  .  #
            .  .  1  .  .  2  .  .
            .  .  .  .  .  .  ,  .
            ~  ~  .  .  .  ,  ,  #""",
        yours=(mechs.RUNNER,), theirs=(mechs.DRONE,), damage=battered(2),
        switches=("items",), first_faces=(2, 5),
    ),
    Lesson(
        "repair", "Repair", "repair",
        rule="A core with a repair kit can roll to give a working limb its smallest lost die back. "
        "Fitter has two damaged limbs, and one core action.",
        goal=_DRONE_OUT,
        hint="The Rifle misses as a d6. Choose Repair and the Rifle, and only then fire at the Core.",
        why="Dice are skill as well as health, so the d8 that came back made the Rifle hit again.",
        drawing="""
            ,  .  .  .  .  .  .  #
            .  .  1  .  .  .  .  .
            .  .  .  .  .  2  .  .
            #  .  .  ~  ~  .  .  c""",
        yours=(mechs.FITTER,), theirs=(mechs.DRONE,),
        damage=(*battered(2), (1, "right_arm", "d4/d6"), (1, "mobility", "d4")),
    ),
)  # fmt: skip

STUNTS = (
    Lesson(
        "overdrive", "Overdrive", "overdrive",
        rule="The core's action can be a stunt: the pilot rolls a stat, and needs 5. "
        "The Pistol does 4 damage, and the Drone's core soaks 5.",
        goal=_DRONE_OUT,
        hint="Choose Overdrive before you fire, and then aim at the Core.",
        why="Overdrive added the pilot's 5 to the hit. Stunts are a gamble: a 1 or 2 shrinks the stat.",
        drawing="""
            #  .  .  .  .  ,  .  .
            .  .  .  .  .  2  .  .
            .  .  1  .  .  .  .  .
            .  c  .  .  .  .  ~  ~""",
        yours=(mechs.PLINKER,), theirs=(mechs.DRONE,), damage=battered(2), switches=("pilots",),
    ),
    Lesson(
        "dash", "Dash", "dash",
        rule="Blade's Legs give 3 movement points, which is not enough. One stunt gives a second move.",
        goal=SCORE,
        hint="Dash gives 2 more points. Water costs 2 a cell, so go round it, and use both moves.",
        why="A dash moves half of the pilot's roll, before or after the usual move.",
        drawing="""
            #  .  .  .  .  .  .  2
            1  .  ~  ~  z  .  .  .
            .  .  .  .  z  .  .  .
            #  ,  ,  .  .  .  c  #""",
        yours=(mechs.BLADE,), theirs=(mechs.DRONE,), switches=("pilots",),
    ),
    Lesson(
        "jam", "Jam", "jam",
        rule="Ranger's core is open, the Gunner fires next, and there is no cover. "
        "One stunt spoils an enemy's aim, from up to 4 cells away.",
        goal=survive("Keep Ranger in the fight to the end of the round."),
        hint="Walk towards the Gunner until it is within 4 cells, choose Jam, and end.",
        why="Jammed, the Cannon rolled a d6 instead of its d8, and missed.",
        drawing="""
            ,  .  .  .  .  .  ~  ~
            .  1  .  .  .  .  .  2
            .  .  .  .  .  .  .  .
            ,  ,  .  .  ~  .  .  .""",
        yours=(mechs.RANGER,), theirs=(mechs.GUNNER,), damage=battered(1), switches=("pilots",),
    ),
)  # fmt: skip

EFFECTS = (
    Lesson(
        "knockback", "Knockback", "knockback",
        rule="A hit with the Hammer drives its target straight back, unless something is in the way. "
        "While you aim, a white arrow shows where to.",
        goal=SCORE,
        hint="From the left, the wall would keep the Drone in the zone. Strike from the zone cell below it.",
        why="The Drone left the zone, and you stayed. A collision would have harmed its treads instead.",
        drawing="""
            #  .  .  .  .  .  .  #
            .  .  .  .  .  .  .  .
            .  .  1  z  2z #  .  .
            .  .  .  z  z  .  .  ,""",
        yours=(mechs.BRUISER,), theirs=(mechs.DRONE,),
    ),
    Lesson(
        "pull", "Pull", "pull",
        rule="A hit with the Harpoon drags its target towards you, along the nearest row or column. "
        "Treads cannot enter water.",
        goal=DENY,
        hint="From here the water stops it. Get below the Drone, hit any part, and end.",
        why="From below, the way was clear. A pull can also drag a mech out of cover, or into a hazard.",
        drawing="""
            #  .  .  .  ~  ~  ~  #
            .  .  .  .  ~  2z ~  .
            .  .  .  .  ~  .  .  .
            ,  .  1  .  .  .  .  .""",
        yours=(mechs.ANGLER,), theirs=(mechs.DRONE,),
    ),
    Lesson(
        "charge", "Charge", "charge",
        rule="The Lance rushes up to 2 cells before it strikes, even after a move. "
        "It needs a direct way, with no hazard.",
        goal=_DRONE_OUT,
        hint="Move 3 cells along your own row, where the hazard is not in the way. Then aim at the Core.",
        why="A move of 3, a charge of 2 and the Lance's own cell reached a mech 6 cells away.",
        drawing="""
            #  .  .  ,  .  .  .  #
            1  .  .  .  .  .  .  .
            .  .  .  !  .  2  .  .
            .  .  .  !  .  .  c  #""",
        yours=(mechs.LANCER,), theirs=(mechs.DRONE,), damage=battered(2),
    ),
    Lesson(
        "pierce", "Pierce", "pierce",
        rule="A hit with the Railgun carries on for 2 cells, and harms any mech there, friend or enemy.",
        goal=defeat("Put both Drones out with one shot."),
        hint="Move into the Drones' row, and aim at the nearer one's Core.",
        why="The shot went on into the second Drone's arm, and what was left over wrecked its core.",
        drawing="""
            #  .  .  .  .  .  ,  #
            .  .  .  .  2  .  3  .
            .  .  .  .  .  .  .  .
            ~  .  1  .  .  c  .  .""",
        yours=(mechs.SNIPER,), theirs=(mechs.DRONE,) * 2, damage=(*battered(2), *battered(3)),
    ),
    Lesson(
        "splash", "Splash", "splash",
        rule="A hit with the Mortar also blasts every other mech within 2 cells of its target, even yours.",
        goal=defeat("Put all three Drones out with one shot."),
        hint="Only one Drone is within 2 cells of both others. Aim at its Core.",
        why="The splash rolled against every part of the other two, and their cores were open.",
        drawing="""
            #  .  .  .  .  .  4  .
            .  .  .  .  .  3  .  .
            1  .  .  .  2  .  .  ,
            .  .  ~  ~  .  .  .  #""",
        yours=(mechs.BOMBER,), theirs=(mechs.DRONE,) * 3,
        damage=(*battered(2, "d4"), *battered(3, "d4"), *battered(4, "d4")),
    ),
    Lesson(
        "blast", "Blast", "artillery",
        rule="The Launcher aims at nothing, and rolls one damage die against every limb. "
        "A side whose weapons are all wrecked loses.",
        goal=defeat("Wreck all three of Arsenal's weapons."),
        hint="The blast wrecks a weapon with one die left. Keep the Rifle for the Cannon, which has two.",
        why="One blast finished two worn weapons at once. It does little to a fresh mech.",
        drawing="""
            #  .  .  .  .  .  .  #
            .  .  1  .  .  2  .  .
            .  .  .  .  .  .  .  ,
            ~  ~  .  .  ,  .  .  #""",
        yours=(mechs.GRENADIER,), theirs=(mechs.ARSENAL,),
        damage=((2, "left_arm", "d4"), (2, "right_arm", "d4/d6"), (2, "extra_1", "d4")),
    ),
    Lesson(
        "smoke", "Smoke", "smoke",
        rule="Hit or miss, the Smoker hides the mech that fires it from all but the next cell. "
        "It needs a target within 3 cells, and the Gunner fires next.",
        goal=survive("Keep Skulker in the fight to the end of the round."),
        hint="Go towards the Gunner, not away. From 3 cells, fire at any part.",
        why="The shot missed, but the smoke came all the same, and the Gunner had nothing to aim at.",
        drawing="""
            ,  .  .  .  .  .  .  ~
            .  .  .  .  .  .  .  .
            .  1  .  .  .  .  2  .
            ,  ,  .  .  .  .  .  .""",
        yours=(mechs.SKULKER,), theirs=(mechs.GUNNER,), damage=battered(1),
    ),
    Lesson(
        "fire", "Fire", "fire",
        rule="A hit with the Flamer turns its target's cell, and those beside it, into hazards. "
        "Burning cover gives none.",
        goal=defeat("Put the Hulk out of the fight."),
        hint="Get within 2 cells and use the Flamer first. Then fire the Cannon at the Core.",
        why="With its cover alight, the Hulk took all three of the Cannon's damage dice instead of one.",
        drawing="""
            #  .  .  .  .  .  .  #
            .  1  .  .  .  2c .  .
            .  .  .  .  .  c  .  .
            .  ,  .  ~  ~  .  .  #""",
        yours=(mechs.TORCH,), theirs=(mechs.HULK,), damage=((2, "left_arm", ""),),
    ),
    Lesson(
        "demolish", "Demolish", "demolish",
        rule="This Cannon fires through cracked walls, and a hit flattens cover. Sound walls still stop it.",
        goal=_DRONE_OUT,
        hint="One wall is cracked. Move into its row, and aim at the Drone's Core.",
        why="The wall fell before the roll, and leaves a gap that anyone can see and walk through.",
        drawing="""
            .  1  .  .  #  .  .  ,
            .  .  .  .  #  .  .  .
            .  .  .  .  %  2  .  .
            ,  .  .  .  #  .  .  c""",
        yours=(mechs.SAPPER,), theirs=(mechs.DRONE,), damage=battered(2),
    ),
    Lesson(
        "held_shot", "Held shot", "held_shot",
        rule="If you end without firing the Sentry gun, it shoots the first enemy that moves within 3 cells. "
        "The Drone is about to leave its cover for the zone.",
        goal=_DRONE_OUT,
        hint="Do not fire. Move to within 3 cells of the zone, and end. Point at End to see what is watched.",
        why="The held shot caught the Drone in the open. It wrecked the treads, and then the core.",
        drawing="""
            #  .  .  .  .  .  .  #
            1  .  .  .  z  .  2c .
            .  .  .  .  .  .  c  .
            .  ,  .  ~  ~  .  .  #""",
        yours=(mechs.WATCHER,), theirs=(mechs.DRONE,), damage=((2, "core", "d4"),), enemy_advances=True,
    ),
    Lesson(
        "wear", "Effects wear", "impairment",
        rule="An effect's power follows its weapon's top die. Smith's Hammer has lost its d10, "
        "and now knocks back 2 cells instead of 3.",
        goal=SCORE,
        hint="Two cells would leave the Drone in the zone. Repair the Hammer, strike, and step in.",
        why="With its d10 back, the Hammer drove the Drone 3 cells. Your hits weaken enemy effects too.",
        drawing="""
            ,  .  .  #  #  #  .  .
            .  .  1  2z z  z  .  .
            .  .  .  #  #  #  .  .
            ~  ~  .  .  .  .  .  c""",
        yours=(mechs.SMITH,), theirs=(mechs.DRONE,), damage=((1, "right_arm", "d4/d6/d8"),),
    ),
)  # fmt: skip

GROUPS = {"Tactics": TACTICS, "Stunts": STUNTS, "Weapon effects": EFFECTS}
LESSONS = {lesson.id: lesson for group in GROUPS.values() for lesson in group}
