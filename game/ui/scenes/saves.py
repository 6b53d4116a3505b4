"""Saving a battle under a name, and the lists of saves and replays."""

from pathlib import Path

import pygame

from dicemech.game.battle.setup import Setup
from dicemech.game.battle.state import State
from dicemech.game.content.saves import HUMAN, Save, read_save, write_save
from dicemech.game.errors import InputError
from dicemech.game.names import title_of
from dicemech.game.narration import Names, count, listed, sentence
from dicemech.game.ui import palette, routes, saving
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Confirm, Message, dialog_frame
from dicemech.game.ui.opening_saves import open_save
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from .portraits import draw_emblem, draw_problem

LONGEST_NAME = 48
TABS = ("Saved games", "Replays")


def battle_name(setup: Setup) -> str:
    return setup.scenario.name if setup.scenario else title_of(setup.board.name)


def summary(save: Save) -> str:
    setup, turn = save.record.setup, save.record.snapshot.turn
    return f"{_versus(save)}, {battle_name(setup)}, round {turn.round}"


def _versus(save: Save) -> str:
    setup = save.record.setup
    teams = (setup.team_of(team) for team in dict.fromkeys(setup.teams))
    return " v ".join(listed(setup.sides[side].name for side in team) for team in teams)


def _standing(save: Save) -> list[str]:
    """Each side's mechs, and its points where those count."""
    state = State(save.record.setup, save.record.snapshot)
    lines = []
    for side, points in enumerate(state.turn.points):
        own = [mech.status for mech in state.by_id.values() if mech.side == side]
        facts = [f"{count(len(state.mechs_of[side]), 'mech')} left"]
        if to_come := sum(bool(status.arrives) for status in own):
            facts.append(f"{to_come} in reserve")
        if escaped := sum(status.escaped for status in own):
            facts.append(f"{escaped} escaped")
        if any(state.turn.points) or not state.setup.scenario:
            facts.append(count(points, "point"))
        lines.append(", ".join(facts))
    return lines


class SaveScene(Scene):
    """Asks for a name, and asks again before it replaces a save."""

    overlay = True

    def __init__(self, app: App, save: Save) -> None:
        super().__init__(app)
        self.save = save
        self.name = f"{battle_name(save.record.setup)[:30]}, round {save.record.snapshot.turn.round}"
        self._others = saving.kept("saves")
        self.ui.focus("name")

    def handle(self, event: pygame.Event) -> bool:
        """In the name, Enter saves and Escape cancels at the first press."""
        if event.type != pygame.KEYDOWN or self.ui.focus_id != "name":
            return False
        if event.key == pygame.K_ESCAPE:
            self.app.pop()
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self.name.strip():
            self._ask_or_write()
        else:
            return False
        return True

    def draw(self, ui: Ui) -> None:
        list_height = min(len(self._others), 4.5) * 44
        body, buttons = dialog_frame(
            ui, "Save the battle", 620, 44 + (list_height + 46 if self._others else 0)
        )
        self.name = ui.text_field(
            "name", body.cut_top(44, gap=16), self.name, placeholder="A name", limit=LONGEST_NAME
        )
        if self._others:
            ui.section(body.cut_top(22, gap=8), "Or replace one")
            with ui.scroll("others", body) as content:
                for path in self._others:
                    name = saving.name_of(path)
                    card = ui.card(f"other:{name}", content.cut_top(38, gap=6), selected=name == self.name)
                    row = card.box.inset(12, 0)
                    ui.label(
                        row.cut_right(150), saving.written_on(path), palette.MUTED, size=SMALL, align="right"
                    )
                    ui.label(row, name)
                    if card.clicked:
                        self.name = name
        left, right = buttons.columns(2, gap=12)
        if ui.button("cancel", left, "Cancel", key=pygame.K_ESCAPE):
            self.app.pop()
        why_not = "" if self.name.strip() else "Give it a name first."
        if ui.button("save", right, "Save", kind="primary", icon="save", default=True, why_not=why_not):
            self._ask_or_write()

    def _ask_or_write(self) -> None:
        path = saving.named_path(self.name)
        if not saving.written_at(path):
            self._write(path)
            return
        words = f'"{self.name.strip()}" was saved on {saving.written_on(path)}, and will be lost.'
        self.app.push(
            Confirm(self.app, "Replace this save?", words, "Replace", lambda: self._write(path), danger=True)
        )

    def _write(self, path: Path) -> None:
        try:
            write_save(path, self.save)
        except OSError as error:
            words = f"{saving.why_unwritten(error)}\n\nThe battle is unharmed, and you can play on."
            self.app.push(Message(self.app, "It could not be saved", words))
        else:
            self.app.pop()
            self.app.toast(f'Saved as "{self.name.strip()}".', "good")


