"""Whether pushing a roll could gain anything, and whether it is worth its cost."""

from dataclasses import dataclass
from fractions import Fraction

from dicemech.game.battle.forecast import Forecast, forecast_pending
from dicemech.game.battle.state import State

# A push always costs the weapon one die.
COST = 1
DECISIVE_KILL = Fraction(1, 4)


def mean_lost(forecast: Forecast) -> Fraction:
    """The dice that the target loses on average, from all of its parts, to the tenth that is shown."""
    losses = (dice * chance for lost in forecast.lost.values() for dice, chance in enumerate(lost))
    return round(sum(losses, Fraction(0)), 1)


@dataclass(frozen=True)
class PushChoice:
    hold: Forecast
    push: Forecast

    @staticmethod
    def of(state: State) -> "PushChoice":
        pending = state.turn.pending
        assert pending
        return PushChoice(*(forecast_pending(state, pending, push=push) for push in (False, True)))

    @property
    def could_gain(self) -> bool:
        """A push makes a hit or any wreck likelier, or takes off more dice."""
        hold, push = self.hold, self.push
        return (
            push.chances.hit > hold.chances.hit
            or mean_lost(push) > mean_lost(hold)
            or any(round(push.wrecks(slot), 2) > round(hold.wrecks(slot), 2) for slot in push.lost)
        )

    @property
    def push_is_better(self) -> bool:
        hold, push = self.hold, self.push
        kills = push.wrecks("core") - hold.wrecks("core")
        return kills >= DECISIVE_KILL or (kills >= 0 and mean_lost(push) - mean_lost(hold) > COST)
