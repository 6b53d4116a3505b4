"""The battle log: each event as lines that explain every die in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, assert_never

from dicemech.game.battle import events as ev
from dicemech.game.battle.plan import AttackPlan, Cause
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.squad import Slot
from dicemech.rules import TARGET, Harm, Roll

from .grammar import capitalised, count, listed, sentence
from .names import Names
from .objectives import points_to_win
from .vocabulary import EFFECTS, OBJECTIVES, power_words
from .words import STAT_NAMES, STUNT_NAMES, TERRAIN_NAMES, step_words

# round: a heading. turn: a mech activates. action: what a player chose. detail: a roll, or a small effect.
# result: a hit, a miss or lost dice. major: a wreck, a point or the end. A recap needs all but the details.
Weight = Literal["round", "turn", "action", "detail", "result", "major"]

_EXPOSURES: dict[ev.Exposure, str] = {
    "push": "pushing",
    "critical_failure": "the critical failure",
    "failed_help": "the failed helped roll",
    "setback": "the setback",
    "jam": "the jam",
}
_DOWNFALLS: dict[ev.Downfall, str] = {
    "core_wrecked": "its core is wrecked",
    "pilot_dead": "its pilot is dead",
    "pilot_fainted": "its pilot has fainted",
    "conceded": "its side has conceded",
    "disarmed": "its side has no weapon left",
}

OBSTACLES: dict[ev.Obstacle, str] = {
    "edge": "the edge of the map",
    "wall": "a wall",
    "mech": "another mech",
    "ground": "ground that it cannot enter",
}


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    side: int | None  # the side that it is about
    weight: Weight


class Narrator:
    """No event needs those before it, so a log can start anywhere."""

    def __init__(self, setup: Setup) -> None:
        self.names = Names(setup)
        self._setup = setup
        self._ruleset = setup.ruleset
        self._board = setup.board

    def _bonus_name(self) -> str:
        return "extra" if self._ruleset.push_adds_damage else "overdrive"

    def tell(self, events: Iterable[ev.Event]) -> list[Line]:
        pairs = pairwise([*events, None])
        return [line for event, following in pairs if event for line in self.lines(event, following)]

    def lines(self, event: ev.Event, following: ev.Event | None = None) -> list[Line]:
        names = self.names
        match event:
            case ev.RoundBegan():
                return list(self._round(event))
            case ev.ActivationEnded():
                return []
            case ev.AttackRolled(plan, aim, roll):
                return list(self._attack(plan, aim, roll))
            case ev.Harmed():
                return list(self._harm(event, following))
            case ev.Squeezed():
                return list(self._squeeze(event))
            case ev.DamageRolled(die, faces, bonus):
                terms = [*map(str, faces), *([f"{bonus} {self._bonus_name()}"] if bonus else [])]
                total = f" = {sum(faces) + bonus}" if len(terms) > 1 else ""
                return [Line(f"Damage {len(faces)}d{die}: {' + '.join(terms)}{total}.", None, "detail")]
            case ev.Scored():
                return [self._score(event)]
            case ev.Arrived(mech):
                return [self._line(mech, f"{names.mech(mech)} arrives.", "major")]
            case ev.Escaped(mech, _, place):
                return [self._line(mech, f"{names.mech(mech)} leaves by {place}.", "major")]
            case ev.PickedUp(mech, cargo):
                return [self._line(mech, f"{names.mech(mech)} picks up {cargo}.", "major")]
            case ev.Dropped(mech, cargo):
                return [self._line(mech, f"{names.mech(mech)} drops {cargo}.", "major")]
            case ev.Conceded(side):
                return [Line(f"{names.sides[side]} concedes.", side, "major")]
            case ev.BattleEnded(outcome):
                return [Line(names.outcome(outcome), outcome.winner, "major")]
            case ev.Activated(mech):
                return [self._line(mech, f"{names.mech(mech)} activates.", "turn")]
            case ev.Moved(mech, _, path):
                return [
                    self._line(mech, f"{names.mech(mech)} moves {count(len(path) - 1, 'cell')}.", "action")
                ]
            case ev.EffectBegan(effect, mech, _, _, power, full):
                worn = f", worn down from {full}" if power < full else ""
                return [
                    self._line(mech, f"{EFFECTS[effect].name}: {power_words(effect, power)}{worn}.", "result")
                ]
            case ev.Spread(what, cells, last):
                words = (
                    f"{what.capitalize()} covers {count(len(cells), 'cell')} until the end of round {last}."
                )
                return [Line(words, None, "result")]
            case ev.Cleared(what):
                return [Line("Smoke clears." if what == "smoke" else "A fire burns out.", None, "result")]
            case ev.ShotHeld(mech, slot):
                return [
                    self._line(
                        mech, f"{names.mech(mech)} holds its {names.part(mech, slot)} ready.", "action"
                    )
                ]
            case ev.Displaced(mech, path, willing=True):
                return [
                    self._line(mech, f"{names.mech(mech)} rushes {count(len(path) - 1, 'cell')}.", "action")
                ]
            case ev.Displaced(mech, path, _, obstacle):
                how_far = f" {count(len(path) - 1, 'cell')}" if len(path) > 1 else ""
                into = f" into {OBSTACLES[obstacle]}" if obstacle else ""
                return [self._line(mech, f"{names.mech(mech)} is driven{how_far}{into}.", "result")]
            case ev.GroundChanged(cell, terrain):
                return [
                    Line(
                        f"The ground at {self._board.xy(cell)} is now {TERRAIN_NAMES[terrain].lower()}.",
                        None,
                        "result",
                    )
                ]
            case ev.Checked():
                return list(self._check(event))
            case ev.Pushed():
                return list(self._push(event))
            case ev.Missed(attacker):
                return [self._line(attacker, "Miss.", "result")]
            case ev.Contested():
                return list(self._contest(event))
            case ev.Hit(attacker, critical=critical):
                return [self._line(attacker, "Critical hit!" if critical else "Hit.", "result")]
            case ev.PartWrecked(mech) if mech in names.structures:
                return []
            case ev.MechOut(mech) if mech in names.structures:
                return [self._line(mech, f"{names.mech(mech)} is destroyed!", "major")]
            case ev.PartWrecked(mech, slot):
                return [self._line(mech, f"{names.owned(mech, slot)} is wrecked!", "major")]
            case ev.Breached(mech):
                return [self._line(mech, f"{names.mech(mech)} is breached: its core is open.", "major")]
            case ev.MechOut(mech, _, cause):
                return [self._line(mech, f"{names.mech(mech)} is out: {_DOWNFALLS[cause]}.", "major")]
            case ev.Exposed(mech, exposure):
                return [
                    self._line(mech, f"{names.mech(mech)} is exposed by {_EXPOSURES[exposure]}.", "detail")
                ]
            case ev.UsageRolled():
                return [self._usage(event)]
            case ev.ItemLost(mech, item, how):
                verb = "breaks" if how == "broken" else "has no room left for"
                return [self._line(mech, f"{names.mech(mech)} {verb} its {item}.", "result")]
            case ev.Guarded(mech, _, ally):
                return [self._line(mech, f"{names.mech(mech)} guards {names.mech(ally)}.", "action")]
            case ev.Spotted(mech, _, target):
                return [self._line(mech, f"{names.mech(mech)} spots {names.mech(target)}.", "action")]
            case ev.Repaired(mech, slot, die):
                return [self._line(mech, f"{names.owned(mech, slot)} gets a d{die} back.", "result")]
            case ev.Overdriven(mech, bonus):
                return [self._line(mech, f"Its next aimed hit does +{bonus} damage.", "result")]
            case ev.DashReadied(mech, points):
                return [self._line(mech, f"It may dash, with {count(points, 'movement point')}.", "result")]
            case ev.Jammed(_, target, lasts):
                return [self._line(target, f"{names.mech(target)} is jammed for its next {lasts}.", "result")]
            case ev.Dazed(mech):
                return [self._line(mech, f"{names.mech(mech)}'s pilot is dazed.", "major")]
        assert_never(event)

    def _line(self, mech: int, text: str, weight: Weight) -> Line:
        text = capitalised(text) if mech in self.names.structures else text
        return Line(text, self.names.side_of(mech), weight)

    def _round(self, event: ev.RoundBegan) -> Iterator[Line]:
        sides = self.names.sides
        yield Line(f"Round {event.round}", None, "round")
        if not event.rolls:
            yield Line("No initiative: the order of round 1 is reversed.", None, "detail")
        rolled: set[int] = set()
        for roll in event.rolls:
            opening = "Tied, so" if roll.side in rolled else "Initiative:"
            rolled.add(roll.side)
            why = f" (step up: {roll.ability})" if roll.ability else ""
            yield Line(
                f"{opening} {sides[roll.side]} rolls {roll.face} on d{roll.die}{why}.", roll.side, "detail"
            )
        yield Line(f"{sides[event.order[0]]} goes first.", event.order[0], "result")

    def _score(self, event: ev.Scored) -> Line:
        words, scorer = OBJECTIVES[event.objective], event.scorer
        if scorer is None:
            leaders = {
                team
                for team, n in zip(self._setup.teams, event.counts, strict=True)
                if n == max(event.counts)
            }
            why = (
                words.empty
                if not any(event.counts)
                else words.tied
                if len(leaders) > 1
                else "{place} is kept"
            )
            return Line(sentence(f"{why.format(place=event.place)}: nobody scores"), None, "result")
        score = f"{event.points[scorer]} of {count(points_to_win(self._setup, scorer), 'point')}"
        deed = words.scores.format(place=event.place)
        return Line(f"{self.names.team(scorer)} {deed}: {score}.", scorer, "major")

    def _attack(self, plan: AttackPlan, aim: Slot | None, roll: Roll) -> Iterator[Line]:
        names = self.names
        attacker, weapon = names.mech(plan.attacker), names.part(plan.attacker, plan.slot)
        target = names.owned(plan.target, aim) if aim else names.mech(plan.target)
        if plan.slot == "core":
            deed = f"rams {target}"
        else:
            deed = f"{'blasts' if not plan.aimed else 'strikes at' if plan.melee else 'fires at'} {target}"
            deed += f" with its {weapon}"
        yield self._line(plan.attacker, f"{attacker} {deed}.", "action")
        aid = f"{names.mech(plan.helper.mech)}'s help" if plan.helper else plan.item
        yield self._line(plan.attacker, _rolled(roll, plan.advantages, plan.impairments, aid), "detail")
        changes = [
            f"{dice:+} {why}"
            for dice, why in (
                (plan.exposed_dice, "for an exposed target"),
                (-plan.cover_dice, "for cover"),
                (plan.critical_dice * roll.critical_success, "for the critical"),
            )
            if dice
        ]
        if changes:
            yield self._line(plan.attacker, f"Damage dice: {listed(changes)}.", "detail")

    def _push(self, event: ev.Pushed) -> Iterator[Line]:
        mech, roll = event.mech, event.roll
        yield self._line(
            mech, f"Push! {self.names.owned(mech, event.slot)} spends a d{event.spent}.", "action"
        )
        yield self._line(mech, f"d{event.left.top} adds {roll.pushes[-1]}, making {roll.total}.", "detail")
        if event.glancing and roll.success:
            yield self._line(mech, "It began as a wide miss, so it can only glance.", "detail")

    def _check(self, event: ev.Checked) -> Iterator[Line]:
        mech, roll = event.mech, event.roll
        repairing = event.purpose == "repair"
        deed = "tries a repair" if repairing else "enters a hazard"
        yield self._line(mech, f"{self.names.mech(mech)} {deed}.", "action")
        if roll is None:
            yield self._line(mech, "Its mobility is wrecked, and has no die to roll.", "detail")
        else:
            yield self._line(mech, _rolled(roll, event.advantages, event.impairments, event.item), "detail")
        if not (roll and roll.success):
            yield self._line(mech, "The repair fails." if repairing else "It is caught in a blast.", "result")
        elif not repairing:
            yield self._line(mech, "It gets through.", "result")

    def _contest(self, event: ev.Contested) -> Iterator[Line]:
        contest = event.contest
        why = f" (step up: {contest.ability})" if contest.ability else ""
        part = self.names.owned(contest.mech, contest.slot)
        verdict = "beats" if event.stopped else "does not beat"
        words = (
            f"{part} tries to {contest.kind}: {event.face} on d{contest.die}{why} {verdict} {event.total}."
        )
        yield self._line(contest.mech, words, "detail")
        if event.stopped:
            yield self._line(contest.mech, "Blocked." if contest.kind == "block" else "Dodged.", "result")

    def _harm(self, event: ev.Harmed, following: ev.Event | None) -> Iterator[Line]:
        mech, harm = event.mech, event.harm
        part = self.names.owned(mech, event.slot)
        source = " overflow" if event.cause == "overflow" else ""
        fate = ", which is lost" * _rest_is_lost(event, following)
        yield self._line(mech, f"Soaking {harm.damage}{source}: {_soaked(harm)}{fate}.", "detail")
        lost = listed(f"d{die}" for die in harm.dice[: harm.lost])
        yield self._line(mech, f"{part} loses {lost if harm.lost else 'no dice'}.", "result")

    def _squeeze(self, event: ev.Squeezed) -> Iterator[Line]:
        mech, squeeze, stat = event.mech, event.squeeze, STAT_NAMES[event.stat]
        name = self.names.mech(mech)
        rolled = f"{stat} rolls {squeeze.face} on d{squeeze.die}"
        if event.cause == "stunt":
            yield self._line(mech, f"{name} tries a stunt: {STUNT_NAMES[event.stat]}.", "action")
            yield self._line(mech, f"{rolled}: a {squeeze.result}.", "detail")
        else:
            verdict = "a disaster" if squeeze.result == "disaster" else "no harm done"
            yield self._line(mech, f"The hit shakes the pilot. {rolled}: {verdict}.", "detail")
        if squeeze.result == "disaster":
            fall = "collapses" if squeeze.left.collapsed else f"drops to d{squeeze.left.die}"
            yield self._line(mech, f"{name}'s {stat} {fall}.", "result")

    def _usage(self, event: ev.UsageRolled) -> Line:
        usage = event.usage
        supply = "Repair kit" if event.slot == "core" else "Ammo"
        if not usage.left:
            return self._line(event.mech, f"{supply} rolls {usage.face} on d{usage.die}: used up.", "result")
        fate = "holds" if usage.left == usage.die else f"drops to d{usage.left}"
        return self._line(event.mech, f"{supply} rolls {usage.face} on d{usage.die}, and {fate}.", "detail")


def _rest_is_lost(event: ev.Harmed, following: ev.Event | None) -> bool:
    """Whether a part that survived left damage over, and no other part soaks it."""
    passed_on = isinstance(following, ev.Harmed) and following.cause == "overflow"
    return bool(event.harm.overflow and event.harm.left) and not passed_on


def _rolled(
    roll: Roll, advantages: tuple[Cause, ...], impairments: tuple[Cause, ...], aid: str | None
) -> str:
    words = "Rolls " + listed(f"{face} on d{die}" for die, face in zip(roll.dice, roll.faces, strict=True))
    if aid:
        words += f" with {aid}"
    if steps := step_words(advantages, impairments):
        words += f" ({steps})"
    if roll.critical:
        return f"{words}: a critical {'success' if roll.success else 'failure'}."
    if len(roll.faces) > 1:
        words += ": the 1 spoils the pair" if roll.total < max(roll.faces) else f", keeping {roll.total}"
    return f"{words}. Needs {TARGET}."


def _soaked(harm: Harm) -> str:
    rolls = ", ".join(f"{face} on d{die}" for die, face in zip(harm.dice, harm.faces, strict=True))
    if harm.overflow:
        return f"{rolls}, with {harm.overflow} left over"
    if harm.lost == len(harm.dice):
        return f"{rolls}, exactly enough"
    return f"{rolls}, more than enough, so {'that' if len(harm.dice) == 1 else 'the last'} die is kept"
