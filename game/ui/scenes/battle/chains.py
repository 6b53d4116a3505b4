"""Drawing a part's chain: its largest die first, with a hollow place for each that it has lost."""

from collections import Counter

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.ui.art import dice
from dicemech.game.ui.art.strokes import ease_out
from dicemech.game.ui.widgets import Box, Ui

from .show import Show

# A die's share of the next one's room may shrink to this before the lost dice are left out.
TIGHTEST = 0.8


def draw_die(ui: Ui, box: Box, sides: int, size: float, state: dice.DieState = "normal") -> None:
    if ui.painting:
        ui.image(box, dice.die(sides, ui.px(size), state=state))


def draw_chain(
    ui: Ui, box: Box, show: Show, mech: Mech, slot: Slot, size: float, *, centred: bool = False
) -> None:
    if not ui.painting:
        return
    places = _places(mech, slot)
    if len(places) * size * TIGHTEST > box.w:
        places = [(die, lost) for die, lost in places if not lost]
    stride = min(size + 1, (box.w - size) / max(1, len(places) - 1))
    left = box.centre[0] - (size + stride * (len(places) - 1)) / 2 if centred else box.x
    boxes = [Box(left + stride * index, box.y, size, box.h) for index in range(len(places))]
    for (die, lost), at in reversed(list(zip(places, boxes, strict=True))):
        draw_die(ui, at, die, size, "lost" if lost else "normal")

    falls = [fall for fall in show.falls if (fall.mech, fall.slot) == (mech.id, slot)]
    hollows = [(die, at) for (die, lost), at in zip(places, boxes, strict=True) if lost]
    for fall in reversed(falls):
        if hollow := next((hollow for hollow in reversed(hollows) if hollow[0] == fall.die), None):
            hollows.remove(hollow)
            progress = fall.span.progress(show.clock)
            picture = dice.die(fall.die, ui.px(size * 1.4)).copy()
            picture.set_alpha(round(255 * (1 - progress**2)))
            ui.image(hollow[1].moved(0, -size * 1.2 * ease_out(progress)), picture)


def _places(mech: Mech, slot: Slot) -> list[tuple[int, bool]]:
    whole = mech.loadout.parts[slot].chain
    lost = Counter(mech.chain(slot).lost_from(whole))
    places = []
    for die in reversed(whole.dice):
        places.append((die, lost[die] > 0))
        lost[die] -= 1
    return places
