"""Reading a scenario's sides, reinforcements and structures."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from dicemech.game.battle.scenario import Reinforcement, Structure
from dicemech.game.battle.setup import Side
from dicemech.game.battle.squad import ALL_SLOTS, Design, Slot, Squad
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_CHAIN_DICE, MAX_COST, MAX_MECHS_A_SIDE, MAX_ROUNDS
from dicemech.game.names import match, unknown

from ..defaults import DEFAULT_SQUAD
from ..document import Mistakes, TooManyMistakes
from ..fields import Unreadable, read_chain, read_list, read_switch, read_text
from ..library import Library
from ..squad_checks import budget_problems, build_problems, size_problems
from ..squads import SquadReader
from .entries import Entry, Markers, number, one_of
from .loaded import Loss, Seat

STRUCTURE_LOOKS = ("tower", "generator", "bunker")
_SIDE_KEYS = ("name", "team", "squad", "mechs", "budget", "bot", "damage")
_MOST_LOSSES = MAX_MECHS_A_SIDE * len(ALL_SLOTS)


@dataclass(frozen=True)
class ForceReader:
    library: Library
    reader: SquadReader  # with the file's own parts
    folder: Path
    markers: Markers

    def side(self, entry: Entry, unnamed: str) -> tuple[Side, Seat]:
        entry = entry.only(_SIDE_KEYS)
        name = (entry.get("name", read_text) or "").strip() or unnamed
        team = (entry.get("team", read_text) or "").strip() or name
        budget = entry.get("budget", number(1, MAX_COST)) or 0
        squad = self._squad(entry, name)
        if budget and squad.mechs:
            self._check_build(squad, budget, entry.mistakes)
        losses = (
            self._loss(each, squad, fixed=not budget)
            for each in entry.entries("damage", "damage", _MOST_LOSSES)
        )
        seat = Seat(budget, bool(entry.get("bot", read_switch)), tuple(filter(None, losses)))
        return Side(name, squad, team=team, damage=seat.damage(squad)), seat

    def reinforcements(self, entry: Entry, sides: Mapping[str, int]) -> list[Reinforcement]:
        entry = entry.only(("side", "round", "region", "mechs"))
        side = entry.need("side", one_of("side", sides))
        arrives, place = entry.need("round", number(1, MAX_ROUNDS)), entry.need("region", self.markers.region)
        designs = self._designs(entry) if entry.need("mechs", read_list) is not None else ()
        if side is None or arrives is None or place is None:
            return []
        return [Reinforcement(sides[side], arrives, design, place) for design in designs]

    def structure(self, entry: Entry, sides: Mapping[str, int]) -> Structure | None:
        entry = entry.only(("name", "side", "chain", "look"))
        prop, side = entry.need("name", self.markers.prop), entry.need("side", one_of("side", sides))
        chain = entry.need("chain", read_chain)
        look = entry.get("look", one_of("look", STRUCTURE_LOOKS)) or STRUCTURE_LOOKS[0]
        if chain is not None and not 1 <= len(chain) <= MAX_CHAIN_DICE:
            entry.mistakes.at("chain").add(f"a chain has from 1 to {MAX_CHAIN_DICE} dice, not {len(chain)}")
        if prop is None or side is None or not chain:
            return None
        return Structure(prop[0], sides[side], prop[1], chain, look)

    def _squad(self, entry: Entry, name: str) -> Squad:
        """It has no mechs if they could not all be read."""
        before = len(entry.mistakes.found)
        if "mechs" in entry.table:
            if "squad" in entry.table:
                entry.mistakes.add("it has both a squad and mechs; keep one of them")
            squad = Squad(name, self._designs(entry))
        elif "squad" in entry.table or "budget" in entry.table:
            squad = self._named_squad(
                entry.get("squad", read_text, DEFAULT_SQUAD), entry.mistakes.at("squad")
            )
        else:
            entry.mistakes.add('it needs a force: squad = "vanguard", a list of mechs, or a budget')
            squad = Squad(name, ())
        return squad if len(entry.mistakes.found) == before else Squad(name, ())

    def _named_squad(self, reference: str | None, mistakes: Mistakes) -> Squad:
        try:
            if reference is not None:
                path = self.library.edition.squads.find(reference, beside=self.folder)
                return self.reader.squad_file(path, mistakes.at(path.name))[0]
        except TooManyMistakes:
            raise
        except InputError as error:
            mistakes.add(str(error))
        return Squad("", ())

    def _designs(self, entry: Entry) -> tuple[Design, ...]:
        listed = read_list(entry.table["mechs"])
        if not 1 <= len(listed) <= MAX_MECHS_A_SIDE:
            entry.mistakes.at("mechs").add(f"needs from 1 to {MAX_MECHS_A_SIDE} mechs, not {len(listed)}")
            return ()
        return self.reader.designs(listed, entry.mistakes)

    def _check_build(self, squad: Squad, budget: int, mistakes: Mistakes) -> None:
        """Only warnings, since other rules or prices may be what it breaks."""
        ruleset = self.library.with_budget(budget).ruleset
        found = [*size_problems(len(squad.mechs), ruleset), *budget_problems(squad, ruleset)]
        found += [f"{each.name}: {why}" for each in squad.mechs for why in build_problems(each, ruleset)]
        mistakes.warn(*(f"{squad.name} is fielded anyway, but: {problem}" for problem in found))

    def _loss(self, entry: Entry, squad: Squad, *, fixed: bool) -> Loss | None:
        entry, before = entry.only(("mech", "part", "lost")), len(entry.mistakes.found)
        dice = entry.need("lost", number(1, MAX_CHAIN_DICE))
        if not squad.mechs:
            return None
        names = [design.name for design in squad.mechs]
        if "mech" in entry.table and not fixed:
            entry.mistakes.at("mech").add(
                "a side with a budget may bring any mechs; leave it out to damage each"
            )
        name = entry.get("mech", one_of("mech", names)) if fixed else None
        place = None if name is None else names.index(name)
        slot = entry.need("part", lambda value: _slot(value, None if place is None else squad.mechs[place]))
        if slot is None or dice is None or len(entry.mistakes.found) > before:
            return None
        if place is not None and dice > (
            most := len(squad.mechs[place].parts[slot].chain) - (slot == "core")
        ):
            entry.mistakes.at("lost").add(f"the {slot} of {name} can lose at most {most}, not {dice}")
        return Loss(place, slot, dice)


def _slot(value: object, design: Design | None) -> Slot:
    """By its name, or by that of the part in it."""
    slots = list(design.parts if design else ALL_SLOTS)
    by_name = {part.name: slot for slot, part in reversed(design.parts.items())} if design else {}
    by_name |= {slot: slot for slot in slots}
    if (name := match(read_text(value), by_name)) is None:
        raise Unreadable(unknown("part", read_text(value), slots))
    return by_name[name]
