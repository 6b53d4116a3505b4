"""`classic` is the first release's standard game, for good."""

import gzip
import json
import shutil

import pytest

from dicemech.game import api
from dicemech.game.content import document
from dicemech.game.content.catalogue import shipped_catalogue
from dicemech.game.content.library import Library
from dicemech.game.content.saves.format_1_state import format_1_digest
from dicemech.game.content.search_path import DATA
from dicemech.game.ui.settings import load_settings
from tests.cli.run import dicemech
from tests.content.samples import changed, written
from tests.releases.stored_files import FIRST_RELEASE

BATTLES = json.loads(gzip.decompress((FIRST_RELEASE / "battles.json.gz").read_bytes()))


def released(name):
    return json.loads((FIRST_RELEASE / name).read_bytes())


def with_keys_of(old, new):
    """Without the keys that were added later."""
    if isinstance(old, dict):
        return {key: with_keys_of(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [with_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("heading", ["parts", "items", "abilities"])
def test_the_pieces_are_the_released_ones(heading):
    old, new = released(f"{heading}.json"), dicemech("list", heading, "--rules", "classic", "--json").json
    assert with_keys_of(old, new) == old


def test_the_numbers_are_the_released_ones():
    old = released("standard.json") | {"name": "Classic"}
    assert with_keys_of(old, dicemech("check", "classic", "--json").json) == old


@pytest.mark.parametrize("old", BATTLES, ids=lambda old: f"{old['map']}-{old['seed']}")
def test_a_released_battle_has_the_same_faces_and_result(old):
    battle = api.Battle(api.load_setup(old["map"], old["squads"], rules="classic"), old["seed"])
    for action, _ in old["steps"][1:]:
        fields = dict(action)
        battle.apply(getattr(api, fields.pop("do").title())(**fields))
    assert [list(step.faces) for step in battle.steps] == [faces for _, faces in old["steps"]]
    assert (battle.outcome.winner, battle.outcome.ending) == (old["winner"], old["ending"])
    assert format_1_digest(battle.state.snapshot()) == old["digest"]


@pytest.fixture
def later_release(monkeypatch):
    """The standard rules and pieces are no longer those that classic has."""
    edits = {
        DATA / "rules" / "standard.toml": ("\nbudget = ", "\nbudget = 999 # "),
        DATA / "parts.toml": ('look = "hammer"', 'look = "sword"'),
        DATA / "items.toml": ("[items.scope]", '[items.scope]\nname = "New"'),
        DATA / "abilities.toml": ("[abilities.fencer]", '[abilities.fencer]\nname = "New"'),
    }
    read = document._read_text
    monkeypatch.setattr(document, "_read_text", lambda path: changed(read(path), edits.get(path, ("", ""))))
    shipped_catalogue.cache_clear()
    yield
    shipped_catalogue.cache_clear()


@pytest.mark.usefixtures("later_release")
def test_changes_to_the_standard_game_reach_neither_classic_nor_what_builds_on_it(data_folder):
    written(data_folder / "parts" / "mine.toml", '[parts.maul]\nextends = "hammer"')
    written(data_folder / "rules" / "house.toml", 'extends = "classic"\nround_limit = 9')

    def seen(rules):
        library = Library.open(rules)
        looks = library.parts["hammer"].look, library.parts["maul"].look
        return library.ruleset.budget, *looks, library.items["scope"].name, library.abilities["fencer"].name

    assert seen("standard") == (999, "sword", "sword", "New", "New")
    for rules in ("classic", "house", DATA / "classic" / ".." / "rules" / "classic.toml"):
        assert seen(rules) == (340, "hammer", "hammer", "Scope", "Fencer")


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_the_released_squad_files_still_read(rules):
    library = Library.open(rules)
    own = library.squad(FIRST_RELEASE / "toml" / "custom-parts.toml")
    assert (own.name, [mech.name for mech in own.mechs]) == ("Zoë's Own", ["Kiln", "Ёж"])
    assert [mech.left_arm.blast for mech in own.mechs] == [True, False]
    starter = library.squad(FIRST_RELEASE / "toml" / "starter-squad.toml")
    assert (starter.name, len(starter.mechs)) == ("My Squad", 3)


def test_the_released_starter_squad_reads_as_it_did():
    old = released("starter-squad.json")
    new = dicemech("check", FIRST_RELEASE / "toml" / "starter-squad.toml", "--rules", "classic", "--json")
    assert (with_keys_of(old, new.json), new.err) == (old, "")


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_the_released_own_pieces_keep_every_figure(rules):
    read = dicemech("check", FIRST_RELEASE / "toml" / "custom-parts.toml", "--rules", rules, "--json")
    kiln, other = read.json["mechs"]
    ember = {"name": "Ember Gun", "chain": "d4/d6/d8", "band": [2, 4], "reach": 6, "usage": "d6"}
    for old, new in [
        ({**ember, "blast": True}, kiln["parts"]["left_arm"]),
        ({"name": "Maul", "chain": "d6/d6/d8/d10", "damage": 4, "melee": True}, kiln["parts"]["right_arm"]),
        ({"name": "Jet", "blast": False, "damage": 3}, other["parts"]["left_arm"]),
        ([{"name": "Spurs", "fits": ["blast", "moved"], "cost": 2}], other["items"]),
    ]:
        assert with_keys_of(old, new) == old
    assert read.err == ""


def test_the_released_rules_file_still_reads():
    old = released("standard.json") | {"name": "House Rules"}
    new = dicemech("check", FIRST_RELEASE / "toml" / "starter-rules.toml", "--json").json
    assert with_keys_of(old, new) == old


def test_the_released_settings_still_read(data_folder):
    shutil.copy(FIRST_RELEASE / "settings.json", data_folder)
    old, settings = released("settings.json"), load_settings()
    del old["version"]
    assert {key: getattr(settings, key) for key in old} == old
