"""A new component, effect or objective needs no code but its own."""

from collections import Counter
from pkgutil import iter_modules

import pytest
from msgspec.structs import replace

from dicemech.game.battle import effects, objectives, tagged
from dicemech.game.battle.actions import Attack, Choose, End, Hold, Move
from dicemech.game.battle.components import Position, TerrainChange
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import GroundChanged, Harmed, Outcome
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.replay import can_undo, undo
from dicemech.game.battle.vocabulary import effect_types, objective_types, team_objective_types
from dicemech.game.bots import BOTS, make_bot, play_out
from dicemech.game.content.saves import Save, load_save
from dicemech.game.errors import InputError
from dicemech.game.narration import Narrator
from tests.battle.extensions import Crater, Escape, Forfeit, Fumes, Scorch, Scorched, Ultimatum, installed
from tests.battle.random_battles import checked_battle, verify
from tests.battle.support import (
    Scene,
    activation,
    arranging,
    d4,
    d8,
    dice,
    draw_setup,
    every,
    gun,
    mech,
    only,
)
from tests.content.battles import played, stored_at

SHOT = Attack("left_arm", 2, "mobility")
GRAZE = d8(5), d8(1), d8(8)  # a hit that takes no die
EVERY_BOT = [f"{name}:nodes=1" if name == "planner" else name for name in BOTS]


@pytest.fixture
def extended():
    with installed():
        yield


def armed_with(*added):
    return mech(left_arm=gun(damage=1, effects=added))


def reloaded(battle, folder):
    save = Save(seats=("human",) * len(battle.state.setup.sides), record=battle.record())
    return Battle.resume(load_save(stored_at(folder / "battle.json", save)).record)


def test_each_module_gives_one_effect_or_objective_and_the_tests_leave_no_other_behind():
    with installed():
        assert "scorch" in effect_types()
    assert sorted(effect_types()) == [module.name for module in iter_modules(effects.__path__)]
    assert sorted(objective_types() | team_objective_types()) == [
        module.name for module in iter_modules(objectives.__path__)
    ]


@pytest.mark.parametrize("family", [tagged.AnyComponent, tagged.AnyTask])
def test_no_stored_class_hides_another_of_its_name(family):
    names = Counter(tagged.tag_of(kind) for kind in tagged.DEFINED if issubclass(kind, family))
    assert set(names.values()) == {1}


def test_a_save_that_names_what_this_game_lacks_is_called_newer(tmp_path):
    with installed():
        path = stored_at(tmp_path / "battle.json", played(draw_setup("A . X", A=armed_with(Scorch()))))
    with pytest.raises(InputError, match="newer Dicemech"):
        load_save(path)


@pytest.mark.usefixtures("extended")
class TestAComponent:
    def test_it_survives_fork_undo_and_save(self, tmp_path):
        scene = Scene("A . X", A=armed_with(Scorch(marks=3)))
        scene.strike(SHOT, *GRAZE)
        scene.do(Move(1))
        battle = scene.battle
        for copy in (battle, battle.fork(None), undo(battle), reloaded(battle, tmp_path)):
            assert copy.state.world.query(Scorched) == [(2, Scorched(by=1, marks=3))]
            assert copy.state.world.query(Fumes) == [(3, Fumes())]
        assert not Battle.resume(battle.record().until(3)).state.world.query(Scorched)

    def test_it_is_replayed(self, tmp_path):
        record = played(
            draw_setup("A . X", A=armed_with(Scorch()), X=armed_with(Scorch())), bot="brawler"
        ).record
        assert any(record.snapshot.get(fighter, Scorched) for fighter in (1, 2))
        verify(reloaded(Battle.resume(record), tmp_path).record())

    def test_it_is_checked_when_it_is_read(self, tmp_path):
        scene = Scene("A . X")
        scene.give(scene.X, Scorched(by=3, marks=1))
        with pytest.raises(InputError, match="by cannot be 3"):
            reloaded(scene.battle, tmp_path)

    def test_an_entity_goes_with_its_last_component_and_its_id_is_not_used_again(self, tmp_path):
        scene = Scene("A . X", A=armed_with(Scorch()))
        scene.strike(SHOT, *GRAZE)
        scene.finish_round()
        for battle in (scene.battle, reloaded(scene.battle, tmp_path)):
            assert list(battle.state.snapshot().entities) == [0, 1, 2]
            assert battle.state.world.get(3, Fumes) is None
            with arranging(battle) as context:
                context.remove(3, Fumes)
                assert context.spawn(Fumes()) == 4

    def test_despawning_an_entity_undoes_what_it_did_to_the_ground(self, tmp_path):
        scene = Scene("A . X")
        with arranging(scene.battle) as context:
            wall = context.spawn(Position(1), TerrainChange("wall"))
            assert not scene.state.sees(0, 2)
            context.despawn(wall)
        assert scene.state.sees(0, 2)
        assert reloaded(scene.battle, tmp_path).state.snapshot() == scene.state.snapshot()


