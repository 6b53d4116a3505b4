"""The rulebook's tables match the standard ruleset. When one fails, correct the prose above it too."""

import re

from msgspec.structs import asdict

from dicemech.game.content.library import Library
from tests.manual import table


def test_every_switch_and_number_of_play_is_listed_with_its_value():
    listed = {
        key: value.strip("`")
        for keys, value, _ in table("rules.md", "Key")
        for key in re.findall(r"`(\w+)`", keys)
    }
    standard = {key: str(value).lower() for key, value in asdict(Library.open().ruleset).items()}
    for elsewhere in ("name", "budget", "prices", "min_part_dice", "legs", "treads"):
        del standard[elsewhere]
    assert listed == standard


def test_the_costs_of_ground():
    ruleset = Library.open().ruleset
    for column, costs in enumerate((ruleset.legs, ruleset.treads), 1):
        listed = {row[0].lower(): int(row[column].replace("no", "0")) for row in table("rules.md", "Ground")}
        assert listed == asdict(costs) | {"wall": 0}
