"""The compiled engine and its source are one engine."""

import copy
import json
import os
import pickle
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from msgspec import Struct

from dicemech.game import IS_COMPILED, compiled
from dicemech.game.api import Battle, IllegalActionError, load_setup, make_bot

MAIN = "from dicemech.game.cli.main import main; main()"
only_compiled = pytest.mark.skipif(not IS_COMPILED, reason="this installation is not compiled")


def run(*arguments, cwd=None, **environment):
    command = [sys.executable, "-c", MAIN, *arguments]
    done = subprocess.run(command, capture_output=True, check=True, cwd=cwd, env=os.environ | environment)
    return done.stdout.decode()


def test_the_version_says_which_is_running():
    assert run("--version").split()[-1] == ("(compiled)" if IS_COMPILED else "(uncompiled)")
    assert run("--version", DICEMECH_COMPILED="0").split()[-1] == "(uncompiled)"


def test_every_listed_module_runs_as_the_version_says_and_defines_no_struct():
    for name in compiled.MODULES:
        module = import_module(f"dicemech.game.{name}")
        assert module.__file__.endswith(".py") != IS_COMPILED
        own = [each for each in vars(module).values() if getattr(each, "__module__", "") == module.__name__]
        assert not [each for each in own if isinstance(each, type) and issubclass(each, Struct)]


@only_compiled
@pytest.mark.parametrize(
    "match",
    [
        ("--a", "battery", "--b", "swarm", "--games", "10"),
        ("--scenario", "convoy", "--bot-b", "brawler", "--games", "4"),
        ("--a", "phalanx", "--bot-a", "planner:nodes=1", "--bot-b", "random", "--games", "2"),
    ],
)
def test_both_give_the_same_digest(match):
    one, other = (
        json.loads(run("sim", *match, "--jobs", "1", "--json", DICEMECH_COMPILED=each)) for each in "01"
    )
    assert one == other
    assert not one["errors"]


@only_compiled
def test_an_edit_is_never_hidden_by_what_was_compiled_before_it(tmp_path):
    root = Path(compiled.__file__).parent.parent
    for folder in ("game", "rules", "maps", "sprites"):
        shutil.copytree(root / folder, tmp_path / "dicemech" / folder)
    assert "(compiled)" in run("--version", cwd=tmp_path)
    with (tmp_path / "dicemech/game/battle/grid.py").open("a") as source:
        source.write('print("edited")\n')
    assert run("--version", cwd=tmp_path).split()[-1] == "(uncompiled)"
    assert "edited" in run("list", "squads", cwd=tmp_path)


def test_what_users_may_do_with_python_objects_still_works():
    battle = Battle(load_setup(), 1)
    state, mech = battle.state, battle.state.mechs[1]
    cell = np.int64(mech.cell)
    assert (state.mech_at(cell), state.mech_at(None)) == (mech, None)
    assert (state.terrain(cell), state.sees(cell, cell)) == (state.terrain(mech.cell), True)
    assert state.board.neighbours(cell) == state.board.neighbours(mech.cell)
    for again in (copy.copy(mech), copy.deepcopy(mech), pickle.loads(pickle.dumps(mech))):
        assert (again.cell, again.side, again.chains, again.aims()) == (
            mech.cell,
            0,
            mech.chains,
            mech.aims(),
        )
    assert copy.deepcopy(state.turn).order == state.turn.order
    bot = make_bot("tactician:aim=core", 3)
    assert pickle.loads(pickle.dumps(bot)).choose(battle.view) == bot.choose(battle.view)
    with pytest.raises(IllegalActionError):
        battle.apply("end")
