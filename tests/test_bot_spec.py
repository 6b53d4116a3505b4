import pytest

from dicemech.game.bot_spec import BotSpec


@pytest.mark.parametrize(
    ("text", "spec"),
    [
        ("human", BotSpec("human", False, ())),
        (
            " Tactician: AIM = Core ,push=never,",
            BotSpec("tactician", False, (("aim", "Core"), ("push", "never"))),
        ),
        ("py:my.Bot", BotSpec("my.Bot", True, ())),
        (" PY : my.Bot :depth=2:fast", BotSpec("my.Bot", True, (("depth", "2"), ("fast", "")))),
        ("py", BotSpec("", True, ())),
        ("python:my.Bot", BotSpec("python", False, (("my.bot", ""),))),
    ],
)
def test_parsing(text, spec):
    assert BotSpec.parse(text) == spec
