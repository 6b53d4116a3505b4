"""The squads and maps that a study ranges over."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct, structs

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.squad import Squad

from .batch import Arena, Batch, Detail, Entrant, derive_seed
from .plan import Plan
from .tally import Tally, pooled


class Stage(Struct, frozen=True):
    """A scenario to measure."""

    name: str
    setup: Setup
    reference: str  # its map's
    competitive: bool


class Field(Struct, frozen=True):
    ruleset: Ruleset
    squads: tuple[Squad, ...]
    arenas: tuple[Arena, ...]
    bot: str
    games: int  # for each figure
    seed: int
    scenarios: Callable[[], Sequence[Stage]] = tuple  # loads them, as few studies need to
    resumes_duels: bool = False  # its folder holds a run with no scenario and no third side
    stored_labels: frozenset[str] = frozenset()  # of the batches in its folder, if that holds a run
    warn: Callable[[str], None] = lambda text: None

    def rival(self, habit: str) -> str:
        """Only the tactician has the habits as options."""
        bot = self.bot if self.bot.partition(":")[0].strip().lower() == "tactician" else "tactician"
        return f"{bot}:{habit}"

    @property
    def squad_names(self) -> list[str]:
        return _told_apart([squad.name for squad in self.squads])

    @property
    def map_names(self) -> list[str]:
        return _told_apart([arena.board.name for arena in self.arenas])


class Study:
    """Collects batches, and afterwards pools their tallies in whichever groups the figures need."""

    def __init__(self, command: str, field: Field) -> None:
        self.field = field
        self._command = command
        self._batches: list[Batch] = []
        self._groups: dict[object, list[int]] = {}

    def add(
        self,
        label: str,
        groups: Iterable[object],
        arena: Arena,
        a: Squad,
        b: Squad,
        games: int,
        *,
        bot_a: str | None = None,
        bot_b: str | None = None,
        detail: Detail = "results",
        others: tuple[Entrant, ...] = (),
    ) -> None:
        field = self.field
        batch = Batch(
            label=label,
            ruleset=field.ruleset,
            arena=arena,
            a=a,
            b=b,
            bot_a=bot_a or field.bot,
            bot_b=bot_b or field.bot,
            games=games,
            seed=field.seed,
            detail=detail,
            others=others,
        )
        self._add(batch, groups)

    def add_scenario(
        self, label: str, groups: Iterable[object], stage: Stage, bots: Sequence[str], games: int
    ) -> None:
        self._add(
            Batch.of_scenario(stage.setup, stage.reference, bots, games, self.field.seed, label), groups
        )

    def _add(self, batch: Batch, groups: Iterable[object]) -> None:
        """The seed comes from the label, so its battles do not depend on what else is measured."""
        for group in groups:
            self._groups.setdefault(group, []).append(len(self._batches))
        self._batches.append(structs.replace(batch, seed=derive_seed(batch.seed, batch.label)))

    def plan(self) -> Plan:
        return Plan(command=self._command, batches=tuple(self._batches))

    def pool(self, tallies: Sequence[Tally], group: object) -> Tally:
        return pooled(tallies[place] for place in self._groups[group])


def _told_apart(names: list[str]) -> list[str]:
    """Two versions of a squad often have one name."""
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name} ({seen[name]})" if seen[name] > 1 else name)
    return distinct
