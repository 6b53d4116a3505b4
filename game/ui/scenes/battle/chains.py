"""Drawing a part's chain: its largest die first, with a hollow place for each that it has lost."""

from collections import Counter

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.ui.art import dice
from dicemech.game.ui.widgets import Box, Ui
from dicemech.rules import Chain

from ..dice_row import Place, draw_dice_row


def draw_die(ui: Ui, box: Box, sides: int, size: float, state: dice.DieState = "normal") -> None:
    if ui.painting:
        ui.image(box, dice.die(sides, ui.px(size), state=state))


def draw_chain(ui: Ui, box: Box, mech: Mech, slot: Slot, size: float, *, left: Chain | None = None) -> None:
    """Give `left` if dice may be falling."""
    if ui.painting:
        places = _places(mech.loadout.parts[slot].chain, mech.chain(slot) if left is None else left)
        draw_dice_row(ui, box, places, size)


def _places(whole: Chain, left: Chain) -> list[Place]:
    lost = Counter(left.lost_from(whole))
    places = []
    for die in reversed(whole.dice):
        places.append(Place(die, lost[die] > 0))
        lost[die] -= 1
    return places
