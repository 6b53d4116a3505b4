"""The hangar's right column: whatever can go in the chosen slot, the pilot or the items."""

from typing import Any, TypeVar

from msgspec.structs import replace

from dicemech.game.battle.squad import STATS, Ability, Design, Item, Part, Slot
from dicemech.game.battle.tagged import tag_of
from dicemech.game.content.catalogue import Section
from dicemech.game.content.squad_checks import fits_slot
from dicemech.game.narration import SLOT_NAMES, STAT_NAMES, STUNT_NAMES, count, describe, describe_stunt
from dicemech.game.narration.builds import why_unusable
from dicemech.game.narration.prices import price_words
from dicemech.game.ui import palette
from dicemech.game.ui.art import mechs
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.rules import LADDER, STAT_BUILDS, Chain, item_limit

from ..effect_chips import draw_chips, effect_colour, effect_icon, part_chips
from ..portraits import draw_chain, draw_die
from .workbench import EXTRAS, LONGEST_NAME, Workbench, fitted, with_stat

Perk = TypeVar("Perk", bound=Ability | Item)

STAT_DICE = sorted({die for build in STAT_BUILDS for die in build})
DIE = 38
MOST_CHIPS = 9


def draw_shop(ui: Ui, box: Box, bench: Workbench) -> Design | None:
    """Returns the mech as it would be with the part that the player is pointing at."""
    inside = ui.panel(box, padding=12)
    if bench.counter == "pilot":
        _draw_pilot(ui, inside, bench)
    elif bench.counter == "items":
        _draw_items(ui, inside, bench)
    else:
        return _draw_parts(ui, inside, bench, bench.counter)
    return None


def _draw_parts(ui: Ui, box: Box, bench: Workbench, slot: Slot) -> Design | None:
    current = bench.design.parts.get(slot)
    if current:
        _draw_chain_editor(ui, box, bench, slot, current)
    ui.section(
        box.cut_top(24, gap=8), f"Parts for {'' if slot in EXTRAS else 'the '}{SLOT_NAMES[slot].lower()}"
    )
    stock = {key: part for key, part in bench.library.parts.items() if fits_slot(part, slot)}
    namesakes = [key for key, part in stock.items() if current and part.name == current.name]
    alike = (key for key in namesakes if current and replace(current, chain=stock[key].chain) == stock[key])
    fitted_key = next(iter([*alike, *namesakes]), None)
    preview = None
    with ui.scroll(f"parts:{slot}", box) as content:
        if (
            slot in EXTRAS
            and current
            and ui.button("part:none", content.cut_top(36, gap=6), "Take it off", icon="close", size=15)
        ):
            bench.change_mech(fitted(bench.design, slot, None))
        for key, part in stock.items():
            words = describe(part, bench.ruleset) + _origin(bench.library.catalogue.parts.pack_of(key))
            words += _repeat_words(bench, slot, part)
            row = content.cut_top(max(66, 38 + ui.text_height(words, content.w - 84, SMALL)), gap=6)
            card = ui.card(f"part:{key}", row, selected=key == fitted_key)
            if card.clicked:
                bench.change_mech(fitted(bench.design, slot, part))
                # Extras close up, so the second may have gone into the first's place.
                bench.counter = slot if slot in bench.design.parts else EXTRAS[0]
            if card.attended:
                preview = fitted(bench.design, slot, part)
            if ui.visible(row):
                _draw_part(ui, row.inset(8, 5), bench, slot, part, words)
    return preview


def _repeat_words(bench: Workbench, slot: Slot, part: Part) -> str:
    holders, prices = bench.holders(slot, part), bench.ruleset.prices
    twin = bench.place in holders
    more = prices.repeated_weapon * bool(holders) + prices.twin_weapon * twin
    return f" {'This mech' if twin else 'Your squad'} has one, so it costs {more} more." if more else ""


def _origin(pack: str) -> str:
    return f" From the pack {pack}." if pack else ""


