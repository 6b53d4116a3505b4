"""Choosing a map, squad, mech or ruleset from all that ship and all that the user has."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import pygame
from cachetools import LRUCache
from msgspec.structs import replace

from dicemech.game.battle.board import Board
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Design
from dicemech.game.content.search_path import Entry, SearchPath
from dicemech.game.content.tiled import LoadedMap
from dicemech.game.narration import count, listed
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.art.map_picture import map_picture
from dicemech.game.ui.dialogs import Message, dialog_frame
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from .portraits import draw_mech, draw_problem, figure_of

T = TypeVar("T")

GAP = 12


class Picker(Scene, Generic[T]):
    """A grid of cards with the ids `pick:NAME`. A broken file's card gives the reason."""

    overlay = True

    def __init__(
        self,
        app: App,
        title: str,
        entries: Sequence[Entry[T]],
        draw_card: Callable[[Ui, Box, T], None],
        on_pick: Callable[[Entry[T]], object],
        *,
        chosen: str = "",
        across: int = 3,
        card_height: float = 230,
        note: str = "",
    ) -> None:
        super().__init__(app)
        self.title, self.note = title, note
        self.entries = entries
        self.draw_card, self.on_pick = draw_card, on_pick
        self.chosen = chosen
        self.across, self.card_height = across, card_height
        if chosen:
            self.ui.focus(f"pick:{chosen}")

    def draw(self, ui: Ui) -> None:
        rows = -(-len(self.entries) // self.across)
        height = min(ui.screen.h - 212, rows * (self.card_height + GAP))
        body, buttons = dialog_frame(ui, self.title, min(ui.screen.w - 64, 1400), height)
        with ui.scroll("cards", body) as content:
            cells = content.cut_grid(len(self.entries), self.across, self.card_height, GAP)
            for entry, cell in zip(self.entries, cells, strict=True):
                self._draw_entry(ui, cell, entry)
        if ui.button("cancel", buttons.cut_left(160, gap=20), "Cancel", key=pygame.K_ESCAPE):
            self.app.pop()
        ui.label(buttons, self.note, palette.MUTED, size=SMALL, align="right")

    def _draw_entry(self, ui: Ui, box: Box, entry: Entry[T]) -> None:
        card = ui.card(f"pick:{entry.reference}", box, selected=entry.reference == self.chosen)
        inside = box.inset(14, 12)
        if entry.value is None:
            ui.label(inside.cut_top(26, gap=6), entry.path.name, size=18, weight="semibold")
            draw_problem(ui, inside, entry.problem.replace(str(entry.path), entry.path.name))
            if card.clicked:
                self.app.push(Message(self.app, "This file cannot be used", entry.problem))
            return
        if ui.visible(box):
            if entry.pack:
                row = inside.cut_bottom(18, gap=2).moved(0, 4)
                ui.icon(row.cut_left(14, gap=6), "pack", palette.MUTED, size=14)
                ui.label(row, f"From the pack {entry.pack}", palette.MUTED, size=13)
            self.draw_card(ui, inside, entry.value)
        if card.clicked:
            self.app.pop()
            self.on_pick(entry)


def folder_note(search_path: SearchPath) -> str:
    return f"Your own appear here from {search_path.user_folder}"


def card_heading(ui: Ui, box: Box, name: str, figure: str) -> None:
    row = box.cut_top(26, gap=4)
    ui.label(
        row.cut_right(ui.text_width(figure, 15, "medium"), gap=8),
        figure,
        palette.ACCENT,
        size=15,
        weight="medium",
    )
    ui.label(row, name, size=18, weight="heading", smallest=11)


def mech_card(ruleset: Ruleset) -> Callable[[Ui, Box, Design], None]:
    def draw(ui: Ui, box: Box, design: Design) -> None:
        draw_mech(ui, box.cut_left(box.h, gap=8), figure_of(design, 0))
        card_heading(ui, box, design.name, count(ruleset.mech_cost(design), "point"))
        fitted = (design.left_arm, design.right_arm, *design.extras)
        ui.paragraph(box, listed(part.name for part in fitted), size=SMALL, gap=4)
        ui.paragraph(box, design.flavour, palette.MUTED, size=SMALL)

    return draw


def describe_rules(ruleset: Ruleset) -> str:
    switches = ("pushing", "criticals", "help", "items", "pilots")
    off = [switch for switch in switches if not getattr(ruleset, switch)]
    options = f"Without {listed(off)}." if off else "Every rule is in play."
    return (
        f"{options} First to {count(ruleset.points_to_win, 'point')}, "
        f"at most {count(ruleset.round_limit, 'round')}."
    )


def rules_card(ui: Ui, box: Box, ruleset: Ruleset) -> None:
    card_heading(ui, box, ruleset.name, f"Budget {ruleset.budget}")
    ui.paragraph(box, describe_rules(ruleset), palette.STEEL_LIGHT, size=15)


class MapPreviews:
    """Maps are slow to draw, so their pictures are kept."""

    def __init__(self) -> None:
        # The map is held beside its picture, so that no other can take its id.
        self._kept: LRUCache[tuple[int, Board, tuple[int, int]], tuple[LoadedMap, pygame.Surface]] = LRUCache(
            32
        )

    def draw(self, ui: Ui, box: Box, loaded: LoadedMap, board: Board) -> None:
        """`board` is the map's own, or that with its spawns in another order."""
        if ui.painting:
            room = ui.pixels(box).size
            key = id(loaded), board, room
            if key not in self._kept:
                self._kept[key] = loaded, map_picture(replace(loaded, board=board), room)
            ui.image(box, self._kept[key][1])

    def card(self, ui: Ui, box: Box, loaded: LoadedMap) -> None:
        sides = len(loaded.board.spawns)
        card_heading(ui, box, loaded.title, "" if sides == 2 else f"2 or {sides} sides")
        self.draw(ui, box, loaded, loaded.board)
