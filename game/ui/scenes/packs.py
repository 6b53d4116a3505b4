"""The packs that are installed, and what happens when one is added."""

import re
from collections.abc import Callable
from pathlib import Path

import pygame

from dicemech.game.battle.squad import Part, Slot
from dicemech.game.content.catalogue import shipped_catalogue
from dicemech.game.content.installed import read_pack_pieces
from dicemech.game.content.search_path import Entry
from dicemech.game.errors import InputError
from dicemech.game.names import title_of
from dicemech.game.narration import sentence
from dicemech.game.packs import NameTaken, Pack, add_pack, list_packs, remove_pack
from dicemech.game.packs.store import Added, IfTaken
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.art import mechs
from dicemech.game.ui.dialogs import PADDING, TALLEST_TEXT, Confirm, Message, dialog_frame
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

from .file_chooser import FileChooser
from .portraits import draw_problem

# For each kind of thing in a pack: its heading, and the screen that offers it.
KINDS = {
    "parts": ("Parts", "Hangar"),
    "items": ("Items", "Hangar"),
    "abilities": ("Abilities", "Hangar"),
    "mechs": ("Mechs", "Hangar"),
    "squads": ("Squads", "Custom battle"),
    "rules": ("Rulesets", "Custom battle"),
    "maps": ("Maps", "Custom battle"),
    "scenarios": ("Scenarios", "Scenarios"),
    "campaigns": ("Campaigns", "Campaign"),
}
PICTURE = 76
MOST_NAMES = 40
_SLOTS: dict[str, Slot] = {"core": "core", "mobility": "mobility"}


