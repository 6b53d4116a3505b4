"""An effect as its icon and present power, for wherever a weapon is shown."""

from collections.abc import Iterable
from typing import NamedTuple

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import Part
from dicemech.game.battle.tagged import tag_of
from dicemech.game.battle.traits import AnyEffect
from dicemech.game.narration.previews import worn_power_words
from dicemech.game.ui import palette
from dicemech.game.ui.art.effects import ENERGY, FIRE
from dicemech.game.ui.art.icons import icon_names
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui

ICON = 15
TEXT = 12
GAP = 6
WORN = palette.lighten(palette.DANGER, 0.3)
_COLOURS = {
    "charge": ENERGY,
    "pierce": ENERGY,
    "splash": FIRE,
    "fire": FIRE,
    "smoke": palette.TEXT,
    "demolish": palette.ACCENT,
    "held_shot": palette.DANGER,
}


def effect_icon(effect: str) -> str:
    return effect if effect in icon_names() else "attack"


def effect_colour(effect: str) -> Colour:
    return _COLOURS.get(effect, palette.WHITE)


class Chip(NamedTuple):
    effect: str
    power: int
    was: int

    @property
    def words(self) -> str:
        return worn_power_words(self.effect, self.power, self.was)

    @property
    def colour(self) -> Colour:
        return effect_colour(self.effect) if self.power else palette.STEEL


def chips_for(effects: Iterable[AnyEffect], built: int, top: int, was: int = 0) -> list[Chip]:
    """On a weapon built with one top die that has another, compared with the die that it `was`, or built."""
    return [
        Chip(tag_of(effect), effect.power(built, top), effect.power(built, was or built))
        for effect in effects
        if effect.measure
    ]


def part_chips(part: Part, ruleset: Ruleset, top: int | None = None) -> list[Chip]:
    """A wrecked part, whose `top` is 0, has none."""
    if not ruleset.weapon_effects or top == 0:
        return []
    return chips_for(part.effects, part.chain.top, top or part.chain.top)


def draw_chips(ui: Ui, box: Box, chips: list[Chip], *, from_right: bool = False) -> None:
    """Cut from one end of the box, in as many words as there is room for."""
    words = [chip.words for chip in chips]
    widths = [ICON + 3 + ui.text_width(each, TEXT, "semibold") for each in words]
    if sum(widths) + GAP * (len(chips) - 1) > box.w:
        # A number never goes without its unit, so what it was is dropped first.
        words = [worn_power_words(chip.effect, chip.power, chip.power) for chip in chips]
        widths = [ICON + 3 + ui.text_width(each, TEXT, "semibold") for each in words]
    for chip, each, width in zip(chips, words, widths, strict=True):
        if width > box.w:
            each, width = "", ICON
        if width <= box.w:
            at = (box.cut_right if from_right else box.cut_left)(width, gap=GAP)
            ui.icon(at.cut_left(ICON, gap=3), effect_icon(chip.effect), chip.colour, size=ICON)
            colour = WORN if chip.power < chip.was else palette.STEEL_LIGHT
            ui.label(at, each, colour, size=TEXT, weight="semibold")
