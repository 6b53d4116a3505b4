"""Squad and mech files, as people really save and type them."""

import codecs

import pytest

from dicemech.game.battle.squad import Part
from dicemech.game.content.library import Library
from dicemech.game.limits import MAX_CHAIN_DICE, MAX_MECHS_A_SIDE, MAX_TOML_BYTES
from dicemech.rules import Chain
from tests.content.samples import MECH, PIECES, PLAIN_RULES, SQUAD, changed, load_squad, refusal, written

CHAIN = 'chain = "d4/d8/d8/d8"'


def test_the_clean_file(tmp_path):
    squad = load_squad(tmp_path)
    one = squad.mechs[0]
    assert (squad.name, [mech.name for mech in squad.mechs]) == ("Café Crew", ["One", "Two"])
    gun = {"cost": 2, "usage": 8, "band": (2, 4), "reach": 6, "damage": 2}
    assert one.left_arm == Part("Pop Gun", "weapon", Chain([4, 8, 8, 8]), **gun)
    assert one.right_arm == Part("Pop Gun", "weapon", Chain([4, 10]), **gun)
    assert (one.pilot.name, one.pilot.stats) == ("Zoé", (4, 8, 8))
    assert [ability.fits for ability in one.pilot.abilities] == [("still",), ("melee", "moved"), ("dodge",)]
    assert Library.open(overrides=PLAIN_RULES).ruleset.squad_cost(squad) == 30


