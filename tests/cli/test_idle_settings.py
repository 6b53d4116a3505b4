"""A setting that does nothing gets one warning, and changes nothing else."""

import re

import pytest

from dicemech.game.battle.squad import SLOTS, Part
from dicemech.game.content.idle import idle_figures, looks
from dicemech.game.content.library import Library
from dicemech.game.content.squad_checks import fits_slot
from dicemech.game.ui.app import App
from dicemech.game.ui.art import rig
from dicemech.rules import Chain
from tests.cli.run import dicemech
from tests.content.samples import SQUAD, changed, written

CREW = SQUAD.replace('chain = "', 'chain = "d4/')  # with as many dice as the standard rules ask for
QUICK = ("--games", 2, "--jobs", 1, "--set", "round_limit=1")
FIELD = ("--squad", "CREW", "--map", "crossing", *QUICK)
SIM = ("sim", "--a", "CREW", "--b", "CREW", *QUICK)
FIELDING = [
    SIM,
    ("balance", "league", "--squad", "OTHER", *FIELD),
    ("balance", "map", *FIELD),
    ("balance", "health", "--only", "length", *FIELD),
    ("balance", "prices", "--only", "scope", *FIELD),
    ("balance", "sweep", "crawl", "1", "2", "--bot-b", "random", *SIM[1:]),
    ("play", "--squad", "CREW", "--squad", "CREW"),
    ("check", "CREW"),
]


@pytest.fixture
def warnings_of(tmp_path, monkeypatch):
    monkeypatch.setattr(App, "run", App.close)
    files = {
        "CREW": written(tmp_path / "crew.toml", CREW),
        "OTHER": written(tmp_path / "other.toml", changed(CREW, ("Café", "Other"))),
    }

    def run(*arguments):
        result = dicemech(*(files.get(each, each) for each in arguments))
        assert result.status == 0, result.err
        assert "Warning" not in result.out
        # Battles of one round stall, and the crew has parts of its own.
        return [line for line in result.err.splitlines() if not re.search("stall|is not stock", line)]

    return run


@pytest.mark.parametrize("command", FIELDING, ids=lambda command: " ".join(command[:2]))
def test_every_command_that_fields_squads(warnings_of, command):
    changes = ("parts.railgun.reach=30", "parts.pop_gun.damage=5", "ram_dice=2", "Ram-Dice=3")
    assert warnings_of(*command, *(f"--set={change}" for change in changes)) == [
        "Warning: --set ram_dice=2 does nothing: a later value replaces it",
        "Warning: --set parts.railgun.reach does nothing: it changes no part that a squad here carries",
    ]


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        ((*SIM, "--set", "items.scope.cost=9"), "no item that a squad here carries"),
        ((*SIM, "--set", "treads.rough=9"), "no squad here has treads"),
        ((*SIM, "--set", "shield_dice=9"), "no squad here has a shield"),
        ((*SIM, "--set", "prices.d12=9"), "no squad here has a d12"),
        ((*SIM, "--rules", "basic", "--set", "glancing_dice=2"), "these rules have pushing = false"),
        ((*SIM, "--rules", "basic", "--set", "items.charm.cost=2"), "these rules have items = false"),
        ((*SIM, "--rules", "basic", "--set", "abilities.calm.cost=2"), "these rules have pilots = false"),
        (("sim", *QUICK, "--a", "battery", "--set", "parts.mortar.damage=9"), "on a blast weapon"),
        ((*SIM, "--bot-a", "tactician:push=never,PUSH=always"), "push=never does nothing"),
        ((*SIM, "--bot-b", "tactician:push=never:push=always"), "push=never does nothing"),
        ((*SIM, "--second-bot", "tactician:push=never,push=always"), "push=never does nothing"),
        (("balance", "map", *FIELD, "--bot", "tactician:push=never,push=always"), "push=never does nothing"),
        (("play", "--player", "tactician:push=never,push=always"), "push=never does nothing"),
        (("balance", "map", *FIELD, "--bot", "random", "--bot=brawler"), "only the last counts: brawler"),
        ((*SIM, "--seed", 1, "--seed", 2, "--seed", 3), "--seed is given 3 times"),
        (("odds", "harm", "d4/d6", "--damage", 1, "--damage", 2), "--damage is given 2 times"),
        (("balance", "map", "crossing", "--squad", "CREW", *QUICK, "--map", "x"), "--map x does nothing"),
        (("check", "crossing", "--set", "crawl=2"), "this is a map"),
        (("check", "basic", "--rules", "classic"), "--rules changes nothing here"),
    ],
)
def test_one_warning(warnings_of, arguments, warning):
    (only,) = warnings_of(*arguments)
    assert warning in only


@pytest.mark.parametrize(
    "arguments",
    [
        (*SIM, "--json", "--json", "--set", "parts.pop_gun.damage=2", "--set", "prices.d8=5"),
        (*SIM, "--set", "items=false", "--bot-a", "tactician:push=never,aim=core"),
        (*SIM, "--set", "parts.pop_gun.look=Back Cannon"),
        (
            "balance",
            "prices",
            "--only",
            "railgun",
            *FIELD,
            "--set=parts.railgun.cost=1",
            "--set=prices.d12=9",
        ),
        ("balance", "sweep", "pushing", "false", "true", "--bot-b=random", *SIM[1:], "--set=glancing_dice=2"),
    ],
)
def test_no_warning(warnings_of, arguments):
    assert warnings_of(*arguments) == []


@pytest.mark.parametrize(
    ("figures", "warning"),
    [
        ('look = "riffle"', 'a stand-in is drawn for the unknown look "riffle"; did you mean "rifle"?'),
        ('look = "treads"', 'a stand-in is drawn, as the look "treads" does not fit a weapon part'),
        ("blast = true\ndamage = 2", "damage does nothing on a blast weapon"),
    ],
)
@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("squads/a", CREW),
        ("mechs/a", 'extends = "warden"'),
        ("rules/a", "crawl = 1"),
        ("parts/a", ""),
        ("a", ""),
    ],
    ids=["squad", "mech", "rules", "installed parts", "parts"],
)
def test_a_figure_in_any_file(warnings_of, data_folder, name, start, figures, warning):
    path = written(data_folder / f"{name}.toml", f'{start}\n[parts.zap]\nextends = "rifle"\n{figures}')
    (only,) = warnings_of("check", path)
    assert only.startswith(f"Warning: {path}: parts.zap: {warning}")


@pytest.mark.parametrize("rules", ["standard", "basic", "classic"])
def test_nothing_that_ships_warns(rules):
    library = Library.open(rules)
    assert all(entry.value for entry in (*library.list_squads(), *library.list_mechs()))
    assert library.warnings == []


def test_a_look_is_warned_of_just_when_it_cannot_be_drawn():
    assert set(looks()) == set(rig.looks())
    kinds = [("core", "legs"), ("weapon", "legs"), ("mobility", "legs"), ("mobility", "wings")]
    for look in looks():
        for kind, gait in kinds:
            part = Part("Part", kind, Chain("d4"), look=look, gait=gait)
            slots = [slot for slot in SLOTS if fits_slot(part, slot)]
            drawn = any(rig.drawing_name(look, slot).endswith(f"/{look}") for slot in slots)
            assert drawn != any(idle_figures(part, ["look"]))
