"""Choosing a file to open, or a place to write one, without leaving the window."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs
import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Confirm, dialog_frame
from dicemech.game.ui.saving import written_at, written_on
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from .portraits import draw_problem

ROW, GAP = 38, 6
MOST_ROWS = 500
LONGEST_PATH = 260


def places() -> dict[str, Path]:
    usual = {
        "Downloads": platformdirs.user_downloads_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
    }
    return {name: path for name, path in usual.items() if os.path.isdir(path)} | {"Home": Path.home()}  # noqa: PTH112


class FileChooser(Scene):
    """With a `name` it chooses where to write that file, and asks before one is replaced.

    Its field takes a name, or the whole path of a file or a folder.
    """

    overlay = True

    def __init__(
        self,
        app: App,
        title: str,
        verb: str,
        endings: tuple[str, ...],
        on_choose: Callable[[Path], object],
        name: str = "",
    ) -> None:
        super().__init__(app)
        self.title, self.verb, self.endings, self.on_choose = title, verb, endings, on_choose
        self.name, self._file_name = name, name
        self._places = places()
        self._go_to(next(iter(self._places.values())))

    def _go_to(self, folder: Path) -> None:
        self.folder, self._problem = folder, ""
        self._folders: list[Path] = []
        self._files: list[Path] = []
        try:
            paths = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
        except OSError as error:
            self._problem = f"This folder cannot be read: {error.strerror}."
            return
        shown = [path for path in paths if path.name[0] not in ".~"]
        self._folders = [path for path in shown if os.path.isdir(path)]  # noqa: PTH112
        files = [path for path in shown if path.suffix.lower() in self.endings and os.path.isfile(path)]  # noqa: PTH113
        self._files = sorted(files, key=written_at, reverse=True)

    def dropped(self, path: Path) -> None:
        if self._file_name:
            self._go_to(path if path.is_dir() else path.parent)
        else:
            self._choose(path)

    def handle(self, event: pygame.Event) -> bool:
        entered = event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER)
        if entered and self.ui.focus_id == "name" and self.name.strip():
            self._take_name()
            return True
        return False

    def draw(self, ui: Ui) -> None:
        body, buttons = dialog_frame(ui, self.title, 900, min(520, ui.screen.h - 220))
        field = body.cut_bottom(44, gap=12)
        side = body.cut_left(160, gap=16)
        for name, path in self._places.items():
            box = side.cut_top(ROW, GAP)
            if ui.button(f"place:{name}", box, name, selected=path == self.folder, size=16, align="left"):
                self._go_to(path)
        top = body.cut_top(ROW, GAP)
        at_top = "There is no folder above this one." if self.folder == self.folder.parent else ""
        if ui.button("up", top.cut_left(ROW, 10), icon="chevron_up", tip="The folder above", why_not=at_top):
            self._go_to(self.folder.parent)
        ui.label(top, str(self.folder), palette.STEEL_LIGHT, size=16, smallest=11)
        self._draw_list(ui, body)

        hint = (
            "The file's name" if self._file_name else "Pick a file, type its path, or drop it on the window"
        )
        self.name = ui.text_field("name", field, self.name, placeholder=hint, limit=LONGEST_PATH)
        if ui.button("cancel", buttons.cut_left(160, gap=16), "Cancel", key=pygame.K_ESCAPE):
            self.app.pop()
        why_not = "" if self.name.strip() else "Choose a file first."
        box = buttons.cut_right(200, gap=16)
        if ui.button("choose", box, self.verb, kind="primary", default=True, why_not=why_not):
            self._take_name()
        if self._problem:
            draw_problem(ui, buttons, self._problem, middle=True)

    def _draw_list(self, ui: Ui, box: Box) -> None:
        ui.plate(box, palette.BACKDROP, palette.RAISED)
        # What was just downloaded comes first.
        rows = [*((path, False) for path in self._files), *((path, True) for path in self._folders)]
        if not rows:
            words = f"There is no {' or '.join(self.endings)} file here."
            ui.label(box, words, palette.MUTED, align="centre")
        with ui.scroll(f"list:{self.folder}", box.inset(8)) as content:
            for path, is_folder in rows[:MOST_ROWS]:
                card = ui.card(f"row:{path.name}", content.cut_top(ROW, GAP), selected=path.name == self.name)
                if ui.visible(card.box):
                    row = card.box.inset(12, 0)
                    icon = "folder" if is_folder else "pack" if path.suffix.lower() == ".zip" else "repair"
                    colour = palette.STEEL if is_folder else palette.ACCENT
                    ui.icon(row.cut_left(20, gap=10), icon, colour, size=20)
                    if not is_folder:
                        when = row.cut_right(140, gap=8)
                        ui.label(when, written_on(path), palette.MUTED, size=SMALL, align="right")
                    ui.label(row, path.name, size=16)
                if card.clicked and is_folder:
                    self._go_to(path)
                elif card.clicked and path.name == self.name:
                    self._take_name()
                elif card.clicked:
                    self.name = path.name

    def _take_name(self) -> None:
        # Windows' "Copy as path" adds the quotes.
        path = self.folder / os.path.expanduser(self.name.strip().strip('"'))  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112
            self.name = self._file_name
            self._go_to(path)
        elif self._file_name:
            self._write_to(path if path.suffix.lower() in self.endings else Path(f"{path}{self.endings[0]}"))
        elif os.path.isfile(path):  # noqa: PTH113
            self._choose(path)
        else:
            self._problem = "There is no such file."

    def _write_to(self, path: Path) -> None:
        if os.path.lexists(path):
            words, replace = f"{path} exists already.", lambda: self._choose(path)
            self.app.push(Confirm(self.app, "Replace this file?", words, "Replace", replace, danger=True))
        else:
            self._choose(path)

    def _choose(self, path: Path) -> None:
        self.app.pop()
        self.on_choose(path)
