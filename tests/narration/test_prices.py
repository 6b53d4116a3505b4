import re

from msgspec.structs import replace

from dicemech.game.content.library import Library
from dicemech.game.narration.prices import price_words
from dicemech.rules import Chain

LIBRARY = Library.open()


def test_the_shares_of_a_price_add_up_to_it():
    for part in LIBRARY.parts.values():
        for dice in ((4, 4, 4), (10,) * 9):
            fitted = replace(part, chain=Chain(dice))
            shares = re.findall(r"(\d+) for", price_words(fitted, LIBRARY.ruleset))
            assert sum(map(int, shares)) == LIBRARY.ruleset.part_cost(fitted)


def test_only_a_long_core_pays_for_its_length():
    core = LIBRARY.parts["medium_core"]
    seven, eight = (price_words(replace(core, chain=Chain((8,) * each)), LIBRARY.ruleset) for each in (7, 8))
    assert "seven" not in seven
    assert f"{LIBRARY.ruleset.prices.eighth_core_die} for having more than seven dice" in eight
