"""What pointing at the board reveals: marks to draw over it, and notes to go with them."""

from dataclasses import dataclass, field

from dicemech.game.battle.board import Cell
from dicemech.game.battle.components import Cargo, Position
from dicemech.game.battle.forecast import plan_chances
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.routes import Route
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.checks import check_chance
from dicemech.game.battle.systems.held_shots import holding
from dicemech.game.narration import (
    TERRAIN_NAMES,
    Names,
    capitalised,
    count,
    describe_terrain,
    listed,
    percent,
)
from dicemech.game.narration.briefing import STRUCTURE
from dicemech.game.narration.previews import CRACKED_WALL, lingering_words
from dicemech.game.narration.sites import sites
from dicemech.game.ui import palette
from dicemech.game.ui.art.effects import STATIC

from . import attack_preview
from .held_shots import mark_ambush, watched_cells
from .lingering import KINDS, last_rounds
from .marks import RANGE, Area, Badge, Line, Marks, Pattern
from .notes import Note
from .stakes import stake_notes


@dataclass
class HoverInfo:
    marks: Marks = field(default_factory=Marks)
    notes: list[Note] = field(default_factory=list)


def hover_info(state: State, names: Names, cell: Cell) -> HoverInfo:
    """The mech on a cell, or else its terrain."""
    mech = state.mech_at(cell)
    if mech:
        return survey_mech(state, names, mech)
    return HoverInfo(notes=[terrain_note(state, cell), *site_notes(state, names, cell)])


def site_notes(state: State, names: Names, cell: Cell) -> list[Note]:
    """A scenario's cargo and places."""
    lying = (cargo.name for _, cargo, at in state.world.query(Cargo, Position) if at.cell == cell)
    notes = [Note("cargo", f"{capitalised(name)} lies here.", palette.ACCENT) for name in lying]
    for site in sites(state):
        if cell in site.place.area:
            owners = listed(names.sides[side] for side in site.sides) if site.sides else "either team"
            notes.append(Note(site.use, f"{site.name}, for {owners}. {site.purpose}.", palette.ACCENT))
    return notes


def terrain_note(state: State, cell: Cell) -> Note:
    terrain = state.terrain(cell)
    words = f"{TERRAIN_NAMES[terrain]}. {describe_terrain(terrain, state.ruleset)}"
    icon = "info"
    if cell in state.ground.cracked:
        icon, words = "demolish", CRACKED_WALL
    if cell in state.zone and not state.setup.scenario:
        opens = state.ruleset.zone_opens
        when = f", from round {opens}" if max(1, state.turn.round) < opens else ""
        icon, words = "zone", f"{words} In the zone: most mechs here at the round's end scores{when}."
    if lying := _lingering_note(state, cell):
        icon, words = lying.icon, f"{lying.words} {words}"
    return Note(icon, words)


def _lingering_note(state: State, cell: Cell) -> Note | None:
    found = {what: last for what in KINDS if (last := last_rounds(state, what).get(cell))}
    words = " ".join(lingering_words(what, last - state.turn.round + 1) for what, last in found.items())
    return Note(next(iter(found)), words) if found else None


def _allegiance(state: State, names: Names, mech: Mech) -> list[Note]:
    """As the side that is to act sees it, in a battle with allies."""
    side = state.turn.to_act
    if not names.team_letter(mech.side) or mech.side == side:
        return []
    if mech.team == state.setup.teams[side]:
        return [Note("ally", f"{names.sides[mech.side]} is an ally of {names.sides[side]}.", palette.GOOD)]
    return [Note("attack", f"{names.sides[mech.side]} is an enemy of {names.sides[side]}.", palette.DANGER)]


