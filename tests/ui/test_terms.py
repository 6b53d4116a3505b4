import pytest
from msgspec.structs import replace

from dicemech.game.battle.setup import Side
from dicemech.game.battle.squad import Squad
from dicemech.game.content.library import Library
from dicemech.game.ui.terms import HANDICAPS, fitted_to_budget, handicap_damage, handicap_of, on_terms
from tests.battle.support import mech

RULES = Library.open(overrides=["prices.repeated_weapon=0"]).ruleset
WITH_REPEATS = replace(RULES, prices=replace(RULES.prices, repeated_weapon=50))


def costing(name, points):
    design = replace(mech(), name=name)
    extra = points - RULES.mech_cost(design)
    return replace(design, core=replace(design.core, cost=design.core.cost + extra))


def test_a_squad_is_fitted_to_a_budget_with_its_repeats_counted():
    squad = Squad("Twins", tuple(costing(name, 500) for name in "ABC"))
    assert fitted_to_budget(squad, replace(RULES, budget=1500), ()) == squad
    assert len(fitted_to_budget(squad, replace(WITH_REPEATS, budget=1500), ()).mechs) == 2


def test_the_standard_terms_change_nothing_and_the_others_stay_within_a_rulesets_bounds():
    assert on_terms(RULES, "standard", "standard") == RULES
    least = on_terms(replace(RULES, round_limit=1, points_to_win=1), "small", "short")
    most = on_terms(replace(RULES, round_limit=200, budget=10**6, max_mechs=24), "large", "long")
    assert (least.round_limit, least.points_to_win) == (1, 1)
    assert (most.round_limit, most.budget, most.max_mechs) == (200, 10**6, 24)


@pytest.mark.parametrize(
    ("budget", "fielded"), [(3000, "ABC"), (2000, "BC"), (1500, "AX"), (3750, "ABCX"), (1000, None)]
)
def test_a_squad_leaves_out_or_takes_on_mechs_to_suit_a_budget(budget, fielded):
    squad = Squad("Three", (costing("A", 800), costing("B", 900), costing("C", 1050)))
    rules = replace(RULES, budget=budget, min_mechs=2, max_mechs=4)
    fitted = fitted_to_budget(squad, rules, (costing("X", 700),))
    assert (fitted and "".join(design.name for design in fitted.mechs)) == fielded


@pytest.mark.parametrize("handicap", HANDICAPS)
def test_a_handicap_takes_its_share_of_the_dice_and_no_top_die(handicap):
    squad = Squad("Two", (mech(), mech()))
    side = Side("Ada", squad, damage=handicap_damage(squad, handicap))
    whole, left = (
        [chain for chains in each.starting_chains() for chain in chains.values()]
        for each in (Side("Ada", squad), side)
    )
    assert sum(map(len, left)) == pytest.approx(sum(map(len, whole)) * (1 - handicap / 100), abs=0.5)
    assert [chain.top for chain in left] == [chain.top for chain in whole]
    assert handicap_of(side) == handicap
