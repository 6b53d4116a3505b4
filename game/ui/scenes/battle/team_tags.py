"""The letter that a team's mechs and headers bear, in a battle with allies."""

import pygame

from dicemech.game.ui import palette, text
from dicemech.game.ui.art import svg


@svg.keep(megabytes=1)
def team_tag(letter: str, light: bool, size: int) -> pygame.Surface:
    """One team's is a white disc and the other's a black square, to tell even when too small to read."""
    fill, ink = (palette.WHITE, palette.INK) if light else (palette.INK, palette.WHITE)
    shape = '<circle r="11"' if light else '<rect x="-11" y="-11" width="22" height="22" rx="2"'
    style = f'fill="{palette.to_hex(fill)}" stroke="{palette.to_hex(ink)}" stroke-width="2"'
    picture = svg.render(f"{shape} {style}/>", (-12, -12, 24, 24), (size, size))
    glyph = text.render(letter, round(size * 0.68), "bold", ink)
    glyph = glyph.subsurface(glyph.get_bounding_rect())
    picture.blit(glyph, glyph.get_rect(center=(size / 2, size / 2)))
    return picture
