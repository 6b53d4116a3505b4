"""What every command has in common."""

import json
import os
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from dicemech.game.cli.output import shell_word
from dicemech.game.content.library import Library
from tests.cli.run import PROGRAM, dicemech, dicemech_process
from tests.content.samples import PLAIN_RULES, SQUAD, changed, written

PLAIN_OPTIONS = [f"--set={override}" for override in PLAIN_RULES]


def test_version():
    assert dicemech("--version").out.split()[:2] == ["dicemech", version("dicemech")]


def test_a_misspelt_command_or_option_is_bad_input():
    assert "lsit" in dicemech("lsit").refusal
    assert "--jsno" in dicemech("list", "maps", "--jsno").refusal


@pytest.mark.parametrize(
    "arguments", ["check", "replay", "odds check", "balance replay run", "balance sweep"]
)
def test_a_missing_argument_is_bad_input(arguments):
    assert "Missing argument" in dicemech(*arguments.split()).refusal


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


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize("arguments", ["odds squeeze d8 --json", "list mechs --json", "--help"])
def test_a_reader_that_has_gone_is_no_error(arguments, closed_pipe):
    ran = dicemech_process(*arguments.split(), stdout=closed_pipe)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_a_run_writes_its_folder_though_nobody_reads_its_answer_or_its_warnings(tmp_path, closed_pipe):
    arguments = ["sim", "--games", "2", "--set", "parts.railgun.cost=1", "--out", tmp_path]
    assert subprocess.run([*PROGRAM, *arguments], stdout=closed_pipe, stderr=closed_pipe).returncode == 0
    assert (tmp_path / "report.html").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs sh")
@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-"])
def test_a_run_needs_no_standard_streams(closed):
    command = shlex.join([*PROGRAM, "sim", "--games", "4", "--jobs", "2"])
    assert subprocess.run(f"{command} {closed}", shell=True, capture_output=True).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", ["list parts", "list mechs --json", "--help", "--version"])
def test_output_that_cannot_be_written_is_an_error(arguments):
    with Path("/dev/full").open("w") as full:
        ran = dicemech_process(*arguments.split(), stdout=full)
    assert (ran.returncode, ran.stderr) == (
        2,
        b"Error: the output cannot be written: No space left on device\n",
    )


@pytest.mark.parametrize(
    ("platform", "path", "word"),
    [
        ("linux", "my run/it's.json", "'my run/it'\"'\"'s.json'"),
        ("win32", r"run\replays\game-1.json", r"run\replays\game-1.json"),
        ("win32", r"C:\my run\a.json", r'"C:\my run\a.json"'),
        ("win32", r"R&D\a.json", r'"R&D\a.json"'),
    ],
)
def test_a_path_is_quoted_for_the_systems_shell(monkeypatch, platform, path, word):
    monkeypatch.setattr(sys, "platform", platform)
    assert shell_word(path) == word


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
