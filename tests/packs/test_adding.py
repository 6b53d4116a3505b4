"""Making, adding and removing packs, as they are really zipped and as they go wrong."""

import shlex
import stat
import zipfile

import pytest

from dicemech.game import limits
from dicemech.game.packs import store
from tests.cli.run import dicemech
from tests.manual import page
from tests.packs.samples import STORM, add, everything, folder_of, names, zip_of

SQUAD = 'mechs = ["wasp", "wasp"]\n'


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}


def test_the_manuals_example_works_as_typed(tmp_path, monkeypatch):
    folder_of(tmp_path / "storm", STORM)
    monkeypatch.chdir(tmp_path)
    commands = [line for line in page("packs.md").splitlines() if line.startswith("dicemech ")]
    assert len(commands) == 5
    for command in commands:
        result = dicemech(*shlex.split(command)[1:], *["--jobs", "1"] * ("sim" in command))
        assert (result.status, "Warning" in result.err) == (0, False), result.err
    gun = dicemech("check", "stormfront", "--json").json["mechs"][0]["parts"]["right_arm"]
    assert (gun["picture"], [each["type"] for each in gun["effects"]]) == ("svg", ["fire", "knockback"])


def test_every_kind_of_file_comes_and_goes(tmp_path, data_folder):
    out = tmp_path / "out.zip"
    made = dicemech("pack", "make", everything(tmp_path / "storm"), "--out", out, "--json").json
    assert dicemech("check", out, "--json").json["kind"] == "pack"
    dicemech("pack", "add", out)
    (listed,) = dicemech("list", "packs", "--json").json
    assert (listed["name"], listed["title"], listed["author"]) == ("storm", "Storm", "Ada")
    kinds = ["parts", "items", "abilities", "mechs", "squads", "rules", "maps", "scenarios", "campaigns"]
    for kind in kinds:
        rows = [row for row in dicemech("list", kind, "--json").json if row.get("pack") == "storm"]
        assert [row["name"] for row in rows if "error" not in row] == made[kind] != []
    assert dicemech("pack", "remove", "Storm").status == 0
    assert (names("packs"), files_under(data_folder)) == ([], {})
    assert "no pack is installed" in dicemech("pack", "remove", "storm").refusal


def test_a_data_folder_makes_a_pack_without_its_saves_or_scripts(tmp_path):
    files = {"squads/mine.toml": SQUAD, "saves/a.json": "{}", "settings.json": "{}", "squads/bot.py": "1/0"}
    made = dicemech("pack", "make", folder_of(tmp_path / "home", files), "--out", tmp_path / "My Lot.zip")
    assert all(name in made.err for name in ("saves", "settings.json", "squads/bot.py"))
    with zipfile.ZipFile(tmp_path / "My Lot.zip") as archive:
        assert archive.namelist() == ["pack.toml", "squads/mine.toml"]
    assert dicemech("pack", "add", tmp_path / "My Lot.zip", "--json").json["name"] == "my_lot"


ZIPPERS = {
    "wrapped": lambda name: f"storm/{name}",
    "wrapped twice": lambda name: f"Storm (1)/storm/{name}",
    "wrapped in a folder called maps": lambda name: f"maps/{name}",
    "backslashes": lambda name: f"storm/{name}".replace("/", "\\"),
    "dot": lambda name: f"./{name}",
    "capitals": lambda name: name.title(),
    "notepad": lambda name: name.replace("pack.toml", "pack.toml.txt"),
}


@pytest.mark.parametrize("rename", ZIPPERS.values(), ids=ZIPPERS)
def test_a_zip_works_however_it_was_made(tmp_path, rename):
    litter = ["__MACOSX/storm/squads/._stormfront.toml", rename(".DS_Store"), rename("art/Thumbs.db")]
    result = add(tmp_path, {rename(name): data for name, data in STORM.items()} | dict.fromkeys(litter, "\0"))
    assert (result.json["author"], result.err) == ("Ada", "")
    assert dicemech("check", "stormfront", "--json").json["name"] == "Stormfront"


def test_a_name_from_macos_is_read_as_utf_8(tmp_path):
    path = zip_of(tmp_path / "mac.zip", {"squads/eXXte.toml": SQUAD})
    path.write_bytes(path.read_bytes().replace(b"eXXte", "e\u0301te".encode()))
    assert dicemech("pack", "add", path, "--json").json["squads"] == ["\u00e9te"]


