import pytest

from dicemech.game.battle.actions import Activate, Attack, End, Move
from dicemech.game.battle.events import Harmed, Outcome
from dicemech.game.content.library import Library
from dicemech.game.ui import saving
from dicemech.game.ui.scenes.title import TitleScene
from dicemech.game.ui.scenes.tutorial import LessonListScene, TutorialScene
from dicemech.game.ui.scenes.tutorial.course import BLADE, DRONE, PAGES, RANGER, training_battle
from dicemech.rules import Chain
from tests.ui.driver import storm
from tests.ui.scenes.battle.seat import KeyboardSeat, Seat, watching_for_cuts


def follow(seat, until=PAGES[-1]):
    while (page := seat.scene.page) is not until:
        assert seat.shows(page.words)
        if isinstance(page.action, Attack):
            # As the coach says to, trusting the weapon that it picks.
            seat.choose_cell(seat.battle.state.mechs[DRONE].cell)
            seat.use(page.spotlight)
        elif page.action:
            seat.ask_for(page.action)
        else:
            seat.use("continue")
        seat.settle()
        assert seat.scene.page is not page


@pytest.mark.parametrize("player", [Seat, KeyboardSeat])
def test_it_is_played_to_the_end_and_saves_nothing(player, monkeypatch):
    cut = watching_for_cuts(monkeypatch)
    with player(TutorialScene) as seat:
        follow(seat)
        assert seat.battle.outcome == Outcome(0, "elimination")
        seat.use("continue")
        assert isinstance(seat.scene, LessonListScene)
        seat.use("back")
        assert isinstance(seat.scene, TitleScene)
    assert not saving.kept("autosaves") + saving.kept("replays")
    assert not cut


def test_the_push_that_the_coach_calls_worth_it_is_marked_better():
    with Seat(TutorialScene) as seat:
        follow(seat, until=next(page for page in PAGES if page.spotlight == "push"))
        assert seat.scene.panel.better == "push"
        assert not seat.shows("to kill")


def test_the_dice_do_what_the_coach_says_and_no_shipped_rule_is_read(monkeypatch):
    monkeypatch.delattr(Library, "open")
    battle, mechs = training_battle(), {}
    for page in PAGES:
        mechs[page.title] = battle.fork(None).state.mechs
        if page.action:
            battle.apply(page.action)
            assert battle.steps[-1].faces == page.faces
    assert mechs["Harm"][DRONE].chain("right_arm") == Chain("d4")
    worn = mechs["Wear"][DRONE]
    (knockback,) = worn.design.left_arm.effects
    assert (mechs["Chains"][DRONE].power(knockback, "left_arm"), worn.power(knockback, "left_arm")) == (2, 1)
    harms = [event.harm for step in battle.steps for event in step.events if isinstance(event, Harmed)]
    assert [(harm.damage, harm.lost) for harm in harms[:2]] == [(13, 2), (6, 1)]
    assert harms[3].damage == 5 + 4 + 8
    assert mechs["Cover"][RANGER].chain("mobility") == Chain("d4/d6/d8/d8")
    assert mechs["Breach"][DRONE].status.breached
    assert mechs["A new round"][BLADE].exposed


def test_it_cannot_be_derailed():
    with Seat(TutorialScene) as seat:
        follow(seat, until=PAGES[1])
        seat.ask_for(Activate(BLADE))
        assert seat.battle.state.active is None
        follow(seat, until=PAGES[2])
        for stray in (Move(27), End(), Attack("right_arm", DRONE, "mobility")):
            seat.ask_for(stray)
            assert seat.battle.steps[-1].action == Activate(RANGER)


def test_a_storm_of_input():
    with Seat(TutorialScene) as seat:
        for gust in range(3):
            follow(seat, until=PAGES[2])
            assert TutorialScene in storm(seat, gust, 20, TutorialScene)
            seat.app.reset(TutorialScene(seat.app))
            seat.send()
