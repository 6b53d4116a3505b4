"""The row along the top: the round, the order of sides, the prompt and the view's buttons."""

import pygame

from dicemech.game.battle.objective import team_objectives
from dicemech.game.narration.objectives import last_round
from dicemech.game.ui import palette
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.widgets import Box, Ui

from .board_view import BoardView
from .fitting import draw_fitted
from .playback import Playback

ZOOMS = (
    ("out", "minus", -1, (pygame.K_MINUS, pygame.K_KP_MINUS)),
    ("in", "plus", 1, (pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS)),
)


def draw_round(ui: Ui, bar: Box, playback: Playback) -> None:
    """Cut from the left of the bar. It is always as wide, so that the prompt stays put."""
    state = playback.state
    timed = any(each.deadline() for each in team_objectives(state.setup))
    box = bar.cut_left(176 + 30 * len(state.setup.sides) + 16 * timed, gap=8)
    title = f"Round {state.turn.round or 1}"  # Deployment comes before the first round begins.
    ui.heading(box.cut_left(ui.text_width(title, 19, "heading"), gap=4), title, size=19)
    limit, colour = f"of {last_round(state)}", palette.ACCENT if timed else palette.MUTED
    ui.label(box.cut_left(ui.text_width(limit, 13), gap=2).moved(0, 2), limit, colour, size=13)
    if timed:
        ui.icon(box.cut_left(13).moved(0, 2), "hourglass", colour)
    box.cut_left(10)
    if playback.order:
        ui.label(box.cut_left(38).moved(0, 2), "Order", palette.MUTED, size=13)
    for place, side in enumerate(playback.order):
        if place:
            ui.icon(box.cut_left(10), "chevron_right", palette.MUTED)
        ui.image(box.cut_left(20), emblem(side, ui.px(18)))


def draw_zoom_buttons(ui: Ui, box: Box, view: BoardView) -> None:
    camera = view.camera
    for way, icon, steps, (key, *others) in ZOOMS:
        clicked = ui.button(f"zoom_{way}", box.cut_left(28, gap=3), icon=icon, key=key, tip=f"Zoom {way}")
        if clicked or ui.pressed(*others):
            camera.zoom(steps, camera.rect(view.cursor).center if ui.keyboard else None)
    if ui.button("zoom_fit", box.cut_left(28, gap=3), icon="fit", key=pygame.K_0, tip="Usual view"):
        camera.reset()


def draw_prompt(ui: Ui, bar: Box, side: int | None, title: str, hint: str = "") -> None:
    """Who is to act, and what they should do."""
    if not ui.painting:
        return
    colour = palette.STEEL if side is None else palette.SIDE_COLOURS[side]
    ui.plate(bar, palette.mix(palette.INK, colour, 0.2), colour, cut=6)
    box = bar.inset(8, 0)
    if side is not None:
        ui.image(box.cut_left(18, gap=6), emblem(side, ui.px(18)))
    width = min(box.w * 0.4 if hint else box.w, ui.text_width(title, 16, "heading") + 1)
    draw_fitted(
        ui, box.cut_left(width, gap=12), title, palette.lighten(colour, 0.45), size=16, weight="heading"
    )
    draw_fitted(ui, box, hint, size=14, weight="medium")
