"""One part's card in the aim panel: the odds of each loss, and what each would mean."""

from fractions import Fraction
from typing import NamedTuple

from dicemech.game.battle.forecast import Forecast
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.squad import SLOTS, Slot
from dicemech.game.narration import Names, count, percent, sentence
from dicemech.game.narration.vocabulary import EFFECTS
from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui

from ..fitting import led_line
from ..mech_card import draw_named_chain, part_name
from ..playback import Playback
from ..wear_preview import cap_of, wear_of, wreck_meaning

NOTABLE = Fraction(1, 100)
MOST_BARS = 7
BAR_WIDTH = 26  # under this, its percentage is smaller
BARS_HEIGHT = 50
WRECK = palette.lighten(palette.DANGER, 0.25)


class Meaning(NamedTuple):
    chance: Fraction
    words: str
    colour: Colour


class AimCard:
    def __init__(
        self, playback: Playback, names: Names, plan: AttackPlan, slot: Slot, forecast: Forecast
    ) -> None:
        self._playback, self._names, self._plan = playback, names, plan
        state = playback.state
        self._slot, self._forecast = slot, forecast
        self._target = target = state.by_id[plan.target]
        untouched = (Fraction(1), *[Fraction(0)] * len(target.chain(slot)))
        self.lost = forecast.lost.get(slot, untouched)
        self._wear = wear_of(state, target, slot, self.lost)
        self._cap = cap_of(target, slot, plan)
        self._crowded = len(target.parts) > len(SLOTS)  # so more is left to the small print
        self._wreck_meaning = wreck_meaning(state, target, slot)

    def _name(self, slot: Slot) -> str:
        return part_name(self._names, self._target.id, slot)

    def _weakenings(self) -> list[Meaning]:
        wear = self._wear
        if not wear:
            return []
        return [
            Meaning(wear.chance, f"to weaken {EFFECTS[chip.effect].name}: {chip.words}", palette.ACCENT)
            for chip in wear.weakened
        ]

    def _meanings(self) -> list[Meaning]:
        meanings = []
        if wear := self._wear:
            meanings.append(Meaning(wear.chance, f"to ≤d{wear.top}: {wear.words}", palette.ACCENT))
            meanings += [] if self._crowded else self._weakenings()
        if self.lost[-1] or not self._cap:
            meanings.append(
                Meaning(
                    self.lost[-1],
                    f"wreck: {self._wreck_meaning}",
                    WRECK,
                )
            )
        if self._target.status.carrying and self._plan.aimed:
            meanings += [
                Meaning(chance, f"that its {self._name(other)} is wrecked, and it drops its cargo", WRECK)
                for other in self._forecast.lost
                if other != self._slot and (chance := self._forecast.wrecks(other))
            ]
        if self._target.loadout.is_structure:
            return [Meaning(1 - self.lost[0], "to lose dice", palette.ACCENT), *meanings]
        top = self._target.chain(self._slot).top
        return meanings or [
            Meaning(1 - self.lost[0], f"to lose dice, but it keeps a d{top}", palette.STEEL_LIGHT)
        ]

    def _bars(self) -> list[tuple[str, Fraction]]:
        """None for a loss that the cap rules out. A long chain's larger losses share one."""
        bars = [(f"-{dice}" if dice else "0", chance) for dice, chance in enumerate(self.lost)]
        while self._cap and len(bars) > self._cap.most + 1 and not bars[-1][1]:
            bars.pop()
        if len(bars) > MOST_BARS:
            shared, last = MOST_BARS - 2, len(bars) - 1
            bars[shared:last] = [(f"{shared}-{last - 1}", sum(self.lost[shared:last], Fraction(0)))]
        return bars

    def draw(self, ui: Ui, box: Box) -> None:
        """Its chain, and what it could be left able to do. Cut from the top of the box."""
        draw_named_chain(
            ui, box, self._name(self._slot), palette.TEXT, self._playback, self._target, self._slot
        )
        for chance, words, colour in self._meanings():
            led_line(ui, box, "", colour, percent(chance), words, palette.STEEL_LIGHT)

    def draw_losses(self, ui: Ui, box: Box) -> None:
        """A bar for each number of dice that it could lose. Cut from the top of the box."""
        bars = self._bars()
        wrecks = bool(self.lost[-1]) or not self._cap
        _draw_bars(ui, box.cut_top(BARS_HEIGHT), bars, max(chance for _, chance in bars), wrecks)
        if self._cap:
            fate = f"to {onward[0]}" if (onward := self._onward()) else "lost"
            words = f"Max {self._cap.most}, rest {fate}"
            ui.paragraph(box, words, palette.STEEL_LIGHT, size=12, align="centre")

    def _onward(self) -> list[str]:
        return [self._name(slot) for slot in self._cap.onward] if self._cap else []

    def small_print(self, harmed_by_effects: bool) -> str:
        """What the card has no room to say, if anything."""
        lines = [f"{percent(chance)} {words}" for chance, words, _ in self._weakenings() if self._crowded]
        if cap := self._cap:
            fate = f"goes to the {', then the '.join(self._onward())}" if cap.onward else "is lost"
            lines.append(f"A hit takes at most {count(cap.most, 'die', 'dice')}. The rest {fate}")
        if any("-" in name[1:] for name, _ in self._bars()):
            shared = range(MOST_BARS - 2, len(self.lost) - 1)
            lines.append(
                ", ".join(f"{percent(self.lost[dice])} to lose {dice}" for dice in shared if self.lost[dice])
            )
        lines += self._other_harm(harmed_by_effects)
        return f"{self._name(self._slot)}: {' '.join(map(sentence, lines))}" if lines else ""

    def _other_harm(self, harmed_by_effects: bool) -> list[str]:
        """To the target's other parts, and to a shield that another mech holds over it."""
        forecast, plan, lines = self._forecast, self._plan, []
        if self._slot != "core" and plan.aimed and (kill := forecast.wrecks("core")) >= NOTABLE:
            fate = "the core is wrecked" if harmed_by_effects else "the overflow wrecks the core too"
            lines.append(f"{percent(kill)} that {fate}")
        parts = {(plan.target, slot): lost for slot, lost in forecast.lost.items() if slot != self._slot}
        if not plan.aimed:
            parts = {}
        if (contest := plan.contest) and (lost := forecast.others.get(contest.mech, {}).get(contest.slot)):
            parts[contest.mech, contest.slot] = lost
        return lines + [
            f"{percent(1 - lost[0])} to harm {self._names.owned(mech, slot)}"
            for (mech, slot), lost in parts.items()
            if 1 - lost[0] >= NOTABLE
        ]


def _draw_bars(ui: Ui, box: Box, bars: list[tuple[str, Fraction]], tallest: Fraction, wrecks: bool) -> None:
    """`wrecks` says whether the last is the loss of the whole part."""
    if box.w > 28 * (len(bars) + 1):
        ui.label(box.cut_left(26).cut_bottom(14), "dice", palette.MUTED, size=11)
    for place, ((name, chance), at) in enumerate(zip(bars, box.columns(len(bars), gap=2), strict=True)):
        wreck = wrecks and place == len(bars) - 1
        colour = palette.DANGER if wreck else palette.ACCENT if place else palette.STEEL_DARK
        ui.label(
            at.cut_bottom(14).inset(-3, 0), name, palette.MUTED, size=11, weight="semibold", align="centre"
        )
        ui.fill(at.cut_bottom(1 + (at.h - 15) * min(1.0, float(chance / tallest))), colour)
        size = 11 if at.w >= BAR_WIDTH else 9
        ui.label(at.cut_bottom(14).inset(-4, 0), percent(chance), size=size, weight="medium", align="centre")
