"""The game's colours. Every screen and sprite takes them from here."""

Colour = tuple[int, int, int]


def from_hex(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue


def to_hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


INK = from_hex("#10141c")
BACKDROP = from_hex("#151b26")
PANEL = from_hex("#1e2735")
RAISED = from_hex("#2a3648")
LINE = from_hex("#3d4d66")
MUTED = from_hex("#93a3ba")
TEXT = from_hex("#eef2f7")
WHITE = from_hex("#ffffff")
ACCENT = from_hex("#ffc247")
GOOD = from_hex("#6fdc8c")
DANGER = from_hex("#ff5d5d")
STEEL_LIGHT = from_hex("#c9d2dd")
STEEL = from_hex("#8895a7")
STEEL_DARK = from_hex("#525e70")

# Both start with the first side at index 0. An emblem is the name of an icon.
SIDE_COLOURS = (from_hex("#3fa7ff"), from_hex("#ff7a3d"), from_hex("#58d68d"), from_hex("#c78bff"))
SIDE_EMBLEMS = ("circle", "triangle", "square", "diamond")

DIE_COLOURS = {
    4: from_hex("#f2686b"),
    6: from_hex("#f5a64a"),
    8: from_hex("#f0dc5a"),
    10: from_hex("#62d9a0"),
    12: from_hex("#6cb8ff"),
    20: from_hex("#c9a0ff"),
}


def mix(start: Colour, end: Colour, amount: float) -> Colour:
    """The colour `amount` (0 to 1) of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue


def lighten(colour: Colour, amount: float) -> Colour:
    return mix(colour, WHITE, amount)


def darken(colour: Colour, amount: float) -> Colour:
    """Towards ink rather than black, so that shadows stay cool."""
    return mix(colour, INK, amount)
