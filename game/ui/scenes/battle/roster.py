"""The columns either side of the board: each side's score, and a card for each of its mechs."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from math import ceil
from typing import NamedTuple

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import goals
from dicemech.game.battle.squad import STATS, Part, Slot
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import STAT_NAMES, Names
from dicemech.game.ui import palette
from dicemech.game.ui.art import mechs
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.widgets import Box, Response, Ui

from ..effect_chips import effect_icon, part_chips
from .chains import Hollows, draw_chain, draw_die, draw_falls
from .playback import Playback
from .statuses import Status, statuses
from .stills import Stills

HEADER = 46
GAP = 4
PADDING = 6
PERK_LINE = 16
PORTRAIT = 42
STATUS_LINES = 3
SMALLEST_NAME = 12
KIND_ICONS = {"core": "core", "shield": "shield", "mobility": "mobility", "sensor": "sensor"}


class Layout(NamedTuple):
    row: int  # the height of a part's
    across: int = 1  # parts to a row
    perks: bool = False
    portrait: bool = False
    title: int = 24  # its height
    scrolls: bool = False


# From the fullest to the barest.
LAYOUTS = (
    *(Layout(row, perks=True, portrait=True) for row in range(25, 20, -1)),
    *(Layout(row, perks=True) for row in range(25, 16, -1)),
    *(Layout(row) for row in range(25, 15, -1)),
    *(Layout(row, across=2) for row in range(22, 16, -1)),
    # This holds four sides of four mechs with six parts each in the smallest window.
    Layout(16, across=2, title=18),
)
SCROLLING = LAYOUTS[-1]._replace(scrolls=True)


def part_icon(part: Part) -> str:
    weapon = "melee" if part.melee else "ranged" if part.aimed else "artillery"
    return KIND_ICONS.get(part.kind, weapon)


def perks(mech: Mech, pilots: bool) -> Iterator[tuple[str, str]]:
    """An icon and a list of names for its abilities, and again for its items."""
    if pilots and mech.design.pilot.abilities:
        yield "advantage", ", ".join(ability.name for ability in mech.design.pilot.abilities)
    if mech.items:
        yield "item", ", ".join(item.name for item in mech.items)


class Roster:
    def __init__(self, playback: Playback, names: Names) -> None:
        self._show = playback
        self._names = names
        self._stills = Stills()
        self._layouts: dict[float, Layout] = {}
        self._hollows: dict[tuple[int, Slot], Hollows] = {}

    def draw(
        self, ui: Ui, columns: Sequence[Box], seats: Sequence[str], lit: Mech | None, *, focusable: bool
    ) -> dict[int, Response]:
        """Sides take the two columns in turn. Returns what is happening to each mech's card."""
        layout = self._fullest_layout(columns[0].h)
        cards = {}
        for first, column in enumerate(columns):
            sides = range(first, len(seats), 2)
            share, rest = (column.h + GAP) / len(sides), column.copy()
            for side in sides:
                # When cards must scroll, each side's do so under its own header, so that no side is hidden.
                box = rest.cut_top(share - GAP, gap=GAP) if layout.scrolls else rest
                self._paint_header(ui, box.cut_top(HEADER, gap=GAP), side, seats[side])
                with ui.scroll(f"roster:{side}", box) if layout.scrolls else nullcontext(box) as room:
                    for mech in self._squad(side):
                        card = room.cut_top(self._height(mech, layout), gap=GAP)
                        cards[mech.id] = ui.region(f"mech:{mech.id}", card, focusable=focusable)
                        if ui.painting and ui.visible(card):
                            self._paint_card(ui, card, mech, mech is lit, layout)
        return cards

    def _squad(self, side: int) -> list[Mech]:
        return [mech for mech in self._show.state.mechs.values() if mech.side == side]

    def _height(self, mech: Mech, layout: Layout) -> float:
        rows = ceil(len(mech.parts) / layout.across) + (
            self._show.state.ruleset.pilots and layout.across == 1
        )
        carried = self._show.state.ruleset.items and bool(mech.design.items)
        perk_lines = carried + (self._show.state.ruleset.pilots and bool(mech.design.pilot.abilities))
        trimmings = layout.perks * perk_lines * PERK_LINE + layout.portrait * PORTRAIT
        return layout.title + PADDING + rows * layout.row + trimmings

    def _fullest_layout(self, room: float) -> Layout:
        def tallest_column(layout: Layout) -> float:
            heights = [
                HEADER + GAP + sum(self._height(mech, layout) + GAP for mech in self._squad(side))
                for side in range(len(self._names.sides))
            ]
            return max(sum(heights[::2]), sum(heights[1::2])) - GAP

        if room not in self._layouts:
            self._layouts[room] = next((each for each in LAYOUTS if tallest_column(each) <= room), SCROLLING)
        return self._layouts[room]

    def _draw_header(self, ui: Ui, box: Box, side: int, seat: str) -> None:
        state, colour = self._show.state, palette.SIDE_COLOURS[side]
        acting = self._show.to_act == side
        ui.plate(box, palette.mix(palette.INK, colour, 0.36 if acting else 0.08), colour, width=1 + acting)
        inside = box.inset(8, 4)
        ui.image(inside.cut_left(26, gap=6), emblem(side, ui.px(26)))
        top = inside.cut_top(21)
        ui.icon(top.cut_right(16, gap=4), "human" if seat == HUMAN else "bot", palette.STEEL_LIGHT)
        for ally in reversed(state.setup.team_of(side)):
            if ally != side:
                ui.image(top.cut_right(15, gap=2), emblem(ally, ui.px(15)))
        ui.heading(top, self._names.sides[side], size=17)
        if acting:
            ui.label(inside.cut_right(44), "TO ACT", size=12, weight="bold", align="right")
        needed = min((goal.points for goal in goals(state, side)), default=0)
        if not needed:
            ui.label(inside, f"{len(state.mechs_of[side])} standing", palette.STEEL_LIGHT, size=13)
            return
        points = state.turn.points[side]
        ui.icon(inside.cut_left(14, gap=3), "zone", palette.ACCENT)
        ui.label(inside.cut_left(26 if needed < 10 else 60), f"{points}/{needed}", size=13, weight="bold")
        if self._zone_shut:
            words = f"from round {state.ruleset.zone_opens}"
            ui.label(inside, words, palette.STEEL_LIGHT, size=13, smallest=10)
        elif needed < 10:
            for point, pip in enumerate(inside.centred(h=9).cut_left(needed * 14).columns(needed, gap=3)):
                scored = point < points
                ui.plate(
                    pip, palette.ACCENT if scored else palette.INK, None if scored else palette.STEEL, cut=2
                )

    @property
    def _zone_shut(self) -> bool:
        state = self._show.state
        return bool(state.zone) and max(1, state.turn.round) < state.ruleset.zone_opens

    def _paint_header(self, ui: Ui, box: Box, side: int, seat: str) -> None:
        state = self._show.state
        score = state.turn.points, goals(state, side), self._zone_shut
        looks = (seat, self._show.to_act, score, len(state.mechs_of[side]))
        self._stills.paint(ui, f"side {side}", box, looks, partial(self._draw_header, ui, box, side, seat))

    def _paint_card(self, ui: Ui, box: Box, mech: Mech, lit: bool, layout: Layout) -> None:
        state = self._show.state
        parts = self._show.chains_of(mech), [part.usage for part in mech.parts.values()]
        progress = (mech.status.out, mech.status.activated, state.turn.active == mech.id)
        looks = (layout, parts, progress, mech.cockpit, statuses(state, mech))
        self._stills.paint(ui, mech.id, box, looks, partial(self._draw_card, ui, box, mech, layout))
        if lit:
            ui.plate(box, None, palette.WHITE, width=2)
        for slot in {fall.slot for fall in self._show.falls if fall.mech == mech.id}:
            draw_falls(ui, self._show, mech, slot, self._hollows[mech.id, slot])

    def _draw_card(self, ui: Ui, box: Box, mech: Mech, layout: Layout) -> None:
        state, colour = self._show.state, palette.SIDE_COLOURS[mech.side]
        row, across = layout.row, layout.across
        active = state.turn.active == mech.id
        fill = palette.mix(palette.PANEL, colour, 0.14) if active else palette.PANEL
        ui.plate(box, fill, colour if active else palette.RAISED, width=2 if active else 1)
        inside = box.inset(7, 2)
        top = inside.cut_top(layout.title + layout.portrait * PORTRAIT)
        title = top.copy().cut_top(layout.title)
        if layout.portrait:
            self._draw_portrait(ui, top.cut_right(74), mech)
            title.w = top.w
            _draw_statuses(ui, top.cut_bottom(PORTRAIT + 2), statuses(state, mech))
        self._draw_title(ui, title, mech, active, not layout.portrait)
        for slot, at in zip(mech.parts, inside.cut_grid(len(mech.parts), across, row), strict=True):
            at.w -= 4 * (across - 1)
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
                ui.label(line, words, palette.MUTED, size=12, smallest=10)
        if mech.status.out:
            ui.fill(box, palette.BACKDROP, 0.55)

    def _draw_portrait(self, ui: Ui, box: Box, mech: Mech) -> None:
        with ui.clipped(box):
            ui.image(box.moved(2, -7), mechs.mech(self._show.figure(mech, facing_left=True), ui.px(84)))

    def _draw_title(self, ui: Ui, box: Box, mech: Mech, active: bool, status_icons: bool) -> None:
        done = mech.status.activated and not active
        name = self._names.short(mech.id)
        name_width = min(box.w * 0.6, ui.text_width(name, SMALLEST_NAME, "heading"))
        icons = statuses(self._show.state, mech)[:6] if status_icons else []
        if mech.status.out:
            ui.label(box.cut_right(30), "OUT", palette.DANGER, size=13, weight="bold", align="right")
        elif done and name_width + 39 + 18 * len(icons) > box.w:
            ui.icon(box.cut_right(14, gap=3), "check", palette.MUTED)
        elif done:
            ui.label(box.cut_right(36, gap=3), "DONE", palette.MUTED, size=12, weight="bold", align="right")
        for status in icons:
            ui.icon(box.cut_right(16, gap=2), status.icon, status.colour)
        colour = palette.MUTED if done else palette.lighten(palette.SIDE_COLOURS[mech.side], 0.35)
        ui.label(box, name, colour, size=15, weight="heading", smallest=SMALLEST_NAME)

    def _draw_part(self, ui: Ui, box: Box, mech: Mech, slot: Slot, named: bool) -> None:
        design, left = mech.loadout.parts[slot], self._show.chain(mech, slot)
        colour = palette.STEEL_LIGHT if left else palette.DANGER
        icon, tint = part_icon(design) if left else "close", colour
        if design.kind == "weapon" and (chips := part_chips(design, self._show.state.ruleset, left.top)):
            icon, tint = effect_icon(chips[0].effect), chips[0].colour
        ui.icon(box.cut_left(13, gap=3), icon, tint)
        if named:
            words = "Core" if slot == "core" else design.name
            # The chains line up, unless a long name can borrow room that its chain does not need.
            wanted = ui.text_width(words, SMALLEST_NAME) + 21 * bool(design.usage)
            name = box.cut_left(max(box.w * 0.4, min(wanted, box.w - 17 * len(design.chain))), gap=1)
            if design.usage:
                _draw_supply(ui, name.cut_right(20), mech.usage(slot))
            ui.label(name, words, colour, size=13, smallest=10)
        self._hollows[mech.id, slot] = draw_chain(
            ui, box.inset(1, 0), mech, slot, min(box.h - 1, 22), left=left
        )


def _draw_statuses(ui: Ui, box: Box, holding: list[Status]) -> None:
    """Each by name, unless there are so many that the last line must hold the rest as icons."""
    named = holding if len(holding) <= STATUS_LINES else holding[: STATUS_LINES - 1]
    height = box.h / STATUS_LINES if len(holding) >= STATUS_LINES else 19
    for status in named:
        line = box.cut_top(height)
        ui.icon(line.cut_left(14, gap=3), status.icon, status.colour)
        ui.label(line, status.name, status.colour, size=12, weight="medium")
    for status in holding[len(named) :]:
        ui.icon(box.cut_left(14, gap=3), status.icon, status.colour)


def _draw_supply(ui: Ui, box: Box, die: int) -> None:
    """The usage die of ammunition or a kit, as a tag, so that it is not taken for part of the chain."""
    colour = palette.DIE_COLOURS.get(die, palette.DANGER)
    ui.plate(box.centred(h=14), palette.INK, palette.darken(colour, 0.45), cut=2)
    ui.label(box, f"d{die}" if die else "0", colour, size=10, weight="bold", align="centre")
