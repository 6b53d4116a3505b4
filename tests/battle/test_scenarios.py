import pytest

from dicemech.game.battle import events as ev
from dicemech.game.battle.actions import Activate, Attack, End, Move, Stunt
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.events import Outcome
from dicemech.game.battle.objectives.carry import Carry
from dicemech.game.battle.objectives.defend import Defend
from dicemech.game.battle.objectives.destroy import Destroy
from dicemech.game.battle.objectives.escort import Escort
from dicemech.game.battle.objectives.exit import Exit
from dicemech.game.battle.objectives.hold import HoldZones
from dicemech.game.battle.objectives.survive import Survive
from dicemech.game.battle.systems.activations import settle
from dicemech.game.battle.systems.cargo import cargo_cell
from dicemech.game.battle.systems.condition import put_out
from dicemech.game.battle.systems.harm import harm_part
from dicemech.game.narration import Narrator
from dicemech.rules import SeededRoller
from tests.battle.random_battles import checked_battle
from tests.battle.scenarios import crowded_scenario, late, place, scene_of, tower
from tests.battle.support import arranging, cells_with, d4, d6, d8, every, gun, mech, only, shield


def lose(scene, *mechs):
    with arranging(scene.battle) as context:
        for each in mechs:
            put_out(context, each, "core_wrecked")
        settle(context)


def walk(scene, cell):
    scene.do(Move(cell))
    return scene.skip()


class TestHold:
    DRAWING = "Ao . B* . X* Y* . Z"

    def scene(self, team=None, points=2):
        zones = place(self.DRAWING, "o", "West"), place(self.DRAWING, "*", "East")
        return scene_of(self.DRAWING, HoldZones(team, zones, points, 1))

    def test_each_zone_scores_by_itself(self):
        scored = every(self.scene().finish_round(), ev.Scored)
        assert [(each.place, each.scorer, each.points) for each in scored] == [
            ("West", 0, (1, 0)),
            ("East", 1, (1, 1)),
        ]

    def test_teams_that_reach_the_score_together_play_on(self):
        scene = self.scene(points=1)
        scene.finish_round()
        assert scene.turn.outcome is None
        lose(scene, scene.X, scene.Y)
        scene.finish_round()
        assert scene.turn.outcome == Outcome(0, "hold")

    def test_the_other_team_can_only_deny_one_team_its_zones(self):
        scene = self.scene(team=0)
        scene.finish_round()
        assert scene.turn.points == (1, 0)


class TestLeaving:
    DRAWING = "A o . . . X\nB o . . . .\nC . . . . ."

    def test_mechs_leave_whole_and_enough_of_them_win(self):
        scene = scene_of(self.DRAWING, Exit(0, place(self.DRAWING), 2))
        assert only(walk(scene, 1), ev.Escaped) == ev.Escaped(scene.A.id, 1, "the Gate")
        assert scene.state.terrain(1) == "open"
        assert not scene.state.mech_at(1) and not scene.A.status.wrecked
        scene.activate(scene.B)
        walk(scene, 1)
        assert scene.turn.outcome == Outcome(0, "exit")

    def test_it_fails_as_soon_as_too_few_are_left(self):
        scene = scene_of(self.DRAWING, Exit(0, place(self.DRAWING), 2))
        lose(scene, scene.B)
        assert scene.turn.outcome is None
        lose(scene, scene.C)
        assert scene.turn.outcome == Outcome(1, "exit_failed")

    def test_only_the_escorted_mech_counts(self):
        scene = scene_of(self.DRAWING, Escort(0, "B", place(self.DRAWING)))
        assert not every(walk(scene, 1), ev.Escaped)
        scene.activate(scene.B)
        walk(scene, 7)
        assert scene.turn.outcome == Outcome(0, "escort")

    def test_a_team_loses_only_when_all_of_its_objectives_have_failed(self):
        gate = place(self.DRAWING)
        scene = scene_of(self.DRAWING, Escort(0, "B", gate), Escort(0, "C", gate))
        lose(scene, scene.B)
        assert scene.turn.outcome is None
        lose(scene, scene.C)
        assert scene.turn.outcome == Outcome(1, "escort_failed")

    @pytest.mark.parametrize(("objective", "outcome"), [(True, None), (False, Outcome(1, "elimination"))])
    def test_a_disarmed_team_goes_on_if_it_needs_no_weapon(self, objective, outcome):
        drawing = "A . o X"
        scene = scene_of(drawing, *[Exit(0, place(drawing))] * objective, disarmed_sides_lose=True)
        scene.wear(scene.A, left_arm="", right_arm="")
        scene.skip()
        assert scene.turn.outcome == outcome


def test_surviving_wins_at_the_end_of_its_round_and_not_before():
    scene = scene_of("A . X", Survive(0, 2))
    scene.finish_round()
    assert scene.turn.outcome is None
    scene.finish_round()
    assert (scene.turn.round, scene.turn.outcome) == (2, Outcome(0, "survive"))


