"""The tactician's judgement, as numbers. They were tuned by playing variants against each other."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Weights:
    """Worth is measured in the damage that a sound mech deals in one activation."""

    # What a mech is worth
    presence: float = 3.0  # for being on the board at all
    depth: float = 0.55  # each die down a chain counts this much of the one above
    mobility: float = 2.0
    sensor: float = 1.0
    shield: float = 0.03  # toughness added for each face of its die
    crippled: float = 0.7  # toughness left to a mech that is always exposed
    last_gasp: float = 6.0  # damage that even a dying mech is counted as able to take
    toughness: float = 0.6  # worth grows with the damage needed to put a mech out, to this power

    # Where to stand
    danger: float = 0.35  # an enemy shoots only one of us
    hidden: float = 0.6  # danger left when the enemy must move to see us
    zone: float = 2.5
    zone_pull: float = 0.15  # for each movement point nearer
    enemy_pull: float = 0.05
    whim: float = 0.05

    # What to risk
    exposure: float = 0.5  # as a share of the danger
    push_cost: float = 1.0
    jam: float = 0.15  # as a share of the target's firepower
    help: float = 0.1  # as a share of a hit, for each ally that may take it
    nerve: float = 1.0  # scales the cost of a stat's die dropping


WEIGHTS = Weights()
