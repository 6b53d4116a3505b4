"""The draft's screen: each side's picks above the pool of mechs."""

import random

import pygame

from dicemech.game.battle.squad import Squad
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import count, listed
from dicemech.game.narration.names import numbered
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from ..portraits import draw_emblem, draw_mech, figure_of
from ..squad_cards import draw_armed_mech, mech_words
from .form import Form

GAP = 8
ACROSS = 6
SIDE_HEIGHT = 136
LEAST_CARD = 124


class DraftScene(Scene):
    """A mech's card has the id `mech:PLACE`. Bots pick at once."""

    def __init__(self, app: App, form: Form) -> None:
        super().__init__(app)
        self.form, self.seats = form, form.choices.seats
        self.draft = form.draft()
        self.players = numbered([seat.side_name(side) for side, seat in enumerate(self.seats)])
        self.names = numbered([design.name for design in self.draft.pool])
        self._rng = random.Random()
        self._let_bots_pick()

    def _let_bots_pick(self) -> None:
        while (side := self.draft.side) is not None and self.seats[side].player != HUMAN:
            self.draft.take(self.draft.bot_pick(side, self._rng))
        if self.draft.side is None:
            self.ui.focus("start")

    def _take(self, mech: int | None) -> None:
        self.draft.take(mech)
        self._let_bots_pick()

    def draw(self, ui: Ui) -> None:
        draft = self.draft
        turn = draft.side
        order = ", then ".join(self.players[side] for side in draft.order)
        body, footer = ui.page("Draft", f"{order}, and back again.")
        top = body.cut_top(max(SIDE_HEIGHT, body.h * 0.24), GAP + 4)
        for side, box in enumerate(top.columns(len(self.seats), GAP)):
            self._draw_side(ui, box, side, side == turn)
        height = max(LEAST_CARD, body.h / 3 - GAP - 1)
        choices = [] if turn is None else draft.open_to(turn)
        picked = None
        with ui.scroll("pool", Box(body.x, body.y, body.w + 14, body.h)) as content:
            for mech, cell in enumerate(content.cut_grid(len(draft.pool), ACROSS, height, GAP)):
                if self._draw_mech(ui, cell, mech, turn, mech in choices):
                    picked = mech
        self._draw_buttons(ui, footer, turn)
        if picked is not None:
            self._take(picked)

    def _draw_side(self, ui: Ui, box: Box, side: int, picking: bool) -> None:
        draft, colour = self.draft, palette.SIDE_COLOURS[side]
        fill = palette.mix(palette.PANEL, colour, 0.22 * picking)
        ui.plate(box, fill, colour, width=3 if picking else 1, cut=14)
        inside = box.inset(12, 8)
        row = inside.cut_top(26)
        draw_emblem(ui, row.cut_left(22, gap=8), side, 22)
        ui.label(row, self.players[side], size=18, weight="heading", smallest=11)
        row = inside.cut_top(20)
        state = "Picking now" if picking else "Waiting" if draft.open_to(side) else "Ready"
        ui.label(row, state, palette.ACCENT if picking else palette.MUTED, size=SMALL, weight="semibold")
        ui.label(row, f"{count(draft.spare(side), 'point')} left", size=SMALL, align="right")
        picks = draft.picks(side)
        for place, cell in enumerate(inside.columns(draft.most, 2)):
            if place < len(picks):
                name = self.names[picks[place]]
                ui.label(cell.cut_bottom(16), name, palette.STEEL_LIGHT, size=13, align="centre", smallest=9)
                draw_mech(ui, cell, figure_of(draft.pool[picks[place]], side))
            elif draft.open_to(side):
                ui.plate(cell.centred(min(cell.w - 6, 56), 56), palette.BACKDROP, palette.LINE)

    def _draw_mech(self, ui: Ui, box: Box, mech: int, turn: int | None, offered: bool) -> bool:
        design, owner = self.draft.pool[mech], self.draft.owner(mech)
        if offered:
            why_not = ""
        elif owner is not None:
            why_not = f"Taken by {self.players[owner]}"
        else:
            why_not = "Not picked" if turn is None else "Too few points left"
        tip = f"{mech_words(design)}\n{design.flavour}"
        cost = self.draft.price(mech, turn if offered or owner is None else None)
        more = cost - self.draft.price(mech, None)
        if more and turn is not None:
            tip += f"\nIt costs you {more} more, for {listed(self.draft.why_dearer(mech, turn))}."
        clicked = ui.card(f"mech:{mech}", box, tip=tip, why_not=why_not).clicked
        if ui.visible(box):
            inside = box.inset(8, 5)
            strip = inside.cut_bottom(20)
            side = owner if owner is not None and not offered else turn or 0
            draw_armed_mech(ui, inside, design, self.names[mech], side, self.draft.pool)
            if why_not:
                ui.fill(box.inset(4), palette.PANEL, 0.62)
                if owner is not None:
                    draw_emblem(ui, strip.cut_left(16, gap=6), owner, 16)
            figure = f"{cost - more} + {more}" if more and offered else str(cost)
            price = strip.cut_right(ui.text_width(figure, 16, "semibold"), gap=4)
            ui.label(price, figure, palette.MUTED if why_not else palette.ACCENT, size=16, weight="semibold")
            too_long = owner is not None and ui.text_width(why_not, 13, "medium") > strip.w
            ui.label(strip, "Taken" if too_long else why_not, size=13, weight="medium", smallest=11)
        return clicked

    def _draw_buttons(self, ui: Ui, footer: Box, turn: int | None) -> None:
        draft = self.draft
        if ui.button("back", footer.cut_left(160, GAP), "Back", key=pygame.K_ESCAPE):
            self.app.pop()
        by_people = [place for place, (side, _) in enumerate(draft.turns) if self.seats[side].player == HUMAN]
        nothing = "" if by_people else "Nobody has picked yet."
        if ui.button("undo", footer.cut_left(160, GAP), "Undo", icon="undo", key=pygame.K_u, why_not=nothing):
            del draft.turns[by_people[-1] :]
            return
        button = footer.cut_right(240, 16)
        if turn is None:
            if ui.button("start", button, "Start the battle", kind="primary", icon="play", default=True):
                self.app.reset(*routes.into_battle(self.form.new_save(self._squads()), deploy=True))
            ui.label(footer, "Every squad is ready.", palette.GOOD, weight="medium", align="right")
            return
        needs = draft.needs(turn)
        why_not = f"A squad needs {count(needs, 'more mech')}." if needs else ""
        if ui.button("stop", button, "Pick no more", why_not=why_not):
            self._take(None)
        words = footer.centred(
            w=min(footer.w, ui.text_width(f"{self.players[turn]}, pick a mech", 22, "heading") + 36)
        )
        draw_emblem(ui, words.cut_left(26, gap=10), turn, 26)
        ui.heading(words, f"{self.players[turn]}, pick a mech", size=22)

    def _squads(self) -> list[Squad]:
        lineups = [
            tuple(self.draft.pool[mech] for mech in self.draft.picks(side)) for side in range(len(self.seats))
        ]
        return [
            Squad(f"{player}'s draft", mechs) for player, mechs in zip(self.players, lineups, strict=True)
        ]
