"""The pages about a campaign's battles: the loser's pick, the next one, and those that have been fought."""

from collections.abc import Callable

from msgspec.structs import replace

from dicemech.game.battle.setup import Setup
from dicemech.game.campaign import (
    Choice,
    Option,
    Pick,
    Progress,
    next_setup,
    option_words,
    result_words,
    standing,
)
from dicemech.game.narration import ENDINGS, count, listed
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

from ..portraits import draw_emblem
from ..scenario_cards import ScenarioPictures, draw_briefing, draw_needs, reinforcement_words
from .pieces import GAP, TRACK, art_of, colour_of, draw_force, draw_track


def _setup_of(progress: Progress, option: int) -> Setup:
    """With the forces as they are now."""
    first, second = (replace(force, ready=True) for force in progress.forces)
    return next_setup(replace(progress, forces=(first, second), picked=1 if option else 0))


def _length(setup: Setup) -> str:
    return f"At most {count(setup.ruleset.round_limit, 'round')}"


class PickPage:
    """Its cards have the ids `pick:0` and `pick:1`."""

    def __init__(self, progress: Progress, take: Callable[[Choice], None]) -> None:
        self._progress, self._take = progress, take
        self._pictures = ScenarioPictures()
        self._shown = [
            (option, _setup_of(progress, number), art_of(option))
            for number, option in enumerate(progress.stage.options)
        ]

    def draw(self, ui: Ui, body: Box, footer: Box) -> None:
        progress = self._progress
        picker = progress.players[progress.picker].name
        draw_track(ui, body.cut_top(TRACK, GAP), progress)
        ui.label(
            body.cut_top(32, GAP),
            f"{picker}, pick the next battle",
            size=24,
            weight="heading",
            align="centre",
            smallest=14,
        )
        words = " ".join(result_words(progress, len(progress.results) - 1, progress.picker)[:2])
        ui.label(footer, f"{words} The refit comes next.", palette.MUTED, size=15, align="right", smallest=11)
        cells = body.columns(len(self._shown), GAP)
        for number, ((option, setup, art), box) in enumerate(zip(self._shown, cells, strict=True)):
            if ui.card(f"pick:{number}", box, tip=option.scenario.briefing).clicked:
                self._take(Pick(number))
            inside = box.inset(14, 10)
            place = option.order(progress.picker).index(progress.picker)
            row = inside.cut_top(30, gap=4)
            draw_emblem(ui, row.cut_right(22, gap=6), place, 22)
            ui.label(
                row.cut_right(210, gap=6),
                f"{_length(setup)}. You play",
                palette.MUTED,
                size=SMALL,
                align="right",
            )
            ui.label(row, option.scenario.name, size=22, weight="heading", smallest=12)
            words = "\n".join(option_words(progress, option, progress.picker))
            height = min(inside.h / 2, max(44, ui.text_height(words, inside.w, 16)))
            ui.paragraph(inside.cut_bottom(height, gap=8), words, size=16)
            self._pictures.draw(ui, inside, setup, art)


class NextBattlePage:
    def __init__(
        self, progress: Progress, reports: dict[int, str], begun: bool, start: Callable[[], None]
    ) -> None:
        assert progress.option is not None
        self._progress, self._reports, self._begun, self._start = progress, reports, begun, start
        self._option: Option = progress.option
        self._setup, self._art = next_setup(progress), art_of(progress.option)
        self._pictures = ScenarioPictures()

    def draw(self, ui: Ui, body: Box, footer: Box) -> None:
        progress = self._progress
        draw_track(ui, body.cut_top(TRACK, GAP), progress)
        sides = body.cut_right(body.w * 0.46, GAP)
        inside = ui.panel(body, padding=14)
        row = inside.cut_top(32, gap=6)
        facts = _length(self._setup)
        if progress.results:
            facts += f", picked by {progress.players[progress.picker].name}"
        room = row.cut_right(min(row.w / 2, ui.text_width(facts, SMALL)), gap=10)
        ui.label(room, facts, palette.MUTED, size=SMALL, smallest=10)
        ui.label(row, self._option.scenario.name, size=24, weight="heading", smallest=14)
        draw_briefing(ui, inside, self._option.scenario.briefing)
        self._pictures.draw(ui, inside, self._setup, self._art)
        for place, (side, box) in enumerate(
            zip(self._option.order(progress.picker), sides.rows(2, GAP), strict=True)
        ):
            self._draw_side(ui, box, side, place)
        words = "Resume the battle" if self._begun else "Start the battle"
        if ui.button("start", footer.cut_right(250, 20), words, kind="primary", icon="play", default=True):
            self._start()
        hint = "Put a mech out, and you salvage the arms and extras that you have spared."
        if len(progress.results) + 1 < len(progress.campaign.stages):
            ui.label(footer, hint, palette.MUTED, size=15, align="right", smallest=11)

    def _draw_side(self, ui: Ui, box: Box, side: int, place: int) -> None:
        force = self._progress.forces[side]
        inside = ui.panel(box, padding=12, border=palette.SIDE_COLOURS[place])
        row = inside.cut_top(28, gap=4)
        draw_emblem(ui, row.cut_left(24, gap=8), place)
        dice = "{} of {} dice".format(*force.dice)
        ui.label(row.cut_right(120, gap=6), dice, palette.ACCENT, size=15, weight="medium", align="right")
        role = self._option.setup.sides[place].name
        ui.label(row, f"{self._setup.sides[place].name}, as {role}", size=18, weight="heading", smallest=11)
        draw_force(ui, inside.cut_bottom(inside.h * 0.44, gap=4), force, place)
        inside.w += BAR_ROOM - 6
        with ui.scroll(f"side:{side}", inside) as content:
            draw_needs(ui, content, self._setup, place, explain=side not in self._reports)
            if report := self._reports.get(side):
                ui.paragraph(content, report, palette.ACCENT, size=SMALL, gap=2)
            ui.paragraph(
                content, " ".join(reinforcement_words(self._setup, place)), palette.STEEL_LIGHT, size=SMALL
            )


