"""The public names are promised for ever. A test here may gain a name, but never lose one."""

import json
import re
import shlex
import subprocess
import sys
from operator import attrgetter
from typing import get_args

import pytest
import tomli_w
from msgspec.structs import replace

from dicemech.game import api
from dicemech.game.api import Attack, Battle, End, IllegalActionError, InputError, Push, load_setup
from dicemech.game.battle.actions import Choose
from dicemech.game.bots.tactician import Tactician
from dicemech.game.content.saves import load_save
from dicemech.rules import SeededRoller
from tests.battle.random_battles import random_setup
from tests.battle.support import Scene, d4, d8, gun, mech
from tests.cli.run import dicemech
from tests.manual import example, page, table

NAMES = """Action Activate Attack Battle Bot End Forecast Guard Hold IllegalActionError InputError Mech Move
    Outcome Push Repair Setup Spot State Stunt View load_scenario load_setup make_bot play_batch play_out
    price_squad save_battle"""
ACTIONS = """Activate(mech); Move(cell, slot, dash); Attack(slot, target, aim, aid); Push(); Hold();
    Guard(slot, ally); Spot(slot, target); Repair(mech, limb, item); Stunt(stat, target); End()"""
ATTRIBUTES = {
    "View": "side state outcome legal_actions why_not forecast fork",
    "Battle": "apply concede view seed",
    "Outcome": "winner ending",
    "Forecast": "chances.hit chances.miss chances.stopped chances.critical lost others wrecks",
    "State": """mechs allies enemies active mech_at terrain sees turn.round turn.points turn.order ruleset
        board.width board.height board.zone board.cell board.xy board.distance board.neighbours""",
    "Mech": """id side cell design.name design.parts chain usage aims faces_left exposed dazed spotted
        status.out status.breached status.activated cockpit.stats""",
    "Part": "name kind chain usage gait band reach damage melee blast indirect",
}
SHOT = Attack("left_arm", 2, "mobility")


def test_the_public_names_are_these_and_each_is_documented():
    assert api.__all__ == NAMES.split()
    for name in api.__all__:
        assert getattr(api, name)
        assert re.search(rf"\b{name}\b", page("api.md"))


def test_the_actions_and_their_fields_are_these():
    promised = [action.strip() for action in ACTIONS.split(";")]
    # No shipped rule asks a question, so no bot is offered a `Choose`.
    kinds = [kind for kind in get_args(api.Action) if kind is not Choose]
    assert [f"{kind.__name__}({', '.join(kind.__struct_fields__)})" for kind in kinds] == promised
    assert [row[0].strip("`") for row in table("api.md", "Action")] == promised


@pytest.mark.parametrize("kind", ATTRIBUTES)
def test_the_documented_attributes_are_these_and_each_exists(kind):
    documented = [name for row in table("api.md", f"`{kind}`") for name in re.findall(r"`([\w.]+)", row[0])]
    assert sorted(documented) == sorted(ATTRIBUTES[kind].split())
    scene = Scene("A . X")
    sample = {
        "View": scene.battle.view,
        "Battle": scene.battle,
        "Outcome": api.Outcome(0, "zone"),
        "Forecast": scene.battle.forecast(SHOT),
        "State": scene.state,
        "Mech": scene.A,
        "Part": scene.A.design.parts["core"],
    }
    attrgetter(*documented)(sample[kind])


def test_a_view_reads_the_battle_as_it_goes():
    scene = Scene("A . X # Y", A=mech(left_arm=gun(usage=4)))
    state = scene.battle.view.state
    assert (state.sees(0, 2), state.sees(0, 4)) == (True, False)
    assert (scene.X.spotted, scene.A.usage("left_arm")) == (False, 4)
    scene.do(api.Spot("core", 2))
    scene.do(SHOT, d8(2), d4(1))
    assert (state.mechs[2].spotted, state.active.usage("left_arm")) == (True, 0)


def handed_out(view):
    """What each documented attribute and method gives."""
    state, actions = view.state, view.legal_actions()
    mechs = list(state.mechs.values())
    forecasts = [view.forecast(each) for each in actions if isinstance(each, Attack | Push | api.Hold)][:1]
    parts = [part for fighter in mechs for part in fighter.design.parts.values()]
    owners = {"View": [view], "State": [state], "Mech": mechs, "Part": parts, "Forecast": forecasts}
    for kind, each in owners.items():
        yield from (attrgetter(name)(owner) for owner in each for name in ATTRIBUTES[kind].split())
    yield from (actions, state.board.neighbours(mechs[0].cell), *(fighter.aims() for fighter in mechs))


def empty(value):
    if isinstance(value, list | dict | set):
        for each in value.values() if isinstance(value, dict) else value:
            empty(each)
        value.clear()


@pytest.mark.parametrize("seed", range(3))
def test_emptying_every_list_and_dict_that_a_view_hands_out_changes_no_battle(seed):
    class Popper(Tactician):
        def choose(self, view):
            for value in list(handed_out(view)):
                empty(value)
            return super().choose(view)

    setup = random_setup(seed)
    setup = replace(setup, ruleset=replace(setup.ruleset, round_limit=3))
    # The honest battle comes first, in case the other spoils something that battles share.
    honest, popped = Battle(setup, seed), Battle(setup, seed)
    for battle, kind in ((honest, Tactician), (popped, Popper)):
        api.play_out(battle, [kind(side) for side in range(len(setup.sides))])
    assert popped.record() == honest.record()