SAVED_AS = {
    "BOM": codecs.BOM_UTF8 + SQUAD.encode(),
    "CRLF": SQUAD.replace("\n", "\r\n"),
    "CR": SQUAD.replace("\n", "\r"),
    "Notepad's Unicode": codecs.BOM_UTF16_LE + SQUAD.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + SQUAD.encode("utf-16-be"),
    "UTF-16 LE, no BOM": SQUAD.encode("utf-16-le"),
    "UTF-16 BE, no BOM": SQUAD.encode("utf-16-be"),
    "UTF-32": SQUAD.encode("utf-32"),
    "Windows-1252": SQUAD.encode("cp1252"),
    "curly quotes": changed(SQUAD, ('"hull"', "“hull”")),
    "in a Markdown fence": f"```toml\n{SQUAD}```\n",
    "no-break spaces": SQUAD.replace(" = ", "\u00a0= "),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_however_it_was_saved(tmp_path, form):
    assert load_squad(tmp_path, SAVED_AS[form]) == load_squad(tmp_path)


@pytest.mark.parametrize(
    "spelling",
    [
        (CHAIN, 'chain = "D8 / D4 / D8 / D8"'),
        (CHAIN, 'chain = "d4, d8, d8, d8"'),
        (CHAIN, 'chain = "d4/3d8"'),
        (CHAIN, 'chain = ["d8", "D4", "2d8"]'),
        (CHAIN, "chain = [4, 8, 8, 8]"),
        ('"pop_gun"', '"POP GUN"'),
        ('"pop_gun"', '" Pop-Gun "'),
        ('"pop_gun"', '"popgun"'),
        ("left_arm", "Left-Arm"),
        ("[parts.hull]", "[parts.Hull]"),
        ('"weapon"', '"Weapon"'),
        ('["charm"]', '"Charm"'),
        ('["calm", "bold", "wary"]', '"calm, bold, wary"'),
        ('["melee", "moved"]', '["Melee", "MOVED"]'),
        ('str = "d4"', "STR = 4"),
        ("[2, 4]", '"2-4"'),
        ("reach = 6", 'reach = "6"'),
        ("reach = 6", "reach = 6.0"),
        ("format = 1", ""),
    ],
)
def test_however_it_was_typed(tmp_path, spelling):
    assert load_squad(tmp_path, changed(SQUAD, spelling)) == load_squad(tmp_path)


def test_headings_in_mixed_case_are_one_table(tmp_path):
    assert load_squad(tmp_path, changed(SQUAD, ("[parts.stilts]", "[Parts.stilts]"))) == load_squad(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"pop_gun"', '"pop_gum"', 'mech 1 (One), left_arm: unknown part "pop_gum"; did you mean "pop_gun"?'),
        ('"hull"', '"hul"', 'core: unknown part "hul"; did you mean "hull"?'),
        ('"charm"', '"charn"', 'unknown item "charn"; did you mean "charm"?'),
        ('"calm"', '"clam"', 'unknown ability "clam"; did you mean "calm"?'),
        ("reach", "raech", 'parts.pop_gun: unknown key "raech"; did you mean "reach"?'),
        ('"still"', '"stil"', 'did you mean "still"?'),
        ("d4/d10", "d4/d7", "mech 1 (One), right_arm, chain: there is no d7"),
        ("d4/d10", "d10", "at least 2 dice"),
        ("d4/d10", f"{MAX_CHAIN_DICE + 1}d4", f"1 to {MAX_CHAIN_DICE} dice"),
        ('core = "hull"', "", "it has no core"),
        ('core = "hull"', 'core = "stilts"', "Stilts is a mobility part, and core takes only: core"),
        ('core = "hull"', "core = 3", "needs a name in quotes, not 3"),
        ("items =", 'extras = ["stilts"]\nitems =', "extra_1 takes only: weapon, shield, sensor, wings"),
        ("items =", 'extras = ["pop_gun", "pop_gun", "pop_gun"]\nitems =', "too many extras: 3"),
        ('["charm"]', '["charm", "charm", "charm"]', "too many items: 3, and its core carries 2"),
        ('str = "d4"', 'str = "d12"', "d12/d8/d8 is not a legal build"),
        ('str = "d4"', 'str = "d5"', "pilot, str: there is no d5"),
        (', "wary"]', "]", "needs 3 abilities, and has 2"),
        ('"wary"]', '"Calm"]', "has the ability Calm twice"),
        ("damage = 2", "damage = 101", "damage is from 1 to 100 dice"),
        ("damage = 2", "damage = true", "needs a whole number, not true"),
        ("damage = 2", 'damage = "2d8"', 'needs a whole number, not "2d8"'),
        ("reach = 6", "reach = 3", "goes past its reach"),
        ("[2, 4]", "[4, 2]", "nearer distance first"),
        ("cost = 2", "cost = -2", "a cost is from 0"),
        ("cost = 2", "cost = 10", "over budget by 2: it costs 62 points of 60"),
        ('"d6/d6"', '"d6/d6"\nreach = 4', "reach does nothing on a mobility part"),
        ('kind = "core"', "", "a new part needs kind"),
        ('["shot"]', '["block"]', "cannot fit block"),
        ('["shot"]', "[]", "fits no roll"),
        ('["dodge"]', '["dodge", "moved"]', "dodge never comes with another"),
        ('["still"]', '["still", "moved"]', "none is both moved and still"),
        ("format = 1", "format = 2", "newer Dicemech"),
        ("format = 1", 'format = "one"', "write format = 1"),
        ('"d4/d6"', "d4/d6", "put text and dice in quotes"),
        ('name = "One"', 'name = "One"\nName = "Uno"', '"name" is given twice'),
    ],
)
def test_a_mistake_is_named_once(tmp_path, old, new, said):
    message = refusal(load_squad, tmp_path, changed(SQUAD, (old, new)))
    assert message.startswith(f"{tmp_path / 'crew.toml'}: ")
    assert said in message


def test_all_mistakes_are_reported_at_once(tmp_path):
    text = changed(
        SQUAD,
        ("cost = 2", "cost = 20"),
        ('["charm"]', '["charm", "charm", "charm"]'),
        ('str = "d4"', 'str = "d12"'),
        ('"d4/d6"', '"d4/d7"'),
        ("format = 1", "flavor = 1"),
    )
    _, *mistakes = refusal(load_squad, tmp_path, text).splitlines()
    assert len(mistakes) == 5
    for said in ("over budget", "too many items", "not a legal build", "no d7", '"flavour"?'):
        assert any(said in mistake for mistake in mistakes)


def test_a_squad_names_mechs_and_changes_them(tmp_path):
    written(tmp_path / "scout.toml", changed(MECH + PIECES, ('items = ["charm"]', "")))
    text = 'mechs = ["scout.toml", "scout", { extends = "scout", name = "Ace", pilot.name = "Al" }]'
    first, second, ace = load_squad(tmp_path, text).mechs
    assert (first.name, second.name, ace.name) == ("Scout", "Scout 2", "Ace")
    assert (ace.parts, ace.pilot.abilities, ace.pilot.name) == (first.parts, first.pilot.abilities, "Al")


