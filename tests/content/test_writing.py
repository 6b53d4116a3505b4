"""What the hangar relies on: vetting a design, and writing it to a file that reads back."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dicemech.game.content.fields import plain_text
from dicemech.game.content.library import Library
from dicemech.game.content.squad_checks import defects, problems
from dicemech.game.content.writing import mech_toml, squad_toml
from dicemech.rules import LADDER, Chain
from tests.content.samples import PLAIN_RULES, load_squad, written


def test_every_shipped_squad_and_mech_reads_back(tmp_path):
    library = Library.open(overrides=["budget=1000000"])  # what a squad costs is for test_roster
    for entry in library.list_squads():
        assert library.squad(written(tmp_path / "squad.toml", squad_toml(entry.value))) == entry.value
    for design in library.mechs.values():
        assert library.mech(written(tmp_path / "mech.toml", mech_toml(design))) == design


def test_a_shipped_part_is_written_by_name_and_a_changed_one_by_its_change():
    library = Library.open()
    rifle = library.parts["rifle"]
    text = mech_toml(
        replace(library.mech("warden"), left_arm=rifle, right_arm=replace(rifle, chain=Chain("9d4")))
    )
    assert 'left_arm = "rifle"\n' in text
    assert f'right_arm = {{ extends = "rifle", chain = "{Chain("9d4")}" }}\n' in text


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    name=st.text("aé Ж\"'\\<>[]=#,.“”😀\u00a0\u2028", min_size=1).map(plain_text).filter(str.strip),
    part_name=st.sampled_from(["Rifle", "RIFLE", "Shield", "Своя"]),
    dice=st.lists(st.sampled_from(LADDER), min_size=2, max_size=12),
    usage=st.sampled_from([0, 4, 20]),
)
def test_any_legal_squad_reads_back(tmp_path, name, part_name, dice, usage):
    squad = load_squad(tmp_path)
    one = squad.mechs[0]
    gun = replace(one.left_arm, name=part_name, flavour=name, chain=Chain(dice), usage=usage)
    one = replace(one, name=name, extras=(gun,), pilot=replace(one.pilot, name=name))
    squad = replace(squad, name=name, mechs=(one, one))
    assert problems(squad, Library.open(overrides=PLAIN_RULES).ruleset) == []
    assert load_squad(tmp_path, squad_toml(squad)) == squad


@pytest.mark.parametrize(
    ("change", "said", "playable"),
    [
        (lambda one: {"items": one.items * 3}, "too many items", True),
        (lambda one: {"core": replace(one.core, cost=99)}, "over budget", True),
        (lambda one: {"pilot": replace(one.pilot, stats=(12, 12, 12))}, "not a legal build", True),
        (lambda one: {"pilot": replace(one.pilot, stats=(7, 6, 6))}, "cannot be d7", False),
        (lambda one: {"core": replace(one.core, chain=Chain())}, "a chain has from 1", False),
        (lambda one: {"left_arm": one.mobility}, "left_arm takes only", False),
        (lambda one: {"left_arm": replace(one.left_arm, damage=10**9)}, "damage is from", False),
        (lambda one: {"left_arm": replace(one.left_arm, usage=3)}, "no usage die", False),
        (lambda one: {"name": " "}, "needs a name", False),
        (lambda one: {"name": "a\0"}, "control character", False),
    ],
)
def test_problems_and_defects(tmp_path, change, said, playable):
    squad = load_squad(tmp_path)
    one, two = squad.mechs
    squad = replace(squad, mechs=(replace(one, **change(one)), two))
    (problem,) = problems(squad, Library.open(overrides=PLAIN_RULES).ruleset)
    assert said in problem
    assert defects(squad) == ([] if playable else [problem])


def test_only_wings_may_be_a_second_mobility_part(tmp_path):
    one = load_squad(tmp_path).mechs[0]
    ruleset = Library.open(overrides=PLAIN_RULES).ruleset
    assert problems(replace(one, extras=(replace(one.mobility, gait="wings"),)), ruleset) == []
    assert len(problems(replace(one, extras=(one.mobility,)), ruleset)) == 1