def test_the_lists_and_dicts_are_still_lists_and_dicts():
    scene = Scene("A . X")
    view, state = scene.battle.view, scene.state
    lists = [view.legal_actions(), scene.X.aims(), state.board.neighbours(0)]
    lists += [state.allies, state.enemies, *state.allies, *state.enemies]
    assert {type(each) for each in lists} == {list}
    assert {type(each) for each in (state.mechs, scene.A.design.parts, view.forecast(SHOT).lost)} == {dict}


def test_only_a_legal_attack_push_or_hold_has_a_forecast():
    view = Scene("A . X").battle.view
    with pytest.raises(IllegalActionError, match="no push pending"):
        view.forecast(Push())
    with pytest.raises(TypeError, match="only an attack"):
        view.forecast(End())


def test_the_example_bot_plays_through_the_real_command(tmp_path):
    (tmp_path / "hunter.py").write_text(example("api.md", "class Hunter"))
    _, *arguments = shlex.split(example("api.md", "dicemech sim"))
    # Isolated, like the installed command, which does not have the current folder on its path.
    command = [sys.executable, "-I", "-c", "from dicemech.game.cli.main import main; main()"]
    run = subprocess.run([*command, *arguments, "--json"], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    summary = json.loads(run.stdout)
    assert summary["errors"] == 0
    assert summary["score_a"] > 0.7


def test_the_example_script_plays_and_saves(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(example("api.md", "play_out("), names)
    assert len(capsys.readouterr().out.splitlines()) == 3
    record = load_save(tmp_path / "last.json").record
    assert record == names["battle"].record()
    assert (record.setup.ruleset.round_limit, record.setup.ruleset.criticals) == (8, False)


def test_a_setup_takes_a_ruleset_and_changes_to_parts():
    changes = {"parts.command_core.chain": "d4/d4/d4", "legs.water": 0}
    setup = load_setup(squads=["battery"] * 2, rules="basic", overrides=changes)
    assert (setup.ruleset.pushing, setup.ruleset.legs.water) == (False, 0)
    assert setup.sides[0].squad.mechs[0].core.chain.dice == (4, 4, 4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"map": "crosing"}, "crossing"),
        ({"squads": "vanguard"}, "one for each side"),
        ({"squads": ["vanguard"]}, "2 to 4 sides"),
        ({"squads": ["vanguard"] * 3}, "spawns for 2 sides"),
        ({"overrides": {"round_limt": 3}}, "round_limit"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        load_setup(**arguments)


def test_a_squad_that_breaks_changed_rules_is_warned_of():
    with pytest.warns(UserWarning, match="over budget"):
        load_setup(overrides={"budget": 10})


def test_a_fork_is_not_saved_as_a_file_that_could_never_be_opened(tmp_path):
    fork = Battle(load_setup()).fork(SeededRoller(0))
    for _ in range(2):
        with pytest.raises(ValueError, match="fork"):
            api.save_battle(fork, tmp_path / "fork.json")
        fork.apply(fork.legal_actions()[0])
    assert not (tmp_path / "fork.json").exists()


SNIPERS = {
    "name": "Snipers",
    "mechs": ["warden", {"extends": "gunner", "left_arm": {"extends": "rifle", "reach": 9}}],
}


def test_a_squad_may_be_a_dict_and_is_priced_as_its_file_is(tmp_path):
    file = tmp_path / "snipers.toml"
    file.write_text(tomli_w.dumps(SNIPERS), encoding="utf-8")
    assert api.load_setup(squads=[SNIPERS, "swarm"]) == api.load_setup(squads=[file, "swarm"])
    checked, price = dicemech("check", file, "--json").json, api.price_squad(SNIPERS)
    assert price == {key: checked[key] for key in price} | {
        "mechs": [each["points"] for each in checked["mechs"]]
    }
    assert (price["stock"], price["legal"]) == (False, True)
    assert not api.price_squad({"mechs": ["citadel"] * 4})["legal"]


@pytest.mark.parametrize(
    ("squad", "cause"),
    [
        ({"mechs": ["wardn", "gunner"]}, r'^squad 2: .*"warden"'),
        ({"mechs": [None]}, "^squad 2: it holds what"),
    ],
)
def test_a_bad_dict_is_named_by_its_place(squad, cause):
    with pytest.raises(api.InputError, match=cause):
        api.load_setup(squads=["swarm", squad])


@pytest.mark.parametrize(
    ("load", "flags"),
    [
        (lambda: api.load_setup(squads=["swarm", "titans"]), ("--a", "swarm", "--b", "titans")),
        (lambda: api.load_scenario("convoy"), ("--scenario", "convoy")),
    ],
)
def test_a_batch_is_sims(load, flags):
    found = api.play_batch(load(), ["brawler", "random"], games=4, seed=3, figures=True)
    options = (
        "--bot",
        "brawler",
        "--bot",
        "random",
        "--games",
        4,
        "--seed",
        3,
        "--jobs",
        1,
        "--figures",
        "--json",
    )
    assert found | {"marked": []} == dicemech("sim", *flags, *options).json


@pytest.mark.parametrize(
    "bad", [{"games": 0}, {"bots": ["brawler"]}, {"bots": "brawlr"}, {"spawns": "x"}, {"jobs": 1.5}]
)
def test_a_bad_batch_is_refused(bad):
    with pytest.raises(api.InputError):
        api.play_batch(api.load_setup(), **bad)


def test_a_batch_needs_a_setup():
    with pytest.raises(api.InputError, match="comes from load_setup"):
        api.play_batch(api.load_setup().sides[0].squad)
