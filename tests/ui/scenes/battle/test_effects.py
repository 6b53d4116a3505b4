"""Each shipped effect is previewed, acted out, and left on the board as the rules have it."""

import inspect
from fractions import Fraction
from typing import NamedTuple

import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.battle import events as ev
from dicemech.game.battle.actions import Activate, Attack, End, Hold, Move
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.effects.charge import Charge
from dicemech.game.battle.effects.demolish import Demolish
from dicemech.game.battle.effects.fire import Fire
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.effects.pierce import Pierce
from dicemech.game.battle.effects.pull import Pull
from dicemech.game.battle.effects.smoke import Smoke
from dicemech.game.battle.effects.splash import Splash
from dicemech.game.battle.squad import Item
from dicemech.game.battle.systems import targeting
from dicemech.game.narration import percent
from dicemech.game.ui.art import weapon_effects
from dicemech.game.ui.scenes.battle import draw_board_picture
from dicemech.game.ui.scenes.battle.attack_preview import field_of_fire
from tests.ui.battles import RIFLE, TROOPER, armed_with, blue_first, drawn_setup, save_of
from tests.ui.scenes.battle.seat import Seat

SHOT = Attack("right_arm", 2, "right_arm")
CHARGER = replace(TROOPER, right_arm=replace(RIFLE, band=(1, 1), reach=1, melee=True, effects=(Charge(),)))


class Case(NamedTuple):
    design: object
    rows: tuple[str, ...]
    lead: str
    words: str


CASES = {
    "knockback": Case(armed_with(Knockback()), ("1.2.%",), "On a hit", "into a wall, breaks the wall and"),
    "pull": Case(armed_with(Pull()), ("1....", "...2."), "On a hit", "Pull moves it 2 cells."),
    "charge": Case(CHARGER, ("1..", "..2"), "Before the roll", "Charge rushes you 2 cells in."),
    "pierce": Case(armed_with(Pierce()), ("1.2...",), "On a hit", "Pierce catches no one else."),
    "splash": Case(armed_with(Splash(cells=1)), ("1..2.", "....."), "On a hit", "Splash catches no one"),
    "smoke": Case(armed_with(Smoke()), ("1..2", "...."), "Hit or miss", "the marked cells for 2 rounds."),
    "fire": Case(armed_with(Fire()), ("1..2c", "...~."), "On a hit", "Fire makes hazards of the marked"),
    "demolish": Case(armed_with(Demolish()), ("1.%.2",), "Before the roll", "breaks 1 cracked wall."),
}


def after_a_hit(effect):
    def hit(battle):
        return any(isinstance(event, ev.Hit) for event in battle.steps[-1].events)

    case = CASES[effect]
    return blue_first(drawn_setup(case.rows, (case.design,)), Activate(1), SHOT, Hold(), such_that=hit)


def before(battle):
    return Battle.resume(battle.record().until(2))


@pytest.mark.parametrize("effect", CASES)
def test_the_preview_says_when_it_happens_and_marks_the_cells_that_it_then_acts_on(effect):
    battle = after_a_hit(effect)
    (began,) = (event for step in battle.steps for event in step.events if isinstance(event, ev.EffectBegan))
    with Seat.at(before(battle)) as seat:
        seat.aim(SHOT)
        marks = seat.marks()
        (caption,) = seat.scene.panel.consequences.captions
        odds = f", {percent(seat.battle.forecast(SHOT).chances.hit)}" * (CASES[effect].lead == "On a hit")
        assert caption.lead == CASES[effect].lead + odds
        assert seat.shows(CASES[effect].words)
        marked = marks.shoves[0].path if marks.shoves else tuple(stamp.cell for stamp in marks.stamps)
        assert marked == began.cells


@pytest.mark.parametrize("calm", [False, True])
@pytest.mark.parametrize("effect", CASES)
def test_it_is_named_heard_and_painted_but_does_not_flash_if_motion_is_reduced(effect, calm, monkeypatch):
    battle, sounds, called, painted = after_a_hit(effect), [], set(), []
    code = getattr(weapon_effects, effect).__code__
    # Every painter eases something, so that tells which of them has run.
    for helper in ("swell", "ease_out"):
        monkeypatch.setattr(weapon_effects, helper, spying(getattr(weapon_effects, helper), painted))
    with Seat.at(before(battle), speed="normal") as seat:
        seat.app.change_settings(reduced_motion=calm)
        monkeypatch.setattr(seat.app.sound, "play", sounds.append)
        playback, seat.scene.panel = seat.scene.playback, None
        monkeypatch.setattr(seat.scene, "update", playback.advance)
        for step in battle.steps[2:]:
            seat.scene.animator.play(step)
            while playback.busy:
                called |= {callout.words for callout in playback.callouts}
                seat.send(dt=0.18)
        assert playback.state.snapshot() == battle.state.snapshot()
    assert effect in sounds
    assert effect.capitalize() in called
    assert (code in painted) != (calm and effect in ("knockback", "pierce", "splash", "demolish"))


