"""The card of a mech that is acting or pointed at: each part by name, with its whole chain."""

from functools import partial

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Part, Slot
from dicemech.game.narration import Names
from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui

from ..effect_chips import draw_chips, effect_icon, part_chips
from .chains import draw_chain
from .fitting import docked_width, draw_docked, endless, height_of, icon_line
from .playback import Playback
from .statuses import statuses
from .stills import Stills

DIE = 16
ROW = 18
KIND_ICONS = {"core": "core", "shield": "shield", "mobility": "mobility", "sensor": "sensor"}


def part_icon(part: Part) -> str:
    weapon = "melee" if part.melee else "ranged" if part.aimed else "artillery"
    return KIND_ICONS.get(part.kind, weapon)


def part_name(names: Names, mech: int, slot: Slot) -> str:
    return "Core" if slot == "core" and mech not in names.structures else names.part(mech, slot)


def shown_slots(mech: Mech) -> list[Slot]:
    """A structure's limbs exist only for the rules."""
    return ["core"] if mech.loadout.is_structure else list(mech.parts)


def draw_part_icon(ui: Ui, box: Box, playback: Playback, mech: Mech, slot: Slot) -> None:
    """A weapon with an effect has that effect's."""
    part, left = mech.loadout.parts[slot], playback.chain(mech, slot)
    icon = "structure" if mech.loadout.is_structure else part_icon(part)
    colour = palette.STEEL_LIGHT if left else palette.STEEL_DARK
    if part.kind == "weapon" and (chips := part_chips(part, playback.state.ruleset, left.top)):
        icon, colour = effect_icon(chips[0].effect), chips[0].colour
    ui.icon(box, icon, colour)


def draw_named_chain(
    ui: Ui, box: Box, name: str, colour: Colour, playback: Playback, mech: Mech, slot: Slot
) -> None:
    """Cut from the top of the box. The chain goes beside the name if it fits, and else under it."""
    length = (DIE + 1) * len(mech.loadout.parts[slot].chain)
    if ui.text_width(name, 13, "semibold") + length * 0.86 + 2 <= box.w:
        row = box.cut_top(ROW)
        ui.label(
            row.cut_left(ui.text_width(name, 13, "semibold"), gap=2), name, colour, size=13, weight="semibold"
        )
        row = row.cut_right(length)
    else:
        ui.paragraph(box, name, colour, size=13, weight="semibold")
        row = box.cut_top(ROW)
    draw_chain(ui, row, mech, slot, DIE, left=playback.chain(mech, slot))


def draw_power(ui: Ui, box: Box, playback: Playback, mech: Mech, slot: Slot) -> None:
    """Cut a line from the top of the box for each effect of a part, and for its ammunition or kit."""
    part, top = mech.loadout.parts[slot], playback.chain(mech, slot).top
    for chip in part_chips(part, playback.state.ruleset, top):
        draw_chips(ui, box.cut_top(16), [chip])
    if part.usage and top and slot != "core":
        die = mech.usage(slot)
        words, colour = (f"Ammo d{die}", palette.MUTED) if die else ("No ammo", palette.DANGER)
        icon_line(ui, box, "ammo", words, colour, 12)


class MechCards:
    def __init__(self, playback: Playback, names: Names) -> None:
        self._playback = playback
        self._names = names
        self._stills = Stills()
        self._heights: dict[int, tuple[object, float]] = {}

    def height(self, ui: Ui, column: Box, mech: Mech) -> float:
        looks = self._looks(mech), column.w, ui.scale
        if mech.id not in self._heights or self._heights[mech.id][0] != looks:
            height = height_of(ui, docked_width(column), partial(self._draw_inside, ui, mech))
            self._heights[mech.id] = looks, height
        return self._heights[mech.id][1] + 12

    def draw(self, ui: Ui, column: Box, mech: Mech) -> None:
        """Cut from the bottom of the column."""
        box = column.cut_bottom(self.height(ui, column, mech), gap=4)

        def draw() -> None:
            inside = draw_docked(ui, box.copy(), box.h - 12, palette.SIDE_COLOURS[mech.side])
            self._draw_inside(ui, mech, endless(inside))

        self._stills.paint(ui, mech.id, box, self._looks(mech), draw)

    def _looks(self, mech: Mech) -> object:
        supplies = [part.usage for part in mech.parts.values()]
        return self._playback.chains_of(mech), supplies, statuses(self._playback.state, mech)

    def _draw_inside(self, ui: Ui, mech: Mech, box: Box) -> None:
        playback, colour = self._playback, palette.lighten(palette.SIDE_COLOURS[mech.side], 0.35)
        ui.paragraph(box, self._names.title(mech.id), colour, size=15, weight="heading", gap=2)
        for slot in shown_slots(mech):
            rows = Box(box.x + 16, box.y, box.w - 16, box.h)
            draw_part_icon(ui, Box(box.x, box.y, 13, ROW), playback, mech, slot)
            tint = palette.TEXT if playback.chain(mech, slot) else palette.DANGER
            draw_named_chain(ui, rows, part_name(self._names, mech.id, slot), tint, playback, mech, slot)
            draw_power(ui, rows, playback, mech, slot)
            box.cut_top(rows.y - box.y + 1)
        for status in statuses(playback.state, mech):
            icon_line(ui, box, status.icon, status.name, status.colour, 12)
