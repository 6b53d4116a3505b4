"""The dice tray: each roll of an action in turn, floating beside the mech that it concerns."""

from collections.abc import Callable
from functools import partial

from dicemech.game.battle.board import Board, Cell
from dicemech.game.narration import Names
from dicemech.game.ui import palette
from dicemech.game.ui.art import dice
from dicemech.game.ui.widgets import Box, Ui

from .board_view import BoardView
from .chains import draw_chain
from .fitting import TEXT, endless
from .floating import Anchor
from .playback import DiceGroup, ShownDie, Tray
from .stills import Stills

WIDEST = 540
USUAL_HEIGHT = 160
PADDING = 8
GROUP_HEIGHT = 90
DIE = 36
CROWDED_DIE = 27
NARROWEST_GROUP = 72
GAP = 4
# Tumbling is drawn in this many steps, from this many throws, so that its frames are soon all cached.
TUMBLE_STEPS = 12
TUMBLES = 2


class TrayView:
    def __init__(self, view: BoardView, names: Names, calm: Callable[[], bool]) -> None:
        self._calm = calm  # whether motion is reduced
        self._camera = view.camera
        self._playback = view.playback
        self._names = names
        self._stills = Stills()
        self._anchored: tuple[Tray, Anchor | None] | None = None

    def draw(self, ui: Ui, tray: Tray) -> None:
        """It takes no clicks, and grows away from its subject as dice are added."""
        groups = _that_fit(ui, tray.groups)
        chain_width = min(110, 17 * len(self._whole_chain(tray)))
        wanted = [_total_width(ui, groups), ui.text_width(tray.title, 14, "heading") + chain_width + 10]
        wanted += [min(300, ui.text_width(note, TEXT) + 2) for note in tray.notes]
        width = min(WIDEST - 2 * PADDING, max(wanted))
        title_height = max(20, ui.text_height(tray.title, width - chain_width - 6, 14, "heading"))
        height = (
            title_height + GROUP_HEIGHT + 4 + sum(ui.text_height(note, width, TEXT) for note in tray.notes)
        )
        box = self._place(ui, tray, width + 2 * PADDING, height + 2 * PADDING - 2)
        if (anchor := self._anchor(tray)) and self._playback.state.mech_at(anchor.subject):
            anchor.draw_plate(ui, box, palette.STEEL)
        else:
            ui.plate(box, palette.INK, palette.STEEL, width=2, cut=10)
        inside = endless(box.inset(PADDING, PADDING - 2))
        title = inside.cut_top(title_height, gap=2)
        if tray.right:
            mech, slot = self._playback.state.by_id[tray.right[0]], tray.right[1]
            at = title.cut_right(chain_width, gap=6).cut_top(20)
            draw_chain(ui, at, mech, slot, 16, left=self._playback.chain(mech, slot))
        ui.paragraph(endless(title), tray.title, size=14, weight="heading")
        row = inside.cut_top(GROUP_HEIGHT, gap=3)
        for place, group in enumerate(groups):
            self.draw_group(ui, row.cut_left(group_width(ui, group), gap=GAP), group, place)
        for note in tray.notes:
            ui.paragraph(inside, note, palette.STEEL_LIGHT, size=TEXT)

    def draw_group(self, ui: Ui, box: Box, group: DiceGroup, place: int = 0) -> None:
        looks = (group.title, group.note, group.verdict, group.colour, group.side)
        self._stills.paint(ui, place, box, looks, partial(_draw_captions, ui, box, group))
        row = box.centred(min(box.w - 8, len(group.dice) * (_die_size(group) + 2))).moved(0, 6)
        clock = self._playback.clock
        for number, (die, at) in enumerate(zip(group.dice, row.columns(len(group.dice)), strict=True)):
            if ui.painting and clock >= die.span.start:
                _draw_die(
                    ui, at, die, _die_size(group), die.span.progress(clock), number % TUMBLES, self._calm()
                )

    def _whole_chain(self, tray: Tray) -> tuple[int, ...]:
        if not tray.right:
            return ()
        return self._playback.state.by_id[tray.right[0]].loadout.parts[tray.right[1]].chain.dice

    def _anchor(self, tray: Tray) -> Anchor | None:
        if not self._anchored or self._anchored[0] is not tray:
            state, anchor = self._playback.state, None
            if cells := [state.by_id[each[0]].cell for each in (tray.right, tray.left) if each]:
                others = [mech.cell for mech in state.fighting]
                # Dice fall beside the subject, and words rise above it.
                near = [
                    cell
                    for cell in state.board.within(cells[0], 2)
                    if _is_by_or_over(state.board, cell, cells[0])
                ]
                anchor = Anchor(self._camera, cells[0], [cells[-1], *tray.cells, *near], others)
            self._anchored = tray, anchor
        return self._anchored[1]

    def _place(self, ui: Ui, tray: Tray, width: float, height: float) -> Box:
        view = Box(*(length / ui.scale for length in self._camera.view))
        anchor = self._anchor(tray)
        if not anchor:
            return view.centred(width, height)
        room, (x, y) = anchor.box(ui, WIDEST, USUAL_HEIGHT), anchor.subject_box(ui).centre
        box = Box.around((x, y), width, height).kept_in(room)
        box.y = room.bottom - height if room.bottom < y else room.y
        return box.kept_in(view)


