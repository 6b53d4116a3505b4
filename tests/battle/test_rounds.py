"""Initiative, the order of activations, the zone, the endings and conceding."""

import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, Attack, End, Hold, IllegalActionError, Move
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Activated, Hit, Outcome, RoundBegan, Scored
from dicemech.game.errors import InputError
from tests.battle.support import Scene, core, d4, d6, d8, d10, d12, draw_setup, every, mech, only


def destroy(scene, target):
    scene.wear(target, right_arm="", core="d4")
    return scene.strike(Attack("left_arm", target.id, "core"), d8(5), d8(2), d8(2), d4(1))


def activations(scene):
    """Who has gone, once the round is over."""
    scene.finish_round()
    events = [event for step in scene.battle.steps for event in step.events]
    return "".join(scene.state.mechs[event.mech].design.name for event in every(events, Activated))


class TestInitiative:
    def test_each_side_rolls_its_best_core_and_the_higher_goes_first(self):
        scene = Scene("A B X", B=mech(core=core("d4/d12")), initiative=[d12(3), d8(4)])
        assert (scene.turn.order, scene.turn.side) == ((1, 0), 1)

    def test_ties_are_rolled_again(self):
        assert Scene("A X", initiative=[d8(3), d8(3), d8(7), d8(7), d8(2), d8(1)]).turn.order == (0, 1)

    def test_only_the_tied_sides_roll_again_and_only_for_their_own_places(self):
        scene = Scene("A X M P", initiative=[d8(3), d8(5), d8(3), d8(2), d8(7), d8(8)])
        assert scene.turn.order == (1, 2, 0, 3)

    def test_an_ability_steps_up_its_own_core(self):
        assert Scene("A X", A=mech(knack=("initiative",)), initiative=[d10(9), d8(8)]).turn.side == 0

    def test_it_is_rolled_each_round_with_the_cores_as_they_are(self):
        scene = Scene("A X")
        scene.wear(scene.A, core="d4/d6")
        scene.activate(scene.X)
        began = only(scene.do(End(), d6(1), d8(2)), RoundBegan)
        assert (began.round, began.order) == (2, (1, 0))

    def test_round_two_alone_can_reverse_the_order_without_a_roll(self):
        scene = Scene("A . X M P", second_round_reversed=True)
        destroy(scene, scene.X)
        began = []
        while scene.turn.round < 3:
            began += every(scene.skip(), RoundBegan)
        assert [(each.order, len(each.rolls)) for each in began] == [((3, 2, 0), 0), ((0, 2, 3), 3)]


class TestActivations:
    @pytest.mark.parametrize(
        ("drawing", "order"),
        [("A B X Y", "AXBY"), ("A B C X", "AXBC"), ("A X Y Z M N", "AXMYNZ"), ("A B X M P Q", "AXMPBQ")],
    )
    def test_sides_take_turns_until_all_have_gone(self, drawing, order):
        assert activations(Scene(drawing)) == order

    def test_a_side_picks_any_mech_of_its_own_that_has_not_gone(self):
        scene = Scene("A B C . X")
        assert scene.refusal(Activate(scene.B.id)) == "still_activating"
        scene.activate(scene.X)
        scene.do(End())
        assert scene.battle.legal_actions() == [Activate(scene.B.id), Activate(scene.C.id)]
        assert scene.refusal(Activate(scene.A.id)) == "already_activated"
        assert scene.refusal(Activate(scene.X.id)) == "not_yours"
        assert scene.refusal(Move(3)) == scene.refusal(End()) == "not_activated"

    def test_the_battle_goes_on_without_a_side_that_is_out(self):
        scene = Scene("A . X M")
        destroy(scene, scene.X)
        assert activations(scene) == "AM"
        assert scene.turn.order == (0, 2)


class TestTheZone:
    @pytest.mark.parametrize(
        ("drawing", "points"),
        [
            ("*A * X", (1, 0)),
            ("*A *X *Y", (0, 1)),
            ("*A *X Y", (0, 0)),
            ("A * X", (0, 0)),
            ("*A *X *Y *M", (0, 1, 0)),
            ("*A *X *Y *M *N P", (0, 0, 0, 0)),
        ],
    )
    def test_strictly_the_most_mechs_score_at_the_end_of_a_round(self, drawing, points):
        scene = Scene(drawing)
        assert not any(scene.turn.points)
        assert only(scene.finish_round(), Scored).points == points

    def test_a_mech_that_is_out_does_not_count(self):
        scene = Scene("*A . *X Y")
        destroy(scene, scene.X)
        assert only(scene.finish_round(), Scored).points == (1, 0)

    def test_a_map_need_not_have_one(self):
        assert not every(Scene("A X").finish_round(), Scored)


