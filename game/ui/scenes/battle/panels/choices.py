"""Guarding, spotting, repairing and stunts: what each does, its exact odds, and whom to do it to."""

from fractions import Fraction
from functools import partial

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

from ..fitting import endless, height_of, led_line
from ..hover_info import HoverInfo, jam_areas
from ..intents import Act, Feedback
from ..layout import Layout
from ..marks import Badge, Line, Marks
from .option_list import draw_options, list_height
from .order_list import Order
from .panel import Context, Intent, Open, Panel

WIDTH = 330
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
        self._marks = self._mark_subjects()
        self._anchor = self.anchor(self._mech.cell, self._marks.singled_out())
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
        aimed = (weapon.aimed for weapon in ready_weapons(self._mech) if weapon.slot != "core")
        return action == Stunt("str") and not any(aimed)

    @property
    def _fatal(self) -> bool:
        action = self.order.actions[0]
        return isinstance(action, Stunt) and self._mech.cockpit.stats[STATS.index(action.stat)] == 4

    def _mark_subjects(self) -> Marks:
        marks = Marks(jam_areas(self.state, self._mech) if self.order.jams else [])
        for place, (_, subject, _) in enumerate(self._options):
            cell = self.state.mechs[subject].cell
            if subject != self._mech.id and all(badge.cell != cell for badge in marks.badges):
                marks.badges.append(Badge(cell, str(place + 1), palette.ACCENT, self.order.icon))
                marks.lines.append(Line((self._mech.cell, cell), palette.ACCENT, "shot"))
        return marks

    def info(self, attended: str | None, pointed: Cell | None) -> HoverInfo:
        return HoverInfo(self._marks)

    def draw(self, ui: Ui, layout: Layout) -> Intent | None:
        hint = "This takes the core's one action." if self.order.slot == "core" else ""
        self.draw_prompt(ui, layout, self.names.mech(self._mech.id), hint)
        options = [words for _, _, words in self._options]
        words, rows = height_of(ui, WIDTH, partial(self._draw_words, ui)), list_height(ui, WIDTH, options)
        box = self._anchor.box(ui, WIDTH + 20, words + rows + 56)
        ui.block(box)
        self._anchor.draw_plate(ui, box, palette.DANGER if self._fatal else palette.ACCENT)
        inside = box.inset(10)
        self._draw_words(ui, endless(inside.cut_top(words, gap=5)))
        ids = [f"option:{place}" for place in range(len(options))]
        colour = palette.DANGER if self._fatal else palette.TEXT
        chosen = draw_options(ui, inside.cut_top(rows, gap=5), ids, options, colour=colour)
        if ui.button("back", inside.cut_right(84), "Back", key=pygame.K_ESCAPE, size=13, default=self._fatal):
            return self.back()
        other = self._parent.draw_behind(ui, layout, self.order.id)
        return other if chosen is None else Act(self._options[chosen][0])

    def _draw_words(self, ui: Ui, box: Box) -> None:
        ui.paragraph(box, self.order.title, size=17, weight="heading")
        if self._wasted:
            ui.paragraph(box, WASTED_OVERDRIVE, palette.ACCENT, size=13, weight="semibold", gap=3)
        else:
            ui.paragraph(box, self.order.explanation, palette.STEEL_LIGHT, size=13, gap=3)
        for chance, words, colour in self._prospects:
            led_line(
                ui,
                box,
                "",
                colour,
                percent(chance),
                words,
                colour if colour == palette.DANGER else palette.TEXT,
            )

    def click(self, cell: Cell) -> Intent | None:
        actions = [action for action, subject, _ in self._options if self.state.mechs[subject].cell == cell]
        if len(actions) == 1:
            return Act(actions[0])
        return Feedback("Choose the limb from the list.") if actions else self.back()

    def back(self) -> Intent | None:
        return Open(self._parent)
