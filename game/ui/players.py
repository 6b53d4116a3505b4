"""Who can play a side, and what each is called."""

from typing import NamedTuple

from dicemech.game.content.saves import HUMAN

SIDE_NAMES = ("Blue", "Orange", "Green", "Violet")


class Player(NamedTuple):
    name: str
    level: str
    note: str


# By seat.
PLAYERS = {
    HUMAN: Player("Human", "", "Played at this screen."),
    "brawler": Player("Recruit", "Easy", "The brawler bot charges in and hits whatever it can."),
    "tactician": Player("Veteran", "Fair", "The tactician bot knows the odds, and uses cover."),
    "planner": Player("Ace", "Hard", "The planner bot looks ahead before it moves."),
    "random": Player("Wildcard", "Random", "The random bot does anything at all."),
}
STRENGTHS = ("brawler", "tactician", "planner")


def player_label(seat: str) -> str:
    """For a chooser."""
    return "Human" if seat == HUMAN else f"{PLAYERS[seat].level} bot"


def player_name(seat: str, own_name: str) -> str:
    """A built-in bot goes by its strength."""
    return PLAYERS[seat].name if seat != HUMAN and seat in PLAYERS else own_name
