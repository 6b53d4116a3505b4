"""Holding or pushing a roll, with the odds and the cost of each."""

from fractions import Fraction

import pygame

from dicemech.game.battle.actions import Hold, Push
from dicemech.game.battle.board import Cell
from dicemech.game.battle.effect import effects_of
from dicemech.game.battle.forecast import Forecast, forecast_pending
from dicemech.game.narration import percent
from dicemech.game.narration.vocabulary import EFFECTS
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Response, Ui

from ...effect_chips import chips_for, draw_chips, effect_icon
from ..attack_preview import damage_dice
from ..captions import Caption
from ..chains import draw_die
from ..consequences import Consequences
from ..intents import Act
from ..marks import Marks
from .panel import Context, Drawn, Intent, Panel

LIKELY_WRECK = Fraction(1, 20)


class PushPrompt(Panel):
    modal = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        state = self.state
        assert state.turn.pending
        self._pending = pending = state.turn.pending
        plan, roll, chain = pending.plan, pending.roll, pending.chain
        tops = {"hold": chain.top, "push": chain.without_top().top}
        self._forecasts = {name: forecast_pending(state, pending, push=name == "push") for name in tops}
        self._damage = {
            "hold": damage_dice(state, plan, tops["hold"], roll.critical_success, roll),
            "push": damage_dice(state, plan, tops["push"], False, roll) + "+push" * plan.push_adds_damage,
        }
        self._consequences = {
            name: Consequences(state, self.names, plan, top, self._forecasts[name].chances, name == "push")
            for name, top in tops.items()
        }
        attacker = state.by_id[plan.attacker]
        built = attacker.loadout.parts[plan.slot].chain.top
        chips = chips_for(effects_of(state, plan), built, tops["push"], chain.top)
        self._weakened = [chip for chip in chips if chip.power < chip.was]

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        room = self.context.tray.draw(ui, box, spare=400)
        hold, inside = self._draw_card(ui, room.cut_left(164, gap=6), "hold", pygame.K_h)
        ui.paragraph(inside, self._holding_words(), palette.STEEL_LIGHT, size=13)
        push, inside = self._draw_card(ui, room, "push", pygame.K_p)
        self._draw_cost(ui, inside)
        intent: Intent | None = Act(Hold()) if hold.clicked else Act(Push()) if push.clicked else None

        # The smaller die may carry an effect less far, so the board shows one choice at a time.
        pushing = push.attended or not self._forecasts["hold"].chances.hit
        costs = [
            Caption(
                effect_icon(chip.effect),
                chip.colour,
                "After a push",
                f"{EFFECTS[chip.effect].name}: {chip.words}.",
            )
            for chip in self._weakened * pushing
        ]
        return Drawn(
            self._consequences["push" if pushing else "hold"].added_to(Marks(captions=costs)), intent
        )

    def _holding_words(self) -> str:
        plan, roll = self._pending.plan, self._pending.roll
        if roll.success and plan.contest:
            return f"The {plan.contest.kind} rolls d{plan.contest.die}, and must beat {roll.total}."
        if roll.success:
            return "Take the hit, and keep your dice."
        if roll.critical_failure or plan.helper:
            return "Miss, and be exposed." + (f" The {plan.item} breaks." if plan.item else "")
        return "Take the miss, and keep your dice."

    def _draw_cost(self, ui: Ui, box: Box) -> None:
        plan, roll, chain = self._pending.plan, self._pending.roll, self._pending.chain
        row = box.cut_top(24)
        for words, die in (("Add", chain.without_top().top), ("Lose", chain.top)):
            at = row.cut_left(ui.text_width(words, 14, "semibold"), gap=3)
            ui.label(at, words, size=14, weight="semibold")
            draw_die(ui, row.cut_left(24, gap=7), die, 24, "spent" if words == "Lose" else "normal")
        draw_chips(ui, row, self._weakened)
        costs = (
            (plan.push_adds_damage, "Its face adds to the damage."),
            (plan.glances(roll), "Glancing."),
            (roll.critical_success, "Not critical."),
            (not self.state.by_id[plan.attacker].exposed, "Exposes you."),
        )
        box.h += 6  # Two lines need the card's margin.
        ui.paragraph(
            box, " ".join(words for applies, words in costs if applies), palette.STEEL_LIGHT, size=13
        )

    def _draw_card(self, ui: Ui, box: Box, name: str, key: int) -> tuple[Response, Box]:
        card = ui.card(name, box, key=key, default=name == "hold")
        inside = box.inset(10, 7)
        top = inside.cut_top(24)
        ui.key_cap(top.cut_right(20), key)
        ui.heading(top, name.title(), size=18)
        forecast = self._forecasts[name]
        chance, odds = percent(forecast.chances.hit), inside.cut_top(32)
        colour = palette.ACCENT if name == "push" else palette.TEXT
        ui.heading(odds.cut_left(ui.text_width(chance, 28, "heading"), gap=6), chance, colour, size=28)
        ui.label(odds.moved(0, 4), "to hit", palette.MUTED, size=14)
        words, aim = f"{self._damage[name] or 'No'} damage", self._pending.aim
        if aim and any(each.wrecks(aim) >= LIKELY_WRECK for each in self._forecasts.values()):
            words += f", {percent(forecast.wrecks(aim))} wreck"
        elif aim:
            # Wear all but rules out a wreck, so the two need another measure.
            words += f", ~{float(_mean_lost(forecast)):.1f} dice off"
        if forecast.chances.hit:
            ui.label(inside.cut_top(18, gap=1), words, palette.MUTED, size=13, smallest=10)
        return card, inside


def _mean_lost(forecast: Forecast) -> Fraction:
    """By all of the target's parts."""
    losses = (dice * chance for lost in forecast.lost.values() for dice, chance in enumerate(lost))
    return sum(losses, Fraction(0))
