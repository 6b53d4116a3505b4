"""The logo, the window's icon and the picture behind the title screen."""

import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.art import dice, mechs, svg
from dicemech.game.ui.fonts import font

_SCENE = (1920, 1080)
_HEIGHTS = (720, 1080, 1440, 2160)
_SLOTS = ("core", "right_arm", "left_arm", "mobility", "extra_1", "extra_2")
_BLUE, _ORANGE = palette.SIDE_COLOURS[:2]
_HAZE = palette.from_hex("#8a4a55")

# Looks in slot order, colour, where the feet are, size, and how much haze lies in front.
_CAST = (
    ("light rifle sword sprinter mast", _BLUE, (730, 790), 200, 0.55),
    ("medium launcher shield jets wings", _BLUE, (800, 430), 250, 0.4),
    ("heavy cannon railgun treads missile_pod", _ORANGE, (1720, 880), 500, 0.18),
    ("command gatling sword legs missile_pod", _BLUE, (1110, 985), 920, 0),
)
# Sides, face, centre, size and tilt.
_DICE = (
    (20, 20, (1560, 250), 190, -14),
    (12, 9, (1770, 400), 118, 18),
    (8, 7, (1370, 130), 100, 22),
    (10, 6, (1780, 140), 80, -28),
    (6, 5, (1500, 985), 112, 9),
    (4, 3, (1690, 1000), 104, -8),
)


@svg.keep(megabytes=4)
def logo_mark(size: int) -> pygame.Surface:
    """A twenty-sided die with a mech's face."""
    drawing = svg.drawing("title/logo")
    return svg.render(drawing.shapes, drawing.box, (size, size))


def window_icon() -> pygame.Surface:
    return logo_mark(128)


@svg.keep(megabytes=8)
def logo(height: int) -> pygame.Surface:
    """The mark followed by the game's name. It is about 4.6 times as wide as it is high."""
    face = font(round(height * 0.66), "heading")
    words = (("DICE", palette.ACCENT), ("MECH", palette.TEXT))
    left, drop = round(height * 1.08), max(1, height // 28)
    surface = pygame.Surface((left + sum(face.size(word)[0] for word, _ in words), height), pygame.SRCALPHA)
    surface.blit(logo_mark(height))
    top = (height - face.get_height()) // 2
    for word, colour in words:
        surface.blit(face.render(word, True, palette.INK), (left, top + drop))
        left += surface.blit(face.render(word, True, colour), (left, top)).width
    return surface


@svg.keep(megabytes=40)
def backdrop(width: int, height: int) -> pygame.Surface:
    """A duel at dusk that fills any window and leaves its left third calm."""
    width, height = max(1, width), max(1, height)
    scale = min(width / _SCENE[0], height / _SCENE[1])
    area = pygame.Rect(0, 0, max(1, round(_SCENE[0] * scale)), max(1, round(_SCENE[1] * scale)))
    area.bottomright = width, height
    # The scene is slow to draw, so a window being resized reuses the next standard size up.
    drawn_height = next((step for step in _HEIGHTS if step >= area.height), _HEIGHTS[-1])
    scene = pygame.transform.smoothscale(_scene(drawn_height), area.size)
    picture = pygame.Surface((width, height))
    picture.fill(palette.BACKDROP)
    # The actors stay whole: a taller window gets more night sky, and a wider one more horizon.
    horizon = scene.subsurface(0, 0, 1, area.height)
    picture.blit(pygame.transform.scale(horizon, (area.left, area.height)), (0, area.top))
    picture.blit(scene, area)
    return picture


@svg.keep(megabytes=48)
def _scene(height: int) -> pygame.Surface:
    scale = height / _SCENE[1]
    scenery = svg.drawing("title/backdrop")
    picture = pygame.Surface((round(_SCENE[0] * scale), height))
    picture.blit(svg.render(scenery.shapes, scenery.box, picture.get_size()))
    for looks, colour, feet, size, haze in _CAST:
        flying = "jets" in looks
        figure = mechs.Figure.of(
            dict(zip(_SLOTS, looks.split(), strict=False)), colour, facing_left=colour == _ORANGE
        )
        actor = mechs.mech(figure, round(size * scale), shadow=not flying).copy()
        actor.fill(palette.mix(palette.WHITE, (0, 0, 0), haze), special_flags=pygame.BLEND_RGB_MULT)
        actor.fill(palette.mix((0, 0, 0), _HAZE, haze), special_flags=pygame.BLEND_RGB_ADD)
        x, y = pygame.Vector2(feet) * scale
        picture.blit(actor, (x - actor.width * mechs.FEET[0], y - actor.height * mechs.FEET[1]))
    for sides, face, centre, size, tilt in _DICE:
        upright = dice.die(sides, round(size * scale), face, "critical" if face == sides else "normal")
        tilted = pygame.transform.rotozoom(upright, tilt, 1)
        picture.blit(tilted, tilted.get_rect(center=pygame.Vector2(centre) * scale))
    return picture
