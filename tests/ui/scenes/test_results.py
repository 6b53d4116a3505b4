import pytest
from msgspec.structs import replace

from dicemech.game.battle.events import Outcome
from dicemech.game.narration import Names
from dicemech.game.narration.contributions import best_mech, contributions
from dicemech.game.narration.debrief import debrief
from dicemech.game.ui import routes, saving, tally
from dicemech.game.ui.last_setup import Choices
from dicemech.game.ui.scenes import launch
from dicemech.game.ui.scenes.results import ResultsScene
from dicemech.game.ui.scenes.setup.form import Form
from dicemech.game.ui.terms import handicap_of
from tests.content.battles import played, renamed, shipped_setup
from tests.ui.driver import Driver


def results(save):
    return Driver(lambda app: ResultsScene(app, save))


def finish(save):
    autosave = saving.Autosave(save, pytest.fail)
    autosave.store(save)
    autosave.close()


def test_results_show_the_luck_and_lead_to_the_decisive_roll():
    save = played(bot="brawler")
    sums = debrief(save.record)
    with results(save) as driver:
        driver.click("page:Dice and luck")
        assert driver.shows(f"Rolled {sums.sides[1].luck.rolled},")
        driver.click("decisive")
        assert len(driver.scene.steps_shown()) in (sums.turning_point.step, sums.turning_point.step + 1)


def test_zone_points_name_their_sides_and_the_winner_comes_first():
    with results(renamed(played(bot="brawler"), "Ada", "Ben")) as driver:
        driver.scene.turn.points, driver.scene.turn.outcome = (1, 5), Outcome(1, "zone")
        driver.hover("back")
        assert driver.shows("Zone points: Ben 5, Ada 1.")


def test_the_best_mech_and_every_other_are_named():
    save = played(bot="brawler")
    done, names = contributions(save.record), Names(save.record.setup)
    with results(save) as driver:
        assert done[best_mech(done)].words in driver.texts
        assert {names.mech(mech) for mech in done} <= set(driver.texts)


def test_swapping_squads_leaves_players_their_names_seats_and_handicaps():
    choices = Choices()
    choices.seats[0].name, choices.seats[0].handicap, choices.seats[1].player = "Ada", 20, "planner"
    save = Form(choices, pytest.fail).new_save()
    swapped = launch.rematch(save, swap=True)
    before, after = save.record.setup.sides, swapped.record.setup.sides
    assert [side.squad for side in after] == [before[1].squad, before[0].squad]
    assert [(side.name, handicap_of(side)) for side in after] == [("Ada", 20), ("Ace", 0)]
    assert swapped.seats == save.seats


def test_the_next_map_goes_through_them_all_with_the_same_sides_and_rules():
    form = Form(Choices(length="short"), pytest.fail)
    save = first = form.new_save()
    seen = []
    for _ in form.maps:
        save = launch.on_next_map(save)
        seen.append(save.map)
    assert sorted(seen) == sorted(entry.reference for entry in form.maps)
    assert save.record.setup == first.record.setup


def test_the_next_map_has_room_or_says_that_none_has():
    setup = shipped_setup()
    crowd = replace(setup.sides[0].squad, mechs=setup.sides[0].squad.mechs[:1] * 24)
    save = played(setup, until=lambda battle: True)
    with results(save) as driver:
        sides = tuple(replace(side, squad=crowd) for side in setup.sides)
        driver.scene.save = replace(save, record=replace(save.record, setup=replace(setup, sides=sides)))
        driver.click("next_map")
        assert driver.shows("No other map has room")
        driver.scene.save = save
        driver.click("next_map")
        assert driver.scene.session.battle.state.setup.board != setup.board


def test_the_tally_follows_the_players_and_counts_each_battle_once():
    wins = {"ada": 0, "ben": 0}
    for seed, names in enumerate([("Ada", "Ben"), ("ben", "ADA"), ("Ada", "Ben")]):
        save = renamed(played(seed=seed, bot="brawler"), *names)
        finish(save)
        finish(save)
        wins[names[save.record.snapshot.turn.outcome.winner].lower()] += 1
    finish(renamed(played(seed=9), "Ada", "Cy"))
    finish(replace(renamed(played(seed=10), "Ada", "Ben"), seats=("human", "planner")))
    assert tally.standing(save) == ([wins["ada"], wins["ben"]], 0)


def test_a_battle_just_ended_is_in_the_tally_on_its_results():
    with Driver(lambda app: routes.Fight(launch.quick_battle("human"))) as driver:
        session = driver.scene.session
        session.concede(0)
        driver.app.replace(routes.Results(session.save()))
        driver.send()
        texts = driver.texts[driver.texts.index("Wins between these players") :]
        assert texts[1:5] == ["0", "Blue", "1", "Orange"]


@pytest.mark.parametrize(("content", "complaint"), [("{", "damaged"), ('{"version": 99}', "newer")])
def test_a_bad_tally_is_reported_and_left_alone_and_the_replay_is_kept(data_folder, content, complaint):
    (data_folder / "tally.json").write_text(content)
    finish(played())
    with results(played()) as driver:
        assert driver.shows("tally.json") and driver.shows(complaint)
    assert (data_folder / "tally.json").read_text() == content
    assert len(saving.kept("replays")) == 1
