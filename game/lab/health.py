"""The figures of a good game, each beside its target."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations_with_replacement

from dicemech.game.battle.squad import Squad
from dicemech.game.errors import InputError

from .batch import Arena, share_out
from .cautions import some, study_warnings
from .field import Field, Study
from .found import Found
from .health_figures import Figure, Target, fairness_of, figure_of
from .health_scenarios import ScenarioRow, SidesRow
from .league import add_league, read_league
from .tally import RATIOS, Tally, pooled

ROWS = {
    "aiming": "Aiming matters",
    "targets": "Every part is a target",
    "pushing": "Pushing is a real choice",
    "position": "Position matters",
    "maps": "Maps are fair",
    "squads": "Squads are fair",
    "length": "Battles end",
    "zone": "The zone matters",
    "spiral": "No death spiral",
    "hits": "Hits land",
    "wear": "Wear is the game",
    "effects": "Effects matter",
    "scenarios": "Scenarios play as meant",
    "sides": "Three or four sides are fair",
}
_LATER_ROWS: dict[str, type[ScenarioRow | SidesRow]] = {"scenarios": ScenarioRow, "sides": SidesRow}
# The habits that the bot must beat, and by what score.
_HABITS = {
    "aiming": {"aim=random": 0.62, "aim=core": 0.55, "aim=finish": 0.55},
    "pushing": {"push=never": 0.55, "push=always": 0.55, "push=near": 0.55},
    "position": {"cover=ignore": 0.58},
    "effects": {"effects=ignore": 0.55},
}
_PART_KINDS = {"weapon": "weapons", "mobility": "mobility", "core": "cores"}
_DEFAULT, _AVERAGE = "default", "average"


_WEAR = (
    ("weapon attacks that are worn", "worn attacks", Target(0.32)),
    ("wrecked limbs that were untouched", "whole limbs wrecked", Target(high=0.1)),
    ("limbs wrecked in a battle", "limbs wrecked", Target(4, unit="count")),
    ("attacks in a battle", "attacks", Target(high=36, unit="count")),
    ("mean rounds", "rounds", Target(5, 9, "rounds")),
    ("attacks that are rams", "rams", Target(high=0.08)),
    ("battles with an untouched mech out in one activation", "sudden losses", Target(high=0.02)),
)


class Health(Found, frozen=True):
    games: int
    errors: int
    digest: str
    passed: bool
    figures: list[Figure]

    @property
    def conclusion(self) -> str:
        """Of many figures, a few miss by chance alone."""
        count, missed = len(self.figures), [each for each in self.figures if not each.passed]
        sure = [
            each for each in missed if each.stalled or each.target.is_settled(each.estimate.widened(count))
        ]
        words = f"{count - len(missed)} of {count} figures meet their targets."
        if sure:
            words += f" Surely missed: {some([f'{each.figure} ({each.scope})' for each in sure])}."
        if doubtful := len(missed) - len(sure):
            words += f" Among so many figures, {doubtful} of the misses could be chance."
        return words


class HealthCheck:
    """But for wear and the squads' own row, each squad plays itself, so only what is measured differs."""

    def __init__(self, field: Field, squad: Squad, arena: Arena, rows: Collection[str]) -> None:
        self.study = Study("balance health", field)
        self._rows = [row for row in ROWS if row in rows]
        self._squad, self._arena = squad, arena
        wanted = set(rows)
        if wanted & {"targets", "zone", "spiral", "hits"}:
            self._add_default(None)
        if wanted & {"maps", "length"}:
            self._add_average(None, figures=len(field.arenas))
        elif wanted & {"targets", "zone", "spiral", "hits"}:
            self._add_average(None)
        for row in self._rows:
            for habit in _HABITS.get(row, ()):
                self._add_default(habit)
                self._add_average(habit)
        if "squads" in wanted:
            add_league(self.study)
        if "wear" in wanted:
            self._add_pairings()
        self._later: dict[str, ScenarioRow | SidesRow] = {}
        for row in _LATER_ROWS:
            if row in wanted:
                self._add_later(row)

    def _add_later(self, row: str) -> None:
        """Or leave it out, and say why."""
        field = self.study.field
        if field.resumes_duels and not _LATER_ROWS.keys() >= set(self._rows):
            missing = "the run in the --out folder began without it"
        else:
            self._later[row] = _LATER_ROWS[row](self.study)
            missing = self._later[row].missing
        if missing:
            self._rows.remove(row)
            if not self._rows:
                raise InputError(f"the {row} row cannot be measured: {missing}")
            field.warn(f"the {row} row is left out: {missing}")

    def _add_pairings(self) -> None:
        """Every squad against every other and itself, on every map."""
        field = self.study.field
        pairings = list(combinations_with_replacement(zip(field.squad_names, field.squads, strict=True), 2))
        games = share_out(field.games, len(pairings) * len(field.arenas))
        for place, arena in zip(field.map_names, field.arenas, strict=True):
            for (name_a, a), (name_b, b) in pairings:
                self.study.add(
                    f"{name_a} v {name_b} on {place}, wear", ["wear"], arena, a, b, games, detail="events"
                )

    def _add_default(self, habit: str | None) -> None:
        label, games = f"default, {habit or 'mirror'}", self.study.field.games
        self._add(label, [(habit, _DEFAULT)], self._arena, self._squad, games, habit)

    def _add_average(self, habit: str | None, figures: int = 1) -> None:
        field = self.study.field
        games = share_out(field.games * figures, len(field.squads) * len(field.arenas))
        for place, arena in zip(field.map_names, field.arenas, strict=True):
            for name, squad in zip(field.squad_names, field.squads, strict=True):
                groups = [(habit, _AVERAGE), (habit, "map", place)]
                self._add(f"{name} on {place}, {habit or 'mirror'}", groups, arena, squad, games, habit)

    def _add(
        self, label: str, groups: Sequence[object], arena: Arena, squad: Squad, games: int, habit: str | None
    ) -> None:
        if habit is None:
            self.study.add(label, groups, arena, squad, squad, games, detail="events")
        else:
            self.study.add(label, groups, arena, squad, squad, games, bot_b=self.study.field.rival(habit))

    def read(self, tallies: Sequence[Tally]) -> Health:
        figures: list[Figure] = []
        for row in self._rows:
            if row in self._later:
                figures += self._later[row].figures(tallies)
            elif row == "squads":
                figures += self._squad_figures(tallies)
            elif row == "wear":
                figures += self._wear_figures(tallies)
            elif row in ("maps", "length"):
                figures += self._map_figures(tallies, row)
            else:
                figures += self._scoped_figures(tallies, row)
        total = pooled(tallies)
        warnings = study_warnings(self.study.plan().batches, tallies, with_edges=False)
        passed = all(each.passed for each in figures)
        return Health(total.games, total.errors, total.digest, passed, figures, warnings=warnings)

    def _scoped_figures(self, tallies: Sequence[Tally], row: str) -> Iterator[Figure]:
        for habit, least in _HABITS.get(row, {}).items():
            for scope in (_DEFAULT, _AVERAGE):
                tally = self.study.pool(tallies, (habit, scope))
                name = f"score against {habit}"
                yield figure_of(row, name, scope, tally.score(), Target(least), tally.games, tally.typical())
        shares: dict[str, list[tuple[str, str, Target]]] = {
            "targets": [
                (f"attacks aimed at {noun}", kind, Target(0.1)) for kind, noun in _PART_KINDS.items()
            ],
            "zone": [("battles that end on the zone", "zone", Target(0.1))],
            "spiral": [("wins after losing a part first", "comebacks", Target(0.3))],
            "hits": [("hits that cost no die", "harmless hits", Target(high=0.15))],
        }
        for name, ratio, target in shares.get(row, []):
            for scope in (_DEFAULT, _AVERAGE):
                yield _share_figure(row, name, scope, self.study.pool(tallies, (None, scope)), ratio, target)

    def _map_figures(self, tallies: Sequence[Tally], row: str) -> Iterator[Figure]:
        fair = Target(0.47, 0.53)
        for place in self.study.field.map_names:
            tally = self.study.pool(tallies, (None, "map", place))
            if row == "maps":
                spawn, mover = tally.example("spawn won", 1), tally.example("mover won", 1)
                yield fairness_of(row, "first spawn", place, tally.score("spawn"), fair, tally, spawn)
                yield fairness_of(
                    row, "first initiative", place, tally.score("initiative"), fair, tally, mover
                )
            else:
                rounds = Target(5, 9, "rounds")
                yield figure_of(
                    row, "mean rounds", place, tally.rounds(), rounds, tally.games, tally.typical()
                )
                yield _share_figure(
                    row, "reach the round limit", place, tally, "round_limit", Target(high=0.03)
                )

    def _wear_figures(self, tallies: Sequence[Tally]) -> Iterator[Figure]:
        tally = self.study.pool(tallies, "wear")
        for name, ratio, target in _WEAR:
            if target.unit == "share":
                yield _share_figure("wear", name, "all maps", tally, ratio, target)
            else:
                yield figure_of(
                    "wear", name, "all maps", tally.average(ratio), target, tally.games, tally.typical()
                )

    def _squad_figures(self, tallies: Sequence[Tally]) -> Iterator[Figure]:
        league = read_league(self.study, tallies)
        played = {
            (each.a, each.b): self.study.pool(tallies, ("pairing", each.a, each.b))
            for each in league.pairings
        }
        for each in league.standings:
            tally = pooled(tally for pairing, tally in played.items() if each.squad in pairing)
            name = f"{each.squad} against the field"
            yield fairness_of("squads", name, "all maps", each.score, Target(0.45, 0.55), tally, each.example)
        for pairing in league.pairings:
            name, score = f"{pairing.a} against {pairing.b}", pairing.score_a
            example = pairing.examples.get("a" if (score.value or 0) >= 0.5 else "b")
            tally = played[pairing.a, pairing.b]
            yield fairness_of("squads", name, "all maps", score, Target(0.35, 0.65), tally, example)


def _share_figure(row: str, name: str, scope: str, tally: Tally, ratio: str, target: Target) -> Figure:
    example = tally.example(*RATIOS[ratio][0]) or tally.typical()
    return figure_of(row, name, scope, tally.share(ratio), target, tally.games, example)
