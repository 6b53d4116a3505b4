"""Works out which drawings make up a mech, and where each one goes.

Positions are in the drawings' own units, for a mech that faces right and stands at the origin.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from pygame import Vector2

from dicemech.game.ui.art import own_pictures, svg

Condition = Literal["whole", "damaged", "wrecked"]

# From the back of the picture to the front.
SLOTS = ("extra_4", "extra_3", "extra_2", "extra_1", "left_arm", "mobility", "core", "right_arm")

_FOLDERS = ("cores", "mobility", "arms", "extras")
_STAND_INS = {
    "core": "cores/medium",
    "mobility": "mobility/legs",
    "left_arm": "arms/rifle",
    "right_arm": "arms/rifle",
}
HUGE_CORE = "colossus"
_CROWDED_EXTRAS = 0.72  # the scale at which four stand apart
# For a core with no marks for them: the mark that each is beside, and how far from it.
_OUTER_MOUNTS = {"extra_3": ("extra_1", (-24, 6)), "extra_4": ("extra_2", (30, 6))}
_SLUMP_DEGREES = 9
_SLUMP_HEIGHT = 0.62


@dataclass(frozen=True)
class Piece:
    """One drawing, scaled, then turned clockwise, then moved to `at`."""

    name: str
    at: svg.Point = (0, 0)
    degrees: float = 0
    scale: svg.Point = (1, 1)
    picture: str = ""  # a part's own, which takes the drawing's place and has no shapes

    @property
    def drawing(self) -> svg.Drawing:
        ours = f"mech/{self.name}"
        return own_pictures.placed(self.picture, ours) if self.picture else svg.drawing(ours)

    @property
    def shapes(self) -> str:
        (x, y), (across, down) = self.at, self.scale
        transform = f"translate({x:.2f} {y:.2f}) rotate({self.degrees}) scale({across} {down})"
        return f'<g transform="{transform}">{self.drawing.shapes}</g>'

    @property
    def centre(self) -> svg.Point:
        left, top, width, height = self.drawing.box
        return self.place((left + width / 2, top + height / 2))

    @property
    def corners(self) -> list[svg.Point]:
        left, top, width, height = self.drawing.box
        return [self.place((x, y)) for x in (left, left + width) for y in (top, top + height)]

    def mark(self, name: str) -> svg.Point:
        """Where a marked point ends up. A drawing without that mark offers its centre."""
        point = self.drawing.marks.get(name)
        return self.centre if point is None else self.place(point)

    def place(self, point: svg.Point) -> svg.Point:
        x, y = Vector2(point[0] * self.scale[0], point[1] * self.scale[1]).rotate(self.degrees) + self.at
        return x, y


def looks() -> dict[str, str]:
    """Every look, and the folder of `sprites/mech/` that holds it."""
    return {look: folder for folder in _FOLDERS for look in svg.names(f"mech/{folder}")}


def drawing_name(look: str, slot: str) -> str:
    """The drawing for a look, or the slot's stand-in when the look is unknown or could not be fitted."""
    folder = looks().get(look)
    fitting = {"core": ("cores",), "mobility": ("mobility",)}.get(slot, ("arms", "extras"))
    if folder in fitting:
        return f"{folder}/{look}"
    if look == "jets" and slot.startswith("extra"):
        return "extras/wings"
    return _STAND_INS.get(slot, "extras/pod")


def assemble(
    parts: Mapping[str, tuple[str, Condition]], pictures: Mapping[str, str]
) -> dict[str, list[Piece]]:
    """Each filled slot's pieces, back to front. A slot's last piece is the part itself, or its stump."""
    core_look, _ = parts.get("core", ("", "whole"))
    base_look, base_condition = parts.get("mobility", ("", "whole"))
    slumped = base_condition == "wrecked"
    scale = (1.08, _SLUMP_HEIGHT) if slumped else (1, 1)
    if core_look == HUGE_CORE:
        scale = (scale[0] * 1.25, scale[1])
    base = Piece(drawing_name(base_look, "mobility"), scale=scale, picture=pictures.get("mobility", ""))
    lean = _SLUMP_DEGREES if slumped else 0
    core = Piece(drawing_name(core_look, "core"), base.mark("hip"), lean, picture=pictures.get("core", ""))
    pieces = {"mobility": [base], "core": [core]}
    for slot in SLOTS:
        if slot in parts and slot not in pieces:
            pieces[slot] = [
                piece
                if piece.name.startswith("fittings/")
                else replace(piece, picture=pictures.get(slot, ""))
                for piece in _limb(slot, *parts[slot], core)
            ]
    return {slot: pieces[slot] for slot in SLOTS if slot in pieces}


def structure(look: str, *, ruined: bool = False) -> Piece:
    known = look in svg.names("mech/structures") and not look.endswith("_ruin")
    return Piece(f"structures/{look if known else 'tower'}{'_ruin' if ruined else ''}")


def _mount(slot: str, core: Piece) -> svg.Point:
    if slot in core.drawing.marks or slot not in _OUTER_MOUNTS:
        return core.mark(slot)
    beside, (across, down) = _OUTER_MOUNTS[slot]
    x, y = core.mark(beside)
    return x + across, y + down


def _arm(name: str, at: svg.Point, degrees: float, scale: float = 1) -> list[Piece]:
    shoulder = Piece("fittings/shoulder", at, scale=(scale, scale))
    if name.startswith("extras/"):
        # Back gear stands upright on the forearm, clear of the body.
        x, y = shoulder.mark("elbow")
        return [shoulder, Piece(name, (x + 8, y + 6), 20, (scale * 0.8, scale * 0.8))]
    return [shoulder, Piece(name, shoulder.mark("elbow"), degrees, (scale, scale))]


def _points_up(name: str) -> bool:
    return Piece(name).mark("muzzle")[1] < -8


def _limb(slot: str, look: str, condition: Condition, core: Piece) -> list[Piece]:
    name = drawing_name(look, slot)
    x, y = _mount(slot, core)
    huge = core.name == f"cores/{HUGE_CORE}"
    if slot.endswith("arm"):
        if condition == "wrecked":
            return [Piece("fittings/stump", (x + (2 if slot == "right_arm" else 6), y + 2), scale=(1.2, 1.2))]
        # The near arm aims low and the far arm high, so that neither hides the other or the head.
        if slot == "right_arm":
            return _arm(name, (x, y), core.degrees + (32 if _points_up(name) else 8))
        return _arm(name, (x + 2, y), core.degrees - 4, 0.75 if huge else 0.9)
    if condition == "wrecked":
        return [Piece("fittings/stump", (x, y - 5), 180, (0.85, 0.85))]
    crowded = huge or slot in _OUTER_MOUNTS
    size = _CROWDED_EXTRAS if crowded else 1
    if name == "extras/wings":
        hub = core.mark("extra_1")
        return [Piece(name, core.mark("extra_2"), core.degrees, (-0.85, 0.9)), Piece(name, hub, core.degrees)]
    if name.startswith("arms/"):
        at = x + {"extra_1": -8, "extra_2": 6}.get(slot, 0), y - 4
        mount = Piece("fittings/mount", at, core.degrees, (size, size))
        # Side by side, barrels are raised so as not to cross.
        lift = 40 if crowded and not _points_up(name) else 14
        return [mount, Piece(name, mount.mark("elbow"), core.degrees - lift, (0.75 * size, 0.75 * size))]
    # Each leans away from the head.
    return [Piece(name, (x + {"extra_1": -4, "extra_2": 9}.get(slot, 0), y), core.degrees, (size, size))]
