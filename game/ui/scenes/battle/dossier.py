"""Everything about one mech, spelt out beside its card."""

from typing import NamedTuple

from msgspec.structs import replace

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import STATS
from dicemech.game.battle.state import State
from dicemech.game.narration import REFUSALS, SLOT_NAMES, STAT_NAMES, Names, describe
from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui

from ..effect_chips import Chip, draw_chips, part_chips
from .roster import part_icon
from .statuses import statuses

WIDTH = 372
TEXT = 13
INDENT = 24


class Entry(NamedTuple):
    icon: str
    colour: Colour
    name: str
    words: str  # what it does
    chips: tuple[Chip, ...] = ()


def draw_dossier(ui: Ui, card: Box, action_bar: Box, state: State, names: Names, mech: Mech) -> None:
    """It keeps above the action bar, where the next choice is, unless it is too tall."""
    entries = _entries(state, mech)
    text_width = WIDTH - 24 - INDENT
    heights = [20 + ui.text_height(entry.words, text_width, TEXT) for entry in entries]
    x = card.right + 8 if card.x < ui.screen.w / 2 else card.x - 8 - WIDTH
    bounds = ui.screen.inset(6)
    tall = min(bounds.h, 50 + sum(heights))
    box = Box(x, min(card.y, action_bar.y - 4 - tall), WIDTH, tall).kept_in(bounds)
    colour = palette.SIDE_COLOURS[mech.side]
    ui.plate(box, palette.INK, colour)
    inside = box.inset(12, 9)
    ui.heading(inside.cut_top(26, gap=4), names.mech(mech.id), colour, size=18)
    for (icon, tint, name, words, chips), height in zip(entries, heights, strict=True):
        if height > inside.h:
            break
        row = inside.cut_top(height)
        ui.icon(row.cut_left(INDENT).cut_top(20).cut_left(16), icon, tint)
        title = row.cut_top(18)
        at = title.cut_left(ui.text_width(name, 14, "semibold"), gap=8)
        ui.label(at, name, size=14, weight="semibold", smallest=11)
        draw_chips(ui, title, list(chips), from_right=True)
        ui.paragraph(row, words, palette.MUTED, size=TEXT)


def _entries(state: State, mech: Mech) -> list[Entry]:
    ruleset, pilot = state.ruleset, mech.design.pilot
    entries = [Entry(each.icon, each.colour, each.name, each.meaning) for each in statuses(state, mech)]
    for slot, design in mech.loadout.parts.items():
        part = mech.parts[slot]
        # An effect's power is compared with the chain as built. All else is told from what is left.
        left = replace(design, chain=design.chain if design.effects else part.chain, usage=part.usage)
        now = describe(left, ruleset, part.chain.top) if part.chain else ""
        empty = design.usage and not part.usage and design.kind == "weapon"
        words = REFUSALS["no_ammunition"] if empty else now
        if slot != "core":
            words = f"{SLOT_NAMES[slot]}. {words}"
        largest_first = " ".join(f"d{die}" for die in reversed(part.chain.dice))
        colour = palette.STEEL_LIGHT if part.chain else palette.DANGER
        name, chips = (
            f"{design.name}: {largest_first or 'wrecked'}",
            part_chips(design, ruleset, part.chain.top),
        )
        entries.append(Entry(part_icon(design), colour, name, words, tuple(chips)))
    if ruleset.pilots:
        stats = zip(STATS, mech.cockpit.stats, strict=True)
        words = ", ".join(f"{STAT_NAMES[stat]} {f'd{die}' if die else 'collapsed'}" for stat, die in stats)
        entries.append(Entry("human", palette.STEEL_LIGHT, f"Pilot {pilot.name}", words))
        entries += [
            Entry("advantage", palette.GOOD, each.name, describe(each, ruleset)) for each in pilot.abilities
        ]
    return entries + [
        Entry("item", palette.ACCENT, item.name, describe(item, ruleset)) for item in mech.items
    ]
