"""Under `classic`, a shipped name means the first release's mech, squad or map."""

from dataclasses import replace

import pytest

from dicemech.game.content import document
from dicemech.game.content.library import Library
from dicemech.game.content.saves import load_save
from dicemech.game.content.search_path import CLASSIC, DATA, MAPS, files_in
from dicemech.game.errors import InputError
from dicemech.game.ui.art.terrain import stored_picture
from dicemech.game.ui.scenes.setup import SetupScene
from tests.cli.run import dicemech
from tests.content.samples import written
from tests.releases.stored_files import FIRST_RELEASE
from tests.ui.driver import Driver

OLD_SQUAD = 'mechs = ["warden", "duellist", "gunner"]'


@pytest.fixture
def dearer_warden(monkeypatch):
    """The standard Warden has become the dearest of mechs."""
    warden, read = DATA / "mechs" / "warden.toml", document._read_text
    later = 'name = "New"\nextends = "citadel"\ncore = {extends = "heavy_core", chain = "d12/d12/d12/d12"}'
    monkeypatch.setattr(document, "_read_text", lambda path: later if path == warden else read(path))


@pytest.mark.parametrize("kind", ["maps", "squads", "mechs"])
@pytest.mark.parametrize("rules", ["classic", "house"])
def test_the_lists_hold_the_classic_files(kind, rules, data_folder):
    written(data_folder / "rules" / "house.toml", 'extends = "classic"')
    listed = getattr(Library.open(rules), f"list_{kind}")()
    shelf = getattr(CLASSIC, kind)
    frozen = files_in(shelf.shipped, shelf.endings)
    assert [entry.path for entry in listed][: len(frozen)] == frozen != []
    assert all(entry.built_in and entry.value and entry.reference == entry.name for entry in listed)


@pytest.mark.usefixtures("dearer_warden")
def test_a_changed_mech_does_not_reach_classic(data_folder):
    written(data_folder / "mechs" / "mine.toml", 'extends = "warden"')
    assert Library.open().mech("mine").name == "New"
    classic = Library.open("classic")
    assert classic.mech("mine").name == classic.squad("vanguard").mechs[0].name == "Warden"
    assert dicemech("check", "warden", "--rules", "classic", "--json").json["name"] == "Warden"


def test_a_map_with_no_classic_copy_is_found(tmp_path):
    maps = replace(CLASSIC.maps, shipped=tmp_path)
    assert maps.find("crossing") == MAPS.find("crossing")
    assert maps.is_built_in(maps.find("crossing"))


def test_check_and_render_take_the_classic_map(tmp_path):
    path = CLASSIC.maps.find("crossing")
    named = dicemech("check", "crossing", "--rules", "classic", "--json")
    assert (named.json, named.err) == (dicemech("check", path, "--json").json, "")
    assert dicemech("render", "crossing", "--rules", "classic", "--out", tmp_path / "a.png").err == ""
    dicemech("render", path, "--out", tmp_path / "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_choosing_classic_in_the_window_changes_the_map():
    with Driver(SetupScene) as driver:
        driver.click("rules")
        driver.click("pick:classic")
        assert driver.scene.form.setup().board == Library.open("classic").map().board


@pytest.mark.parametrize("name", ["finished", "four-sided"])
def test_a_released_save_keeps_its_art(name):
    save = load_save(FIRST_RELEASE / "saves" / f"{name}.json")
    picture = stored_picture(save.record.setup.board, save.map)
    released = Library.open("classic").map(save.map).picture
    assert [layer.rows for layer in picture.layers] == [layer.rows for layer in released.layers]


@pytest.mark.usefixtures("dearer_warden")
def test_a_squad_that_the_game_has_made_too_dear_is_fielded_with_a_warning(tmp_path):
    library = Library.open()
    assert library.squad(written(tmp_path / "old.toml", OLD_SQUAD)).mechs[0].name == "New"
    (warning,) = library.warnings
    assert "fielded anyway" in warning
    assert "classic" in warning


@pytest.mark.usefixtures("dearer_warden")
@pytest.mark.parametrize(
    ("rules", "squad"),
    [
        ("", 'mechs = ["warden", "citadel", "citadel", "citadel"]'),
        ("budget = 200", OLD_SQUAD),
        ("[prices]\nd6 = 30", OLD_SQUAD),
    ],
)
def test_a_squad_that_never_fitted_is_refused(tmp_path, rules, squad):
    library = Library.open(written(tmp_path / "house.toml", rules))
    with pytest.raises(InputError, match="over budget"):
        library.squad(written(tmp_path / "old.toml", squad))
