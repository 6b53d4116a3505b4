"""The battle as it is being shown: one of its frames, and whatever is in motion on top of that."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import pygame
from pygame import Vector2

from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.snapshot import Snapshot
from dicemech.game.battle.squad import Design, Slot
from dicemech.game.battle.state import State
from dicemech.game.ui import palette
from dicemech.game.ui.art import mechs
from dicemech.game.ui.art.dice import DieState
from dicemech.game.ui.art.mechs import Figure
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets.box import Point
from dicemech.rules import Chain

# A script changes the playback as it goes, and yields the seconds to wait before it goes on.
Script = Iterator[float]
MOST_NOTES = 4


@dataclass(frozen=True)
class Span:
    """A stretch of the playback's clock."""

    start: float
    seconds: float

    def progress(self, clock: float) -> float:
        return min(1, max(0, (clock - self.start) / self.seconds))

    def over(self, clock: float) -> bool:
        return clock >= self.start + self.seconds


@dataclass(frozen=True)
class Standing:
    """A mech as it is drawn."""

    figure: Figure
    rect: pygame.Rect

    @property
    def cell_size(self) -> float:
        return self.rect.width * 100 / mechs.mech_rect(pygame.Rect(0, 0, 100, 100), self.figure.scale).width

    def anchor(self, slot: str) -> Point:
        return mechs.anchor(self.figure, slot, self.rect)


@dataclass(frozen=True)
class Vfx:
    """It is painted on its mechs, wherever they are."""

    span: Span
    mechs: tuple[int, ...]
    paint: Callable[[pygame.Surface, list[Standing], float], None]


@dataclass(frozen=True)
class CellVfx:
    """It is painted on a cell."""

    span: Span
    cell: Cell
    paint: Callable[[pygame.Surface, pygame.Rect, float], None]


@dataclass(frozen=True)
class Pose:
    span: Span
    offset: Callable[[float], Vector2]  # in cells, from the progress


@dataclass(frozen=True)
class Callout:
    """A word that rises from a mech."""

    span: Span
    mech: int
    words: str
    colour: Colour


@dataclass(frozen=True)
class Banner:
    span: Span
    title: str
    note: str
    side: int | None


@dataclass
class ShownDie:
    sides: int
    face: int
    span: Span
    state: DieState = "normal"


@dataclass
class DiceGroup:
    """One group of dice in the tray."""

    title: str
    note: str = ""
    dice: list[ShownDie] = field(default_factory=list)
    verdict: str = ""
    colour: Colour = palette.TEXT
    side: int | None = None

    def judge(self, verdict: str, colour: Colour) -> None:
        self.verdict, self.colour = verdict, colour


@dataclass
class Tray:
    """The dice of one action, the part that acts, and the part that it is done to."""

    title: str
    left: tuple[int, Slot] | None = None
    right: tuple[int, Slot] | None = None
    notes: list[str] = field(default_factory=list)  # why the dice are what they are
    groups: list[DiceGroup] = field(default_factory=list)
    cells: tuple[Cell, ...] = ()  # those that it should not cover

    def explain(self, note: str) -> None:
        if note and note not in self.notes:
            self.notes = [*self.notes, note][-MOST_NOTES:]


