"""`effects`, `blast` and `objectives`, in files and after `--set`."""

import pytest
from msgspec.structs import replace

from dicemech.game.api import load_setup
from dicemech.game.battle.effects.blast import Blast
from dicemech.game.battle.effects.fire import Fire
from dicemech.game.battle.effects.held_shot import HeldShot
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.effects.pierce import Pierce
from dicemech.game.battle.events import EffectBegan
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.objectives.zone import Zone
from dicemech.game.battle.vocabulary import effect_types
from dicemech.game.content.idle import switched_off
from dicemech.game.content.library import Library
from dicemech.game.content.writing import squad_toml
from tests.battle.extensions import Crater, Escape, Scorch, installed
from tests.battle.support import RULES, draw_setup, every
from tests.cli.run import dicemech
from tests.content.battles import played
from tests.content.samples import PIECES, PLAIN_RULES, SQUAD, changed, load_squad, refusal, written


@pytest.fixture(autouse=True)
def extended():
    with installed():
        yield


def with_line(line):
    """The sample squad, with one more line at the end of its gun."""
    return changed(SQUAD, ('usage = "d8"', f'usage = "d8"\n{line}'))


def effects_in(folder, line="", overrides=()):
    path = written(folder / "crew.toml", with_line(line))
    return (
        Library.open(overrides=[*PLAIN_RULES, *overrides], squads=[path])
        .squad(path)
        .mechs[0]
        .left_arm.effects
    )


SPELLINGS = [
    ('[{ type = "scorch", marks = 2 }]', (Scorch(2),)),
    ('[{ type = "scorch" }, { type = "blast" }]', (Scorch(), Blast())),
    ('{ type = "scorch", marks = 2 }', (Scorch(2),)),
    ('[{ Type = "Scorch", MARKS = "2" }]', (Scorch(2),)),
    ('["blast", { type = "scorch", marks = 3 }]', (Blast(), Scorch(3))),
    ('["scorch", "blast"]', (Scorch(), Blast())),
    ('"Blast"', (Blast(),)),
    ('["Held Shot", { type = "PIERCE", cells = "2", damage = 1.0 }]', (HeldShot(), Pierce(2, 1))),
    ('"blast, scorch"', (Blast(), Scorch())),
    ("[]", ()),
    ('""', ()),
    ('"none"', ()),
    ('"None"', ()),
]


@pytest.mark.parametrize(("value", "effects"), SPELLINGS)
def test_each_way_to_type_effects_reads_in_a_file_and_after_set(tmp_path, value, effects):
    assert effects_in(tmp_path, f"effects = {value}") == effects
    assert effects_in(tmp_path, 'effects = "crater"', [f"parts.pop_gun.effects={value}"]) == effects


def test_they_may_have_headings_of_their_own(tmp_path):
    assert effects_in(tmp_path, '[[parts.pop_gun.effects]]\ntype = "scorch"\nmarks = 4') == (Scorch(4),)


def test_a_script_gives_them_as_it_would_after_set():
    squad = load_setup(overrides={"parts.rifle.effects": '[{ type = "scorch", marks = 2 }]'}).sides[0].squad
    rifles = [part for design in squad.mechs for part in design.parts.values() if part.name == "Rifle"]
    assert {part.effects for part in rifles} == {(Scorch(2),)}


@pytest.mark.parametrize(
    ("line", "overrides", "effects"),
    [
        ("blast = true", [], (Blast(),)),
        ("blast = false", [], ()),
        ('Blast = "yes"\neffects = ["scorch"]', [], (Blast(), Scorch())),
        ('blast = true\neffects = ["blast"]', [], (Blast(),)),
        ('effects = ["scorch"]', ["parts.pop_gun.blast=true"], (Blast(), Scorch())),
        ('effects = ["crater", "blast"]', ["parts.pop_gun.blast=false"], (Crater(),)),
        ("blast = true", ["parts.pop_gun.effects=scorch"], (Scorch(),)),
    ],
)
def test_blast_is_short_for_adding_or_removing_that_effect(tmp_path, line, overrides, effects):
    assert effects_in(tmp_path, line, overrides) == effects


