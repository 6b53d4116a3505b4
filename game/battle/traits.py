"""What a part knows of its effects with no battle at hand. The rest of an effect is in `effect`."""

from typing import ClassVar

from dicemech.rules import LADDER


class AnyEffect:
    __slots__ = ()

    # If not, a weapon that has it picks no part, and the effect takes the place of its damage.
    aimed: ClassVar[bool] = True
    # The field that holds its power on a fresh weapon, with 0 to read that from the die. A blast has none.
    measure: ClassVar[str] = ""
    # Two that move the target would each start from where it stood, so an attack has only one.
    moves_target: ClassVar[bool] = False
    # Whether its weapon can fire through cracked walls.
    breaks_walls: ClassVar[bool] = False
    # These two change what the weapon can attack, and when, so no item or ability can carry them.
    adds_reach: ClassVar[bool] = False
    holds: ClassVar[bool] = False

    def power(self, built: int, top: int) -> int:
        """On a weapon that was built with one top die, and has another now. At 0 it does nothing."""
        if not top:
            return 0
        given: int = getattr(self, self.measure) if self.measure else 0
        return max(0, given - (built - top) // 2) if given else LADDER.index(top)
