"""The rules as short illustrated entries, with every number and switch read from a ruleset.

docs/rules.md is made from these, by `python -m tests.rules_page`.
"""

from collections.abc import Iterator

from dicemech.game.battle.board import TERRAINS
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import STATS
from dicemech.game.battle.tagged import tag_of
from dicemech.game.battle.vocabulary import effect_types
from dicemech.game.limits import MAX_DAMAGE_DICE
from dicemech.rules import LADDER, TARGET, Chain, odds

from .grammar import count, listed, percent
from .rule import Die, Rule
from .vocabulary import EFFECTS, OBJECTIVES, effect_rule
from .words import (
    STAT_NAMES,
    STATUSES,
    STUNT_NAMES,
    TERRAIN_NAMES,
    describe_stunt,
    describe_terrain,
)


def rulebook(ruleset: Ruleset) -> dict[str, list[Rule]]:
    """By topic. A rule that is switched off is left out."""
    topics = {
        "Dice": _dice,
        "Mechs": _mechs,
        "Taking turns": _turns,
        "Attacking": _attacking,
        "Harm": _harm,
        "Weapon effects": _effects,
        "Pushing and aid": _pushing_and_aid,
        "Terrain": _terrain,
        "Other actions": _other_actions,
        "Pilots": _pilots,
        "Conditions": _conditions,
        "Winning": _winning,
    }
    return {topic: rules for topic, write in topics.items() if (rules := list(write(ruleset)))}


def _damage_dice(number: int) -> str:
    return count(number, "damage die", "damage dice")


def _when(holds: bool, *details: str) -> tuple[str, ...]:
    return details if holds else ()


def _dice(ruleset: Ruleset) -> Iterator[Rule]:
    yield Rule(
        "Every part is a chain of dice",
        "A part rolls the largest die in its chain, and loses dice when it is hurt. So a battered part is a "
        "clumsy one, and a part with no dice is wrecked.",
        (Die(10), Die(8), Die(6), Die(4)),
        details=(
            "Dice come in five sizes: d4, d6, d8, d10 and d12. A chain is written like d4/d6/d8/d8/d8, and "
            "its largest die is its top die. Rolling that die to try something is a check.",
        ),
    )
    chances = listed(f"{percent(odds.check(Chain([die])).success)} on a d{die}" for die in LADDER)
    yield Rule(
        f"{TARGET} or more succeeds",
        f"The target never changes. Your chance is {chances}.",
        (Die(8, TARGET - 1), "close", Die(8, TARGET), "check"),
    )
    yield Rule(
        "A step up, a step down",
        "Advantage rolls the next larger die, and an impairment the next smaller, from d4 to d12. "
        "Several count as one, and any advantage cancels any impairment.",
        (Die(6), "chevron_left", Die(8), "chevron_right", Die(10)),
        details=_when(ruleset.help, "They change your own dice, never a helper's."),
    )
    if ruleset.criticals:
        yield Rule(
            "Criticals",
            f"The highest face, on anything but a d4, adds {_damage_dice(ruleset.critical_dice)}. "
            "A 1 leaves your mech exposed.",
            (Die(8, 1), Die(8, 8, "critical")),
            details=("These are a critical success and a critical failure. Go by the die that you rolled.",),
        )
    yield Rule(
        "Ammunition and repair kits",
        "Each has a usage die, rolled after every use. On a 1 or 2 it shrinks a step, and a d4 runs out.",
        ("ammo", Die(8, 2), "chevron_right", Die(6)),
        details=(
            "A usage die may be as big as a d20. It is rolled hit or miss, and the use that empties it "
            "still counts.",
        ),
    )


def _mechs(ruleset: Ruleset) -> Iterator[Rule]:
    yield Rule(
        "A core and its limbs",
        "Every mech has a core, two arms and a mobility part, and may have "
        f"{count(ruleset.max_extras, 'extra')}. All but the core are its limbs.",
        ("core", "left_arm", "mobility", "extra"),
    )
    yield Rule(
        "Squads",
        f"A squad is {ruleset.min_mechs} to {ruleset.max_mechs} mechs, worth up to {ruleset.budget} points. "
        "Build your own in the hangar.",
        ("repair",),
        details=("Before the battle you may rearrange your mechs on your spawn cells.",),
    )