def test_a_squad_may_name_a_mech_beside_it(tmp_path):
    added = add(
        tmp_path, {"squads/a.toml": 'mechs = ["b.toml", "wasp"]', "squads/b.toml": 'extends = "wasp"'}
    )
    assert "only if it is in mechs/" in added.err
    assert len(dicemech("check", "a", "--json").json["mechs"]) == 2


def link():
    entry = zipfile.ZipInfo("squads/link.toml")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


TILESET = '<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="{}"/></map>'
REFUSED = {
    "climbs": ({"../squads/a.toml": SQUAD}, "outside the pack"),
    "climbs by backslash": ({"squads\\..\\..\\a.toml": SQUAD}, "outside the pack"),
    "absolute": ({"/squads/a.toml": SQUAD}, "outside the pack"),
    "drive": ({"C:/squads/a.toml": SQUAD}, "outside the pack"),
    "link": ({link(): "../../a.toml"}, "is a link"),
    "reserved": ({"squads/AUX.toml": SQUAD}, "Windows cannot"),
    "stream": ({"squads/a:b.toml": SQUAD}, "Windows cannot"),
    "case": ({"squads/STORMFRONT.toml": SQUAD}, "one name on Windows"),
    "file and folder": ({"squads/stormfront.toml/a.toml": SQUAD}, "one name on Windows"),
    "long": ({f"squads/{'a' * 120}.toml": SQUAD}, "120 characters"),
    "many": ({f"art/{number}.txt": "" for number in range(1000)}, "the limit is 1,000"),
    "far too many": ({f"junk/{number}": "" for number in range(5000)}, "limit of 5,000"),
    "newer": ({"pack.toml": "format = 2\nwings = 1"}, "pack.toml: this file is from a newer Dicemech"),
    "misspelt": ({"pack.toml": 'auther = "Ada"'}, 'did you mean "author"'),
    "broken squad": ({"squads/b.toml": 'mechs = ["wosp"]'}, 'b.toml: mech 1: unknown mech "wosp"'),
    "the user's mech": ({"squads/b.toml": 'mechs = ["mine", "wasp"]'}, 'unknown mech "mine"'),
    "the user's part": ({"mechs/b.toml": 'extends = "wasp"\ncore = "my_core"'}, 'unknown part "my_core"'),
    "mech outside": ({"squads/b.toml": 'mechs = ["../../a.toml"]'}, "outside the pack"),
    "rules outside": ({"rules/b.toml": 'extends = "C:/a.toml"'}, "outside the pack"),
    "picture outside": ({"parts/b.toml": '[parts.rifle]\npicture = "../../a.png"'}, "outside the pack"),
    "tileset outside": ({"maps/b.tmx": TILESET.format("../../a.tsx")}, "outside the pack"),
    "a bot": ({"scenarios/b.toml": '[[sides]]\nbot = "py:bot:Bot"'}, "needs true or false"),
    "a campaign's bot": ({"campaigns/b.toml": 'pay = 1\n[[sides]]\nbot = "py:bot:Bot"'}, 'unknown key "bot"'),
    "too many pieces": (
        {f"parts/{a}.toml": "".join(f'[items.i{a}{b}]\nfits="shot"\n' for b in range(200)) for a in "abc"},
        "at most 512",
    ),
}


