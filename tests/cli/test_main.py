"""What every command has in common."""

import json
import os
from importlib.metadata import version

import pytest

from dicemech.game.content.library import Library
from tests.cli.run import dicemech, dicemech_process
from tests.content.samples import PLAIN_RULES, SQUAD, changed, written

PLAIN_OPTIONS = [f"--set={override}" for override in PLAIN_RULES]


def test_version():
    assert dicemech("--version").out == f"dicemech {version('dicemech')}\n"


def test_a_misspelt_command_or_option_is_bad_input():
    assert "lsit" in dicemech("lsit").refusal
    assert "--jsno" in dicemech("list", "maps", "--jsno").refusal


@pytest.mark.parametrize("arguments", ["--help", "odds check d8"])
def test_quick_commands_import_nothing_heavy(arguments):
    ran = dicemech_process(*arguments.split(), PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.decode().splitlines()}
    assert ran.returncode == 0
    assert "typer" in imported
    assert not imported & {"pygame", "pytmx", "numpy", "scipy", "matplotlib", "jinja2", "esper"}


def test_ctrl_c_exits_130(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Library, "open", interrupt)
    assert dicemech("list", "parts").status == 130


@pytest.mark.parametrize("arguments", ["odds squeeze d8 --json", "list mechs --json"])
def test_a_reader_that_has_gone_causes_no_noise(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    ran = dicemech_process(*arguments.split(), stdout=writing)
    os.close(writing)
    assert ran.stderr == b""


def test_a_terminal_that_is_not_utf8(tmp_path):
    path = written(tmp_path / "crew.toml", changed(SQUAD, ("Café Crew", "Отряд")))
    shown = dicemech_process("check", path, *PLAIN_OPTIONS, PYTHONIOENCODING="ascii")
    assert shown.returncode == 0
    assert shown.stderr.splitlines() == [b"Warning: --set prices.d12 does nothing: no squad here has a d12"]
    document = dicemech_process("check", path, "--json", *PLAIN_OPTIONS, PYTHONIOENCODING="cp1252").stdout
    assert json.loads(document)["name"] == "Отряд"


def test_users_text_is_never_markup_or_an_escape(data_folder):
    name = "[red]<b>:smile:[/b]"
    written(data_folder / "squads" / "crew.toml", changed(SQUAD, ('"One"', f'"{name}"')))
    assert name in dicemech("list", "squads", *PLAIN_OPTIONS).out
    assert name in dicemech("check", "crew", *PLAIN_OPTIONS).out
    assert "[/b]\\x1b[2J" in dicemech("check", "[/b]\x1b[2J").refusal
