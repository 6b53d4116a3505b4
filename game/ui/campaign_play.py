"""A campaign between its battles: people's choices and their undo, and the bots'. It needs no window."""

from contextlib import suppress
from pathlib import Path

from dicemech.game.campaign import (
    CampaignFile,
    Choice,
    Fit,
    Force,
    Grow,
    MendAll,
    Progress,
    Ready,
    Replace,
    Sell,
    StaleError,
    choose,
    offer,
    price,
)
from dicemech.game.campaign.manager import management
from dicemech.game.campaign.save_file import encode_progress
from dicemech.game.campaign.store import FOLDER
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.errors import InputError
from dicemech.game.narration import count, listed
from dicemech.game.storage import data_folder, write_atomically
from dicemech.game.ui.saving import written_at


def campaign_since(moment: float) -> CampaignFile | None:
    """The one that was played last, if that was after this time and it is not over."""
    latest = max((data_folder() / FOLDER).glob("*/*.json"), key=written_at, default=None)
    with suppress(InputError):  # The browser says what is wrong with it.
        if latest and written_at(latest) > moment:
            file = CampaignFile(latest.parent)
            return None if file.progress.phase == "over" else file
    return None


class CampaignPlay:
    """Every method raises InputError if the campaign cannot be read or written.

    A bot's refit is stored only as the battle starts. It comes out the same every time, so what the bot did
    can be told however often the campaign is opened until then.
    """

    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        self.finished: Save | None = None  # a battle that may not have reached the disk
        self._before: list[Progress] = []  # each choice that can be undone
        self._refits: dict[object, tuple[Force, str]] = {}  # A bot takes a moment to decide.
        self._follow()
        self._recall_undo()

    def _recall_undo(self) -> None:
        """After the game was closed, one undo takes back all that the side has chosen."""
        with suppress(InputError):
            then, now = CampaignFile(self._undo_path).progress, self._own
            if then != now and _turn(then) == _turn(now):
                self._before = [then]

    @property
    def _undo_path(self) -> Path:
        return self.file.path.with_suffix(".undo")

    def catch_up(self) -> None:
        """Takes in any battle that has ended, and whatever another window has done."""
        known = self.file.progress
        try:
            self.file.collect(self.finished)
            self.finished = None
        finally:
            if self.file.progress != known:
                self._before.clear()
                self._follow()

    def choose(self, side: int, *choices: Choice) -> None:
        """Together they are one step to undo."""
        before = after = self._own
        for choice in choices:
            after = choose(after, side, choice)
        self._commit(after)
        if not self._before:
            with suppress(OSError):
                write_atomically(self._undo_path, encode_progress(before))
        self._before = [] if Ready() in choices else [*self._before, before]

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    def undo(self) -> None:
        self._commit(self._before[-1])
        self._before.pop()

    def muster(self) -> None:
        """Stores the bots' choices, so that the battle can start."""
        self.file.commit(self.progress)

    def _commit(self, progress: Progress) -> None:
        try:
            self.file.commit(progress)
        except StaleError:
            self._before.clear()
            raise
        finally:
            self._follow()

    def _follow(self) -> None:
        """`_own` is what people choose from, and `progress` is that once the bots have refitted."""
        progress = self.file.progress
        bots = [side for side, player in enumerate(progress.players) if player.seat != HUMAN]
        if progress.phase == "pick" and progress.picker in bots:
            _, progress = next(management(progress, progress.picker))
        self._own = progress
        self.reports: dict[int, str] = {}
        for side in bots:
            if progress.phase == "refit" and not progress.forces[side].ready:
                key = side, progress.results, progress.picked, progress.forces[side]
                if key not in self._refits:
                    self._refits[key] = _bots_refit(progress, side)
                force, self.reports[side] = self._refits[key]
                progress = progress.with_force(side, force)
        self.progress = progress


def _turn(progress: Progress) -> object:
    """It stays the same from a side's first choice until it is ready."""
    return progress.seed, progress.results, [force.ready for force in progress.forces]


def _bots_refit(progress: Progress, side: int) -> tuple[Force, str]:
    """Its force afterwards, and what it did."""
    deeds, sold = [], []
    for choice, after in management(progress, side):
        force = progress.forces[side]
        match choice:
            case MendAll():
                dice = count(after.forces[side].dice[0] - force.dice[0], "die", "dice")
                deeds.append(f"mended {dice} for {price(progress, side, choice)}")
            case Fit(salvage, mech):
                deeds.append(
                    f"fitted the {force.salvage[salvage].part.name} to {force.mechs[mech].design.name}"
                )
            case Sell(salvage):
                sold.append(force.salvage[salvage].part.name)
            case Replace(mech):
                new = after.forces[side].mechs[mech].design
                deeds.append(f"replaced {force.mechs[mech].design.name} with {new.name}")
            case Grow(mech):
                pilot = force.mechs[mech].design.pilot.name
                deeds.append(f"let {pilot} grow ({offer(progress, side, choice).label})")
        progress = after
    deeds += [f"sold {count(len(sold), 'part')} of its salvage"] * bool(sold)
    words = f"{progress.players[side].name} {listed(deeds) if deeds else 'changed nothing'}."
    return progress.forces[side], words