def survey_mech(state: State, names: Names, mech: Mech) -> HoverInfo:
    if mech.loadout.is_structure:
        words = f"{names.title(mech.id)} belongs to {names.team(mech.side)}. {STRUCTURE}"
        return HoverInfo(notes=[Note("structure", words)])
    moves, armed = attack_preview.destinations(state, mech), mech.parts_left.armed
    now = attack_preview.field_of_fire(state, mech, armed, [mech.cell])
    later = attack_preview.field_of_fire(state, mech, armed, moves) - now - moves - {mech.cell}
    colour = palette.SIDE_COLOURS[mech.side]
    areas = [
        Area(frozenset(later), palette.DANGER, "dotted"),
        # Never filled, which always means that a click moves there.
        Area(frozenset(moves), palette.lighten(colour, 0.4), "fenced"),
        Area(frozenset(now), palette.DANGER, "hatched"),
    ]
    name = names.mech(mech.id)
    key = f"{name} can move within the dashes, hit striped cells now, and dotted after moving."
    watched = watched_cells(state, [(mech, slot) for slot in holding(mech)])
    key += " It watches within the white line." * bool(watched)
    notes = [*_allegiance(state, names, mech), Note("spot", key)]
    areas.append(Area(watched, palette.WHITE, "outline"))
    if lying := _lingering_note(state, mech.cell):
        notes.append(lying)
    return HoverInfo(Marks(areas), notes)


def weapon_areas(state: State, mech: Mech, slot: Slot, pattern: Pattern = "solid") -> list[Area]:
    """Its best band, and the rest of its range."""
    weapon = mech.loadout.weapons[slot]
    cells = attack_preview.field_of_fire(state, mech, [slot], [mech.cell])
    band = {
        cell for cell in cells if weapon.band[0] <= state.board.distance(mech.cell, cell) <= weapon.band[1]
    }
    return [Area(frozenset(cells - band), RANGE, "dotted"), Area(frozenset(band), RANGE, pattern)]


def jam_areas(state: State, mech: Mech) -> list[Area]:
    return [Area(attack_preview.jam_field(state, mech), STATIC)]


def odds_badge(state: State, plan: AttackPlan) -> Badge:
    return Badge(
        state.mechs[plan.target].cell, percent(plan_chances(state, plan).hit), palette.ACCENT, "attack"
    )


def survey_route(state: State, names: Names, mech: Mech, slot: Slot, route: Route) -> HoverInfo:
    """The way to a cell, what could be attacked from it, and who could attack back."""
    cell = route.path[-1]
    colour = palette.DANGER if route.hazards else palette.WHITE
    marks = Marks(lines=[Line(route.path, colour, "route")], ghost=(mech.id, cell))
    notes = [terrain_note(state, cell)]
    if route.hazards:
        risk = percent(1 - check_chance(state, mech, slot, "hazard"))
        words = (
            f"This route takes {count(route.hazards, 'hazard check')}, with a {risk} risk of a blast each."
        )
        lying = _lingering_note(state, cell)
        notes = [Note("warning", f"{lying.words} {words}" if lying else words, palette.DANGER)]
        marks.badges.append(Badge(cell, risk, palette.DANGER, "hazard"))
    notes = stake_notes(state, mech, cell) + notes
    notes += mark_ambush(marks, state, names, mech, route)

    plans = attack_preview.attacks_from(state, mech, cell)
    marks.lines += [Line((cell, state.mechs[plan.target].cell), palette.ACCENT, "shot") for plan in plans]
    marks.badges += [odds_badge(state, plan) for plan in plans]
    shots = [
        f"{names.short(plan.target)} ({mech.loadout.weapons[plan.slot].name}, "
        f"{percent(plan_chances(state, plan).hit)})"
        for plan in plans
    ]
    if shots:
        notes.append(Note("attack", f"From here you could attack {listed(shots)}.", palette.ACCENT))
    else:
        notes.append(Note("attack", "Nothing to attack from here.", palette.MUTED))

    now, later = attack_preview.threats(state, mech, cell)
    marks.lines += [Line((enemy.cell, cell), palette.DANGER, "threat") for enemy in now]
    dangers = [
        f"{listed(names.short(enemy.id) for enemy in enemies)} could attack you here {when}."
        for enemies, when in ((now, "without moving"), (later, "after moving"))
        if enemies
    ]
    if dangers:
        notes.append(Note("warning", " ".join(dangers), palette.lighten(palette.DANGER, 0.3)))
    else:
        notes.append(Note("check", "No enemy can reach you here with one move.", palette.GOOD))
    return HoverInfo(marks, notes)
