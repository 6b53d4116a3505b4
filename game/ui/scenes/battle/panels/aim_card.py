"""One part's card in the aim panel: the odds of each loss, and what each would mean."""

from fractions import Fraction
from typing import NamedTuple

from dicemech.game.battle.forecast import Forecast
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.state import State
from dicemech.game.narration import Names, count, percent
from dicemech.game.narration.vocabulary import EFFECTS
from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.controls import key_name

from ...effect_chips import Chip, draw_chips
from ..chains import draw_chain
from ..wear_preview import cap_of, wear_of, wreck_meaning

NOTABLE = Fraction(1, 100)
MOST_BARS = 7
BAR_WIDTH = 26  # the least that holds its percentage
CAP_WIDTH = 62
WRECK = palette.lighten(palette.DANGER, 0.25)


class Meaning(NamedTuple):
    chance: Fraction
    words: str
    colour: Colour
    chips: tuple[Chip, ...] = ()


def part_name(names: Names, mech: int, slot: Slot) -> str:
    return "Core" if slot == "core" else names.part(mech, slot)


class AimCard:
    def __init__(self, state: State, names: Names, plan: AttackPlan, slot: Slot, forecast: Forecast) -> None:
        self._state, self._names, self._plan = state, names, plan
        self._slot, self._forecast = slot, forecast
        self._target = target = state.by_id[plan.target]
        untouched = (Fraction(1), *[Fraction(0)] * len(target.chain(slot)))
        self.lost = forecast.lost.get(slot, untouched)
        self._wear = wear_of(state, target, slot, self.lost)
        self._cap = cap_of(target, slot, plan)

    def _name(self, slot: Slot) -> str:
        return part_name(self._names, self._target.id, slot)

    def _meanings(self) -> list[Meaning]:
        meanings = []
        if wear := self._wear:
            meanings.append(Meaning(wear.chance, f"to ≤d{wear.top}: {wear.words}", palette.ACCENT))
            if wear.weakened:
                meanings.append(Meaning(wear.chance, "to weaken", palette.ACCENT, tuple(wear.weakened)))
        if self.lost[-1] or not self._cap:
            meanings.append(
                Meaning(self.lost[-1], f"wreck: {wreck_meaning(self._target, self._slot)}", WRECK)
            )
        return meanings

    def _bars(self) -> list[tuple[str, Fraction]]:
        """None for a loss that the cap rules out. A long chain's larger losses share one."""
        bars = [(f"-{dice}" if dice else "0", chance) for dice, chance in enumerate(self.lost)]
        while self._cap and len(bars) > self._cap.most + 1 and not bars[-1][1]:
            bars.pop()
        if len(bars) > MOST_BARS:
            shared, last = MOST_BARS - 2, len(bars) - 1
            bars[shared:last] = [(f"{shared}-{last - 1}", sum(self.lost[shared:last], Fraction(0)))]
        return bars

    def draw(self, ui: Ui, box: Box, key: int | None, tallest: Fraction) -> None:
        target, slot, top = self._target, self._slot, box.cut_top(20)
        if key:
            ui.label(top.cut_left(9, gap=3), key_name(key), palette.MUTED, size=12, weight="bold")
        beside_name = max(top.w * 0.36, top.w - 2 - ui.text_width(self._name(slot), 13, "semibold"))
        chain_width = min(beside_name, 18 * len(target.loadout.parts[slot].chain))
        draw_chain(ui, top.cut_right(chain_width, gap=2), target, slot, 17 if box.w > 150 else 15)
        ui.label(top, self._name(slot), size=14, weight="semibold", smallest=11)

        bars, foot = self._bars(), box.cut_bottom(32)
        lines = [foot.cut_top(16), foot]
        meanings = self._meanings()[-2:]
        if self._cap and box.w >= CAP_WIDTH + BAR_WIDTH * len(bars):
            self._draw_cap(ui, box.cut_right(CAP_WIDTH, gap=3).inset(0, 3))
        elif self._cap and len(meanings) < 2:
            words = f"Max {self._cap.most} a hit" + "".join(
                f", rest to {name}" for name in self._onward()[:1]
            )
            ui.label(lines[1], words, palette.STEEL_LIGHT, size=12, smallest=10)
        for meaning, line in zip(meanings, lines, strict=False):
            _draw_meaning(ui, line, meaning)
        _draw_bars(ui, box.inset(0, 1), bars, tallest, wrecks=bool(self.lost[-1]) or not self._cap)

    def _onward(self) -> list[str]:
        return [self._name(slot) for slot in self._cap.onward] if self._cap else []

    def _draw_cap(self, ui: Ui, box: Box) -> None:
        """A stop after the last bar, and where the rest goes."""
        assert self._cap
        ui.fill(box.cut_left(2, gap=4), palette.STEEL)
        box = box.centred(h=45)
        ui.label(box.cut_top(15), f"Max {self._cap.most}", size=13, weight="bold")
        for name in self._onward()[:1]:
            ui.label(box.cut_top(15), "rest to", palette.MUTED, size=12)
            ui.label(box, name, palette.STEEL_LIGHT, size=12, weight="medium", smallest=10)

    def small_print(self, *, cramped: bool, harmed_by_effects: bool) -> str:
        """What the card has no room to say, if anything."""
        meanings = self._meanings()
        lines = [
            f"{percent(each.chance)} {each.words}"
            + "".join(f" {EFFECTS[chip.effect].name}: {chip.words}." for chip in each.chips)
            for each in meanings
            if cramped or each.chips or len(meanings) > 2
        ]
        if cap := self._cap:
            onward = f" The rest goes to the {', then the '.join(self._onward())}." * bool(cap.onward)
            lines.append(f"A hit takes at most {count(cap.most, 'die', 'dice')}.{onward}")
        if any("-" in name[1:] for name, _ in self._bars()):
            shared = range(MOST_BARS - 2, len(self.lost) - 1)
            lines.append(
                ", ".join(f"{percent(self.lost[dice])} to lose {dice}" for dice in shared if self.lost[dice])
            )
        lines += self._other_harm(harmed_by_effects)
        return "\n".join([self._name(self._slot), *lines]) if lines else ""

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


def _draw_meaning(ui: Ui, line: Box, meaning: Meaning) -> None:
    size, chance = 12 if line.w < 180 else 13, percent(meaning.chance)
    at = line.cut_left(ui.text_width(chance, 13, "bold"), gap=3)
    ui.label(at, chance, meaning.colour, size=13, weight="bold")
    words = line.cut_left(ui.text_width(meaning.words, size), gap=3)
    ui.label(words, meaning.words, palette.STEEL_LIGHT, size=size, smallest=10)
    draw_chips(ui, line, list(meaning.chips))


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
        words = percent(chance) if at.w >= BAR_WIDTH - 2 else percent(chance).removesuffix("%")
        ui.label(at.cut_bottom(14).inset(-3, 0), words, size=11, weight="medium", align="centre")
