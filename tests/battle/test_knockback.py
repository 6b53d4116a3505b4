"""Knockback, from the engine to the log, the files and the tactician."""

from random import Random

import pytest

from dicemech.game.battle.actions import Attack, Hold, Move, Push
from dicemech.game.battle.effects.blast import Blast
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.events import Checked, Displaced, Harmed, MechOut
from dicemech.game.battle.impact import Impact, preview
from dicemech.game.battle.statuses import Activated
from dicemech.game.content.library import Library
from dicemech.game.narration import Narrator, describe
from tests.battle.enumeration import assert_forecast, random_attack
from tests.battle.support import (
    RULES,
    Scene,
    activation,
    d4,
    d6,
    d8,
    dice,
    every,
    gun,
    mech,
    only,
    shield,
    sword,
    treads,
    wings,
)
from tests.content.samples import SQUAD, changed, load_squad, refusal

BLOW = Attack("left_arm", 2, "left_arm")
GRAZE = d8(5), d8(1), d8(8)  # a hit that takes no die
LIMBS = "left weapon", "right weapon", "mobility"
BUMP = d8(8), d8(8)  # a collision that takes one
SINGE = (d6(1), d8(8)) * 3  # a blast that takes none


def scene_of(drawing, cells=1, damage=1, **changes):
    """A gun, so that no dodge is rolled."""
    weapon = gun(band=(1, 6), damage=1, effects=(Knockback(cells, damage),))
    return Scene(drawing, A=mech(left_arm=weapon), **changes)


@pytest.mark.parametrize(
    "drawing",
    [
        "A X o",
        "o X A",
        "A\nX\no",
        "o\nX\nA",
        "A . .\n. X o\n. . .",
        "A . .\n. . .\n. X .\n. o .",
        "A X ^o",
        "A X ~o",
    ],
)
def test_a_hit_drives_the_target_straight_back(drawing):
    scene = scene_of(drawing)
    start = scene.X.cell
    displaced = only(scene.strike(BLOW, *GRAZE), Displaced)
    assert {scene.X.cell} == scene.marked
    assert (displaced.path, displaced.obstacle) == ((start, scene.X.cell), None)
    assert not scene.X.status.moved


@pytest.mark.parametrize(
    ("drawing", "changes", "obstacle"),
    [
        ("A X\n. .", {}, "edge"),
        ("A X #", {}, "wall"),
        ("A X #", {"X": mech(mobility=wings())}, "wall"),
        ("A X ~", {"X": mech(mobility=treads())}, "ground"),
    ],
)
def test_what_stops_it_harms_its_mobility(drawing, changes, obstacle):
    scene = scene_of(drawing, **changes)
    events = scene.strike(BLOW, *GRAZE, *BUMP)
    assert (scene.X.cell, only(events, Displaced).obstacle) == (1, obstacle)
    assert [(each.mech, each.cause) for each in every(events, Harmed)] == [(2, "aimed"), (2, "collision")]
    assert dice(scene.X, "mobility") == "d4/d6"


@pytest.mark.parametrize(("drawing", "changes"), [("A X Y", {}), ("A X M", {"allied": "AM"})])
def test_a_mech_that_stops_it_is_harmed_too_whoever_it_fights_for(drawing, changes):
    scene = scene_of(drawing, **changes)
    events = scene.strike(BLOW, *GRAZE, *BUMP, *BUMP)
    assert (scene.X.cell, only(events, Displaced).obstacle) == (1, "mech")
    assert [(each.mech, each.slot) for each in every(events, Harmed)[1:]] == [
        (2, "mobility"),
        (3, "mobility"),
    ]


def test_a_wreck_does_not_stop_it():
    scene = scene_of("A X M")
    scene.concede(2)
    scene.strike(BLOW, *GRAZE)
    assert scene.X.cell == 2


def test_a_collision_rolls_its_own_count_of_the_weapons_die_after_any_push():
    scene = scene_of("A X", cells=2, damage=2)
    scene.do(BLOW, d8(3))
    scene.do(Push(), d6(3))
    events = scene.do(Hold(), d6(1), d8(8), d6(2), d6(3), d8(8))
    assert every(events, Harmed)[-1].harm.damage == 5
    assert len(every(scene_of("A X", damage=0).strike(BLOW, *GRAZE), Harmed)) == 1


def test_with_its_mobility_wrecked_the_core_takes_the_collision_and_may_fail():
    scene = scene_of("A X # Y")
    scene.wear(scene.X, mobility="", core="d4")
    events = scene.strike(BLOW, d8(5), d8(1), d8(1), d8(8), d8(8), d4(1))
    assert only(events, MechOut) == MechOut(2, 1, "core_wrecked")


@pytest.mark.parametrize(
    ("drawing", "rolls"),
    [("A X . . o .", ()), ("A X o # .", BUMP), ("A X . o", BUMP), ("A X !o . .", SINGE)],
)
def test_several_cells_go_as_far_as_the_first_obstacle_or_hazard(drawing, rolls):
    scene = scene_of(drawing, cells=3)
    scene.strike(BLOW, *GRAZE, *rolls)
    assert {scene.X.cell} == scene.marked


