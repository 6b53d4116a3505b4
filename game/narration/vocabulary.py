"""The words for each effect and objective. A new one adds its entry here, and a test asks for it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.tagged import AnyEffect, tag_of

from .grammar import count
from .rule import Rule


class EffectWords(NamedTuple):
    name: str
    does: Callable[[Any, Ruleset], str]  # in a few words, given the effect
    rule: Callable[[Ruleset], Rule] | None = None  # its entry in the rulebook


class ObjectiveWords(NamedTuple):
    ending: str  # it follows "wins"
    rule: Callable[[Ruleset], Rule] | None = None
    # For one that scores each round:
    scores: str = ""  # it follows a side's name
    tied: str = ""
    empty: str = ""
    briefing: str = ""  # it follows "Win", if the ending says too little


EFFECTS: dict[str, EffectWords] = {
    "blast": EffectWords(
        "Blast",
        lambda _, ruleset: f"{count(ruleset.blast_dice, 'die', 'dice')} on every part",
        lambda ruleset: Rule(
            "Blasts",
            f"A blast aims at nothing. It rolls {count(ruleset.blast_dice, 'damage die', 'damage dice')} "
            "against every working part, and against the core if the mech was already breached. "
            "Nothing is left over.",
            ("artillery",),
            details=(
                "It is rolled and answered like any other attack, and harms only its target. Damage is "
                "rolled separately for each part.",
                "Criticals, exposure, cover, glancing and overdrive do not change its damage.",
            ),
        ),
    ),
    "knockback": EffectWords(
        "Knockback",
        lambda effect, _: f"drives the target back {count(effect.cells, 'cell')}",
        lambda _: Rule(
            "Knockback",
            "A hammer's hit drives the target back a cell. If a wall, the map's edge or another mech is in "
            "the way, it stays put and its mobility takes one more damage die.",
            ("melee", "chevron_right", "mobility"),
            details=(
                "It comes after the hit's own damage. The die is the weapon's, and what is left over goes to "
                "the core. The mech that was in the way is not harmed.",
                "Ground that its main mobility could never enter, such as water for treads, stops it too.",
                "A mech that is driven into a hazard stops there, and checks for it.",
                "A weapon of your own may drive further or hurt more. From a distance, it drives along the "
                "row or the column, whichever the attack runs more along, and along the row on a diagonal.",
            ),
        ),
    ),
}

OBJECTIVES: dict[str, ObjectiveWords] = {
    "elimination": ObjectiveWords(
        "as the last side standing",
        lambda _: Rule(
            "Be the last side standing",
            "Put every enemy mech out of the fight.",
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
            "A tie scores nothing.",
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
}

# Each follows "wins".
ENDINGS: dict[str, str] = {
    **{name: words.ending for name, words in OBJECTIVES.items()},
    "round_limit": "at the round limit",
    "concession": "by concession",
}


def effect_name(effect: AnyEffect) -> str:
    return EFFECTS[tag_of(effect)].name


def describe_effect(effect: AnyEffect, ruleset: Ruleset) -> str:
    words = EFFECTS[tag_of(effect)]
    return f"{words.name}: {words.does(effect, ruleset)}."