class LoadScene(Scene):
    def __init__(self, app: App, replays: bool = False) -> None:
        super().__init__(app)
        self.tab = TABS[replays]
        self.paths: list[Path] = []
        self.chosen: Path | None = None
        self._save: Save | None = None
        self._problem = ""
        self._notes: list[str] = []
        self._standing: list[str] = []
        self._rows: dict[Path, tuple[str, str, str]] = {}
        self._picture: tuple[tuple[int, int], pygame.Surface] | None = None

    def enter(self) -> None:
        unfinished = sorted(
            [*saving.kept("autosaves"), *saving.kept("saves")], key=saving.written_at, reverse=True
        )
        self.paths = unfinished if self.tab == TABS[0] else saving.kept("replays")
        self._rows = {}
        self._choose(self.chosen if self.chosen in self.paths else next(iter(self.paths), None))

    def _choose(self, path: Path | None) -> None:
        self.chosen, self._save, self._picture, self._notes = path, None, None, []
        if path:
            try:
                self._save = open_save(path, self._notes.append)
                self._standing = _standing(self._save)
            except InputError as error:
                self._problem = str(error)

    def draw(self, ui: Ui) -> None:
        body, footer = ui.page("Saves and replays", "Every battle is saved after each action.", width=1500)
        left = body.cut_left(body.w * 0.42, gap=16)
        tab = ui.tabs("tab", left.cut_top(44, gap=12), TABS, self.tab)
        with ui.scroll(f"list:{self.tab}", ui.panel(left, padding=12)) as content:
            for number, path in enumerate(self.paths):
                self._draw_row(ui, f"file:{number}", content.cut_top(64, gap=8), path)
        self._draw_preview(ui, ui.panel(body))
        if ui.button("back", footer.cut_left(160), "Back", key=pygame.K_ESCAPE):
            self.app.pop()
        self._draw_buttons(ui, footer)
        if tab != self.tab:
            self.tab = tab
            self.enter()

    def _draw_row(self, ui: Ui, id: str, box: Box, path: Path) -> None:
        card = ui.card(id, box, selected=path == self.chosen)
        if card.clicked and ui.keyboard and path == self.chosen and self._save:
            self._open(self._save)
        elif (card.clicked or card.focused) and path != self.chosen:
            self._choose(path)
        if not ui.visible(box):
            return
        if path not in self._rows:
            self._rows[path] = _row_words(path)
        icon, name, note = self._rows[path]
        inside = box.inset(14, 9)
        ui.icon(inside.cut_left(26, gap=14), icon, palette.DANGER if icon == "warning" else palette.ACCENT)
        top = inside.cut_top(25)
        ui.label(top.cut_right(132), saving.written_on(path), palette.MUTED, size=SMALL, align="right")
        ui.label(top, name, weight="semibold", smallest=12)
        ui.label(inside, note, palette.MUTED, size=SMALL, smallest=11)

    def _draw_preview(self, ui: Ui, box: Box) -> None:
        if self._save:
            self._draw_battle(ui, box, self._save)
        elif self.chosen:
            ui.heading(box.cut_top(40, gap=8), "This file cannot be opened", size=22)
            draw_problem(ui, box, f"{self._problem}\n\nIt has been left as it is.")
        else:
            middle = box.centred(420, 150)
            ui.icon(middle.cut_top(64, gap=12), "folder", palette.LINE)
            ui.heading(middle.cut_top(30, gap=6), "Nothing here yet", palette.STEEL_LIGHT, align="centre")
            what = "A battle that you leave waits" if self.tab == TABS[0] else "Every finished battle is kept"
            ui.label(middle, f"{what} here.", palette.MUTED, align="centre")

    def _draw_battle(self, ui: Ui, box: Box, save: Save) -> None:
        setup = save.record.setup
        width = max(190, *(ui.text_width(score) + 8 for score in self._standing))
        for note in self._notes:
            ui.label(box.cut_bottom(22), note, palette.ACCENT, size=SMALL)
        rows = box.cut_bottom(30 * len(setup.sides), gap=12).rows(len(setup.sides))
        for number, (side, seat, row) in enumerate(zip(setup.sides, save.seats, rows, strict=True)):
            draw_emblem(ui, row.cut_left(24, gap=10), number)
            score = self._standing[number]
            ui.label(row.cut_right(width), score, palette.STEEL_LIGHT, align="right")
            ui.label(
                row.cut_left(row.w * 0.42, gap=8),
                side.name,
                palette.SIDE_COLOURS[number],
                weight="semibold",
                smallest=11,
            )
            squad = side.squad.name if seat == HUMAN else f"{side.squad.name} ({seat})"
            ui.label(row, squad, palette.MUTED, smallest=11)
        if ui.painting:
            room = ui.pixels(box).size
            if self._picture is None or self._picture[0] != room:
                from .battle import draw_board_picture

                whole = draw_board_picture(save)
                fitted = whole.get_rect().fit((0, 0), room)
                self._picture = room, pygame.transform.smoothscale(whole, fitted.size)
            ui.image(box, self._picture[1])

    def _draw_buttons(self, ui: Ui, footer: Box) -> None:
        path, save = self.chosen, self._save
        if path is None:
            return
        over = bool(save and save.record.snapshot.turn.outcome)
        why_not = "" if save else "This file cannot be opened."
        main, other = footer.cut_right(220, gap=12), footer.cut_right(200, gap=12)
        if ui.button("delete", footer.cut_right(160), "Delete", icon="trash", key=pygame.K_DELETE):
            words = f'"{saving.name_of(path)}" will be gone for good.'
            self.app.push(
                Confirm(
                    self.app, "Delete this file?", words, "Delete", lambda: self._delete(path), danger=True
                )
            )
        if save and over:
            if ui.button("results", other, "Results", icon="trophy"):
                self.app.push(routes.Results(save))
        elif ui.button("watch", other, "Watch so far", icon="skip_forward", why_not=why_not) and save:
            self.app.push(routes.Replay(save))
        words = "Watch" if over else "Play on"
        if (
            ui.button("open", main, words, kind="primary", icon="play", default=True, why_not=why_not)
            and save
        ):
            self._open(save)

    def _open(self, save: Save) -> None:
        if save.record.snapshot.turn.outcome:
            self.app.push(routes.Replay(save))
        else:
            self.app.reset(*routes.into_battle(save))

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.app.toast(f"It could not be deleted. {saving.why_unwritten(error)}", "danger")
        self.enter()


def _row_words(path: Path) -> tuple[str, str, str]:
    """An icon, a name and a note."""
    try:
        save = read_save(path)
    except InputError as error:
        cause = str(error).removeprefix(f"{path}: ")
        return "warning", saving.name_of(path), sentence(cause)
    if path.parent.name == "saves":
        return "save", saving.name_of(path), summary(save)
    if outcome := save.record.snapshot.turn.outcome:
        return "trophy", Names(save.record.setup).outcome(outcome).removesuffix("."), summary(save)
    return "pause", "Autosave", summary(save)
