"""The rules as short illustrated entries, with every number and switch read from a ruleset."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from dicemech.game.battle.board import TERRAINS, Terrain
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import STATS
from dicemech.rules import LADDER, TARGET, Chain, odds

from .words import (
    STAT_NAMES,
    STATUSES,
    STUNT_NAMES,
    TERRAIN_NAMES,
    count,
    describe_stunt,
    describe_terrain,
    listed,
    percent,
)


@dataclass(frozen=True)
class Die:
    sides: int
    face: int | None = None
    state: Literal["normal", "lost", "spent", "dimmed", "critical"] = "normal"


@dataclass(frozen=True)
class Rule:
    heading: str
    text: str
    picture: tuple[Die | str, ...] = ()  # dice, and the names of icons
    terrain: Terrain | None = None


def rulebook(ruleset: Ruleset) -> dict[str, list[Rule]]:
    """By topic. A rule that is switched off is left out."""
    topics = {
        "Dice": _dice,
        "Taking turns": _turns,
        "Attacking": _attacking,
        "Harm": _harm,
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


def _dice(ruleset: Ruleset) -> Iterator[Rule]:
    yield Rule(
        "Every part is a chain of dice",
        "A part rolls the largest die in its chain, and loses dice when it is hurt. So a battered part is a "
        "clumsy one, and a part with no dice is wrecked.",
        (Die(10), Die(8), Die(6), Die(4)),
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
    )
    if ruleset.criticals:
        yield Rule(
            "Criticals",
            f"The highest face, on anything but a d4, adds {_damage_dice(ruleset.critical_dice)}. "
            "A 1 leaves your mech exposed.",
            (Die(8, 1), Die(8, 8, "critical")),
        )
    yield Rule(
        "Ammunition and repair kits",
        "Each has a usage die, rolled after every use. On a 1 or 2 it shrinks a step, and a d4 runs out.",
        ("ammo", Die(8, 2), "chevron_right", Die(6)),
    )


def _turns(ruleset: Ruleset) -> Iterator[Rule]:
    second = " Round 2 has no roll, and reverses the order of round 1." * ruleset.second_round_reversed
    yield Rule(
        "Initiative",
        "As a round opens, each side rolls its best core. The highest goes first, and ties roll again."
        + second,
        (Die(10, 7), Die(8, 4)),
    )
    yield Rule(
        "One mech at a time", "Sides take turns to activate one mech, until every mech has gone.", ("swap",)
    )
    yield Rule(
        "Each part acts once",
        "In any order: move with the legs, attack with each weapon, and do one thing with the core. "
        "An arm shot off is an action lost.",
        ("mobility", "left_arm", "right_arm", "core"),
    )
    moves = listed(f"{die // ruleset.faces_per_move} for a d{die}" for die in LADDER)
    yield Rule(
        "Moving",
        f"The top mobility die gives movement points: {moves}. You can walk through allies, but not enemies. "
        f"Wings pass over anything. Wrecked mobility crawls {count(ruleset.crawl, 'cell')}.",
        ("move",),
    )


def _attacking(ruleset: Ruleset) -> Iterator[Rule]:
    yield Rule(
        "1. Aim at a part",
        "Pick a weapon, an enemy in sight and one of its parts. The core is closed to you until another "
        "part of that mech is wrecked. Only walls block sight.",
        ("attack",),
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
        f"It must beat your total. A shield that blocks takes {_damage_dice(ruleset.shield_dice)}.",
        (Die(8, 5), "shield", Die(6, 6)),
    )
    yield Rule(
        "5. Roll damage",
        "Each weapon has a number of damage dice, all the size of its top die. "
        f"Add {ruleset.exposed_dice} against an exposed mech, "
        f"and take away {ruleset.cover_dice} for a shot into cover, but always roll one.",
        (Die(8, 3), "plus", Die(8, 4)),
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
    )
    yield Rule(
        "Wrecked and breached",
        "A part with no dice is wrecked for good, and damage left over goes to the core. The mech is now "
        "breached: anyone may aim at its core.",
        (Die(4, state="lost"), Die(6, state="lost"), "breached"),
    )
    yield Rule("Out", "A mech with a wrecked core is out. What is left of it is cover.", ("skull",))
    yield Rule(
        "Blasts",
        f"A blast aims at nothing. It rolls {_damage_dice(ruleset.blast_dice)} against every working part, "
        "and against the core if the mech was already breached. Nothing is left over.",
        ("artillery",),
    )


def _pushing_and_aid(ruleset: Ruleset) -> Iterator[Rule]:
    if ruleset.pushing:
        yield Rule(
            "Push a roll",
            "After you see an attack roll, you may throw away the weapon's largest die to roll the next one "
            "and add it. Push again as long as two dice remain.",
            (Die(10, 2, "spent"), "plus", Die(8, 5)),
        )
        yield Rule(
            "The price",
            "The die is gone, hit or miss. Damage uses the top die that is left, the roll is never critical, "
            "and your mech is exposed. You choose before the defender rolls.",
            ("push", "exposed"),
        )
        if ruleset.glancing_dice:
            yield Rule(
                "Glancing hits",
                "A pushed 3 hits at full strength. A pushed 1 or 2 only glances, and rolls no more than "
                f"{_damage_dice(ruleset.glancing_dice)}.",
                (Die(8, 3), Die(8, 2), Die(8, 1)),
            )
    if ruleset.items:
        breaking = " A critical failure breaks the item." if ruleset.criticals else ""
        yield Rule(
            "Items",
            f"An item that fits the roll lets you roll twice. A mech holds one for each core die.{breaking}",
            ("item", Die(8, 3), Die(8, 6)),
        )
    if ruleset.help:
        yield Rule(
            "Help",
            "An ally that is spotting your target may roll its die beside yours. If you miss, both mechs are "
            "exposed. A roll takes an item or help, never both.",
            ("spot", Die(8, 2), Die(10, 7)),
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
        )


def _terrain(ruleset: Ruleset) -> Iterator[Rule]:
    for terrain in TERRAINS:
        yield Rule(TERRAIN_NAMES[terrain], describe_terrain(terrain, ruleset), terrain=terrain)


def _other_actions(ruleset: Ruleset) -> Iterator[Rule]:
    whose = "A spot" if ruleset.core_spot_strips_cover else "A sensor's spot"
    yield Rule(
        "Guard, with a shield",
        "A shield guards its own mech, unless you turn it to an ally in the next cell. That lasts until "
        "your mech's next activation.",
        ("guard",),
    )
    yield Rule(
        "Spot, with the core or a sensor",
        "Mark an enemy in sight until your mech's next activation. Indirect weapons can hit it over walls"
        f"{', and your other mechs can take your help against it' if ruleset.help else ''}. "
        f"{whose} also strips its cover.",
        ("spot",),
    )
    yield Rule(
        "Repair, with the core",
        f"Roll the core. On {TARGET} or more, a working limb of this mech or its neighbour gets its smallest "
        "lost die back. It takes a repair kit.",
        ("repair",),
    )
    yield Rule(
        "Ram, with the core",
        f"A melee attack with {_damage_dice(ruleset.ram_dice)}, so no mech is ever harmless.",
        ("ram",),
    )


def _pilots(ruleset: Ruleset) -> Iterator[Rule]:
    if not ruleset.pilots:
        return
    yield Rule(
        "Stunts squeeze the pilot",
        "As the core's action, roll a stat. 1-2 is a disaster, and the stat's die shrinks. 3-4 is a setback: "
        "a small gain, and your mech is exposed. 5 or more succeeds.",
        (Die(8, 2), Die(8, 4), Die(8, 7)),
    )
    collapses = {"str": "dies, and the mech is out", "dex": "faints, and the mech is out", "wil": "is dazed"}
    for stat in STATS:
        yield Rule(
            f"{STAT_NAMES[stat]}: {STUNT_NAMES[stat]}",
            f"{describe_stunt(stat, ruleset)} Below d4, the pilot {collapses[stat]}.",
            (STUNT_NAMES[stat].lower(),),
        )
    yield Rule(
        "Shaken",
        "When a hit costs the core dice, the pilot rolls a random stat. Only a disaster matters.",
        ("core", "dazed"),
    )
    yield Rule(
        "Abilities",
        f"A pilot has {ruleset.abilities}. One that fits a roll makes its die a step larger.",
        ("advantage",),
    )


def _conditions(ruleset: Ruleset) -> Iterator[Rule]:
    icons = {"breached": "breached", "exposed": "exposed", "guarded": "guarded"}
    icons |= {"covered": "cover", "spotted": "spotted", "uncovered": "sensor"}
    if ruleset.pilots:
        icons |= {"activation_jammed": "jammed", "dazed": "dazed"}
    for status, icon in icons.items():
        yield Rule(*STATUSES[status], (icon,))


def _winning(ruleset: Ruleset) -> Iterator[Rule]:
    yield Rule("Be the last side standing", "Put every enemy mech out of the fight.", ("skull",))
    yield Rule(
        f"Or score {count(ruleset.points_to_win, 'point')}",
        "At the end of a round, the side with the most mechs in the zone scores one. A tie scores nothing.",
        ("zone",),
    )
    yield Rule(
        f"Or lead after round {ruleset.round_limit}",
        "The most points win. If those are level, the side that has kept the largest share of its dice, "
        "counted by their sizes, wins. Otherwise it is a draw.",
        ("end_turn",),
    )
    yield Rule(
        "Squads",
        f"A squad is {ruleset.min_mechs} to {ruleset.max_mechs} mechs, worth up to {ruleset.budget} points. "
        "Build your own in the hangar.",
        ("repair",),
    )