def test_a_hazard_is_a_blast_with_no_check():
    scene = scene_of("A X !")
    events = scene.strike(BLOW, *GRAZE, *SINGE)
    assert (every(events, Checked), scene.X.cell) == ([], 2)
    assert [each.cause for each in every(events, Harmed)] == ["aimed", *["hazard"] * 3]


def test_a_miss_or_a_stopped_attack_moves_nobody():
    missed, stopped = scene_of("A X ."), scene_of("A X .", X=mech(right_arm=shield()), shield_dice=0)
    assert not every(missed.strike(BLOW, d8(2)) + stopped.strike(BLOW, d8(5), d8(8)), Displaced)
    assert missed.X.cell == stopped.X.cell == 1


def test_a_target_that_the_hit_puts_out_falls_where_it_stood():
    scene = scene_of("A X . Y")
    scene.wear(scene.X, right_arm="", core="d4")
    events = scene.strike(Attack("left_arm", 2, "core"), d8(5), d8(8), d4(1))
    assert not every(events, Displaced)
    assert (scene.X.cell, scene.state.terrain(1), scene.state.terrain(2)) == (1, "cover", "open")


def test_the_attacker_may_follow_into_the_cell_and_a_blade_no_longer_reaches():
    scene = scene_of("A X .")
    assert scene.reach() == set()
    scene.strike(BLOW, *GRAZE)
    assert (scene.reach(), scene.refusal(Attack("right_arm", 2, "mobility"))) == ({1}, "out_of_range")


def test_the_preview_shows_where_it_will_end_up():
    scene = scene_of("A X . #", cells=2)
    _, displace, _ = preview(scene.state, scene.A.design.left_arm.effects, Impact(1, "left_arm", 0, 2, 8))
    displaced = only(scene.strike(BLOW, *GRAZE, *BUMP), Displaced)
    assert (displace.path, displace.obstacle) == (displaced.path, displaced.obstacle) == ((1, 2), "wall")


@pytest.mark.parametrize("behind", "!#")
def test_the_odds_of_a_hazard_or_a_collision_are_exact(behind):
    alone = (Knockback(1),)
    for seed, effects in enumerate([alone, alone, (*alone, Blast()), (Blast(), *alone)]):
        assert_forecast(*random_attack(Random(seed), effects, behind))


@pytest.mark.parametrize(
    ("drawing", "rolls", "lines"),
    [
        ("A X . .", (), ["X is driven 2 cells."]),
        ("A X . #", BUMP, ["X is driven 1 cell into a wall.", "X's mobility loses d8."]),
        ("A X", BUMP, ["X is driven into the edge of the map.", "X's mobility loses d8."]),
        ("A X !", SINGE, ["X is driven 1 cell.", *[f"X's {part} loses no dice." for part in LIMBS]]),
    ],
)
def test_the_log_tells_of_it(drawing, rolls, lines):
    scene = scene_of(drawing, cells=2)
    told = Narrator(scene.state.setup).tell(scene.strike(BLOW, *GRAZE, *rolls))
    assert [line.text for line in told if line.weight != "detail"][-len(lines) :] == lines


def test_a_weapon_is_described_with_it():
    assert "drives the target back 2 cells" in describe(sword(effects=(Knockback(2),)), RULES)


def test_a_shipped_part_has_it_except_under_classic():
    def has_it(rules):
        return any(every(part.effects, Knockback) for part in Library.open(rules).parts.values())

    assert has_it("standard") and not has_it("classic")


def test_a_users_own_part_can_take_it(tmp_path):
    def squad(cells):
        line = f'effects = [{{ type = "knockback", cells = {cells} }}]'
        return changed(SQUAD, ("damage = 2", f"damage = 2\n{line}"))

    assert load_squad(tmp_path, squad(2)).mechs[0].left_arm.effects == (Knockback(cells=2),)
    assert "cells: needs a whole number from 0 to 20, not 21" in refusal(load_squad, tmp_path, squad(21))


@pytest.mark.parametrize(
    "drawing",
    [
        ". . . . . .\n. . o X # .\nA . . . . .",
        ". . . # . .\n. . . X . .\n. A . o . .",
        "* . * . * *\n* . * *o * *\nA . * *X * *\n* * * . * *",
    ],
    ids=["a wall beside", "a wall above", "out of the zone"],
)
def test_the_tactician_strikes_from_the_side_that_does_most_harm(drawing):
    def strikes_from(effects):
        design = mech(left_arm=shield(), right_arm=sword(effects=effects), mobility=wings("d12"))
        cells = set()
        for seed in range(6):
            scene = Scene(drawing, A=design, X=mech(left_arm=shield("d4")), pilots=False)
            scene.give(scene.X, Activated())
            cells.add(every(activation(scene, seed=seed)[0], Move)[0].cell)
        return cells

    assert strikes_from((Knockback(1),)) == Scene(drawing).marked != strikes_from(())