def _draw_part(ui: Ui, box: Box, bench: Workbench, slot: Slot, part: Part, words: str) -> None:
    picture = box.cut_left(56, gap=12)
    if ui.painting:
        look, colour = mechs.look_of(part), palette.SIDE_COLOURS[0]
        ui.image(picture, mechs.part(look, slot, colour, ui.px(54), picture=part.picture))
    top = box.cut_top(28)
    ui.label(
        top.cut_right(34, gap=6),
        str(bench.ruleset.part_cost(part)),
        palette.ACCENT,
        weight="semibold",
        align="right",
    )
    draw_chain(ui, top.cut_right(min(140, 21 * len(part.chain)), gap=6), part.chain, 20)
    name = top.cut_left(ui.text_width(part.name, 16, "semibold"), gap=8)
    ui.label(name, part.name, size=16, weight="semibold", smallest=11)
    draw_chips(ui, top, part_chips(part, bench.ruleset))
    ui.paragraph(box, words, palette.STEEL_LIGHT, size=SMALL)


def _draw_chain_editor(ui: Ui, box: Box, bench: Workbench, slot: Slot, part: Part) -> None:
    ruleset = bench.ruleset
    heading = box.cut_top(24, gap=6)
    tag = heading.cut_right(84, gap=8)
    ui.region("part_price", tag, tip=price_words(part, ruleset), focusable=False)
    ui.label(
        tag,
        count(ruleset.part_cost(part), "point"),
        palette.STEEL_LIGHT,
        size=15,
        align="right",
    )
    draw_chips(ui, heading, part_chips(part, ruleset), from_right=True)
    ui.section(heading, f"{part.name}: its chain")
    chain = part.chain

    tray = box.cut_top(DIE + 12, gap=6)
    ui.plate(tray, palette.INK, palette.LINE)
    row = tray.inset(6)
    least = ruleset.min_part_dice
    why_not = f"A part needs {count(least, 'die', 'dice')}." if len(chain) <= least else ""
    cells = row.cut_left(len(chain) * (DIE + 4)).columns(len(chain))
    for place, (die, cell) in enumerate(zip(part.chain.dice[::-1], cells, strict=True)):
        response = ui.region(f"die:{place}", cell, tip=f"Take out this d{die}.", why_not=why_not)
        draw_die(ui, cell, die, state="dimmed" if response.attended and not why_not else "normal")
        if response.clicked:
            ui.play("die_lost")
            chain = Chain([die]).lost_from(chain)
    if row.w > 150:
        ui.label(row.inset(6, 0), "Pick one to take it out", palette.MUTED, size=13, align="right")

    most = ruleset.most_dice(part)
    why_not = f"It has room for {count(most, 'die', 'dice')}." if len(chain) >= most else ""
    for die, cell in zip(LADDER, box.cut_top(36, gap=12).columns(len(LADDER), gap=6), strict=True):
        price = ruleset.part_cost(replace(part, chain=part.chain.with_die(die))) - ruleset.part_cost(part)
        card = ui.card(
            f"add:d{die}", cell, tip=f"Add a d{die}, for {count(price, 'point')}.", why_not=why_not
        )
        inside = cell.centred(60)
        draw_die(ui, inside.cut_left(25, gap=4), die, state="dimmed" if why_not else "normal")
        ui.label(
            inside, f"+{price}", palette.MUTED if why_not else palette.ACCENT, size=15, weight="semibold"
        )
        if card.clicked:
            chain = chain.with_die(die)
    if chain != part.chain:
        bench.change_mech(fitted(bench.design, slot, replace(part, chain=chain)))


