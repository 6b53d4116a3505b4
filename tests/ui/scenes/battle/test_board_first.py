"""The board fills the window, and what floats over it hides nothing that the choice concerns."""

from unittest.mock import patch

import pygame
import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, Attack, End, Hold, Move
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Harmed, PartWrecked
from dicemech.game.battle.setup import Setup, Side, StartingDamage
from dicemech.game.bots import make_bot
from dicemech.game.content.library import Library
from dicemech.game.ui import palette
from dicemech.game.ui.art import dice
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle.intents import Concede
from dicemech.rules import Chain
from tests.ui.battles import FLYER, RIFLE, TROOPER, blue_first, drawn_setup, save_of
from tests.ui.scenes.battle.seat import Seat, watching_for_cuts

SHOT = Attack("right_arm", 2, "right_arm")
ROW = ("1...2",)


def shipped(board, sides, seed=0):
    library = Library.open()
    return Battle(
        Setup(library.ruleset, board, tuple(Side(name, library.squad()) for name in "ABCD"[:sides])), seed
    )


def damaged(setup, side, chain):
    sides = list(setup.sides)
    sides[side] = replace(sides[side], damage=(StartingDamage(0, "right_arm", Chain(chain)),))
    return replace(setup, sides=tuple(sides))


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_every_shipped_map_is_whole_and_takes_85_percent_of_the_height_or_width(size):
    library = Library.open()
    boards = [library.map(entry.path).board for entry in library.list_maps()]
    assert any(len(board.spawns) == 4 for board in boards)
    with Seat.at(blue_first(), size=size) as seat:
        for board in boards:
            for sides in {2, len(board.spawns)}:
                seat.app.replace(Fight(save_of(shipped(board, sides))))
                seat.settle()
                camera = seat.scene.view.camera
                whole = camera.board_rect()
                assert max(whole.w / size[0], whole.h / size[1]) >= 0.85, board.name
                assert camera.view.contains(whole)
                assert not [each.id for each in seat.ui.regions[1:] if each.shown.colliderect(whole)]


@pytest.mark.parametrize("sides", [2, 4])
def test_in_a_shipped_battle_no_text_is_cut(sides, monkeypatch):
    library, cut, aimed = Library.open(), watching_for_cuts(monkeypatch), 0
    boards = (library.map(entry.path).board for entry in library.list_maps())
    board = max((board for board in boards if len(board.spawns) >= sides), key=lambda board: board.width)
    bot = make_bot("tactician")
    with Seat.at(shipped(board, sides), speed="fast") as seat:
        while aimed < 5:
            action, state = bot.choose(seat.battle.view), seat.battle.state
            if isinstance(action, Move):
                seat.hover(seat.point(action.cell))
            if isinstance(action, Attack):
                aimed += 1
                for target in (f"mech:{action.target}", seat.point(state.mechs[action.target].cell)):
                    seat.hover(target)
                seat.aim(action)
                assert not seat.off_screen()
                seat.use("back")
            seat.give(action)
    assert not cut


@pytest.mark.parametrize(
    ("attacker", "target"),
    [((0, 0), (3, 0)), ((5, 5), (11, 5)), ((8, 2), (8, 8)), ((15, 10), (12, 7)), ((7, 5), (8, 5))],
)
def test_the_aim_card_covers_neither_the_attacker_nor_its_target(attacker, target):
    rows = ["".join({attacker: "1", target: "2"}.get((x, y), ".") for x in range(16)) for y in range(11)]
    with Seat.at(blue_first(drawn_setup(rows, (FLYER,)), Activate(1))) as seat:
        seat.aim(SHOT)
        (card,) = (region.rect for region in seat.ui.regions if not region.id)
        cells = [seat.scene.view.camera.rect(mech.cell) for mech in seat.battle.state.fighting]
        assert not card.collidelistall(cells)


def test_long_names_wrap(monkeypatch):
    cut, name = watching_for_cuts(monkeypatch), "Grand Old Iron Duchess of the Far Marches"[:38]
    design = replace(FLYER, name=name, right_arm=replace(RIFLE, name="Twin-Linked Heavy Rotary Autocannon"))
    setup = drawn_setup(ROW, (design,), ("The Honourable Eastern Company", "Orange"))
    with Seat.at(blue_first(setup, Activate(1)), speed="normal") as seat:
        for target in ("mech:2", seat.point(4), seat.point(1), "order:attack:right_arm"):
            seat.hover(target)
        seat.give(SHOT)
        assert seat.shows("Twin-Linked Heavy Rotary Autocannon")
        seat.scene.carry_out(Concede(1))
        seat.settle()
        seat.use("results")
        assert seat.shows(name)
        seat.use("page:Dice and luck")
    assert not cut


def test_notes_stay_off_a_wide_board():
    rows = ["." * 18] * 4 + ["1.z^...2".ljust(18, ".")] * 2 + ["." * 18] * 4
    with Seat.at(blue_first(drawn_setup(rows, zone_opens=2), Activate(1))) as seat:
        with patch.object(seat.ui, "fill", wraps=seat.ui.fill) as fill:
            seat.hover(seat.point(4 * 18 + 2))
        assert seat.shows("In the zone") and seat.shows("From here") and seat.shows("could attack you")
        (notes,) = {call.args[0].y for call in fill.mock_calls if call.args[1:] == (palette.BACKDROP,)}
        assert notes >= seat.scene.view.camera.board_rect().bottom


