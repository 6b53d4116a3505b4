"""`effects`, `blast` and `objectives`, in files and after `--set`."""

import pytest
from msgspec.structs import replace

from dicemech.game.api import load_setup
from dicemech.game.battle.effects.blast import Blast
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.objectives.zone import Zone
from dicemech.game.content.library import Library
from dicemech.game.content.writing import squad_toml
from tests.battle.extensions import Crater, Escape, Scorch, installed
from tests.cli.run import dicemech
from tests.content.samples import PLAIN_RULES, SQUAD, changed, load_squad, refusal, written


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
        ("effects = [{ marks = 2 }]", "each needs a type, which is one of: blast, crater"),
        ("effects = { scorch = 2 }", "each needs a type"),
        ('effects = ["scorch", "scorch"]', "one effect twice"),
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
def test_only_a_weapon_has_effects(tmp_path, line):
    squad = changed(SQUAD, ('kind = "mobility"', f'kind = "mobility"\n{line}'))
    assert "blast does nothing on a mobility part" in refusal(load_squad, tmp_path, squad)


@pytest.mark.parametrize("effects", [(), (Blast(),), (Scorch(3), Blast()), (Crater(), Scorch())])
@pytest.mark.parametrize("name", ["Own", "Rifle", "Mortar"])
def test_what_the_hangar_writes_reads_back(tmp_path, name, effects):
    squad = load_squad(tmp_path)
    one = replace(squad.mechs[0], left_arm=replace(squad.mechs[0].left_arm, name=name, effects=effects))
    squad = replace(squad, mechs=(one, one))
    assert load_squad(tmp_path, squad_toml(squad)) == squad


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
