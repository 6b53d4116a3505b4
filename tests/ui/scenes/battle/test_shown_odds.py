"""Each figure in the aim panel and the push prompt is the forecast's own, for what its label says."""

import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, Attack, End, Guard, Hold, Push
from dicemech.game.battle.effects.blast import Blast
from dicemech.game.battle.systems.consequences import HarmPart
from dicemech.game.narration import percent
from dicemech.rules import Chain
from tests.battle.extensions import GivenTasks, installed
from tests.ui.battles import RIFLE, TROOPER, armed_with, blue_first, drawn_setup
from tests.ui.scenes.battle.seat import Seat

ROWS = ("1..2", "1..2")
BRUISING = armed_with(GivenTasks((HarmPart(2, "mobility", 8, 12, "collision"),)))


@pytest.fixture(autouse=True)
def extended():
    with installed():
        yield


def card_texts(seat, name):
    """Those of the part's row, and of the rows after it."""
    return seat.texts[
        seat.texts.index(name, seat.texts.index("Core: needs a breach")) : seat.texts.index("Back")
    ]


def bar_texts(seat, slot):
    seat.hover(f"aim:{slot}")
    end = seat.texts.index("Core: needs a breach")
    return seat.texts[seat.texts.index("0") : end]


def after(texts, label):
    return texts[texts.index(label) + 1]


def before(texts, start):
    return texts[next(place for place, text in enumerate(texts) if text.startswith(start)) - 1]


@pytest.mark.parametrize("design", [TROOPER, armed_with(Blast()), BRUISING])
@pytest.mark.parametrize(
    ("slot", "name"), [("left_arm", "Shield"), ("right_arm", "Rifle"), ("mobility", "Legs")]
)
def test_each_card_shows_all_that_can_befall_its_part(design, slot, name):
    battle = blue_first(drawn_setup(ROWS, (design,), wear=False), Activate(1))
    with Seat.at(battle, size=(1920, 1080)) as seat:
        seat.aim(Attack("right_arm", 2, slot))
        forecast = battle.forecast(Attack("right_arm", 2, slot if design.right_arm.aimed else None))
        lost, texts = forecast.lost[slot], card_texts(seat, name)
        assert f"{percent(forecast.chances.hit)} to hit" in seat.texts
        for dice, chance in enumerate(lost):
            assert after(bar_texts(seat, slot), str(-dice)) == percent(chance)
        assert before(texts, "wreck: ") == percent(lost[-1])
        # The shield's d6 goes with its first die, and the others' three d8s with their third.
        first, top = (1, 4) if slot == "left_arm" else (3, 6)
        assert before(texts, f"to ≤d{top}: ") == percent(sum(lost[first:]))


def test_a_shields_card_counts_the_harm_of_blocking():
    def shown(shield_dice):
        battle = blue_first(drawn_setup(ROWS, (TROOPER,), shield_dice=shield_dice), Activate(1))
        with Seat.at(battle) as seat:
            seat.aim(Attack("right_arm", 2, "left_arm"))
            return int(after(bar_texts(seat, "left_arm"), "0").removesuffix("%"))

    assert shown(1) < shown(0)


def test_a_long_chains_shared_bar_is_labelled_with_the_losses_that_it_holds():
    long = replace(TROOPER, left_arm=replace(RIFLE, name="Lance", chain=Chain("8d4")))
    battle = blue_first(drawn_setup(ROWS, (long,), wear=False), Activate(1))
    with Seat.at(battle, size=(1920, 1080)) as seat:
        seat.aim(Attack("right_arm", 2, "left_arm"))
        lost = battle.forecast(Attack("right_arm", 2, "left_arm")).lost["left_arm"]
        assert after(bar_texts(seat, "left_arm"), "5-7") == percent(sum(lost[5:8]))


def test_the_small_print_gives_the_harm_to_an_ally_that_blocks():
    guarded = (Activate(1), End(), Activate(4), Guard("left_arm", 3), End(), Activate(2))
    bare = replace(TROOPER, left_arm=RIFLE)
    battle = blue_first(drawn_setup(("1..2",) * 2, (bare, TROOPER)), *guarded)
    attack = Attack("right_arm", 3, "mobility")
    with Seat.at(battle) as seat:
        seat.aim(attack)
        seat.hover("aim:mobility")
        harmed = 1 - battle.forecast(attack).others[4]["left_arm"][0]
        assert seat.shows(f"{percent(harmed)} to harm Orange Trooper 2's Shield")


def test_the_small_print_does_not_put_a_consequences_harm_down_to_the_overflow():
    battle, attack = (
        blue_first(drawn_setup(ROWS, (BRUISING,), wear=False), Activate(1)),
        Attack("right_arm", 2, "right_arm"),
    )
    with Seat.at(battle) as seat:
        seat.aim(attack)
        seat.hover("aim:right_arm")
        forecast = battle.forecast(attack)
        assert seat.shows(f"{percent(forecast.wrecks('core'))} that the core is wrecked")
        assert seat.shows(f"{percent(1 - forecast.lost['mobility'][0])} to harm Orange Trooper's Legs")


@pytest.mark.parametrize(("effects", "aim", "dice"), [((), "left_arm", 2), ((Blast(),), None, 3)])
def test_the_push_prompt_shows_the_forecast_of_each_choice(effects, aim, dice):
    def plain_success(battle):
        return battle.state.turn.pending and battle.state.turn.pending.roll.total == 4

    design = replace(TROOPER, right_arm=replace(RIFLE, chain=Chain("d6/d10"), effects=effects))
    setup = drawn_setup(ROWS, (design,), blast_dice=3, wear=False)
    battle = blue_first(setup, Activate(1), Attack("right_arm", 2, aim), such_that=plain_success)
    with Seat.at(battle) as seat:
        for title, action, die in (("Hold", Hold(), 10), ("Push", Push(), 6)):
            forecast, card = battle.forecast(action), seat.texts[seat.texts.index(title) + 1 :]
            wreck = f", {percent(forecast.wrecks(aim))} wreck" if aim else ""
            mean = sum(count * chance for lost in forecast.lost.values() for count, chance in enumerate(lost))
            assert before(card, "dice off") == f"{float(mean):.1f}"
            assert (
                next(text for text in card if " to hit" in text)
                == f"{percent(forecast.chances.hit)} to hit{wreck}"
            )
            assert next(text for text in card if text.endswith(" damage")) == f"{dice}d{die} damage"
