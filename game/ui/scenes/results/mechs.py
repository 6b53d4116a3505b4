"""The results' first page: the best mech, and what each one did."""

from collections.abc import Callable

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.record import Record
from dicemech.game.battle.state import State
from dicemech.game.narration import Names
from dicemech.game.narration.contributions import (
    ESCAPE,
    KNOCKOUT,
    PICKUP,
    WRECK,
    ZONE_POINT,
    Contribution,
    best_mech,
    contributions,
)
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

from ..portraits import draw_emblem, draw_mech, figure_of

BEST_TIP = (
    f"A die destroyed or a support counts 1, a wrecked part {WRECK}, a zone point {ZONE_POINT} "
    f"and a mech put out {KNOCKOUT}. Support is a block, a repair, a spot or a jam."
)
SCENARIO_TIP = f"A structure counts as a mech, picking up cargo {PICKUP} and getting through {ESCAPE}."
COLUMNS: dict[str, Callable[[Contribution], object]] = {
    "Attacks\nthat hit": lambda done: done.attacks and f"{done.hits} of {done.attacks}",
    "Dice\ndestroyed": lambda done: done.dice_destroyed,
    "Parts\nwrecked": lambda done: done.wrecks,
    "Mechs\nput out": lambda done: done.knockouts,
    "Zone\npoints": lambda done: done.zone_points,
    "Support\ngiven": lambda done: done.support,
    "Dice\nlost": lambda done: done.dice_lost,
    "Out in\nround": lambda done: done.out_in,
}
ZONE_COLUMN = "Zone\npoints"
FIGURES = 0.64  # of the table's width
LEAST_ROW, TALLEST_ROW = 26, 84


class MechsPage:
    def __init__(self, record: Record, state: State) -> None:
        self._mechs = dict(sorted(state.by_id.items(), key=lambda each: (each[1].team, each[1].side)))
        self._names = Names(record.setup)
        self._done = contributions(record)
        self._best = best_mech(self._done)
        self._tip, self._columns = BEST_TIP, dict(COLUMNS)
        if record.setup.scenario:
            self._tip = f"{BEST_TIP} {SCENARIO_TIP}"
            if not any(state.turn.points):
                del self._columns[ZONE_COLUMN]

    def draw_best(self, ui: Ui, box: Box) -> None:
        inside = ui.panel(box, "Best mech", padding=12)
        if self._best is None:
            ui.paragraph(inside, "No mech did anything of note.", palette.MUTED)
            return
        ui.region("best", inside, tip=self._tip)
        mech, words = self._mechs[self._best], self._done[self._best].words
        story = inside.cut_bottom(ui.text_height(words, inside.w, 15), gap=2)
        ui.paragraph(story, words, palette.STEEL_LIGHT, size=15, align="centre")
        name, flown = (
            self._names.mech(mech.id),
            f"{mech.design.pilot.name}, for {self._names.sides[mech.side]}",
        )
        ui.label(inside.cut_bottom(20, gap=2), flown, palette.MUTED, size=SMALL, align="centre", smallest=9)
        ui.label(inside.cut_bottom(28), name, size=22, weight="heading", align="centre", smallest=10)
        draw_mech(ui, inside, figure_of(mech.design, mech.side))

    def draw_table(self, ui: Ui, box: Box) -> None:
        inside = ui.panel(box, padding=12)
        inside.w += BAR_ROOM - 5
        header = inside.cut_top(36, gap=4)
        header.cut_right(BAR_ROOM)
        cells = header.cut_right(header.w * FIGURES).columns(len(self._columns))
        for title, cell in zip(self._columns, cells, strict=True):
            ui.paragraph(cell, title, palette.MUTED, size=13, weight="medium", align="centre")
        ui.heading(header.cut_top(24), "What each mech did", palette.ACCENT, size=16)
        height = max(LEAST_ROW, min(TALLEST_ROW, inside.h // len(self._mechs) - 2))
        with ui.scroll("table", inside) as content:
            for mech in self._mechs.values():
                row = content.cut_top(height, gap=2)
                if ui.visible(row):
                    self._draw_row(ui, row, mech)

    def _draw_row(self, ui: Ui, row: Box, mech: Mech) -> None:
        done, best = self._done[mech.id], mech.id == self._best
        fill = palette.mix(palette.PANEL, palette.SIDE_COLOURS[mech.side], 0.13)
        ui.plate(row, fill, palette.ACCENT if best else None, cut=5)
        cells = row.cut_right(row.w * FIGURES).columns(len(self._columns))
        for read, cell in zip(self._columns.values(), cells, strict=True):
            figure = read(done)
            colour = palette.TEXT if figure else palette.STEEL
            ui.label(cell, str(figure or "-"), colour, size=16, weight="medium", align="centre", smallest=11)
        draw_emblem(ui, row.cut_left(32), mech.side, 16)
        draw_mech(ui, row.cut_left(row.h, gap=row.h * 0.3), figure_of(mech.design, mech.side))
        if best:
            ui.icon(row.cut_right(20, gap=4).moved(-8, 0), "trophy", palette.ACCENT)
        if note := _fate(mech, done):
            width = ui.text_width(note, 13)
            room = row.cut_bottom(row.h * 0.45).cut_top(16) if row.h >= 38 else row.cut_right(width, gap=6)
            ui.label(room, note, palette.STEEL_LIGHT, size=13)
        ui.label(row, self._names.title(mech.id), size=16, weight="semibold", smallest=10)


def _fate(mech: Mech, done: Contribution) -> str:
    """What a scenario adds to the figures."""
    if mech.design.is_structure:
        return "destroyed" if mech.status.out else "standing"
    if done.escaped_in:
        return f"left in round {done.escaped_in}"
    if mech.status.arrives:
        return "never came"
    return f"came in round {done.arrived_in}" if done.arrived_in else ""
