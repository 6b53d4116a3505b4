from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicemech.rules import LADDER, USAGE_LADDER, Chain, Damage, DiceError, parse_die

sizes = st.lists(st.sampled_from(LADDER), min_size=1, max_size=20)
almost_dice = st.text() | st.text("dD0123456789/,x+- \t²٣", max_size=20)


@pytest.mark.parametrize(
    "text",
    [
        "D4/D8/D8/D8",
        "d8 / d4 / d8 / d8",
        "d4, d8, d8, d8",
        "d4/3d8",
        "1d4 + 3xd8",
        "d4 3 x d8",
        "d4 3 × d8",
        " d4\\d8;d8\u00a0d8/ ",
        "ｄ４/3d8",
    ],
)
def test_spellings_of_one_chain(text):
    assert Chain(text) == Chain([4, 8, 8, 8])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no dice"),
        ("d4/d7", "no d7"),
        ("d20", "no d20"),
        ("d4/six", "'six' is not a die"),
        ("0d6", "not a die"),
        ("3 d8", "'3' is not a die"),
        ("101d6", "more than 100"),
        ("9" * 5000 + "d6", "not a die"),
    ],
)
def test_what_is_not_a_chain(text, cause):
    with pytest.raises(DiceError, match=cause):
        Chain(text)


@pytest.mark.parametrize(
    ("text", "damage"), [("7", Damage(bonus=7)), ("D8", Damage(1, 8)), (" 2d6 + 1 ", Damage(2, 6, 1))]
)
def test_damage(text, damage):
    assert Damage.parse(text) == damage


@pytest.mark.parametrize("text", ["-1", "101d6", "2d7", "2d6+", "1 2", "10001", "2.5"])
def test_what_is_not_damage(text):
    with pytest.raises(DiceError):
        Damage.parse(text)


def test_one_die():
    assert parse_die("D20", USAGE_LADDER) == 20
    with pytest.raises(DiceError, match="2 dice"):
        parse_die("2d6")


@given(sizes, st.sampled_from(["/", " / ", ",", ", ", " ", ";"]), st.sampled_from("dD"))
def test_any_spelling_reads_back(dice, separator, letter):
    chain = Chain(separator.join(f"{letter}{die}" for die in dice))
    assert list(chain) == sorted(dice)
    assert Chain(str(chain)) == chain


@given(st.integers(1, 100), st.sampled_from(USAGE_LADDER), st.integers(0, 10_000))
def test_damage_reads_back(count, die, bonus):
    assert Damage.parse(str(Damage(count, die, bonus))) == Damage(count, die, bonus)


@given(almost_dice)
def test_any_text_is_dice_or_a_dice_error(text):
    with suppress(DiceError):
        assert Chain(text).top in LADDER
    with suppress(DiceError):
        assert parse_die(text) in LADDER
    with suppress(DiceError):
        assert Damage.parse(text).count <= 100
