"""The setup screen: the map, the terms and two to four sides."""

import copy

import pygame

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.content.defaults import DEFAULT_RULES
from dicemech.game.content.saves import HUMAN
from dicemech.game.content.search_path import MAPS, RULESETS, SQUADS, Entry
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_SIDES
from dicemech.game.narration import count, sentence
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Message
from dicemech.game.ui.last_setup import LAST_SETUP, LONGEST_NAME, TEAMS, Choices, Seat
from dicemech.game.ui.players import PLAYERS, SIDE_NAMES, player_label
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.terms import BUDGETS, HANDICAPS, LENGTHS
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from ..picker import MapPreviews, Picker, card_heading, describe_rules, folder_note, rules_card
from ..portraits import draw_emblem, draw_problem
from ..squad_cards import squad_card, squad_card_height, squad_words
from .draft import DraftScene
from .form import Form

GAP = 10
TERM_HEIGHT = 40
TEAM_TIP = "Sides in the same team are allies, and share points and the win. Pick it to change team."
STOCK_TIP = "Refuse a squad with parts that are not the ruleset's own, or that breaks a limit on building."
HANDICAP_TIP = "For the stronger player. The squad starts without this share of its dice, the smallest first."


class SetupScene(Scene):
    """It opens as it was last left, with any `squad` for the first side."""

    def __init__(self, app: App, squad: str = "") -> None:
        super().__init__(app)
        try:
            self.choices = LAST_SETUP.read()
        except InputError as error:
            self.choices = Choices()
            app.toast(f"{error} Setup starts afresh.", "danger")
        self.form = Form(self.choices, app.toast)
        self._remembered = copy.deepcopy(self.choices)
        if squad:
            self._field(self.choices.seats[0], squad)
        self._previews = MapPreviews()

    def enter(self) -> None:
        self.form.list_squads()

    def content_changed(self) -> None:
        self.form = Form(self.choices, self.app.toast)

    def leave(self) -> None:
        if self.choices != self._remembered:
            try:
                LAST_SETUP.write(self.choices)
            except InputError as error:
                self.app.toast(f"This setup will not be remembered. {error}", "danger")

    def draw(self, ui: Ui) -> None:
        body, footer = ui.page("Custom battle", "Choose the ground, the sides and the rules.")
        left = body.cut_left(body.w * 0.335, GAP)
        terms = left.cut_bottom(4 * (TERM_HEIGHT + 4) + 52, GAP)
        self._draw_map(ui, ui.panel(left, padding=12))
        self._draw_terms(ui, ui.panel(terms, padding=12))
        seats = self.choices.seats[:]
        for side, (seat, box) in enumerate(zip(seats, body.rows(len(seats), 8), strict=True)):
            self._draw_seat(ui, box, side, seat)
        self._draw_buttons(ui, footer)

    def _draw_map(self, ui: Ui, box: Box) -> None:
        row = box.cut_top(40, gap=8)
        browse, roll = row.cut_right(86, gap=6), row.cut_right(40, gap=6)
        titles = {entry.reference: entry.value.title for entry in self.form.maps if entry.value}
        self.choices.map = ui.chooser(
            "map", row, self.form.offered_maps(), self.choices.map, titles.__getitem__
        )
        if ui.button("random_map", roll, icon="die", tip="A random map."):
            self.form.random_map()
        if ui.button("maps", browse, "All maps", size=15):
            self._pick_map()
        loaded = self.form.map
        board = loaded.board
        sides = "2" if len(board.spawns) == 2 else f"2 or {len(board.spawns)}"
        facts = f"{board.width} by {board.height} cells, for {sides} sides"
        line = box.cut_bottom(20)
        if loaded.warnings and ui.button(
            "warnings", line.cut_right(110), "Warnings", kind="quiet", icon="warning", size=SMALL
        ):
            self.app.push(Message(self.app, "About this map", "\n\n".join(loaded.warnings)))
        ui.label(line, facts if board.zone else f"{facts}, no zone", palette.MUTED, size=SMALL)
        height = max(38, min(box.h / 2, ui.text_height(loaded.description, box.w, SMALL)))
        ui.paragraph(box.cut_bottom(height, gap=6), loaded.description, palette.STEEL_LIGHT, size=SMALL)
        self._previews.draw(ui, box, loaded, self.form.board)

    def _draw_terms(self, ui: Ui, box: Box) -> None:
        choices, ruleset = self.choices, self.form.library.ruleset
        row = _term(ui, box, "Budget", count(ruleset.budget, "point"))
        budget = ui.tabs("budget", row, list(BUDGETS), choices.budget, str.title)
        if budget != choices.budget:
            choices.budget = budget
            self.form.list_squads()
        row = _term(ui, box, "Length", f"First to {ruleset.points_to_win}, {ruleset.round_limit} rounds")
        choices.length = ui.tabs("length", row, list(LENGTHS), choices.length, str.title)
        row = _term(ui, box, "Squads", "Pick in turn" if choices.squads == "draft" else "Ready made")
        choices.squads = ui.tabs("squads", row, ("choose", "draft"), choices.squads, str.title)
        if ui.button(
            "rules", _term(ui, box, "Rules"), ruleset.name, icon="book", tip=describe_rules(ruleset)
        ):
            self._pick_rules()
        strict = ui.toggle(
            "stock_only", box.cut_top(30), "Stock squads only", choices.stock_only, tip=STOCK_TIP
        )
        if strict != choices.stock_only:
            choices.stock_only = strict
            self.form.list_squads()

    def _draw_seat(self, ui: Ui, box: Box, side: int, seat: Seat) -> None:
        inside = ui.panel(box, padding=8 if box.h < 150 else 12, border=palette.SIDE_COLOURS[side])
        allies = len(self.choices.seats) > 2
        form = inside.cut_left(252 if allies else 232, GAP)
        height = min(40, (form.h - 8) / 3)
        row = form.cut_top(height, gap=4)
        draw_emblem(ui, row.cut_left(30, gap=6), side, 28)
        remove = row.cut_right(32, gap=4) if allies else None
        if seat.player == HUMAN:
            seat.name = ui.text_field(
                f"name:{side}", row, seat.name, placeholder=SIDE_NAMES[side], limit=LONGEST_NAME
            )
        else:
            ui.heading(row.inset(6, 0), seat.side_name(side), size=20)
        if remove and ui.button(
            f"remove:{side}", remove, icon="close", kind="quiet", tip="Remove this side."
        ):
            self.form.remove_side(side)
        row = form.cut_top(height, gap=4)
        if allies:
            self._draw_team(ui, row.cut_right(80, gap=4), side, seat)
        seat.player = ui.chooser(
            f"player:{side}",
            row,
            list(PLAYERS),
            seat.player,
            player_label,
            tip=PLAYERS[seat.player].note,
        )
        seat.handicap = ui.chooser(
            f"handicap:{side}",
            form.cut_top(height, gap=10),
            HANDICAPS,
            seat.handicap,
            lambda share: f"{share}% fewer dice" if share else "No handicap",
            tip=HANDICAP_TIP,
        )
        if self.choices.squads == "draft":
            _draw_empty_squad(ui, inside, side, self.form.library.ruleset)
            return
        roomy = form.h >= 84
        tools = form.cut_bottom(84) if roomy else inside.cut_right(36, gap=6)
        roll, edit = tools.rows(2, gap=4)
        if ui.button(
            f"random_squad:{side}", roll, "Random squad" * roomy, icon="die", size=15, tip="A random squad."
        ):
            self.form.random_squad(seat)
        tip = "Edit this squad in the hangar."
        if ui.button(f"hangar:{side}", edit, "Edit in the hangar" * roomy, icon="repair", size=15, tip=tip):
            self._open_hangar(seat)
        self._draw_squad(ui, inside, side, seat)

    def _draw_team(self, ui: Ui, box: Box, side: int, seat: Seat) -> None:
        words = f"Team {seat.team}" if seat.team else "No team"
        if ui.button(f"team:{side}", box, words, size=SMALL, selected=bool(seat.team), tip=TEAM_TIP):
            seat.team = TEAMS[(TEAMS.index(seat.team) + 1) % len(TEAMS)]

    def _draw_squad(self, ui: Ui, box: Box, side: int, seat: Seat) -> None:
        library, squad, tip = self.form.library, self.form.squad(seat), ""
        draw_squad = squad_card(library, side)
        if squad:
            why = f"{marks}.\n" if (marks := library.marks(squad)).label else ""
            tip = f"{squad_words(squad)}\n{why}Pick it to choose another."
        if ui.card(f"squad:{side}", box, tip=tip).clicked:
            self.form.list_squads()
            self.app.push(
                Picker(
                    self.app,
                    "Choose a squad",
                    list(self.form.squads.values()),
                    draw_squad,
                    lambda entry: setattr(seat, "squad", entry.reference),
                    chosen=seat.squad,
                    across=2,
                    card_height=squad_card_height(ui),
                    note=folder_note(SQUADS),
                )
            )
        inside = box.inset(8, 3 if box.h < 150 else 8)
        if squad:
            draw_squad(ui, inside, squad)
        else:
            entry = self.form.squads.get(seat.squad)
            words = entry.problem.replace(str(entry.path), entry.path.name) if entry else "Its file has gone."
            draw_problem(ui, inside, f"{words}\nPick here to choose another squad.", middle=True)

    def _draw_buttons(self, ui: Ui, footer: Box) -> None:
        if ui.button("back", footer.cut_left(160, GAP), "Back", key=pygame.K_ESCAPE):
            self.app.pop()
        start = footer.cut_right(240, GAP)
        full = f"A battle has at most {MAX_SIDES} sides." if len(self.choices.seats) == MAX_SIDES else ""
        if ui.button("add_side", footer.cut_right(170, GAP), "Add a side", icon="plus", why_not=full):
            self.form.add_side()
        drafting, why_not = self.choices.squads == "draft", ""
        try:
            (self.form.draft if drafting else self.form.setup)()
        except InputError as error:
            why_not = sentence(str(error))
            draw_problem(ui, footer.inset(8, 3), why_not, middle=True)
        words = "Start the draft" if drafting else "Start the battle"
        if ui.button("start", start, words, kind="primary", icon="play", default=True, why_not=why_not):
            if drafting:
                self.app.push(DraftScene(self.app, self.form))
            else:
                self.app.reset(*routes.into_battle(self.form.new_save(), deploy=True))

    def _pick_map(self) -> None:
        self.form.list_maps()
        offered, sides = self.form.offered_maps(), len(self.choices.seats)
        self.app.push(
            Picker(
                self.app,
                "Choose a map" if sides == 2 else f"Choose a map for {sides} sides",
                [entry for entry in self.form.maps if entry.reference in offered or not entry.value],
                self._previews.card,
                lambda entry: setattr(self.choices, "map", entry.reference),
                chosen=self.choices.map,
                across=4,
                note=folder_note(MAPS),
            )
        )

    def _pick_rules(self) -> None:
        def use(entry: Entry[Ruleset]) -> None:
            try:
                self.form.use_rules(entry.reference)
            except InputError as error:
                self.app.toast(str(error), "danger")

        self.app.push(
            Picker(
                self.app,
                "Choose the rules",
                sorted(self.form.usual.list_rules(), key=lambda entry: entry.reference != DEFAULT_RULES),
                rules_card,
                use,
                chosen=self.choices.rules,
                card_height=130,
                note=folder_note(RULESETS),
            )
        )

    def _field(self, seat: Seat, squad: str) -> None:
        seat.squad, self.choices.squads = squad, "choose"

    def _open_hangar(self, seat: Seat) -> None:
        def field(squad: str) -> None:
            self._field(seat, squad)
            self.app.pop()

        try:
            self.app.push(routes.Hangar(self.form.library, field, self.form.squads.get(seat.squad)))
        except InputError as error:  # A ruleset can change a part so that no squad is left to start from.
            self.app.push(Message(self.app, "The hangar cannot open under these rules", str(error)))


def _draw_empty_squad(ui: Ui, box: Box, side: int, ruleset: Ruleset) -> None:
    ui.plate(box, palette.BACKDROP, palette.RAISED)
    inside = box.inset(12, 6)
    card_heading(ui, inside, "Picked in turn, in the draft", f"{count(ruleset.budget, 'point')} to spend")
    for cell in inside.columns(ruleset.max_mechs, gap=4):
        ui.plate(cell, palette.PANEL, cut=5)
        size = min(44, cell.w)
        ui.heading(cell, "?", palette.darken(palette.SIDE_COLOURS[side], 0.4), size=size, align="centre")


def _term(ui: Ui, box: Box, name: str, note: str = "") -> Box:
    """Name one of the terms, and return the room for its control."""
    row = box.cut_top(TERM_HEIGHT, gap=4)
    words = row.cut_left(128, gap=2)
    ui.label(words.cut_top(22) if note else words, name, size=16, weight="semibold")
    ui.label(words, note, palette.MUTED, size=13, smallest=11)
    return row
