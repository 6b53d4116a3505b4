"""The reports' charts, as SVG whose text is still text."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..batch import CONTENDERS
from ..cautions import MARGIN
from ..league import League
from ..prices import Prices
from ..stats import Estimate
from ..sweep import Sweep
from ..tally import Tally
from ..tune.findings import Tune
from ..wording import counted, percent

PANEL, LINE, MUTED, TEXT = "#1e2735", "#3d4d66", "#93a3ba", "#eef2f7"
AMBER, GOOD, DANGER, BLUE, ORANGE, VIOLET = "#ffc247", "#6fdc8c", "#ff5d5d", "#3fa7ff", "#ff7a3d", "#c78bff"

_WIDE, _HALF = 10.5, 5.1  # inches
_LONGEST_LABEL = 24


@contextmanager
def style() -> Iterator[None]:
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(
            {
                "svg.fonttype": "none",
                "svg.hashsalt": "dicemech",
                "text.parse_math": False,
                "font.size": 10,
                "text.color": TEXT,
                "axes.edgecolor": LINE,
                "axes.labelcolor": MUTED,
                "axes.axisbelow": True,
                "axes.spines.top": False,
                "axes.spines.right": False,
                "axes.spines.left": False,
                "grid.color": "#2a3648",
                "xtick.color": LINE,
                "xtick.labelcolor": MUTED,
                "ytick.labelcolor": MUTED,
                "ytick.major.size": 0,
                "legend.frameon": False,
            }
        )
        # The browser draws the letters, so it does not matter which ones matplotlib's font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _axes(width: float, height: float) -> Axes:
    return Figure((width, height), layout="constrained").subplots()


def _svg(axes: Axes) -> Markup:
    text = io.StringIO()
    assert isinstance(axes.figure, Figure)
    unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    axes.figure.savefig(text, format="svg", transparent=True, metadata=unsigned)
    drawing = text.getvalue()
    return Markup(drawing[drawing.index("<svg") :])


def _label(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _as_percent(axes: Axes, axis: str) -> None:
    getattr(axes, f"{axis}axis").set_major_formatter(PercentFormatter(1, decimals=0))
    getattr(axes, f"{axis}axis").set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))


def _legend(axes: Axes, columns: int = 4) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, handlelength=1, borderaxespad=0.2)


def scores(
    rows: Sequence[tuple[str, Estimate | None]], margin: float, even: float = 0.5, main: int = 1
) -> Markup:
    """Intervals against the band that counts as balanced. Of scores, the first `main` stand out."""
    known = [(name, each.value, each) for name, each in rows if each and each.value is not None]
    axes = _axes(_WIDE, 0.55 + 0.5 * len(known))
    axes.axvspan(even - margin, even + margin, color=GOOD, alpha=0.12, linewidth=0)
    axes.axvline(even, color=MUTED, linewidth=1, linestyle=(0, (3, 3)))
    for place, (_, value, each) in enumerate(known):
        colour = MUTED if place >= main and even == 0.5 else AMBER
        axes.plot([each.low, each.high], [place, place], color=colour, linewidth=5, solid_capstyle="round")
        axes.plot(value, place, "o", color=TEXT, markersize=10, markeredgecolor=PANEL, clip_on=False)
        axes.annotate(percent(value), (value, place), (0, 8), textcoords="offset points", ha="center")
    reach = max([0.1, 2 * margin, *(abs(end - even) + 0.03 for *_, e in known for end in (e.low, e.high))])
    axes.set(xlim=(max(even - reach, 0), min(even + reach, 1)), ylim=(len(known) - 0.5, -0.7))
    axes.set_yticks(range(len(known)), [_label(name) for name, *_ in known], color=TEXT)
    _as_percent(axes, "x")
    return _svg(axes)


def change(estimate: Estimate) -> Markup:
    axes = _axes(_WIDE, 1.2)
    low, value, high = (100 * each for each in (estimate.low, estimate.value or 0, estimate.high))
    axes.axvline(0, color=MUTED, linewidth=1, linestyle=(0, (3, 3)))
    axes.plot([low, high], [0, 0], color=AMBER, linewidth=5, solid_capstyle="round")
    axes.plot(value, 0, "o", color=TEXT, markersize=10, markeredgecolor=PANEL, clip_on=False)
    axes.annotate(f"{value:+z.1f}", (value, 0), (0, 8), textcoords="offset points", ha="center")
    reach = max(10, 1.15 * abs(low), 1.15 * abs(high))
    axes.set(xlim=(-reach, reach), ylim=(-0.6, 1), yticks=[], xlabel="points of A's score")
    return _svg(axes)


def lengths(tally: Tally, endings: Sequence[str]) -> Markup:
    axes = _axes(_HALF, 2.9)
    battles = max(tally.count("battles"), 1)
    rounds = range(1, max((int(key[-1]) for key in tally.breakdown("kind")), default=1) + 1)
    below = [0.0] * len(rounds)
    others = sorted(endings[:-1], key=lambda ending: ending != "elimination")
    colours = {"round_limit": MUTED} | dict(
        zip(others, cycle((VIOLET, AMBER, GOOD, BLUE, ORANGE, DANGER)), strict=False)
    )
    for ending in endings:
        shares = [
            sum(tally.count("kind", winner, ending, number) for winner in (*CONTENDERS, "draw")) / battles
            for number in rounds
        ]
        axes.bar(rounds, shares, bottom=below, color=colours[ending], label=ending.replace("_", " "))
        below = [sum(pair) for pair in zip(below, shares, strict=True)]
    axes.set(xlabel="rounds", ylim=(0, max(*below, 0.05) * 1.05))
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True, min_n_ticks=1))
    axes.grid(axis="y")
    _as_percent(axes, "y")
    _legend(axes, 3)
    return _svg(axes)


def comebacks(tally: Tally) -> Markup:
    """Rounds that few battles reach are left out, as their shares are mostly noise."""
    axes = _axes(_HALF, 2.9)
    enough = tally.count("battles") / 20
    trailed = {int(key[0]): count for key, count in tally.breakdown("trailed").items() if count >= enough}
    shares = [tally.count("trailed and won", number) / count for number, count in trailed.items()]
    bars = axes.bar(list(trailed), shares, color=GOOD)
    if len(shares) < 14:
        axes.bar_label(bars, [percent(share, 0) for share in shares], padding=2, fontsize=9)
    axes.set(xlabel="behind on dice after round", ylim=(0, max([0.5, *shares]) * 1.1))
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True, min_n_ticks=1))
    axes.grid(axis="y")
    _as_percent(axes, "y")
    return _svg(axes)


def ratings(league: League) -> Markup:
    standings = league.standings
    axes = _axes(_WIDE, 0.7 + 0.36 * len(standings))
    axes.axvline(0, color=MUTED, linewidth=1, linestyle=(0, (3, 3)))
    for place, standing in enumerate(standings):
        rating, colour = standing.rating, {"stronger": BLUE, "weaker": ORANGE, None: MUTED}[standing.finding]
        axes.plot(
            [rating.low, rating.high], [place, place], color=colour, linewidth=5, solid_capstyle="round"
        )
        axes.plot(rating.value or 0, place, "o", color=TEXT, markersize=10, markeredgecolor=PANEL)
    axes.set_yticks(range(len(standings)), [_label(standing.squad) for standing in standings], color=TEXT)
    axes.set(ylim=(len(standings) - 0.5, -0.5), xlabel="Elo rating")
    axes.grid(axis="x")
    return _svg(axes)


def swept(sweep: Sweep, measure: str) -> Markup:
    """`measure` is score_a or rounds."""
    axes = _axes(_HALF, 3.3)
    colour = BLUE if measure == "score_a" else VIOLET
    estimates: list[Estimate] = [getattr(point, measure) for point in sweep.points]
    known = {place: each for place, each in enumerate(estimates) if each.value is not None}
    places, values = list(known), [each.value or 0 for each in known.values()]
    axes.vlines(
        places, [e.low for e in known.values()], [e.high for e in known.values()], colour, linewidth=4
    )
    axes.plot(places, values, "-o", color=colour, markerfacecolor=TEXT, markeredgecolor=PANEL, markersize=8)
    names = [point.value for point in sweep.points]
    if measure == "score_a":
        axes.axhspan(0.5 - MARGIN, 0.5 + MARGIN, color=GOOD, alpha=0.12, linewidth=0)
        axes.axhline(0.5, color=MUTED, linewidth=1, linestyle=(0, (3, 3)))
        _as_percent(axes, "y")
    for place, point in enumerate(sweep.points):
        if point.finding == "stalls":
            axes.axvspan(place - 0.3, place + 0.3, color=DANGER, alpha=0.16, linewidth=0)
    step = 1 + len(names) // 14
    crowded = sum(map(len, names[::step])) > 40
    labels = [_label(name) for name in names[::step]]
    axes.set_xticks(
        range(0, len(names), step), labels, rotation=25 * crowded, ha="right" if crowded else "center"
    )
    axes.set(xlabel=sweep.key, xlim=(-0.5, len(names) - 0.5))
    axes.grid(axis="y")
    return _svg(axes)


def worth(prices: Prices, kind: str) -> Markup:
    rows = [(price, price.worth) for price in prices.prices if price.kind == kind and price.worth]
    axes = _axes(_WIDE, 0.95 + 0.28 * len(rows))
    for place, (price, measured) in enumerate(rows):
        colour = {"too cheap": DANGER, "too dear": BLUE}.get(price.mark, LINE)
        axes.plot(
            [measured.low, measured.high], [place] * 2, color=colour, linewidth=5, solid_capstyle="round"
        )
    places = range(len(rows))
    values = [measured.value or 0 for _, measured in rows]
    axes.plot(values, places, "o", color=TEXT, markersize=8, markeredgecolor=PANEL, label="measured worth")
    axes.plot([price.cost for price, _ in rows], places, "D", color=AMBER, markersize=6, label="cost")
    axes.set_yticks(places, [_label(price.name) for price, _ in rows], color=TEXT)
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel="points")
    axes.grid(axis="x")
    _legend(axes)
    return _svg(axes)


def tune_rounds(tune: Tune) -> Markup:
    axes = _axes(_WIDE, 3)
    places, best = range(len(tune.rounds)), [each.best for each in tune.rounds]
    axes.axhline(tune.target, color=GOOD, linewidth=1, linestyle=(0, (3, 3)))
    axes.vlines(places, [each.low for each in best], [each.high for each in best], AMBER, linewidth=4)
    values = [each.value or 0 for each in best]
    axes.plot(places, values, "-o", color=AMBER, markerfacecolor=TEXT, markeredgecolor=PANEL, markersize=8)
    axes.set_xticks(places, [counted(each.changes, "change") for each in tune.rounds])
    axes.set(xlim=(-0.5, len(best) - 0.5), ylim=(min(0.45, *(each.low for each in best)), 1.02))
    axes.grid(axis="y")
    _as_percent(axes, "y")
    return _svg(axes)


def price_changes(tune: Tune) -> Markup:
    changes = tune.changes
    axes = _axes(_WIDE, 0.7 + 0.3 * len(changes))
    moves = [each.after - each.before for each in changes]
    bars = axes.barh(range(len(changes)), moves, 0.6, color=[DANGER if move > 0 else BLUE for move in moves])
    axes.bar_label(bars, [f"{each.before} to {each.after}" for each in changes], padding=4, fontsize=9)
    axes.axvline(0, color=MUTED, linewidth=1)
    axes.set_yticks(range(len(changes)), [_label(each.name) for each in changes], color=TEXT)
    room = max(map(abs, moves)) * 0.15
    axes.set(
        xlim=(min(0, *moves) - room, max(0, *moves) + room), ylim=(len(changes) - 0.5, -0.5), xlabel="points"
    )
    axes.xaxis.set_major_locator(MaxNLocator(10, integer=True))
    return _svg(axes)
