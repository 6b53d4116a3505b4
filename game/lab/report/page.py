"""One self-contained HTML page. Users' text reaches it only through Jinja's escaping or matplotlib's."""

import base64
import io
import logging
import string
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

import fontpkg_fira_sans
import fontpkg_russo_one
from fontTools import subset
from fontTools.ttLib import TTFont
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from dicemech.game.narration import ENDINGS
from dicemech.game.narration.jobs import job

from .. import wording
from ..findings import Findings
from ..free_for_all import FreeForAll
from ..health import ROWS
from ..plan import Plan
from ..tally import Tally, pooled, possible_endings
from . import charts, heat

_FONTS = (
    ("Fira Sans", 400, fontpkg_fira_sans.ROOT / "files" / "FiraSans-Regular.ttf"),
    ("Fira Sans", 600, fontpkg_fira_sans.ROOT / "files" / "FiraSans-SemiBold.ttf"),
    ("Russo One", 400, fontpkg_russo_one.ROOT / "files" / "RussoOne-Regular.ttf"),
)


def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for write in (
        wording.percent,
        wording.number,
        wording.percent_range,
        wording.number_range,
        wording.counted,
        wording.points_range,
        job,
    ):
        environment.filters[write.__name__] = write
    environment.filters["over"] = lambda top, bottom: top / bottom if bottom else None
    environment.filters["file_name"] = lambda path: Path(path).name
    return environment


def render(
    plan: Plan,
    tallies: Sequence[Tally],
    findings: Findings,
    notable: dict[str, int],
    changes: Sequence[str],
    backdrop: heat.Backdrop,
) -> str:
    environment = templates()
    # Heat maps add up only over one board, and a second opinion is no part of the first.
    first = plan.batches[0]
    alike = (tally for batch, tally in zip(plan.batches, tallies, strict=True) if batch.arena == first.arena)
    template = "free_for_all" if isinstance(findings, FreeForAll) else plan.command.split()[-1]
    with charts.style():
        page = environment.get_template(f"{template}.html").render(
            plan=plan,
            batch=first,
            names=first.titles,
            endings=possible_endings(first),
            found=findings,
            tally=tallies[0] if plan.command == "sim" else pooled(alike),
            total=pooled(tallies),
            notable=notable,
            changes=changes,
            ending_words=ENDINGS,
            rows=ROWS,
            charts=charts,
            atlas=partial(heat.atlas, backdrop),
        )
    return with_fonts(page)


def with_fonts(page: str) -> str:
    letters = frozenset(page + string.printable)
    faces = Markup().join(_font_face(family, weight, file, letters) for family, weight, file in _FONTS)
    return page.replace("</style>", f"{faces}</style>", 1)


@lru_cache(maxsize=16)
def _font_face(family: str, weight: int, file: Path, letters: frozenset[str]) -> Markup:
    """Just the letters that the page uses."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    data = io.BytesIO()
    with TTFont(file, recalcTimestamp=False) as font:
        options = subset.Options(layout_features=["tnum"], hinting=False)
        options.drop_tables.append("GPOS")  # cutting the kerning down takes longer than all the charts
        subsetter = subset.Subsetter(options)
        subsetter.populate(text="".join(letters))
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(data)
    rule = Markup(
        '@font-face {{ font-family: "{}"; font-weight: {}; src: url(data:font/woff;base64,{}); }}\n'
    )
    return rule.format(family, weight, base64.b64encode(data.getvalue()).decode())
