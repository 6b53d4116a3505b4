"""The window, its stack of scenes, and the loop that feeds and paints them."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Protocol

import msgspec
import pygame

from dicemech.game.errors import InputError
from dicemech.game.ui import palette
from dicemech.game.ui.quiet import standard_error_muted
from dicemech.game.ui.routes import Route
from dicemech.game.ui.settings import SETTINGS, Settings, load_settings
from dicemech.game.ui.sound import Sound
from dicemech.game.ui.widgets import Ui
from dicemech.game.ui.widgets.interaction import INPUT_EVENTS
from dicemech.game.ui.widgets.keys import is_command
from dicemech.game.ui.widgets.toasts import Toasts, Tone

# Every scene must fit this many logical units, and never gets fewer.
LEAST_ROOM = (1280, 720)
# What a large 16:9 window offers at a UI scale of 100%. At 125% it offers LEAST_ROOM.
USUAL_ROOM = (1600, 900)
SMALLEST_WINDOW = (960, 540)
FRAMES_A_SECOND = 60
NAP_MILLISECONDS = 200
LONGEST_STEP = 0.25
DIMMING = 185
REPEATING_KEYS = {
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN),
    *(pygame.K_TAB, pygame.K_BACKSPACE, pygame.K_DELETE),
}


def scale_for(size: tuple[int, int], ui_scale: int, density: float) -> float:
    """Pixels to a logical unit, never so many that less than LEAST_ROOM fits. `size` is in pixels."""
    largest = min(size[0] / LEAST_ROOM[0], size[1] / LEAST_ROOM[1])
    usual = max(min(largest, density), largest * LEAST_ROOM[0] / USUAL_ROOM[0])
    return min(largest, usual * ui_scale / 100)


def require_display() -> None:
    no_display = InputError(
        "There is no display to open a window on. To run battles without one, use `dicemech sim`."
    )
    # Without this, Windows ignores `allow_high_dpi` and stretches the picture. Other systems ignore it.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    try:
        with standard_error_muted():
            pygame.display.init()
    except pygame.error as error:
        raise no_display from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy", "evdev") and driver != os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise no_display
    if driver == "x11":
        # Shared memory is quicker than an OpenGL texture, and many times so where OpenGL is emulated.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _desktop_points() -> tuple[float, float]:
    width, height = pygame.display.get_desktop_sizes()[0]
    if pygame.display.get_driver() != "windows":
        return width, height
    # There SDL gives the desktop in pixels, and only a window can tell how many make a point.
    probe = pygame.Window(size=SMALLEST_WINDOW, hidden=True, allow_high_dpi=True)
    density = probe.get_surface().width / probe.size[0]
    probe.destroy()
    return width / density, height / density


def _opening_size(remembered: tuple[int, int] | None) -> tuple[int, int]:
    width, height = _desktop_points()
    if remembered:  # The desktop may have shrunk since.
        return (
            max(SMALLEST_WINDOW[0], min(remembered[0], int(width))),
            max(SMALLEST_WINDOW[1], min(remembered[1], int(height))),
        )
    sizes = ((2560, 1440), (1920, 1080), (1600, 900), LEAST_ROOM)
    # Leave a margin for the title bar and the desktop's own panels.
    return next((size for size in sizes if size[0] <= width and size[1] + 48 <= height), SMALLEST_WINDOW)


def _around(hole: pygame.Rect, whole: pygame.Rect) -> list[pygame.Rect]:
    return [
        pygame.Rect(0, 0, whole.w, hole.top),
        pygame.Rect(0, hole.top, hole.left, hole.h),
        pygame.Rect(hole.right, hole.top, whole.w - hole.right, hole.h),
        pygame.Rect(0, hole.bottom, whole.w, whole.h - hole.bottom),
    ]


class SceneLike(Protocol):
    """What the app needs of a scene. `Scene`, which needs the app in turn, explains each."""

    overlay: bool
    ui: Ui
    covered: pygame.Rect

    @property
    def animating(self) -> bool: ...
    @property
    def working(self) -> bool: ...
    def draw(self, ui: Ui) -> None: ...
    def update(self, dt: float) -> None: ...
    def handle(self, event: pygame.Event) -> bool: ...
    def back(self) -> None: ...
    def enter(self) -> None: ...
    def leave(self) -> None: ...
    def dropped(self, path: Path) -> None: ...
    def content_changed(self) -> None: ...
    def close_window(self) -> None: ...


class App:
    """Open one, push a route or a scene, and `run()`. Raises InputError if there is no display."""

    def __init__(
        self,
        scene_for: Callable[["App", Route], SceneLike],
        size: tuple[int, int] | None = None,
        unseen: Settings | None = None,
    ) -> None:
        """With settings for being `unseen` it is silent, may be any size, and leaves the player's alone."""
        self._scene_for = scene_for
        require_display()
        self.toasts = Toasts()
        self.settings = Settings()
        try:
            self.settings = unseen or load_settings()
        except InputError as error:
            self.toast(f"{error} The default settings are in use.", "danger")
        self._stored_settings = self.settings

        size = size or _opening_size(self.settings.window)
        self.window = pygame.Window("Dicemech", size, resizable=True, allow_high_dpi=True)
        self._opened_at = self._windowed_size = self.window.size
        self.window.minimum_size = size if unseen else SMALLEST_WINDOW
        pygame.key.set_repeat(350, 45)
        self.sound = Sound(silent=unseen is not None)
        self.scenes: list[SceneLike] = []
        self._dirty = True
        self._backdrop: pygame.Surface | None = None
        self._keys_down: set[int] = set()
        self._shortcut: int | None = None  # The last key, unless it was pressed to type.
        self._pointer: tuple[float, float] | None = None
        self._keyboard = False
        self._painted_as = (self.surface.size, 0.0)
        self._apply_settings(Settings())

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """Pixels to each of the desktop's points, in which the window and the mouse are measured."""
        return self.surface.width / self.window.size[0]

    @property
    def scale(self) -> float:
        return scale_for(self.surface.size, self.settings.ui_scale, self.density)

    @property
    def scene(self) -> SceneLike:
        return self.scenes[-1]

    @property
    def running(self) -> bool:
        return bool(self.scenes)

    @property
    def idle(self) -> bool:
        """Nothing on screen will change until the player acts or a toast fades."""
        return not self.running or not (self._dirty or self.scene.animating or self.scene.working)

    def push(self, place: Route | SceneLike) -> None:
        self._restack([*self.scenes, self._scene_at(place)])

    def pop(self) -> None:
        self._restack(self.scenes[:-1])

    def replace(self, place: Route | SceneLike) -> None:
        """Swap the top scene for another."""
        self._restack([*self.scenes[:-1], self._scene_at(place)])

    def reset(self, *places: Route | SceneLike) -> None:
        """Swap the whole stack."""
        self._restack([self._scene_at(place) for place in places])

    def quit(self) -> None:
        self._restack([])

    def redraw(self) -> None:
        self._dirty = True

    def toast(self, message: str, tone: Tone = "info") -> None:
        """Show a passing note that does not interrupt play."""
        self.toasts.add(message, tone)
        self.redraw()

    def change_settings(self, **changes: Any) -> None:
        """Apply the changes at once. They are stored when no drag is under way."""
        before = self.settings
        self.settings = msgspec.structs.replace(before, **changes)
        self._apply_settings(before)

    def run(self) -> None:
        """Play until the last scene is gone, then close the window."""
        clock = pygame.Clock()
        painted = True
        try:
            while self.running:
                woken_by = [pygame.event.wait(NAP_MILLISECONDS)] if self.idle and not painted else []
                dt = min(clock.tick(FRAMES_A_SECOND) / 1000, LONGEST_STEP)
                painted = self.step([*woken_by, *pygame.event.get()], dt)
        finally:
            self.close()

    def close(self) -> None:
        self.quit()
        if self._windowed_size != self._opened_at:
            self.change_settings(window=self._windowed_size)
        self._store_settings()
        self.sound.close()
        self.window.destroy()

    def step(self, events: Iterable[pygame.Event], dt: float) -> bool:
        """One frame: let `dt` seconds pass, take each event in turn, and paint if need be. True if it did."""
        if not self.running:
            return False
        if self.toasts.age(dt) or self.scene.animating:
            self.redraw()
        self.sound.update()
        self.scene.update(dt)
        if self._painted_as != (self.surface.size, self.scale):
            self.redraw()
        for event in events:
            if self.running:
                self._take(event)
        if not self.running or not (self._dirty or self.scene.animating):
            return False
        if not self.scene.ui.dragging:
            self._store_settings()
        self._paint()
        return True

    def _scene_at(self, place: Route | SceneLike) -> SceneLike:
        return self._scene_for(self, place) if isinstance(place, Route) else place

    def _restack(self, scenes: list[SceneLike]) -> None:
        before, self.scenes = self.scenes, scenes
        for scene in reversed(before):
            scene.ui.let_go()
            if scene not in scenes:
                scene.leave()
        self._backdrop = None
        self.redraw()
        if scenes:
            self.scene.ui.pointer = self._pointer
            self.scene.ui.keyboard = self._keyboard
            self.scene.enter()

    def _apply_settings(self, before: Settings) -> None:
        self.sound.volume = self.settings.volume / 100
        self.sound.music_volume = self.settings.music / 100
        if self.settings.full_screen and not before.full_screen:
            self.window.set_fullscreen(desktop=True)
        elif before.full_screen and not self.settings.full_screen:
            self.window.set_windowed()
        self.redraw()

    def _store_settings(self) -> None:
        if self.settings == self._stored_settings:
            return
        self._stored_settings = self.settings
        try:
            SETTINGS.write(self.settings)
        except InputError as error:
            self.toast(f"The settings could not be saved, and will last until you quit. {error}", "danger")

    def _take(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self.scene.close_window()
        elif event.type == pygame.DROPFILE:
            self.scene.dropped(Path(event.file))
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._keys_down.clear()
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            if not self.settings.full_screen:
                self._windowed_size = self.window.size
            self.redraw()
        elif event.type == pygame.KEYDOWN:
            self._take_key(event)
        elif event.type == pygame.TEXTINPUT and self._shortcut in self._keys_down:
            pass  # A shortcut must not also type its letter, say in the field that it opens.
        elif event.type in INPUT_EVENTS:
            self._give_to_scene(event)

    def _take_key(self, event: pygame.Event) -> None:
        # A held Enter must not answer one prompt after another.
        if event.key in self._keys_down and event.key not in REPEATING_KEYS:
            return
        self._keys_down.add(event.key)
        self._shortcut = None
        if event.key == pygame.K_F11:
            self.change_settings(full_screen=not self.settings.full_screen)
        else:
            self._give_to_scene(event)

    def _give_to_scene(self, event: pygame.Event) -> None:
        """Each event meets a fresh layout and gets a pass of its own, so none is lost or misdirected."""
        scene, ui = self.scene, self.scene.ui
        self.redraw()
        if hasattr(event, "pos"):
            self._pointer = (event.pos[0] * self.density, event.pos[1] * self.density)
        elif event.type == pygame.WINDOWLEAVE and not ui.dragging:
            self._pointer = None
        if scene.handle(event):
            return
        if event.type == pygame.MOUSEMOTION and not ui.dragging:
            ui.feed(event, self._pointer)
            self._keyboard = False
            return
        self._pass(scene, painting=False)
        if event.type == pygame.KEYDOWN and (is_command(event.mod) or not ui.typing):
            self._shortcut = event.key
        ui.feed(event, self._pointer)
        self._keyboard = ui.keyboard
        if self._pass(scene, painting=False) == pygame.K_ESCAPE and self.scenes[-1:] == [scene]:
            scene.back()

    def _pass(self, scene: SceneLike, painting: bool, frozen: bool = False) -> int | None:
        """Run the scene's `draw` once. Returns the key that was pressed, if nothing took it."""
        scene.ui.begin(self.surface, self.scale, painting, frozen)
        scene.draw(scene.ui)
        return scene.ui.end()

    def _paint(self) -> None:
        if self._painted_as != (self.surface.size, self.scale):
            self._painted_as = (self.surface.size, self.scale)
            self._backdrop = None
            for each in self.scenes:
                each.covered = pygame.Rect()
        self._dirty = False
        scene = self.scene
        self.surface.set_clip(None)
        if self._backdrop is None:
            self._paint_backdrop()
        else:
            self.surface.blit(self._backdrop)
        self._pass(scene, painting=True)
        self.toasts.draw(scene.ui)
        self._dirty |= scene.ui.unsettled
        self.window.flip()

    def _paint_backdrop(self) -> None:
        for band in _around(self.scene.covered, self.surface.get_rect()):
            self.surface.fill(palette.BACKDROP, band)
        if not self.scene.overlay:
            return
        veil = pygame.Surface(self.surface.size)
        veil.fill(palette.INK)
        veil.set_alpha(DIMMING)
        lowest = max((index for index, scene in enumerate(self.scenes) if not scene.overlay), default=0)
        for scene in self.scenes[lowest:-1]:
            self._pass(scene, painting=True, frozen=True)
            self.surface.blit(veil)
        self._backdrop = self.surface.copy()
