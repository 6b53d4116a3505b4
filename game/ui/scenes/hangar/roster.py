"""The hangar's left column: the squad's name, its budget and its mechs."""

from collections.abc import Callable

from dicemech.game.content.squad_checks import problems
from dicemech.game.narration import count
from dicemech.game.narration.builds import idle_perks
from dicemech.game.narration.names import numbered
from dicemech.game.narration.prices import surcharges
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from ..portraits import draw_mech, figure_of
from ..squad_cards import draw_marks
from .workbench import LONGEST_NAME, Workbench


def draw_roster(ui: Ui, box: Box, bench: Workbench, add_mech: Callable[[], None]) -> None:
    inside = ui.panel(box, "Squad", padding=12)
    name = ui.text_field(
        "squad_name", inside.cut_top(42, gap=10), bench.squad.name, placeholder="Its name", limit=LONGEST_NAME
    )
    bench.change_squad("squad name", name=name)
    _draw_budget(ui, inside.cut_top(42, gap=14), bench)
    for each in surcharges(bench.squad.mechs, bench.ruleset):
        row = inside.cut_top(20, gap=8)
        ui.region(f"surcharge:{each.name}", row, tip=each.rule, focusable=False)
        ui.label(row, each.name.capitalize(), palette.MUTED, size=SMALL)
        ui.label(row, str(each.points), palette.MUTED, size=SMALL, align="right")
    if (marks := bench.library.marks(bench.squad)).label:
        row = inside.cut_top(22, gap=8)
        ui.region("marks", row, tip=f"{marks}.", focusable=False)
        draw_marks(ui, row, marks)

    most = bench.ruleset.max_mechs
    full = f"These rules allow {count(most, 'mech')}." if len(bench.squad.mechs) >= most else ""
    if ui.button("add_mech", inside.cut_bottom(40, gap=10), "Add a mech", icon="plus", why_not=full):
        add_mech()
    height = min(104, (inside.h + 8) / max(4, len(bench.squad.mechs)) - 8)
    names = numbered([design.name for design in bench.squad.mechs])
    with ui.scroll("mechs", Box(inside.x, inside.y, inside.w + 11, inside.h)) as content:
        for place, design in enumerate(bench.squad.mechs):
            card = ui.card(
                f"mech:{place}", content.cut_top(max(64, height), gap=7), selected=place == bench.place
            )
            if card.clicked:
                bench.place = place
            row = card.box.inset(6, 3)
            draw_mech(ui, row.cut_left(min(row.h, row.w * 0.35), gap=11), figure_of(design, 0))
            words = row.centred(h=44)
            ui.label(words.cut_top(24), names[place], weight="semibold", smallest=10)
            if problems(design, bench.ruleset):
                ui.icon(words.cut_right(18), "warning", palette.DANGER)
            elif idle_perks(design, bench.ruleset):
                ui.icon(words.cut_right(18), "info", palette.ACCENT)
            ui.label(words, count(bench.ruleset.mech_cost(design), "point"), palette.MUTED, size=SMALL)


def _draw_budget(ui: Ui, box: Box, bench: Workbench) -> None:
    budget, spare = bench.ruleset.budget, bench.spare_points
    colour = palette.GOOD if spare >= 0 else palette.DANGER
    row = box.cut_top(24, gap=4)
    ui.label(row, f"{budget - spare} of {budget}", weight="semibold")
    ui.label(
        row,
        f"{spare} to spend" if spare >= 0 else f"{-spare} over",
        colour,
        size=15,
        weight="medium",
        align="right",
    )
    ui.meter(box, (budget - spare) / max(1, budget), colour)
