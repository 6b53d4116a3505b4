"""Turns a step into a script, which shows each event's frame at the moment that the event is seen."""

from typing import assert_never

from dicemech.game.battle import events as ev
from dicemech.game.battle.objective import team_objectives
from dicemech.game.battle.objectives.hold import HoldZones
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.record import Step
from dicemech.game.battle.snapshot import Snapshot
from dicemech.game.battle.squad import Slot
from dicemech.game.narration import STAT_NAMES, STUNT_NAMES, Names, count, sentence, step_words
from dicemech.game.narration.objectives import last_round, points_to_win
from dicemech.game.narration.vocabulary import OBJECTIVES
from dicemech.game.ui.app import App
from dicemech.game.ui.art import effects
from dicemech.game.ui.disarming import last_weapon
from dicemech.game.ui.palette import ACCENT, DANGER, GOOD, MUTED, SIDE_COLOURS, TEXT
from dicemech.rules import TARGET, Roll

from .animations import PAUSE
from .attack_preview import cells_between, cells_beyond, contest_term, damage_causes, roll_notes
from .effect_animations import EffectAnimations, EffectEvent
from .mech_card import part_name
from .playback import Banner, DiceGroup, Playback, Script, ShownDie, Tray
from .roll_verdicts import judge_roll, why_surprising
from .scenario_animations import ScenarioAnimations

# The dice stay in view for this long after an action, while the next is chosen.
READING = 1.6
# Only a wreck, a kill and a rescued push hold the battle up.
LINGER = 0.55
WARNING = 2.4
QUICK = 0.26
# A blast rolls against each part of each mech that it catches, so nothing waits for its dice.
HURRIED = 0.06
TURNS_BACK = "This round's order turns back at each end, so a side may go twice in a row"
BLASTS = ("blast", "hazard", "splash")
SQUEEZE_COLOURS = {"disaster": DANGER, "setback": ACCENT, "success": GOOD}

StatusEvent = (
    ev.Breached
    | ev.Exposed
    | ev.ItemLost
    | ev.Dazed
    | ev.Overdriven
    | ev.DashReadied
    | ev.Guarded
    | ev.Spotted
    | ev.Jammed
    | ev.Repaired
)


