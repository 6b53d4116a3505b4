"""The hangar's table of what a mech does: its move, and each weapon's odds, fresh and as dice are lost."""

from dicemech.game.battle.loadout import Loadout, loadout_for
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Design, Slot
from dicemech.game.narration import count, percent
from dicemech.game.narration.builds import strike
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui
from dicemech.rules import after_losing

from ..portraits import draw_die

LOSSES = ("Fresh", "1 die lost", "2 lost", "3 lost")
NAME_WIDTH = 106
LEAST_ROW, TALLEST_ROW = 30, 50
TIP = (
    "Each part's top die as it loses dice. A weapon's harm is the average damage of an attack, "
    "misses included. Both are at its best range, with no push, item, cover, block or dodge, and only the "
    "abilities that always fit."
)


def draw_figures(ui: Ui, box: Box, design: Design, ruleset: Ruleset, changed: Slot | None) -> None:
    """The `changed` part is picked out."""
    loadout = loadout_for(design, ruleset)
    slots = [*loadout.mobility, *(slot for slot in loadout.weapons if slot != "core")]
    height = max(LEAST_ROW, min(TALLEST_ROW, (box.h - 38) / len(slots)))
    box = box.cut_top(38 + height * len(slots))
    ui.plate(box, palette.INK, palette.LINE)
    ui.region("figures", box, tip=TIP)
    inside = box.inset(5, 6)
    header = inside.cut_top(24, gap=2)
    ui.heading(header.cut_left(NAME_WIDTH).inset(4, 0), "What it does", palette.ACCENT, size=14)
    for title, cell in zip(LOSSES, header.columns(len(LOSSES)), strict=True):
        ui.label(cell.inset(2, 0), title, palette.MUTED, size=13, weight="medium", align="centre")
    for slot in slots:
        row = inside.cut_top(height).inset(0, 1)
        if slot == changed:
            ui.plate(row.inset(-2, -1), None, palette.ACCENT, cut=4)
        part = design.parts[slot]
        words = row.cut_left(NAME_WIDTH).inset(4, 0).centred(h=min(row.h, 34))
        ui.label(words.cut_top(words.h * 0.54), part.name, size=14, weight="semibold", smallest=9)
        ui.label(words, _use(loadout, slot), palette.MUTED, size=12, smallest=9)
        for lost, cell in enumerate(row.columns(len(LOSSES), gap=2)):
            ui.plate(cell, palette.RAISED if lost == 0 else palette.PANEL, cut=4)
            left = after_losing(part.chain, min(lost, len(part.chain)), soak_order=ruleset.soak_order)
            _draw_cell(ui, cell.inset(2, 0), loadout, slot, left.top)


def _use(loadout: Loadout, slot: Slot) -> str:
    if slot in loadout.mobility:
        return "Move"
    weapon = loadout.weapons[slot]
    nearest, farthest = weapon.band
    best = str(nearest) if nearest == farthest else f"{nearest}-{farthest}"
    return f"Range {best}" if weapon.aimed else f"Blast, range {best}"


def _draw_cell(ui: Ui, box: Box, loadout: Loadout, slot: Slot, top: int) -> None:
    if not top:
        ui.label(box.inset(2, 0), "Wrecked", palette.STEEL, size=13, align="centre")
        return
    draw_die(ui, box.cut_left(20, gap=3).centred(h=20), top)
    if slot in loadout.mobility:
        ui.label(box, count(top // loadout.ruleset.faces_per_move, "cell"), size=13, weight="semibold")
        return
    hit, damage = strike(loadout, slot, top)
    words = box.centred(h=min(box.h, 32))
    ui.label(words.cut_top(words.h * 0.54), f"{percent(hit)} hit", size=13, weight="semibold", smallest=11)
    ui.label(words, f"{damage:.1f} harm", palette.STEEL_LIGHT, size=12, smallest=10)