def test_a_part_inherits_effects_until_it_stops_being_a_weapon(tmp_path):
    squad = with_line('effects = ["scorch"]')
    assert load_squad(tmp_path, squad).mechs[0].right_arm.effects == (Scorch(),)
    squad = changed(squad, ('chain = "d4/d10"', 'kind = "shield"'))
    assert load_squad(tmp_path, squad).mechs[0].right_arm.effects == ()


@pytest.mark.parametrize(
    ("own", "setting", "key"),
    [("blast = false", "blast=true", "blast"), ('effects = ["crater"]', "effects=scorch", "effects")],
)
def test_a_setting_that_a_mech_hides_is_warned_of(tmp_path, own, setting, key):
    def warnings(text):
        library = Library.open(overrides=[*PLAIN_RULES, f"parts.pop_gun.{setting}"], squads=[path])
        library.squad(written(path, text))
        return [warning for warning in library.warnings if "does not reach" in warning]

    path = written(tmp_path / "crew.toml", SQUAD)
    assert warnings(SQUAD) == []
    assert warnings(changed(SQUAD, ('chain = "d4/d10"', own))) == [
        f"--set parts.pop_gun.{key} does not reach One of Café Crew, which gives its own {key}"
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('effects = ["blats"]', 'did you mean "blast"'),
        ('effects = [{ type = "scorch", mark = 2 }]', 'did you mean "marks"'),
        ('effects = [{ type = "scorch", marks = 6 }]', "marks: needs a whole number from 1 to 5, not 6"),
        ('effects = [{ type = "blast", dice = 2 }]', 'unknown key "dice"'),
        ("effects = [{ marks = 2 }]", "each needs a type, which is one of: blast, charge, crater"),
        ("effects = { scorch = 2 }", "each needs a type"),
        ('effects = ["scorch", "scorch"]', "one effect twice"),
        ('effects = ["pull", "knockback"]', "pull and knockback both move the target"),
        ('effects = [{ type = "fire", cells = 2 }]', 'unknown key "cells"'),
        ('effects = [{ type = "smoke", rounds = -1 }]', "rounds: needs a whole number from 0 to 20, not -1"),
        ('effects = "[{ type = "', "needs a list such as"),
        ("effects = true", "needs text in quotes, not true"),
        ("effects = [[]]", "not a list"),
        ('effect = "blast"', 'did you mean "effects"'),
        ("blast = 2", "blast: needs true or false, not 2"),
        ("blasts = true", 'did you mean "blast"'),
    ],
)
def test_a_mistake_is_named_with_its_part(tmp_path, line, cause):
    said = refusal(load_squad, tmp_path, with_line(line))
    assert cause in said
    assert "pop_gun" in said


@pytest.mark.parametrize("line", ["blast = true", 'effects = ["blast"]'])
def test_only_a_weapon_or_a_shield_has_effects(tmp_path, line):
    squad = changed(SQUAD, ('kind = "mobility"', f'kind = "mobility"\n{line}'))
    assert "blast does nothing on a mobility part" in refusal(load_squad, tmp_path, squad)


@pytest.mark.parametrize("effects", [(), (Blast(),), (Scorch(3), Blast()), (Crater(), Scorch())])
@pytest.mark.parametrize("name", ["Own", "Rifle", "Mortar"])
def test_what_the_hangar_writes_reads_back(tmp_path, name, effects):
    squad = load_squad(tmp_path)
    one = replace(squad.mechs[0], left_arm=replace(squad.mechs[0].left_arm, name=name, effects=effects))
    squad = replace(squad, mechs=(one, one))
    assert load_squad(tmp_path, squad_toml(squad)) == squad


BASHER = """
[parts.basher]
kind = "shield"
chain = "d4/d8"
damage = 2
effects = ["knockback"]
"""


