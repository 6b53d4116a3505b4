"""The logo, the window's icon and the picture behind the title screen."""

import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.art import dice, mechs, svg
from dicemech.game.ui.fonts import font

_SCENE = (1920, 1080)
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


@svg.keep(megabytes=72)
def backdrop(width: int, height: int) -> pygame.Surface:
    """A duel at dusk that fills any window and leaves its left third calm. It is slow at a new size."""
    # The actors stay whole and to the right; the sky and ground run on past the scene to fill the rest.
    scale = min(width / _SCENE[0], height / _SCENE[1])
    box_width, box_height = width / scale, height / scale
    left, top = _SCENE[0] - box_width, _SCENE[1] - box_height
    scenery = svg.render(
        svg.drawing("title/backdrop").shapes, (left, top, box_width, box_height), (width, height)
    )
    picture = pygame.Surface(scenery.get_size())
    picture.fill(palette.BACKDROP)
    picture.blit(scenery)

    def on_screen(point: svg.Point) -> svg.Point:
        return (point[0] - left) * scale, (point[1] - top) * scale

    for looks, colour, feet, size, haze in _CAST:
        flying = "jets" in looks
        figure = mechs.Figure.of(
            dict(zip(_SLOTS, looks.split(), strict=False)), colour, facing_left=colour == _ORANGE
        )
        actor = mechs.mech(figure, max(1, round(size * scale)), shadow=not flying).copy()
        actor.fill(palette.mix(palette.WHITE, (0, 0, 0), haze), special_flags=pygame.BLEND_RGB_MULT)
        actor.fill(palette.mix((0, 0, 0), _HAZE, haze), special_flags=pygame.BLEND_RGB_ADD)
        x, y = on_screen(feet)
        picture.blit(actor, (x - actor.width * mechs.FEET[0], y - actor.height * mechs.FEET[1]))
    for sides, face, centre, size, tilt in _DICE:
        upright = dice.die(
            sides, max(1, round(size * scale)), face, "critical" if face == sides else "normal"
        )
        tilted = pygame.transform.rotozoom(upright, tilt, 1)
        picture.blit(tilted, tilted.get_rect(center=on_screen(centre)))
    return picture
