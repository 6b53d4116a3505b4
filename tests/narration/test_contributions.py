import pytest

from dicemech.game.battle import events as ev
from dicemech.game.battle.state import State
from dicemech.game.narration.contributions import Contribution, best_mech, contributions
from tests.battle.support import draw_setup
from tests.content.battles import played, shipped_setup


@pytest.mark.parametrize("sides", [2, 4])
def test_the_figures_agree_with_how_the_battle_ended(sides):
    record = played(shipped_setup(sides), bot="brawler").record
    state, done = State(record.setup, record.snapshot), contributions(record)
    repairs = [event.mech for step in record.steps for event in step.events if isinstance(event, ev.Repaired)]
    for id, mech in state.mechs.items():
        missing = sum(
            len(part.chain) - len(mech.parts[slot].chain) for slot, part in mech.design.parts.items()
        )
        assert done[id].dice_lost == missing + repairs.count(id)
        assert bool(done[id].out_in) == mech.status.out
    for side, points in enumerate(state.turn.points):
        held = [done[id].zone_points for id, mech in state.mechs.items() if mech.side == side]
        assert max(held) <= points <= sum(held)


def test_in_a_duel_each_mech_destroys_what_the_other_loses_to_harm():
    record = played(draw_setup("A . X", pushing=False, pilots=False), bot="brawler").record
    done = contributions(record)
    assert (done[1].dice_destroyed, done[2].dice_destroyed) == (done[2].dice_lost, done[1].dice_lost)
    assert done[record.snapshot.turn.outcome.winner + 1].knockouts == 1


def test_the_best_mech_did_most_and_then_lost_least():
    assert best_mech({1: Contribution(), 2: Contribution(dice_lost=3)}) is None
    killer = Contribution(dice_destroyed=2, knockouts=1, dice_lost=1)
    assert best_mech({1: Contribution(dice_destroyed=6, dice_lost=2), 2: killer}) == 2
    assert killer.words == "It destroyed 2 dice and put out 1 mech."
