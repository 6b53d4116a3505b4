import random

import pytest
from msgspec.structs import replace

from dicemech.game.errors import InputError
from dicemech.game.ui.draft import Draft
from tests.ui.test_terms import RULES, WITH_REPEATS, costing


def draft_of(costs, budget, order=(0, 1), rules=RULES):
    pool = [costing(str(place), cost) for place, cost in enumerate(costs)]
    return Draft(pool, replace(rules, budget=budget, min_mechs=2, max_mechs=3), order, 8)


def test_the_order_turns_round_and_a_mech_is_picked_once():
    draft = draft_of([500] * 9, 1500, (2, 0, 1))
    for mech in range(9):
        assert draft.open_to(draft.side) == list(range(mech, 9))
        draft.take(mech)
    assert [side for side, _ in draft.turns] == [2, 0, 1, 1, 0, 2, 2, 0, 1]
    assert draft.side is None


def test_no_pick_leaves_a_side_unable_to_finish_its_squad():
    draft = draft_of([500, 900, 1100], 1400)
    assert draft.open_to(0) == [0, 1]
    for refused in (None, 2):
        with pytest.raises(ValueError, match="not open"):
            draft.take(refused)
    draft.take(1)
    draft.take(0)
    assert draft.open_to(0) == [0]


def test_a_mech_is_dearer_to_a_side_that_has_its_weapons():
    draft = draft_of([500] * 4, 2000, rules=WITH_REPEATS)
    draft.take(0)
    assert draft.price(1, 0) > draft.price(1, 1) == draft.price(1, None)


def test_a_budget_that_buys_no_squad_is_refused():
    with pytest.raises(InputError, match="900 points do not buy 2 mechs"):
        draft_of([500, 600], 900)


@pytest.mark.parametrize("seed", range(20))
def test_bots_always_end_with_legal_squads(seed):
    rng = random.Random(seed)
    draft = draft_of(
        [rng.randint(400, 1000) for _ in range(rng.randint(1, 12))], 2000, range(4), WITH_REPEATS
    )
    while (side := draft.side) is not None:
        draft.take(draft.bot_pick(side, rng))
    assert all(2 <= len(draft.picks(side)) <= 3 and draft.spare(side) >= 0 for side in range(4))
