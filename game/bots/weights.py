"""The tactician's judgement, as numbers. They were tuned by playing variants against each other."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Weights:
    """Worth is measured in the damage that a sound mech deals in one activation."""

    # What a mech is worth
    presence: float = 6.5  # for being on the board at all
    depth: float = 0.58  # each die down a chain counts this much of the one above
    mobility: float = 3.6
    sensor: float = 1.0
    shield: float = 0.022  # toughness added for each face of its die
    crippled: float = 0.62  # toughness left to a mech that is always exposed
    last_gasp: float = 6.0  # damage that even a dying mech is counted as able to take
    toughness: float = 0.65  # worth grows with the damage needed to put a mech out, to this power

    # Where to stand
    danger: float = 0.15  # low, since an enemy that cannot shoot this mech will shoot another
    hidden: float = 0.6  # danger left when the enemy must move to see us
    shelter: float = 0.25  # danger left in cover, beyond what the dice say: it will still be cover next round
    zone: float = 2.8
    point: float = 1.5  # a zone point, to the planner
    zone_pull: float = 0.33  # for each movement point nearer
    enemy_pull: float = 0.1
    whim: float = 0.1  # chance settles choices that are this close
    opening_whim: float = 0.6  # so that a thousand battles do not all hang on one opening
    opening_caution: float = 2.5  # walking into the first shots gains nothing yet
    patience: float = 5  # rounds before caution begins to wear off

    # What to risk
    exposure: float = 1.0  # as a share of the danger
    push_cost: float = 0.8
    jam: float = 0.15  # as a share of the target's firepower
    help: float = 0.05  # as a share of a hit, for each ally that may take it
    nerve: float = 1.3  # scales the cost of a stat's die dropping


WEIGHTS = Weights()