def test_a_squads_change_to_a_part_reaches_the_mechs_that_it_names(tmp_path, data_folder):
    written(data_folder / "parts" / "mine.toml", PIECES)
    written(data_folder / "mechs" / "scout.toml", MECH)
    squad = load_squad(tmp_path, 'mechs = ["scout", "SCOUT"]\n[parts.pop_gun]\ndamage = 5')
    assert squad.mechs[0].left_arm.damage == 5


def test_a_part_that_changes_kind_forgets_its_range(tmp_path):
    squad = load_squad(tmp_path, changed(SQUAD, ('chain = "d4/d10"', 'kind = "shield"')))
    assert squad.mechs[0].right_arm == Part("Pop Gun", "shield", Chain("d4/3d8"), cost=2)


def test_a_key_below_the_wrong_heading_is_sent_back_up(tmp_path):
    path = written(tmp_path / "mech.toml", 'extends = "warden"\n[pilot]\nitems = []')
    assert "move its line above" in refusal(Library.open().mech, path)


def test_mechs_that_extend_each_other(tmp_path):
    written(tmp_path / "hen.toml", 'extends = "egg.toml"')
    written(tmp_path / "egg.toml", 'extends = "hen.toml"')
    assert "circle" in refusal(Library.open().mech, tmp_path / "hen.toml")


def test_the_size_of_a_squad(tmp_path):
    def squad_of(count, *overrides):
        return load_squad(tmp_path, f"[[mechs]]{MECH}" * count + PIECES, ["budget=1000", *overrides])

    assert "it has no mechs" in refusal(squad_of, 0)
    assert "too few mechs: 1" in refusal(squad_of, 1)
    assert "too many mechs: 5" in refusal(squad_of, 5)
    assert len(squad_of(MAX_MECHS_A_SIDE, f"max_mechs={MAX_MECHS_A_SIDE}").mechs) == MAX_MECHS_A_SIDE
    assert "more than the limit" in refusal(squad_of, MAX_MECHS_A_SIDE + 1)


def test_rules_that_are_off_are_not_checked(tmp_path):
    text = changed(SQUAD, ('["charm"]', '["charm", "charm", "charm"]'), ('"calm", "bold", "wary"', ""))
    assert load_squad(tmp_path, text, ["items=off", "pilots=no"]).mechs[0].pilot.abilities == ()


def test_control_characters_in_a_name_become_spaces(tmp_path):
    assert load_squad(tmp_path, changed(SQUAD, ("Café Crew", r"a\u001b[31m\u0000b"))).name == "a [31m b"


PAST_A_LIMIT = {
    "larger than the limit": "#" * (MAX_TOML_BYTES + 1),
    "nested too deeply": "mechs = " + "[" * 5000,
    "dots in one line": "a." * 5000 + "a = 1",
    "too many keys and values": "mechs = [" + "1," * 100_000 + "]",
    "too many digits": "format = " + "9" * 100_000,
    "so large a number": SQUAD.replace("cost = 2", "cost = 0x" + "f" * 100_000),
    "more than 100 dice": SQUAD.replace("d4/d10", "999999d4"),
    "longer than the limit": SQUAD.replace("One", "x" * 100_000),
    "more than the limit": SQUAD + "".join(f"[parts.p{number}]\n" for number in range(4000)),
    "and perhaps more": "".join(f"key{number} = 1\n" for number in range(9000)),
    "not text": b"\xff\xfe\x00\xd8\x00",
}


@pytest.mark.parametrize("said", PAST_A_LIMIT)
def test_past_a_limit(tmp_path, said):
    message = refusal(load_squad, tmp_path, PAST_A_LIMIT[said])
    assert said in message
    assert len(message) < 20_000


def test_a_mechs_list_of_items_and_its_own_items_are_told_apart(tmp_path):
    path = written(tmp_path / "one.toml", MECH + PIECES)
    assert "write this heading as [item.NAME]" in refusal(Library.open().mech, path)
    assert "heading is given twice" in refusal(load_squad, tmp_path, f"{SQUAD}[items.charm]")
