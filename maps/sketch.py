"""A map's features as text, one character a cell."""

from dicemech.game.content.autotile import Plan
from dicemech.game.errors import InputError

LEGEND = {
    ".": "open",
    "=": "road",
    "H": "bridge",
    ",": "rough",
    "o": "cover",
    "t": "screen",
    "#": "wall",
    "B": "building",
    "~": "water",
    "^": "high",
    "!": "hazard",
}
LEGEND_TEXT = "  ".join(f"{mark} {feature}" for mark, feature in LEGEND.items())


def format_sketch(plan: Plan) -> str:
    marks = {feature: mark for mark, feature in LEGEND.items()}
    return "\n".join(" ".join(marks[feature] for feature in row) for row in plan)


def parse_sketch(text: str, place: str = "sketch") -> Plan:
    """Spaces and blank lines mean nothing. Raises InputError."""
    plan: list[list[str]] = []
    for number, line in enumerate(text.splitlines(), start=1):
        marks = "".join(line.split())
        if not marks:
            continue
        if unknown := [mark for mark in marks if mark not in LEGEND]:
            raise InputError(
                f"{place}, line {number}: {unknown[0]!r} means nothing. Use one of: {LEGEND_TEXT}"
            )
        if plan and len(marks) != len(plan[0]):
            raise InputError(
                f"{place}, line {number}: this row has {len(marks)} cells and the first has {len(plan[0])}."
            )
        plan.append([LEGEND[mark] for mark in marks])
    if not plan:
        raise InputError(f"{place}: the sketch is empty.")
    return plan
