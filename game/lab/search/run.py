"""A whole search: exploring, and then scoring what it found on fresh seeds."""

from pathlib import Path

from ..bench import Bench
from ..cautions import MARGIN, study_warnings
from .explore import Explorer
from .finals import Finals, save_squad
from .findings import BestWith, Find, Search
from .kinds import named, niche_of
from .pairs import Finished, open_player
from .space import pieces_of
from .spec import SearchSpec

COMMAND = "balance search"
# Shares of the battles: the fresh ones, and with --each-piece, those for the pieces among both sorts.
_FINAL, _FOR_PIECES = 0.25, 0.55
_AGAINST_FAVOURITE = 0.15  # of the finalists' fresh battles
_FEWEST_PAIRS = 12  # for each finalist, of which a small search has fewer


def search(spec: SearchSpec, bench: Bench, out: Path) -> Finished[Search]:
    """Raises InputError."""
    space, field = spec.space, spec.field
    pairs, for_pieces = field.games // 2, _FOR_PIECES * spec.each_piece
    fresh = int(pairs * _FINAL)
    covering, fresh_for_pieces = int((pairs - fresh) * for_pieces), int(fresh * for_pieces)
    final, pieces = fresh - fresh_for_pieces, spec.pieces_to_cover
    keep = min(spec.keep, max(min(3, final), final // _FEWEST_PAIRS))
    with open_player(bench, field, out, COMMAND, spec.plan(COMMAND)) as player:
        explorer = Explorer(spec, player)
        explorer.explore(pairs - fresh - covering, keep)
        explorer.cover(covering, pieces)
    kept = [each.lineup for each in explorer.finalists(keep)]
    holders = {piece: each.lineup for piece, each in explorer.holders(pieces).items()}
    lineups = list(dict.fromkeys([*kept, *holders.values()]))

    finals = Finals(COMMAND, field, [named(space, each) for each in lineups])
    duel = int(final * _AGAINST_FAVOURITE) // max(len(kept) - 1, 1)
    for number in range(len(kept)):
        finals.add(number, (final - duel * (len(kept) - 1)) // len(kept))
        finals.add_duel(number, duel if number else 0)
    for number in range(len(kept), len(lineups)):
        finals.add(number, fresh_for_pieces // (len(lineups) - len(kept)))
    plan = finals.study.plan()
    tallies = bench.play(plan, out)

    scored = [finals.tally(tallies, number) for number in range(len(lineups))]
    order = sorted(
        range(len(lineups)), key=lambda each: (each >= len(kept), -(scored[each].score().value or 0))
    )
    finds = {}
    for rank, number in enumerate(order, 1):
        squad, niche, tally = finals.squads[number], niche_of(space, lineups[number]), scored[number]
        finds[lineups[number]] = Find(
            file=save_squad(
                out, f"{rank} {niche.weapon} {niche.kind.mechs}", squad, spec.installed.catalogue
            ),
            name=squad.name,
            kind=str(niche.kind),
            points=field.ruleset.squad_cost(squad),
            score=tally.score(),
            games=tally.games,
            by_rival=finals.by_rival(tallies, number),
            against_favourite=finals.duel(tallies, number) if duel and 0 < number < len(kept) else None,
            beats_field=tally.score(among=len(kept)).low > 0.5 + MARGIN,
            example=tally.typical(),
        )
    best_with = [
        BestWith(
            *piece,
            space.name(piece),
            pieces_of(holders.get(piece, ()))[piece],
            finds[holders[piece]] if piece in holders else None,
        )
        for piece in pieces
    ]
    total = player.with_finals(tallies)
    findings = Search(
        games=total.games,
        errors=total.errors,
        digest=total.digest,
        tried=sum(bool(each.pairs) for each in explorer.population.tried.values()),
        found=list(finds.values())[: len(kept)],
        favourite=finals.squads[0].name,
        rounds=explorer.rounds,
        pieces=best_with,
        warnings=study_warnings(plan.batches, tallies),
    )
    return Finished(findings, plan, tallies, [*total.failures, *player.failures])
