"""What a name means inside a pack and outside it, and what is left when the pack has gone."""

import shutil

import pygame

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.campaign import CampaignFile, Player, begin, load_campaign, next_save
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN, Save, load_save, write_save
from dicemech.game.content.saves.map_art import map_art, unpacked_map
from dicemech.game.content.scenarios import load_scenario
from dicemech.game.content.tiled import load_map
from dicemech.game.ui.art.terrain import plain_picture
from dicemech.game.ui.scenes import launch
from dicemech.game.ui.scenes.battle import draw_board_picture
from dicemech.game.ui.scenes.battle.ground import map_picture
from dicemech.game.ui.session import Session
from tests.cli.run import dicemech
from tests.packs.samples import STORM, add, everything, folder_of, names


def rival(name, damage):
    return {
        "pack.toml": f'name = "{name}"',
        "parts/a.toml": f'[parts.laser]\nextends = "rifle"\ndamage = {damage}',
        "mechs/ace.toml": 'extends = "wasp"\nright_arm = "laser"',
        "squads/aces.toml": 'mechs = ["ace", "wasp"]',
    }


def damage(squad, *options):
    return dicemech("check", squad, "--json", *options).json["mechs"][0]["parts"]["right_arm"]["damage"]


def test_two_packs_use_the_same_names_and_the_older_keeps_them(tmp_path):
    add(tmp_path, rival("Zed", 1))
    add(tmp_path, rival("Abe", 2))
    assert (names("squads")[-2:], names("parts")[-2:]) == (["aces", "abe:aces"], ["laser", "abe:laser"])
    assert [damage(name) for name in ("aces", "zed:aces", "abe:aces")] == [1, 1, 2]
    assert [damage(name, "--set", "parts.abe:laser.damage=7") for name in ("aces", "abe:aces")] == [1, 7]
    mine = folder_of(tmp_path, {"mine.toml": 'mechs = ["abe:ace", {extends = "wasp", right_arm = "laser"}]'})
    assert [mech.right_arm.damage for mech in Library.open().squad(mine / "mine.toml").mechs] == [2, 1]


def test_a_pack_never_replaces_what_ships(tmp_path):
    before = Library.open()
    files = {
        "parts/a.toml": "[parts.rifle]\ndamage = 9",
        "mechs/warden.toml": 'extends = "warden"\nright_arm = "rifle"\nname = "Usurper"',
        "squads/vanguard.toml": 'mechs = ["warden", "wasp"]',
        "rules/standard.toml": "budget = 1",
    }
    assert "sent:vanguard" in add(tmp_path, files).err
    after = Library.open()
    assert (after.ruleset, after.squad("vanguard")) == (before.ruleset, before.squad("vanguard"))
    assert after.parts["rifle"] == before.parts["rifle"]
    usurper = after.squad("sent:vanguard").mechs[0]
    assert (usurper.name, usurper.right_arm.damage) == ("Usurper", 9)
    assert Library.open("sent:standard").ruleset.budget == 1


def test_a_pack_and_the_users_own_files_leave_each_other_alone(tmp_path, data_folder):
    inline = 'mechs = [{extends = "wasp", right_arm = "thunder_gun"}, "wasp"]\n'
    inline += '[parts.thunder_gun]\nkind = "weapon"\nchain = "d4/d6"'
    own = {"parts/a.toml": '[parts.laser]\nextends = "rifle"\ndamage = 6', "squads/inline.toml": inline}
    folder_of(data_folder, own)
    before = Library.open().squad("inline")
    add(tmp_path, rival("Zed", 1))
    add(tmp_path, STORM)
    folder_of(data_folder, {"parts/b.toml": '[parts.louder]\nextends = "thunder_gun"'})
    library = Library.open()
    assert (library.squad("inline"), library.parts["laser"].damage, damage("aces")) == (before, 6, 1)
    assert library.parts["louder"].picture


def test_a_squad_called_pack_is_still_a_squad(data_folder):
    folder_of(data_folder, {"squads/pack.toml": 'mechs = ["wasp", "wasp"]'})
    assert dicemech("check", data_folder / "squads" / "pack.toml", "--json").json["kind"] == "squad"


def test_a_packs_ruleset_and_abilities_stay_with_it(tmp_path):
    dicemech("pack", "add", everything(tmp_path / "storm"))
    assert (damage("stormfront"), damage("stormfront", "--rules", "gale")) == (2, 5)
    library = Library.open()
    taught = [
        {each.name for each in load_campaign(library, name).abilities} for name in ("long_storm", "river_war")
    ]
    assert taught[0] - taught[1] == {"Calm"}


def pixels(save):
    return pygame.image.tobytes(draw_board_picture(save), "RGB")


def test_saves_and_campaigns_open_whole_without_the_pack(tmp_path, data_folder):
    dicemech("pack", "add", everything(tmp_path / "storm"))
    library = Library.open()
    sides = (Side("A", library.squad("stormfront")), Side("B", library.squad()))
    record = Battle(Setup(library.ruleset, library.map("ridge").board, sides), 1).record()
    skirmish = Save(seats=(HUMAN, HUMAN), map="ridge", record=record)
    write_save(tmp_path / "save.json", skirmish)
    progress = begin(load_campaign(library, "long_storm"), [Player("A", HUMAN), Player("B", HUMAN)], 1)
    campaign = CampaignFile.create(progress).path
    seen = pixels(skirmish), pixels(next_save(progress))

    shutil.rmtree(tmp_path / "storm")
    dicemech("pack", "remove", "storm")
    opened = load_save(tmp_path / "save.json")
    assert opened.record == record
    assert map_picture(opened) != plain_picture(record.setup.board)
    assert (pixels(opened), pixels(next_save(CampaignFile(campaign).progress))) == seen
    session = Session.resume(opened, print)
    assert session.save().map_art == launch.rematch(opened, swap=True).map_art == opened.map_art
    session.close()


def test_a_map_is_carried_from_a_pack_that_is_still_being_made(tmp_path):
    path = everything(tmp_path / "storm") / "art" / ".." / "maps" / "ridge.tmx"
    assert load_map(unpacked_map(map_art(str(path)))).board == load_map(path).board
    assert map_art("crossing") == ""


def test_a_reinforcements_picture_is_saved_too(tmp_path):
    root = everything(tmp_path / "storm")
    late = '[[reinforcements]]\nside = "Side 1"\nround = 2\nregion = "spawn 1"\nmechs = ["thunderer"]'
    path = root / "scenarios" / "duel.toml"
    path.write_text(path.read_text() + late)
    record = Battle(load_scenario(Library.open(), path).setup, 1).record()
    write_save(tmp_path / "save.json", Save(seats=(HUMAN, HUMAN), record=record))
    assert load_save(tmp_path / "save.json").record.setup.scenario.reinforcements[0].design.right_arm.picture