def _turns(ruleset: Ruleset) -> Iterator[Rule]:
    second = " Round 2 has no roll, and reverses the order of round 1." * ruleset.second_round_reversed
    yield Rule(
        "Initiative",
        "As a round opens, each side rolls its best core. The highest goes first, and ties roll again."
        + second,
        (Die(10, 7), Die(8, 4)),
        details=(
            "Sides play from the highest face down, and those that tie roll again among themselves.",
            *_when(
                ruleset.second_round_reversed,
                "While the squads close in, moving last is an advantage, so each side gets it once.",
            ),
        ),
    )
    yield Rule(
        "One mech at a time",
        "Sides take turns to activate one mech, until every mech has gone."
        + " In round 1 the order turns back at each end: A, B, B, A, A, B." * ruleset.first_round_turns_back,
        ("swap",),
        details=(
            "Each side picks a mech that has not gone yet. A side with none left to pick is skipped.",
            "Until a die is rolled or the activation ends, you can undo what you did in it.",
        ),
    )
    yield Rule(
        "Each part acts once",
        "In any order: move with the legs, attack with each weapon, and do one thing with the core. "
        "An arm shot off is an action lost.",
        ("mobility", "left_arm", "right_arm", "core"),
        details=(
            "A sensor's action is to spot. Skip any action that you like.",
            "A mech with extra wings still moves only once, with the part of your choice.",
        ),
    )
    moves = listed(f"{die // ruleset.faces_per_move} for a d{die}" for die in LADDER)
    yield Rule(
        "Moving",
        f"The top mobility die gives movement points: {moves}. You can walk through allies, but not enemies. "
        f"Wings pass over anything. Wrecked mobility crawls {count(ruleset.crawl, 'cell')}.",
        ("move",),
        details=(
            "Steps go along rows and columns, never diagonally, and you must stop on an empty cell.",
            "You choose where to stop, and the mech takes the way with the fewest hazards, then the "
            "cheapest.",
            "Wings pay 1 a cell and fly over enemies too. They cannot land on a wall, and check for a "
            "hazard only when they land on one.",
            "A crawl ignores what the ground costs, but treads still cannot enter what is closed to them. "
            "Wrecked wings crawl like legs, and hazard checks fail without a roll.",
        ),
    )


def _attacking(ruleset: Ruleset) -> Iterator[Rule]:
    yield Rule(
        "1. Aim at a part",
        "Pick a weapon, an enemy in sight and one of its parts. The core is closed to you until another "
        f"part of that mech is wrecked. Only walls{' and smoke' * ruleset.weapon_effects} block sight.",
        ("attack",),
        details=(
            "The enemy must be within the weapon's reach, and the part must be working.",
            "Sight runs between the centres of two cells, and is the same both ways. The line may touch "
            "the corner of a wall, but cannot slip between two walls that meet at a corner.",
            "A shot is any attack that is not melee.",
        ),
    )
    yield Rule(
        "2. Mind the range",
        "Count cells with no diagonals. Nearer or farther than the weapon's best range, roll a smaller die.",
        ("ranged", "impairment"),
    )
    pushing = " Then you may push." if ruleset.pushing else ""
    yield Rule("3. Roll", f"Roll the weapon's top die. Under {TARGET} is a miss.{pushing}", (Die(8, 5),))
    yield Rule(
        "4. The defender answers",
        "A shield may block, and mobility may dodge in melee or in cover: whichever has the larger die. "
        f"It must beat your total. A shield that blocks takes {_damage_dice(ruleset.shield_dice)}."
        + " It guards its own mech, and allies in the next cells."
        * (not ruleset.guard_action),
        (Die(8, 5), "shield", Die(6, 6)),
        details=(
            "There is one such roll at most, once you are committed. It stops even a critical hit, and a "
            "tie goes to you.",
            "Of all the shields and mobility that could answer, the largest top die does. If they tie, one "
            "that an ability improves goes first, and then the dodge.",
            "Dodging costs nothing. A shot cannot be dodged from cover that a spot has stripped.",
            "A shield that blocks soaks dice of that attack's size, and nothing is left over for the core.",
        ),
    )
    yield Rule(
        "5. Roll damage",
        "Each weapon has a number of damage dice, all the size of its top die. "
        f"Add {ruleset.exposed_dice} against an exposed mech, "
        f"and take away {ruleset.cover_dice} for a shot into cover, but always roll one.",
        (Die(8, 3), "plus", Die(8, 4)),
        details=(
            "Use the top die as it is now. Advantage and impairment do not change damage dice.",
            f"No hit rolls more than {MAX_DAMAGE_DICE}.",
        ),
    )


