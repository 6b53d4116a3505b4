"""Setting up a battle: the map, the rules and two to four sides."""

from dataclasses import dataclass

import pygame

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Squad
from dicemech.game.bots import BOTS
from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_RULES, DEFAULT_SQUAD
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN
from dicemech.game.content.search_path import MAPS, RULESETS, SQUADS, Entry, SearchPath
from dicemech.game.content.tiled import LoadedMap
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_SIDES
from dicemech.game.narration import sentence
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Message
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from . import launch
from .picker import MapPreviews, Picker, describe_rules, rules_card, squad_card
from .portraits import draw_emblem, draw_problem

GAP = 12
LONGEST_NAME = 24
PLAYERS = {
    HUMAN: ("Human", "Played at this screen."),
    "random": ("Bot: Random", "Does anything at all. Hard to lose to."),
    "brawler": ("Bot: Brawler", "Easy. Charges in and hits whatever it can."),
    "tactician": ("Bot: Tactician", "A fair fight. Knows the odds, and uses cover."),
    "planner": ("Bot: Planner", "Hard. Looks ahead before it moves."),
}


@dataclass
class Seat:
    name: str
    squad: str = DEFAULT_SQUAD
    player: str = HUMAN


class SetupScene(Scene):
    def __init__(self, app: App, squad: str = DEFAULT_SQUAD) -> None:
        super().__init__(app)
        self.seats = [Seat(launch.SIDE_NAMES[0], squad), Seat(launch.SIDE_NAMES[1])]
        self.rules = DEFAULT_RULES
        self.library = Library.open()
        self.maps = self.library.list_maps()
        self.map = next(entry for entry in self.maps if entry.reference == DEFAULT_MAP)
        self.squads: dict[str, Entry[Squad]] = {}
        self._previews = MapPreviews()

    def enter(self) -> None:
        self._list_squads()

    def _list_squads(self) -> None:
        self.squads = {entry.reference: entry for entry in self.library.list_squads()}

    def setup(self) -> Setup:
        """Raises InputError, with the reason that this battle cannot start."""
        assert self.map.value
        sides = []
        for seat, usual_name in zip(self.seats, launch.SIDE_NAMES, strict=False):
            name, squad = seat.name.strip() or usual_name, self._squad(seat)
            if squad is None:
                raise InputError(f"{name} needs a squad that can be fielded under these rules")
            sides.append(Side(name, squad))
        setup = Setup(self.library.ruleset, self.map.value.board, tuple(sides))
        setup.starting_cells()
        return setup

    def _squad(self, seat: Seat) -> Squad | None:
        return self.squads[seat.squad].value if seat.squad in self.squads else None

    def draw(self, ui: Ui) -> None:
        body, footer = ui.page("Custom battle", "Choose the ground, the sides and the rules.")
        left = body.cut_left(body.w * 0.39, gap=16)
        rules = left.cut_bottom(96, gap=GAP)
        self._draw_map(ui, ui.panel(left))
        self._draw_rules(ui, rules)
        for side, (seat, box) in enumerate(zip(self.seats[:], body.rows(len(self.seats), GAP), strict=True)):
            self._draw_seat(ui, box, side, seat)
        self._draw_buttons(ui, footer)

    def _draw_map(self, ui: Ui, box: Box) -> None:
        row = box.cut_top(42, gap=10)
        browse = row.cut_right(96, gap=8)
        usable = [entry for entry in self.maps if entry.value]
        self.map = ui.chooser(
            "map", row, usable, self.map, lambda entry: entry.value.title if entry.value else ""
        )
        if ui.button("maps", browse, "All maps", size=15):
            self._pick_map()
        loaded = self.map.value
        assert loaded
        board = loaded.board
        facts = f"{board.width} by {board.height} cells, up to {len(board.spawns)} sides"
        line = box.cut_bottom(20, gap=2)
        if loaded.warnings and ui.button(
            "warnings", line.cut_right(110), "Warnings", kind="quiet", icon="warning", size=SMALL
        ):
            self.app.push(Message(self.app, "About this map", "\n\n".join(loaded.warnings)))
        ui.label(line, facts if board.zone else f"{facts}, no zone", palette.MUTED, size=SMALL)
        ui.paragraph(box.cut_bottom(42, gap=10), loaded.description, palette.STEEL_LIGHT, size=15)
        self._previews.draw(ui, box, loaded)

    def _draw_rules(self, ui: Ui, box: Box) -> None:
        if ui.card("rules", box, tip="Choose a ruleset.").clicked:
            entries = sorted(self.library.list_rules(), key=lambda entry: entry.reference != DEFAULT_RULES)
            self.app.push(
                Picker(
                    self.app,
                    "Choose the rules",
                    entries,
                    rules_card,
                    self._use_rules,
                    chosen=self.rules,
                    card_height=130,
                    note=_folder_note(RULESETS),
                )
            )
        inside = box.inset(16, 12)
        ui.icon(inside.cut_left(32, gap=16), "book", palette.ACCENT)
        ui.icon(inside.cut_right(18, gap=8), "chevron_right", palette.MUTED)
        ui.heading(inside.cut_top(28, gap=2), f"{self.library.ruleset.name} rules", size=18)
        ui.paragraph(inside, describe_rules(self.library.ruleset), palette.MUTED, size=SMALL)

    def _draw_seat(self, ui: Ui, box: Box, side: int, seat: Seat) -> None:
        inside = ui.panel(box, padding=GAP, border=palette.SIDE_COLOURS[side])
        form = inside.cut_left(250, gap=GAP)
        row = form.cut_top(44, gap=10)
        draw_emblem(ui, row.cut_left(34, gap=8), side, 34)
        remove = row.cut_right(36, gap=6) if len(self.seats) > 2 else None
        seat.name = ui.text_field(
            f"name:{side}", row, seat.name, placeholder=launch.SIDE_NAMES[side], limit=LONGEST_NAME
        )
        if remove and ui.button(
            f"remove:{side}", remove, icon="close", kind="quiet", tip="Remove this side."
        ):
            self._remove(side)
        players = [player for player in PLAYERS if player == HUMAN or player in BOTS]
        seat.player = ui.chooser(
            f"player:{side}", form.cut_top(44, gap=8), players, seat.player, lambda player: PLAYERS[player][0]
        )
        if form.h >= 90 and ui.button(
            f"hangar:{side}", form.cut_bottom(40), "Edit in the hangar", icon="repair", size=15
        ):
            self._open_hangar(seat)
        if form.h >= 130:
            form = form.centred(h=120)
            ui.icon(form.cut_top(72, gap=8), "human" if seat.player == HUMAN else "bot", palette.LINE)
        if form.h >= 36:
            ui.paragraph(form, PLAYERS[seat.player][1], palette.MUTED, size=SMALL, align="centre")

        draw_squad = squad_card(self.library.ruleset, side)
        if ui.card(f"squad:{side}", inside).clicked:
            self._list_squads()
            self.app.push(
                Picker(
                    self.app,
                    "Choose a squad",
                    list(self.squads.values()),
                    draw_squad,
                    lambda entry: setattr(seat, "squad", entry.reference),
                    chosen=seat.squad,
                    note=_folder_note(SQUADS),
                )
            )
        inside = inside.inset(14, 8)
        ui.icon(inside.cut_right(18, gap=8), "chevron_right", palette.MUTED)
        if squad := self._squad(seat):
            draw_squad(ui, inside, squad)
        else:
            entry = self.squads.get(seat.squad)
            draw_problem(
                ui,
                inside,
                entry.problem.replace(str(entry.path), entry.path.name) if entry else "Its file has gone.",
            )

    def _draw_buttons(self, ui: Ui, footer: Box) -> None:
        if ui.button("back", footer.cut_left(160, gap=GAP), "Back", key=pygame.K_ESCAPE):
            self.app.pop()
        start = footer.cut_right(240, gap=GAP)
        full = f"A battle has at most {MAX_SIDES} sides." if len(self.seats) == MAX_SIDES else ""
        if ui.button("add_side", footer.cut_right(170, gap=GAP), "Add a side", icon="plus", why_not=full):
            self._add_side()
        try:
            setup, why_not = self.setup(), ""
        except InputError as error:
            setup, why_not = None, sentence(str(error))
            draw_problem(ui, footer.inset(8, 3), why_not, middle=True)
        if (
            ui.button(
                "start", start, "Start the battle", kind="primary", icon="play", default=True, why_not=why_not
            )
            and setup
        ):
            save = launch.new_save(setup, [seat.player for seat in self.seats], self.map.reference)
            self.app.reset(*routes.into_battle(save, deploy=True))

    def _list_maps(self) -> None:
        self.maps = self.library.list_maps()
        same = (entry for entry in self.maps if entry.value and entry.reference == self.map.reference)
        self.map = next(same, self.map)

    def _pick_map(self) -> None:
        self._list_maps()
        self.app.push(
            Picker(
                self.app,
                "Choose a map",
                self.maps,
                self._previews.card,
                self._use_map,
                chosen=self.map.reference,
                across=4,
                note=_folder_note(MAPS),
            )
        )

    def _use_map(self, entry: Entry[LoadedMap]) -> None:
        self.map = entry

    def _use_rules(self, entry: Entry[Ruleset]) -> None:
        try:
            self.library = Library.open(entry.reference)
        except InputError as error:
            self.app.toast(str(error), "danger")
            return
        self.rules = entry.reference
        self._list_maps()
        self._list_squads()

    def _add_side(self) -> None:
        self.seats.append(Seat(launch.SIDE_NAMES[len(self.seats)]))
        roomy = [
            entry for entry in self.maps if entry.value and len(entry.value.board.spawns) >= len(self.seats)
        ]
        if roomy and self.map not in roomy:
            self.map = roomy[0]
            self.app.toast(f"The map has changed to one with room for {len(self.seats)} sides.")

    def _remove(self, side: int) -> None:
        del self.seats[side]
        for place, seat in enumerate(self.seats[side:], side):
            if seat.name == launch.SIDE_NAMES[place + 1]:
                seat.name = launch.SIDE_NAMES[place]

    def _open_hangar(self, seat: Seat) -> None:
        def field(squad: str) -> None:
            seat.squad = squad
            self.app.pop()

        try:
            self.app.push(routes.Hangar(self.library, field, self.squads.get(seat.squad)))
        except InputError as error:  # A ruleset can change a part so that no squad is left to start from.
            self.app.push(Message(self.app, "The hangar cannot open under these rules", str(error)))


def _folder_note(search_path: SearchPath) -> str:
    return f"Your own appear here from {search_path.user_folder}"