def test_enter_aims_at_a_likely_kill_rather_than_a_slightly_likelier_wreck():
    setup = drawn_setup(ROW, (TROOPER,))
    left = {"right_arm": (), "core": "d4/d6", "mobility": "d4/d6", "left_arm": "d6"}
    damage = tuple(StartingDamage(0, slot, Chain(chain)) for slot, chain in left.items())
    setup = replace(setup, sides=(setup.sides[0], replace(setup.sides[1], damage=damage)))
    with Seat.at(blue_first(setup, Activate(1))) as seat:
        seat.choose_cell(4)
        seat.press(pygame.K_RETURN)
        assert seat.battle.steps[2].action.aim == "core"


def test_a_weapons_card_shows_its_reach_and_its_attack_says_what_it_has_lost():
    with Seat.at(blue_first(damaged(drawn_setup(ROW, (TROOPER,)), 0, "d4/d6"), Activate(1))) as seat:
        assert {"Best 2-5, reach 7", "Worn: d6, was d8"} <= set(seat.texts)
        seat.aim(SHOT)
        assert "d6, was d8: hits 50%, was 63%" in seat.texts


def test_a_lost_die_flies_from_its_part(monkeypatch):
    def loses_its_top(battle):
        return [event.harm.lost for event in battle.steps[-1].events if isinstance(event, Harmed)] == [1]

    setup = damaged(drawn_setup(ROW, (TROOPER,), pushing=False), 1, "d4/d6/d8")
    battle, drawn, called = blue_first(setup, Activate(1), SHOT, such_that=loses_its_top), [], set()
    with Seat.at(Battle.resume(battle.record().until(2)), speed="normal") as seat:
        die = dice.die
        monkeypatch.setattr(
            dice, "die", lambda *how, **state: drawn.append((how[0], state)) or die(*how, **state)
        )
        seat.ask_for(SHOT)
        while seat.scene.playback.moving:
            seat.send(dt=0.2)
            called |= {callout.words for callout in seat.scene.playback.callouts}
    assert (8, {"state": "spent"}) in drawn
    assert "Rifle down to d6" in called


def test_a_pair_that_a_1_spoils_says_so():
    def spoilt(battle):
        return battle.state.turn.pending and sorted(battle.state.turn.pending.roll.faces) == [1, 7]

    battle = blue_first(
        drawn_setup(ROW, (TROOPER,)), Activate(1), replace(SHOT, aid="item"), such_that=spoilt
    )
    with Seat.at(battle) as seat:
        assert {"1: fails", "A 1 spoils the pair, so the 7 does not count."} <= set(seat.texts)


def test_every_cell_that_legs_or_wings_reach_is_offered_by_the_safer_way():
    with Seat.at(blue_first(drawn_setup(("1!.......2",), (FLYER,)), Activate(1))) as seat:
        assert seat.marks().areas[0].cells == {2, 3, 4, 5}
        seat.choose_cell(3)
        assert seat.battle.steps[-1].action == Move(3, "extra_1")


def test_a_mouse_left_on_a_mech_shows_nothing_when_the_turn_passes_and_never_hides_the_recap():
    def wrecks(battle):
        return PartWrecked(2, "right_arm") in battle.steps[-1].events

    setup = damaged(drawn_setup(ROW, (TROOPER,)), 1, "d4")
    with Seat.at(blue_first(setup, Activate(1), SHOT, Hold(), such_that=wrecks)) as seat:
        seat.hover(seat.point(0))
        seat.press(pygame.K_e)
        seat.settle()
        assert [step.action for step in seat.battle.steps[-2:]] == [End(), Activate(2)]
        assert not seat.shows("can move within")
        moves = seat.marks().areas
        x, y = seat.point(0)
        seat.hover((x + 10, y))
        assert seat.shows("can move within")
        assert [area for area in seat.marks().areas if area.pattern == "solid"] == moves[:1]
        assert seat.shows("Rifle is wrecked")


def test_the_victory_banner_leaves_the_last_position():
    battle = blue_first()
    battle.concede(1)
    with Seat(lambda app: Fight(save_of(battle)), speed="normal") as seat:
        assert seat.scene.playback.banner.title == "Blue wins"
        seat.settle()
        assert not seat.scene.playback.banner
        assert seat.texts.count("Blue wins") == 1


@pytest.mark.parametrize("turns_back", [False, True])
def test_the_first_rounds_banner_says_if_it_turns_back(turns_back):
    battle = Battle(drawn_setup(first_round_turns_back=turns_back))
    with Seat(lambda app: Fight(save_of(battle)), speed="normal") as seat:
        seat.run_until(lambda: seat.scene.playback.banner)
        assert ("turns back" in seat.scene.playback.banner.note) == turns_back
