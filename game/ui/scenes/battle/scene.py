"""The screen for a session: it shows the panel for each decision, and carries out what the panels ask for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

import pygame

from dicemech.game.battle.actions import Action, Activate, End
from dicemech.game.battle.board import Cell
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.record import Step
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import count
from dicemech.game.ui import routes
from dicemech.game.ui.app import App
from dicemech.game.ui.dialogs import Confirm
from dicemech.game.ui.session import BotTroubleError, Session
from dicemech.game.ui.widgets import Box, Ui

from . import intents
from .bot_trouble import BotTrouble
from .hover_info import HoverInfo
from .layout import Layout
from .log import recap
from .menu import PauseScene
from .panels.choose_mech import ChooseMech
from .panels.deployment import Deployment
from .panels.order_card import OrderCard
from .panels.orders import Orders
from .panels.panel import Context, Intent, Open, Panel
from .panels.prompts import Finale, Question, Watching
from .panels.push import PushPrompt
from .screen import BattleScreen
from .stakes import dash_matters

# A bot's share of each frame: more while the screen is still than while it must be painted.
THINKING_SECONDS = 0.008
THINKING_SECONDS_WHILE_PAINTING = 0.005
# A click that was meant to skip the roll must not land on Push, or answer a question.
GRACE_SECONDS = 0.25
VICTORY_SECONDS = 3
SKIPPING_KEYS = (pygame.K_SPACE, pygame.K_RETURN, pygame.K_KP_ENTER)


class BattleScene(BattleScreen):
    ends_activations = True

    def __init__(self, app: App, session: Session) -> None:
        self.session = session
        super().__init__(app, session.save(), session.battle.state.snapshot())
        self.seats = session.seats
        self.panel: Panel | None = None  # None while the last action is being shown.
        self._interlude = Watching(self.context())
        self._card: OrderCard | None = None  # the last that a person gave an order from
        self._chosen_early: int | None = None  # a mech that was clicked while a bot was still acting
        self._grace = 0.0
        self._intent: Intent | None = None
        if session.deploying:
            self._deploy(self.seats.index(HUMAN), briefing=True)
        elif session.fresh:
            self.begin()
            if self.battle.state.setup.scenario and HUMAN in self.seats:
                app.toast("Press B, or click a side's header, for the briefing.")
        else:
            self.carry_on()

    @property
    def battle(self) -> Battle:
        return self.session.battle

    def steps_shown(self) -> Sequence[Step]:
        return self.battle.steps

    def context(self) -> Context:
        return Context(self.battle.view, self.seats, self.names, self.view, self.tray, self.ends_activations)

    def carry_out(self, intent: Intent | intents.MenuIntent) -> None:
        session = self.session
        match intent:
            case intents.Act(action):
                if objection := session.objection(action):
                    self.carry_out(intents.refusal(objection))
                else:
                    self._act(action)
            case intents.Undo(then):
                session.undo()
                self._cut()
                if then:
                    self._act(then)
                else:
                    self.carry_on()
            case intents.Place(mech, cell):
                session.place(mech, cell)
                self.app.sound.play("step")
                self._deploy(self.battle.state.mechs[mech].side)
            case intents.Start():
                session.start()
                self.begin()
            case intents.Proceed():
                self.proceed()
            case intents.Feedback(words, sound):
                if sound:
                    self.app.sound.play(sound)
                if words:
                    self.app.toast(words)
            case Open(panel):
                self.open(panel)
            case intents.ChangeSeat(side, seat):
                session.change_seat(side, seat)
                if not isinstance(self.panel, Deployment | Finale):
                    self.panel = None
            case intents.Concede(side):
                self.skip()
                session.concede(side)
                self._show_last_step()
            case intents.QuitToTitle():
                self._quit(partial(self.app.reset, routes.Title()))
            case _:
                assert_never(intent)

    def begin(self) -> None:
        """Open a new battle with its first roll for initiative."""
        self._cut()
        self._play(self.battle.steps[0])

    def carry_on(self) -> None:
        """The playback has caught up: see who is to decide what."""
        session, context = self.session, self.context()
        # A person hears of all that has happened since their last turn.
        since = None if self.battle.outcome or session.bot_to_act else self.battle.side
        self.recap = recap(self.narrator, self.battle.steps, since)
        if self.battle.outcome:
            self.app.sound.play("defeat" if session.lost else "victory")
            self.open(finale := Finale(context, self.battle.steps))
            self.animator.announce(finale.title, finale.note, finale.winner, VICTORY_SECONDS)
        elif session.bot_to_act:
            self.open(Watching(context))
        elif action := self._forced_action() or self._early_choice():
            self._act(action)
        else:
            if session.hand_over():
                self._announce_turn()
            self.open(self._decision(context))

    def _forced_action(self) -> Action | None:
        action = self.session.forced_action()
        return None if action == End() and dash_matters(self.battle) else action

    def _early_choice(self) -> Action | None:
        mech, self._chosen_early = self._chosen_early, None
        return Activate(mech) if mech and not self.session.objection(Activate(mech)) else None

    def _decision(self, context: Context) -> Panel:
        session, turn = self.session, self.battle.state.turn
        if turn.pending:
            return PushPrompt(context)
        if turn.agenda:
            return Question(context)
        if not turn.active:
            return ChooseMech(context)
        return Orders(
            context,
            may_end=not session.objection(End()),
            why_no_undo=session.why_no_undo(),
            may_switch_mech=session.may_switch_mech(),
        )

    def proceed(self) -> None:
        self.app.replace(routes.Results(self.session.save()))

    def open(self, panel: Panel) -> None:
        self.panel = panel
        if isinstance(panel, Orders):
            self._card = panel.card
        self.ui.focus_id = None
        self.app.redraw()

    def _deploy(self, side: int, *, briefing: bool = False) -> None:
        self._cut()
        # Not opened, since the keyboard's focus must stay on the board from one move to the next.
        self.panel = Deployment(self.context(), side, briefing=briefing)

    def _cut(self) -> None:
        state = self.session.lineup() if self.session.deploying else self.battle.state
        self.animator.cut_to(state.snapshot())

    def _play(self, step: Step) -> None:
        self.panel = None
        self.view.rest(self.ui.pointer)
        self.animator.play(step)

    def _act(self, action: Action) -> None:
        self.session.apply(action)
        self._show_last_step()

    def _show_last_step(self) -> None:
        self._play(self.battle.steps[-1])
        if not self.playback.busy:
            self.carry_on()

    def _announce_turn(self) -> None:
        side, state = self.battle.side, self.battle.state
        to_go = sum(not mech.status.activated for mech in state.mechs_of[side]) + (state.active is not None)
        note = f"Your turn: {count(to_go, 'mech')} to go" if side == state.turn.side else "You have a choice"
        self.app.sound.play("hand_over")
        self.animator.announce(self.names.sides[side], note, side)

    def leave(self) -> None:
        self.session.close()

    def close_window(self) -> None:
        self._quit(self.app.quit)

    def _quit(self, way_out: Callable[[], object]) -> None:
        if self.session.unsaved:
            words = "This battle could not be saved, and will be lost."
            self.app.push(Confirm(self.app, "Quit?", words, "Quit", way_out, danger=True))
        else:
            way_out()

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
        self.session.update()
        self._grace -= dt
        if self.panel is None and not self.playback.busy:
            self._arrive()
        # A frame that brings a new panel has painting to do, and no time to think.
        elif isinstance(self.panel, Watching):
            self._let_bot_act()

    def _let_bot_act(self) -> None:
        seconds = THINKING_SECONDS_WHILE_PAINTING if self.playback.moving else THINKING_SECONDS
        try:
            if action := self.session.think(seconds):
                self._act(action)
        except BotTroubleError as trouble:
            self.app.push(BotTrouble(self.app, self.session, trouble, self.carry_out))

    def handle(self, event: pygame.Event) -> bool:
        skipping = event.type == pygame.KEYDOWN and event.key in SKIPPING_KEYS
        clicking = event.type == pygame.MOUSEBUTTONDOWN and event.button in (
            pygame.BUTTON_LEFT,
            pygame.BUTTON_RIGHT,
        )
        if self.panel is None and (clicking or event.type == pygame.KEYDOWN):
            same_player = self._finish_animation()
            escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if skipping or not (same_player or escape):
                return True
        if self._grace > 0 and (skipping or clicking):
            return True
        return super().handle(event)

    def _finish_animation(self) -> bool:
        """Go on to the next decision. Returns False if it is another person's, whom the input was not for."""
        person = self.playback.state.turn.to_act
        while self.panel is None:
            self.skip()
            self._arrive()
        passed = self.battle.side != person and self.seats[person] == self.seats[self.battle.side] == HUMAN
        return not passed and not isinstance(self.panel, Finale)

    def _arrive(self) -> None:
        self.carry_on()
        if isinstance(self.panel, PushPrompt | Question):
            self._grace = self.app.settings.duration(GRACE_SECONDS)

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        # Only once the pass is drawn, so that no panel sees the battle change under it.
        intent, self._intent = self._intent, None
        if intent:
            self.carry_out(intent)

    def info(self, attended: str | None) -> HoverInfo:
        return (self.panel or self._interlude).info(attended, self.pointed)

    def draw_panel(self, ui: Ui, layout: Layout) -> None:
        panel, active = self.panel or self._interlude, self.playback.state.active
        self._intent = panel.draw(ui, layout)
        if panel.docks or not active:
            return
        if self._card and self._card.mech.id == active.id and self.seats[active.side] == HUMAN:
            self._card.draw_idle(ui, layout.dock)
        else:
            self.cards.draw(ui, layout.dock, active)

    def draw_on_top(self, ui: Ui, layout: Layout) -> None:
        if self.panel:
            self._intent = self.panel.draw_on_top(ui, layout) or self._intent

    def draw_menu_button(self, ui: Ui, box: Box) -> None:
        if ui.button("menu", box, "Menu", icon="menu", size=14, tip="Save, settings, rules and seats (Esc)"):
            self.open_menu()

    def open_menu(self) -> None:
        self.app.push(PauseScene(self.app, self.session, self.carry_out))

    def click(self, cell: Cell) -> None:
        mech = self.playback.state.mech_at(cell)
        if self.session.bot_to_act:
            self._chosen_early = mech.id if mech and self.seats[mech.side] == HUMAN else None
        elif self.panel:
            self._intent = self.panel.click(cell)

    def cancel(self) -> None:
        if self.panel:
            self._intent = self.panel.cancel()

    def back(self) -> None:
        if intent := self.panel and self.panel.back():
            self.carry_out(intent)
        else:
            self.open_menu()
