"""The scenario browser: a list with pictures, the chosen one's briefing, and its teams."""

import pygame

from dicemech.game.battle.squad import Squad
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.content.scenarios import LoadedScenario, list_scenarios
from dicemech.game.content.search_path import SCENARIOS, SQUADS, Entry
from dicemech.game.narration import Names, count, listed
from dicemech.game.narration.names import numbered
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Message
from dicemech.game.ui.players import PLAYERS, player_label
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

from ..picker import Picker, folder_note
from ..portraits import draw_emblem, draw_mech, figure_of
from ..scenario_cards import ScenarioPictures, draw_briefing, draw_needs, draw_unusable, reinforcement_words
from ..squad_cards import draw_marks, squad_card, squad_card_height, squad_words
from .form import ScenarioForm, line_up, opponent_in

GAP = 10
ROW = 64
MOST_PORTRAITS = 5


class ScenariosScene(Scene):
    """A row of the list has the id `scenario:NAME`."""

    def __init__(self, app: App, after: Save | None = None) -> None:
        super().__init__(app)
        self._library = Library.open()
        self.entries = list_scenarios(self._library)
        self._opponent = opponent_in(after) if after else HUMAN
        self._pictures = ScenarioPictures()
        self._forms: dict[str, ScenarioForm] = {}
        self.chosen = _following(self.entries, after)
        if self.chosen:
            self.ui.focus(f"scenario:{self.chosen.reference}")

    def content_changed(self) -> None:
        self._library = Library.open()
        self.entries = list_scenarios(self._library)
        self._forms = {
            name: form for name, form in self._forms.items() if SCENARIOS.is_built_in(form.loaded.path)
        }
        same = (entry for entry in self.entries if self.chosen and entry.path == self.chosen.path)
        self.chosen = next(same, self.entries[0])

    @property
    def form(self) -> ScenarioForm | None:
        entry = self.chosen
        if entry is None or entry.value is None:
            return None
        if entry.reference not in self._forms:
            self._forms[entry.reference] = ScenarioForm(self._library, entry.value, self._opponent)
        return self._forms[entry.reference]

    def draw(self, ui: Ui) -> None:
        body, footer = ui.page("Scenarios", "Each has its own ground, and its own way to win.")
        with ui.scroll("list", body.cut_left(max(270, body.w * 0.2), 4)) as content:
            for entry in self.entries:
                self._draw_row(ui, content.cut_top(ROW, gap=4), entry)
        if form := self.form:
            teams = body.cut_right(max(372, body.w * 0.29), GAP)
            self._draw_briefing(ui, ui.panel(body, padding=14), form)
            for team, box in zip(dict.fromkeys(form.setup.teams), _shares(teams, form), strict=True):
                self._draw_team(ui, box, form, team)
        elif self.chosen:
            draw_unusable(ui, ui.panel(body), "This scenario cannot be played", self.chosen.problem)
        if ui.button("back", footer.cut_left(160, 20), "Back", key=pygame.K_ESCAPE):
            self.app.pop()
        why_not = "" if form else "This scenario cannot be played."
        start = footer.cut_right(240, 20)
        if ui.button(
            "start", start, "Start the battle", kind="primary", icon="play", default=True, why_not=why_not
        ):
            self._start()
        ui.label(footer, folder_note(SCENARIOS), palette.MUTED, size=SMALL, smallest=11)

    def _start(self) -> None:
        if form := self.form:
            self.app.reset(*routes.into_battle(form.new_save(), deploy=True))

    def _draw_row(self, ui: Ui, box: Box, entry: Entry[LoadedScenario]) -> None:
        card = ui.card(f"scenario:{entry.reference}", box, selected=entry is self.chosen)
        if card.clicked and ui.keyboard and entry is self.chosen:
            self._start()
        elif card.clicked or (card.focused and ui.keyboard):
            self.chosen = entry
        inside = box.inset(8, 6)
        picture = inside.cut_left(80, gap=10)
        if loaded := entry.value:
            self._pictures.draw(ui, picture, loaded.setup, loaded.map.picture)
            name, note = loaded.scenario.name + f" ({entry.pack})" * bool(entry.pack), line_up(loaded)
        else:
            ui.icon(picture, "warning", palette.DANGER, size=30)
            name, note = entry.path.name, "Cannot be played"
        ui.label(inside.cut_bottom(20), note, palette.MUTED, size=SMALL, smallest=11)
        ui.label(inside, name, weight="semibold", smallest=13)

    def _draw_briefing(self, ui: Ui, box: Box, form: ScenarioForm) -> None:
        loaded = form.loaded
        row = box.cut_top(32, gap=6)
        if loaded.warnings and ui.button(
            "warnings", row.cut_right(110, gap=6), "Warnings", kind="quiet", icon="warning", size=SMALL
        ):
            self.app.push(Message(self.app, "About this scenario", "\n\n".join(loaded.warnings)))
        rounds = f"At most {count(form.setup.ruleset.round_limit, 'round')}"
        ui.label(row.cut_right(ui.text_width(rounds, SMALL), gap=10), rounds, palette.MUTED, size=SMALL)
        ui.label(row, loaded.scenario.name, size=24, weight="heading", smallest=14)
        draw_briefing(ui, box, loaded.scenario.briefing)
        self._pictures.draw(ui, box, form.setup, loaded.map.picture)

    def _draw_team(self, ui: Ui, box: Box, form: ScenarioForm, team: int) -> None:
        setup, names = form.setup, Names(form.setup)
        inside = ui.panel(box, padding=12, border=palette.SIDE_COLOURS[team])
        inside.w += BAR_ROOM - 6
        sides = setup.team_of(team)
        with ui.scroll(f"team:{team}:{form.loaded.path}", inside) as content:
            if len(sides) > 1:
                ui.paragraph(content, names.team(team), size=18, weight="heading", gap=4)
                draw_needs(ui, content, setup, team)
                content.cut_top(4)
            for side in sides:
                self._draw_seat(ui, content.cut_top(34, gap=6), form, side, names.sides[side])
                if len(sides) == 1:
                    draw_needs(ui, content, setup, team)
                    content.cut_top(6)
                self._draw_force(ui, content, form, side)

    def _draw_seat(self, ui: Ui, row: Box, form: ScenarioForm, side: int, name: str) -> None:
        draw_emblem(ui, row.cut_left(24, gap=8), side)
        before = form.players[side]
        form.players[side] = ui.chooser(
            f"player:{side}",
            row.cut_right(172, gap=6),
            list(PLAYERS),
            before,
            player_label,
            tip=PLAYERS[before].note,
        )
        if form.players[side] != before and form.setup.teams[side]:
            self._opponent = form.players[side]
        ui.label(row, name, size=18, weight="heading", smallest=12)

    def _draw_force(self, ui: Ui, box: Box, form: ScenarioForm, side: int) -> None:
        setup, budget = form.setup, form.loaded.seats[side].budget
        squad = setup.sides[side].squad
        if budget:
            words = f"{squad.name}, {setup.ruleset.squad_cost(squad)} of {count(budget, 'point')}"
            tip, row = f"{squad_words(squad)}\nPick it to choose another.", box.cut_top(34, gap=4)
            if squad != form.loaded.setup.sides[side].squad:
                draw_marks(ui, row, self._library.with_budget(budget).marks(squad))
            if ui.button(f"squad:{side}", row, words, icon="swap", size=15, tip=tip):
                self._pick_squad(form, side)
        names = numbered([design.name for design in squad.mechs])
        facts = ["Starts with dice lost."] * bool(setup.sides[side].damage) + reinforcement_words(setup, side)
        if len(setup.sides) > 2 or len(names) > MOST_PORTRAITS:
            facts.insert(0, f"{listed(names)}.")
        else:
            cells = box.cut_top(max(66, ui.screen.h * 0.2 - 78), gap=2).columns(max(3, len(names)))
            for design, name, cell in zip(squad.mechs, names, cells, strict=False):
                ui.label(cell.cut_bottom(18), name, palette.STEEL_LIGHT, size=13, align="centre", smallest=9)
                draw_mech(ui, cell, figure_of(design, side))
        ui.paragraph(box, " ".join(facts), palette.STEEL_LIGHT, size=SMALL, gap=6 * bool(facts))

    def _pick_squad(self, form: ScenarioForm, side: int) -> None:
        def field(entry: Entry[Squad]) -> None:
            assert entry.value is not None
            form.field(side, entry.value)

        entries, fielded = form.squads(side), form.setup.sides[side].squad
        self.app.push(
            Picker(
                self.app,
                "Choose a squad",
                entries,
                squad_card(self._library.with_budget(form.loaded.seats[side].budget), side),
                field,
                chosen=next((entry.reference for entry in entries if entry.value == fielded), ""),
                across=2,
                card_height=squad_card_height(self.ui),
                note=folder_note(SQUADS),
            )
        )


def _shares(box: Box, form: ScenarioForm) -> list[Box]:
    """A team with more sides gets more of the height."""
    first = len(form.setup.team_of(0))
    return [box.cut_top((box.h - GAP) * (first + 2) / (len(form.players) + 4), GAP), box]


def _following(entries: list[Entry[LoadedScenario]], after: Save | None) -> Entry[LoadedScenario] | None:
    played = after.record.setup.scenario if after else None
    usable = [entry for entry in entries if entry.value] or entries
    names = [entry.value.scenario.name if entry.value else "" for entry in usable]
    place = names.index(played.name) + 1 if played and played.name in names else 0
    return usable[place % len(usable)] if usable else None
