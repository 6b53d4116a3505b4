"""TOML that leans on no shipped number, so that tuning the game breaks no test."""

import pytest

from dicemech.game.content.library import Library
from dicemech.game.errors import InputError

# Every die costs 1.
PLAIN_RULES = [
    "budget=60",
    "min_mechs=2",
    "max_mechs=4",
    "min_part_dice=2",
    "max_extras=2",
    "abilities=3",
    *(f"prices.d{die}=1" for die in (4, 6, 8, 10, 12)),
    "prices.core_die=0",
    "prices.eighth_core_die=0",
    "prices.third_weapon=0",
    "prices.fourth_weapon=0",
    "prices.repeated_weapon=0",
    "prices.twin_weapon=0",
    "prices.fourth_mech=0",
    "max_limb_dice=24",
    "max_core_dice=24",
]

PIECES = """
[parts.hull]
kind = "core"
chain = "d4/d6"

[parts.pop_gun]
kind = "weapon"
chain = "d4/d8/d8/d8"
cost = 2
band = [2, 4]
reach = 6
damage = 2
usage = "d8"

[parts.stilts]
kind = "mobility"
chain = "d6/d6"

[items.charm]
fits = ["shot"]
cost = 1

[abilities.calm]
fits = ["still"]

[abilities.bold]
fits = ["melee", "moved"]

[abilities.wary]
fits = ["dodge"]
"""

MECH = """
core = "hull"
left_arm = "pop_gun"
right_arm = { extends = "pop_gun", chain = "d4/d10" }
mobility = "stilts"
items = ["charm"]
pilot = { name = "Zoé", str = "d4", dex = "d8", wil = "d8", abilities = ["calm", "bold", "wary"] }
"""

# Two mechs of 15 points.
SQUAD = f"""format = 1
name = "Café Crew"

[[mechs]]
name = "One"{MECH}
[[mechs]]
name = "Two"{MECH}{PIECES}"""


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def changed(text, *pairs):
    """With the first occurrence of each old text replaced."""
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def load_squad(folder, content=SQUAD, overrides=()):
    return Library.open(overrides=[*PLAIN_RULES, *overrides]).squad(written(folder / "crew.toml", content))


def refusal(load, *arguments, **options):
    with pytest.raises(InputError) as refused:
        load(*arguments, **options)
    return str(refused.value)
