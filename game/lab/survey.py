"""Whether a map is fair, and where its fights happen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from msgspec import Struct, structs

from dicemech.game.battle.board import Board

from .batch import Arena, share_out
from .cautions import some, stall_warning, stall_warnings
from .field import Field, Study
from .found import Found
from .stats import Estimate
from .tally import ENDINGS, Holder, Tally, pooled
from .verdict import Verdict, finding, judge
from .wording import percent

FAIR_MARGIN = 0.03
_HOT_SPOTS = 5


class Split(Struct, frozen=True):
    """The battles of one squad, or between one pair of spawns."""

    name: str
    games: int
    first_spawn: Estimate
    first_initiative: Estimate
    rounds: Estimate
    example: int | None


class Ground(Struct, frozen=True):
    terrain: str  # or "zone", which overlaps the others
    cells: float  # each of these three is a share of the whole map's
    attacks_from: float
    hits_taken: float


class HotSpot(Struct, frozen=True):
    cell: tuple[int, int]
    terrain: str
    hits_taken: float
    example: int | None


class Survey(Found, frozen=True):
    games: int
    errors: int
    digest: str
    map: str
    first_spawn: Estimate  # spawn 1 against spawn 2, like the next four
    spawn_verdict: Verdict
    first_initiative: Estimate
    initiative_verdict: Verdict
    rounds: Estimate
    endings: dict[str, int]
    by_squad: list[Split]
    other_spawns: list[Split]
    ground: list[Ground]
    hot_spots: list[HotSpot]
    hits: list[list[int]]  # taken in each cell, row by row


class MapSurvey:
    """Each squad plays itself, so that only the map and the initiative can favour a side."""

    def __init__(self, field: Field) -> None:
        self.study = Study("balance map", field)
        (self.arena,) = field.arenas
        board = self.arena.board
        self._duels: list[str] = []
        games = share_out(field.games, len(field.squads))
        for spawns in combinations(board.spawns, 2):
            duel = f"spawn {spawns[0].side} v spawn {spawns[1].side}"
            # The first duel keeps the whole board, as `sim` plays it.
            arena = Arena(
                structs.replace(board, spawns=spawns) if self._duels else board, self.arena.reference
            )
            self._duels.append(duel)
            for name, squad in zip(field.squad_names, field.squads, strict=True):
                groups = [duel, (duel, name)]
                self.study.add(f"{name}, {duel}", groups, arena, squad, squad, games, detail="events")

    def main_tally(self, tallies: Sequence[Tally]) -> Tally:
        return self.study.pool(tallies, self._duels[0])

    def read(self, tallies: Sequence[Tally]) -> Survey:
        study, board = self.study, self.arena.board
        total, tally = pooled(tallies), self.main_tally(tallies)
        spawn, initiative = tally.score("spawn"), tally.score("initiative")
        by_squad = {name: study.pool(tallies, (self._duels[0], name)) for name in study.field.squad_names}
        other_spawns = {duel: study.pool(tallies, duel) for duel in self._duels[1:]}
        # A lone squad's row is the headline's own figure.
        rows = (by_squad if len(by_squad) > 1 else {}) | other_spawns
        spawns = [f"spawn {spawn.side}" for spawn in board.spawns[:2]]
        movers = ("the side that moves first", "the side that moves second")
        hits = by_cell(tally, "struck")
        return Survey(
            games=total.games,
            errors=total.errors,
            digest=total.digest,
            map=board.name,
            first_spawn=spawn,
            spawn_verdict=_verdict(tally, rows, "spawn", spawns),
            first_initiative=initiative,
            initiative_verdict=_verdict(tally, rows, "initiative", movers),
            rounds=tally.rounds(),
            endings={ending: tally.count("ending", ending) for ending in ENDINGS},
            by_squad=[_split(*row) for row in by_squad.items()],
            other_spawns=[_split(*row) for row in other_spawns.items()],
            ground=_ground(board, by_cell(tally, "fired"), hits),
            hot_spots=[
                HotSpot(
                    board.xy(cell), board.terrain[cell], count / hits.total(), tally.example("struck", cell)
                )
                for cell, count in hits.most_common(_HOT_SPOTS)
            ],
            hits=[[hits[board.cell(x, y)] for x in range(board.width)] for y in range(board.height)],
            warnings=stall_warning(tally.stall_share) or stall_warnings(rows, "with"),
        )


def _verdict(tally: Tally, rows: Mapping[str, Tally], holder: Holder, names: Sequence[str]) -> Verdict:
    """Rows can be far from even while their average is not, so the headline answers for them too."""
    score = tally.score(holder)
    verdict = judge(score, tally, FAIR_MARGIN, names)
    scores = {name: row.score(holder, among=2 * len(rows)) for name, row in rows.items()}
    uneven = [
        f"{percent(each.value, 0)} with {name}"
        for name, each in scores.items()
        if finding(each, FAIR_MARGIN) in ("favours_a", "favours_b")
    ]
    words = f"the first {'spawn' if holder == 'spawn' else 'to move'} scores {some(uneven)}"
    if verdict.finding in ("favours_a", "favours_b"):
        return structs.replace(verdict, text=f"{verdict.text} T{words[1:]}.") if uneven else verdict
    if uneven:
        return Verdict("uneven", FAIR_MARGIN, 0, f"Uneven: {words}.")
    stalled = [name for name, row in rows.items() if row.stalled]
    if verdict.finding == "balanced" and stalled:
        return Verdict("undecided", FAIR_MARGIN, 0, f"Undecided: battles stall with {some(stalled)}.")
    return verdict


def by_cell(tally: Tally, measure: str, *within: int) -> Counter[int]:
    counts = tally.breakdown(measure)
    return Counter({int(key[-1]): count for key, count in counts.items() if key[:-1] == within})


def _split(name: str, tally: Tally) -> Split:
    return Split(
        name, tally.games, tally.score("spawn"), tally.score("initiative"), tally.rounds(), tally.typical()
    )


def _ground(board: Board, attacks: Counter[int], hits: Counter[int]) -> list[Ground]:
    areas: dict[str, list[int]] = {}
    for cell, terrain in enumerate(board.terrain):
        if terrain != "wall":
            areas.setdefault(terrain, []).append(cell)
    floor = sum(map(len, areas.values()))
    areas = dict(sorted(areas.items(), key=lambda area: -len(area[1])))
    if board.zone:
        areas["zone"] = list(board.zone)

    def share(counts: Counter[int], cells: list[int]) -> float:
        return sum(counts[cell] for cell in cells) / max(counts.total(), 1)

    return [
        Ground(name, len(cells) / floor, share(attacks, cells), share(hits, cells))
        for name, cells in areas.items()
    ]