def _harm(ruleset: Ruleset) -> Iterator[Rule]:
    highest = ruleset.soak_order == "highest"
    first, second, third = (8, 8, 6) if highest else (4, 6, 8)
    yield Rule(
        "Dice soak damage",
        f"The part rolls its dice one by one, {'largest' if highest else 'smallest'} first, until they add "
        "up to the damage. Every die rolled is lost, but the last is kept if the total goes over. "
        "Here 3, 2 and 5 soak 7 damage, and two dice are lost.",
        (Die(first, 3, "spent"), Die(second, 2, "spent"), Die(third, 5)),
        details=(
            "If the dice add up to exactly the damage, the last is lost too. If the first die alone goes "
            "over, the hit costs nothing.",
        ),
    )
    if ruleset.wear:
        yield Rule(
            "Wear",
            f"No hit takes more than {count(ruleset.wear_dice, 'die', 'dice')} from a part. If an arm "
            "survives that, the rest of the damage goes to the other arm, and then to the core.",
            (Die(10, state="lost"), Die(8, state="lost"), Die(6), Die(4)),
            details=("If mobility or an extra survives, the rest is lost. Small weapons waste least there.",),
        )
    yield Rule(
        "Wrecked and breached",
        "A part with no dice is wrecked for good, and damage left over goes to the core. The mech is now "
        "breached: anyone may aim at its core.",
        (Die(4, state="lost"), Die(6, state="lost"), "breached"),
        details=(
            "A wrecked part cannot act, be aimed at or be mended. The damage that is left over is called "
            "overflow.",
        ),
    )
    yield Rule(
        "Out",
        "A mech with a wrecked core is out. What is left of it is cover.",
        ("skull",),
        details=(
            f"A mech is also out when {'its pilot dies or faints, or ' * ruleset.pilots}its side concedes.",
            "Anyone can enter its cell, whatever the ground was before.",
        ),
    )


def _effects(ruleset: Ruleset) -> Iterator[Rule]:
    if ruleset.weapon_effects:
        powers = listed(f"{power} for a d{die}" for power, die in enumerate(LADDER) if power)
        yield Rule(
            "Effects wear too",
            f"An effect's power, N, is read from the weapon's top die: {powers}. A d4 has none.",
            (Die(8), "knockback", Die(6)),
            details=(
                "A shield with an effect can strike the next cell. Items and abilities can add effects.",
            ),
        )
    for name, words in EFFECTS.items():
        if words.rule and (ruleset.weapon_effects or not effect_types()[name].measure):
            yield Rule(words.name, effect_rule(name, ruleset), (words.icon or name,), in_table=True)


