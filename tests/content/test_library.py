"""Rulesets, `--set`, and finding things by name."""

import pytest
from msgspec import structs

from dicemech.game.cli.describe import rules_json, settings
from dicemech.game.content.library import DEFAULT_MAP, DEFAULT_SQUAD, Library
from dicemech.rules import Chain
from tests.content.samples import PIECES, PLAIN_RULES, SQUAD, refusal, written


def test_basic_is_standard_without_the_optional_rules():
    off = dict.fromkeys(("pushing", "criticals", "help", "items", "pilots", "weapon_effects"), False)
    standard = Library.open().ruleset
    assert all(getattr(standard, switch) for switch in off)
    assert Library.open("BASIC").ruleset == structs.replace(standard, name="Basic", **off)


def test_set_reaches_rules_parts_items_and_abilities():
    library = Library.open(
        overrides=[
            "round_limit=3",
            "Round-Limit = 8",
            "soak_order='Lowest'",
            "criticals=False",
            "legs.rough=7",
            "prices.D8=19",
            "hazard_die=d12",
            "items=on",
            "parts.rifle.damage=9",
            "parts.Rifle.chain=d4, 2d12",
            "parts.rifle.band=30-40",
            "parts.rifle.reach=50",
            "parts.rifle.usage=d20",
            "items.scope.fits=[melee, moved]",
            "abilities.fencer.cost=17",
        ]
    )
    ruleset, rifle = library.ruleset, library.parts["rifle"]
    assert (ruleset.round_limit, ruleset.soak_order, ruleset.criticals) == (8, "lowest", False)
    assert (ruleset.legs.rough, ruleset.prices.d8, ruleset.hazard_die) == (7, 19, 12)
    assert ruleset.legs.open == Library.open().ruleset.legs.open
    assert (rifle.damage, rifle.chain, rifle.band, rifle.usage) == (9, Chain([4, 12, 12]), (30, 40), 20)
    assert (library.items["scope"].fits, library.abilities["fencer"].cost) == (("melee", "moved"), 17)
    assert Library.open().parts["rifle"] != rifle


def test_every_value_that_check_shows_can_be_set():
    basic = Library.open("basic").ruleset
    overrides = [f"{key}={value}" for key, value in settings(rules_json(basic))]
    assert Library.open(overrides=overrides).ruleset == basic


@pytest.mark.parametrize(
    ("override", "said"),
    [
        ("round_limt=8", 'did you mean "round_limit"?'),
        ("rough=8", 'did you mean "legs.rough"?'),
        ("legs.ruogh=8", 'did you mean "rough"?'),
        ("parts.rifel.damage=3", 'did you mean "rifle"?'),
        ("parts.rifle.damge=3", 'did you mean "damage"?'),
        ("rifle.damage=3", 'did you mean "parts.rifle.damage"?'),
        ("parts.rifle=3", "needs a name and a figure"),
        ("parts.rifle.damage=101", "from 1 to 100"),
        ("parts.rifle.chain=d7", "no d7"),
        ("parts.shield.reach=3", "does nothing on a shield"),
        ("round_limit", "not KEY=VALUE"),
        ("round_limit=0", "from 1 to"),
        ("round_limit=", "whole number"),
        ("round_limit.x=1", "not a table"),
        ("criticals=maybe", "true or false"),
        ("legs=2", "such as legs.open"),
        ("hazard_die=7", "no d7"),
        ("name=", "cannot be blank"),
        ("max_mechs=1", "more than max_mechs"),
    ],
)
def test_a_bad_set(override, said):
    message = refusal(Library.open, overrides=[override])
    assert message.startswith("--set: ")
    assert said in message


def test_every_bad_set_is_reported():
    assert len(refusal(Library.open, overrides=["a=1", "help=3", "parts.b.cost=1"]).splitlines()) == 4


def test_a_ruleset_extends_another_and_holds_the_same_overrides(tmp_path):
    written(tmp_path / "more" / "first.toml", 'extends = "basic"\nlegs.rough = 7\nparts.rifle.damage = 9')
    text = "extends = 'more\\first.toml'\nitems = true\n[parts.rifle]\ncost = 1\n[item.scope]\ncost = 31"
    library = Library.open(written(tmp_path / "house_rules.toml", text), ["parts.rifle.cost=2"])
    ruleset, rifle = library.ruleset, library.parts["rifle"]
    assert (ruleset.name, ruleset.pushing, ruleset.items, ruleset.legs.rough) == (
        "House Rules",
        False,
        True,
        7,
    )
    assert (rifle.damage, rifle.cost, library.items["scope"].cost) == (9, 2, 31)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('extends = "rules.toml"', "circle"),
        ('extends = "basik"', 'did you mean "basic"?'),
        ("[parts.rifel]\ndamage = 3", 'did you mean "rifle"?'),
        ("[legs]\nround_limit = 3", "move its line above"),
        ("items = true\n[items.scope]\ncost = 1", "[item.NAME]"),
        ("format = 2\nnew_rule = true", "newer Dicemech"),
    ],
)
def test_a_bad_ruleset(tmp_path, text, said):
    assert said in refusal(Library.open, written(tmp_path / "rules.toml", text))


