"""Drawing a part's chain: its largest die first, with a hollow place for each that it has lost."""

from collections import Counter

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.ui.art import dice
from dicemech.game.ui.art.strokes import ease_out
from dicemech.game.ui.widgets import Box, Ui
from dicemech.rules import Chain

from ..dice_row import Place, draw_dice_row
from .playback import Playback

Hollows = list[tuple[int, Box]]


def draw_die(ui: Ui, box: Box, sides: int, size: float, state: dice.DieState = "normal") -> None:
    if ui.painting:
        ui.image(box, dice.die(sides, ui.px(size), state=state))


def draw_chain(
    ui: Ui, box: Box, mech: Mech, slot: Slot, size: float, *, left: Chain | None = None, centred: bool = False
) -> Hollows:
    """Returns where the lost dice were. Give `left` if dice may be falling."""
    if not ui.painting:
        return []
    places = _places(mech.loadout.parts[slot].chain, mech.chain(slot) if left is None else left)
    drawn = draw_dice_row(ui, box, places, size, centred=centred)
    return [(place.die, at) for place, at in drawn if place.lost]


def draw_falls(ui: Ui, playback: Playback, mech: Mech, slot: Slot, hollows: Hollows) -> None:
    """Each die that has just been lost lifts out of its hollow and fades."""
    free = hollows[::-1]
    for fall in reversed(playback.falls):
        hollow = next((hollow for hollow in free if hollow[0] == fall.die), None)
        if hollow and (fall.mech, fall.slot) == (mech.id, slot):
            free.remove(hollow)
            progress, at = fall.span.progress(playback.clock), hollow[1]
            picture = dice.die(fall.die, ui.px(at.w * 1.5)).copy()
            picture.set_alpha(round(255 * (1 - progress**2)))
            ui.image(at.moved(0, -at.w * 1.3 * ease_out(progress)), picture)


def _places(whole: Chain, left: Chain) -> list[Place]:
    lost = Counter(left.lost_from(whole))
    places = []
    for die in reversed(whole.dice):
        places.append(Place(die, lost[die] > 0))
        lost[die] -= 1
    return places
