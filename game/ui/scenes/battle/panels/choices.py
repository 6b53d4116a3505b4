"""Guarding, spotting, repairing and stunts: what each does, its exact odds, and whom to do it to."""

from fractions import Fraction

import pygame

from dicemech.game.battle.actions import Action, Guard, Repair, Spot, Stunt
from dicemech.game.battle.board import Cell
from dicemech.game.battle.squad import STATS, StatName
from dicemech.game.battle.systems.checks import check_chance
from dicemech.game.battle.systems.support import die_to_regain
from dicemech.game.battle.systems.targeting import ready_weapons
from dicemech.game.narration import STAT_NAMES, percent
from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui
from dicemech.rules import odds

from ..hover_info import jam_areas
from ..intents import Act, Feedback
from ..marks import Badge, Line, Marks
from .order_list import Order
from .panel import Context, Drawn, Intent, Open, Panel, number_key

COLLAPSES: dict[StatName, str] = {
    "str": "THE PILOT DIES. The mech is out.",
    "dex": "THE PILOT FAINTS. The mech is out.",
    "wil": "THE PILOT IS DAZED for good.",
}
WASTED_OVERDRIVE = "No aimed attack is left in this activation, so an overdrive would add nothing."

Prospect = tuple[Fraction, str, Colour]


class Choices(Panel):
    modal = True

    def __init__(self, context: Context, parent: Panel, order: Order) -> None:
        super().__init__(context)
        assert self.state.active
        self._mech = self.state.active
        self._parent = parent
        self.order = order
        self._options = [(action, *self._describe(action)) for action in order.actions]
        self._prospects = self._work_out(order.actions[0])
        self._areas = jam_areas(self.state, self._mech) if order.jams else []
        self._wasted = self._is_wasted_overdrive(order.actions[0])

    def _describe(self, action: Action) -> tuple[int, str]:
        """The mech that an action is done to, and the words for its button."""
        title = self.order.title
        match action:
            case Guard(ally=ally):
                return ally, f"Guard {self._ally_name(ally)}"
            case Spot(target=target):
                return target, f"Spot {self.names.mech(target)}"
            case Stunt(target=int(target)):
                return target, f"{title} {self.names.mech(target)}"
            case Repair(patient, limb, item):
                die = die_to_regain(self.state.mechs[patient], limb)
                chance = percent(check_chance(self.state, self._mech, "core", "repair", item))
                tool = self._mech.item_for(("repair",)) if item else None
                words = f"{chance}: d{die} for {self._ally_name(patient)}'s {self.names.part(patient, limb)}"
                return patient, f"{words}, with {tool.name}" if tool else words
        return self._mech.id, f"Try the {title.lower()}"

    def _ally_name(self, ally: int) -> str:
        own = self.names.side_of(ally) == self._mech.side
        return self.names.short(ally) if own else self.names.mech(ally)

    def _work_out(self, action: Action) -> list[Prospect]:
        if isinstance(action, Repair):
            kit = self._mech.parts["core"].usage
            fate = "is used up" if kit == 4 else "drops a step"
            return [(Fraction(2, kit), f"The d{kit} kit {fate}.", palette.ACCENT)]
        if not isinstance(action, Stunt):
            return []
        die, stat = self._mech.cockpit.stats[STATS.index(action.stat)], STAT_NAMES[action.stat]
        chances = odds.squeeze(die)
        fall = COLLAPSES[action.stat] if die == 4 else f"nothing, and {stat} drops to d{die - 2}."
        return [
            (chances.success, f"Success: 5 or more on {stat} d{die}.", palette.GOOD),
            (chances.setback, "Setback: a lesser effect, and it exposes you.", palette.ACCENT),
            (chances.disaster, f"Disaster: {fall}", palette.DANGER),
        ]

    def _is_wasted_overdrive(self, action: Action) -> bool:
        """It takes the core's action, so not even a ram can follow, and it does nothing for a blast."""
        weapons = self._mech.loadout.weapons
        aimed = (slot for slot in ready_weapons(self._mech) if slot != "core" and weapons[slot].aimed)
        return action == Stunt("str") and not any(aimed)

    @property
    def _fatal(self) -> bool:
        action = self.order.actions[0]
        return isinstance(action, Stunt) and self._mech.cockpit.stats[STATS.index(action.stat)] == 4

    def draw(self, ui: Ui, box: Box, pointed: Cell | None) -> Drawn:
        header = box.cut_top(28, gap=6)
        marks, intent = self._draw_options(ui, box.cut_right(min(380, box.w * 0.44), gap=16))
        if ui.button("back", header.cut_right(92), "Back", key=pygame.K_ESCAPE, size=14, default=self._fatal):
            intent = self.back()
        hint = "This takes the core's one action." if self.order.slot == "core" else ""
        self.draw_prompt(ui, header, self.order.title, hint)
        if self._wasted:
            ui.paragraph(box, WASTED_OVERDRIVE, palette.ACCENT, size=14, weight="semibold", gap=6)
        else:
            ui.paragraph(box, self.order.explanation, palette.STEEL_LIGHT, size=14, gap=6)
        for chance, words, colour in self._prospects:
            row = box.cut_top(26)
            ui.heading(row.cut_left(50), percent(chance), colour, size=17)
            ui.meter(row.cut_left(44, gap=8).centred(h=12), float(chance), colour)
            ui.label(row, words, colour if colour == palette.DANGER else palette.TEXT, size=14)
        return Drawn(marks, intent)

    def _draw_options(self, ui: Ui, box: Box) -> tuple[Marks, Intent | None]:
        marks, intent = Marks(self._areas), None
        with ui.scroll("options", box) as column:
            for place, (action, subject, words) in enumerate(self._options):
                cell = self.state.mechs[subject].cell
                only = len(self._options) == 1
                if ui.button(
                    f"option:{place}",
                    column.cut_top(52 if only else 32, gap=4),
                    words,
                    kind="danger" if self._fatal else "primary" if only else "normal",
                    key=number_key(place),
                    default=not place,
                    size=15,
                    align="centre" if only else "left",
                ):
                    intent = Act(action)
                if subject != self._mech.id and all(badge.cell != cell for badge in marks.badges):
                    marks.badges.append(Badge(cell, str(place + 1), palette.ACCENT, self.order.icon))
                    marks.lines.append(Line((self._mech.cell, cell), palette.ACCENT, "shot"))
        return marks, intent

    def click(self, cell: Cell) -> Intent | None:
        actions = [action for action, subject, _ in self._options if self.state.mechs[subject].cell == cell]
        if len(actions) == 1:
            return Act(actions[0])
        return Feedback("Choose the limb from the list under the board.") if actions else self.back()

    def back(self) -> Intent | None:
        return Open(self._parent)
