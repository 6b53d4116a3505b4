"""Knockback in the window, against each thing that can stop it."""

import pytest

from dicemech.game.battle.actions import Activate, Attack, Hold
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.events import Displaced
from dicemech.game.content.library import Library
from dicemech.game.ui.scenes.hangar import HangarScene
from tests.ui.battles import armed_with, blue_first, drawn_setup
from tests.ui.driver import Driver
from tests.ui.scenes.battle.seat import Seat

SWING = Attack("right_arm", 2, "right_arm")


def displacement(battle):
    return next((event for event in battle.steps[-1].events if isinstance(event, Displaced)), None)


@pytest.mark.parametrize(
    ("row", "words", "end"),
    [
        ("12.", "Knockback moves it 1 cell.", 2),
        ("12!", "to every part of it", 2),
        ("12#", "into a wall and does 2d", 1),
        ("12", "into the edge of the map", 1),
        ("123", "into another mech", 1),
    ],
)
def test_a_hit_leaves_its_target_where_the_preview_showed(row, words, end):
    design = armed_with(Knockback(cells=1, damage=2))
    setup = drawn_setup((row,), (design,), "ABC" if "3" in row else "AB")
    record = blue_first(setup, Activate(1), SWING, Hold(), such_that=displacement).record()
    with Seat.at(Battle.resume(record.until(2))) as seat:
        seat.aim(SWING)
        assert seat.shows(words)
        (shove,) = seat.marks().shoves
        seat.use("aim:right_arm")
        seat.settle()
        if "hold" in seat.ids:
            seat.give(Hold())
        assert shove.path[-1] == seat.scene.playback.state.mechs[2].cell == end
        assert shove.obstacle == displacement(Battle.resume(record)).obstacle


def test_the_hangar_shows_a_parts_knockback_as_its_chain_is_edited_and_keeps_it():
    parts = Library.open().parts.items()
    key, part = next(
        (key, part) for key, part in parts if part.effects == (Knockback(),) and part.chain.top < 12
    )
    with Driver(HangarScene) as driver:
        for widget in ("remove_mech", f"part:{key}"):
            driver.click(widget)
        assert driver.shows("Knockback: drives the target back")
        before = driver.texts.count("4 cells")
        driver.click("add:d12")
        # Beside its chain, and perhaps on its slot's card.
        assert driver.texts.count("4 cells") > before
        driver.click("save")
    assert Library.open().squad("my_squad").mechs[0].right_arm.effects == part.effects
