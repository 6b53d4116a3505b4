"""`list`, `new` and `check`."""

import pytest
from msgspec.structs import replace

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.cli.list_command import Kind
from dicemech.game.content.library import DEFAULT_MAP, DEFAULT_SQUAD, Library
from dicemech.game.content.saves import Save, write_save
from dicemech.game.content.starters import starter_rules
from tests.cli.run import dicemech
from tests.content.samples import PIECES, written
from tests.packs.samples import STORM, folder_of


@pytest.mark.parametrize("kind", Kind)
def test_lists_agree_as_json_and_as_tables(kind, data_folder):
    folder_of(data_folder / "packs" / "storm", STORM)
    names = [entry["name"] for entry in dicemech("list", kind, "--json").json]
    rows = dicemech("list", kind).out.splitlines()[1:]
    assert names
    assert [row.split()[0] for row in rows[: len(names)]] == names


@pytest.mark.parametrize(("kind", "one"), [("squads", "squad"), ("mechs", "mech"), ("rules", "rules")])
def test_every_listed_name_can_be_checked(kind, one):
    for entry in dicemech("list", kind, "--json").json:
        assert dicemech("check", entry["name"], "--json").json["kind"] == one
        assert entry["title"] in dicemech("check", entry["path"]).out


def test_a_broken_file_is_listed_with_its_reason(data_folder):
    written(data_folder / "squads" / "mine.toml", 'mechs = ["wardn"]')
    entries = {entry["name"]: entry for entry in dicemech("list", "squads", "--json").json}
    assert 'did you mean "warden"?' in entries["mine"]["error"]
    assert "error" not in entries[DEFAULT_SQUAD]
    shown = dicemech("list", "squads")
    assert (shown.status, "wardn" in shown.out) == (0, True)


def test_warnings_stay_out_of_the_json():
    result = dicemech("check", DEFAULT_SQUAD, "--set", "budget=1", "--json")
    assert result.json["budget"] == 1
    assert "over budget" in result.err


@pytest.mark.parametrize("name", ["new folder/Ünï & '1'", "odd.txt"])
@pytest.mark.parametrize("kind", ["map", "squad", "rules"])
def test_a_starter_works_as_it_is_and_is_never_overwritten(tmp_path, kind, name):
    first, *_ = dicemech("new", kind, tmp_path / name, "--json").json["files"]
    checked = dicemech("check", first, "--json")
    assert (checked.json["kind"], checked.err) == (kind, "")
    mine = written(tmp_path / first, "mine")
    assert "exists already" in dicemech("new", kind, tmp_path / name).refusal
    assert mine.read_text() == "mine"


def test_the_starter_rules_are_the_standard_ones_and_their_suggestions_work(tmp_path):
    path = tmp_path / "rules.toml"
    dicemech("new", "rules", path)
    assert replace(Library.open(path).ruleset, name="Standard") == Library.open().ruleset
    values, suggestions = path.read_text().split("to try it.")
    written(path, values + suggestions.replace("# ", ""))
    assert dicemech("check", path, "--json").json["changes"]["abilities"]["fencer"]["fits"] == [
        "melee",
        "moved",
    ]


def test_a_new_map_writes_nothing_if_its_tileset_is_in_the_way(tmp_path):
    mine = written(tmp_path / "field-tiles.png", "mine")
    assert str(mine) in dicemech("new", "map", tmp_path / "field.tmx").refusal
    assert list(tmp_path.iterdir()) == [mine]


@pytest.mark.parametrize(("kind", "name"), [("map", "a.tmj"), ("squad", "a.json"), ("rules", "a.TMX")])
def test_a_starter_is_not_given_another_formats_name(tmp_path, kind, name):
    assert "end it with" in dicemech("new", kind, tmp_path / name).refusal
    assert list(tmp_path.iterdir()) == []


def test_the_starter_squad_spends_about_as_much_as_the_shipped_ones(tmp_path):
    dicemech("new", "squad", tmp_path / "mine.toml")
    library = Library.open()
    cost = library.ruleset.squad_cost(library.squad(tmp_path / "mine.toml"))
    assert 0.9 <= cost / library.ruleset.budget <= 1


def test_the_starter_rules_suggest_real_changes(tmp_path):
    _, suggestions = starter_rules().split("to try it.")
    changed, standard = (
        Library.open(written(tmp_path / "r.toml", suggestions.replace("# ", ""))),
        Library.open(),
    )
    assert changed.parts["rifle"].damage != standard.parts["rifle"].damage
    assert changed.parts["rifle"].chain != standard.parts["rifle"].chain
    assert changed.items["scope"].cost != standard.items["scope"].cost


def test_a_place_that_cannot_be_written(tmp_path):
    assert "cannot be written" in dicemech("new", "squad", written(tmp_path / "file", "") / "s.toml").refusal
    assert "folder" in dicemech("new", "squad", tmp_path).refusal


def test_a_map_as_json_has_cells_as_sorted_pairs():
    board = Library.open().map().board
    document = dicemech("check", DEFAULT_MAP, "--json").json
    assert list(document) == ["kind", "width", "height", "terrain", "spawns", "zone", "cracked"]
    assert [len(row) for row in document["terrain"]] == [board.width] * board.height
    assert tuple(terrain for row in document["terrain"] for terrain in row) == board.terrain
    for cells, expected in ((document["zone"], board.zone), (document["spawns"]["2"], board.spawns[1].cells)):
        assert cells == sorted(cells)
        assert {board.cell(x, y) for x, y in cells} == set(expected)
    assert f"{board.width}x{board.height}" in dicemech("check", DEFAULT_MAP).out


def test_a_save(tmp_path):
    library = Library.open()
    sides = (Side("Ann", library.squad()), Side("Bo", library.squad()))
    battle = Battle(Setup(library.ruleset, library.map().board, sides), 7)
    path = tmp_path / "battle.json"
    write_save(path, Save(seats=("human", "random"), record=battle.record()))
    document = dicemech("check", path, "--json").json
    assert (document["kind"], document["seed"], document["finished"]) == ("save", 7, False)
    assert "is to play" in dicemech("check", path).out
    battle.concede(0)
    write_save(path, Save(seats=("human", "random"), record=battle.record()))
    assert "Bo won" in dicemech("check", path).out
    assert "damaged" in dicemech("check", written(path, path.read_bytes()[:-50])).refusal


def test_a_parts_file_checks_the_same_once_it_is_installed(tmp_path, data_folder):
    loose = dicemech("check", written(tmp_path / "mine.toml", PIECES), "--json").json
    assert (loose["kind"], list(loose["items"])) == ("parts", ["charm"])
    assert dicemech("check", written(data_folder / "parts" / "mine.toml", PIECES), "--json").json == loose


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "not a squad, a mech or a ruleset"),
        ('mech = ["warden"]', 'did you mean "mechs"?'),
        ("round_limt = 3", 'did you mean "round_limit"?'),
        ("format = 2", "newer Dicemech"),
    ],
)
def test_a_file_of_unclear_kind(tmp_path, text, said):
    assert said in dicemech("check", written(tmp_path / "file.toml", text)).refusal


def test_what_is_not_there(tmp_path):
    assert "no such file" in dicemech("check", tmp_path / "lost.tmx").refusal
    assert "folder" in dicemech("check", tmp_path).refusal
