"""Scoring chosen squads on fresh seeds, as an ordinary run that has rows and replays."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from dicemech.game.battle.squad import Squad
from dicemech.game.content.catalogue import Catalogue
from dicemech.game.content.writing import squad_toml
from dicemech.game.storage import write_atomically

from ..field import Field, Study
from ..folder import writing_to
from ..stats import Estimate
from ..tally import Tally
from .pairs import SQUADS, meeting


class Finals:
    def __init__(self, command: str, field: Field, squads: Sequence[Squad]) -> None:
        """The squads then go by their places in this list."""
        self.study, self._field = Study(command, field), field
        names = replace(field, squads=tuple(squads)).squad_names
        self.squads = [replace(squad, name=name) for squad, name in zip(squads, names, strict=True)]
        self._met: dict[int, list[int]] = {}

    def add(self, number: int, pairs: int) -> None:
        """At most so many, with as many against each rival, so that the score is against the whole field."""
        field, squad, rivals = self._field, self.squads[number], len(self._field.squads)
        turns = range(pairs - pairs % rivals or pairs)
        meetings = Counter(meeting(turn, rivals, len(field.arenas)) for turn in turns)
        self._met[number] = sorted({rival for rival, _ in meetings})
        for (rival, place), count in sorted(meetings.items()):
            label = f"{squad.name} v {field.squad_names[rival]} on {field.map_names[place]}"
            groups = [number, (number, rival)]
            self.study.add(label, groups, field.arenas[place], squad, field.squads[rival], 2 * count)

    def add_duel(self, number: int, pairs: int) -> None:
        """Against the first squad."""
        field, squad = self._field, self.squads[number]
        for place, count in Counter(turn % len(field.arenas) for turn in range(pairs)).items():
            label = f"{squad.name} v the favourite on {field.map_names[place]}"
            self.study.add(label, [(number, "duel")], field.arenas[place], squad, self.squads[0], 2 * count)

    def tally(self, tallies: Sequence[Tally], number: int) -> Tally:
        return self.study.pool(tallies, number)

    def duel(self, tallies: Sequence[Tally], number: int) -> Estimate:
        return self.study.pool(tallies, (number, "duel")).score()

    def by_rival(self, tallies: Sequence[Tally], number: int) -> dict[str, Estimate]:
        names = self._field.squad_names
        return {
            names[rival]: self.study.pool(tallies, (number, rival)).score() for rival in self._met[number]
        }


def save_squad(out: Path, stem: str, squad: Squad, catalogue: Catalogue) -> str:
    """Returns its path. A file that is there is kept, since a designer may have changed it."""
    name = "".join(letter if letter.isalnum() and letter.isascii() else "_" for letter in stem.lower())
    file = out.resolve() / SQUADS / f"{name[:60]}.toml"
    with writing_to(out):
        if not file.exists():
            write_atomically(file, squad_toml(squad, catalogue).encode())
    return str(file)
