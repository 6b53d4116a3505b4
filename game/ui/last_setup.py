"""What was last chosen on the setup screen, and the file that remembers it."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from dicemech.game.content.defaults import DEFAULT_MAP, DEFAULT_RULES, DEFAULT_SQUAD
from dicemech.game.content.saves import HUMAN
from dicemech.game.limits import MAX_SIDES
from dicemech.game.ui.players import SIDE_NAMES, player_name
from dicemech.game.ui.stored import StoredFile
from dicemech.game.ui.terms import Budget, Handicap, Length

VERSION = 2
LONGEST_NAME = 24
SECOND_SQUAD = "raptors"

Reference = Annotated[str, Meta(max_length=4096)]
Team = Literal["", "A", "B"]  # Four sides cannot make a third team of more than one.
TEAMS: tuple[Team, ...] = get_args(Team)


class Seat(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""  # the person's, kept while a bot has the seat
    player: Reference = HUMAN
    squad: Reference = DEFAULT_SQUAD
    handicap: Handicap = 0
    team: Team = ""  # kept, but not used, while there are only two sides

    def side_name(self, side: int) -> str:
        return player_name(self.player, self.name.strip() or SIDE_NAMES[side])


class Choices(Struct, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1)] = VERSION
    rules: Reference = DEFAULT_RULES
    map: Reference = DEFAULT_MAP
    budget: Budget = "standard"
    length: Length = "standard"
    squads: Literal["choose", "draft"] = "choose"
    stock_only: bool = False
    seats: Annotated[list[Seat], Meta(min_length=2, max_length=MAX_SIDES)] = field(
        default_factory=lambda: [Seat(), Seat(squad=SECOND_SQUAD)]
    )


LAST_SETUP = StoredFile("setup.json", Choices, VERSION)
