"""The cap on a hit, the power of a worn effect, and the rules that change what can be ordered."""

import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, Attack, End, Guard, Hold, Push
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.events import Harmed
from dicemech.game.battle.setup import StartingDamage
from dicemech.game.battle.systems.targeting import plan_attack
from dicemech.game.narration import REFUSALS, percent
from dicemech.game.ui.scenes.battle.attack_preview import damage_causes
from dicemech.rules import Chain
from tests.ui.battles import RIFLE, TROOPER, blue_first, drawn_setup
from tests.ui.scenes.battle.seat import Seat

SHOT = Attack("right_arm", 2, "right_arm")
HAMMER = replace(RIFLE, name="Hammer", chain=Chain("d4/d6/d8/d10"), effects=(Knockback(),))
HAMMERER = replace(TROOPER, left_arm=RIFLE, right_arm=HAMMER, items=())
BASHER = replace(TROOPER, left_arm=replace(TROOPER.left_arm, effects=(Knockback(),)))
ROW = ("1.2....",)


@pytest.mark.parametrize("most", [1, 2])
def test_a_card_shows_the_cap_where_the_rest_goes_and_the_effect_that_would_weaken(most):
    battle = blue_first(drawn_setup(ROW, (HAMMERER,), wear_dice=most), Activate(1))
    lost = battle.forecast(SHOT).lost["right_arm"]
    with Seat.at(battle) as seat:
        seat.aim(SHOT)
        seat.hover("aim:right_arm")
        texts = seat.texts
        assert f"Max {most}, rest to Rifle" in texts
        assert texts[texts.index("to weaken Knockback: 2 cells, was 3") - 1] == percent(1 - lost[0])
        assert texts[texts.index(f"-{most}") + 1] == percent(lost[most])
        assert f"-{most + 1}" not in texts
        assert not any(text.startswith("wreck") for text in texts)
        assert seat.shows("The rest goes to the Rifle, then the Core.")


def test_the_card_of_legs_says_that_the_rest_is_lost():
    with Seat.at(blue_first(drawn_setup(ROW, (HAMMERER,)), Activate(1))) as seat:
        seat.aim(SHOT)
        seat.hover("aim:mobility")
        assert "Max 2, rest lost" in seat.texts
        assert seat.shows("The rest is lost.")


@pytest.mark.parametrize(("aim", "fate"), [("mobility", "is lost."), ("right_arm", "goes to the Rifle.")])
def test_the_tray_says_what_became_of_the_rest(aim, fate):
    def left_some(battle):
        return any(isinstance(event, Harmed) and event.harm.overflow for event in battle.steps[-1].events)

    setup = drawn_setup(ROW, (HAMMERER,), wear_dice=1)
    battle = blue_first(setup, Activate(1), Attack("right_arm", 2, aim), Hold(), such_that=left_some)
    notes = set()
    with Seat.at(blue_first(setup, Activate(1)), speed="normal") as seat:
        playback = seat.scene.playback
        for step in battle.steps[2:]:
            seat.scene.animator.play(step)
        while playback.busy:
            notes.update(playback.tray.notes if playback.tray else ())
            playback.advance(0.05)
    assert any(note.startswith("A hit takes at most 1 die") and note.endswith(fate) for note in notes)


@pytest.mark.parametrize(
    ("dice", "words"), [(1, "cover: -1 die"), (2, "cover: -2 dice (1 is always rolled)")]
)
def test_cover_that_would_leave_no_damage_die_says_that_one_is_rolled(dice, words):
    battle = blue_first(drawn_setup(ROW, (HAMMERER,)), Activate(1))
    plan = plan_attack(battle.state, battle.state.active, "right_arm", battle.state.mechs[2])
    assert damage_causes(replace(plan, weapon_dice=2, cover_dice=dice), HAMMER) == words


@pytest.mark.parametrize(("left", "words"), [("d4/d6/d8", "2 cells, was 3"), ("d4", "none, was 3")])
def test_a_worn_weapon_shows_its_power_on_its_card_and_in_the_dossier(left, words):
    setup = drawn_setup(ROW, (HAMMERER,))
    worn = replace(setup.sides[0], damage=(StartingDamage(0, "right_arm", Chain(left)),))
    with Seat.at(blue_first(replace(setup, sides=(worn, setup.sides[1])), Activate(1))) as seat:
        shown = seat.texts.count(words)
        assert seat.shows(", was 3")
        seat.hover("mech:1")
        assert seat.texts.count(words) == shown + 1


def sure_hit(**rules):
    def succeeded(battle):
        return battle.state.turn.pending and battle.state.turn.pending.roll.total == 6

    return blue_first(drawn_setup(ROW, (HAMMERER,), **rules), Activate(1), SHOT, such_that=succeeded)


def test_a_sure_hit_is_held_unasked_unless_a_push_adds_damage():
    with Seat.at(sure_hit()) as seat:
        assert "push" not in seat.ids
    with Seat.at(sure_hit(push_adds_damage=True)) as seat:
        assert seat.shows("You keep your dice.")
        assert seat.shows("2d8+10 damage")
        seat.give(Push())
        assert seat.shows("2d8+10 damage") and seat.shows("2d6+18 damage")


def test_the_push_prompt_shows_the_power_that_a_push_costs_and_where_each_choice_leaves_the_target():
    with Seat.at(sure_hit(push_adds_damage=True)) as seat:
        assert seat.shows(", was 3")
        for choice, end in (("hold", 5), ("push", 4)):
            seat.hover(choice)
            assert seat.marks().shoves[0].path[-1] == end


@pytest.mark.parametrize("action", [Attack("left_arm", 3, "mobility"), Guard("left_arm", 2)])
def test_a_shield_with_an_effect_strikes_or_guards(action):
    with Seat.at(blue_first(drawn_setup(("12.", "1.2"), (BASHER, BASHER)), Activate(1))) as seat:
        assert {"Shield strike", "Guard ally"} <= set(seat.texts)
        seat.give(action)


def test_a_shield_that_always_guards_and_a_ram_that_must_wait_say_so():
    setup = drawn_setup(("12",), (TROOPER,), guard_action=False, ram_while_armed=False)
    with Seat.at(blue_first(setup, Activate(1))) as seat:
        for order, refusal in (("guard:left_arm", "always_guards"), ("ram", "still_armed")):
            seat.hover(f"order:{order}")
            seat.wait(1)
            assert seat.shows(REFUSALS[refusal])


def test_jams_range_is_drawn():
    with Seat.at(blue_first(drawn_setup(("1.....2",), (TROOPER,), jam_range=3), Activate(1))) as seat:
        seat.hover("order:jam")
        assert [area.cells for area in seat.marks().areas] == [{1, 2, 3}]


def test_the_score_says_when_the_zone_opens_until_it_does():
    with Seat.at(blue_first(drawn_setup(("1.z....2",), (TROOPER,), zone_opens=2), Activate(1))) as seat:
        assert "from round 2" in seat.texts
        seat.give(End())
        seat.give(End())
        assert "from round 2" not in seat.texts
