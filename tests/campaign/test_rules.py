import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dicemech.game.battle.controller import Battle
from dicemech.game.campaign import (
    Fit,
    Grow,
    Mend,
    MendAll,
    Pick,
    Player,
    Ready,
    Replace,
    Sell,
    begin,
    bots_managed,
    choose,
    load_campaign,
    next_setup,
    offers,
    result_words,
    standing,
    why_not,
    with_result,
)
from dicemech.game.campaign.force import Machine
from dicemech.game.campaign.save_file import decode_progress, encode_progress
from dicemech.game.content.library import Library
from dicemech.game.errors import InputError
from dicemech.rules import Chain
from tests.campaign.samples import ended, fought, refitting, shipped, started, written

GUNNER = 2
WRECKED_GUNNER = {(1, GUNNER, "core"): "", (1, GUNNER, "left_arm"): "", (1, GUNNER, "right_arm"): "d4/d6"}


@pytest.fixture
def start(tmp_path):
    return started(load_campaign(Library.open("classic"), written(tmp_path)))


def ready(progress):
    for side in (0, 1):
        progress = choose(progress, side, Ready())
    return progress


def with_funds(progress, side, funds):
    return progress.with_force(side, replace(progress.forces[side], funds=funds))


def chains_at_start(progress, side):
    return next_setup(progress).sides[progress.option.order(progress.picker).index(side)].starting_chains()


def test_a_real_battles_losses_are_the_next_ones_starting_damage(start):
    record = fought(start).record
    state = Battle.resume(record).state
    after = ready(refitting(with_result(start, record)))
    assert after.forces[0].damage or after.forces[1].damage
    for side in (0, 1):
        mechs = [mech for mech in state.by_id.values() if mech.side == side]
        for mech, chains in zip(mechs, chains_at_start(after, side), strict=True):
            assert mech.status.out or chains == mech.chains_by_slot()


def test_a_result_counts_only_once_and_only_for_its_own_battle(start):
    record = fought(start).record
    after = with_result(start, record)
    for progress in (after, bots_managed(after), replace(start, seed=2)):
        with pytest.raises(ValueError, match="not the end"):
            with_result(progress, record)
    with pytest.raises(ValueError, match="not the end"):
        with_result(start, record.until(3))


def test_the_loser_picks_and_takes_the_team_that_the_file_says(start):
    after = ended(start, winner=0)
    assert (after.phase, after.to_act) == ("pick", 1)
    assert why_not(after, 0, Pick(0)) == "It is for East to pick."
    assert why_not(after, 1, Ready()) == "The next battle must be picked first."
    assert [next_setup(ready(refitting(after, each))).sides[0].name for each in (0, 1)] == ["East", "West"]


def test_mending_buys_the_smallest_lost_die_at_its_price(start):
    after = refitting(ended(start, 0, {(0, GUNNER, "mobility"): "d4"}))
    whole = after.forces[0].mechs[GUNNER].design.mobility.chain
    mended = choose(after, 0, Mend(GUNNER, "mobility")).forces[0]
    assert mended.mechs[GUNNER].chains["mobility"] == Chain(whole.dice[:2])
    assert after.forces[0].funds - mended.funds == after.campaign.ruleset.prices.d6
    with pytest.raises(InputError, match="It costs 3, and you have 2"):
        choose(with_funds(after, 0, 2), 0, Mend(GUNNER, "mobility"))


def test_one_click_mends_a_wrecked_gun_before_spare_health_and_everything_if_it_can(start):
    core = start.forces[0].mechs[GUNNER].design.core.chain
    after = refitting(ended(start, 0, {(0, GUNNER, "right_arm"): "", (0, GUNNER, "core"): core.dice[:-2]}))
    poor = choose(with_funds(after, 0, 10), 0, MendAll()).forces[0].mechs[GUNNER]
    assert poor.chains["right_arm"] and len(poor.lost("core")) == 2
    rich = choose(with_funds(after, 0, 500), 0, MendAll()).forces[0]
    assert not rich.damage
    assert rich.funds == 500 - after.forces[0].mechs[GUNNER].mending_price(after.campaign.ruleset)