class TestStructures:
    DRAWING = "A . + X"
    SHOT = Attack("left_arm", 3, "core")

    def scene(self, *objectives, chain="d4/d6/d8", **changes):
        return scene_of(self.DRAWING, *objectives, structures=[tower(self.DRAWING, chain)], **changes)

    def test_it_is_harmed_like_a_part_and_is_neither_exposed_nor_moved(self):
        scene = self.scene(A=mech(left_arm=gun(effects=(Knockback(),))))
        events = scene.strike(self.SHOT, d8(5), d8(1), d8(1), d8(1), d6(6))
        assert str(only(events, ev.Harmed).harm.left) == "d4/d6"
        assert not every(events, ev.Displaced)

    def test_its_fall_wins(self):
        scene = self.scene(Destroy(0, ("Tower 0",)), Defend(1, ("Tower 0",), 3), chain="d4")
        scene.strike(self.SHOT, d8(5), d8(4), d8(4), d4(1))
        assert scene.turn.outcome == Outcome(0, "destroy")

    def test_keeping_it_wins(self):
        scene = self.scene(Defend(1, ("Tower 0",), 1))
        scene.finish_round()
        assert scene.turn.outcome == Outcome(1, "defend")

    def test_it_takes_no_turn_and_does_not_keep_its_team_in_the_fight(self):
        scene = self.scene()
        assert scene.refusal(Stunt("wil", 3))
        scene.skip()
        assert scene.offered(Activate) == [Activate(scene.X.id)]
        assert scene.refusal(Activate(3)) == "no_such_mech"
        lose(scene, scene.X)
        assert scene.turn.outcome == Outcome(0, "elimination")

    def test_it_is_no_weapon_for_an_unarmed_team_to_lose(self):
        scene = self.scene(X=mech(left_arm=shield(), right_arm=shield()), disarmed_sides_lose=True)
        assert scene.turn.outcome is None

    def test_a_shield_beside_it_guards_it(self):
        scene = self.scene(X=mech(left_arm=shield()), guard_action=False)
        assert scene.plan("left_arm", scene.state.by_id[3]).contest.mech == scene.X.id


class TestCargo:
    DRAWING = "Ao . . + . . . . . X"

    def carrying(self):
        scene = scene_of(
            self.DRAWING, Carry(None, "the Box", *cells_with(self.DRAWING, "+"), place(self.DRAWING))
        )
        assert only(walk(scene, 2), ev.PickedUp) == ev.PickedUp(scene.A.id, "the Box", 3)
        scene.activate(scene.A)
        return scene

    def test_its_carrier_is_slower_and_wins_in_the_region(self):
        scene = self.carrying()
        assert max(scene.reach()) == 2 + 3
        walk(scene, 0)
        assert scene.turn.outcome == Outcome(0, "carry")

    def test_a_wrecked_part_drops_it_where_it_can_be_picked_up_again(self):
        scene = self.carrying()
        with arranging(scene.battle) as context:
            context._roller = SeededRoller(0)
            harm_part(context, scene.A, "left_arm", 99, "aimed")
        assert (scene.A.status.carrying, cargo_cell(scene.state, "the Box")) == ("", 2)
        assert every(scene.do(End()), ev.PickedUp)


class TestReinforcements:
    DRAWING = "A . Xo o ."

    def test_they_come_at_the_start_of_their_round_on_free_cells(self):
        scene = scene_of(self.DRAWING, reinforcements=[late(self.DRAWING, 0, 2, name) for name in "LM"])
        assert scene.state.enemies[1] == [scene.A]
        events = scene.finish_round()
        assert every(events, ev.Arrived) == [ev.Arrived(scene.L.id, 3), ev.Arrived(scene.M.id, 4)]
        assert len(scene.offered(Activate)) == 3

    def test_the_next_come_at_once_to_a_team_with_nobody_left(self):
        coming = [late(self.DRAWING, 1, 5, "L"), late(self.DRAWING, 1, 7, "M")]
        scene = scene_of(self.DRAWING, reinforcements=coming)
        lose(scene, scene.X)
        assert (scene.turn.outcome, scene.state.allies[1]) == (None, [scene.L])

    def test_none_come_to_a_side_that_has_conceded(self):
        scene = scene_of(self.DRAWING, reinforcements=[late(self.DRAWING, 1, 5)])
        scene.concede(1)
        assert scene.turn.outcome == Outcome(0, "concession")


@pytest.mark.parametrize("seed", range(42))
def test_random_scenarios_keep_every_invariant_and_can_be_saved_and_told(seed):
    battle = checked_battle(seed, crowded_scenario)
    narrator = Narrator(battle.state.setup)
    lines = [line for step in battle.steps for line in narrator.tell(step.events)]
    assert lines[-1].text == narrator.names.outcome(battle.outcome)
