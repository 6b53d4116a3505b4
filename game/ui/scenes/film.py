"""A stretch of a battle as the window shows it, frame by frame, with no display and no controls."""

import os
from collections.abc import Iterator
from contextlib import closing

import pygame

from dicemech.game.content.saves import Save
from dicemech.game.ui import routes
from dicemech.game.ui.app import App
from dicemech.game.ui.art.title import logo
from dicemech.game.ui.disarming import ending_words
from dicemech.game.ui.settings import Settings, Speed
from dicemech.game.ui.widgets import Box, Ui

from .battle.hover_info import HoverInfo
from .battle.layout import Layout
from .battle.playback import Tray
from .battle.top_bar import draw_prompt
from .replay import ReplayScene


class FilmScene(ReplayScene):
    """Plays from after step `start` until step `end` is over."""

    def __init__(self, app: App, save: Save, start: int, end: int) -> None:
        super().__init__(app, save, step=start)
        self._last = end
        self.playing = start < end

    @property
    def shown_tray(self) -> Tray | None:
        """The last frame shows the whole board, unlike a paused replay."""
        return self.playback.shown_tray

    def draw_panel(self, ui: Ui, layout: Layout) -> None:
        state = self.playback.state
        if outcome := state.turn.outcome:
            title = "A draw" if outcome.winner is None else f"{self.names.team(outcome.winner)} wins"
            draw_prompt(ui, layout.bar, outcome.winner, title, ending_words(outcome, self.steps_shown()))
        elif (side := self.playback.to_act) is not None:
            draw_prompt(ui, layout.bar, side, self.names.sides[side], state.setup.sides[side].squad.name)
        if state.active:
            self.cards.draw(ui, layout.dock, state.active)

    def draw_buttons(self, ui: Ui, box: Box) -> None:
        if ui.painting:
            ui.image(box, logo(ui.px(box.h)))

    def info(self, attended: str | None) -> HoverInfo:
        return HoverInfo()


def film(
    save: Save, start: int, end: int, size: tuple[int, int], speed: Speed, seconds: float, every: int = 1
) -> Iterator[pygame.Surface]:
    """A frame each so many `seconds`, of which only `every` so many are painted. Each is the same surface."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with closing(App(_no_route, size, Settings(speed=speed))) as app:
        scene = FilmScene(app, save, start, end)
        app.push(scene)
        app.step([], 0)
        yield app.surface
        while scene.animating:
            for _ in range(every):
                scene.update(seconds)
            app.redraw()
            app.step([], 0)
            yield app.surface


def _no_route(app: App, route: routes.Route) -> FilmScene:
    raise AssertionError(f"a film takes no input, so it cannot lead to {route}")
