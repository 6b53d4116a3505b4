"""The columns either side of the board: each side's score, and a card for each of its mechs."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from math import ceil

from msgspec.structs import astuple

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import STATS, Part, Slot
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import STAT_NAMES, Names
from dicemech.game.ui import palette
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.widgets import Box, Response, Ui

from .chains import Hollows, draw_chain, draw_die, draw_falls
from .show import Show
from .statuses import statuses
from .stills import Stills

HEADER = 46
GAP = 4
TITLE = 24
PADDING = 7
PERK_LINE = 16
TALLEST_ROW = 25
SHORTEST_ROW = 16
KIND_ICONS = {"core": "core", "shield": "shield", "mobility": "mobility", "sensor": "sensor"}


def part_icon(part: Part) -> str:
    weapon = "melee" if part.melee else "artillery" if part.blast else "ranged"
    return KIND_ICONS.get(part.kind, weapon)


def perks(mech: Mech, pilots: bool) -> Iterator[tuple[str, str]]:
    """An icon and a list of names for its abilities, and again for its items."""
    if pilots and mech.design.pilot.abilities:
        yield "advantage", ", ".join(ability.name for ability in mech.design.pilot.abilities)
    if mech.items:
        yield "item", ", ".join(item.name for item in mech.items)


class Roster:
    def __init__(self, show: Show, names: Names) -> None:
        self._show = show
        self._names = names
        self._stills = Stills()
        self._hollows: dict[tuple[int, Slot], Hollows] = {}

    def draw(
        self, ui: Ui, box: Box, sides: Sequence[int], seats: Sequence[str], lit: Mech | None
    ) -> dict[int, Response]:
        """Returns what is happening to each mech's card."""
        state = self._show.state
        squads = {side: [mech for mech in state.mechs.values() if mech.side == side] for side in sides}
        everyone = [mech for squad in squads.values() for mech in squad]
        room = box.h - len(sides) * (HEADER + GAP) - len(everyone) * (TITLE + GAP + PADDING) + GAP
        across, perk_lines, row, fits = self._density(everyone, room)
        cards = {}
        with nullcontext(box.copy()) if fits else ui.scroll(f"roster:{sides[0]}", box) as column:
            for side, squad in squads.items():
                self._paint_header(ui, column.cut_top(HEADER, gap=GAP), side, seats[side])
                for mech in squad:
                    height = TITLE + PADDING + self._rows(mech, across) * row + perk_lines * PERK_LINE
                    card = column.cut_top(height, gap=GAP)
                    cards[mech.id] = ui.region(f"mech:{mech.id}", card)
                    if ui.painting and ui.visible(card):
                        self._paint_card(ui, card, mech, mech is lit, (across, row))
        return cards

    def _rows(self, mech: Mech, across: int) -> int:
        return ceil(len(mech.parts) / across) + (self._show.state.ruleset.pilots and across == 1)

    def _density(self, mechs: list[Mech], room: float) -> tuple[int, int, float, bool]:
        """The fullest cards that fit: parts to a row, lines of perks, a row's height, and if they do."""
        most_perks = max(len(list(perks(mech, self._show.state.ruleset.pilots))) for mech in mechs)
        for across, perk_lines in ((1, most_perks), (1, 0), (2, 0)):
            rows = sum(self._rows(mech, across) for mech in mechs)
            row = (room - len(mechs) * perk_lines * PERK_LINE) / rows
            if row >= SHORTEST_ROW:
                return across, perk_lines, min(TALLEST_ROW, int(row)), True
        return 2, 0, SHORTEST_ROW + 1, False

    def _draw_header(self, ui: Ui, box: Box, side: int, seat: str) -> None:
        state, colour = self._show.state, palette.SIDE_COLOURS[side]
        acting = state.turn.side == side and not state.turn.outcome
        ui.plate(box, palette.mix(palette.INK, colour, 0.36 if acting else 0.08), colour, width=1 + acting)
        inside = box.inset(8, 4)
        ui.image(inside.cut_left(26, gap=6), emblem(side, ui.px(26)))
        top = inside.cut_top(21)
        ui.icon(top.cut_right(16, gap=4), "human" if seat == HUMAN else "bot", palette.STEEL_LIGHT)
        ui.heading(top, self._names.sides[side], size=17)
        if acting:
            ui.label(inside.cut_right(44), "TO ACT", size=12, weight="bold", align="right")
        if not state.board.zone:
            ui.label(inside, f"{len(state.allies[side])} standing", palette.STEEL_LIGHT, size=13)
            return
        points, needed = state.turn.points[side], state.ruleset.points_to_win
        ui.icon(inside.cut_left(14, gap=3), "zone", palette.ACCENT)
        ui.label(inside.cut_left(26 if needed < 10 else 60), f"{points}/{needed}", size=13, weight="bold")
        if needed < 10:
            for point, pip in enumerate(inside.centred(h=9).cut_left(needed * 14).columns(needed, gap=3)):
                scored = point < points
                ui.plate(
                    pip, palette.ACCENT if scored else palette.INK, None if scored else palette.STEEL, cut=2
                )

    def _paint_header(self, ui: Ui, box: Box, side: int, seat: str) -> None:
        state = self._show.state
        looks = (seat, state.turn.side, state.turn.outcome, state.turn.points, len(state.allies[side]))
        self._stills.paint(ui, f"side {side}", box, looks, partial(self._draw_header, ui, box, side, seat))

    def _paint_card(self, ui: Ui, box: Box, mech: Mech, lit: bool, layout: tuple[int, float]) -> None:
        state = self._show.state
        parts = [(part.chain, part.usage) for part in mech.parts.values()]
        progress = (mech.status.out, mech.status.activated, state.turn.active == mech.id)
        looks = (layout, lit, parts, progress, astuple(mech.cockpit), statuses(state, mech))
        self._stills.paint(ui, mech.id, box, looks, partial(self._draw_card, ui, box, mech, lit, *layout))
        for slot in {fall.slot for fall in self._show.falls if fall.mech == mech.id}:
            draw_falls(ui, self._show, mech, slot, self._hollows[mech.id, slot])

    def _draw_card(self, ui: Ui, box: Box, mech: Mech, lit: bool, across: int, row: float) -> None:
        state, colour = self._show.state, palette.SIDE_COLOURS[mech.side]
        active = state.turn.active == mech.id
        fill = palette.mix(palette.PANEL, colour, 0.14) if active else palette.PANEL
        border = palette.WHITE if lit else colour if active else palette.RAISED
        ui.plate(box, fill, border, width=2 if active or lit else 1)
        inside = box.inset(7, 2)
        self._draw_title(ui, inside.cut_top(TITLE), mech, active)
        for slot, at in zip(mech.parts, inside.cut_grid(len(mech.parts), across, row), strict=True):
            self._draw_part(ui, at, mech, slot, named=across == 1)
        if state.ruleset.pilots and across == 1:
            for stat, die, at in zip(STATS, mech.cockpit.stats, inside.cut_top(row).columns(3), strict=True):
                ui.label(at.cut_left(29), STAT_NAMES[stat], palette.MUTED, size=12, weight="semibold")
                if die:
                    draw_die(ui, at.cut_left(19), die, min(19, row - 1))
                else:
                    ui.icon(at.cut_left(15), "skull", palette.DANGER)
        for icon, words in perks(mech, state.ruleset.pilots):
            if inside.h >= PERK_LINE:
                line = inside.cut_top(PERK_LINE)
                ui.icon(line.cut_left(12, gap=4), icon, palette.MUTED)
                ui.label(line, words, palette.MUTED, size=12)
        if mech.status.out:
            ui.fill(box, palette.BACKDROP, 0.55)

    def _draw_title(self, ui: Ui, box: Box, mech: Mech, active: bool) -> None:
        done = mech.status.activated and not active
        if mech.status.out:
            ui.label(box.cut_right(30), "OUT", palette.DANGER, size=13, weight="bold", align="right")
        elif done:
            ui.label(box.cut_right(36, gap=3), "DONE", palette.MUTED, size=12, weight="bold", align="right")
        for status in statuses(self._show.state, mech)[:6]:
            ui.icon(box.cut_right(16, gap=2), status.icon, status.colour)
        colour = palette.MUTED if done else palette.lighten(palette.SIDE_COLOURS[mech.side], 0.35)
        ui.heading(box, self._names.short(mech.id), colour, size=15)

    def _draw_part(self, ui: Ui, box: Box, mech: Mech, slot: Slot, named: bool) -> None:
        design, part = mech.loadout.parts[slot], mech.parts[slot]
        colour = palette.STEEL_LIGHT if part.chain else palette.DANGER
        longest = max(len(each.chain) for each in mech.loadout.parts.values())
        size = min(box.h - 1, 22, max(15, (box.w - 88) / longest - 1) if named else 15)
        ui.icon(box.cut_left(13, gap=3), part_icon(design) if part.chain else "close", colour)
        if named:
            name = box.cut_left(max(box.w * 0.38, box.w - longest * (size + 1) - 2), gap=1)
            words = "Core" if slot == "core" else design.name
            if design.usage:
                _draw_supply(ui, name.cut_right(20), part.usage)
            ui.label(name, words, colour, size=13)
        self._hollows[mech.id, slot] = draw_chain(ui, box.inset(1, 0), mech, slot, size)


def _draw_supply(ui: Ui, box: Box, die: int) -> None:
    """The usage die of ammunition or a kit, as a tag, so that it is not taken for part of the chain."""
    colour = palette.DIE_COLOURS.get(die, palette.DANGER)
    ui.plate(box.centred(h=14), palette.INK, palette.darken(colour, 0.45), cut=2)
    ui.label(box, f"d{die}" if die else "0", colour, size=10, weight="bold", align="centre")
