import pygame
import pytest

from dicemech.game.bots import make_bot
from dicemech.game.campaign import CampaignFile, Player, begin, load_campaign, saved_campaigns
from dicemech.game.content.library import Library
from dicemech.game.content.saves import load_save
from dicemech.game.ui import campaign_session, routes, saving
from dicemech.game.ui.campaign_play import CampaignPlay
from dicemech.game.ui.campaign_session import CampaignSession, battle_path
from dicemech.game.ui.scenes.campaign import CampaignScene
from dicemech.game.ui.scenes.campaign.fight import CampaignBattleScene
from tests.ui.driver import Driver, storm


def new_file(seats=("human", "human"), seed=1):
    players = [Player(name, seat) for name, seat in zip(("Ada", "Ben"), seats, strict=True)]
    return CampaignFile.create(begin(load_campaign(Library.open(), "river_war"), players, seed))


def fight(session, actions=10_000):
    """Tacticians play both sides, and only the last action is stored."""
    session.start()
    bot, battle = make_bot("tactician", 1), session.battle
    while not battle.outcome and len(battle.steps) < actions:
        battle.apply(bot.choose(battle.view))
    session._store()


def after_a_battle(seats=("human", "human"), seed=1):
    file = new_file(seats, seed)
    session = CampaignSession(file, pytest.fail)
    fight(session)
    session.close()
    return file


def opened(file):
    return Driver(lambda app: routes.Campaign(CampaignFile(file.path)))


def press(driver, id):
    driver.tab_to(id)
    driver.press(pygame.K_RETURN)


def finish_battle(driver):
    fight(driver.scene.session)
    driver.scene.proceed()
    driver.send()


def test_a_whole_campaign_against_a_bot_by_the_keyboard_alone():
    with Driver(lambda app: routes.Title()) as driver:
        press(driver, "campaign")
        for id in ("player:1", "player:1", "start"):
            press(driver, id)
        campaign = driver.scene
        while campaign.progress.phase != "over":
            if campaign.progress.phase == "pick":
                press(driver, "pick:1")
            if campaign.progress.phase == "refit":
                press(driver, "mend_all")
                press(driver, "ready")
                if "yes" in driver.ids:
                    press(driver, "yes")
                assert driver.shows(campaign.play.reports[1])
            press(driver, "start")
            finish_battle(driver)
            assert not {"again", "rematch"} & set(driver.ids)
            press(driver, "onward")
        assert driver.shows("won the campaign")
        press(driver, "watch:1")
        assert type(driver.scene).__name__ == "ReplayScene"
    assert saved_campaigns()[0].value.progress == campaign.progress
    assert not saving.kept("autosaves") and not saving.kept("replays")


def test_every_kind_of_choice_is_stored_and_can_be_undone_until_ready():
    file = after_a_battle()
    with opened(file) as driver:
        scene = driver.scene
        driver.click("pick:0")
        for _ in range(2):
            side = scene.progress.to_act
            history = [scene.progress]
            for prefix in ("mend:", "fit:", "sell:", "sell_all", "grow:", "replace:", "mend_all"):
                for id in [each for each in driver.ids if each.startswith(prefix)][:1]:
                    driver.click(id)
                    if driver.scene is not scene:
                        offers = driver.scene.offers
                        open_ones = (
                            f"offer:{place}" for place, each in enumerate(offers) if not each.refusal
                        )
                        driver.click(next(open_ones, "cancel"))
                    assert CampaignFile(file.path).progress == scene.progress
                    history += [scene.progress] * (scene.progress != history[-1])
            assert len(history) > 2
            for earlier in reversed(history[:-1]):
                driver.press(pygame.K_u)
                assert CampaignFile(file.path).progress == earlier
            driver.click("ready")
            driver.click("yes")
            assert scene.progress.forces[side].ready and not scene.play.can_undo