def _draw_pilot(ui: Ui, box: Box, bench: Workbench) -> None:
    pilot, ruleset = bench.design.pilot, bench.ruleset
    ui.section(box.cut_top(24, gap=8), "Pilot")
    name = ui.text_field(
        "pilot_name", box.cut_top(40, gap=8), pilot.name, placeholder="The pilot's name", limit=LONGEST_NAME
    )
    bench.change_pilot("pilot name", name=name)
    for place, (stat, cell) in enumerate(zip(STATS, box.cut_top(62, gap=12).columns(3, gap=8), strict=True)):
        words = f"{STAT_NAMES[stat]}: {STUNT_NAMES[stat]}"
        ui.label(cell.cut_top(22, gap=2), words, palette.MUTED, size=SMALL, weight="medium", align="centre")
        tip = f"{describe_stunt(stat, ruleset)}\nRaising one stat lowers another."
        die = ui.chooser(f"stat:{stat}", cell, STAT_DICE, pilot.stats[place], lambda _: "", tip=tip)
        draw_die(ui, cell.inset(4), die)
        if die != pilot.stats[place]:
            bench.change_pilot(stats=with_stat(pilot.stats, place, die))
    abilities = _draw_perks(
        ui, box, bench, "Abilities", bench.library.catalogue.abilities, pilot.abilities, ruleset.abilities
    )
    bench.change_pilot(abilities=abilities)


def _draw_items(ui: Ui, box: Box, bench: Workbench) -> None:
    design = bench.design
    note = (
        "A mech holds one item for each die in its core. As the core is hurt, the last chosen are lost first."
    )
    ui.paragraph(box.cut_bottom(40, gap=8), note, palette.MUTED, size=SMALL)
    room = item_limit(design.core.chain)
    items = _draw_perks(ui, box, bench, "Items", bench.library.catalogue.items, design.items, room)
    bench.change_mech(replace(design, items=items))


def _draw_perks(
    ui: Ui, box: Box, bench: Workbench, title: str, stock: Section[Any], chosen: tuple[Perk, ...], room: int
) -> tuple[Perk, ...]:
    """A list to tick, with any of the mech's own that are not in stock. Returns those that are ticked."""
    ui.section(box.cut_top(24, gap=8), f"{title}: {len(chosen)} of {room}")
    toggled = None
    cells = box.cut_grid(min(len(chosen), MOST_CHIPS), 3, 30, gap=6)
    for place, (perk, cell) in enumerate(zip(chosen, cells, strict=False)):
        tip = f"{describe(perk, bench.ruleset)}\nPick it to drop it."
        if ui.button(f"drop:{place}", cell, perk.name, icon="close", size=13, tip=tip):
            toggled = perk
    box.cut_top(6)
    # A pack's goes by its key, since it may share its name with another.
    offered = {key if key in stock.packed else perk.name: perk for key, perk in stock.pieces.items()}
    offered |= {perk.name: perk for perk in chosen if perk not in offered.values()}
    with ui.scroll(title, box) as content:
        for key, perk in offered.items():
            ticked = perk in chosen
            if perk.retired and not ticked:
                continue
            why_not = "Drop another first." if not ticked and len(chosen) >= room else ""
            words = describe(perk, bench.ruleset) + " Retired: it is no longer offered." * perk.retired
            words += _origin(stock.pack_of(key))
            reason = why_unusable(perk, bench.design, bench.ruleset)
            warning = f"No use to this mech: {reason}." if reason else ""
            height = sum(ui.text_height(each, content.w - 94, SMALL) for each in (words, warning))
            at = content.cut_top(35 + height, gap=6)
            card = ui.card(f"perk:{key}", at, selected=ticked, why_not=why_not)
            row = card.box.inset(12, 6)
            tick = row.cut_left(24, gap=12).centred(h=24)
            ui.plate(tick, palette.ACCENT if ticked else palette.INK, palette.LINE, cut=4)
            if ticked:
                ui.icon(tick, "check", palette.INK, size=16)
            ui.label(
                row.cut_right(30, gap=4), str(perk.cost), palette.ACCENT, weight="semibold", align="right"
            )
            name = row.cut_top(22)
            for effect in map(tag_of, perk.effects if bench.ruleset.weapon_effects else ()):
                ui.icon(name.cut_left(17, gap=5), effect_icon(effect), effect_colour(effect))
            ui.label(name, perk.name, size=16, weight="semibold", smallest=11)
            ui.paragraph(row, words, palette.STEEL_LIGHT, size=SMALL)
            if warning:
                ui.paragraph(row, warning, palette.ACCENT, size=SMALL)
            if card.clicked:
                toggled = perk
    if toggled in chosen:
        return tuple(perk for perk in chosen if perk != toggled)
    return (*chosen, toggled) if toggled else chosen
