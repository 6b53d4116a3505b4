"""The numbering of actions."""

from itertools import product, starmap

from ..battle.actions import Action, Activate, Attack, End, Guard, Hold, Move, Push, Repair, Spot, Stunt
from ..battle.squad import SLOTS

_MOVING_SLOTS = ("mobility", "extra_1", "extra_2")


def every_action(cells: int, mechs: int) -> tuple[Action, ...]:
    """Trained policies depend on this order: add to its end only."""
    ids = range(1, mechs + 1)
    return (
        End(),
        Hold(),
        Push(),
        *map(Activate, ids),
        *starmap(Move, product(range(cells), _MOVING_SLOTS, (False, True))),
        *starmap(Attack, product(SLOTS, ids, (*SLOTS, None), (None, "item", "help"))),
        *starmap(Guard, product(SLOTS, ids)),
        *starmap(Spot, product(SLOTS, ids)),
        *starmap(Repair, product(ids, SLOTS, (False, True))),
        Stunt("str"),
        Stunt("dex"),
        *(Stunt("wil", target) for target in ids),
    )