def test_a_spared_gun_changes_hands_with_its_dice_and_a_wrecked_one_is_gone(start):
    after = refitting(ended(start, 0, WRECKED_GUNNER, {(1, GUNNER): "core_wrecked"}))
    gun = start.forces[1].mechs[GUNNER].design.right_arm
    assert [(each.part, each.chain) for each in after.forces[0].salvage] == [(gun, Chain("d4/d6"))]
    assert not after.forces[1].mechs[GUNNER].chains["right_arm"]
    assert choose(after, 0, Sell(0)).forces[0].funds == after.forces[0].funds + 5
    fitted = ready(choose(after, 0, Fit(0, GUNNER, "extra_1")))
    assert chains_at_start(fitted, 0)[GUNNER]["extra_1"] == Chain("d4/d6")


def test_one_part_is_fitted_and_what_came_off_is_sold_with_the_rest(start):
    after = refitting(ended(start, 0, WRECKED_GUNNER, {(1, GUNNER): "core_wrecked"}))
    assert "does not fit" in why_not(after, 0, Fit(0, GUNNER, "mobility"))
    swapped = choose(after, 0, Fit(0, GUNNER, "left_arm"))
    (off,) = swapped.forces[0].salvage
    assert off.part == start.forces[0].mechs[GUNNER].design.left_arm
    assert why_not(swapped, 0, Fit(0, GUNNER, "extra_1")) == "Only one part is fitted after each battle."
    assert (
        ready(swapped).forces[0].funds == choose(swapped, 0, Sell(0)).forces[0].funds > after.forces[0].funds
    )


def test_a_side_that_concedes_keeps_its_parts_but_no_pilot_grows(start):
    after = refitting(ended(start, 0, out={(1, place): "conceded" for place in range(3)}))
    assert not after.forces[0].salvage and not after.forces[1].damage
    assert all(each.refusal for each in offers(after, 1) if isinstance(each.choice, Grow))


def test_one_pilot_who_came_through_grows_and_a_dead_one_is_replaced(start):
    after = refitting(ended(start, 0, out={(0, 0): "pilot_dead"}))
    old = [mech.design.pilot for mech in start.forces[0].mechs]
    assert after.forces[0].mechs[0].design.pilot.name != old[0].name
    assert f"{old[0].name} died, and a recruit takes the seat." in result_words(after, 0, 0)
    growth = [each.choice for each in offers(after, 0) if isinstance(each.choice, Grow) and not each.refusal]
    assert {each.mech for each in growth} == {1, 2}
    for choice in growth:
        grown = choose(after, 0, choice)
        pilot, before = grown.forces[0].mechs[choice.mech].design.pilot, old[choice.mech]
        assert (pilot.abilities, sum(pilot.stats)) in [
            ((*before.abilities, choice.gain), sum(before.stats)),
            (before.abilities, sum(before.stats) + 2),
        ]
        assert all(why_not(grown, 0, each) for each in growth)


def test_a_new_mech_costs_its_points_less_half_of_the_old_one_and_has_its_own_name(start):
    after, ruleset = with_funds(refitting(ended(start, 0)), 0, 500), start.campaign.ruleset
    once = choose(after, 0, Replace(0, 0))
    old = ruleset.mech_cost(start.forces[0].mechs[0].design)
    assert 500 - once.forces[0].funds == ruleset.mech_cost(start.campaign.market[0]) - old // 2
    names = [mech.design.name for mech in choose(once, 0, Replace(1, 0)).forces[0].mechs]
    assert names[:2] == ["Jackal", "Jackal 2"]


