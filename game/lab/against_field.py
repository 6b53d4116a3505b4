"""How good one squad is: its score against a field of rivals, over the maps."""

from collections.abc import Mapping, Sequence

from dicemech.game.battle.squad import Squad

from .batch import share_out
from .cautions import MARGIN, some, study_warnings
from .field import Field, Study
from .found import Found
from .stats import Estimate
from .tally import Tally, pooled
from .usage_figures import Usage, usage_figures
from .verdict import Verdict, judge
from .wording import percent


class AgainstField(Found, frozen=True):
    games: int
    errors: int
    digest: str
    squad: str
    points: int
    score: Estimate
    verdict: Verdict
    by_rival: dict[str, Estimate]
    by_map: dict[str, Estimate]
    rival_examples: dict[str, int | None]
    map_examples: dict[str, int | None]
    figures: list[Usage]


class FieldCheck:
    def __init__(self, field: Field, squad: Squad) -> None:
        self.study, self._squad = Study("balance field", field), squad
        games = share_out(field.games, len(field.squads) * len(field.arenas))
        for place, arena in zip(field.map_names, field.arenas, strict=True):
            for name, rival in zip(field.squad_names, field.squads, strict=True):
                groups = [("rival", name), ("map", place)]
                self.study.add(f"v {name} on {place}", groups, arena, squad, rival, games, detail="events")

    def read(self, tallies: Sequence[Tally]) -> AgainstField:
        study, field, total = self.study, self.study.field, pooled(tallies)
        rivals = {name: study.pool(tallies, ("rival", name)) for name in field.squad_names}
        maps = {name: study.pool(tallies, ("map", name)) for name in field.map_names}
        rows = {f"against {name}": each for name, each in rivals.items() if len(rivals) > 1}
        rows |= {f"on {name}": each for name, each in maps.items() if len(maps) > 1}
        return AgainstField(
            games=total.games,
            errors=total.errors,
            digest=total.digest,
            squad=self._squad.name,
            points=field.ruleset.squad_cost(self._squad),
            score=total.score(),
            verdict=_verdict(total, rows),
            by_rival={name: each.score() for name, each in rivals.items()},
            by_map={name: each.score() for name, each in maps.items()},
            rival_examples={name: each.typical() for name, each in rivals.items()},
            map_examples={name: each.typical() for name, each in maps.items()},
            figures=usage_figures(total, "a"),
            warnings=study_warnings(study.plan().batches, tallies),
        )


def _verdict(total: Tally, rows: Mapping[str, Tally]) -> Verdict:
    """With any rival or map that surely goes against it."""
    verdict = judge(total.score(), total, MARGIN)
    words = {
        "favours_a": "Stronger than the field.",
        "favours_b": "Weaker than the field.",
        "balanced": f"As strong as the field, within {MARGIN * 100:g} points.",
    }
    scores = {name: row.score(among=len(rows)) for name, row in rows.items()}
    against = [
        f"{percent(each.value, 0)} {name}"
        for name, each in scores.items()
        if (each.low > 0.5 + MARGIN and verdict.finding != "favours_a")
        or (each.high < 0.5 - MARGIN and verdict.finding != "favours_b")
    ]
    but = f" But it scores {some(against)}." * bool(against)
    return Verdict(
        verdict.finding, MARGIN, verdict.more_games, words.get(verdict.finding, verdict.text) + but
    )