def _pushing_and_aid(ruleset: Ruleset) -> Iterator[Rule]:
    if ruleset.pushing:
        yield Rule(
            "Push a roll",
            "After you see an attack roll, you may throw away the weapon's largest die to roll the next one "
            "and add it. "
            + "The size of the die thrown away is added to the damage, except to a shot into cover. "
            * ruleset.push_adds_damage
            + "Push again as long as two dice remain.",
            (Die(10, 2, "spent"), "plus", Die(8, 5)),
            details=(
                "Only attacks can be pushed, and that includes a success.",
                "The added die has no advantage or impairment.",
                "A cannon with d4/d6/d8/d10 rolls a 3. You push: the d10 is gone, and the d8 shows 2. That "
                f"makes 5, a hit, and its damage dice are now d8s{', plus 10' * ruleset.push_adds_damage}.",
            ),
        )
        yield Rule(
            "The price",
            "The die is gone, hit or miss. Damage uses the top die that is left, the roll is never critical, "
            "and your mech is exposed. You choose before the defender rolls.",
            ("push", "exposed"),
            details=_when(
                ruleset.criticals and ruleset.items,
                "It is no critical failure either, so pushing two 1s saves the item.",
            ),
        )
        if ruleset.glancing_dice:
            yield Rule(
                "Glancing hits",
                "A pushed 3 hits at full strength. A pushed 1 or 2 only glances, and rolls no more than "
                f"{_damage_dice(ruleset.glancing_dice)}.",
                (Die(8, 3), Die(8, 2), Die(8, 1)),
                details=(
                    "What counts is the roll before any push. The limit holds whatever else adds dice."
                    + " The push adds no damage." * ruleset.push_adds_damage,
                ),
            )
    if ruleset.items:
        breaking = " A critical failure breaks the item." if ruleset.criticals else ""
        yield Rule(
            "Items",
            f"An item that fits the roll lets you roll twice. A mech holds one for each core die.{breaking}",
            ("item", Die(8, 3), Die(8, 6)),
            details=(
                "As the core loses dice, items fall off the end of the list.",
                "You may decline an item or help.",
            ),
        )
    if ruleset.help:
        yield Rule(
            "Help",
            "An ally that is spotting your target may roll its die beside yours. If you miss, both mechs are "
            "exposed. A roll takes an item or help, never both.",
            ("spot", Die(8, 2), Die(10, 7)),
            details=(
                "The die is that of the part which spotted, and it helps as often as you like. With "
                "several spotters, the largest die helps.",
            ),
        )
    if ruleset.items or ruleset.help:
        criticals = (
            f" A single 1 spoils the pair, two 1s are a critical failure, and a double of {TARGET} or more "
            "is a critical success."
        )
        yield Rule(
            "Reading two dice",
            f"Keep the higher face.{criticals if ruleset.criticals else ''}",
            (Die(8, 5), Die(8, 5)),
            details=_when(
                ruleset.criticals,
                "A spoilt pair counts as 1, however good the other die is. So a small helper can do more "
                "harm than good.",
                "Such a double is a critical success even on d4s, and no other pair is one.",
            ),
        )


def _terrain(ruleset: Ruleset) -> Iterator[Rule]:
    details = {
        "high": ("From one high cell to the next costs the same as open ground.",),
        "hazard": (
            "It is checked at each one that you enter, and not for standing still or leaving.",
            *_when(ruleset.items, "An item that fits is always used."),
            "Whatever a failure costs, the mech finishes its move unless it is out.",
        ),
    }
    for terrain in TERRAINS:
        text = describe_terrain(terrain, ruleset)
        yield Rule(TERRAIN_NAMES[terrain], text, terrain=terrain, details=details.get(terrain, ()))


def _other_actions(ruleset: Ruleset) -> Iterator[Rule]:
    whose = "A spot" if ruleset.core_spot_strips_cover else "A sensor's spot"
    if ruleset.guard_action:
        yield Rule(
            "Guard, with a shield",
            "A shield guards its own mech, unless you turn it to an ally in the next cell. That lasts until "
            "your mech's next activation.",
            ("guard",),
            details=(
                "A shield may answer every attack on the mech that it guards. Whenever the ally is not "
                "adjacent, it guards its own mech.",
            ),
        )
    yield Rule(
        "Spot, with the core or a sensor",
        "Mark an enemy in sight until your mech's next activation. Indirect weapons can hit it over walls"
        f"{', and your other mechs can take your help against it' if ruleset.help else ''}. "
        f"{whose} also strips its cover.",
        ("spot",),
        details=(
            "A spot works at any distance, and holds in sight or not. It ends early if the spotter is out, "
            "or loses the sensor that it used.",
            "Every side gains from indirect fire and stripped cover.",
            *_when(ruleset.help, "Only the spotter's own side can take its help."),
        ),
    )
    yield Rule(
        "Repair, with the core",
        f"Roll the core. On {TARGET} or more, a working limb of this mech or its neighbour gets its smallest "
        "lost die back. It takes a repair kit.",
        ("repair",),
        details=(
            "The neighbour must be an ally. Cores cannot be repaired.",
            *_when(ruleset.pushing, "A die that was lost to a push can come back too."),
            "The kit's usage die is rolled whether it works or not.",
        ),
    )
    yield Rule(
        "Ram, with the core",
        f"A melee attack with {_damage_dice(ruleset.ram_dice)}, "
        + ("so no mech is ever harmless." if ruleset.ram_while_armed else "for a mech with no weapon left."),
        ("ram",),
        details=(
            "It rolls the core's chain against an adjacent enemy.",
            *_when(
                ruleset.pushing,
                f"Pushing it spends the core's dice{', and adds no damage' * ruleset.push_adds_damage}.",
            ),
        ),
    )