def spying(function, callers):
    def spy(*arguments):
        callers.append(inspect.currentframe().f_back.f_code)
        return function(*arguments)

    return spy


def test_a_friend_in_the_line_of_fire_gets_a_warning_with_its_odds_and_an_enemy_does_not():
    battle = blue_first(drawn_setup(("1.212",), (armed_with(Pierce(damage=1)),) * 2), Activate(1))
    attack = Attack("right_arm", 3, "right_arm")
    # The shot goes to the friend's sturdier arm, and on from there only if that has lost dice.
    odds = {mech: percent(1 - lost["right_arm"][0]) for mech, lost in battle.forecast(attack).others.items()}
    with Seat.at(battle) as seat:
        seat.aim(attack)
        marks = seat.marks()
        (warning,) = (caption for caption in seat.scene.panel.consequences.captions if caption.warning)
        assert warning.words == f"{odds[2]} that Blue Trooper 2 loses dice."
        assert {(3, odds[2]), (4, odds[4])} == {
            (each.cell, each.words) for each in marks.badges if each.cell > 2
        }


def test_a_splash_warns_of_the_chance_that_any_part_of_the_attacker_is_harmed():
    battle = blue_first(drawn_setup(("1.2",), (armed_with(Splash()),)), Activate(1))
    forecast, spared = battle.forecast(SHOT), Fraction(1)
    for lost in forecast.others[1].values():
        spared *= 1 - (1 - lost[0]) / forecast.chances.hit
    with Seat.at(battle) as seat:
        seat.aim(SHOT)
        assert seat.shows(f"{percent(forecast.chances.hit * (1 - spared))} that Blue Trooper itself loses")


def test_an_items_effect_shows_only_while_that_item_is_chosen():
    design = replace(TROOPER, items=(Item("Hot rounds", ("shot",), effects=(Fire(),)),))
    with Seat.at(blue_first(drawn_setup(("1..2.",), (design,)), Activate(1))) as seat:
        seat.aim(replace(SHOT, aid="item"))
        assert [stamp.cell for stamp in seat.marks().stamps] == [2, 3, 4]
        seat.use("aid")
        assert not seat.marks().stamps
        assert not seat.shows("Fire makes")


@pytest.mark.parametrize(("effect", "cell", "words"), [("smoke", 1, "Smoke"), ("fire", 2, "On fire")])
def test_what_lingers_is_drawn_and_explained_until_it_clears(effect, cell, words):
    def pixel(battle):
        picture = draw_board_picture(save_of(battle))
        size = picture.width // (battle.state.board.width + 1)
        return pygame.transform.average_color(picture, ((cell + 0.8) * size, 0.9 * size, size / 3, size / 3))

    battle = after_a_hit(effect)
    bare = pixel(before(battle))
    with Seat.at(battle, speed="fast") as seat:
        for left in (" for 2 rounds", " until this round ends"):
            assert pixel(seat.battle) != bare
            seat.hover(seat.point(cell))
            assert seat.shows(words + left)
            seat.give(End())
            seat.give(End())
        assert any(isinstance(event, ev.Cleared) for step in seat.battle.steps for event in step.events)
        assert pixel(seat.battle) == bare
        seat.hover(seat.point(cell))
        assert not seat.shows(f"{words} until")


def test_a_chargers_card_shows_how_far_it_reaches():
    with Seat.at(blue_first(drawn_setup(("1..2",), (CHARGER,)), Activate(1))) as seat:
        assert "Range 1, reach 3" in seat.texts
        assert [badge.cell for badge in seat.marks().badges] == [3]


def test_a_cracked_wall_says_how_it_is_broken():
    with Seat.at(blue_first(drawn_setup(("1%#2",), (TROOPER,)), Activate(1))) as seat:
        for cell in (1, 2):
            seat.hover(seat.point(cell))
            assert seat.shows("Cracked wall") == (cell == 1)


@pytest.mark.parametrize("design", [TROOPER, CHARGER, armed_with(Demolish()), armed_with(Smoke())])
def test_a_weapons_range_is_drawn_exactly_where_it_could_strike(design):
    rows = ("..%....", ".1!..2.", ".#.....", "...~...")
    smoking = design.right_arm.effects == (Smoke(),)
    actions = (Activate(1), SHOT, Hold(), Move(0)) if smoking else (Activate(1),)
    state = blue_first(drawn_setup(rows, (design,)), *actions).state
    mech, enemy = state.mechs.values()
    cells = {cell for cell in range(28) if cell != mech.cell and state.terrain(cell) != "wall"}
    reached = {
        cell for cell in cells if targeting.can_strike(state, mech, "right_arm", mech.cell, enemy, cell)
    }
    assert field_of_fire(state, mech, ["right_arm"], [mech.cell]) == reached
    assert reached
    assert bool(state.ground.smoke) == smoking
