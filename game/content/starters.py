"""Commented files to start a squad or a ruleset from."""

import re

from .defaults import DEFAULT_RULES
from .search_path import DATA, RULESETS

_RULES_OPENING = f"""\
# A Dicemech ruleset. It works as it is: change what you like, then try
#   dicemech check THIS_FILE
#   dicemech sim --rules THIS_FILE
# Whatever you delete comes from the ruleset that this one extends.
format = 1
name = "House Rules"
extends = "{DEFAULT_RULES}"
"""
_RULES_CLOSING = """
# Parts, items and abilities can be changed for every squad, too. Take away the # to try it.
# [parts.rifle]
# chain = "d4/d6/d8/d10"
# damage = 4
# [item.scope]
# cost = 5
# [ability.fencer]
# fits = ["melee", "moved"]
"""


def starter_squad() -> str:
    return (DATA / "starters" / "squad.toml").read_text(encoding="utf-8")


def starter_rules() -> str:
    """Every value of the standard rules, with their comments."""
    standard = (RULESETS.shipped / f"{DEFAULT_RULES}.toml").read_text(encoding="utf-8")
    _, values = re.split(r"(?m)^name = .*\n", standard, maxsplit=1)
    return _RULES_OPENING + values + _RULES_CLOSING
