"""The hangar's frame: opening, saving and fielding a squad, and never losing one."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pygame
from msgspec.structs import replace

from dicemech.game.battle.squad import Design, Squad
from dicemech.game.content.file_type import expecting
from dicemech.game.content.library import Library
from dicemech.game.content.search_path import MECHS, SQUADS, Entry
from dicemech.game.content.squad_checks import defects
from dicemech.game.content.writing import mech_toml, squad_toml, without_pictures, write_with_pictures
from dicemech.game.errors import InputError
from dicemech.game.narration import sentence
from dicemech.game.packs.sharing import exported
from dicemech.game.storage import write_atomically
from dicemech.game.ui import palette, routes, saving
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Confirm, Message
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.keys import SHORTCUT_MODIFIERS

from ..file_chooser import FileChooser
from ..packs import AddPackScene
from ..picker import Picker, mech_card
from ..portraits import draw_problem
from ..squad_cards import squad_card, squad_card_height
from .bay import draw_bay, draw_stage
from .roster import draw_roster
from .shop import draw_shop
from .workbench import Workbench, draft_path, path_for

GAP = 12
DRAFT_DELAY = 1.0  # seconds after a change


class HangarScene(Scene):
    """Unsaved work is kept as a draft, and is here again at the next visit.

    `on_field` takes the saved squad's name. Without it, fielding a squad opens the setup screen.
    `squad` is one to open on the way in.
    """

    def __init__(
        self,
        app: App,
        library: Library | None = None,
        on_field: Callable[[str], None] | None = None,
        squad: Entry[Squad] | None = None,
    ) -> None:
        super().__init__(app)
        self.library = library or Library.open()
        self.bench = Workbench(self.library, replace(self.library.squad(), name="My squad", flavour=""))
        self._on_field = on_field or (lambda name: app.push(routes.CustomBattle(name)))
        self._to_open = squad
        self._source: tuple[str, Path] | None = None  # the name and file of a user's squad that was opened
        self._written: dict[Path, str] = {}
        self._may_draft = True
        self._drafted: Squad | None = None
        self._draft_wait = 0.0
        for entry in self.library.part_files:
            if entry.problem:
                app.toast(entry.problem, "danger")

    def enter(self) -> None:
        self._take_up_draft()
        entry, self._to_open = self._to_open, None
        if entry:
            self.open(entry)

    def content_changed(self) -> None:
        with suppress(InputError):  # Its ruleset may have gone with a pack that was replaced.
            self.library = self.bench.library = self.library.reread()

    def dropped(self, path: Path) -> None:
        """A squad's file is opened and saved with the user's own. A pack is added, and its squad offered."""
        if path.is_dir() or path.suffix.lower() == ".zip":
            self.app.push(AddPackScene(self.app, path, self._open_from_pack))
            return
        try:
            with expecting("squad", path):
                squad = self.library.draft(path)
        except InputError as error:
            self.app.push(Message(self.app, "This squad cannot be imported", str(error)))
            return

        def start() -> None:
            self.bench, self._source = Workbench(self.library, squad), None
            self.bench.untouched = None
            self._save_squad(lambda _: None)

        self._unless_work_is_lost(start)

    def _open_from_pack(self, root: Path) -> None:
        entries = self.library.edition.squads.entries(self.library.draft)
        own = [entry for entry in entries if entry.pack == root.name]
        if len(own) == 1:
            self.open(own[0])
        elif own:
            self._pick_squad(own)

    def _export(self) -> None:
        name, data = exported(self.bench.squad)

        def write(path: Path) -> None:
            try:
                write_atomically(path, data)
            except OSError as error:
                words = f"{path} cannot be written: {error.strerror}.\n\nYour squad is still here."
                self.app.push(Message(self.app, "It could not be exported", words))
            else:
                self.app.toast(f"Exported as {path}. A friend can drop it on their hangar.", "good")

        self.app.push(FileChooser(self.app, "Export this squad", "Export", (Path(name).suffix,), write, name))

    def _take_up_draft(self) -> None:
        """Another visit may have left one."""
        if self.bench.unsaved or self._drafted or not self._may_draft or not saving.written_at(draft_path()):
            return
        try:
            self._drafted = self.library.draft(draft_path())
            self.bench, self._source = Workbench(self.library, self._drafted), None
            self.bench.untouched = None
            self.app.toast("Your unsaved squad is as you left it.")
        except InputError as error:
            self._may_draft = False
            self.app.toast(
                f"The hangar's last draft cannot be opened, and is left as it is. {error}", "danger"
            )

    def _draft(self) -> Squad | None:
        return self.bench.squad if self.bench.unsaved else None

    def _keep_draft(self) -> bool:
        """Whether the work so far would outlive this screen."""
        self._draft_wait = 0
        if self._may_draft and self._draft() != self._drafted:
            try:
                self.bench.write_draft()
                self._drafted = self._draft()
            except OSError as error:
                self._may_draft = False
                self.app.toast(f"The hangar cannot keep a draft. {saving.why_unwritten(error)}", "danger")
        return self._may_draft or not self.bench.unsaved

    def update(self, dt: float) -> None:
        self._draft_wait += dt
        if self._draft_wait >= DRAFT_DELAY:
            self._keep_draft()

    def leave(self) -> None:
        self._keep_draft()

    def back(self) -> None:
        self._go(self.app.pop)

    def close_window(self) -> None:
        self._go(self.app.quit)

    def _go(self, leave: Callable[[], None]) -> None:
        if not self._keep_draft():
            self._unless_work_is_lost(leave)
            return
        if self.bench.unsaved:
            self.app.toast("Your unsaved squad will wait in the hangar.")
        leave()

    def _unless_work_is_lost(self, then: Callable[[], None]) -> None:
        if self.bench.unsaved:
            words = f'"{self.bench.squad.name}" has changes that are not saved.'
            self.app.push(
                Confirm(self.app, "Throw away your changes?", words, "Throw away", then, danger=True)
            )
        else:
            then()

    def draw(self, ui: Ui) -> None:
        bench = self.bench
        state = "unsaved changes" if bench.unsaved else "no unsaved changes"
        body, footer = ui.page("Hangar", f"{bench.ruleset.name} rules, {state}")
        self._draw_sharing(ui, Box(body.x, 14, body.w, 40))
        shop = body.cut_right(max(400, body.w * 0.29), GAP)
        draw_roster(ui, body.cut_left(max(204, body.w * 0.22), GAP), bench, self._pick_mech)
        stage = draw_bay(ui, body, bench, self._save_mech)
        draw_stage(ui, stage, bench, draw_shop(ui, shop, bench))
        self._draw_buttons(ui, footer)

    def _draw_sharing(self, ui: Ui, header: Box) -> None:
        unsound = "\n".join(map(sentence, defects(self.bench.squad)[:4]))
        tip = "Write this squad as one file, to send to a friend."
        if ui.button("export", header.cut_right(130, GAP), "Export", icon="exit", tip=tip, why_not=unsound):
            self._export()
        tip = "Bring in a friend's squad. You can also drop its file on the window."
        if ui.button("import", header.cut_right(130, GAP), "Import", icon="arrival", tip=tip):
            self.app.push(FileChooser(self.app, "Import a squad", "Import", (".toml", ".zip"), self.dropped))

    def _draw_buttons(self, ui: Ui, footer: Box) -> None:
        bench = self.bench
        if ui.button("back", footer.cut_left(130, GAP), "Back", key=pygame.K_ESCAPE):
            self.back()
        if ui.button(
            "open", footer.cut_left(120, GAP), "Open", icon="folder", tip="Start from another squad."
        ):
            self._pick_squad(self.library.edition.squads.entries(self.library.draft))
        shortcut = ui.modifiers & SHORTCUT_MODIFIERS
        nothing = "" if bench.history else "There is nothing to undo."
        undo = ui.button(
            "undo", footer.cut_left(120, GAP), "Undo", icon="undo", tip="Ctrl+Z", why_not=nothing
        )
        if undo or (shortcut and bench.history and ui.pressed(pygame.K_z)):
            bench.undo()

        flaws = [sentence(flaw) for flaw in bench.problems()]
        why_not = "\n".join(flaws[:4])
        field, save = footer.cut_right(200, GAP), footer.cut_right(150, GAP)
        # One that only breaks the limits of these rules may be mended later, or suit a larger budget.
        unsound = "\n".join(map(sentence, defects(bench.squad)[:4]))
        words = "Save draft" if flaws else "Save"
        if ui.button("save", save, words, icon="save", tip="Ctrl+S", why_not=unsound) or (
            shortcut and not unsound and ui.pressed(pygame.K_s)
        ):
            self._save_squad(lambda _: None)
        if ui.button("field", field, "Save and field", kind="primary", icon="play", why_not=why_not):
            self._save_squad(self._on_field)
        if flaws:
            draw_problem(ui, footer.inset(8, 3), flaws[0], middle=True)
        else:
            ui.label(footer.inset(8, 0), "Ready to fight", palette.GOOD, weight="medium", align="right")

    def open(self, entry: Entry[Squad]) -> None:
        """A built-in squad or a pack's opens as a copy. One that is over the budget opens to be mended."""
        try:
            squad = self.library.draft(entry.path)
        except InputError as error:
            self.app.push(Message(self.app, "This squad cannot be opened", str(error)))
            return

        def start() -> None:
            self._source = None if entry.built_in or entry.pack else (squad.name, entry.path)
            self.bench = Workbench(
                self.library, replace(squad, name=f"My {squad.name}", flavour="") if entry.built_in else squad
            )

        self._unless_work_is_lost(start)

    def _pick_squad(self, entries: list[Entry[Squad]]) -> None:
        card = squad_card(self.library, 0)
        height = squad_card_height(self.ui)
        self.app.push(
            Picker(self.app, "Open a squad", entries, card, self.open, across=2, card_height=height)
        )

    def _pick_mech(self) -> None:
        def add(entry: Entry[Design]) -> None:
            assert entry.value
            self.bench.add_mech(entry.value)

        size, cost = len(self.bench.squad.mechs), self.library.ruleset.further_mechs_cost
        note = f"{max(0, self.bench.spare_points)} points to spend. Pick one, then make it your own."
        if more := cost(size + 1) - cost(size):
            note += f" It costs {more} more, as you have {size} already."
        card = mech_card(self.library.ruleset)
        self.app.push(
            Picker(self.app, "Add a mech", self.library.list_mechs(), card, add, card_height=140, note=note)
        )

    def _save_squad(self, then: Callable[[str], None]) -> None:
        squad = self.bench.squad
        path = (
            self._source[1]
            if self._source and self._source[0] == squad.name
            else path_for(SQUADS, squad.name)
        )

        def saved() -> None:
            self.bench.untouched = squad
            self._keep_draft()
            then(next((entry.reference for entry in SQUADS.entries(str) if entry.path == path), str(path)))

        if self._source == (squad.name, path) and not self.bench.unsaved and not self.bench.history:
            saved()  # Nothing has changed, so the file keeps its comments.
        else:
            self._write(path, squad_toml(squad, self.library.catalogue), saved)

    def _save_mech(self) -> None:
        design = self.bench.design
        self._write(path_for(MECHS, design.name), mech_toml(design, self.library.catalogue), lambda: None)

    def _write(self, path: Path, text: str, then: Callable[[], None]) -> None:
        """Asks before replacing anything but what this visit has itself written."""

        def write() -> None:
            try:
                write_with_pictures(path, text)
            except OSError as error:
                words = f"{saving.why_unwritten(error)}\n\nYour squad is still here."
                self.app.push(Message(self.app, "It could not be saved", words))
                return
            self._written[path] = text
            self.app.toast(f"Saved as {path}", "good")
            then()

        if saving.written_at(path) and not any(
            _holds(path, known) for known in (text, self._written.get(path))
        ):
            self.app.push(
                Confirm(
                    self.app, "Replace this file?", f"{path} exists already.", "Replace", write, danger=True
                )
            )
        else:
            write()


def _holds(path: Path, text: str | None) -> bool:
    try:
        return text is not None and path.read_bytes() == without_pictures(text)[0].encode()
    except OSError:
        return False
