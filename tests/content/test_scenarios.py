import json
import os
from xml.sax.saxutils import quoteattr

import pytest

from dicemech.game import api
from dicemech.game.battle.objective import team_objectives
from dicemech.game.battle.tagged import tag_of
from dicemech.game.battle.vocabulary import team_objective_types
from dicemech.game.content.library import Library
from dicemech.game.content.saves import load_save, verify_save
from dicemech.game.content.scenarios import list_scenarios, load_scenario
from dicemech.game.content.search_path import MAPS_FOLDER, SCENARIOS
from dicemech.game.content.starter_map import starter_scenario_files
from dicemech.game.errors import InputError
from dicemech.game.narration.objectives import how, need, progress
from tests import manual

pytestmark = pytest.mark.filterwarnings("ignore:.*on treads")

SHIPPED = [file.stem for file in SCENARIOS.shipped_files()]
SIDES = """
[[sides]]
name = "Red"
mechs = ["warden", "citadel"]
[[sides]]
name = "Blue"
budget = 340
"""
# The island is walled in, and the pond can be waded but not driven through.
MAP = """
. . . . . . # # #
. . . . . . # . #
. . . . . . # # #
. . . ~ ~ ~ . . .
. . . ~ . ~ . . .
. . . ~ ~ ~ . . .
"""
OBJECTS = [
    ("spawn", "1", 0, 0, 1, 4),
    ("spawn", "2", 8, 3, 1, 3),
    ("region", "Island", 7, 1, 1, 1),
    ("region", "Pond", 4, 4, 1, 1),
    ("region", "Rock", 6, 0, 1, 1),
    ("region", "Far Side", 7, 5, 1, 1),
    ("prop", "Mast", 3, 1, 1, 1),
    ("prop", "Vault", 7, 1, 1, 1),
    ("prop", "Wide", 1, 0, 2, 1),
]


@pytest.fixture
def write(tmp_path):
    gids = ",".join(str({".": 0, "#": 4, "~": 5}[mark]) for mark in MAP.split())
    objects = "".join(
        f'<object id="{number}" type="{kind}" name="{name}" x="{x}" y="{y}" width="{w}" height="{h}">'
        f'<properties><property name="side" value="{name}"/></properties></object>'
        for number, (kind, name, x, y, w, h) in enumerate(OBJECTS, 1)
    )
    (tmp_path / "mine.tmx").write_text(
        '<map orientation="orthogonal" width="9" height="6" tilewidth="1" tileheight="1">'
        f'<tileset firstgid="1" source={quoteattr(str(MAPS_FOLDER / "valley.tsx"))}/>'
        f'<layer name="terrain" width="9" height="6"><data encoding="csv">{gids}</data></layer>'
        f"<objectgroup>{objects}</objectgroup></map>"
    )

    def write(text, top="", sides=SIDES):
        (tmp_path / "mine.toml").write_text(f"{top}\n{sides}\n{text}", encoding="utf-8")
        return tmp_path / "mine.toml"

    return write


def objective(kind, team="Red", **keys):
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"type": kind, "team": team, **keys}.items()]
    return "\n".join(["[[objectives]]", *lines, ""])


def structure(name, side="Blue"):
    return f'[[structures]]\nname = "{name}"\nside = "{side}"\nchain = "d6/d6"\n'


def refusal(path):
    with pytest.raises(InputError) as caught:
        api.load_scenario(path)
    return str(caught.value)


def test_the_shipped_ones_use_every_objective_and_warn_of_nothing():
    loaded = [entry.value for entry in list_scenarios(Library.open())]
    assert len(loaded) >= 8
    assert {tag_of(each) for one in loaded for each in team_objectives(one.setup)} == set(
        team_objective_types()
    )
    assert not any(each.warnings for each in loaded)
    assert {each.competitive for each in loaded} == {True, False}


@pytest.mark.parametrize("name", SHIPPED)
def test_each_is_played_saved_and_verified_and_has_words_throughout(name, tmp_path):
    setup = api.load_scenario(name)
    battle, bots = api.Battle(setup, 1), [api.make_bot(spec) for spec in ("tactician", "brawler") * 2]
    while not battle.outcome:
        battle.apply(bots[battle.side].choose(battle.view))
        for team in set(setup.teams):
            for each in team_objectives(setup, team):
                assert need(each) and how(each) and progress(each, battle.state, team)
    api.save_battle(battle, tmp_path / "save.json")
    save = load_save(tmp_path / "save.json")
    verify_save(save, tmp_path / "save.json")
    assert save.record == battle.record()


# Windows allows no double quote in a name.
@pytest.mark.parametrize(
    "name", ["mine.toml", "my 'odd' näme.toml" if os.name == "nt" else 'my "odd" näme.toml']
)
def test_the_starter_works_as_it_is(tmp_path, name):
    for path, data in starter_scenario_files(tmp_path / name).items():
        path.write_bytes(data)
    assert not load_scenario(Library.open(), tmp_path / name).warnings


