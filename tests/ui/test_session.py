"""A battle's seats, bots, autosave and undo, with no window."""

from contextlib import closing

import pytest

from dicemech.game.battle.actions import Activate, Attack, End, Hold, Move
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.replay import first_difference
from dicemech.game.bots import make_bot, play_out
from dicemech.game.content.saves import HUMAN, load_save
from dicemech.game.errors import InputError
from dicemech.game.ui import saving
from dicemech.game.ui.session import Session
from tests.ui.battles import blue_first, drawn_setup, save_of

PEOPLE = (HUMAN, HUMAN)
SHOT = Attack("right_arm", 3, "right_arm")


def resumed(battle, seats=PEOPLE, report=pytest.fail, **options):
    return closing(Session.resume(save_of(battle, seats), report, **options))


def bots_choice(session):
    while (action := session.think(0.01)) is None:
        pass
    return action


def test_bots_play_as_they_would_alone_and_leave_a_replay():
    setup, seats = drawn_setup(round_limit=2), ("brawler", "random")
    alone = Battle(setup, 5)
    play_out(alone, [make_bot(seat, 5 + side) for side, seat in enumerate(seats)])
    with resumed(Battle(setup, 5), seats) as session:
        while session.bot_to_act:
            session.apply(bots_choice(session))
    assert session.battle.record() == alone.record()
    assert [load_save(path) for path in saving.kept("replays")] == [session.save()]
    assert not saving.kept("autosaves")


def test_an_undo_and_a_change_of_seat_are_saved():
    with resumed(blue_first()) as session:
        session.apply(Activate(1))
        session.apply(Move(1))
        session.undo()
    (path,) = saving.kept("autosaves")
    assert [step.action for step in load_save(path).record.steps] == [None, Activate(1)]
    with resumed(session.battle) as session:
        session.change_seat(0, "random")
        assert session.bot_to_act
    assert load_save(path).seats == ("random", HUMAN)


def test_a_failed_autosave_is_reported_once(data_folder):
    (data_folder / "autosaves").write_text("in the way")
    reports = []
    with resumed(blue_first(), report=reports.append) as session:
        session.apply(Activate(1))
        session.apply(Move(1))
    assert session.unsaved
    assert len(reports) == 1


def test_undo_stops_at_a_roll_and_at_a_forced_activation():
    session = Session(blue_first(None, Activate(1)), PEOPLE)
    assert session.may_switch_mech()
    session.apply(Move(1))
    assert not session.why_no_undo()
    assert not session.may_switch_mech()
    session.apply(SHOT)
    assert "since the last roll" in session.why_no_undo()

    session = Session(blue_first(None, Activate(1), End(), Activate(3), End()), PEOPLE)
    assert session.forced_action() == Activate(2)
    session.apply(Activate(2))
    assert session.why_no_undo()


@pytest.mark.parametrize(("total", "forced"), [(1, None), (6, Hold())])
def test_only_a_sure_hit_is_held_without_asking(total, forced):
    def rolled(battle):
        return battle.state.turn.pending and battle.state.turn.pending.roll.total == total

    assert Session(blue_first(None, Activate(1), SHOT, such_that=rolled), PEOPLE).forced_action() == forced


def test_deployment_makes_a_new_battle_with_the_same_dice():
    battle = blue_first(drawn_setup(("1..2", "1..2", "1..2")))
    with resumed(battle, deploy=True) as session:
        before = session.battle
        session.place(1, 4)
        session.place(2, 8)
        with pytest.raises(InputError, match="its own cell of spawn"):
            session.place(1, 1)
        assert [mech.cell for mech in session.lineup().mechs.values()] == [4, 8, 3, 7]
        assert not session.lineup().turn.order
        assert "not started" in session.why_no_concession(0)
        session.change_seat(0, "random")
        assert not session.bot_to_act
        session.start()
        assert session.bot_to_act
        with pytest.raises(ValueError, match="before the battle"):
            session.place(1, 0)
    assert before.record() == battle.record()
    assert [step.events for step in session.battle.steps] == [step.events for step in battle.steps]
    assert first_difference(session.battle.record()) is None
    assert not saving.kept("autosaves")


def test_only_people_deploy_and_only_in_a_new_battle():
    assert not Session(blue_first(), ("random", "random"), deploy=True).deploying
    assert not Session(blue_first(None, Activate(1)), PEOPLE, deploy=True).deploying


@pytest.mark.parametrize(("seats", "shared"), [(PEOPLE, True), ((HUMAN, "random"), False)])
def test_the_screen_is_handed_over_only_between_people(seats, shared):
    session = Session(blue_first(), seats)
    assert session.hand_over() == shared
    session.apply(Activate(1))
    assert not session.hand_over()
    session.apply(End())
    assert session.hand_over() == shared


@pytest.mark.parametrize(("side", "lost"), [(0, True), (1, False)])
def test_conceding_ends_it(side, lost):
    session = Session(blue_first(), (HUMAN, "random"))
    session.concede(side)
    assert session.lost == lost
    assert "over" in session.why_no_concession(1 - side)