def test_aid_goes_to_the_weaker_side_even_if_it_won(start):
    after = ended(start, 0, {(0, GUNNER, "mobility"): ""})
    gap = after.forces[0].mechs[GUNNER].mending_price(start.campaign.ruleset)
    assert [force.funds for force in after.forces] == [60 + gap // 2, 60]


def test_a_scenarios_starting_damage_is_for_its_battle_alone(start):
    hurt = ready(refitting(ended(start, 0), 1))
    whole = start.forces[0].mechs[0].design.core.chain
    assert chains_at_start(hurt, 0)[0]["core"] == Chain(whole.dice[:-2])
    after = ended(hurt, 1, {(0, 0, "core"): whole.dice[:-3]})
    assert after.forces[0].dice[1] - after.forces[0].dice[0] == 1


@pytest.mark.parametrize(
    ("winners", "winner", "words"),
    [
        ((0, 0, 1), 1, "East won the campaign, level on 2 stars, by winning last."),
        ((0, 1, 0), 0, "West won the campaign, 3 stars to 1."),
        ((0, 1, None), 1, "East won the campaign, level on 1 star, by winning last."),
        ((None, None, None), None, "The campaign is a draw."),
    ],
)
def test_most_stars_wins_and_a_tie_goes_to_whoever_won_last(start, winners, winner, words):
    progress = start
    for each in winners:
        assert progress.winner is None
        progress = bots_managed(ended(progress, each))
    assert (progress.phase, progress.winner, standing(progress)) == ("over", winner, words)
    assert offers(progress, 0) == []


@pytest.mark.parametrize("name", ["river_war", "scrap_winter"])
def test_no_battle_is_a_dead_rubber_and_the_stars_alone_make_no_snowball(name):
    campaign = shipped(name)

    def winner(winners):
        progress = started(campaign)
        for fought_so_far, each in enumerate(winners):
            progress = ended(progress, each)
            if progress.phase == "over":
                return progress.winner, fought_so_far + 1
            progress = ready(refitting(progress))
        pytest.fail("it never ended")

    ends = {each: winner(each) for each in product((0, 1), repeat=len(campaign.stages))}
    assert 0.55 <= sum(each[0] == end[0] for each, end in ends.items()) / len(ends) <= 0.68
    for each, (_, battles) in ends.items():
        before_the_last = each[: battles - 1]
        assert {end[0] for other, end in ends.items() if other[: battles - 1] == before_the_last} == {0, 1}


@settings(max_examples=25)
@given(st.sampled_from(["river_war", "scrap_winter"]), st.integers(0, 10**6), st.booleans(), st.booleans())
def test_any_force_has_a_way_on_whatever_happens_and_whatever_is_chosen(name, seed, ruin, unpaid):
    chance, campaign = random.Random(seed), shipped(name)
    progress = started(replace(campaign, pay=0, aid=0) if unpaid else campaign, seed)
    while progress.phase != "over":
        state = Battle(next_setup(progress)).state
        assert all(state.mechs_of) and not state.turn.outcome
        assert all(mech.armed for force in progress.forces for mech in force.mechs)
        left, out = {}, {}
        for side, force in enumerate(progress.forces):
            for place, mech in enumerate(force.mechs):
                for slot, chain in mech.chains.items():
                    left[side, place, slot] = chain.dice[: 0 if ruin else chance.randint(0, len(chain))]
                if not left[side, place, "core"]:
                    out[side, place] = "core_wrecked"
                elif chance.random() < 0.3:
                    out[side, place] = chance.choice(["pilot_dead", "pilot_fainted", "conceded", "disarmed"])
        progress = ended(progress, chance.choice([0, 1, None]), left, out)
        while (side := progress.to_act) is not None:
            legal = [each for each in offers(progress, side) if not each.refusal]
            assert progress.phase == "pick" or legal[-1].choice == Ready()
            kind = chance.choice(list(dict.fromkeys(type(each.choice) for each in legal)))
            taken = chance.choice([each for each in legal if type(each.choice) is kind])
            funds, progress = progress.forces[side].funds, choose(progress, side, taken.choice)
            assert progress.forces[side].funds == funds - taken.price >= 0
    assert decode_progress(encode_progress(progress), "save") == progress


@pytest.mark.parametrize(
    "choice",
    [Mend(9, "core"), Mend(0, "extra_4"), Fit(0, 0, "core"), Sell(-1), Replace(0, 7), Grow(-1, "str")],
)
def test_a_choice_of_something_that_is_not_there_is_refused(start, choice):
    with pytest.raises(InputError):
        choose(refitting(ended(start, 0)), 0, choice)


def test_a_players_own_squad_must_be_within_the_budget(start):
    squad = start.campaign.squads[0]
    with pytest.raises(InputError, match="the budget of Short is"):
        begin(start.campaign, [Player("", "human")] * 2, 1, [replace(squad, mechs=squad.mechs * 2), None])


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_mending_a_whole_mech_costs_what_the_hangar_asks_for_its_dice(rules):
    library = Library.open(rules)
    ruleset = library.ruleset
    for design in library.squad("titans").mechs:
        wreck = Machine(design, tuple(Chain() for _ in design.parts))
        assert wreck.mending_price(ruleset) == sum(map(ruleset.dice_cost, design.parts.values()))
        assert wreck.trade_in(ruleset) >= 0