def test_the_manual_has_every_objective_and_its_example_loads(tmp_path):
    assert {row[0].strip("`") for row in manual.table("scenarios.md", "`type`")} == set(
        team_objective_types()
    )
    (tmp_path / "a.toml").write_text(manual.example("scenarios.md", "[[sides]]"))
    assert api.load_scenario(tmp_path / "a.toml").scenario.reinforcements


def test_names_are_matched_as_people_type_them(write):
    path = write('[[Objectives]]\nType = "HOLD"\nTeam = "red"\nregion = "far_side"\npoints = "2"')
    (hold,) = team_objectives(api.load_scenario(path))
    assert (hold.team, hold.regions[0].name, hold.points) == (0, "Far Side", 2)


def test_every_mistake_is_named_at_once(write):
    path = write(
        structure("Wide")
        + objective("exit", region="Islnd")
        + objective("exit", region="Island")
        + objective("survive", "Green", round=0)
        + objective("escrot")
        + '[[reinforcements]]\nside = "Red"\nregion = "Rock"\nmechs = ["wraden"]',
        top="briefing = 2.5\ncolour = 1",
    )
    message = refusal(path)
    for cause in (
        "briefing: needs text",
        'unknown key "colour"',
        "covers 2 cells",
        'did you mean "Island"',
        "there is no way there",
        'unknown team "Green"',
        "from 1 to 200",
        'did you mean "escort"',
        'needs the key "round"',
        "is all wall",
        'did you mean "warden"',
    ):
        assert cause in message


@pytest.mark.parametrize(
    ("text", "top", "cause"),
    [
        (
            objective("escort", mech="Citadel", region="Pond"),
            "",
            'Citadel cannot reach "Pond": there is no way',
        ),
        (objective("exit", region="Pond", count=2), "", "cannot get 2 of its mechs"),
        (objective("exit", region="Pond", count=3), "", "Red has only 2 mechs"),
        (objective("exit", region="Far Side"), "round_limit = 2", "before round 3, and the round limit is 2"),
        (objective("survive", round=9), "round_limit = 8", "after the round limit"),
        (objective("hold", regions=["Pond"], points=9), "round_limit = 5", "at most 4 of the 9 points"),
        (objective("carry", cargo="Vault", region="Pond"), "", 'cannot reach "Vault"'),
        (objective("carry", cargo="Mast", region="Island"), "", 'cannot bring it to "Island"'),
        (structure("Vault") + objective("destroy", structures="Vault"), "", 'cannot attack "Vault"'),
        (structure("Mast", "Red") + objective("destroy", structures="Mast"), "", "which is its own"),
        (structure("Mast") + objective("destroy", structures="Mast", count=2), "", "names only 1"),
        (structure("Mast") * 2, "", "where Mast is"),
        (objective("escort", "Blue", mech="Warden", region="Pond"), "", "fixed force"),
        (objective("hold", regions="Pond") * 2, "", "two hold objectives"),
        (objective("survive", round=2) * 17, "", "limit of 16"),
        ('[[sides]]\nname = "Green"\nsquad = "swarm"', "", "two teams, not 3"),
        ('damage = [{ mech = "Warden", part = "core", lost = 1 }]', "", "may bring any mechs"),
        ("", 'map = "nowhere.tmx"', "no such map file"),
    ],
)
def test_what_cannot_be_played_or_reached_is_refused(write, text, top, cause):
    assert cause in refusal(write(text, top))


def test_a_budget_side_takes_another_squad_with_its_damage_and_a_fixed_side_does_not(write):
    path = write('damage = [{ part = "core", lost = 20 }]')
    blue = api.load_scenario(path, {1: "titans"}).sides[1]
    assert (blue.squad.name, [len(each["core"]) for each in blue.starting_chains()]) == ("Titans", [1, 1])
    with pytest.raises(InputError, match="Red has a fixed force"):
        api.load_scenario(path, {0: "titans"})
    with pytest.raises(InputError, match="budget of Blue is 200"):
        api.load_scenario(write("", sides=SIDES.replace("340", "200")), {1: "titans"})


def test_set_reaches_the_round_limit_and_the_scenarios_own_parts():
    setup = api.load_scenario("convoy", overrides={"round_limit": 30, "parts.crane.chain": "d6/d6"})
    assert (setup.ruleset.round_limit, str(setup.scenario.reinforcements[0].design.left_arm.chain)) == (
        30,
        "d6/d6",
    )


def test_a_plain_battle_takes_no_notice_of_regions_and_props(write, tmp_path):
    broken = (tmp_path / "mine.tmx").read_text().replace('name="Island" x="7"', 'name="" x="70"')
    (tmp_path / "mine.tmx").write_text(broken)
    assert api.load_setup(tmp_path / "mine.tmx").scenario is None
    assert "has no name" in refusal(write(""))
