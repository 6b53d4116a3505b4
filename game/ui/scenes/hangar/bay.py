"""The hangar's middle column: the mech itself, and a card for each thing that it carries."""

from collections.abc import Callable

from msgspec.structs import replace

from dicemech.game.battle.squad import SLOTS, Design, Slot
from dicemech.game.content.squad_checks import problems
from dicemech.game.narration import SLOT_NAMES, count, listed, sentence
from dicemech.game.narration.builds import idle_perks
from dicemech.game.ui import palette
from dicemech.game.ui.art.icons import slot_icon
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from ..effect_chips import draw_chips, part_chips
from ..portraits import draw_chain, draw_dice, draw_mech, figure_of
from .figures import draw_figures
from .workbench import EXTRAS, LONGEST_NAME, Counter, Workbench

CARD_HEIGHT = 78
FIGURES_WIDTH = 480
GAP = 8


def draw_bay(ui: Ui, box: Box, bench: Workbench, save_mech: Callable[[], None]) -> Box:
    """Returns the room for `draw_stage`, which must wait to hear what the shop is showing off."""
    row = box.cut_top(42, gap=GAP)
    remove, copy, keep = (row.cut_right(42, gap=6) for _ in range(3))
    name = ui.text_field(
        "mech_name", row, bench.design.name, placeholder="The mech's name", limit=LONGEST_NAME
    )
    bench.change_mech(replace(bench.design, name=name), "mech name")
    flaws = problems(bench.design, bench.ruleset)
    tip = "Save this mech by itself, for any squad to use."
    if ui.button("save_mech", keep, icon="save", tip=tip, why_not="\n".join(flaws)):
        save_mech()
    full = "The squad is full." if len(bench.squad.mechs) >= bench.ruleset.max_mechs else ""
    if ui.button("copy_mech", copy, icon="copy", tip="Add a copy of this mech.", why_not=full):
        bench.add_mech(bench.design)
    last = "This is the squad's only mech." if len(bench.squad.mechs) == 1 else ""
    if ui.button("remove_mech", remove, icon="trash", tip="Take this mech out of the squad.", why_not=last):
        bench.remove_mech()

    cells = box.cut_bottom(2 * CARD_HEIGHT + GAP, gap=GAP).cut_grid(8, 4, CARD_HEIGHT, GAP)
    for slot, cell in zip(SLOTS, cells, strict=False):
        _draw_slot(ui, cell, bench, slot)
    design, unused = bench.design, "These rules have no {}."
    why_not = "" if bench.ruleset.pilots else unused.format("pilots")
    room = _draw_card(ui, cells[6], bench, "pilot", ("human", "Pilot", design.pilot.name), why_not)
    draw_dice(ui, room, design.pilot.stats, 20)
    why_not = "" if bench.ruleset.items else unused.format("items")
    carried = f"{len(design.items)} of {len(design.core.chain)}"
    room = _draw_card(ui, cells[7], bench, "items", ("item", "Items", carried), why_not)
    if design.items:
        names = listed(item.name for item in design.items)
        fits = ui.text_width(names, 13) <= room.w
        ui.label(room, names if fits else "Pick to see them", palette.STEEL_LIGHT, size=13)
    return box


def _draw_slot(ui: Ui, box: Box, bench: Workbench, slot: Slot) -> None:
    part = bench.design.parts.get(slot)
    why_not = ""
    if part is None and EXTRAS.index(slot) >= bench.ruleset.max_extras:
        why_not = f"These rules allow {count(bench.ruleset.max_extras, 'extra')}."
    room = _draw_card(
        ui, box, bench, slot, (slot_icon(slot), SLOT_NAMES[slot], part.name if part else ""), why_not
    )
    if part:
        draw_chain(ui, room, part.chain, 20)
        beside_name = box.inset(9, 7).moved(0, 18).cut_top(24)
        beside_name.cut_left(ui.text_width(part.name, 15, "semibold"), gap=4)
        draw_chips(ui, beside_name, part_chips(part, bench.ruleset), from_right=True)


