"""The tactician's judgement, as numbers. They were tuned by playing variants against each other."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Weights:
    """The unit is worth, of which a sound medium mech has about 22."""

    # What a mech is worth. Its power is the damage that it deals in one activation, plus the first three.
    presence: float = 5.5  # for being on the board at all
    disarmed_presence: float = 2.5  # the same, where a side loses with its last weapon
    mobility: float = 2.1
    sensor: float = 2.5
    closing: float = 0.65  # how much a short weapon's power depends on its mech's pace
    depth: float = 0.5  # each die down a chain counts this much of the one above
    shield: float = 0.02  # toughness added for each face of its die
    breach: float = 0.42  # the weakest limb's share in keeping the mech in the fight, beside the core's 1
    exposed: float = 0.39  # the damage that each die of exposure adds, as a share
    last_gasp: float = 1.0  # damage that even a dying mech is counted as able to take
    power: float = 0.75  # worth grows with power to this exponent
    toughness: float = 0.53  # and with the damage needed to put the mech out, to this one
    ready: float = 1.4  # a hit counts this much more on a mech that has yet to go in this round

    # Where to stand
    danger: float = 0.2  # low, since an enemy that cannot shoot this mech will shoot another
    hidden: float = 0.6  # danger left when the enemy must move to see us
    shelter: float = 1.5  # cover counts this many times what it saves, since it is still there next round
    guarded: float = 0.4  # the share of the danger that a neighbour's shield saves
    zone: float = 2.8
    point: float = 1.5  # a zone point, to the planner
    zone_pull: float = 0.42  # for each movement point nearer
    enemy_pull: float = 0.1
    tie_margin: float = 0.1  # chance settles choices that are this close
    opening_tie_margin: float = 0.6  # so that a thousand battles do not all hang on one opening
    opening_caution: float = 1.9  # walking into the first shots gains nothing yet
    patience: float = 5  # rounds before caution begins to wear off

    # Scenarios
    run_pull: float = 1.2  # for each movement point nearer to where a mech must get
    carry_pull: float = 3.0  # the same, with cargo
    arrival: float = 12.0  # for getting there
    near_pull: float = 0.2  # for each one nearer to what it must guard or stop
    near_enough: float = 3  # movement points
    runner_mobility: float = 14.0  # in place of `mobility`, for a mech that must get somewhere
    vital_presence: float = 45.0  # in place of `presence`, for what the battle is lost with
    hiding_caution: float = 4.0  # for a team that wins by waiting, and has nothing to guard
    waiting_caution: float = 1.6  # for one that has
    hurried_caution: float = 0.5  # and for its enemy

    # What effects do
    effect_power: float = 0.9  # the damage that each point of an effect's power counts as
    displaced: float = 1.5  # the danger of where a mech is moved to counts this many times
    recoverable: float = 0.25  # the share of its place that a mech loses if it has yet to go
    pinned: float = 0.15  # standing in fire, as a share of a hazard's blast
    smoke: float = 1.5  # being hidden, as a share of the danger
    holding: float = 1.0  # a held shot's worth, with the fear of it, as a share of one fired now
    held_shot: float = 0.6  # the share of a held shot that is saved by going round it

    # What to risk
    exposure: float = 0.7  # as a share of the danger
    push_cost: float = 1.2
    jam: float = 0.12  # as a share of the target's firepower
    help: float = 0.025  # as a share of a hit, for each ally that may take it
    stunt_risk: float = 1.1  # scales the cost of a stat's die dropping


WEIGHTS = Weights()
