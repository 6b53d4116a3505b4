"""The tactician's judgement, as numbers. `python -m tests.fit_weights` rewrites all but the plain floats."""

from dataclasses import dataclass
from typing import Annotated

Positive = Annotated[float, "positive"]
Share = Annotated[float, "share"]  # between 0 and 1
Signed = Annotated[float, "signed"]


@dataclass(frozen=True, eq=False, slots=True)
class Weights:
    """The unit is worth, of which a sound medium mech has about 22."""

    # What a mech is worth. Its power is the damage that it deals in one activation, plus the first four.
    presence: Positive = 6.13  # for being on the board at all
    disarmed_presence: Positive = 4.3  # the same, where a side loses with its last weapon
    mobility: float = 2.6
    sensor: Positive = 2.72
    closing: Share = 0.45  # how much of a short weapon's power a slow mech loses
    in_reach: Share = 0.742  # how often a weapon with no reach has a target
    ammunition: Positive = 1.35  # a weapon with this many uses counts for half
    overkill: Positive = 1.01  # damage levels off at this multiple of what one hit can take
    effect_power: Positive = 1.03  # the damage that each point of an effect's power counts as
    blast_parts: Positive = 1.45  # a blast's die against each part, counted as aimed dice
    depth: Share = 0.565  # each die down a chain counts this much of the one above
    shield: Positive = 0.0145  # toughness added for each face of its die
    die_soak: Positive = 0.544  # what each die soaks beyond its mean face
    breach: Positive = 0.729  # the weakest limb's share in keeping the mech in the fight, beside the core's 1
    exposed: Positive = 0.3  # the damage that each die of exposure adds, as a share
    last_gasp: Positive = 0.644  # damage that even a dying mech is counted as able to take
    power: Positive = 1.01  # worth grows with power to this exponent
    toughness: float = 0.31  # and with the damage needed to put the mech out, to this one

    # Whom to attack. Each multiplies a hit's worth.
    ready: Positive = 2.05  # on a mech that has yet to go in this round
    focus: Positive = 1.08  # for each ally that could follow it up in this round
    holder: Positive = 0.997  # on a mech that stands in its goal

    # What a mech threatens, each as a share of its weapon's damage
    hidden: Share = 0.78  # if it must move to see its victim
    stretch: Share = 0.614  # if it would need all of its move, in a straight line
    sheltered: Positive = 6.5  # cover counts this many times what it saves, since it is there next round too
    dislodging: Share = 0.295  # how much of that is lost against a weapon that moves its target
    guarded: Share = 0.801  # beside a shield

    # Where to stand
    danger: Positive = 0.2  # low, since an enemy that cannot shoot this mech will shoot another
    alone: Positive = 0.254  # for the part of it that the enemy could not do to an ally
    spent: Positive = 0.276  # how much an enemy counts that has gone in this round
    posture: Positive = 0.0789  # for what the mech itself would threaten from there
    apart: Positive = 0.0113  # for each cell from the nearest ally, past `together`
    together: float = 3
    hazard: Positive = 0.339  # a hazard check, as a share of its blast
    enemy_pull: Positive = 0.0543  # for each movement point nearer, while there is nobody to attack
    opening_caution: Positive = 2.48  # walking into the first shots gains nothing yet
    patience: float = 5  # rounds before caution begins to wear off
    tie_margin: float = 0.04  # chance settles choices that are this close
    opening_tie_margin: float = 0.35  # so that a thousand battles do not all hang on one opening

    # Ground to hold. These grow with the worth of the mechs that fight over it.
    zone: Positive = 0.199  # for standing there, whoever scores
    point: Positive = 0.64  # for a point won or denied
    last_point: Positive = 4.77  # added for the one that wins, and less for each before it
    early: Positive = 0.45  # how much it counts before it scores
    zone_pull: Positive = 0.105  # for each movement point nearer, as a share of a point
    stays: Share = 0.849  # the chance that a mech there stays
    comes: Share = 0.555  # and that one within a move comes
    growth: Positive = 0.794  # the exponent by which they grow
    underdog: Signed = -0.103  # and the one for how far the enemy's worth exceeds our own

    # Scenarios
    run_pull: Positive = 0.95  # for each movement point nearer to where a mech must get
    carry_pull: Positive = 21.7  # the same, with cargo
    arrival: Positive = 40.0  # for getting there
    near_pull: Positive = 0.13  # for each one nearer to what it must guard or stop
    near_enough: float = 3  # movement points
    runner_mobility: Positive = 9.0  # in place of `mobility`, for a mech that must get somewhere
    vital_presence: Positive = 123.0  # in place of `presence`, for what the battle is lost with
    hiding_caution: Positive = 4.42  # for a team that wins by waiting, and has nothing to guard
    waiting_caution: Positive = 0.581  # for one that has
    hurried_caution: Positive = 1.02  # and for its enemy

    # What effects do
    displaced: Positive = 0.181  # the danger of where a mech is moved to, as a share
    ousted: Positive = 0.53  # its place in a goal
    recoverable: Share = 0.273  # the share of both that a mech loses if it has yet to go
    follow_up: Positive = 2.87  # bringing it within reach of another weapon, as a share of that one's hit
    pinned: Positive = 0.128  # standing in fire, as a share of a hazard's blast
    uncovered: Positive = 0.204  # losing cover, as a share of a hit
    smoke: Positive = 0.577  # being hidden, as a share of the danger
    holding: Positive = 1.04  # a held shot's worth, with the fear of it, as a share of one fired now
    held_shot: Positive = 0.849  # the share of a held shot that is saved by going round it

    # What to risk
    exposure: float = 0.028  # for each die of it, as a share of the danger
    exposure_floor: float = 0.04  # and of the mech's worth, since enemies will come for it
    push_cost: float = 0.85  # a pushed die, as a multiple of its worth, with three rounds to come
    push_horizon: Signed = -0.0629  # the exponent by which that grows with the rounds to come
    push_margin: float = 0.055  # what pushing a hit must gain besides, as a share of the mech's worth
    overdrive: Positive = 1.8  # as a multiple of the damage that it adds
    dash: Positive = 0.514  # as a share of the hit that it would bring within reach
    dash_to_goal: Positive = 0.36  # or of the goal
    jam: Positive = 0.056  # as a share of what the target threatens
    help: Positive = 0.0147  # as a share of a hit, for each ally that may take it
    flushed: Positive = 0.213  # the same, for a spot that strips cover or guides an indirect weapon
    repair: Positive = 0.578  # as a multiple of the worth that it gives back
    least_ram: float = 0.4  # one that is worth less only keeps the players waiting
    stunt_risk: Positive = 0.675  # scales the cost of a stat's die dropping

    # Who goes first, beside the mech in most danger
    first_to_attack: Signed = 0.317  # for what it threatens
    first_in_goal: Signed = 0.209  # for standing in a goal
    first_to_spot: Positive = 0.254  # for a working sensor
    first_exposed: Positive = 1.95  # multiplies the danger, since going ends the exposure


WEIGHTS = Weights()
