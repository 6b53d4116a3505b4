"""A campaign's battle being played, and its autosave. It needs no window.

The battle is kept in the campaign's folder, in the file that becomes its replay. No list of saves shows it
and no copy can be made, so there is no earlier point to go back to.
"""

from collections.abc import Callable
from pathlib import Path

from dicemech.game.battle.controller import Battle
from dicemech.game.campaign import CampaignFile, next_save
from dicemech.game.campaign.battles import is_next
from dicemech.game.content.saves import Save, write_save
from dicemech.game.content.search_path import map_here
from dicemech.game.errors import InputError
from dicemech.game.ui.opening_saves import open_save
from dicemech.game.ui.saving import Autosave
from dicemech.game.ui.session import Session


def battle_path(file: CampaignFile) -> Path:
    return file.replay_path(len(file.progress.results))


class CampaignSession(Session):
    why_no_copy = "A campaign's battle is saved with its campaign, and cannot be copied until it is over."

    def __init__(self, file: CampaignFile, report: Callable[[str], object]) -> None:
        """The next battle, from where it was left. Raises InputError if its file cannot be used."""
        path = battle_path(file)
        begun = path.exists()
        save = open_save(path, report) if begun else next_save(file.progress)
        if not is_next(file.progress, save.record):
            raise InputError(f"{path}: this is not the campaign's next battle")
        self._keeper = _BattleFile(save, report, path)
        battle = Battle.resume(save.record)
        super().__init__(
            battle, save.seats, map_here(save.map), self._keeper, deploy=not begun, map_art=save.map_art
        )

    def start(self) -> None:
        """It is stored at once, so that nobody sees the initiative and then deploys again."""
        super().start()
        self._store()

    @property
    def overtaken(self) -> bool:
        """Another window has played on, so this one's ending does not count."""
        return self._keeper.overtaken


class _BattleFile(Autosave):
    def __init__(self, opening: Save, report: Callable[[str], object], path: Path) -> None:
        super().__init__(opening, report)
        self._own = path
        self._left = self._on_disk()
        self.overtaken = False

    def _on_disk(self) -> bytes:
        try:
            return self._own.read_bytes()
        except OSError:
            return b""

    def _write(self, save: Save) -> None:
        self.overtaken |= self._on_disk() not in (self._left, b"")
        if self.overtaken:
            raise OSError("It has gone on in another window, so this one no longer counts")
        write_save(self._own, save)
        self._left = self._on_disk()
