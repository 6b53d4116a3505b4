"""Reading a campaign's TOML file, and naming all of its mistakes at once."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from dicemech.game.battle.squad import Design, Squad
from dicemech.game.content.defaults import DEFAULT_SQUAD
from dicemech.game.content.document import Mistakes, TooManyMistakes, read_toml
from dicemech.game.content.fields import read_list, read_text
from dicemech.game.content.file_type import expecting
from dicemech.game.content.installed import seen_by
from dicemech.game.content.library import Library
from dicemech.game.content.saves.map_art import map_art
from dicemech.game.content.scenarios import LoadedScenario, load_scenario
from dicemech.game.content.scenarios.entries import Entry, number, one_of
from dicemech.game.content.search_path import CAMPAIGNS
from dicemech.game.content.search_path import Entry as ListEntry
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_COST, MAX_DEFINITIONS, MAX_MARKET, MAX_STAGES, MAX_STARS, MIN_STAGES
from dicemech.game.names import folded, quoted, title_of

from .definition import Campaign, Option, Role, Side, Stage, room

_T = TypeVar("_T")

_TOP_KEYS = ("name", "briefing", "pay", "aid", "market", "sides", "stages")
_PAY, _AID = 100, 50
_SIDE_NAMES = ("West", "East")
_ROLES: dict[str, Role] = {"picker": "picker", "rival": "rival"}


def load_campaign(library: Library, name_or_path: str | Path) -> Campaign:
    """Raises InputError. Warnings go to the library."""
    path = CAMPAIGNS.find(name_or_path)
    with expecting("campaign", path):
        return _Reader(library, path).campaign()


def list_campaigns(library: Library) -> list[ListEntry[Campaign]]:
    return CAMPAIGNS.entries(lambda path: load_campaign(library, path))


class _Reader:
    def __init__(self, library: Library, path: Path) -> None:
        self._library, self._path = library, path
        self._mistakes = Mistakes(str(path))
        self._top = Entry(read_toml(path), self._mistakes).only((*_TOP_KEYS, "format"), outer=())

    def campaign(self) -> Campaign:
        top, library = self._top, self._library
        name = (top.get("name", read_text) or "").strip() or title_of(self._path.stem)
        briefing = " ".join((top.get("briefing", read_text) or "").split())
        pay, aid = top.get("pay", number(0, MAX_COST), _PAY), top.get("aid", number(0, 100), _AID)
        market = self._market()
        names, squads = self._sides()
        stages = self._stages(names, squads)
        self._mistakes.refuse_if_any()
        assert pay is not None and aid is not None and squads[0] and squads[1]
        library.warn(*self._mistakes.warnings)
        known = seen_by(self._path, library.catalogue).abilities
        on_offer = (each for key, each in known.pieces.items() if key not in known.packed)
        abilities = tuple(each for each in on_offer if not each.retired)[:MAX_DEFINITIONS]
        return Campaign(
            name,
            briefing,
            library.ruleset,
            (names[0], names[1]),
            (squads[0], squads[1]),
            stages,
            pay,
            aid,
            market,
            abilities,
        )

    def _market(self) -> tuple[Design, ...]:
        listed, mistakes = self._top.get("market", read_list) or [], self._mistakes.at("market")
        if len(listed) > MAX_MARKET:
            mistakes.add(f"{len(listed)} mechs is more than the limit of {MAX_MARKET}")
            return ()
        reader = self._library.reader.entering(self._path, {}, mistakes)
        return reader.designs(listed, mistakes)

    def _sides(self) -> tuple[list[str], list[Squad | None]]:
        entries = list(self._top.entries("sides", "side", 2))
        if len(entries) == 1:
            self._mistakes.at("sides").add(
                "a campaign has two sides: add another [[sides]], or leave both out"
            )
        entries += [Entry({}, self._mistakes.at(f"side {place + 1}")) for place in range(len(entries), 2)]
        names, squads = [], []
        for entry, unnamed in zip(entries, _SIDE_NAMES, strict=True):
            entry = entry.only(("name", "squad"), outer=_TOP_KEYS)
            names.append((entry.get("name", read_text) or "").strip() or unnamed)
            if folded(names[-1]) in map(folded, (*names[:-1], *_ROLES)):
                entry.mistakes.add(f"the name {quoted(names[-1])} is taken; choose another")
            reference = entry.get("squad", read_text, DEFAULT_SQUAD)
            squads.append(_loaded(self._squad, reference, entry.mistakes.at("squad")))
        return names, squads

    def _squad(self, reference: str) -> Squad:
        return self._library.squad(self._library.edition.squads.find(reference, beside=self._path.parent))

    def _stages(self, names: Sequence[str], squads: Sequence[Squad | None]) -> tuple[Stage, ...]:
        before = len(self._mistakes.found)
        entries = list(self._top.entries("stages", "stage", MAX_STAGES))
        if len(entries) < MIN_STAGES and len(self._mistakes.found) == before:
            self._mistakes.add(
                f"a campaign has {MIN_STAGES} to {MAX_STAGES} stages, not {len(entries)}: "
                "give each a [[stages]] heading"
            )
        stages = []
        for place, entry in enumerate(entries):
            entry = entry.only(("name", "stars", "battles"), outer=_TOP_KEYS)
            name = (entry.get("name", read_text) or "").strip() or f"Battle {place + 1}"
            stars = entry.get("stars", number(1, MAX_STARS)) or 1
            options = [self._option(each, names, squads, first=not place) for each in _battles(entry, place)]
            stages.append(Stage(name, stars, tuple(filter(None, options))))
        return tuple(stages)

    def _option(
        self, entry: Entry, names: Sequence[str], squads: Sequence[Squad | None], *, first: bool
    ) -> Option | None:
        entry = entry.only(("scenario", "first_team"), outer=("name", "stars"))
        sides: dict[str, Side | Role] = {names[1]: 1, names[0]: 0}
        takers = sides | _ROLES
        taker = entry.get("first_team", one_of("side", takers), names[0] if first else "picker")
        if first and taker in _ROLES:
            entry.mistakes.at("first_team").add("nobody picks the first battle, so name one of the sides")
        loaded = _loaded(self._scenario, entry.need("scenario", read_text), entry.mistakes.at("scenario"))
        if loaded is None or not _suits(loaded, squads, entry.mistakes) or taker is None:
            return None
        self._library.warn(*loaded.warnings)
        shipped = self._library.edition.maps.is_built_in(loaded.map_path)
        # The forces take the place of the squads, which a save then need not hold.
        blank = [
            replace(side, squad=Squad(side.squad.name, side.squad.mechs[:1]), damage=())
            for side in loaded.setup.sides
        ]
        one, other = (tuple((loss.slot, loss.dice) for loss in seat.losses) for seat in loaded.seats)
        return Option(
            replace(loaded.setup, sides=tuple(blank)),
            loaded.map_path.stem if shipped else str(loaded.map_path.resolve()),
            takers[taker],
            (one, other),
            map_art(loaded.map_path),
        )

    def _scenario(self, reference: str) -> LoadedScenario:
        return load_scenario(self._library, reference, beside=self._path.parent)


def _battles(stage: Entry, place: int) -> list[Entry]:
    """A name alone stands for a table with that `scenario`."""
    listed = stage.need("battles", read_list)
    if listed is None:
        return []
    if len(listed) != (2 if place else 1):
        wanted = (
            "two battles, for the loser to pick from" if place else "one battle, since nobody has lost yet"
        )
        stage.mistakes.at("battles").add(f"this stage needs {wanted}, and has {len(listed)}")
    tables = [{"scenario": each} if isinstance(each, str) else each for each in listed[:4]]
    return list(Entry({"battles": tables}, stage.mistakes).entries("battles", "battle", len(tables)))


def _suits(loaded: LoadedScenario, squads: Sequence[Squad | None], mistakes: Mistakes) -> bool:
    name, before = loaded.scenario.name, len(mistakes.found)
    if len(loaded.seats) != 2:
        mistakes.add(f"{name} has {len(loaded.seats)} sides, and a campaign's scenario has two")
        return False
    for side, seat in zip(loaded.setup.sides, loaded.seats, strict=True):
        if not seat.budget:
            mistakes.add(
                f"in {name}, {side.name} has a fixed force; give it a budget, so that it can take any"
            )
    most = room(loaded.setup)
    for squad in dict.fromkeys(filter(None, squads)):
        if len(squad.mechs) > most:
            mistakes.add(f"{name} has room for {most} mechs, and {squad.name} has {len(squad.mechs)}")
    return len(mistakes.found) == before


def _loaded(load: Callable[[str], _T], reference: str | None, mistakes: Mistakes) -> _T | None:
    try:
        return None if reference is None else load(reference)
    except TooManyMistakes:
        raise
    except InputError as error:
        mistakes.add(str(error).replace("\n", "\n  "))
        return None
