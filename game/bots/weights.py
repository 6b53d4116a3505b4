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
    presence: Positive = 5.5  # for being on the board at all
    disarmed_presence: Positive = 2.5  # the same, where a side loses with its last weapon
    mobility: Positive = 2.1
    sensor: Positive = 2.5
    closing: Share = 0.6  # how much a short weapon's power depends on its mech's pace
    in_reach: Share = 0.7  # how often a weapon with no reach has a target
    ammunition: Positive = 0.5  # a weapon with this many uses counts for half
    overkill: Positive = 1.0  # damage levels off at this multiple of what one hit can take
    effect_power: Positive = 0.9  # the damage that each point of an effect's power counts as
    blast_parts: Positive = 2.0  # a blast's die against each part, counted as aimed dice
    depth: Share = 0.5  # each die down a chain counts this much of the one above
    shield: Positive = 0.02  # toughness added for each face of its die
    die_soak: Positive = 0.5  # what each die soaks beyond its mean face
    breach: Positive = 0.42  # the weakest limb's share in keeping the mech in the fight, beside the core's 1
    exposed: Positive = 0.39  # the damage that each die of exposure adds, as a share
    last_gasp: Positive = 1.0  # damage that even a dying mech is counted as able to take
    power: Positive = 0.85  # worth grows with power to this exponent
    toughness: Positive = 0.53  # and with the damage needed to put the mech out, to this one

    # Whom to attack. Each multiplies a hit's worth.
    ready: Positive = 1.4  # on a mech that has yet to go in this round
    focus: Positive = 1.05  # for each ally that could follow it up in this round
    holder: Positive = 1.05  # on a mech that stands in its goal

    # What a mech threatens, each as a share of its weapon's damage
    hidden: Share = 0.6  # if it must move to see its victim
    stretch: Share = 0.5  # if it would need all of its move, in a straight line
    sheltered: Positive = 1.5  # cover counts this many times what it saves, since it is there next round too
    guarded: Share = 0.6  # beside a shield

    # Where to stand
    danger: Positive = 0.12  # low, since an enemy that cannot shoot this mech will shoot another
    alone: Positive = 0.15  # for the part of it that the enemy could not do to an ally
    spent: Positive = 0.9  # how much an enemy counts that has gone in this round
    posture: Positive = 0.05  # for what the mech itself would threaten from there
    apart: Positive = 0.03  # for each cell from the nearest ally, past `together`
    together: float = 3
    hazard: Positive = 0.4  # a hazard check, as a share of its blast
    enemy_pull: Positive = 0.1  # for each movement point nearer, while there is nobody to attack
    opening_caution: Positive = 1.9  # walking into the first shots gains nothing yet
    patience: float = 5  # rounds before caution begins to wear off
    tie_margin: float = 0.1  # chance settles choices that are this close
    opening_tie_margin: float = 0.6  # so that a thousand battles do not all hang on one opening

    # Ground to hold. These grow with the worth of the mechs that fight over it.
    zone: Positive = 0.7  # for standing there, whoever scores
    point: Positive = 2.0  # for a point won or denied
    last_point: Positive = 8.0  # added for the one that wins, and less for each before it
    early: Positive = 0.8  # how much it counts before it scores
    zone_pull: Positive = 0.15  # for each movement point nearer, as a share of a point
    stays: Share = 0.85  # the chance that a mech there stays
    comes: Share = 0.5  # and that one within a move comes
    growth: Positive = 1.0  # the exponent by which they grow
    underdog: Signed = 0.0  # and the one for how far the enemy's worth exceeds our own

    # Scenarios
    run_pull: Positive = 1.2  # for each movement point nearer to where a mech must get
    carry_pull: Positive = 3.0  # the same, with cargo
    arrival: Positive = 12.0  # for getting there
    near_pull: Positive = 0.2  # for each one nearer to what it must guard or stop
    near_enough: float = 3  # movement points
    runner_mobility: Positive = 14.0  # in place of `mobility`, for a mech that must get somewhere
    vital_presence: Positive = 45.0  # in place of `presence`, for what the battle is lost with
    hiding_caution: Positive = 4.0  # for a team that wins by waiting, and has nothing to guard
    waiting_caution: Positive = 1.6  # for one that has
    hurried_caution: Positive = 0.5  # and for its enemy

    # What effects do
    displaced: Positive = 0.3  # the danger of where a mech is moved to, as a share
    ousted: Positive = 1.0  # its place in a goal
    recoverable: Share = 0.25  # the share of both that a mech loses if it has yet to go
    follow_up: Positive = 1.0  # bringing it within reach of another weapon, as a share of that one's hit
    pinned: Positive = 0.15  # standing in fire, as a share of a hazard's blast
    uncovered: Positive = 0.2  # losing cover, as a share of a hit
    smoke: Positive = 0.3  # being hidden, as a share of the danger
    holding: Positive = 1.0  # a held shot's worth, with the fear of it, as a share of one fired now
    held_shot: Positive = 0.6  # the share of a held shot that is saved by going round it

    # What to risk
    exposure: Positive = 0.14  # as a share of the danger
    push_cost: Positive = 1.2  # a pushed die, as a multiple of its worth, with three rounds to come
    push_horizon: Signed = 0.2  # the exponent by which that grows with the rounds to come
    overdrive: Positive = 1.0  # as a multiple of the damage that it adds
    dash: Positive = 0.4  # as a share of the hit that it would bring within reach
    dash_to_goal: Positive = 0.3  # or of the goal
    jam: Positive = 0.12  # as a share of what the target threatens
    help: Positive = 0.025  # as a share of a hit, for each ally that may take it
    flushed: Positive = 0.22  # the same, for a spot that strips cover or guides an indirect weapon
    repair: Positive = 1.0  # as a multiple of the worth that it gives back
    stunt_risk: Positive = 1.1  # scales the cost of a stat's die dropping

    # Who goes first, beside the mech in most danger
    first_to_attack: Signed = 0.0  # for what it threatens
    first_in_goal: Signed = 0.0  # for standing in a goal
    first_to_spot: Positive = 0.5  # for a working sensor
    first_exposed: Positive = 1.5  # multiplies the danger, since going ends the exposure


WEIGHTS = Weights()
