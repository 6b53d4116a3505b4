"""A whole tune: its rounds, the fresh battles before and after, and its files."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from dicemech.game.narration.grammar import listed
from dicemech.game.storage import write_atomically
from dicemech.game.worker.process import WorkerProcess

from ..bench import Bench
from ..cautions import some, study_warnings
from ..folder import writing_to
from ..search.finals import Finals, save_squad
from ..search.kinds import named
from ..search.pairs import TUNED, Finished, open_player
from ..search.space import Lineup, PieceKey
from ..search.spec import SearchSpec
from ..wording import counted, percent
from .findings import Change, Removal, Tried, Tune
from .limits import Limit
from .prices import Price, prices_of
from .ruleset_file import ruleset_files
from .tuner import Tuner

COMMAND = "balance tune"
_FINAL = 0.1  # the share of the battles that give `before` and `after`
_SQUADS_SHOWN = 3


def tune(
    spec: SearchSpec, only: Sequence[PieceKey], target: float, bench: Bench, out: Path
) -> Finished[Tune]:
    """Raises InputError."""
    pairs = spec.field.games // 2
    final = int(pairs * _FINAL)
    with (
        open_player(bench, spec.field, out, COMMAND, spec.plan(COMMAND, only=only, target=target)) as player,
        closing(WorkerProcess(0)) as process,
    ):
        tuner = Tuner(spec, player, only, target, process)
        tuner.run(pairs - final)
    before, after = tuner.best(spec.space), tuner.best(tuner.space)
    evidence = _Evidence(spec, tuner, out)
    lineups = list(dict.fromkeys((before, after)))
    squads = [replace(named(spec.space, each), name=evidence.tried(each).name) for each in lineups]
    finals = Finals(COMMAND, spec.field, squads)
    for number in range(len(lineups)):
        finals.add(number, final // len(lineups))
    plan = finals.study.plan()
    tallies = bench.play(plan, out)
    first, last = finals.tally(tallies, 0), finals.tally(tallies, len(lineups) - 1)

    changes = [evidence.change(*each) for each in tuner.solution.needed_by.items()]
    changes.sort(key=lambda each: (each.cause != "strong", each.before - each.after))
    with writing_to(out):
        for name, text in ruleset_files(tuner.space, spec.installed, changes).items():
            if not (out / name).exists():  # a designer may have changed it since
                write_atomically(out / name, text.encode())
    over_budget = {
        name: tuner.space.total(lineup) - spec.space.ruleset.budget
        for name, lineup in tuner.rivals.items()
        if tuner.space.total(lineup) > max(spec.space.ruleset.budget, spec.space.total(lineup))
    }
    total = player.with_finals(tallies)
    findings = Tune(
        games=total.games,
        errors=total.errors,
        digest=total.digest,
        ruleset=str(out.resolve() / TUNED),
        target=target,
        before=first.score(),
        after=last.score(),
        best_before=replace(evidence.tried(before), score=first.score()),
        best_after=replace(evidence.tried(after), score=last.score()),
        examples=(first.typical(), last.typical()),
        changes=changes,
        rounds=tuner.rounds,
        log_odds_per_point=tuner.point_worth,
        over_budget=over_budget,
        warnings=[*_warnings(tuner, over_budget, target), *study_warnings(plan.batches, tallies)],
    )
    return Finished(findings, plan, tallies, [*total.failures, *player.failures])


def _warnings(tuner: Tuner, over_budget: dict[str, int], target: float) -> Iterator[str]:
    if over_budget:
        rivals = some([f"{name} (by {points})" for name, points in over_budget.items()])
        yield f"The new prices take {rivals} over the budget. The rivals played as they were built."
    if broken := list(dict.fromkeys(each.about for each in tuner.order if each.shortfall(tuner.space))):
        yield f"Among the prices that may not change, a better piece costs less: {some(broken)}."
    if tuner.bar > target:
        yield (
            f"A squad with none of the pieces that --only names scores about {percent(tuner.bar, 0)}, "
            "so they are priced against that and not the target."
        )


class _Evidence:
    def __init__(self, spec: SearchSpec, tuner: Tuner, out: Path) -> None:
        self._before, self._tuner, self._out = spec.space, tuner, out
        self._tried: dict[Lineup, Tried] = {}

    def tried(self, lineup: Lineup) -> Tried:
        """Its file names its pieces, so that it takes the prices of whichever rules it is opened with."""
        if lineup not in self._tried:
            number, squad = len(self._tried) + 1, named(self._before, lineup)
            squad = replace(squad, name=f"{squad.name} {number}")
            self._tried[lineup] = Tried(
                save_squad(self._out, squad.name, squad, self._before.catalogue),
                squad.name,
                self._tuner.trials.scores[lineup],
                self._before.total(lineup),
                self._tuner.space.total(lineup),
            )
        return self._tried[lineup]

    def change(self, price: Price, limits: Sequence[Limit]) -> Change:
        scores, piece = self._tuner.trials.scores, price.piece
        strong = sorted(
            (each.lineup for each in limits if each.cause == "strong"), key=lambda each: -scores[each].low
        )
        squads = [self.tried(each) for each in strong[:_SQUADS_SHOWN]]
        removal, tests = None, self._tuner.removals.get(piece, {}) if piece else {}
        if strong and tests:
            whole = max(tests, key=lambda each: scores[each].low - scores[tests[each]].high)
            removal = Removal(self.tried(whole), self.tried(tests[whole]))
        order, rivals = (
            [*dict.fromkeys(e.about for e in limits if e.cause == cause)] for cause in ("order", "rival")
        )
        if strong:
            shown = removal.squad if removal else squads[0]
            without = f", and {percent(removal.without.score.value, 0)} without it" if removal else ""
            reason = (
                f"It counts against {counted(len(strong), 'strong squad')}. "
                f"{shown.name} scores {percent(shown.score.value, 0)}{without}."
            )
        elif order:
            reason = f"{order[0]}, and may not cost less."
        else:
            reason = f"It keeps {listed(rivals)} within the budget."
        words = [self._before.name(piece) if piece else price.key, *{price.field} - {"", "cost"}]
        return Change(
            key=str(price),
            name=" ".join(words).replace("_", " "),
            before=prices_of(self._before)[price],
            after=self._tuner.solution.prices[price],
            cause="strong" if strong else "order" if order else "rival",
            reason=reason,
            squads=squads,
            removal=removal,
        )
