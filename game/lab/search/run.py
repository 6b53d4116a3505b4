"""A whole search: exploring, and then scoring what it found on fresh seeds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from dicemech.game.battle.squad import Squad
from dicemech.game.content.writing import squad_toml
from dicemech.game.storage import write_atomically

from ..bench import Bench
from ..cautions import MARGIN, study_warnings
from ..field import Field, Study
from ..folder import EARLIER_PLANS, OUTPUTS
from ..journal import Layout, writing_to
from ..plan import Plan
from ..plan_file import PLAN
from ..tally import Tally, pooled
from .explore import Explorer
from .findings import Find, Search
from .kinds import named, niche_of
from .model import Model
from .pairs import PairResult, meeting, open_player
from .space import Lineup
from .spec import NOUNS, SearchSpec

SQUADS = "squads"
_LAYOUT = Layout(EARLIER_PLANS["balance search"], "search.log", PairResult, (PLAN, SQUADS, *OUTPUTS), NOUNS)
_FINAL = 0.25  # the share of the battles that are fresh ones
_AGAINST_FAVOURITE = 0.15  # and the share of those
_FEWEST_PAIRS = 12  # for each finalist, of which a small search has fewer


@dataclass(frozen=True)
class Searched:
    findings: Search
    lineups: list[Lineup]  # in the order of what was found
    model: Model
    plan: Plan  # of the fresh battles, which are an ordinary run in the same folder
    tallies: list[Tally]
    failures: list[object]


def search(spec: SearchSpec, bench: Bench, out: Path) -> Searched:
    """Raises InputError."""
    space, field = spec.space, spec.field
    pairs = field.games // 2
    final = int(pairs * _FINAL)
    with open_player(bench, field, out, _LAYOUT, spec.plan("dicemech search")) as player:
        explorer = Explorer(spec, player)
        keep = min(spec.keep, max(min(3, final), final // _FEWEST_PAIRS))
        lineups = explorer.explore(pairs - final, keep)
    finals = _Finals(
        field, [named(space, each) for each in lineups], min(pairs - player.games // 2, 2 * final)
    )
    plan = finals.study.plan()
    tallies = bench.play(plan, out)
    order = sorted(
        range(len(lineups)), key=lambda place: -(finals.study.pool(tallies, place).score().value or 0)
    )
    found = []
    for rank, place in enumerate(order, 1):
        squad, niche = finals.squads[place], niche_of(space, lineups[place])
        stem = "".join(letter if letter.isalnum() else "_" for letter in niche.weapon)[:40]
        file = out.resolve() / SQUADS / f"{rank}_{stem}_{niche.kind.mechs}.toml"
        with writing_to(out):
            if not file.exists():  # a designer may have changed it since
                write_atomically(file, squad_toml(squad, spec.installed).encode())
        found.append(finals.read(tallies, place, file, str(niche.kind)))
    total = pooled([Tally(games=player.games, errors=player.errors, digest=player.digest), *tallies])
    findings = Search(
        games=total.games,
        errors=total.errors,
        digest=total.digest,
        tried=sum(bool(each.pairs) for each in explorer.tried.values()),
        found=found,
        favourite=finals.squads[0].name,
        rounds=explorer.rounds,
        warnings=study_warnings(plan.batches, tallies),
    )
    failures = [*total.failures, *player.failures]
    return Searched(findings, [lineups[place] for place in order], explorer.model, plan, tallies, failures)


class _Finals:
    """Each squad against the field, and against the first of them."""

    def __init__(self, field: Field, squads: Sequence[Squad], pairs: int) -> None:
        self.study = Study("balance search", field)
        names = replace(field, squads=tuple(squads)).squad_names
        self.squads = [replace(squad, name=name) for squad, name in zip(squads, names, strict=True)]
        self._duels = int(pairs * _AGAINST_FAVOURITE) // max(len(squads) - 1, 1)
        each, rivals = (pairs - self._duels * (len(squads) - 1)) // len(squads), len(field.squads)
        # As many against each rival, so that the score is against the field as a whole.
        turns = range(each - each % rivals or each)
        meetings = Counter(meeting(turn, rivals, len(field.arenas)) for turn in turns)
        duels = Counter(turn % len(field.arenas) for turn in range(self._duels))
        self._met = sorted({rival for rival, _ in meetings})
        for place, (map_name, arena) in enumerate(zip(field.map_names, field.arenas, strict=True)):
            for number, squad in enumerate(self.squads):
                for rival, name in enumerate(field.squad_names):
                    if count := meetings[rival, place]:
                        label, groups = f"{squad.name} v {name} on {map_name}", [number, (number, rival)]
                        self.study.add(label, groups, arena, squad, field.squads[rival], 2 * count)
                if number and duels[place]:
                    label = f"{squad.name} v the favourite on {map_name}"
                    self.study.add(label, [(number, "duel")], arena, squad, self.squads[0], 2 * duels[place])

    def read(self, tallies: Sequence[Tally], number: int, file: Path, kind: str) -> Find:
        study, squad = self.study, self.squads[number]
        tally, names = study.pool(tallies, number), study.field.squad_names
        return Find(
            file=str(file),
            name=squad.name,
            kind=kind,
            points=study.field.ruleset.squad_cost(squad),
            score=tally.score(),
            games=tally.games,
            by_rival={names[rival]: study.pool(tallies, (number, rival)).score() for rival in self._met},
            against_favourite=study.pool(tallies, (number, "duel")).score()
            if number and self._duels
            else None,
            beats_field=tally.score(among=len(self.squads)).low > 0.5 + MARGIN,
            example=tally.typical(),
        )
