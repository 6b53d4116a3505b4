"""The dice tray: each roll of an action in turn, between close-ups of the mechs involved."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.narration import Names
from dicemech.game.ui import palette
from dicemech.game.ui.art import dice, mechs
from dicemech.game.ui.widgets import Box, Ui

from .chains import Hollows, draw_chain, draw_falls
from .playback import DiceGroup, Playback, ShownDie, Standing
from .stills import Stills

CLOSE_UP_WIDTH = 136
PORTRAIT = 148
DIE_SIZES = (60, 48, 38)
LARGEST_GLOWING_DIE = 48  # or its rays hide the captions
NARROWEST_THROW = 92
GAP = 6
MOST_PREPARED = 16
# Tumbling is drawn in this many steps, from this many throws, so that its frames are soon all cached.
TUMBLE_STEPS = 16
TUMBLES = 2


class TrayView:
    def __init__(self, playback: Playback, names: Names, calm: Callable[[], bool]) -> None:
        self._calm = calm  # whether motion is reduced
        self._show = playback
        self._names = names
        self._stills = Stills()
        self._hollows: dict[bool, Hollows] = {}
        self._prepared = False

    def prepare(self, ui: Ui) -> None:
        """Draw the close-ups as the battle opens, or each would stall a frame of its first attack."""
        if not self._prepared:
            self._prepared = True
            for mech in islice(self._show.state.mechs.values(), MOST_PREPARED):
                mechs.mech(self._show.figure(mech, facing_left=False), ui.px(PORTRAIT), None)

    def draw(self, ui: Ui, box: Box, *, spare: float = 0) -> Box:
        """Returns the `spare` width beside the dice, for a prompt."""
        playback, tray, room = self._show, self._show.tray, box.copy()
        assert tray
        left, right = room.cut_left(CLOSE_UP_WIDTH, gap=GAP), room.cut_right(CLOSE_UP_WIDTH, gap=GAP)
        _draw_title(ui, room.cut_top(24, gap=4), tray.title, tray.note)
        prompt = room.cut_right(spare, gap=GAP if spare else 0)
        if not ui.painting:
            return prompt

        places: dict[int, Standing] = {}
        for actor, at in ((tray.left, left), (tray.right, right)):
            if actor:
                mech = playback.state.mechs[actor[0]]
                places[mech.id] = self.close_up(ui, at, mech, actor[1], facing_left=at is right)
        groups, size = _fitting(tray.groups[:1] if spare else tray.groups, room.w)
        if not tray.right:
            room = room.centred(min(room.w, _total_width(groups, size)))
        for place, group in enumerate(groups):
            self._draw_throw(
                ui, room.cut_left(room.w if spare else _width(group, size), gap=GAP), place, group, size
            )
        with ui.clipped(box):
            playback.paint_vfx(ui.surface, places)
        return prompt

    def close_up(self, ui: Ui, box: Box, mech: Mech, slot: Slot | None, *, facing_left: bool) -> Standing:
        """A mech and one part's chain. A target faces left, with that part picked out."""
        colour, figure = palette.SIDE_COLOURS[mech.side], self._show.figure(mech, facing_left)
        size, frame = ui.px(PORTRAIT), ui.pixels(box)
        roomy = box.h > PORTRAIT
        rect = frame.move_to(
            size=(size, size), centerx=frame.centerx, bottom=frame.bottom - ui.px(28 if roomy else -10)
        )
        rect.x += round(self._show.offset(mech).x * size * 0.3)

        aimed_at = facing_left and slot and self._show.chain(mech, slot)

        def draw() -> None:
            ui.plate(box, palette.mix(palette.INK, colour, 0.16), palette.mix(palette.INK, colour, 0.45))
            with ui.clipped(box.inset(1)):
                ui.surface.blit(mechs.mech(figure, size, slot if aimed_at else None), rect)
            inside = box.inset(6, 4)
            if roomy:
                ui.label(
                    inside.cut_top(18),
                    self._names.short(mech.id),
                    colour,
                    size=14,
                    weight="bold",
                    align="centre",
                )
            if slot and roomy:
                self._hollows[facing_left] = draw_chain(
                    ui, inside.cut_bottom(22), mech, slot, 21, left=self._show.chain(mech, slot), centred=True
                )
                ui.label(
                    inside.cut_bottom(17),
                    self._names.part(mech.id, slot),
                    size=13,
                    weight="medium",
                    align="centre",
                )

        self._stills.paint(
            ui,
            f"close-up {facing_left}",
            box,
            (mech.id, self._show.chains_of(mech), slot, figure, rect),
            draw,
        )
        if slot and roomy and ui.painting:
            draw_falls(ui, self._show, mech, slot, self._hollows[facing_left])
        return Standing(figure, rect)

    def _draw_throw(self, ui: Ui, box: Box, place: int, group: DiceGroup, size: float) -> None:
        looks = (group.title, group.note, group.verdict, group.colour, group.soaked, group.side)
        self._stills.paint(ui, place, box, looks, partial(_draw_captions, ui, box, group))
        row = box.centred(min(box.w - 8, len(group.dice) * (size + 2))).moved(0, -1 if group.soaked else 6)
        clock = self._show.clock
        if any(die.state == "critical" for die in group.dice):
            size = min(size, LARGEST_GLOWING_DIE)
        for number, (die, at) in enumerate(zip(group.dice, row.columns(len(group.dice)), strict=True)):
            if clock >= die.span.start:
                _draw_die(ui, at, die, size, die.span.progress(clock), number % TUMBLES, self._calm())


