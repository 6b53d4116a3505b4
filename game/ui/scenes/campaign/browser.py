"""The campaign browser: those under way or finished, and those that can be started."""

import secrets
import shutil
from contextlib import suppress
from functools import partial

import pygame

from dicemech.game.battle.squad import Squad
from dicemech.game.campaign import (
    Campaign,
    CampaignFile,
    Player,
    begin,
    list_campaigns,
    saved_campaigns,
    standing,
)
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN
from dicemech.game.content.search_path import CAMPAIGNS, SQUADS, Entry
from dicemech.game.errors import InputError
from dicemech.game.narration import count
from dicemech.game.ui import palette, routes, saving
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Confirm, Message
from dicemech.game.ui.last_setup import LAST_SETUP, LONGEST_NAME
from dicemech.game.ui.players import PLAYERS, player_label, player_name
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from ..picker import Picker, folder_note
from ..portraits import draw_emblem
from ..scenario_cards import draw_unusable
from ..squad_cards import squad_card, squad_card_height, squad_words, with_own_first
from .pieces import GAP, TRACK, colour_of, draw_force, draw_rules, draw_track

Listed = Entry[Campaign] | Entry[CampaignFile]


class CampaignsScene(Scene):
    """Its rows have the ids `new:NAME` and `saved:PLACE`."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._library = Library.open()
        self.new = list_campaigns(self._library)
        self.saved: list[Entry[CampaignFile]] = []
        self.chosen: Listed | None = None
        self.names, self.seats = ["", ""], [HUMAN, HUMAN]
        with suppress(InputError):  # The setup screen says what is wrong with its file.
            self.names = [seat.name for seat in LAST_SETUP.read().seats[:2]]
        self._squads: dict[int, Squad] = {}
        self._list_saved()

    def content_changed(self) -> None:
        self._library = Library.open()
        self.new = list_campaigns(self._library)
        self._list_saved()

    def _list_saved(self) -> None:
        self.saved = sorted(saved_campaigns(), key=lambda entry: not _under_way(entry))
        rows = {f"saved:{place}": each for place, each in enumerate(self.saved) if _under_way(each)}
        first: dict[str, Listed] = {**rows, **{f"new:{each.reference}": each for each in self.new}}
        self.chosen = next(iter(first.values()), None)
        self.ui.focus(next(iter(first), "back"))

    def draw(self, ui: Ui) -> None:
        body, footer = ui.page(
            "Campaigns", "A few battles for an evening. Lost dice stay lost until you mend them."
        )
        with ui.scroll("list", body.cut_left(max(310, body.w * 0.24), 4)) as content:
            ui.section(content.cut_top(24, gap=6), "Start a new one")
            for new in self.new:
                self._draw_row(ui, content, f"new:{new.reference}", new)
            if self.saved:
                ui.section(content.cut_top(30, gap=6).moved(0, 3), "Your campaigns")
            for place, saved in enumerate(self.saved):
                self._draw_row(ui, content, f"saved:{place}", saved)
        if ui.button("back", footer.cut_left(160, 20), "Back", key=pygame.K_ESCAPE):
            self.app.pop()
        if (entry := self.chosen) is None:
            return
        words = "Start the campaign"
        if isinstance(entry.value, Campaign):
            self._draw_new(ui, body, entry.value)
        elif entry.value:
            words = "Look back" if entry.value.progress.phase == "over" else "Continue"
            _draw_saved(ui, body, entry.value)
        else:
            draw_unusable(ui, ui.panel(body), "This campaign cannot be opened", entry.problem)
        start, why_not = footer.cut_right(250, GAP), "" if entry.value else "This campaign cannot be opened."
        if any(entry is each for each in self.saved):
            if ui.button("delete", footer.cut_right(160, GAP), "Delete", icon="trash", key=pygame.K_DELETE):
                warning, delete = (
                    "The campaign and its battles will be gone for good.",
                    partial(self._delete, entry),
                )
                self.app.push(
                    Confirm(self.app, "Delete this campaign?", warning, "Delete", delete, danger=True)
                )
        else:
            ui.label(footer, folder_note(CAMPAIGNS), palette.MUTED, size=SMALL, smallest=11)
        if ui.button("start", start, words, kind="primary", icon="play", default=True, why_not=why_not):
            self._open(entry)

    def _draw_row(self, ui: Ui, content: Box, id: str, entry: Listed) -> None:
        card = ui.card(id, content.cut_top(60, gap=4), selected=entry is self.chosen)
        if card.clicked and ui.keyboard and entry is self.chosen:
            self._open(entry)
        elif (card.clicked or card.focused) and entry is not self.chosen:
            self.chosen, self._squads = entry, {}
        icon, name, note = _row_words(entry)
        inside = card.box.inset(12, 7)
        ui.icon(inside.cut_left(24, gap=12), icon, palette.ACCENT if entry.value else palette.DANGER)
        ui.label(inside.cut_bottom(20), note, palette.MUTED, size=SMALL, smallest=10)
        ui.label(inside, name + f" ({entry.pack})" * bool(entry.pack), weight="semibold", smallest=12)

    def _draw_new(self, ui: Ui, box: Box, campaign: Campaign) -> None:
        seats = box.cut_bottom(108, GAP).columns(2, GAP)
        inside = ui.panel(box)
        ui.label(inside.cut_top(32, gap=4), campaign.name, size=24, weight="heading", smallest=14)
        size = 15 if ui.screen.h < 800 else 18
        with ui.scroll(f"about:{campaign.name}", inside) as content:
            ui.paragraph(content, campaign.briefing, size=size + 1, gap=10)
            cells = content.cut_top(size * 5.4, gap=12).columns(len(campaign.stages), 6)
            for stage, cell in zip(campaign.stages, cells, strict=True):
                ui.plate(cell, palette.BACKDROP, palette.LINE)
                words = cell.inset(10, 6)
                ui.label(words.cut_top(size * 1.5), stage.name, size=size + 1, weight="semibold", smallest=10)
                ui.label(
                    words.cut_bottom(size * 1.3), count(stage.stars, "star"), palette.ACCENT, size=size - 1
                )
                battles = " or ".join(option.scenario.name for option in stage.options)
                ui.label(words, battles, palette.STEEL_LIGHT, size=size - 1, smallest=12)
            draw_rules(ui, content, campaign, size)
        for side, seat in enumerate(seats):
            self._draw_seat(ui, seat, campaign, side)

    def _draw_seat(self, ui: Ui, box: Box, campaign: Campaign, side: int) -> None:
        colour = campaign.stages[0].options[0].order(0).index(side)
        top, bottom = ui.panel(box, padding=12, border=palette.SIDE_COLOURS[colour]).rows(2, 6)
        draw_emblem(ui, top.cut_left(26, gap=8), colour)
        chooser, seat = top.cut_right(172, gap=6), self.seats[side]
        if seat == HUMAN:
            self.names[side] = ui.text_field(
                f"name:{side}", top, self.names[side], placeholder=campaign.sides[side], limit=LONGEST_NAME
            )
        else:
            ui.heading(top.inset(6, 0), PLAYERS[seat].name, size=20)
        self.seats[side] = ui.chooser(
            f"player:{side}", chooser, list(PLAYERS), seat, player_label, tip=PLAYERS[seat].note
        )
        squad = self._squads.get(side, campaign.squads[side])
        words = f"{squad.name}, {count(campaign.ruleset.squad_cost(squad), 'point')}"
        if ui.button(
            f"squad:{side}",
            bottom,
            words,
            icon="swap",
            size=15,
            tip=f"{squad_words(squad)}\nPick it to choose another.",
        ):
            self._pick_squad(campaign, side, squad, colour)

    def _pick_squad(self, campaign: Campaign, side: int, fielded: Squad, colour: int) -> None:
        def field(entry: Entry[Squad]) -> None:
            assert entry.value is not None
            self._squads[side] = entry.value

        entries = with_own_first(campaign.squads[side], self._library.list_squads())
        self.app.push(
            Picker(
                self.app,
                "Choose a squad",
                entries,
                squad_card(self._library, colour),
                field,
                chosen=next((entry.reference for entry in entries if entry.value == fielded), ""),
                across=2,
                card_height=squad_card_height(self.ui),
                note=folder_note(SQUADS),
            )
        )

    def _open(self, entry: Listed) -> None:
        file = entry.value
        try:
            if isinstance(file, Campaign):
                players = [
                    Player(player_name(seat, name), seat)
                    for name, seat in zip(self.names, self.seats, strict=True)
                ]
                squads = [self._squads.get(0), self._squads.get(1)]
                file = CampaignFile.create(begin(file, players, secrets.randbelow(10**9), squads))
        except InputError as error:
            self.app.push(Message(self.app, "The campaign cannot start", str(error)))
            return
        if file:
            self.app.replace(routes.Campaign(file))

    def _delete(self, entry: Listed) -> None:
        try:
            shutil.rmtree(entry.path.parent)
        except OSError as error:
            self.app.toast(f"It could not be deleted. {saving.why_unwritten(error)}", "danger")
        self._list_saved()


def _under_way(entry: Entry[CampaignFile]) -> bool:
    return entry.value is not None and entry.value.progress.phase != "over"


def _row_words(entry: Listed) -> tuple[str, str, str]:
    """An icon, a name and a note."""
    if entry.value is None:
        return "warning", entry.name, "Cannot be opened"
    if isinstance(entry.value, Campaign):
        return "plus", entry.value.name, f"Up to {count(len(entry.value.stages), 'battle')}"
    progress = entry.value.progress
    score = ", ".join(
        f"{player.name} {stars}" for player, stars in zip(progress.players, progress.stars, strict=True)
    )
    return "trophy" if progress.phase == "over" else "pause", progress.campaign.name, score


def _draw_saved(ui: Ui, box: Box, file: CampaignFile) -> None:
    progress = file.progress
    inside = ui.panel(box)
    row = inside.cut_top(32, gap=4)
    ui.label(
        row.cut_right(170, gap=8), saving.written_on(file.path), palette.MUTED, size=SMALL, align="right"
    )
    ui.label(row, progress.campaign.name, size=24, weight="heading", smallest=14)
    ui.paragraph(inside, standing(progress), gap=12)
    draw_track(ui, inside.cut_top(TRACK, gap=16), progress)
    for side, row in enumerate(inside.rows(2, GAP)):
        force, colour = progress.forces[side], colour_of(progress, side)
        ui.plate(row, palette.BACKDROP, palette.SIDE_COLOURS[colour])
        room = row.inset(16, 10)
        words = room.cut_left(240, gap=10).centred(h=56)
        ui.label(words.cut_top(30), progress.players[side].name, size=20, weight="heading", smallest=11)
        ui.label(
            words, "{} of {} dice, funds {}".format(*force.dice, force.funds), palette.STEEL_LIGHT, size=15
        )
        draw_force(ui, room, force, colour)
