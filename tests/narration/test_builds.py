import pytest
from msgspec.structs import replace

from dicemech.game.battle.loadout import Loadout
from dicemech.game.battle.squad import Ability, Item
from dicemech.game.content.library import Library
from dicemech.game.narration.builds import idle_perks, strike, why_unusable
from tests.battle.support import gun, launcher, mech, shield

RULES = replace(Library.open().ruleset, criticals=True, critical_dice=1, ram_while_armed=False)
RIFLE = replace(gun(), band=(1, 4), reach=6, damage=2)


def gunner(*abilities, **parts):
    design = mech(**{"left_arm": RIFLE, "right_arm": RIFLE} | parts)
    return replace(
        design, core=replace(design.core, usage=0), pilot=replace(design.pilot, abilities=abilities)
    )


def test_a_strike_counts_misses_criticals_and_only_the_abilities_that_always_fit():
    # A d8 hits on five faces with two dice of 4.5 each, and one of those faces adds a third.
    plain = (5 / 8, (5 * 2 + 1) / 8 * 4.5)
    for fits, figures in ((("shot", "still"), plain), (("shot",), (7 / 10, (7 * 2 + 1) / 10 * 4.5))):
        assert strike(Loadout(gunner(Ability("Eye", fits)), RULES), "right_arm", 8) == pytest.approx(figures)


@pytest.mark.parametrize(
    ("fits", "reason", "cure"),
    [
        (("block",), "it has no shield", shield()),
        (("blast",), "none of its weapons makes blasts", launcher()),
        (("shot", "close"), "none of its weapons makes shots from too close", replace(RIFLE, band=(2, 4))),
        (
            ("melee", "moved"),
            "it has no melee weapon, and rams only when disarmed",
            replace(RIFLE, melee=True),
        ),
    ],
)
def test_a_perk_is_of_no_use_until_a_part_gives_it_a_roll(fits, reason, cure):
    perk = Ability("Knack", fits)
    assert idle_perks(gunner(perk), RULES) == [f"No use for Knack: {reason}."]
    assert idle_perks(gunner(perk, left_arm=cure), RULES) == []
    assert idle_perks(gunner(perk), replace(RULES, pilots=False)) == []


@pytest.mark.parametrize("fits", [("shot", "far"), ("ram",), ("dodge",), ("initiative",), ("breached",)])
def test_a_perk_that_depends_on_the_battle_is_not_warned_of(fits):
    assert why_unusable(Item("Charm", fits), gunner(), RULES) == ""