class EventAnimator(EffectAnimations, ScenarioAnimations):
    def __init__(self, app: App, playback: Playback, names: Names) -> None:
        super().__init__(app, playback)
        self._names = names
        self._attack: tuple[AttackPlan, Slot | None, DiceGroup] | None = None
        self._last_frame = playback.frame  # where the script will end, and so where the next step begins
        self.cut_to(playback.frame)

    def cut_to(self, frame: Snapshot) -> None:
        """Show a frame at once, with the dice of any attack that waits for a push."""
        self._last_frame = frame
        self.playback.cut_to(frame)
        if pending := frame.turn.pending:
            roll, landed = pending.roll, self.playback.span(1, delay=-1)
            group = self._open_attack(pending.plan, pending.aim)
            dice = (*roll.dice, *pending.plan.chain.dice[-2::-1])
            group.dice = [
                ShownDie(sides, face, landed)
                for sides, face in zip(dice, roll.faces + roll.pushes, strict=False)
            ]
            self._judge(group, roll)
            self._tray.groups.append(group)

    def play(self, step: Step) -> None:
        """It must follow the last that was played or cut to."""
        frames = list(step.frames(self._last_frame))
        self._last_frame = frames[-1]
        self.playback.play(self._script(step.events, frames))

    def announce(self, title: str, note: str, side: int | None, seconds: float = 1.3) -> None:
        self.playback.banner = Banner(self.playback.span(seconds), title, note, side)

    def _script(self, events: tuple[ev.Event, ...], frames: list[Snapshot]) -> Script:
        sides = range(len(self._names.sides))
        unwarned = [side for side in sides if not last_weapon(self.playback.state, side)]
        for event, frame, following in zip(events, frames, (*events[1:], None), strict=False):
            yield from self._act_out(event, frame, following)
            self.playback.show(frame)
        self.playback.show(frames[-1])
        yield from self._warn_of_last_weapons(unwarned)
        if not self.playback.state.turn.pending:
            self.playback.close_tray(READING)

    def _warn_of_last_weapons(self, sides: list[int]) -> Script:
        state = self.playback.state
        for side in sides:
            if not state.turn.outcome and (weapon := last_weapon(state, side)):
                note = f"It loses if {self._names.owned(*weapon)} is wrecked"
                self.announce(f"{self._names.sides[side]} is down to one weapon", note, side, WARNING)
                yield WARNING / 2

    @property
    def _tray(self) -> Tray:
        # A consequence may roll dice with no action before it to open the tray.
        self.playback.tray = self.playback.tray or Tray("")
        return self.playback.tray

    def _act_out(self, event: ev.Event, frame: Snapshot, following: ev.Event | None) -> Script:
        """The event's frame appears when this ends, unless it is shown sooner."""
        playback = self.playback
        match event:
            case ev.RoundBegan():
                yield from self._begin_round(event, frame)
            case ev.Scored():
                playback.show(frame)
                yield from self._score(event)
            case ev.Activated(mech):
                playback.camera_focus = (self.mech(mech).cell,)
                self.sound("select")
            case ev.Moved(mech, slot, path):
                playback.camera_focus = (path[0], path[-1])
                yield from self.walk(self.mech(mech), slot, path)
            case _ if isinstance(event, EffectEvent):
                yield from self.act_out_effect(event, frame, following)
            case ev.AttackRolled(plan, aim, roll):
                group = self._open_attack(plan, aim)
                self.flash(effects.reticle, self.mech(plan.target), aim or "core", 0.7)
                yield from self._roll(group, roll)
            case ev.Pushed() | ev.Missed() | ev.Contested() | ev.Hit():
                yield from self._follow_attack(event)
            case ev.DamageRolled():
                yield from self._roll_damage(event, following)
            case ev.Harmed():
                yield from self._soak(event, frame, following)
            case ev.Checked():
                yield from self._check(event)
            case ev.UsageRolled():
                self._use(event)
            case ev.Squeezed():
                yield from self._squeeze(event, frame)
            case ev.PartWrecked() | ev.MechOut():
                yield from self._destroy(event, frame)
            case ev.Arrived() | ev.Escaped() | ev.PickedUp() | ev.Dropped():
                yield from self.act_out_scenario(event, frame)
            case ev.ActivationEnded() | ev.Conceded() | ev.BattleEnded():
                pass  # The frame says it all.
            case _:
                playback.show(frame)
                self._change_status(event)
                yield PAUSE / 2 if playback.tray else 3 * PAUSE

    def _change_status(self, event: StatusEvent) -> None:
        mech = self.mech(event.mech)
        match event:
            case ev.Breached():
                self.call_out(mech, "Breached", DANGER)
            case ev.Exposed():
                self.call_out(mech, "Exposed", ACCENT)
            case ev.ItemLost(item=item):
                self.call_out(mech, f"{item} lost", DANGER)
            case ev.Dazed():
                self.call_out(mech, "Dazed", effects.STATIC)
            case ev.Overdriven(bonus=bonus):
                self.sound("push")
                self.call_out(mech, f"+{bonus} damage", GOOD)
            case ev.DashReadied(points=points):
                self.call_out(mech, f"Dash {points}", GOOD)
            case ev.Guarded(_, slot, ally):
                self.sound("block")
                self.send(effects.shield_block, (mech, slot), (self.mech(ally), "core"), 0.5)
                self.call_out(self.mech(ally), "Guarded", effects.ENERGY)
            case ev.Spotted(target=target):
                self.sound("spot")
                self.flash(effects.reticle, self.mech(target), "core", 0.8)
                self.call_out(self.mech(target), "Spotted", ACCENT)
            case ev.Jammed(target=target):
                self._tray.right = (target, "core")
                self.sound("jam")
                self.flash(effects.jam_static, self.mech(target), "core", 0.8)
                self.call_out(self.mech(target), "Jammed", effects.STATIC)
            case ev.Repaired(_, slot, die):
                self._tray.right = (mech.id, slot)
                self.sound("repair")
                self.flash(effects.repair, mech, slot, 0.9)
                self.call_out(mech, f"+d{die}", GOOD)
            case _:
                assert_never(event)

    def _begin_round(self, event: ev.RoundBegan, frame: Snapshot) -> Script:
        self.playback.close_tray(READING)
        self.playback.show(frame)
        self.playback.order_hidden = True
        self.sound("new_round")
        state = self.playback.state
        skirmish_zone = state.zone and not state.setup.scenario
        held = [each for each in team_objectives(state.setup) if isinstance(each, HoldZones)]
        notes = (
            (event.round == last_round(state), "The last round"),
            (event.round == 1 and state.ruleset.first_round_turns_back, TURNS_BACK),
            (not event.rolls, f"{self._names.sides[event.order[0]]} goes first this time"),
            (skirmish_zone and 1 < event.round == state.ruleset.zone_opens, "The zone scores from now on"),
            (any(1 < event.round == each.from_round for each in held), "Zones score from now on"),
        )
        self.announce(f"Round {event.round}", ". ".join(words for holds, words in notes if holds), None)
        if event.rolls:
            yield from self._roll_initiative(event)
        else:
            yield 0.5

    def _roll_initiative(self, event: ev.RoundBegan) -> Script:
        sides = self._names.sides
        self.playback.tray = Tray("Initiative: each side rolls its best core")
        groups = {
            roll.side: DiceGroup(sides[roll.side], roll.ability, side=roll.side) for roll in event.rolls
        }
        self._tray.groups += groups.values()
        self.sound("dice_rattle")
        for roll in event.rolls:
            if groups[roll.side].dice:
                yield QUICK
                self._tray.explain("Those that tie roll again.")
            for tied in groups[roll.side].dice:
                tied.state = "dimmed"
            self.throw(groups[roll.side], (roll.die, roll.face))
        yield 0.45
        for side, place in zip(event.order, ("First", "Second", "Third", "Fourth"), strict=False):
            groups[side].judge(place, SIDE_COLOURS[side])
        self.playback.order_hidden = False
        yield 0.3

    def _score(self, event: ev.Scored) -> Script:
        if event.scorer is not None:
            self.sound("score")
            state, deed = self.playback.state, OBJECTIVES[event.objective].scores.format(place=event.place)
            needed = count(points_to_win(state.setup, event.scorer), "point")
            title = f"{self._names.team(event.scorer)} {deed}"
            places = (place for each in team_objectives(state.setup) for place in each.places())
            if held := next((place for place in places if place.name == event.place), None):
                self.playback.camera_focus = held.cells[:1]
                for mech in state.allies_of[event.scorer]:
                    if mech.cell in held.area:
                        self.call_out(mech, f"Holds {held.name}", ACCENT)
            self.announce(title, f"{event.points[event.scorer]} of {needed}", event.scorer)
            yield 0.9

    def _open_attack(self, plan: AttackPlan, aim: Slot | None) -> DiceGroup:
        playback, names = self.playback, self._names
        attacker, target = self.mech(plan.attacker), self.mech(plan.target)
        playback.face(attacker, target.cell)
        playback.camera_focus = (attacker.cell, target.cell)
        weapon = "Ram" if plan.slot == "core" else names.part(attacker.id, plan.slot)
        weapon = weapon[:1].upper() + weapon[1:]
        part = names.part(target.id, aim) if aim else "every part"
        title = (
            "Held shot: " * plan.held
            + f"{weapon} against {names.mech(target.id) if target.loadout.is_structure else part}"
        )
        playback.tray = Tray(title, (attacker.id, plan.slot), (target.id, aim or target.aims()[0]))
        board = playback.state.board
        playback.tray.cells = (
            *cells_between(board, attacker.cell, target.cell),
            *cells_beyond(board, attacker.cell, target.cell),
        )
        # The notes follow the dice: the causes of the roll, then of the contest, then of the damage.
        playback.tray.notes = roll_notes(playback.state, plan)
        group = DiceGroup("To hit", plan.item or ("with help" if plan.helper else f"needs {TARGET}"))
        self._attack = plan, aim, group
        return group

    def _judge(self, group: DiceGroup, roll: Roll) -> None:
        judge_roll(group, roll)
        self._tray.explain(why_surprising(roll))

    def _roll(self, group: DiceGroup, roll: Roll) -> Script:
        yield from self.roll_dice(group, *zip(roll.dice, roll.faces, strict=True))
        self._judge(group, roll)
        if roll.critical_success:
            self.sound("critical")
        yield PAUSE

    def _follow_attack(self, event: ev.Pushed | ev.Missed | ev.Contested | ev.Hit) -> Script:
        assert self._attack
        plan, aim, to_hit = self._attack
        attacker, target = self.mech(plan.attacker), self.mech(plan.target)
        match event:
            case ev.Pushed(_, slot, spent, left, roll, glancing):
                self.sound("push")
                self.lose_die(attacker, slot, spent)
                self.call_out(attacker, f"Push: -d{spent}", ACCENT)
                to_hit.verdict = ""
                yield from self.roll_dice(to_hit, (left.top, roll.pushes[-1]))
                judge_roll(to_hit, roll)
                if glancing and roll.success:
                    self._tray.explain("Glancing: it was pushed from a 1 or 2, so it does less damage.")
                if roll.success and roll.total - roll.pushes[-1] < TARGET:
                    self.call_out(attacker, "Rescued!", GOOD)
                    yield LINGER
            case ev.Missed():
                yield from self.fire(attacker, plan.slot, target, aim, wide=True)
                self.sound("miss")
                self.call_out(target, "Miss", TEXT)
            case ev.Hit(critical=critical):
                yield from self.fire(attacker, plan.slot, target, aim)
                self.sound("hit")
                self.shudder(target)
                self.flash(effects.sparks if aim else effects.explosion, target, aim or "core", 0.5, 0.8)
                if critical:
                    self.call_out(target, "Critical hit!", ACCENT)
                if causes := damage_causes(plan, attacker.loadout.weapons[plan.slot]):
                    self._tray.explain(f"Damage: {causes}.")
            case ev.Contested(contest, face, total, stopped):
                if why := contest_term(plan, contest, self._names).why:
                    self._tray.explain(f"{contest.kind.title()}: {why}.")
                group = DiceGroup(contest.kind.title(), f"must beat {total}")
                yield from self.roll_dice(group, (contest.die, face), seconds=QUICK)
                if face == total:
                    self._tray.explain("A tie goes to the attacker.")
                verdict = "Blocked" if contest.kind == "block" else "Dodged"
                group.judge(*((verdict, effects.ENERGY) if stopped else ("Fails", MUTED)))
                if stopped:
                    if contest.kind == "dodge":
                        self.nudge(target, attacker.cell, 0.35, turn=120)
                    yield from self.fire(attacker, plan.slot, target, aim, wide=contest.kind == "dodge")
                    if contest.kind == "block":
                        self.send(effects.shield_block, (attacker, plan.slot), (target, "core"), 0.6)
                    self.sound("block" if contest.kind == "block" else "miss")
                    self.call_out(target, verdict, effects.ENERGY)

    def _roll_damage(self, event: ev.DamageRolled, following: ev.Event | None) -> Script:
        note = f"{len(event.faces)}d{event.die}"
        if event.bonus and self._attack:
            overdrive = self._attack[0].bonus
            sources = {"overdrive": overdrive, "push": event.bonus - overdrive}
            note = " ".join(f"+{bonus} {source}" for source, bonus in sources.items() if bonus)
        if isinstance(following, ev.Harmed):
            self._tray.right = following.mech, following.slot
            if following.cause in BLASTS:
                return  # Each part's soak says what it was rolled against.
        group = DiceGroup("Damage", note)
        yield from self.roll_dice(group, *((event.die, face) for face in event.faces))
        group.judge(str(sum(event.faces) + event.bonus), ACCENT)

    def _soak(self, event: ev.Harmed, frame: Snapshot, following: ev.Event | None) -> Script:
        mech, slot, harm = self.mech(event.mech), event.slot, event.harm
        hurried, name = event.cause in BLASTS, part_name(self._names, mech.id, slot)
        self._tray.right = (mech.id, slot)
        group = DiceGroup(name, f"soaks {harm.damage}")
        rolled = list(zip(harm.dice, harm.faces, strict=True))
        if hurried:
            self.throw(group, *rolled, seconds=QUICK)
            yield HURRIED
        else:
            yield from self.roll_dice(group, *rolled, seconds=QUICK)
        for shown in group.dice[: harm.lost]:
            shown.state = "spent"
            self.lose_die(mech, slot, shown.sides)
            self.flash(effects.sparks, mech, slot, 0.35, 0.5)
            self.shudder(mech, 0.05)
            yield 0 if hurried else PAUSE
        self.playback.show(frame)
        if not harm.left:
            group.judge("Wrecked", DANGER)
            return
        group.judge(*((f"Loses {harm.lost}", DANGER) if harm.lost else ("Holds", GOOD)))
        if harm.left.top < mech.chain(slot).top:
            self.call_out(mech, f"{name} down to d{harm.left.top}", DANGER)
        elif harm.lost and not hurried:
            self.call_out(mech, f"{name} -{count(harm.lost, 'die', 'dice')}", DANGER)
        cap = f"A hit takes at most {count(harm.lost, 'die', 'dice')}, so {harm.overflow} damage"
        if isinstance(following, ev.Harmed) and following.cause == "overflow":
            self._tray.explain(f"{cap} goes to the {self._names.part(mech.id, following.slot)}.")
        elif harm.overflow and not hurried:
            self._tray.explain(f"{cap} is lost.")
        elif len(rolled) > harm.lost and not hurried:
            self._tray.explain("A die that soaks more than it has to is kept.")

    def _destroy(self, event: ev.PartWrecked | ev.MechOut, frame: Snapshot) -> Script:
        mech = self.mech(event.mech)
        if isinstance(event, ev.MechOut) and event.cause in ("disarmed", "conceded"):
            self.playback.show(frame)
            self.call_out(mech, "Withdraws", TEXT)
            yield QUICK
        elif isinstance(event, ev.MechOut):
            self.sound("explosion")
            self.flash(effects.explosion, mech, "core", 0.9)
            yield 0.2
            self.playback.show(frame)
            self.flash(effects.smoke, mech, "core", 1.8, 1.5)
            fate = "destroyed" if mech.loadout.is_structure else event.cause.replace("_", " ")
            self.call_out(mech, fate.capitalize(), DANGER)
            yield LINGER
        elif event.slot != "core":
            self.sound("part_wrecked")
            self.flash(effects.explosion, mech, event.slot, 0.6, 0.5)
            self.tear_off(mech, event.slot)
            self.shudder(mech, 0.14)
            self.call_out(mech, f"{self._names.part(mech.id, event.slot)} wrecked", DANGER)
            yield LINGER

    def _check(self, event: ev.Checked) -> Script:
        mech = self.mech(event.mech)
        self.playback.tray = Tray(f"{event.purpose.title()} check", (mech.id, event.slot))
        if steps := step_words(event.advantages, event.impairments):
            self._tray.explain(sentence(steps))
        if not event.roll:
            self._tray.explain("A wrecked part has no die to roll, and fails.")
        else:
            yield from self._roll(
                DiceGroup(event.purpose.title(), event.item or f"needs {TARGET}"), event.roll
            )
        if event.purpose == "hazard" and not (event.roll and event.roll.success):
            self.sound("hit")
            self.flash(effects.explosion, mech, "mobility", 0.6, 0.7)
            self.call_out(mech, "Blast!", DANGER)
            yield PAUSE

    def _use(self, event: ev.UsageRolled) -> None:
        usage = event.usage
        group = DiceGroup("Kit" if event.slot == "core" else "Ammo", "1-2 wears it")
        self.throw(group, (usage.die, usage.face), seconds=QUICK)
        if usage.left == usage.die:
            group.judge("Holds", MUTED)
        else:
            group.dice[0].state = "spent"
            group.judge(f"Now d{usage.left}" if usage.left else "Empty", DANGER)
            words = f"down to d{usage.left}" if usage.left else "used up"
            self.call_out(self.mech(event.mech), f"{group.title} {words}", ACCENT)

    def _squeeze(self, event: ev.Squeezed, frame: Snapshot) -> Script:
        mech, squeeze, stat = self.mech(event.mech), event.squeeze, STAT_NAMES[event.stat]
        if event.cause == "stunt":
            self.playback.tray = Tray(f"Stunt: {STUNT_NAMES[event.stat]}", (mech.id, "core"))
        group = DiceGroup(stat, "pilot shaken" if event.cause == "shaken" else mech.design.pilot.name)
        yield from self.roll_dice(group, (squeeze.die, squeeze.face))
        if event.cause == "shaken" and squeeze.result != "disaster":
            group.judge("Steady", MUTED)
        else:
            group.judge(squeeze.result.title(), SQUEEZE_COLOURS[squeeze.result])
        if event.cause == "stunt" and squeeze.result != "success":
            self._tray.explain("A stunt needs 5: 3 or 4 is a setback, and 1 or 2 a disaster.")
        if squeeze.result == "disaster":
            self.playback.show(frame)
            group.dice[0].state = "spent"
            self.sound("die_lost")
            fall = f"drops to d{squeeze.left.die}" if squeeze.left.die else "collapses"
            self.call_out(mech, f"{stat} {fall}", DANGER)
        yield 2 * PAUSE
