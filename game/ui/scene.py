"""What a screen must provide to the app."""

from pathlib import Path

import pygame

from dicemech.game.ui import routes
from dicemech.game.ui.app import App
from dicemech.game.ui.widgets import Ui


class Scene:
    """One screen. Only the top scene of the app's stack is updated or hears input."""

    # An overlay is drawn over a dimmed, frozen picture of the scenes beneath it.
    overlay = False

    def __init__(self, app: App) -> None:
        self.app = app
        self.ui = Ui(app.sound.play)
        # Pixels that the app need not clear, because the scene paints or clears every one of them.
        self.covered = pygame.Rect()

    def draw(self, ui: Ui) -> None:
        """Declare every widget and act on those that answer.

        This runs several times a frame, mostly with `ui.painting` off, so keep it cheap, and change
        state only when a widget answers. It must fit 1280x720 logical units; `ui.screen` is often larger.
        """
        raise NotImplementedError

    @property
    def animating(self) -> bool:
        """While true, the app updates and paints every frame instead of sleeping."""
        return False

    @property
    def working(self) -> bool:
        """While true, the app updates every frame, but paints only when something changes."""
        return False

    def update(self, dt: float) -> None:
        """`dt` seconds have passed. Unless animating, call `app.redraw()` to show a change."""

    def handle(self, event: pygame.Event) -> bool:
        """See a raw input event before the widgets. Return True to swallow it, say to skip an animation."""
        return False

    def back(self) -> None:
        """Escape was pressed, and no widget wanted it."""
        if len(self.app.scenes) > 1:
            self.app.pop()

    def enter(self) -> None:
        """This scene has become the top one, for the first time or again."""

    def leave(self) -> None:
        """This scene is off the stack for good."""

    def dropped(self, path: Path) -> None:
        """A file or a folder was dropped on the window."""
        self.app.push(routes.AddPack(path))

    def content_changed(self) -> None:
        """A pack was added while this scene was on the stack, so what it lists may be out of date."""

    def close_window(self) -> None:
        """The window's close button was pressed. A scene with unsaved work can ask first."""
        if self.overlay and len(self.app.scenes) > 1:
            self.app.pop()
            self.app.scene.close_window()
        else:
            self.app.quit()