@pytest.mark.parametrize(("files", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_bad_pack_is_refused_and_nothing_changes(tmp_path, data_folder, files, cause):
    own = {
        "mechs/mine.toml": 'extends = "wasp"',
        "parts/mine.toml": '[parts.my_core]\nextends = "light_core"',
    }
    before = files_under(folder_of(data_folder, own))
    refusal = add(tmp_path, STORM | files).refusal
    assert cause in refusal
    assert "dicemech-pack-" not in refusal
    assert files_under(data_folder) == before


def test_a_typo_in_a_part_is_named_as_why_a_squad_lacks_it(tmp_path):
    typo = {"parts/thunder.toml": STORM["parts/thunder.toml"].replace("damage", "damag")}
    _, cause, hint, effect = add(tmp_path, STORM | typo).err.splitlines()
    assert 'did you mean "damage"' in cause
    assert "defines nothing until it is mended" in hint
    assert 'unknown part "thunder_gun"' in effect


def test_size_is_checked_before_anything_is_unpacked(tmp_path, monkeypatch):
    path = zip_of(tmp_path / "big.zip", STORM | {"art/big.png": bytes(limits.MAX_PACK_BYTES)})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    assert "unpacked, it is larger than the limit of 64 MB" in dicemech("pack", "add", path).refusal


def test_what_is_no_pack_is_told_so(tmp_path):
    whole = zip_of(tmp_path / "a.zip", STORM).read_bytes()
    for data, cause in [
        (whole[:-40], "cut short"),
        (b"", "not a pack"),
        (whole.replace(b"Q", b"R"), "damaged"),
    ]:
        (tmp_path / "b.zip").write_bytes(data)
        assert cause in dicemech("check", tmp_path / "b.zip").refusal
    assert "none of the folders" in add(tmp_path, {"holiday.png": "x"}).refusal
    assert "several packs" in add(tmp_path, {"a/squads/a.toml": SQUAD, "b/squads/b.toml": SQUAD}).refusal
    assert "Deflate" in dicemech("check", zip_of(tmp_path / "c.zip", STORM, zipfile.ZIP_BZIP2)).refusal
    assert "`dicemech pack add`" in dicemech("sim", "--a", tmp_path / "a.zip").refusal


def test_a_name_that_is_taken_keeps_both_unless_told(tmp_path):
    second = STORM | {"pack.toml": 'name = "storm"\nversion = "2"'}
    outcomes = [add(tmp_path, files).json for files in (STORM, STORM, second, second)]
    assert [(each["name"], each["outcome"]) for each in outcomes] == [
        *[("storm", "added"), ("storm", "unchanged")],
        *[("storm_2", "added"), ("storm_2", "unchanged")],
    ]
    assert add(tmp_path, second | {"squads/more.toml": SQUAD}, "--replace").json["outcome"] == "replaced"
    assert [(row["name"], row["squads"]) for row in dicemech("list", "packs", "--json").json] == [
        ("storm", ["more", "stormfront"]),
        ("storm_2", ["stormfront"]),
    ]


@pytest.mark.parametrize("failing", [1, 2])
def test_an_update_that_fails_leaves_the_old_pack(tmp_path, data_folder, monkeypatch, failing):
    add(tmp_path, STORM)
    before, move, moves = files_under(data_folder), store.move, iter(range(1, 9))

    def faulty(source, target):
        if next(moves) == failing:
            raise PermissionError(13, "A file is open in another program")
        move(source, target)

    monkeypatch.setattr(store, "move", faulty)
    assert "open in another program" in add(tmp_path, STORM | {"squads/b.toml": SQUAD}, "--replace").refusal
    assert files_under(data_folder) == before


def test_a_pack_is_put_back_after_an_update_was_killed(tmp_path, data_folder):
    add(tmp_path, STORM)
    (data_folder / "packs" / "storm").rename(data_folder / "packs" / ".replaced-storm")
    assert names("packs") == ["storm"]


def test_what_is_put_among_the_packs_by_hand_is_listed(data_folder):
    packs = data_folder / "packs"
    folder_of(
        packs, {"Loose/squads/a.toml": SQUAD, "new/pack.toml": "format = 2", "new/squads/b.toml": SQUAD}
    )
    zip_of(packs / "sent.zip", STORM)
    loose, new, sent = dicemech("list", "packs", "--json").json
    assert (loose["squads"], "newer" in new["error"], "pack add" in sent["error"]) == (["a"], True, True)
    assert {"a", "b"} & set(names("squads")) == {"a"}
    assert [dicemech("pack", "remove", name).status for name in ("new", "sent.zip", "..")] == [0, 0, 2]
    assert names("packs") == ["Loose"]


def test_the_manual_states_the_limits():
    stated = page("limits.md").partition("## Packs")[2].partition("\n## ")[0]
    figures = [limits.MAX_PACK_FILES, limits.MAX_PACK_ENTRIES, limits.MAX_PACK_PATH, limits.MAX_PACK_PIECES]
    assert [each for each in (*figures, limits.MAX_PICTURE_SIDE) if f" {each:,}" not in stated] == []
