"""The words for each effect and objective. A new one adds its entry here, and a test asks for it."""

from collections.abc import Callable
from typing import NamedTuple

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.tagged import tag_of
from dicemech.game.battle.traits import AnyEffect
from dicemech.game.battle.vocabulary import effect_types

from .grammar import count
from .rule import Rule


class EffectWords(NamedTuple):
    name: str
    does: str  # in a few words, with {power} for as many cells, rounds or dice as it has
    rule: str = ""  # its row in the rulebook's table, with the same
    icon: str = ""  # if it has none of its own name


class ObjectiveWords(NamedTuple):
    ending: str  # it follows "wins"
    rule: Callable[[Ruleset], Rule] | None = None
    # For one that scores each round:
    scores: str = ""  # it follows a side's name
    tied: str = ""
    empty: str = ""
    briefing: str = ""  # it follows "Win", if the ending says too little
    failed: str = ""  # the other team's ending, for one that can fail


EFFECTS: dict[str, EffectWords] = {
    "blast": EffectWords(
        "Blast",
        "{blast_dice} on every part",
        "It aims at nothing, and rolls {blast_dice} of damage against each working limb, and the core if the "
        "mech was already breached. Nothing adds to that or takes from it, and nothing is left over.",
        "artillery",
    ),
    "knockback": EffectWords(
        "Knockback",
        "drives the target back {power}",
        "A hit drives the target back {power}, along the row or column nearest to the blow. If anything "
        "stops it, its mobility takes 2 damage dice, as does that of a mech that it hits, and a cracked wall "
        "breaks. A hazard stops it with a d{hazard_die} blast.",
    ),
    "pull": EffectWords(
        "Pull",
        "drags the target {power} nearer",
        "A hit drags the target {power} towards you. Obstacles and hazards are as for knockback.",
    ),
    "charge": EffectWords(
        "Charge",
        "rushes in from {power} farther off",
        "Attack from up to {power} beyond your reach, and rush in first, even after moving. It takes working "
        "mobility and a direct way with no hazard.",
    ),
    "pierce": EffectWords(
        "Pierce",
        "harms any mech up to {power} behind the target",
        "A hit carries on for {power}, or to a wall. Each mech there, friend or enemy, takes 3 damage dice "
        "on the arm with more dice.",
    ),
    "splash": EffectWords(
        "Splash",
        "blasts friend and enemy within {power} of the target",
        "A hit is a d{hazard_die} blast on every other mech within {power} of the target, your own included.",
    ),
    "smoke": EffectWords(
        "Smoke",
        "hides the attacker for {power}",
        "Hit or miss, smoke fills your cell and those beside it for {power}, counting this one. Nobody sees "
        "into, out of or through it, except to the next cell.",
    ),
    "fire": EffectWords(
        "Fire",
        "sets the ground round the target alight for {power}",
        "A hit makes hazards of the target's cell and those beside it for {power}, counting this one. "
        "Burning cover gives none, and water does not burn.",
    ),
    "demolish": EffectWords(
        "Demolish",
        "flattens {power} of cover or cracked wall",
        "A hit flattens up to {power} of cover or cracked wall, under and beside the target. A weapon that "
        "has this effect itself also fires through cracked walls, which fall to rough ground.",
    ),
    "held_shot": EffectWords(
        "Held shot",
        "if unused, fires {power} at an enemy that moves",
        "If unused, the weapon waits until your next activation, and fires {power} at the mobility of the "
        "first enemy that it sees move within its best range. It rolls its plain top die, only the mover's "
        "own shield answers, and a move draws one such shot at most.",
    ),
}

_UNITS = {"cells": ("cell", "cells"), "rounds": ("round", "rounds"), "dice": ("damage die", "damage dice")}

OBJECTIVES: dict[str, ObjectiveWords] = {
    "elimination": ObjectiveWords(
        "as the last side standing",
        lambda ruleset: Rule(
            "Be the last side standing",
            "Put every enemy mech out of the fight"
            + (", or wreck all their weapons." if ruleset.disarmed_sides_lose else "."),
            ("skull",),
            details=("It wins at once. A side that is out cannot win, whatever it has scored.",),
        ),
        briefing="by putting every enemy mech out: wreck a limb, then the core",
    ),
    "zone": ObjectiveWords(
        "by holding the zone",
        lambda ruleset: Rule(
            f"Or score {count(ruleset.points_to_win, 'point')}",
            "At the end of a round, the side with the most mechs in the zone scores one. "
            "A tie scores nothing."
            + f" Scoring begins in round {ruleset.zone_opens}."
            * (ruleset.zone_opens > 1),
            ("zone",),
            details=(
                "It needs more mechs there than any other single side. "
                "The first side to reach the score wins.",
            ),
        ),
        scores="holds the zone",
        tied="The zone is tied",
        empty="The zone is empty",
        briefing="{points}: one each round for having most mechs in the amber zone",
    ),
    "hold": ObjectiveWords(
        "by holding its ground", scores="holds {place}", tied="{place} is tied", empty="{place} is empty"
    ),
    "escort": ObjectiveWords("by bringing its charge through", failed="by stopping the escort"),
    "exit": ObjectiveWords("by breaking out", failed="by stopping the breakout"),
    "survive": ObjectiveWords("by holding out", failed="by hunting the enemy down"),
    "destroy": ObjectiveWords("by destroying its target"),
    "defend": ObjectiveWords("by keeping its defences standing", failed="by breaking the defences"),
    "carry": ObjectiveWords("by carrying off the prize"),
}

# Each follows "wins".
ENDINGS: dict[str, str] = {
    **{name: words.ending for name, words in OBJECTIVES.items()},
    **{f"{name}_failed": words.failed for name, words in OBJECTIVES.items() if words.failed},
    "round_limit": "at the round limit",
    "concession": "by concession",
}


def effect_name(effect: AnyEffect) -> str:
    return EFFECTS[tag_of(effect)].name


def power_words(effect: str, power: int) -> str:
    """As in "2 cells"."""
    return count(power, *_UNITS[effect_types()[effect].measure])


def _filled(words: str, power: str, ruleset: Ruleset) -> str:
    blast_dice = count(ruleset.blast_dice, "die", "dice")
    return words.format(power=power, blast_dice=blast_dice, hazard_die=ruleset.hazard_die)


def describe_effect(effect: AnyEffect, ruleset: Ruleset, built: int = 0, top: int = 0) -> str:
    """On a weapon with this top die as built, and this one now if it is worn. Without either, on any."""
    words, power = EFFECTS[tag_of(effect)], ""
    if effect.measure:
        given = getattr(effect, effect.measure)
        full, now = (effect.power(built, die) if built else given for die in (built, top or built))
        if built and not now:
            return f"{words.name}: {'worn away' if full else 'none on so small a die'}."
        power = (
            power_words(tag_of(effect), now)
            if now
            else f"1 to 4 {_UNITS[effect.measure][1]} (by the top die)"
        )
        power += f" (was {full})" if now < full else ""
    return f"{words.name}: {_filled(words.does, power, ruleset)}."


def effect_rule(name: str, ruleset: Ruleset) -> str:
    measure = effect_types()[name].measure
    return _filled(EFFECTS[name].rule, f"N {_UNITS[measure][1]}" if measure else "", ruleset)