def _is_by_or_over(board: Board, cell: Cell, subject: Cell) -> bool:
    (x, y), (subject_x, subject_y) = board.xy(cell), board.xy(subject)
    return abs(x - subject_x) <= 1 and subject_y - y in (0, 1)


def group_width(ui: Ui, group: DiceGroup) -> float:
    words = (
        ui.text_width(group.title, 12, "heading"),
        ui.text_width(group.note, 11),
        ui.text_width(group.verdict, 13, "bold"),
    )
    return min(
        WIDEST - 2 * PADDING,
        max(NARROWEST_GROUP, len(group.dice) * (_die_size(group) + 2) + 8, max(words) + 8),
    )


def _total_width(ui: Ui, groups: list[DiceGroup]) -> float:
    return sum(group_width(ui, group) + GAP for group in groups) - GAP


def _die_size(group: DiceGroup) -> float:
    return CROWDED_DIE if len(group.dice) > 2 else DIE


def _that_fit(ui: Ui, groups: list[DiceGroup]) -> list[DiceGroup]:
    """The first, which is the roll to hit, and then the latest."""
    kept = groups.copy()
    while len(kept) > 1 and _total_width(ui, kept) > WIDEST - 2 * PADDING:
        del kept[min(1, len(kept) - 2)]
    return kept


def _draw_captions(ui: Ui, box: Box, group: DiceGroup) -> None:
    ui.plate(
        box, palette.PANEL, palette.mix(palette.RAISED, group.colour, 0.5 if group.verdict else 0), cut=5
    )
    inside = box.inset(3, 3)
    colour = palette.TEXT if group.side is None else palette.SIDE_COLOURS[group.side]
    ui.heading(inside.cut_top(15), group.title, colour, size=12, align="centre")
    ui.label(inside.cut_top(13), group.note, palette.MUTED, size=11, align="centre")
    ui.label(inside.cut_bottom(16), group.verdict, group.colour, size=13, weight="bold", align="centre")


def _draw_die(ui: Ui, box: Box, die: ShownDie, size: float, progress: float, seed: int, calm: bool) -> None:
    if progress >= 1 or (calm and progress >= dice.LANDS):
        # A glow needs room, or its rays hide the captions.
        size *= 0.8 if die.state == "critical" else 1
        ui.image(box, dice.die(die.sides, ui.px(size), die.face, die.state))
    elif calm:
        ui.image(box, dice.die(die.sides, ui.px(size), state="lost"))
    else:
        stepped = int(progress * TUMBLE_STEPS) / TUMBLE_STEPS
        # Until it is about to land, nobody can read it, so every face shares the same frames.
        face = die.face if stepped > dice.LANDS - 0.15 else die.sides
        picture = dice.tumbling_die(die.sides, ui.px(size), face, stepped, seed)
        ui.image(box.moved(0, -dice.bounce(progress) * size * 0.4), picture)