@pytest.mark.usefixtures("extended")
class TestADecisionOfAnotherSide:
    def asked(self, drawing="A . X"):
        scene = Scene(drawing, A=armed_with(Ultimatum(), Crater()))
        scene.strike(SHOT, *GRAZE)
        return scene

    def test_the_battle_waits_for_that_side_and_then_does_what_is_left(self):
        scene = self.asked()
        assert (scene.battle.side, scene.state.active, scene.turn.pending) == (1, scene.A, None)
        assert scene.battle.legal_actions() == [Choose("left_arm"), Choose("right_arm")]
        assert {scene.refusal(each) for each in (End(), Hold(), Choose("core"))} == {"choice_pending"}
        assert not can_undo(scene.battle)
        assert scene.state.terrain(2) == "open"
        scene.do(Choose("right_arm"), d8(8), d8(8))
        assert (dice(scene.X, "right_arm"), scene.state.terrain(2)) == ("d4/d6", "hazard")
        assert (scene.battle.side, scene.refusal(Choose("right_arm"))) == (0, "no_choice_pending")

    def test_it_is_saved_in_the_middle_reloaded_and_finished(self, tmp_path):
        setup = draw_setup("A . X", A=armed_with(Ultimatum(), Crater()), X=armed_with(Ultimatum(), Crater()))
        battle = Battle(setup, 0)
        while Choose("right_arm") not in battle.legal_actions():
            battle.apply(make_bot("brawler").choose(battle.view))
        again = reloaded(battle, tmp_path)
        assert again.side == battle.side != battle.state.active.side
        events = again.apply(Choose("right_arm"))
        assert events == battle.apply(Choose("right_arm"))
        assert (every(events, Harmed)[0].slot, type(events[-1])) == ("right_arm", GroundChanged)
        play_out(again, [make_bot("brawler")] * 2)
        verify(reloaded(again, tmp_path).record())

    def test_it_is_not_asked_of_a_mech_that_the_hit_put_out(self):
        scene = Scene("A . X Y", A=armed_with(Ultimatum()))
        scene.wear(scene.X, mobility="", core="d4")
        scene.strike(Attack("left_arm", 2, "core"), d8(5), d8(8), d8(8), d4(1))
        assert (scene.X.status.out, scene.battle.side, scene.turn.agenda) == (True, 0, ())

    def test_the_side_that_is_asked_may_concede(self, tmp_path):
        scene = self.asked("A . X M")
        assert only(scene.concede(1), GroundChanged)
        assert End() in reloaded(scene.battle, tmp_path).legal_actions()

    def test_so_may_the_attacker_or_a_third_side_and_the_question_stands(self, tmp_path):
        for conceding, next_side in ((0, 1), (2, 0)):
            scene = self.asked("A . X M")
            scene.concede(conceding)
            battle = reloaded(scene.battle, tmp_path)
            assert battle.side == 1
            battle.apply(Choose("left_arm"))
            assert (battle.side, battle.state.turn.agenda) == (next_side, ())
            assert reloaded(battle, tmp_path).legal_actions()

    def test_the_end_of_the_battle_drops_it(self):
        scene = self.asked()
        scene.concede(0)
        assert (scene.battle.outcome, scene.turn.agenda) == (Outcome(1, "concession"), ())

    @pytest.mark.parametrize("spec", EVERY_BOT)
    def test_every_bot_answers_and_plays_on_after_being_answered(self, spec):
        design = armed_with(Ultimatum(), Crater())
        setup = draw_setup("A . . X\nB . . Y", round_limit=4, **dict.fromkeys("ABXY", design))
        answers = 0
        for seed in range(4):
            battle = Battle(setup, seed)
            play_out(battle, [make_bot(spec, seed), make_bot("tactician", seed)])
            answers += sum(isinstance(step.action, Choose) for step in battle.steps)
        assert answers > 4


