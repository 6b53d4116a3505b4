"""A battle's opening position in one picture. It needs no display."""

import pygame

from dicemech.game.battle.board import Cell
from dicemech.game.battle.components import Cargo, Position
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import Setup
from dicemech.game.content.tiled import MapPicture
from dicemech.game.narration.sites import sites
from dicemech.game.ui.art import icons, mechs
from dicemech.game.ui.art.map_picture import ground_picture
from dicemech.game.ui.art.sites import paint_sites, signs

# Cell sizes in pixels, below which a mech is only its emblem, and places go unnamed.
SMALLEST_MECH = 14
SMALLEST_SIGNS = 26


def scenario_picture(setup: Setup, art: MapPicture, room: tuple[int, int]) -> pygame.Surface:
    """As large as fits in `room` with whole pixels to a cell. It is slow, so keep it."""
    board, state = setup.board, Battle(setup).state
    fit = min(room[0] / board.width, room[1] / board.height)
    size = max(1, int(fit))

    def rect_of(cell: Cell) -> pygame.Rect:
        x, y = board.xy(cell)
        return pygame.Rect(x * size, y * size, size, size)

    picture = ground_picture(board, art, size)
    paint_sites(picture, board, rect_of, sites(state))
    cargo = [at.cell for _, _, at in state.world.query(Cargo, Position)]
    for rect in (mechs.cargo_rect(rect_of(cell)) for cell in cargo):
        picture.blit(mechs.cargo(rect.w), rect)
    for mech in sorted(state.fighting, key=lambda mech: mech.cell):
        cell = rect_of(mech.cell)
        if size < SMALLEST_MECH:
            picture.blit(icons.emblem(mech.side, size + 2), cell.inflate(2, 2))
            continue
        facing_left = cell.centerx > picture.width / 2
        figure = mechs.Figure.of_design(
            mech.design, mech.side, mech.chains_by_slot(), facing_left=facing_left
        )
        rect = mechs.mech_rect(cell, figure.scale)
        picture.blit(mechs.mech(figure, rect.w), rect)
        badge = icons.emblem(mech.side, max(8, size // 3))
        picture.blit(badge, badge.get_rect(bottomleft=cell.bottomleft))
    if size >= SMALLEST_SIGNS:
        taken, text_size = [*cargo, *(mech.cell for mech in state.fighting)], max(11, size // 4)
        picture.blits(signs(sites(state), board.terrain, rect_of, text_size, picture.get_rect(), taken))
    return picture if fit >= 1 else pygame.transform.smoothscale_by(picture, fit)
