"""A battle being played: its seats, bots, autosave and undo. It needs no window."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from dicemech.game.battle import replay
from dicemech.game.battle.actions import Action, Activate, End, Hold, Spot, Stunt
from dicemech.game.battle.board import Cell
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Event
from dicemech.game.battle.opening import opening
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.activations import waiting
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.narration import REFUSALS
from dicemech.game.ui.bot_process import BotSlowError
from dicemech.game.ui.push_choice import PushChoice
from dicemech.game.ui.saving import Autosave
from dicemech.game.ui.thinker import Thinker

# How long a bot waits in one frame for the last action to reach the disk.
WRITING_SECONDS = 0.002


class BotTroubleError(Exception):
    """The bot to act is `slow`, or has failed and will be made afresh. The message is for the player."""

    def __init__(self, message: str, *, slow: bool) -> None:
        super().__init__(message)
        self.slow = slow


class Session:
    """Call `update` every frame and `close` at the end. Undo and deployment replace `battle` with another."""

    why_no_copy = ""  # if the battle may not be saved under a name

    def __init__(
        self,
        battle: Battle,
        seats: Sequence[str],
        map_reference: str = "",
        autosave: Autosave | None = None,
        *,
        deploy: bool = False,
        map_art: str = "",
    ) -> None:
        self.battle = battle
        self.seats = list(seats)
        self.deploying = deploy and self.fresh and HUMAN in seats
        self._map, self._map_art = map_reference, map_art
        self._autosave = autosave
        self._thinker = Thinker()
        self._last_person: int | None = None

    @staticmethod
    def resume(save: Save, report: Callable[[str], object], *, deploy: bool = False) -> "Session":
        """Play on from a save, and keep every action on disk. `report` hears of a failed write."""
        battle, autosave = Battle.resume(save.record), Autosave(save, report)
        return Session(battle, save.seats, save.map, autosave, deploy=deploy, map_art=save.map_art)

    def save(self) -> Save:
        return Save(
            seats=tuple(self.seats), map=self._map, map_art=self._map_art, record=self.battle.record()
        )

    @property
    def unsaved(self) -> bool:
        return self._autosave is not None and self._autosave.failing

    def update(self) -> None:
        if self._autosave:
            self._autosave.update()

    def close(self) -> None:
        self._thinker.close()
        if self._autosave:
            self._autosave.close()

    @property
    def fresh(self) -> bool:
        """Nothing has happened but the first roll for initiative."""
        return len(self.battle.steps) == 1

    def lineup(self) -> State:
        """The mechs where they will start, before the roll for initiative gives anything away."""
        setup = self.battle.state.setup
        return State(setup, opening(setup)[1])

    def place(self, mech: int, cell: Cell) -> None:
        """Start a mech on another cell of its spawn, swapping with any that is there."""
        if not self.deploying:
            raise ValueError("mechs can be rearranged only before the battle starts")
        setup, old = self.battle.state.setup, self.battle.state.mechs[mech].cell
        swap = {old: cell, cell: old}
        sides = tuple(
            replace(side, cells=tuple(swap.get(each, each) for each in cells))
            for side, cells in zip(setup.sides, setup.starting_cells(), strict=True)
        )
        self.battle = Battle(replace(setup, sides=sides), self.battle.seed)

    def start(self) -> None:
        self.deploying = False

    def objection(self, action: Action) -> str:
        """Why a person may not do this, if there is a reason."""
        refusal = self.battle.why_not(action)
        return REFUSALS[refusal] if refusal else ""

    def apply(self, action: Action) -> tuple[Event, ...]:
        events = self.battle.apply(action)
        self._changed()
        return events

    def forced_action(self) -> Action | None:
        """What to do for a person who has no real choice."""
        battle = self.battle
        if battle.state.turn.pending:
            return None if PushChoice.of(battle.state).could_gain else Hold()
        legal = battle.legal_actions()
        if End() not in legal:
            return legal[0] if len(legal) == 1 else None
        if any(map(_is_useful, legal)) or (self._just_activated and len(legal) > 1):
            return None
        return End() if self.why_no_undo() else None

    def why_no_concession(self, side: int) -> str:
        if self.battle.outcome or not self.battle.state.mechs_of[side]:
            return "This side's battle is over."
        return "The battle has not started." if self.deploying else ""

    def concede(self, side: int) -> tuple[Event, ...]:
        events = self.battle.concede(side)
        self._changed()
        return events

    def why_no_undo(self) -> str:
        battle = self.battle
        # The activation of a side's last mech was no choice, so there is none to take back.
        forced = self._just_activated and not waiting(battle.state, battle.side)
        possible = not forced and replay.can_undo(battle)
        return "" if possible else "Only what was done since the last roll can be undone."

    def may_switch_mech(self) -> bool:
        """The active mech has done nothing yet, so another could go in its place."""
        return self._just_activated and not self.why_no_undo()

    def undo(self) -> None:
        self.battle = replay.undo(self.battle)
        self._changed()

    def change_seat(self, side: int, seat: str) -> None:
        self.seats[side] = seat
        if side == self.battle.side:
            self._thinker.forget()
        if not (self.deploying or self.battle.outcome):
            self._store()

    def hand_over(self) -> bool:
        """A person is about to decide. Whether the screen must first pass to them from another."""
        last, self._last_person = self._last_person, self.battle.side
        return last != self.battle.side and self.seats.count(HUMAN) > 1

    @property
    def lost(self) -> bool:
        """The battle has ended in a draw, or a bot has beaten the people."""
        outcome = self.battle.outcome
        if outcome is None or outcome.winner is None:
            return outcome is not None
        winners = [self.seats[side] for side in self.battle.state.setup.team_of(outcome.winner)]
        return HUMAN in self.seats and HUMAN not in winners

    @property
    def bot_to_act(self) -> bool:
        return not (self.deploying or self.battle.outcome) and self.seats[self.battle.side] != HUMAN

    @property
    def bot_busy(self) -> bool:
        return self._thinker.busy

    def think(self, seconds: float) -> Action | None:
        """Give the bot this long. Its legal action, or None if it needs longer. Raises BotTroubleError."""
        if self._autosave and not self._autosave.ready_within(WRITING_SECONDS):
            return None
        side = self.battle.side
        try:
            return self._thinker.think(self.battle, self.seats[side], seconds)
        except BotSlowError as error:
            raise BotTroubleError(str(error), slow=True) from None
        except Exception as error:  # A bot can fail in any way.
            self._thinker.dismiss(side, self.seats[side])
            cause = str(error).removesuffix(".")
            raise BotTroubleError(f"It could not choose: {cause}.", slow=False) from error

    @property
    def _just_activated(self) -> bool:
        return isinstance(self.battle.steps[-1].action, Activate)

    def _changed(self) -> None:
        self._thinker.forget()
        self._store()

    def _store(self) -> None:
        if self._autosave:
            self._autosave.store(self.save())


def _is_useful(action: Action) -> bool:
    """The core can nearly always spot, overdrive or dash, so those alone keep no activation open."""
    if isinstance(action, Spot):
        return action.slot != "core"
    return action.target is not None if isinstance(action, Stunt) else action != End()
