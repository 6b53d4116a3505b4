"""The walkthrough's files load and its commands run, at the smallest size."""

import re
import shlex

from tests.cli.run import dicemech
from tests.manual import example, page

FEWEST_GAMES = {"search": "10", "tune": "100"}


def test_every_command_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, containing in (("house.toml", "[parts.laser]"), ("mine.toml", 'name = "Mine"')):
        (tmp_path / name).write_text(example("walkthrough.md", containing), encoding="utf-8")
    commands = re.findall(r"^dicemech (.*)$", page("walkthrough.md"), re.M)
    assert commands
    for command in commands:
        words = [word for word in shlex.split(command) if word != "--watch"]
        if "--games" in words:
            words[words.index("--games") + 1] = FEWEST_GAMES.get(words[1], "2")
            words += ["--jobs", "1"]
        result = dicemech(*words)
        assert result.status == 0, (command, result.err)