class PackView:
    """What a pack is and holds, and where in the game each thing is."""

    def __init__(self, pack: Pack, root: Path) -> None:
        self.pack = pack
        parts = read_pack_pieces(shipped_catalogue(), root)[0].parts.pieces.values()
        self._pictured = [part for part in parts if part.picture]

    def draw(self, ui: Ui, content: Box) -> None:
        """Cuts what it needs from the top."""
        manifest = self.pack.manifest
        ui.heading(content.cut_top(30, gap=2), self.pack.title, palette.ACCENT, size=22)
        if manifest.author:
            ui.label(content.cut_top(22, gap=2), f"by {manifest.author}", palette.MUTED, size=15)
        if manifest.description:
            ui.paragraph(content, manifest.description, palette.STEEL_LIGHT, size=16)
        content.cut_top(12)
        if self._pictured:
            row = content.cut_top(PICTURE, gap=12)
            for part in self._pictured[: int(row.w // (PICTURE + 8))]:
                _draw_picture(ui, row.cut_left(PICTURE, gap=8), part)
        for kind, names in self.pack.holds.items():
            if names:
                _draw_kind(ui, content, kind, names)
        for warning in self.pack.warnings:
            words = sentence(warning) if " " in warning.partition(":")[0] else warning
            row = content.cut_top(ui.text_height(words, content.w - 28, SMALL), gap=6)
            ui.icon(row.cut_left(20, gap=8).cut_top(20), "info", palette.ACCENT)
            ui.paragraph(row, words, palette.MUTED, size=SMALL)


def _draw_picture(ui: Ui, box: Box, part: Part) -> None:
    ui.plate(box, palette.RAISED, palette.LINE)
    if ui.painting:
        slot, colour = _SLOTS.get(part.kind, "right_arm"), palette.SIDE_COLOURS[0]
        ui.image(box, mechs.part(mechs.look_of(part), slot, colour, ui.px(box.w - 10), picture=part.picture))


def _draw_kind(ui: Ui, content: Box, kind: str, names: list[str]) -> None:
    heading, screen = KINDS[kind]
    more = [f"and {len(names) - MOST_NAMES} more"] if names[MOST_NAMES:] else []
    words = ", ".join([*map(title_of, names[:MOST_NAMES]), *more])
    row = content.cut_top(ui.text_height(words, content.w - 240, 16), gap=8)
    ui.label(row.cut_left(100, gap=10).cut_top(22), heading, size=16, weight="semibold")
    ui.label(row.cut_right(120, gap=10).cut_top(22), f"in {screen}", palette.MUTED, size=SMALL, align="right")
    ui.paragraph(row, words, palette.STEEL_LIGHT, size=16)


class AddPackScene(Scene):
    """Shows that it is at work before it starts, since a large pack takes a while to check."""

    overlay = True

    def __init__(
        self, app: App, source: Path, then: Callable[[Path], object] | None = None, if_taken: IfTaken = "ask"
    ) -> None:
        super().__init__(app)
        self._source, self._then, self._if_taken = source, then, if_taken
        self._painted = False

    @property
    def working(self) -> bool:
        return True

    def draw(self, ui: Ui) -> None:
        self._painted |= ui.painting
        body, _ = dialog_frame(ui, "Adding a pack", 580, 28)
        ui.label(body, f"Checking {self._source.name}", palette.STEEL_LIGHT)

    def update(self, dt: float) -> None:
        if not self._painted:
            return
        app, source = self.app, self._source
        try:
            added = add_pack(source, self._if_taken)
        except NameTaken as taken:
            app.replace(_NameTaken(app, taken, lambda choice: AddPackScene(app, source, self._then, choice)))
        except InputError as error:
            mistakes = re.sub(r"\n  (?! )", "\n\n", str(error).replace(str(source), source.name))
            words = f"{mistakes}\n\nNothing has changed."
            if source.suffix.lower() == ".toml":
                words += " To bring in a squad's file, drop it on the hangar."
            app.replace(Message(app, "This cannot be added", words))
        else:
            for scene in app.scenes:
                scene.content_changed()
            app.replace(_PackAdded(app, added, self._then))


class _NameTaken(Message):
    width = 640

    def __init__(self, app: App, taken: NameTaken, again: Callable[[IfTaken], Scene]) -> None:
        old = taken.old.value.title if taken.old.value else taken.old.name
        words = f'You have "{old}", and this is "{taken.new.title}", with different files. Is it an update?'
        super().__init__(app, "A pack has this name already", words)
        self._again = again

    def draw_buttons(self, ui: Ui, row: Box) -> None:
        cancel, both, replace = row.columns(3, gap=12)
        if ui.button("cancel", cancel, "Cancel", key=pygame.K_ESCAPE):
            self.app.pop()
        if ui.button("both", both, "No, keep both", default=True):
            self.app.replace(self._again("keep both"))
        if ui.button("replace", replace, "Yes, replace it", kind="danger"):
            self.app.replace(self._again("replace"))


class _PackAdded(Scene):
    overlay = True
    width = 680

    def __init__(self, app: App, added: Added, then: Callable[[Path], object] | None) -> None:
        super().__init__(app)
        self._added, self._then = added, then
        self._view = PackView(added.pack, added.path)

    def draw(self, ui: Ui) -> None:
        # It is measured by being drawn far out of sight.
        trial = Box(0, 10_000, self.width - 2 * PADDING - BAR_ROOM, 10_000)
        self._view.draw(ui, trial)
        titles = {
            "added": "Pack added",
            "replaced": "Pack updated",
            "unchanged": "You have this pack already",
        }
        height = min(TALLEST_TEXT + 60, trial.y - 10_000)
        body, buttons = dialog_frame(ui, titles[self._added.outcome], self.width, height)
        with ui.scroll("pack", body) as content:
            self._view.draw(ui, content)
        if ui.button("ok", buttons.cut_right(160), "OK", kind="primary", default=True):
            self.back()

    def back(self) -> None:
        self.app.pop()
        if self._then:
            self._then(self._added.path)


class PacksScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.entries: list[Entry[Pack]] = []
        self.chosen: Entry[Pack] | None = None
        self._view: PackView | None = None
        self.content_changed()

    def content_changed(self) -> None:
        known = {entry.path for entry in self.entries}
        self.entries = list_packs()
        new = [entry for entry in self.entries if entry.path not in known]
        same = [entry for entry in self.entries if self.chosen and entry.path == self.chosen.path]
        self._choose(next(iter([*new, *same, *self.entries]), None))

    def _choose(self, entry: Entry[Pack] | None) -> None:
        self.chosen = entry
        self._view = PackView(entry.value, entry.path) if entry and entry.value else None

    def draw(self, ui: Ui) -> None:
        body, footer = ui.page("Packs", "Drop a pack on this window, at any time, to add it.", width=1400)
        if self.chosen:
            with ui.scroll("packs", ui.panel(body.cut_left(body.w * 0.38, gap=16), padding=12)) as content:
                for entry in self.entries:
                    self._draw_row(ui, content.cut_top(64, gap=8), entry)
            self._draw_chosen(ui, ui.panel(body, padding=24), self.chosen)
        else:
            self._draw_welcome(ui, ui.panel(body).centred(560, 200))
        if ui.button("back", footer.cut_left(160), "Back", key=pygame.K_ESCAPE):
            self.app.pop()
        box = footer.cut_right(220, gap=12)
        if ui.button("add", box, "Add a pack", kind="primary", icon="plus", default=True):
            self.app.push(FileChooser(self.app, "Add a pack", "Add", (".zip",), self.dropped))
        box = footer.cut_right(180)
        if self.chosen and ui.button("remove", box, "Remove", icon="trash", key=pygame.K_DELETE):
            self._ask_to_remove(self.chosen)

    def _draw_welcome(self, ui: Ui, box: Box) -> None:
        ui.icon(box.cut_top(64, gap=12), "pack", palette.LINE)
        ui.heading(box.cut_top(30, gap=8), "No packs yet", palette.STEEL_LIGHT, align="centre")
        words = (
            "A pack is one zip that a friend can send you, with new parts, squads, maps, scenarios or "
            "campaigns. It cannot run code, or change what the game came with."
        )
        ui.paragraph(box, words, palette.MUTED, align="centre")

    def _draw_row(self, ui: Ui, box: Box, entry: Entry[Pack]) -> None:
        card = ui.card(f"pack:{entry.name}", box, selected=entry is self.chosen)
        if (card.clicked or card.focused) and entry is not self.chosen:
            self._choose(entry)
        pack, inside = entry.value, box.inset(14, 9)
        sound = pack and not pack.warnings
        icon, colour = ("pack", palette.ACCENT) if sound else ("warning", palette.DANGER)
        ui.icon(inside.cut_left(26, gap=14), icon, colour)
        top = inside.cut_top(25)
        if pack:
            ui.label(top.cut_right(130, gap=8), entry.name, palette.MUTED, size=SMALL, align="right")
        ui.label(top, pack.title if pack else entry.name, weight="semibold", smallest=12)
        note = sentence(pack.summary) if pack else "It cannot be used."
        ui.label(inside, note, palette.MUTED, size=SMALL)

    def _draw_chosen(self, ui: Ui, box: Box, entry: Entry[Pack]) -> None:
        ui.label(box.cut_bottom(22, gap=8), f"Kept in {entry.path}", palette.MUTED, size=SMALL, smallest=11)
        if self._view:
            with ui.scroll(f"about:{entry.name}", box) as content:
                self._view.draw(ui, content)
        else:
            ui.heading(box.cut_top(40, gap=8), "This pack cannot be used", size=22)
            draw_problem(ui, box, entry.problem)

    def _ask_to_remove(self, entry: Entry[Pack]) -> None:
        def remove() -> None:
            try:
                remove_pack(entry.path)
            except InputError as error:
                self.app.push(Message(self.app, "It could not be removed", str(error)))
            self.content_changed()

        words = (
            f'"{entry.value.title if entry.value else entry.name}" will be deleted from this computer. '
            "Your saves, campaigns and hangar squads that use it will still open."
        )
        self.app.push(Confirm(self.app, "Remove this pack?", words, "Remove", remove, danger=True))