def with_pieces(folder, pieces, overrides=()):
    """A library whose data folder has these as well as the sample's."""
    written(folder / "parts" / "mine.toml", PIECES + BASHER + pieces)
    return Library.open(overrides=overrides)


def test_each_that_a_file_names_is_played_in_a_battle(tmp_path):
    for name in "charge", "demolish", "fire", "held_shot", "knockback", "pierce", "pull", "smoke", "splash":
        text = changed(
            with_line(f'effects = "{name}"'), ("band = [2, 4]\nreach = 6", "band = [1, 2]\nreach = 2")
        )
        design = load_squad(tmp_path, text).mechs[0]
        setup = draw_setup(". . % . .\n%A . . . %X\n. . % . .", A=design, X=design)
        steps = (step for seed in range(40) for step in played(setup, seed).record.steps)
        assert next(each for step in steps for each in every(step.events, EffectBegan)).effect == name


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ('[parts.x]\nextends = "basher"\nblast = true', "a shield cannot be a blast weapon"),
        ('[parts.x]\nextends = "basher"\neffects = []\ndamage = 3', "damage does nothing on a shield part"),
        ('[parts.x]\nextends = "basher"\nreach = 3', "reach does nothing on a shield part"),
        ('[parts.x]\nextends = "basher"\nretired = true', 'unknown key "retired"'),
        ('[items.x]\nfits = "shot"\neffects = "blast"', "blast changes how a weapon attacks"),
        ('[items.x]\nfits = "melee"\neffects = "charge"', "charge changes how a weapon attacks"),
        ('[abilities.x]\nfits = "shot"\neffects = "held shot"', "held_shot changes how a weapon attacks"),
        ('[abilities.x]\nfits = "dodge"\neffects = "smoke"', "its effects are added to attacks"),
        ('[abilities.x]\nfits = "shot"\neffects = "pull, knockback"', "both move the target"),
        ('[items.x]\nfits = "shot"\neffects = "fier"', 'did you mean "fire"'),
        ('[items.x]\nfits = "shot"\nretired = "soon"', "retired: needs true or false"),
    ],
)
def test_a_mistake_on_a_shield_an_item_or_an_ability_is_named(tmp_path, pieces, cause):
    said = refusal(load_squad, tmp_path, SQUAD + BASHER + pieces)
    assert cause in said
    assert pieces[1 : pieces.index("]")] in said


def test_a_shield_that_loses_its_effects_leaves_their_damage_behind(data_folder):
    plain = with_pieces(data_folder, "", ["parts.basher.effects=none"]).parts["basher"]
    assert (plain.effects, plain.damage) == ((), 1)


@pytest.mark.parametrize(("effects", "warned"), [('"fire"', True), ('{ type = "fire", rounds = 1 }', False)])
def test_an_effect_that_a_d4_gives_no_power_is_warned_of(data_folder, effects, warned):
    library = with_pieces(data_folder, f'[parts.x]\nextends = "pop_gun"\nchain = "2d4"\neffects = {effects}')
    assert any("fire has no power on a d4; give it rounds" in each for each in library.warnings) == warned


@pytest.mark.parametrize(
    ("key", "switch"),
    [("push_adds_damage", "pushing"), ("shaken", "pilots"), ("jam_range", "pilots"), ("wear_dice", "wear")],
)
def test_a_setting_of_a_rule_that_is_off_is_known_to_do_nothing(key, switch):
    assert switched_off(key, replace(RULES, **{switch: False})) == f"these rules have {switch} = false"
    assert switched_off(key, replace(RULES, **{switch: True})) is None


def test_a_retired_piece_still_works_and_a_new_one_that_extends_it_is_on_offer(data_folder):
    pieces = '[items.old]\nfits = "shot"\nretired = true\n[items.new]\nextends = "old"'
    library = with_pieces(data_folder, pieces, ["items.old.cost=2"])
    assert (library.items["old"].retired, library.items["new"].retired) == (True, False)
    assert load_squad(data_folder, changed(SQUAD, ('["charm"]', '["old"]'))).mechs[0].items[0].retired


