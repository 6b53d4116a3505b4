"""A user's bot that fails before its first choice is named, with its own file and line, and the cause."""

import sys

import pytest

from tests.cli.run import dicemech

OPENING = "import json, sys\nfrom dicemech.game.api import Bot\n"
INIT = "class Mine(Bot):\n    def __init__(self, seed):\n"
COMMANDS = [
    ("sim", "--games", 2, "--jobs", 1, "--bot-a"),
    ("balance", "map", "--games", 2, "--jobs", 1, "--squad", "swarm", "--bot"),
    ("play", "--player"),
]


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(source, command=COMMANDS[-1], spec="py:my_bot.Mine"):
        (tmp_path / "my_bot.py").write_text(OPENING + source)
        return dicemech(*command, spec).refusal

    yield run
    sys.modules.pop("my_bot", None)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (INIT + "        {}['missing']", "could not be made: KeyError: 'missing' (my_bot.py, line 5)"),
        ("[][0]", "could not be imported: IndexError: list index out of range (my_bot.py, line 3)"),
    ],
    ids=["init", "import"],
)
def test_in_every_command(refusal, command, source, cause):
    assert refusal(source, command) == f"Error: the bot py:my_bot.Mine {cause}\n"


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        ("def broken(:", "SyntaxError", 3),
        ("import not_installed", "No module named 'not_installed'", 3),
        ("sys.exit(3)", "SystemExit: 3", 3),
        ("def load():\n    json.loads('')\nload()", "JSONDecodeError", 4),
        (INIT + "        sys.exit()", "SystemExit (", 5),
        (INIT + "        from dicemech.rules import Chain; Chain('d7')", "d7", 5),
        ("class Mine(Bot):\n    def __init__(self): pass", "it is called with a seed", 4),
    ],
)
def test_the_line_is_the_authors(refusal, source, cause, line):
    message = refusal(source)
    assert cause in message
    assert message.endswith(f"(my_bot.py, line {line})\n")


def test_a_bot_that_fails_to_start_only_in_some_battles(refusal, tmp_path):
    (tmp_path / "my_bot.py").write_text(OPENING + INIT + "        assert not seed, 'odd seed'")
    result = dicemech(*COMMANDS[0], "py:my_bot.Mine")
    assert result.status == 1
    assert result.err.endswith("could not be made: AssertionError: odd seed (my_bot.py, line 5)\n")


def test_options_that_are_not_a_dict(refusal):
    assert "must be a dict" in refusal("class Mine(Bot):\n    options = ['a']", spec="py:my_bot.Mine:a=1")
