"""The results screen's frame: who won, the tally, and the ways on to the next battle."""

from collections.abc import Callable
from functools import cached_property

import pygame

from dicemech.game.battle.state import State
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.errors import InputError
from dicemech.game.narration import Names, count, listed
from dicemech.game.narration.objectives import ways_to_win
from dicemech.game.ui import palette, routes, tally
from dicemech.game.ui.app import App
from dicemech.game.ui.disarming import ending_words
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.terms import handicap_of
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL

from .. import launch
from ..portraits import draw_emblem, draw_mech, draw_problem, figure_of
from ..saves import battle_name
from .dice import DicePage
from .mechs import MechsPage

GAP = 12
PAGES = ("Mechs", "Dice and luck")
TALLY_ROW = 28


class ResultsScene(Scene):
    def __init__(self, app: App, save: Save, standing: str = "") -> None:
        """With a campaign's `standing`, there is no tally and no rematch."""
        super().__init__(app)
        self.save, self._standing = save, standing
        self.setup = save.record.setup
        self.state = State(self.setup, save.record.snapshot)
        self.turn = self.state.turn
        self.names = Names(self.setup)
        self.page = PAGES[0]
        self._mechs = MechsPage(save.record, self.state)
        self._dice = DicePage(app, save)
        self._wins: list[int] = []
        self._draws = 0
        self._tally_problem = ""

    def enter(self) -> None:
        # Not before: the battle is counted as its own scene leaves.
        try:
            self._wins, self._draws = tally.standing(self.save)
        except InputError as error:
            self._tally_problem = f"{error} Battles are not counted until then."

    def back(self) -> None:
        if len(self.app.scenes) > 1:
            self.app.pop()
        else:
            self.app.reset(routes.Title())

    def draw(self, ui: Ui) -> None:
        setup = self.setup
        subtitle = f"{battle_name(setup)}, {count(self.turn.round, 'round')}, {setup.ruleset.name} rules"
        if not setup.scenario:
            subtitle += f", budget {setup.ruleset.budget}"
        body, footer = ui.page("Results", subtitle)
        self.page = ui.tabs("page", Box(body.right - 300, 13, 300, 40), PAGES, self.page)
        self._draw_banner(ui, body.cut_top(max(116, body.h * 0.19), GAP))
        if self.page == PAGES[0]:
            left = body.cut_left(max(340, body.w * 0.27), GAP)
            height = 190 if self._tally_problem else 58 + TALLY_ROW * len(setup.sides)
            if self._standing:
                box = left.cut_bottom(60 + ui.text_height(self._standing, left.w - 24), GAP)
                ui.paragraph(ui.panel(box, "The campaign", padding=12), self._standing)
            else:
                self._draw_tally(ui, left.cut_bottom(height, GAP))
            self._mechs.draw_best(ui, left)
            self._mechs.draw_table(ui, body)
        else:
            self._dice.draw(ui, body)
        self._draw_buttons(ui, footer)

    def _draw_banner(self, ui: Ui, box: Box) -> None:
        outcome = self.turn.outcome
        winner = outcome.winner if outcome else None
        colour = palette.STEEL if winner is None else palette.SIDE_COLOURS[winner]
        ui.plate(box, palette.mix(palette.PANEL, colour, 0.2), colour, width=2, cut=14)
        inside = box.inset(24, 6)
        ui.icon(inside.cut_left(64, gap=22), "swap" if winner is None else "trophy", palette.ACCENT)
        if outcome and winner is not None:
            # A scenario's teams have names such as "Raiders", which take no singular verb.
            name, note = self.names.team(winner), ending_words(outcome, self.save.record.steps)
            heading = f"Victory for {name}" if self.setup.scenario else f"{name} wins"
        else:
            heading = "A draw" if outcome else "Unfinished"
            note = self.names.outcome(outcome).removeprefix("A draw: ") if outcome else ""
        facts = self._facts(winner)
        needed = max(
            ui.text_width(heading, 40, "heading") + ui.text_width(note, 19) + 16, ui.text_width(facts, 17)
        )
        if winner is not None:
            self._draw_survivors(ui, inside.cut_right(max(0, inside.w - needed - 16), gap=12), winner)
        height = min(inside.h - 52, ui.text_height(facts, inside.w))
        words = inside.centred(h=52 + height)
        row = words.cut_top(52)
        width = min(ui.text_width(heading, 40, "heading"), row.w - ui.text_width(note, 19) - 14)
        ui.label(row.cut_left(width, gap=14), heading, size=40, weight="heading", smallest=14)
        ui.label(row.moved(0, 6), note, palette.STEEL_LIGHT, size=19)
        ui.paragraph(words, facts, palette.STEEL_LIGHT)

    def _facts(self, winner: int | None) -> str:
        """The points, the winner's first, and any handicaps."""
        setup, points, sides = self.setup, self.turn.points, self.names.sides
        facts = list(self._progress)
        if any(points) and not setup.scenario:
            teams = sorted(set(setup.teams), key=lambda team: (team != winner, -points[team]))
            scores = (
                f"{listed(sides[side] for side in setup.team_of(team))} {points[team]}" for team in teams
            )
            facts.append(f"{'Zone points' if self.state.zone else 'Points'}: {', '.join(scores)}.")
        handicaps = [
            f"{name} {handicap}%"
            for name, side in zip(sides, setup.sides, strict=True)
            if not setup.scenario and (handicap := handicap_of(side))
        ]
        return "  ".join([*facts, f"Handicap: {', '.join(handicaps)}."] if handicaps else facts)

    @cached_property
    def _progress(self) -> list[str]:
        """How far each team of a scenario got."""
        return [
            f"{self.names.team(team)}: {way.brief} ({way.progress})."
            for team in dict.fromkeys(self.setup.teams if self.setup.scenario else ())
            for way in ways_to_win(self.state, team)
            if way.kind not in ("stop", "elimination")
        ]

    def _draw_survivors(self, ui: Ui, box: Box, team: int) -> None:
        own = (mech for mech in self.state.by_id.values() if mech.team == team)
        mechs = [mech for mech in own if not (mech.status.arrives or mech.design.is_structure)]
        cells = box.cut_right(len(mechs) * box.h * 1.05).columns(len(mechs))
        for mech, cell in zip(mechs, cells, strict=True):
            draw_mech(ui, cell, figure_of(mech.design, mech.side, mech))

    def _draw_tally(self, ui: Ui, box: Box) -> None:
        inside = ui.panel(box, padding=12)
        heading = inside.cut_top(24, gap=8)
        if self._draws:
            draws = count(self._draws, "draw")
            ui.label(heading.cut_right(ui.text_width(draws, SMALL), gap=8), draws, palette.MUTED, size=SMALL)
        ui.section(heading, "Wins in this scenario" if self.setup.scenario else "Wins between these players")
        if self._tally_problem:
            with ui.scroll("tally", inside) as content:
                height = ui.text_height(self._tally_problem, content.w - 28, SMALL)
                draw_problem(ui, content.cut_top(height), self._tally_problem)
            return
        for side, (name, wins) in enumerate(zip(tally.players_of(self.save), self._wins, strict=True)):
            row = inside.cut_top(TALLY_ROW)
            draw_emblem(ui, row.cut_left(20, gap=10), side, 20)
            colour = palette.ACCENT if wins and wins == max(self._wins) else palette.TEXT
            ui.heading(row.cut_right(48, gap=6), str(wins), colour, size=22, align="right")
            ui.label(row, name, weight="semibold", smallest=10)

    def _draw_buttons(self, ui: Ui, footer: Box) -> None:
        save = self.save
        if ui.button("back", footer.cut_left(140, GAP), "Done", key=pygame.K_ESCAPE):
            self.back()
        if ui.button("replay", footer.cut_left(170, GAP), "Watch replay", icon="play"):
            self.app.push(routes.Replay(save))
        if ui.button("save", footer.cut_left(130, GAP), "Save as", icon="save"):
            self.app.push(routes.SaveAs(save))
        if self._standing:
            if ui.button(
                "onward",
                footer.cut_right(280),
                "On with the campaign",
                kind="primary",
                icon="play",
                default=True,
            ):
                self.back()
        elif self.setup.scenario:
            self._draw_scenario_buttons(ui, footer)
        else:
            self._draw_skirmish_buttons(ui, footer)

    def _draw_scenario_buttons(self, ui: Ui, footer: Box) -> None:
        save, seats = self.save, launch.swapped_roles(self.save)
        onward, swapped = footer.cut_right(200, GAP), footer.cut_right(270, GAP) if seats else None
        if ui.button("again", footer.cut_right(160), "Same again", icon="undo"):
            self._start(lambda: launch.rematch(save, swap=False))
        tip = "The players of each team take the other's sides, with those sides' mechs and objectives."
        if (
            seats
            and swapped
            and ui.button("rematch", swapped, "Rematch, roles swapped", icon="swap", tip=tip)
        ):
            self._start(lambda: launch.on_same_map(save, save.record.setup, seats))
            if seats == save.seats and HUMAN in seats:
                self.app.toast("Change places: each of you now plays the other team.")
        if ui.button(
            "next_scenario", onward, "Next scenario", kind="primary", icon="skip_forward", default=True
        ):
            self.app.reset(routes.Title(), routes.Scenarios(after=save))

    def _draw_skirmish_buttons(self, ui: Ui, footer: Box) -> None:
        save = self.save
        swapped, onward = footer.cut_right(280, GAP), footer.cut_right(230, GAP)
        if ui.button("again", footer.cut_right(160), "Same again", icon="undo"):
            self._start(lambda: launch.rematch(save, swap=False))
        if ui.button("next_map", onward, "Rematch, next map", icon="skip_forward"):
            self._start(lambda: launch.on_next_map(save))
        tip = "Everyone keeps their colour and any handicap, and takes another player's squad."
        if ui.button(
            "rematch", swapped, "Rematch, squads swapped", kind="primary", icon="swap", tip=tip, default=True
        ):
            self._start(lambda: launch.rematch(save, swap=True))

    def _start(self, make: Callable[[], Save]) -> None:
        try:
            self.app.reset(*routes.into_battle(make(), deploy=True))
        except InputError as error:
            self.app.toast(str(error))
