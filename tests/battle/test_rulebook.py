"""The manual's rules are the game's rulebook, and both follow the ruleset."""

import re

import pytest
from msgspec.structs import asdict, replace

from dicemech.game.battle.ruleset import Costs, Ruleset
from dicemech.game.battle.tagged import tag_of
from dicemech.game.battle.vocabulary import objective_types
from dicemech.game.content.library import Library
from dicemech.game.narration.rulebook import rulebook
from dicemech.game.narration.vocabulary import EFFECTS, OBJECTIVES
from tests.manual import page, table
from tests.rules_page import rules_page

CHAIN_LIMITS = "min_part_dice", "max_limb_dice", "max_core_dice"  # on the page about making mechs


def test_every_switch_and_number_of_play_is_listed_with_its_value():
    listed = {
        key: value.strip("`")
        for keys, value, _ in table("rules.md", "Key")
        for key in re.findall(r"`(\w+)`", keys)
    }
    ruleset = Library.open().ruleset
    standard = {key: str(value).lower() for key, value in asdict(ruleset).items()}
    standard["objectives"] = ", ".join(map(tag_of, ruleset.objectives))
    for elsewhere in ("name", "budget", "prices", *CHAIN_LIMITS, "legs", "treads"):
        del standard[elsewhere]
    assert listed == standard


def test_the_page_is_the_games_own_rulebook():
    assert page("rules.md") == rules_page(), "run python -m tests.rules_page"


def test_every_effect_and_objective_has_its_rule():
    ruleset = Library.open().ruleset
    rules = [rule for topic in rulebook(ruleset).values() for rule in topic]
    for name in objective_types():
        assert OBJECTIVES[name].rule(ruleset) in rules
    for name, words in EFFECTS.items():
        assert any(rule.heading.startswith(words.name) for rule in rules), name


@pytest.mark.parametrize(
    "key", [key for key in Ruleset.__struct_fields__ if key not in ("name", "prices", *CHAIN_LIMITS)]
)
def test_the_rulebook_shows_a_rulesets_own_value(key):
    standard = Library.open().ruleset
    value = getattr(standard, key)
    if isinstance(value, Costs):
        others = [replace(value, **{ground: 9}) for ground in asdict(value)]
    elif key == "objectives":
        others = [value[:1]]
    else:
        others = [not value if isinstance(value, bool) else "lowest" if key == "soak_order" else value + 2]
    for other in others:
        assert rulebook(replace(standard, **{key: other})) != rulebook(standard)
