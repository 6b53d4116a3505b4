"""The battle that people and bots play."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from dicemech.game.battle import replay
from dicemech.game.battle.actions import Action, Activate
from dicemech.game.battle.board import Cell
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Event
from dicemech.game.battle.record import Step
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.narration import REFUSALS, count
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.saving import Autosave
from dicemech.game.ui.scenes.results import ResultsScene
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.dialogs import Confirm

from .marks import Marks
from .menu import PauseScene
from .panels.choose_mech import ChooseMech
from .panels.deployment import Deployment
from .panels.orders import Orders
from .panels.panel import Panel
from .panels.prompts import Finale, PushPrompt, Watching
from .screen import BattleScreen
from .turns import Thinker, can_undo, forced_action

# A bot's share of each frame: more while the screen is still than while it must be painted.
THINKING_SECONDS = 0.008
THINKING_SECONDS_WHILE_PAINTING = 0.002
# A click that was meant to skip the roll must not land on Push.
GRACE_SECONDS = 0.35
SKIPPING_KEYS = (pygame.K_SPACE, pygame.K_RETURN, pygame.K_KP_ENTER)


class BattleScene(BattleScreen):
    def __init__(self, app: App, save: Save, *, deploy: bool = False) -> None:
        self.battle = Battle.resume(save.record)
        super().__init__(app, save, self.battle.state)
        self._map = save.map
        self._autosave = Autosave(save, partial(app.toast, tone="danger"))
        self._thinker = Thinker()
        self._last_human: int | None = None
        self._grace = 0.0
        self._deferred: Callable[[], object] | None = None
        # None while the last action is being shown.
        self.panel: Panel | None = None
        self._interlude = Watching(self, ())
        if len(self.battle.steps) > 1:
            self.carry_on()
        elif deploy and HUMAN in self.seats:
            self.open(Deployment(self))
        else:
            self.begin(self.battle)

    def save(self) -> Save:
        return Save(seats=tuple(self.seats), map=self._map, record=self.battle.record())

    def steps_shown(self) -> Sequence[Step]:
        return self.battle.steps

    def begin(self, battle: Battle) -> None:
        """Open a new battle with its first roll for initiative."""
        self.battle = battle
        self.panel = None
        self.animator.cut_to(battle.state)
        self.animator.play(battle.steps[0].events, battle.state)

    def open(self, panel: Panel) -> None:
        self.panel = panel
        self.ui.focus_id = None
        self.app.redraw()

    def later(self, deed: Callable[[], object]) -> None:
        """Do it once this pass is drawn, so that no panel sees the battle change under it."""
        self._deferred = deed

    def objection(self, action: Action) -> str:
        refusal = self.battle.why_not(action)
        return REFUSALS[refusal] if refusal else ""

    def act(self, action: Action) -> None:
        """What a person chose."""
        if objection := self.objection(action):
            self.refuse(objection)
        else:
            self.later(partial(self.apply, action))

    def refuse(self, reason: str) -> None:
        self.app.sound.play("deny")
        self.app.toast(reason)

    def apply(self, action: Action) -> None:
        self._perform(self.battle.apply(action))

    def why_no_undo(self) -> str:
        return "" if can_undo(self.battle) else "Only what was done since the last roll can be undone."

    def undo(self, then: Action | None = None) -> None:
        self.battle = replay.undo(self.battle)
        self.animator.cut_to(self.battle.state)
        if then:
            self.apply(then)
        else:
            self.store()
            self.carry_on()

    def may_switch_mech(self) -> bool:
        return isinstance(self.battle.steps[-1].action, Activate) and not self.why_no_undo()

    def concede(self, side: int) -> None:
        self.skip()
        self._perform(self.battle.concede(side))

    def change_seat(self, side: int, seat: str) -> None:
        self.seats[side] = seat
        self._thinker.forget()
        if not isinstance(self.panel, Deployment | Finale):
            self.panel = None
            self.store()

    def store(self) -> None:
        self._autosave.store(self.save())

    def finish(self) -> None:
        self.app.replace(ResultsScene(self.app, self.save()))

    def leave(self) -> None:
        self._autosave.close()

    def close_window(self) -> None:
        self.quit(self.app.quit)

    def quit(self, way_out: Callable[[], object]) -> None:
        if self.unsaved:
            words = "This battle could not be saved, and will be lost."
            self.app.push(Confirm(self.app, "Quit?", words, "Quit", way_out, danger=True))
        else:
            way_out()

    @property
    def unsaved(self) -> bool:
        return self._autosave.failing

    @property
    def modal(self) -> bool:
        return self.panel is not None and self.panel.modal

    @property
    def animating(self) -> bool:
        return super().animating or self.panel is None

    @property
    def working(self) -> bool:
        return isinstance(self.panel, Watching)

    def update(self, dt: float) -> None:
        super().update(dt)
        self._autosave.update()
        self._grace -= dt
        if self.panel is None and not self.playback.busy:
            self.carry_on()
            if isinstance(self.panel, PushPrompt):
                self._grace = self.app.settings.duration(GRACE_SECONDS)
        # A frame that brings a new panel has painting to do, and no time to think.
        elif isinstance(self.panel, Watching) and self._autosave.ready_within(
            THINKING_SECONDS_WHILE_PAINTING
        ):
            self.let_bot_act()

    def let_bot_act(self) -> None:
        side = self.battle.side
        seconds = THINKING_SECONDS_WHILE_PAINTING if self.playback.moving else THINKING_SECONDS
        try:
            action = self._thinker.think(self.battle, self.seats[side], seconds)
        except Exception as error:  # A player's own bot can fail in any way.
            self.app.toast(
                f"The bot for {self.names.sides[side]} failed, so its seat is yours. {error}", "danger"
            )
            self.change_seat(side, HUMAN)
            return
        if action is not None:
            self.apply(action)

    def handle(self, event: pygame.Event) -> bool:
        skipping = event.type == pygame.KEYDOWN and event.key in SKIPPING_KEYS
        if skipping and self.playback.busy:
            self.skip()
            return True
        if self._grace > 0 and (skipping or event.type == pygame.MOUSEBUTTONDOWN):
            return True
        return super().handle(event)

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if self.panel:
            self.panel.draw_over_board(ui)
        deed, self._deferred = self._deferred, None
        if deed:
            deed()

    def draw_action_bar(self, ui: Ui, box: Box) -> Marks:
        if self.panel:
            return self.panel.draw(ui, box)
        if ui.region("skip", box, focusable=False).clicked:
            self.skip()
        if self.playback.tray:
            self.draw_tray(ui, box)
        else:
            self._interlude.draw(ui, box)
        return Marks()

    def draw_menu_button(self, ui: Ui, box: Box) -> None:
        if self.playback.tray and self.playback.busy:
            hint = box.moved(-420, 0).centred(200)
            ui.label(hint, "Click or Space skips", palette.MUTED, size=13, align="right")
        if ui.button("menu", box, "Menu", icon="menu", size=14, tip="Save, settings, rules and seats (Esc)"):
            self.open_menu()

    def open_menu(self) -> None:
        self.app.push(PauseScene(self.app, self))

    def click(self, cell: Cell) -> None:
        if self.panel:
            self.panel.click(cell)

    def cancel(self) -> None:
        if self.panel and not self.panel.back() and not self.why_no_undo() and isinstance(self.panel, Orders):
            self.later(self.undo)

    def back(self) -> None:
        if not (self.panel and self.panel.back()):
            self.open_menu()

    def _perform(self, events: Sequence[Event]) -> None:
        self.store()
        self._thinker.forget()
        self.panel = None
        self._interlude = Watching(self, self.battle.steps[:-1])
        self.animator.play(events, self.battle.state)
        if not self.playback.busy:
            self.carry_on()

    def carry_on(self) -> None:
        """The playback has caught up: see who is to decide what."""
        battle = self.battle
        if battle.outcome:
            self.open(Finale(self))
        elif self.seats[battle.side] != HUMAN:
            self.open(Watching(self, battle.steps))
        elif action := forced_action(battle):
            self.apply(action)
        else:
            self._hand_over()
            turn = battle.state.turn
            self.open(PushPrompt(self) if turn.pending else Orders(self) if turn.active else ChooseMech(self))

    def _hand_over(self) -> None:
        side, last = self.battle.side, self._last_human
        self._last_human = side
        if side != last and self.seats.count(HUMAN) > 1:
            to_go = sum(not mech.status.activated for mech in self.battle.state.allies[side])
            to_go += self.battle.state.active is not None
            self.app.sound.play("hand_over")
            self.animator.announce(self.names.sides[side], f"Your turn: {count(to_go, 'mech')} to go", side)
