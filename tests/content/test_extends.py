"""What extends what never depends on the order in which it was written."""

from itertools import permutations

import pytest

from dicemech.game.content.library import Library
from dicemech.game.limits import MAX_DEFINITIONS, MAX_EXTENDS
from tests.cli.run import dicemech
from tests.content.samples import refusal, written

GUNS = (
    '[parts.long_rifle]\nextends = "rifle"\nreach = 19\n',
    "[parts.rifle]\ndamage = 7\n",
    '[parts.a]\nextends = "The Big One"\ncost = 1\n',
    '[parts.b]\nextends = "long_rifle"\nname = "The Big One"\n',
)
PERKS = (
    '[item.better]\nextends = "scope"\n',
    "[items.scope]\ncost = 9\n",
    '[abilities.keener]\nextends = "fencer"\n',
    "[ability.fencer]\ncost = 8\n",
)
CARRYING = 'extends = "warden"\nright_arm = "a"\n'


def under_rules(folder, text):
    return Library.open(written(folder / "rules.toml", text))


def in_a_ruleset(folder, text):
    return under_rules(folder, text).parts["a"]


def in_a_squad(folder, text):
    return Library.open().draft(written(folder / "s.toml", f"[[mechs]]\n{CARRYING}{text}")).mechs[0].right_arm


def in_a_mech(folder, text):
    return Library.open().mech(written(folder / "m.toml", CARRYING + text)).right_arm


PLACES = (in_a_ruleset, in_a_squad, in_a_mech)


@pytest.mark.parametrize("read", PLACES)
def test_parts_in_any_order(tmp_path, read):
    [gun] = {read(tmp_path, "".join(order)) for order in permutations(GUNS)}
    assert (gun.name, gun.damage, gun.reach, gun.cost) == ("A", 7, 19, 1)


def test_items_and_abilities_in_any_order(tmp_path):
    for order in permutations(PERKS):
        library = under_rules(tmp_path, "".join(order))
        assert (library.items["better"].cost, library.abilities["keener"].cost) == (9, 8)


def test_settings_in_any_order():
    for order in permutations(["parts.cannon.extends=rifle", "parts.rifle.damage=7"]):
        assert Library.open(overrides=order).parts["cannon"].damage == 7


def test_files_of_parts_in_any_order(data_folder):
    written(data_folder / "parts/a.toml", '[parts.third]\nextends = "second"')
    written(data_folder / "parts/b.toml", '[parts.second]\nextends = "first"')
    written(data_folder / "parts/c.toml", '[parts.first]\nextends = "rifle"\ndamage = 7')
    library = Library.open()
    assert library.parts["third"].damage == 7
    assert list(library.installed.added_by(data_folder / "parts/a.toml").parts.pieces) == ["third"]


def test_the_longest_line_backwards(tmp_path):
    headings = [f'[parts.p{n}]\nextends = "p{n + 1}"\n' for n in range(MAX_DEFINITIONS - 1)]
    last = f'[parts.p{MAX_DEFINITIONS - 1}]\nextends = "rifle"\ndamage = 7'
    assert under_rules(tmp_path, "".join(headings) + last).parts["p0"].damage == 7


def test_a_changed_part_may_name_itself(tmp_path):
    named = under_rules(tmp_path, '[parts.rifle]\nextends = "rifle"\ndamage = 7').parts["rifle"]
    assert named == under_rules(tmp_path, "[parts.rifle]\ndamage = 7").parts["rifle"]


def test_two_spellings_of_a_heading_add_up(tmp_path):
    rifle = under_rules(tmp_path, "[parts.rifle]\ndamage = 7\n[part.Rifle]\ncost = 1").parts["rifle"]
    assert (rifle.damage, rifle.cost) == (7, 1)


@pytest.mark.parametrize("read", PLACES)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[parts.a]\nextends = "a"', 'circle: "a" extends itself'),
        (
            '[parts.c]\nextends = "a"\n[parts.a]\nextends = "b"\n[parts.b]\nextends = "a"',
            'parts.a, extends: this goes round in a circle: "a" extends "b", which extends "a"',
        ),
        ('[parts.a]\nextends = "rifle"\n[parts.rifle]\nextends = "a"', '"rifle", which extends "a"'),
        ('[parts.a]\nextends = "lazer"\n[parts.laser]\nextends = "rifle"', 'did you mean "laser"?'),
    ],
)
def test_what_no_order_can_settle_is_one_mistake(tmp_path, read, text, cause):
    message = refusal(read, tmp_path, text)
    assert message.endswith(cause)
    assert "several mistakes" not in message


@pytest.mark.parametrize("load", [Library.open, lambda path: Library.open().mech(path)])
def test_a_circle_of_files_is_named(tmp_path, load):
    written(tmp_path / "in/egg.toml", 'extends = "../hen.toml"')
    hen = written(tmp_path / "hen.toml", 'extends = "in/egg.toml"')
    assert 'circle: "hen.toml" extends "egg.toml", which extends "hen.toml"' in refusal(load, hen)


def test_files_that_go_too_deep_are_not_called_a_circle(tmp_path):
    for number in range(MAX_EXTENDS):
        written(tmp_path / f"{number}.toml", f'extends = "{number + 1}.toml"')
    written(tmp_path / f"{MAX_EXTENDS}.toml", "round_limit = 3")
    assert Library.open(tmp_path / "1.toml").ruleset.round_limit == 3
    assert f"more than {MAX_EXTENDS} deep" in refusal(Library.open, tmp_path / "0.toml")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ('[parts.a]\nextends = "rifle"\ncost = 1\n[parts.A]\ncost = 2', 'under two headings for "a"'),
        (
            '[parts]\nc = {extends="rifle", name="Gun", cost=2}\nb = {extends="rifle", name="Gun"}\n'
            'a.extends = "Gun"',
            'both "c" and "b" are called "Gun", and "c" is taken',
        ),
    ],
)
def test_what_only_order_can_settle_loads_as_it_always_has_with_a_warning(tmp_path, text, warning):
    result = dicemech("list", "parts", "--rules", written(tmp_path / "mine.toml", text), "--json")
    assert warning in result.err
    assert [part["cost"] for part in result.json if part["name"] == "a"] == [2]