class Playback:
    """`state` is only ever replaced. Ask `chain`, `cell` and `order` for what may be between two frames."""

    def __init__(self, setup: Setup, frame: Snapshot) -> None:
        self.frame = frame
        self.state = State(setup, frame)
        # These last until the next frame.
        self.chains: dict[tuple[int, Slot], Chain] = {}  # as their dice fall, one by one
        self.cells: dict[int, Cell] = {}  # of mechs that are part-way along a path
        self.order_hidden = False
        self.cargo_in_flight: Cell | None = None  # from this cell, where it is not drawn
        self.clock = 0.0
        self.facing_left: dict[int, bool] = {}
        self.tray: Tray | None = None
        self.last_tray: Tray | None = None
        self._reading: Span | None = None  # while the last tray stays up, holding nothing back
        self.camera_focus: tuple[Cell, ...] = ()  # the cells that a camera should turn to
        self.vfx: list[Vfx] = []
        self.cell_vfx: list[CellVfx] = []
        self.callouts: list[Callout] = []
        self.poses: dict[int, Pose] = {}
        self.banner: Banner | None = None
        self.muted = False
        self._script: Script | None = None
        self._wakes = 0.0
        self.cut_to(frame)

    def cut_to(self, frame: Snapshot) -> None:
        """Drop whatever is playing, and show this frame."""
        self._script = self.tray = self.last_tray = None
        self._clear()
        self.show(frame)
        board = self.state.board
        for mech in self.state.mechs.values():
            self.facing_left.setdefault(mech.id, 2 * board.xy(mech.cell)[0] >= board.width)

    def show(self, frame: Snapshot) -> None:
        self.chains, self.cells, self.order_hidden, self.cargo_in_flight = {}, {}, False, None
        if frame != self.frame:
            self.frame, self.state = frame, State(self.state.setup, frame)

    def chain(self, mech: Mech, slot: Slot) -> Chain:
        return self.chains.get((mech.id, slot), mech.chain(slot))

    def chains_of(self, mech: Mech) -> tuple[Chain, ...]:
        return tuple(self.chain(mech, slot) for slot in mech.parts) if self.chains else mech.chains

    def cell(self, mech: Mech) -> Cell:
        return self.cells.get(mech.id, mech.cell)

    @property
    def order(self) -> tuple[int, ...]:
        return () if self.order_hidden else self.state.turn.order

    @property
    def to_act(self) -> int | None:
        """None until the order is known, and once the battle is over."""
        turn = self.state.turn
        return turn.to_act if self.order and not turn.outcome else None

    @property
    def shown_tray(self) -> Tray | None:
        return self.tray or (self.last_tray if self._reading else None)

    def close_tray(self, seconds: float) -> None:
        """It stays in view for this long, while the battle goes on."""
        if self.tray:
            self.last_tray, self.tray, self._reading = self.tray, None, self.span(seconds)

    def play(self, script: Script) -> None:
        self._script, self._wakes = script, self.clock
        self.advance(0)

    @property
    def busy(self) -> bool:
        """A script is playing, and the next action must wait."""
        return self._script is not None

    @property
    def moving(self) -> bool:
        in_motion = self.vfx, self.cell_vfx, self.callouts, self.poses, self.banner, self._reading
        return self.busy or any(in_motion)

    def advance(self, seconds: float) -> None:
        until = self.clock + seconds
        while self._script is not None and self._wakes <= until:
            self.clock = self._wakes
            wait = next(self._script, None)
            if wait is None:
                self._script = None
            else:
                self._wakes += wait
        self.clock = until
        self.vfx = [effect for effect in self.vfx if not effect.span.over(until)]
        self.cell_vfx = [effect for effect in self.cell_vfx if not effect.span.over(until)]
        self.callouts = [callout for callout in self.callouts if not callout.span.over(until)]
        if self._reading and self._reading.over(until):
            self._reading = None
        self.poses = {mech: pose for mech, pose in self.poses.items() if not pose.span.over(until)}
        if self.banner and self.banner.span.over(until):
            self.banner = None

    def skip(self) -> None:
        """Go silently to the end of the script."""
        self.muted = True
        while self.busy:
            self.advance(self._wakes - self.clock + 1)
        self.muted = False
        self._clear()

    def span(self, seconds: float, delay: float = 0) -> Span:
        return Span(self.clock + delay, seconds)

    def face(self, mech: Mech, towards: Cell) -> None:
        x, other_x = (self.state.board.xy(cell)[0] for cell in (mech.cell, towards))
        if x != other_x:
            self.facing_left[mech.id] = other_x < x

    def figure(self, mech: Mech, facing_left: bool | None = None) -> Figure:
        facing_left = self.facing_left[mech.id] if facing_left is None else facing_left
        return _figure(mech.design, self.chains_of(mech), mech.side, facing_left, self._is_heap(mech))

    def _is_heap(self, mech: Mech) -> bool:
        """A side that withdraws stays standing, unless others fight on and may walk on its cells."""
        withdrew = mech.chain("core") and all(mech.cockpit.stats[:2]) and mech.parts_left.disarmed
        return mech.status.wrecked and not (withdrew and len(set(self.state.setup.teams)) == 2)

    def offset(self, mech: Mech) -> Vector2:
        pose = self.poses.get(mech.id)
        return pose.offset(pose.span.progress(self.clock)) if pose else Vector2()

    def paint_vfx(self, surface: pygame.Surface, places: dict[int, Standing]) -> None:
        for effect in self.vfx:
            if effect.span.start < self.clock:
                standing = [places[mech] for mech in effect.mechs]
                effect.paint(surface, standing, effect.span.progress(self.clock))

    def _clear(self) -> None:
        self.vfx, self.cell_vfx, self.callouts, self.poses = [], [], [], {}
        self.banner = self._reading = None


@lru_cache(maxsize=256)
def _figure(design: Design, chains: tuple[Chain, ...], side: int, facing_left: bool, out: bool) -> Figure:
    left = dict(zip(design.parts, chains, strict=True))
    return Figure.of_design(design, side, left, facing_left=facing_left, out=out)
