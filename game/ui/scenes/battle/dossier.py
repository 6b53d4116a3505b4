"""Everything about one mech, spelt out beside its strip."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import STATS
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.arrivals import reserves
from dicemech.game.narration import REFUSALS, SLOT_NAMES, STAT_NAMES, Names, describe
from dicemech.game.narration.briefing import STRUCTURE
from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui
from dicemech.rules import Chain

from ..effect_chips import Chip, draw_chips, part_chips
from .fitting import endless, height_of
from .mech_card import part_icon
from .statuses import statuses

WIDTHS = (372, 560, 800)  # the narrowest at which it fits the window
TEXT = 13
INDENT = 24


class Entry(NamedTuple):
    icon: str
    colour: Colour
    name: str
    words: str  # what it does
    chips: tuple[Chip, ...] = ()


def draw_dossier(ui: Ui, strip: Box, state: State, names: Names, mech: Mech) -> None:
    colour, bounds = palette.SIDE_COLOURS[mech.side], ui.screen.inset(6)
    draw = partial(_draw_inside, ui, names.title(mech.id), colour, _entries(state, mech))
    for width in WIDTHS:
        height = height_of(ui, width - 24, draw) + 18
        if height <= bounds.h:
            break
    x = strip.right + 8 if strip.x < ui.screen.w / 2 else strip.x - 8 - width
    box = Box(x, strip.y, width, height).kept_in(bounds)
    ui.plate(box, palette.INK, colour)
    draw(endless(box.inset(12, 9)))


def _draw_inside(ui: Ui, title: str, colour: Colour, entries: list[Entry], box: Box) -> None:
    ui.paragraph(box, title, colour, size=18, weight="heading", gap=4)
    for icon, tint, name, words, chips in entries:
        row = endless(box)
        ui.icon(row.cut_left(INDENT).cut_top(19).cut_left(16), icon, tint)
        ui.paragraph(row, name, size=14, weight="semibold")
        if chips:
            draw_chips(ui, row.cut_top(17), list(chips))
        ui.paragraph(row, words, palette.MUTED, size=TEXT)
        box.cut_top(row.y - box.y + 2)


def _largest_first(chain: Chain) -> str:
    return " ".join(f"d{die}" for die in reversed(chain.dice))


def _entries(state: State, mech: Mech) -> list[Entry]:
    ruleset, pilot = state.ruleset, mech.design.pilot
    entries = [Entry(each.icon, each.colour, each.name, each.meaning) for each in statuses(state, mech)]
    if mech.status.arrives:
        place = next(late.place.name for each, late in reserves(state) if each is mech)
        entries.append(
            Entry("arrival", palette.ACCENT, f"Arrives in round {mech.status.arrives}", f"At {place}.")
        )
    if mech.status.escaped:
        entries.append(Entry("exit", palette.GOOD, "Got through", "It has left the board."))
    if mech.loadout.is_structure:
        left_of_it = f"{mech.design.core.name}: {_largest_first(mech.chain('core')) or 'destroyed'}"
        return [*entries, Entry("structure", palette.STEEL_LIGHT, left_of_it, STRUCTURE)]
    for slot, design in mech.loadout.parts.items():
        part = mech.parts[slot]
        # An effect's power is compared with the chain as built. All else is told from what is left.
        left = replace(design, chain=design.chain if design.effects else part.chain, usage=part.usage)
        now = describe(left, ruleset, part.chain.top) if part.chain else ""
        empty = design.usage and not part.usage and design.kind == "weapon"
        words = REFUSALS["no_ammunition"] if empty else now
        if slot != "core":
            words = f"{SLOT_NAMES[slot]}. {words}"
        colour = palette.STEEL_LIGHT if part.chain else palette.DANGER
        name, chips = (
            f"{design.name}: {_largest_first(part.chain) or 'wrecked'}",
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
