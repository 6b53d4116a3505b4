"""Who plays each side of a scenario and with which squad, and the battle that makes."""

import dataclasses

from dicemech.game.battle.squad import Squad
from dicemech.game.battle.tagged import tag_of
from dicemech.game.bots import DEFAULT_BOT
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.content.scenarios import LoadedScenario
from dicemech.game.content.search_path import Entry
from dicemech.game.errors import InputError
from dicemech.game.ui.players import PLAYERS
from dicemech.game.ui.terms import fitted_entry

from .. import launch
from ..squad_cards import with_own_first


class ScenarioForm:
    def __init__(self, library: Library, loaded: LoadedScenario, opponent: str) -> None:
        """The second team goes to `opponent`, unless the scenario says which sides are for bots."""
        self.library, self.loaded, self.setup = library, loaded, loaded.setup
        self.players = launch.usual_players(loaded, DEFAULT_BOT if opponent == HUMAN else opponent)
        if loaded.competitive:
            self.players = [opponent if team else HUMAN for team in loaded.setup.teams]

    def squads(self, side: int) -> list[Entry[Squad]]:
        """The scenario's own first, and then each other as it would be fielded on the side's budget."""
        loaded, budget = self.loaded, self.loaded.seats[side].budget
        library = self.library.with_budget(budget)
        listed = self.library.with_budget(max(budget, self.library.ruleset.budget)).list_squads()
        own, *others = with_own_first(loaded.setup.sides[side].squad, listed)
        reserves = self.library.reserves
        return [
            own,
            *(self._with_room(side, fitted_entry(each, library.ruleset, reserves)) for each in others),
        ]

    def _with_room(self, side: int, entry: Entry[Squad]) -> Entry[Squad]:
        try:
            self.loaded.with_squads({side: entry.value} if entry.value else {})
        except InputError as error:
            return dataclasses.replace(entry, value=None, problem=str(error))
        return entry

    def field(self, side: int, squad: Squad) -> None:
        squads = {number: each.squad for number, each in enumerate(self.setup.sides)}
        self.setup = self.loaded.with_squads(squads | {side: squad})

    def new_save(self) -> Save:
        return launch.new_save(
            self.setup, self.players, launch.map_reference(self.library, self.loaded.map_path)
        )


def opponent_in(save: Save) -> str:
    """The built-in bot that played in it, or else a person."""
    return next((seat for seat in save.seats if seat != HUMAN and seat in PLAYERS), HUMAN)


def line_up(loaded: LoadedScenario) -> str:
    """Its first objective and who it is for, in a few words."""
    setup = loaded.setup
    kind = tag_of(setup.objectives[0]).capitalize()
    if loaded.competitive:
        return f"{kind}, {' v '.join(str(len(setup.team_of(team))) for team in dict.fromkeys(setup.teams))}"
    people = sum(not seat.bot for seat in loaded.seats)
    bots = "a bot" if len(loaded.seats) - people == 1 else "bots"
    return f"{kind}, {people or 'bots'} v {bots}"