@pytest.mark.usefixtures("extended")
def test_an_effect_says_which_results_set_it_off():
    scene = Scene("A . X", A=armed_with(Scorch(), Crater()))
    scene.strike(SHOT, d8(2))
    assert (scene.state.terrain(2), scene.state.world.query(Scorched)) == ("hazard", [])


@pytest.mark.usefixtures("extended")
def test_random_battles_with_new_effects_keep_every_invariant():
    steps = [step for seed in range(8) for step in checked_battle(seed).steps]
    assert any(isinstance(step.action, Choose) for step in steps)
    assert any(every(step.events, GroundChanged) for step in steps)


@pytest.mark.usefixtures("extended")
class TestAnObjective:
    WAYS = Elimination(), Escape(cell=0)

    def test_it_ends_the_battle_at_once_and_is_saved_and_told(self, tmp_path):
        scene = Scene(". A X", objectives=self.WAYS)
        events = scene.do(Move(0))
        assert reloaded(scene.battle, tmp_path).outcome == Outcome(0, "escape")
        assert Narrator(scene.state.setup).tell(events)[-1].text == "ABC wins by escaping."

    def test_the_round_waits_for_what_its_update_queues(self, tmp_path, monkeypatch):
        monkeypatch.setattr(Escape, "update", lambda _, context: context.queue(Forfeit(2, 4)))
        battle = Battle(draw_setup(". A # X", objectives=self.WAYS))
        while not battle.state.turn.agenda:
            battle.apply(End() if battle.state.active else battle.legal_actions()[0])
        battle = reloaded(battle, tmp_path)
        assert (battle.side, battle.state.turn.round) == (1, 1)
        assert every(battle.apply(Choose("left_arm")), Harmed)
        assert battle.state.turn.round == 2

    def test_the_tactician_makes_for_its_goal(self):
        drawing = ". . . A . . . # . . . . . . . . . X"
        assert activation(Scene(drawing, objectives=self.WAYS))[1].cell == 0
        assert activation(Scene(drawing))[1].cell >= 3

    @pytest.mark.parametrize("spec", EVERY_BOT)
    def test_every_bot_plays_it_to_an_end(self, spec):
        setup = draw_setup(". . . . . . A * X", objectives=(*self.WAYS, objective_types()["zone"]()))
        for seed in range(4):
            assert play_out(Battle(setup, seed), [make_bot(spec, seed)] * 2)

    def test_without_the_zone_among_them_nobody_scores_in_it(self):
        setup = draw_setup("*A # X")
        for ways, points in (((Elimination(),), 0), (setup.ruleset.objectives, 5)):
            battle = Battle(replace(setup, ruleset=replace(setup.ruleset, objectives=ways)))
            while not battle.outcome:
                battle.apply(End() if battle.state.active else battle.legal_actions()[0])
            assert battle.state.turn.points == (points, 0)
