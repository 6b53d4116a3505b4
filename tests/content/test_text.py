import pytest

from dicemech.game.content.text import decode_text

LAYOUTS = [
    'name = "{}"',
    "# {}\nbudget = 300\n",
    '#=#=#=#=#=#=#=#=#=#=#=#=\nname="{}"',
    '{{"cells":[' + "[1,2]," * 900 + '"{}"]}}',
]
LATIN = ["plain", "Å", "Zoé", "Çà et là", "ÀÉÎÕÜ", "Müller-Núñez", "½ × ¾ °"]
WINDOWS = [*LATIN, "œuvre – “x” €5"]
ANY = [*WINDOWS, "Порт", "Łódź", "ガンダム", "مرحبا", "★☆→", "🤖"]
NAMES = {
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-32"), ANY),
    "cp1252": WINDOWS,
    **dict.fromkeys(("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"), LATIN),
}


@pytest.mark.parametrize("encoding", NAMES)
def test_short_and_odd_texts_come_back_as_written(encoding):
    # With an even number of bytes, nearly anything is also valid UTF-16.
    texts = [
        layout.format(name) + end for layout in LAYOUTS for name in NAMES[encoding] for end in ("", "\n")
    ]
    assert [decode_text(text.encode(encoding)) for text in texts] == texts


def test_an_empty_file_is_empty_text():
    assert decode_text(b"") == ""


def test_the_zeros_that_a_crash_leaves_are_not_hidden():
    assert decode_text(b"budget = 3" + bytes(8)) == "budget = 3" + "\0" * 8


def test_what_is_not_text_is_refused():
    with pytest.raises(ValueError, match="not text"):
        decode_text(bytes(range(256)))
