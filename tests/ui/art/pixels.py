import pygame


def pixels(surface):
    return surface.get_size(), pygame.image.tobytes(surface, "RGBA")


def silhouette(surface):
    return (pygame.surfarray.array_alpha(surface) > 127).tobytes()


def count(surface, colour):
    """How many opaque pixels are this colour, near enough."""
    near = abs(pygame.surfarray.array3d(surface).astype(int) - colour).max(axis=2) < 6
    return int((near & (pygame.surfarray.array_alpha(surface) > 240)).sum())


def touches_edge(surface):
    return not surface.get_rect().inflate(-2, -2).contains(surface.get_bounding_rect(64))
