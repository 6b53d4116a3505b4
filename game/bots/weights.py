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
    presence: Positive = 5.11  # for being on the board at all
    disarmed_presence: Positive = 4.6  # the same, where a side loses with its last weapon
    mobility: Positive = 1.44
    sensor: Positive = 2.12
    closing: Share = 0.657  # how much of a short weapon's power a slow mech loses
    in_reach: Share = 0.728  # how often a weapon with no reach has a target
    ammunition: Positive = 0.931  # a weapon with this many uses counts for half
    overkill: Positive = 0.794  # damage levels off at this multiple of what one hit can take
    effect_power: Positive = 0.932  # the damage that each point of an effect's power counts as
    blast_parts: Positive = 1.36  # a blast's die against each part, counted as aimed dice
    depth: Share = 0.528  # each die down a chain counts this much of the one above
    shield: Positive = 0.0178  # toughness added for each face of its die
    die_soak: Positive = 0.288  # what each die soaks beyond its mean face
    breach: Positive = 0.333  # the weakest limb's share in keeping the mech in the fight, beside the core's 1
    exposed: Positive = 0.195  # the damage that each die of exposure adds, as a share
    last_gasp: Positive = 0.467  # damage that even a dying mech is counted as able to take
    power: Positive = 0.907  # worth grows with power to this exponent
    toughness: Positive = 0.305  # and with the damage needed to put the mech out, to this one

    # Whom to attack. Each multiplies a hit's worth.
    ready: Positive = 1.79  # on a mech that has yet to go in this round
    focus: Positive = 1.12  # for each ally that could follow it up in this round
    holder: Positive = 1.03  # on a mech that stands in its goal

    # What a mech threatens, each as a share of its weapon's damage
    hidden: Share = 0.666  # if it must move to see its victim
    stretch: Share = 0.537  # if it would need all of its move, in a straight line
    sheltered: Positive = 3.0  # cover counts this many times what it saves, since it is there next round too
    guarded: Share = 0.627  # beside a shield

    # Where to stand
    danger: Positive = 0.0708  # low, since an enemy that cannot shoot this mech will shoot another
    alone: Positive = 0.209  # for the part of it that the enemy could not do to an ally
    spent: Positive = 0.542  # how much an enemy counts that has gone in this round
    posture: Positive = 0.0427  # for what the mech itself would threaten from there
    apart: Positive = 0.0226  # for each cell from the nearest ally, past `together`
    together: float = 3
    hazard: Positive = 0.559  # a hazard check, as a share of its blast
    enemy_pull: Positive = 0.0571  # for each movement point nearer, while there is nobody to attack
    opening_caution: Positive = 2.63  # walking into the first shots gains nothing yet
    patience: float = 5  # rounds before caution begins to wear off
    tie_margin: float = 0.04  # chance settles choices that are this close
    opening_tie_margin: float = 0.35  # so that a thousand battles do not all hang on one opening

    # Ground to hold. These grow with the worth of the mechs that fight over it.
    zone: Positive = 0.25  # for standing there, whoever scores
    point: Positive = 0.852  # for a point won or denied
    last_point: Positive = 6.77  # added for the one that wins, and less for each before it
    early: Positive = 1.01  # how much it counts before it scores
    zone_pull: Positive = 0.125  # for each movement point nearer, as a share of a point
    stays: Share = 0.851  # the chance that a mech there stays
    comes: Share = 0.587  # and that one within a move comes
    growth: Positive = 0.96  # the exponent by which they grow
    underdog: Signed = -0.176  # and the one for how far the enemy's worth exceeds our own

    # Scenarios
    run_pull: Positive = 0.509  # for each movement point nearer to where a mech must get
    carry_pull: Positive = 7.42  # the same, with cargo
    arrival: Positive = 18.7  # for getting there
    near_pull: Positive = 0.0818  # for each one nearer to what it must guard or stop
    near_enough: float = 3  # movement points
    runner_mobility: Positive = 5.98  # in place of `mobility`, for a mech that must get somewhere
    vital_presence: Positive = 137.0  # in place of `presence`, for what the battle is lost with
    hiding_caution: Positive = 10.0  # for a team that wins by waiting, and has nothing to guard
    waiting_caution: Positive = 1.07  # for one that has
    hurried_caution: Positive = 1.04  # and for its enemy

    # What effects do
    displaced: Positive = 0.316  # the danger of where a mech is moved to, as a share
    ousted: Positive = 0.99  # its place in a goal
    recoverable: Share = 0.172  # the share of both that a mech loses if it has yet to go
    follow_up: Positive = 1.31  # bringing it within reach of another weapon, as a share of that one's hit
    pinned: Positive = 0.116  # standing in fire, as a share of a hazard's blast
    uncovered: Positive = 0.129  # losing cover, as a share of a hit
    smoke: Positive = 0.418  # being hidden, as a share of the danger
    holding: Positive = 1.05  # a held shot's worth, with the fear of it, as a share of one fired now
    held_shot: Positive = 0.635  # the share of a held shot that is saved by going round it

    # What to risk
    exposure: Positive = 0.122  # as a share of the danger
    push_cost: Positive = 1.47  # a pushed die, as a multiple of its worth, with three rounds to come
    push_horizon: Signed = 0.371  # the exponent by which that grows with the rounds to come
    overdrive: Positive = 1.4  # as a multiple of the damage that it adds
    dash: Positive = 0.336  # as a share of the hit that it would bring within reach
    dash_to_goal: Positive = 0.386  # or of the goal
    jam: Positive = 0.0674  # as a share of what the target threatens
    help: Positive = 0.025  # as a share of a hit, for each ally that may take it
    flushed: Positive = 0.179  # the same, for a spot that strips cover or guides an indirect weapon
    repair: Positive = 0.59  # as a multiple of the worth that it gives back
    least_ram: float = 0.4  # one that is worth less only keeps the players waiting
    stunt_risk: Positive = 0.839  # scales the cost of a stat's die dropping

    # Who goes first, beside the mech in most danger
    first_to_attack: Signed = 0.38  # for what it threatens
    first_in_goal: Signed = -0.0515  # for standing in a goal
    first_to_spot: Positive = 0.307  # for a working sensor
    first_exposed: Positive = 1.5  # multiplies the danger, since going ends the exposure


WEIGHTS = Weights()
