"""A squad's card, and a mech's share of it: each mech with its weapons and their dice."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

from dicemech.game.battle.squad import Design, Part, Squad
from dicemech.game.content.library import Library
from dicemech.game.content.marks import Marks
from dicemech.game.content.search_path import Entry
from dicemech.game.narration import count
from dicemech.game.narration.names import numbered
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from .picker import card_heading
from .portraits import draw_dice, draw_mech, figure_of

LINE = 18
TEXT = 13
SMALLEST_TEXT = 10
DIE = 16
LEAST_PICTURE = 32
LEAST_WORDS = 84


def armament(design: Design) -> list[Part]:
    return [part for part in design.parts.values() if part.kind in ("weapon", "shield")]


def mech_words(design: Design) -> str:
    """All that a card may have no room for."""
    return "\n".join(
        [
            design.name,
            *(
                f"{part.name}: {'/'.join(f'd{die}' for die in part.chain.dice[::-1])}"
                for part in design.parts.values()
            ),
        ]
    )


def squad_words(squad: Squad) -> str:
    mechs = (f"{design.name}: {', '.join(part.name for part in armament(design))}" for design in squad.mechs)
    return "\n".join([squad.name, *mechs])


def with_own_first(own: Squad, entries: Iterable[Entry[Squad]]) -> list[Entry[Squad]]:
    """The squads for a picker, led by the one that a scenario or campaign names."""
    others = [each for each in entries if not each.value or each.value.mechs != own.mechs]
    return [Entry("", "/own", Path(), built_in=True, value=own), *others]


def squad_card_height(ui: Ui) -> float:
    """At which a picker shows three rows of them whole."""
    return max(150, min(260, (ui.screen.h - 250) / 3))


def draw_marks(ui: Ui, row: Box, marks: Marks) -> None:
    """A badge, cut from the right of the row, unless there is nothing to mark."""
    if marks.label:
        words = marks.label.replace(" and", ",").capitalize()
        badge = row.cut_right(ui.text_width(words, TEXT, "semibold") + 16, gap=8).centred(h=20)
        ui.plate(badge, palette.mix(palette.PANEL, palette.DANGER, 0.35), palette.DANGER, cut=4)
        ui.label(badge, words, size=TEXT, weight="semibold", align="centre")


def squad_card(library: Library, side: int) -> Callable[[Ui, Box, Squad], None]:
    ruleset, marks = library.ruleset, cache(library.marks)

    def draw(ui: Ui, box: Box, squad: Squad) -> None:
        heading = box.cut_top(26, gap=4)
        draw_marks(ui, heading, marks(squad))
        card_heading(
            ui, heading, squad.name, f"{ruleset.squad_cost(squad)} of {count(ruleset.budget, 'point')}"
        )
        lines = max(len(armament(design)) for design in squad.mechs)
        if squad.flavour and box.h - ui.text_height(squad.flavour, box.w, SMALL) > (lines + 1) * LINE + 4:
            ui.paragraph(box, squad.flavour, palette.MUTED, size=SMALL, gap=5)
        names = numbered([design.name for design in squad.mechs])
        for design, name, cell in zip(squad.mechs, names, box.columns(len(names), gap=4), strict=True):
            ui.plate(cell, palette.PANEL, cut=5)
            draw_armed_mech(ui, cell.inset(5, 2), design, name, side, squad.mechs)

    return draw


def draw_armed_mech(ui: Ui, box: Box, design: Design, name: str, side: int, alike: Sequence[Design]) -> None:
    """With its picture wherever that can be largest. It is laid out like all the mechs that are `alike`."""
    figure = figure_of(design, side)
    if box.w < LEAST_WORDS * 0.8:
        draw_mech(ui, box, figure)
        return
    parts = [part for each in alike for part in armament(each)]
    lines = 1 + max(len(armament(each)) for each in alike)
    widest = max((ui.text_width(part.name, TEXT) for part in parts), default=0) + 5
    chains = max((len(part.chain) for part in parts), default=0) * (DIE + 1)
    height = min(box.h, lines * LINE + 2)
    above, beside = min(box.h - height, box.w), min(box.h, box.w - LEAST_WORDS, box.w * 0.42)
    if above >= max(beside * 0.9, LEAST_PICTURE):
        box = box.centred(h=min(box.h, height + box.w * 1.2))
        words = box.cut_bottom(height).centred(w=min(box.w, max(LEAST_WORDS, widest + chains)))
        draw_mech(ui, box, figure)
    else:
        if beside >= LEAST_PICTURE:
            room = box.cut_left(beside, gap=2)
            draw_mech(ui, room.cut_left(beside * 0.86), figure)  # Its weapons reach to the right.
        words = box.centred(h=height)
    line = (height - 2) / lines
    ui.label(words.cut_top(line + 2), name, size=15, weight="semibold", smallest=SMALLEST_TEXT)
    for part in armament(design):
        row, size = words.cut_top(line), min(DIE, line)
        if widest + chains * 0.76 <= words.w:
            label = row.cut_left(widest)
            draw_dice(ui, row, part.chain.dice[::-1], size)
        else:  # Short of room for whole chains, the top die says most.
            draw_dice(ui, row.cut_left(DIE, gap=3), [part.chain.top], size)
            label = row
        ui.label(label, part.name, palette.STEEL_LIGHT, size=TEXT, smallest=SMALLEST_TEXT)