class TestEndings:
    def test_the_last_side_in_the_fight_wins_at_once(self):
        scene = Scene("A . X")
        destroy(scene, scene.X)
        assert scene.turn.outcome == Outcome(0, "elimination")
        assert scene.battle.legal_actions() == []
        assert scene.refusal(End()) == "battle_over"

    def test_the_first_to_five_points_wins_even_in_the_last_round(self):
        scene = Scene("A *X", round_limit=5)
        for _ in range(4):
            scene.finish_round()
        assert scene.turn.outcome is None
        scene.finish_round()
        assert scene.turn.outcome == Outcome(1, "zone")

    def test_at_the_round_limit_the_most_points_win(self):
        scene = Scene("A *X", round_limit=2)
        scene.wear(scene.X, left_arm="")
        scene.finish_round()
        assert scene.turn.outcome is None
        scene.finish_round()
        assert scene.turn.outcome == Outcome(1, "round_limit")

    def test_then_the_largest_share_of_faces_and_not_the_most(self):
        scene = Scene("A X Y", round_limit=1)
        scene.wear(scene.A, left_arm="d4/d6")
        scene.wear(scene.X, left_arm="")
        scene.finish_round()
        assert scene.turn.outcome == Outcome(0, "round_limit")

    def test_a_mech_that_is_out_has_no_faces_left(self):
        scene = Scene("A . X Y", round_limit=1)
        scene.wear(scene.A, right_arm="", mobility="d4")
        destroy(scene, scene.X)
        scene.finish_round()
        assert scene.turn.outcome == Outcome(0, "round_limit")

    def test_otherwise_it_is_a_draw_even_if_a_third_side_is_behind(self):
        scene = Scene("A X M", round_limit=1)
        scene.wear(scene.M, left_arm="d4")
        scene.finish_round()
        assert scene.turn.outcome == Outcome(None, "round_limit")

    def test_a_side_that_is_out_cannot_win_on_its_points(self):
        scene = Scene("A . *X M", round_limit=2)
        scene.activate(scene.A)
        assert scene.turn.points == (0, 1, 0)
        scene.wear(scene.A, mobility="d4")
        destroy(scene, scene.X)
        scene.finish_round()
        assert scene.turn.outcome == Outcome(2, "round_limit")


class TestConceding:
    @pytest.mark.parametrize("side", [0, 1])
    @pytest.mark.parametrize("mid_push", [False, True])
    def test_of_two_sides_the_other_wins_whoever_is_to_act(self, side, mid_push):
        scene = Scene("A . X")
        if mid_push:
            scene.do(Attack("left_arm", 2, "mobility"), d8(5))
        scene.concede(side)
        assert scene.turn.outcome == Outcome(1 - side, "concession")
        assert scene.turn.pending is None

    def mid_push(self):
        scene = Scene("A . X M")
        scene.do(Attack("left_arm", scene.X.id, "mobility"), d8(5))
        return scene

    def test_the_attacker_mid_push_loses_the_attack_and_the_turn(self):
        scene = self.mid_push()
        scene.concede(0)
        assert scene.battle.legal_actions() == [Activate(scene.X.id)]

    def test_the_target_mid_push_ends_the_attack_but_not_the_activation(self):
        scene = self.mid_push()
        scene.concede(1)
        assert scene.turn.pending is None
        assert scene.state.active is scene.A
        assert scene.state.terrain(scene.X.cell) == "cover"

    def test_a_bystander_mid_push_changes_nothing(self):
        scene = self.mid_push()
        scene.concede(2)
        assert every(scene.do(Hold(), d8(1), d8(1), d8(8)), Hit)

    def test_the_side_about_to_activate_passes_the_turn_on(self):
        scene = Scene("A X M P")
        scene.do(End())
        scene.concede(1)
        assert scene.battle.legal_actions() == [Activate(scene.M.id)]

    def test_the_last_to_go_ends_the_round(self):
        scene = Scene("A X M")
        scene.activate(scene.M)
        assert only(scene.concede(2, d8(1), d8(2)), RoundBegan).order == (1, 0)

    def test_only_a_side_still_fighting_can(self):
        scene = Scene("A X M")
        scene.concede(2)
        for side in (2, 3, -1):
            with pytest.raises(IllegalActionError):
                scene.concede(side)
        scene.concede(1)
        with pytest.raises(IllegalActionError, match="battle over"):
            scene.concede(0)


class TestStartingCells:
    def start(self, cells):
        setup = draw_setup("A B . X")
        return Battle(replace(setup, sides=(replace(setup.sides[0], cells=cells), setup.sides[1])))

    @pytest.mark.parametrize(("cells", "expected"), [((), [1, 0, 3]), ((0, 1), [0, 1, 3])])
    def test_mechs_start_nearest_the_middle_unless_rearranged(self, cells, expected):
        assert [fighter.cell for fighter in self.start(cells).state.mechs.values()] == expected

    @pytest.mark.parametrize("cells", [(0,), (0, 0), (0, 2), (0, 3)])
    def test_each_needs_its_own_cell_of_its_own_spawn(self, cells):
        with pytest.raises(InputError, match="own cell of spawn 1"):
            self.start(cells)
