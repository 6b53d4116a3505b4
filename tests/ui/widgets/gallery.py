"""A scene with one of every widget."""

import pygame

from dicemech.game.ui.dialogs import Confirm
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import ARROWS


class Gallery(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.done = []
        self.name = "Vanguard"
        self.bot = False
        self.tab = "Mechs"
        self.map = "Canyon"
        self.round = 3
        self.row = 0
        self.log = [f"Roll {number}: the cannon hits, and the left arm loses a d6." for number in range(30)]

    def draw(self, ui):
        body, footer = ui.page("Gallery", "One of everything")
        form, rows, rest = body.columns(3, gap=16)
        self.draw_form(ui, ui.panel(form, "Controls"))
        with ui.scroll("rows", ui.panel(rows, "List")) as content:
            for number in range(40):
                card = ui.card(f"row:{number}", content.cut_top(48, gap=8), selected=number == self.row)
                ui.label(card.box.inset(12, 0), f"{number} {self.name}")
                if card.clicked:
                    self.row = number
        self.draw_board(ui, rest.cut_top(240, gap=16))
        with ui.scroll("log", ui.panel(rest, "Log"), follow_end=True) as content:
            for line in self.log:
                ui.paragraph(content, line, size=15, gap=4)

        if ui.button("scrap", footer.cut_left(150, gap=12), "Scrap", kind="danger", icon="trash"):
            words = f"{self.name} will be gone for good."
            self.app.push(Confirm(self.app, "Scrap it?", words, "Scrap", self.scrap, danger=True))
        if ui.button("undo", footer.cut_left(44, gap=12), icon="undo", key=pygame.K_u, tip="Undo"):
            self.done.append("undo")
        if ui.button("help", footer.cut_left(120, gap=12), "Help", kind="quiet"):
            self.app.toast("Nothing could be saved: the disk is full.", "danger")
        if ui.button("fire", footer.cut_left(160), "Fire", key=pygame.K_f, why_not="No target in range."):
            self.done.append("fire")
        if ui.button("end", footer.cut_right(200), "End turn", kind="primary", key=pygame.K_e, default=True):
            self.done.append("end")
        if ui.pressed(pygame.K_q):
            self.done.append("q")

    def draw_form(self, ui, form):
        self.name = ui.text_field("name", form.cut_top(40, gap=14), self.name, placeholder="Name")
        self.bot = ui.toggle("bot", form.cut_top(40, gap=14), "Played by a bot", self.bot)
        self.tab = ui.tabs("tab", form.cut_top(40, gap=14), ["Mechs", "Pilots", "Squads"], self.tab)
        self.map = ui.chooser("map", form.cut_top(40, gap=14), ["Canyon", "Foundry", "Valley"], self.map)
        self.round = ui.slider("round", form.cut_top(40, gap=14), self.round, 0, 10)
        ui.meter(form.cut_top(14), self.round / 10)

    def draw_board(self, ui, box):
        board = ui.region("board", box, claims=ARROWS, draggable=True, wheel=True)
        events = {
            "click": board.clicked,
            "right": board.right_clicked,
            "key": board.key,
            "wheel": board.wheel,
        }
        self.done += [f"board {name}" for name, happened in events.items() if happened]
        if any(board.drag):
            self.done.append(board.drag)
        ui.panel(box.cut_top(60), "Over the board")
        ui.line([(box.x, box.bottom), box.centre, (box.right, box.bottom - 40)], (63, 167, 255), 3)
        ui.circle(box.centre, 8, (255, 194, 71))

    def scrap(self):
        self.done.append("scrap")