class HistoryPage:
    """The standing, and each finished battle with the buttons `watch:NUMBER` and `results:NUMBER`."""

    def __init__(
        self, progress: Progress, watch: Callable[[int], None], results: Callable[[int], None]
    ) -> None:
        self._progress, self._watch, self._results = progress, watch, results

    def draw(self, ui: Ui, body: Box, footer: Box) -> None:
        progress = self._progress
        if progress.phase == "over":
            self._draw_end(ui, body.cut_top(max(116, body.h * 0.2), GAP))
        draw_track(ui, body.cut_top(TRACK, GAP), progress)
        if not progress.results:
            ui.label(body, "Each battle can be watched here once it is over.", palette.MUTED, align="centre")
        body.w += BAR_ROOM
        with ui.scroll("battles", body) as content:
            for number in range(len(progress.results)):
                self._draw_battle(ui, ui.panel(content.cut_top(80, gap=6), padding=10), number)

    def _draw_end(self, ui: Ui, box: Box) -> None:
        progress, winner = self._progress, self._progress.winner
        colour = palette.STEEL if winner is None else palette.SIDE_COLOURS[colour_of(progress, winner)]
        ui.plate(box, palette.mix(palette.PANEL, colour, 0.2), colour, width=2, cut=14)
        inside = box.inset(24, 8)
        ui.icon(inside.cut_left(64, gap=22), "swap" if winner is None else "trophy", palette.ACCENT)
        if winner is not None:
            draw_force(
                ui,
                inside.cut_right(inside.w * 0.36, gap=12),
                progress.forces[winner],
                colour_of(progress, winner),
            )
        words = inside.centred(h=78)
        heading = "A draw" if winner is None else f"Victory for {progress.players[winner].name}"
        ui.label(words.cut_top(52), heading, size=40, weight="heading", smallest=14)
        ui.label(words, standing(progress), palette.STEEL_LIGHT, smallest=11)

    def _draw_battle(self, ui: Ui, box: Box, number: int) -> None:
        progress, result = self._progress, self._progress.results[number]
        ui.heading(box.cut_left(36, gap=10), str(number + 1), palette.ACCENT, size=28, align="centre")
        figures, watch = box.cut_right(140, GAP).centred(h=42), box.cut_right(140, GAP).centred(h=42)
        if ui.button(f"watch:{number}", watch, "Watch", icon="play"):
            self._watch(number)
        if ui.button(f"results:{number}", figures, "Results", icon="trophy"):
            self._results(number)
        words = result_words(progress, number)[0]
        if result.winner is not None and result.ending in ENDINGS:
            words = f"{words.removesuffix('.')}, {ENDINGS[result.ending]}."
        ui.label(box.cut_top(30), words, weight="semibold", smallest=11)
        losses = (
            f"{player.name} lost {count(gains.dice_lost, 'die', 'dice')}"
            + (f", with {listed(gains.wrecks)} put out." if gains.wrecks else ".")
            for player, gains in zip(progress.players, result.gains, strict=True)
        )
        ui.label(box, " ".join(losses), palette.STEEL_LIGHT, size=15, smallest=10)