def _draw_title(ui: Ui, box: Box, title: str, note: str) -> None:
    title_width = ui.text_width(title, 16, "heading")
    if note and title_width + 10 + ui.text_width(note, 12) > box.w:
        # The close-ups name both parts anyway.
        ui.label(box, note, palette.STEEL_LIGHT, size=14, align="centre", smallest=11)
        return
    row = box.centred(min(box.w, title_width + 10 + ui.text_width(note, 14)))
    ui.heading(row.cut_left(title_width, gap=10), title, size=16)
    ui.label(row, note, palette.STEEL_LIGHT, size=14, smallest=12)


def _width(group: DiceGroup, size: float) -> float:
    return max(NARROWEST_THROW, len(group.dice) * (size + 2) + 16)


def _total_width(groups: list[DiceGroup], size: float) -> float:
    return sum(_width(group, size) + GAP for group in groups) - GAP


def _fitting(groups: list[DiceGroup], width: float) -> tuple[list[DiceGroup], float]:
    """The latest throws that fit, and the size of their dice."""
    for first in range(len(groups)):
        for size in DIE_SIZES:
            if _total_width(groups[first:], size) <= width:
                return groups[first:], size
    return groups[-1:], DIE_SIZES[-1]


def _draw_captions(ui: Ui, box: Box, group: DiceGroup) -> None:
    ui.plate(box, palette.INK, palette.mix(palette.RAISED, group.colour, 0.4 if group.verdict else 0))
    inside = box.inset(4, 6)
    colour = palette.TEXT if group.side is None else palette.SIDE_COLOURS[group.side]
    ui.heading(inside.cut_top(20), group.title, colour, size=15, align="centre")
    ui.label(inside.cut_top(16), group.note, palette.MUTED, size=13, align="centre", smallest=10)
    ui.label(inside.cut_bottom(22), group.verdict, group.colour, size=16, weight="bold", align="centre")
    if group.soaked:
        soaked, damage = group.soaked
        meter = inside.cut_bottom(16).inset(4, 0)
        ui.meter(meter, soaked / damage, palette.STEEL_DARK)
        ui.label(meter, f"{soaked} of {damage}", size=12, weight="bold", align="centre")


def _draw_die(ui: Ui, box: Box, die: ShownDie, size: float, progress: float, seed: int, calm: bool) -> None:
    if progress >= 1 or (calm and progress >= dice.LANDS):
        ui.image(box, dice.die(die.sides, ui.px(size), die.face, die.state))
    elif calm:
        ui.image(box, dice.die(die.sides, ui.px(size), state="lost"))
    else:
        stepped = int(progress * TUMBLE_STEPS) / TUMBLE_STEPS
        # Until it is about to land, nobody can read it, so every face shares the same frames.
        face = die.face if stepped > dice.LANDS - 0.15 else die.sides
        picture = dice.tumbling_die(die.sides, ui.px(size), face, stepped, seed)
        ui.image(box.moved(0, -dice.bounce(progress) * size * 0.5), picture)