def test_a_refit_can_be_undone_after_the_game_was_closed():
    file = after_a_battle()
    with opened(file) as driver:
        before = driver.scene.progress
        driver.click("pick:0")
        driver.click("mend_all")
        assert driver.scene.progress != before
    with opened(file) as driver:
        driver.click("undo")
        assert CampaignFile(file.path).progress == before and not driver.scene.play.can_undo


def test_continue_resumes_the_battle_and_no_copy_of_it_can_be_made():
    with opened(new_file()) as driver:
        driver.click("start")
        fight(driver.scene.session, actions=20)
        left = list(driver.scene.battle.steps)
        driver.click("menu")
        driver.click("save")
        assert driver.shows("cannot be copied")
        driver.click("quit")
        driver.click("load")
        assert driver.shows("Nothing here yet")
        for id in ("back", "continue", "start"):
            driver.click(id)
        assert isinstance(driver.scene, CampaignBattleScene)
        assert list(driver.scene.battle.steps[: len(left)]) == left
        assert not driver.scene.session.deploying
        driver.click("salvage")
        assert driver.shows("Ada could take") and driver.shows("Sells for")


def test_a_result_is_applied_once_however_often_it_is_opened_or_played_again():
    file = after_a_battle()
    with opened(file) as driver:
        applied = driver.scene.progress
        for id in ("tab:Battles", "watch:0", "seat", "everyone"):
            driver.click(id)
        driver.scene.session.concede(applied.results[0].order.index(applied.results[0].winner))
    with opened(file) as driver:
        assert driver.scene.progress == applied and len(applied.results) == 1


def test_a_second_window_cannot_overwrite_the_battle():
    file, heard = new_file(), []
    first, second = CampaignSession(file, pytest.fail), CampaignSession(CampaignFile(file.path), heard.append)
    fight(first)
    first.close()
    second.start()
    second.concede(0)
    second.close()
    assert second.overtaken and "another window" in heard[0]
    assert load_save(battle_path(file)).record == first.battle.record()


def test_a_battle_that_could_not_be_written_still_counts(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    file = new_file()
    with opened(file) as driver:
        driver.click("start")
        monkeypatch.setattr(campaign_session, "write_save", full)
        finish_battle(driver)
        assert driver.shows("No space left")
    assert len(CampaignFile(file.path).progress.results) == 1


def test_a_damaged_battle_is_kept_and_can_begin_again():
    file = new_file()
    battle_path(file).write_text("{")
    with opened(file) as driver:
        driver.click("start")
        assert driver.shows("damaged")
        driver.click("yes")
        assert driver.scene.session.deploying
    assert battle_path(file).with_suffix(".unreadable").read_text() == "{"


def test_a_bots_report_is_the_same_after_reopening():
    file = after_a_battle(("tactician", "tactician"))
    plays = [CampaignPlay(CampaignFile(file.path)) for _ in range(2)]
    for play in plays:
        play.catch_up()
    assert plays[0].reports == plays[1].reports and "mended" in plays[0].reports[0]
    assert plays[0].progress.phase == "battle"
    plays[0].muster()
    assert CampaignFile(file.path).progress == plays[1].progress


def test_the_browser_gives_the_reason_for_a_broken_file_and_deletes_only_on_a_yes(data_folder):
    file = new_file()
    file.path.write_text("{")
    (data_folder / "campaigns").mkdir()
    (data_folder / "campaigns" / "bad.toml").write_text("pay = -1")
    with Driver(lambda app: routes.Campaigns()) as driver:
        driver.click("new:bad")
        assert driver.shows("pay") and "delete" not in driver.ids
        for id in ("saved:0", "delete", "no"):
            driver.click(id)
        assert driver.shows("damaged") and file.path.exists()
        driver.click("delete")
        driver.click("yes")
    assert not file.path.parent.exists()


def test_random_input_between_battles_leaves_a_sound_campaign():
    file = after_a_battle()
    with opened(file) as driver:
        reached = storm(driver, 1, 120, restart=lambda app: routes.Campaign(CampaignFile(file.path)))
    assert CampaignScene in reached and len(CampaignFile(file.path).progress.results) == 1