def _draw_card(
    ui: Ui, box: Box, bench: Workbench, counter: Counter, words: tuple[str, str, str], why_not: str
) -> Box:
    """`words` are an icon, a title and what is fitted. Returns the room for a last line."""
    icon, title, name = words
    if ui.card(f"slot:{counter}", box, selected=counter == bench.counter, why_not=why_not).clicked:
        bench.counter = counter
    inside = box.inset(9, 7)
    top = inside.cut_top(18)
    ui.icon(top.cut_left(15, gap=5), icon, palette.MUTED)
    ui.label(top, title, palette.MUTED, size=13, weight="medium")
    ui.label(
        inside.cut_top(24),
        name or "Empty",
        palette.TEXT if name else palette.MUTED,
        size=15,
        weight="semibold",
        smallest=9,
    )
    return inside


def draw_stage(ui: Ui, box: Box, bench: Workbench, preview: Design | None) -> None:
    """The mech on its turntable, wearing the part that the player is pointing at."""
    design = preview or bench.design
    ui.plate(box, palette.mix(palette.PANEL, palette.SIDE_COLOURS[0], 0.1), palette.LINE, cut=14)
    wall = box.inset(14, 1)
    floor = wall.cut_bottom(box.h * 0.2)
    for girder in wall.columns(7):
        ui.fill(girder.centred(w=girder.w * 0.8, h=girder.h - 26), palette.PANEL)
    ui.fill(Box(box.x + 1, floor.y, box.w - 2, floor.h - 14), palette.RAISED)
    for stripe in Box(box.x + 1, floor.y, box.w - 2, 5).columns(29)[::2]:
        ui.fill(stripe, palette.darken(palette.ACCENT, 0.35))
    slot = next((slot for slot in design.parts if slot == bench.counter), None)
    inside = box.inset(10)
    flaws = [sentence(flaw) for flaw in problems(design, bench.ruleset)]
    if notes := flaws[:1] or idle_perks(design, bench.ruleset):
        _draw_notes(ui, inside, notes, palette.DANGER if flaws else palette.ACCENT)
    table = inside.cut_right(min(FIGURES_WIDTH, inside.w - 156))
    if preview and slot:
        flavour = design.parts[slot].flavour
        ui.label(table.cut_bottom(20), flavour, palette.STEEL_LIGHT, size=SMALL, align="right", smallest=11)
    with ui.clipped(box):
        draw_mech(
            ui,
            Box(inside.x, inside.y + 40, inside.w * 0.9, inside.h - 40).cut_bottom(inside.w * 1.2),
            figure_of(design, 0),
            slot if preview else None,
        )
    draw_figures(ui, table, design, bench.ruleset, slot if preview else None)

    cost = bench.ruleset.mech_cost(design)
    change = bench.further_cost(design)
    tag = inside.inset(12, 8).cut_top(34)
    if further := bench.ruleset.further_weapons_cost(design):
        tip = f"That includes {further} for having more than two weapons."
        ui.region("mech_price", Box(tag.x, tag.y, 130, tag.h), tip=tip, focusable=False)
    ui.heading(
        tag.cut_left(ui.text_width(str(cost), 30, "heading"), gap=6), str(cost), palette.ACCENT, size=30
    )
    ui.label(tag.moved(0, 5), f"points, {change:+}" if change else "points", palette.STEEL_LIGHT, size=SMALL)


def _draw_notes(ui: Ui, box: Box, notes: list[str], colour: palette.Colour) -> None:
    """Cut from the bottom of the box. Those with no room are counted, and told on pointing."""
    words = "\n".join(notes if len(notes) <= 2 else [notes[0], f"And {len(notes) - 1} more."])
    strip = box.cut_bottom(ui.text_height(words, box.w - 48, SMALL) + 12, gap=6)
    ui.plate(strip, palette.INK, colour)
    ui.region("notes", strip, tip="\n".join(notes) if len(notes) > 2 else "", focusable=len(notes) > 2)
    inside = strip.inset(10, 6)
    ui.icon(inside.cut_left(20, gap=8), "warning", colour)
    ui.paragraph(inside, words, palette.lighten(colour, 0.4), size=SMALL)