def _pilots(ruleset: Ruleset) -> Iterator[Rule]:
    if not ruleset.pilots:
        return
    yield Rule(
        "Stunts squeeze the pilot",
        "As the core's action, roll a stat. 1-2 is a disaster, and the stat's die shrinks. 3-4 is a setback: "
        "a small gain, and your mech is exposed. 5 or more succeeds.",
        (Die(8, 2), Die(8, 4), Die(8, 7)),
        details=(
            "STR, DEX and WIL are one die each. A new pilot has d6/d6/d8, d4/d8/d8 or d4/d6/d10, in any "
            "order.",
            "Nothing can improve or impair the roll, and stats never grow back.",
        ),
    )
    collapses = {"str": "dies, and the mech is out", "dex": "faints, and the mech is out", "wil": "is dazed"}
    details = {
        "str": ("The overdrive lasts for this activation, and a miss does not use it up.",),
        "dex": (
            "Round its points down, and take it before or after the usual move.",
            "A crawling mech's dash is one more crawl.",
        ),
        "wil": (
            "A success impairs every check of that activation. A setback waits for the next attack, "
            "whenever that is.",
            "A dazed pilot stays so.",
        ),
    }
    for stat in STATS:
        yield Rule(
            f"{STAT_NAMES[stat]}: {STUNT_NAMES[stat]}",
            f"{describe_stunt(stat, ruleset)} Below d4, the pilot {collapses[stat]}.",
            (STUNT_NAMES[stat].lower(),),
            details=details[stat],
        )
    if ruleset.shaken:
        yield Rule(
            "Shaken",
            "When a hit costs the core dice, the pilot rolls a random stat. Only a disaster matters.",
            ("core", "dazed"),
            details=(
                "It happens whenever harm takes dice from a core and leaves it working. The stat is one of "
                "those that remain, and shrinks on a 1 or 2.",
            ),
        )
    yield Rule(
        "Abilities",
        f"A pilot has {ruleset.abilities}. One that fits a roll makes its die a step larger.",
        ("advantage",),
        details=("Each gives advantage on one kind of roll, such as shots taken before moving.",),
    )


def _conditions(ruleset: Ruleset) -> Iterator[Rule]:
    icons = {"breached": "breached", "exposed": "exposed", "guarded": "guarded"}
    icons |= {"covered": "cover", "spotted": "spotted", "uncovered": "sensor"}
    if ruleset.pilots:
        icons |= {"activation_jammed": "jammed", "dazed": "dazed"}
    details = {
        "exposed": (
            *_when(ruleset.pushing, "A push exposes a mech."),
            *_when(ruleset.criticals, "A critical failure exposes a mech, on any check."),
            *_when(
                ruleset.help,
                "A miss with help exposes the attacker and the spotter. Being stopped by the defender is "
                "not a miss.",
            ),
            *_when(ruleset.pilots, "A setback on its own stunt exposes a mech."),
            "A mech with no working mobility is exposed all the time.",
        ),
        "dazed": (f"{'Items and sensors' if ruleset.items else 'Sensors'} still work.",),
    }
    for status, icon in icons.items():
        yield Rule(*STATUSES[status], (icon,), details=details.get(status, ()))


def _winning(ruleset: Ruleset) -> Iterator[Rule]:
    chosen = [tag_of(objective) for objective in ruleset.objectives]
    yield from (words.rule(ruleset) for name, words in OBJECTIVES.items() if name in chosen and words.rule)
    yield Rule(
        f"Or lead after round {ruleset.round_limit}",
        "The most points win. If those are level, the side that has kept the largest share of its dice, "
        "counted by their sizes, wins. Otherwise it is a draw.",
        ("end_turn",),
        details=(
            "Add up the sides of all the dice on a squad's surviving mechs, and compare that with what it "
            "began with.",
        ),
    )
    yield Rule(
        "Conceding",
        "You can concede at any time, and any other sides fight on.",
        ("close",),
        details=_when(
            ruleset.pushing, "An attack by you or on you that is waiting for a push comes to nothing."
        ),
    )
