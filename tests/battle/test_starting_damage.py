import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Attack, Repair
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Outcome
from dicemech.game.battle.setup import StartingDamage
from dicemech.game.errors import InputError
from dicemech.rules import Chain
from tests.battle.support import Scene, d6, d8, dice, draw_setup, item, mech


def test_a_part_starts_with_what_is_left_and_is_repaired_towards_what_was_built():
    scene = Scene("A B X", damage={"B": {"left_arm": "d4/d8"}})
    assert [dice(fighter, "left_arm") for fighter in (scene.A, scene.B)] == ["d4/d6/d8", "d4/d8"]
    assert not scene.B.status.breached
    scene.do(Repair(scene.B.id, "left_arm"), d8(5), d6(6))
    assert dice(scene.B, "left_arm") == "d4/d6/d8"


def test_a_part_that_starts_wrecked_is_a_breach():
    scene = Scene("A . X", damage={"X": {"mobility": ""}})
    assert scene.X.status.breached and scene.X.exposed
    assert Attack("left_arm", scene.X.id, "core") in scene.offered(Attack)


def test_a_damaged_core_carries_fewer_items():
    laden = mech(items=(item("First", "attack"), item("Second", "attack")))
    scene = Scene("A . X", X=laden, damage={"X": {"core": "d8"}})
    assert [each.name for each in scene.X.items] == ["First"]


def test_it_does_not_count_against_a_side_at_the_round_limit():
    scene = Scene("A . X", damage={"X": {"left_arm": "d4"}}, round_limit=1)
    scene.finish_round()
    assert scene.battle.outcome == Outcome(None, "round_limit")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (StartingDamage(0, "core", Chain()), "A cannot start with a wrecked core"),
        (StartingDamage(0, "left_arm", Chain("d8/d8")), "is d4/d6/d8, so d8/d8 cannot be left"),
        (StartingDamage(0, "extra_1", Chain("d4")), "no mech 1 with a extra_1"),
        (StartingDamage(1, "core", Chain("d4")), "no mech 2"),
    ],
)
def test_damage_that_a_mech_could_not_have_is_refused(damage, cause):
    setup = draw_setup("A . X")
    with pytest.raises(InputError, match=cause):
        Battle(replace(setup, sides=(replace(setup.sides[0], damage=(damage,)), setup.sides[1])))
