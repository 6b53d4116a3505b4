from hypothesis import given
from hypothesis import strategies as st

from dicemech.game.ui import palette, text


@given(st.text(st.characters()), st.integers(60, 400))
def test_any_text_can_be_drawn_within_a_width(words, width):
    assert text.render(text.fit(words, width, 17), 17, "regular", palette.TEXT).width <= width


def test_only_text_that_is_too_long_is_cut():
    assert text.fit("<b>Жук</b>", 200, 17) == "<b>Жук</b>"
    assert text.fit("W" * 1_000_000, 200, 17).endswith("W…")


def test_wrapping_breaks_at_spaces_and_newlines():
    assert text.wrap("one two three\n\nfour", text.measure("one two", 17), 17) == (
        "one two",
        "three",
        "",
        "four",
    )


def test_a_word_wider_than_the_line_is_split_and_kept():
    lines = text.wrap("W" * 100, 120, 17)
    assert "".join(lines) == "W" * 100
    assert max(text.measure(line, 17) for line in lines) <= 120