@pytest.mark.parametrize("shield_name", ["Own", "Basher", "Maul"])
def test_the_effects_of_shields_items_and_abilities_read_back(data_folder, tmp_path, shield_name):
    """The maul is a weapon with the same effects and damage, which a shield of its name would not inherit."""
    library = with_pieces(data_folder, '[parts.maul]\nextends = "pop_gun"\neffects = "knockback"')
    squad = load_squad(tmp_path)
    one, (calm, *others) = squad.mechs[0], squad.mechs[0].pilot.abilities
    one = replace(
        one,
        right_arm=replace(library.parts["basher"], name=shield_name),
        items=(replace(one.items[0], effects=(Fire(2),), retired=True),),
        pilot=replace(one.pilot, abilities=(replace(calm, name="Own", effects=(Knockback(0, 3),)), *others)),
    )
    squad = replace(squad, mechs=(one, one))
    assert load_squad(tmp_path, squad_toml(squad, library.installed.catalogue)) == squad


@pytest.mark.parametrize("heading", ["parts", "items", "abilities"])
def test_every_listed_piece_has_effects_that_each_have_a_type(data_folder, heading):
    with_pieces(
        data_folder,
        '[items.x]\nfits = "shot"\neffects = "fire"\n[abilities.x]\nfits = "shot"\neffects = "fire"',
    )
    types = {effect["type"] for row in dicemech("list", heading, "--json").json for effect in row["effects"]}
    assert set() < types <= set(effect_types())


def test_every_listed_part_has_effects_and_a_weapon_still_has_blast():
    rows = dicemech("list", "parts", "--set", "parts.rifle.effects=scorch,blast", "--json").json
    for row in rows:
        blasts = {"type": "blast"} in row["effects"]
        assert row.get("blast") == (blasts if row["kind"] == "weapon" else None)
    assert [{"type": "scorch", "marks": 1}, {"type": "blast"}] in [row["effects"] for row in rows]


class TestObjectives:
    def test_the_shipped_rules_have_elimination_and_then_the_zone(self):
        for rules in ("standard", "basic", "classic"):
            assert Library.open(rules).ruleset.objectives == (Elimination(), Zone())

    @pytest.mark.parametrize(
        ("value", "objectives"),
        [
            ('"elimination"', (Elimination(),)),
            ('["Zone", "elimination"]', (Zone(), Elimination())),
            ('[{ type = "elimination" }, { type = "escape", cell = 7 }]', (Elimination(), Escape(7))),
        ],
    )
    def test_they_are_read_from_a_file_inherited_and_set(self, tmp_path, value, objectives):
        written(tmp_path / "parent.toml", f"objectives = {value}")
        child = written(tmp_path / "child.toml", 'extends = "parent.toml"\nround_limit = 3')
        assert Library.open(child, ["round_limit=4"]).ruleset.objectives == objectives
        assert Library.open(overrides=[f"objectives={value}"]).ruleset.objectives == objectives

    @pytest.mark.parametrize(
        ("value", "cause"),
        [
            ("zone", "elimination must be among them"),
            ("none", "elimination must be among them"),
            ("elimination,zoen", 'did you mean "zone"'),
            ("elimination,elimination", "twice"),
        ],
    )
    def test_a_mistake_is_named(self, value, cause):
        said = dicemech("sim", "--set", f"objectives={value}").refusal
        assert "objectives" in said
        assert cause in said

    def test_check_shows_them(self, tmp_path):
        rules = written(tmp_path / "rules.toml", 'objectives = ["elimination"]')
        assert dicemech("check", rules, "--json").json["objectives"] == [{"type": "elimination"}]
        rows = [line.split() for line in dicemech("check", rules).out.splitlines()]
        assert ["objectives", "elimination", "elimination,zone"] in rows