def test_an_experiment_may_take_a_shipped_squad_past_the_limits():
    heard = []
    library = Library.open(overrides=["parts.layered_core.cost=9999", "abilities=2"], warn=heard.append)
    assert library.squad(DEFAULT_SQUAD) == library.squad(DEFAULT_SQUAD)
    assert sum("over budget" in warning for warning in heard) == 1
    assert any("needs 2 abilities" in warning for warning in heard)
    assert heard == library.warnings


@pytest.mark.parametrize("experiment", ["parts.pop_gun.cost=99", "prices.d8=999"])
def test_an_experiment_may_take_a_users_squad_over_budget(data_folder, experiment):
    written(data_folder / "parts" / "mine.toml", PIECES)
    written(data_folder / "squads" / "crew.toml", SQUAD.removesuffix(PIECES))
    library = Library.open(overrides=[*PLAIN_RULES, "budget=500", experiment, "parts.hull.cost=99"])
    library.squad("crew")
    assert any("over budget" in warning for warning in library.warnings)
    assert "over budget" in refusal(Library.open(overrides=[*PLAIN_RULES, "budget=1"]).squad, "crew")


def test_set_reaches_a_squads_own_part_and_says_where_it_does_not(tmp_path):
    path = written(tmp_path / "crew.toml", SQUAD)
    library = Library.open(overrides=[*PLAIN_RULES, "parts.pop_gun.chain=2d6"], squads=[path])
    one = library.squad(path).mechs[0]
    assert (one.left_arm.chain, one.right_arm.chain) == (Chain("2d6"), Chain("d4/d10"))
    assert "--set parts.pop_gun.chain does not reach One" in library.warnings[0]


def test_names_and_paths(tmp_path, monkeypatch):
    library = Library.open(overrides=PLAIN_RULES)
    assert library.squad(f" {DEFAULT_SQUAD.upper()} ") == library.squad()
    assert library.map().board.name == DEFAULT_MAP
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "my crew.toml", SQUAD)
    assert (
        library.squad("my crew.toml") == library.squad("my crew") == library.squad(tmp_path / "my crew.toml")
    )
    assert f'did you mean "{DEFAULT_SQUAD}"?' in refusal(library.squad, DEFAULT_SQUAD[:-1])
    assert "no such squad file" in refusal(library.squad, "lost.toml")
    assert "folder" in refusal(library.squad, tmp_path)
    for odd in ("", "\0", "x" * 5000, "~nobody-at-all/x"):
        assert refusal(library.squad, odd)


def test_the_users_files_are_listed_and_a_broken_one_stops_nothing(data_folder):
    written(data_folder / "squads" / "My-Crew.TOML", SQUAD)
    written(data_folder / "squads" / f"{DEFAULT_SQUAD}.toml", SQUAD)
    written(data_folder / "squads" / "._My-Crew.toml", b"\0\5")
    for folder in ("squads", "mechs", "rules", "parts"):
        written(data_folder / folder / "broken.toml", "name = ")
    written(data_folder / "maps" / "broken.tmx", "<map")
    written(data_folder / "parts" / "mine.toml", PIECES)
    library = Library.open(overrides=PLAIN_RULES)

    listings = [library.list_squads(), library.list_mechs(), library.list_rules(), library.list_maps()]
    for entries in (*listings, library.part_files):
        (broken,) = (entry for entry in entries if entry.value is None)
        assert str(broken.path) in broken.problem
    mine = [entry for entry in library.list_squads() if entry.value and not entry.built_in]
    assert [library.squad(entry.reference).name for entry in mine] == ["Café Crew"] * 2
    assert library.squad("my crew") == library.squad("CAFÉ CREW") != library.squad(DEFAULT_SQUAD)
    assert "pop_gun" in library.parts
    assert "broken" not in library.mechs


def test_a_file_in_the_data_folder_cannot_change_a_shipped_part(data_folder):
    rifle = Library.open().parts["rifle"]
    written(data_folder / "parts" / "mine.toml", "[parts.rifle]\ndamage = 99")
    library = Library.open()
    assert library.parts["rifle"] == rifle
    assert "change it in a ruleset" in library.part_files[0].problem
