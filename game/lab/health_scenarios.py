"""The health of the scenarios, and of the maps for three or four sides."""

from collections.abc import Iterator, Sequence

from .batch import Entrant, share_out
from .field import Study
from .free_for_all import shares, spawn_wins
from .health_figures import Figure, Target, fairness_of, figure_of
from .tally import Tally, pooled

_HABIT = "goals=ignore"
_NOT_OBJECTIVES = ("elimination", "round_limit")
_SPAWN_MARGIN = 0.05


class ScenarioRow:
    def __init__(self, study: Study) -> None:
        self._study, field = study, study.field
        self._stages = field.scenarios()
        self.missing = "" if self._stages else "no shipped scenario can be played under these rules"
        bot, rival = field.bot, field.rival(_HABIT)
        for stage in self._stages:
            if stage.competitive:
                study.add_scenario(
                    f"{stage.name}, mirror", [(stage.name, "mirror")], stage, (bot, bot), field.games
                )
            for contender, bots in (("a", (bot, rival)), ("b", (rival, bot))):
                label = f"{stage.name}, as {contender.upper()} against {_HABIT}"
                study.add_scenario(label, [(stage.name, contender)], stage, bots, -(-field.games // 4))

    def figures(self, tallies: Sequence[Tally]) -> Iterator[Figure]:
        played = []
        for stage in self._stages:
            if stage.competitive:
                played.append(tally := self._study.pool(tallies, (stage.name, "mirror")))
                name, even = "first team's score", Target(0.45, 0.55)
                yield fairness_of("scenarios", name, stage.name, tally.score(), even, tally, tally.typical())
        for stage in self._stages:
            first, second = (self._study.pool(tallies, (stage.name, contender)) for contender in "ab")
            played.append(tally := pooled((first, second.seen_from("b"))))
            name, example = (
                f"score against {_HABIT}",
                first.example("winner", "a") or second.example("winner", "b"),
            )
            yield figure_of("scenarios", name, stage.name, tally.score(), Target(0.6), tally.games, example)
        tally = pooled(played)
        counts = {str(ending): count for (ending,), count in tally.breakdown("ending").items()}
        endings = [ending for ending in counts if ending not in _NOT_OBJECTIVES]
        example = tally.example("ending", max(endings, key=counts.__getitem__)) if endings else None
        name, share = "battles that end on an objective", tally.ended_by(*endings)
        yield figure_of("scenarios", name, "all scenarios", share, Target(0.5), tally.games, example)


class SidesRow:
    """A map is played by as many sides as it has spawns, all with the same squad."""

    def __init__(self, study: Study) -> None:
        self._study, field = study, study.field
        self._sides: dict[str, int] = {}
        games = share_out(field.games, len(field.squads))
        for place, arena in zip(field.map_names, field.arenas, strict=True):
            if (sides := len(arena.board.spawns)) > 2:
                self._sides[place] = sides
                for name, squad in zip(field.squad_names, field.squads, strict=True):
                    label, others = (
                        f"{name} on {place}, {sides} sides",
                        (Entrant(squad, field.bot),) * (sides - 2),
                    )
                    study.add(label, [("sides", place)], arena, squad, squad, games, others=others)
        self.missing = "" if self._sides else "it needs a map with three or four spawns"

    def figures(self, tallies: Sequence[Tally]) -> Iterator[Figure]:
        for place, sides in self._sides.items():
            tally = self._study.pool(tallies, ("sides", place))
            even = Target(1 / sides - _SPAWN_MARGIN, 1 / sides + _SPAWN_MARGIN)
            for spawn, share in enumerate(shares(spawn_wins(tally, sides), tally.errors), 1):
                name, example = f"wins from spawn {spawn} of {sides}", tally.example("spawn won", spawn)
                yield fairness_of("sides", name, place, share, even, tally, example)
