"""A player who gives each action by mouse alone or by keyboard alone."""

from unittest.mock import patch

import pygame

from dicemech.game.battle.actions import (
    Activate,
    Attack,
    Choose,
    End,
    Guard,
    Hold,
    Move,
    Push,
    Repair,
    Spot,
    Stunt,
)
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import STUNT_NAMES
from dicemech.game.ui import text
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle.panels.aiming import Aiming
from tests.ui.battles import save_of
from tests.ui.driver import Driver


def watching_for_cuts(monkeypatch):
    """Collects every line that is painted with an ellipsis."""
    lines, render = set(), text.render

    def watch(line, *style):
        if line.endswith(text.ELLIPSIS):
            lines.add(line)
        return render(line, *style)

    monkeypatch.setattr(text, "render", watch)
    return lines


class Seat(Driver):
    """Plays with the mouse."""

    def __init__(self, make_scene, size=(1280, 720), speed="instant"):
        def at_speed(app):
            app.change_settings(speed=speed)
            return make_scene(app)

        super().__init__(at_speed, size)

    @classmethod
    def at(cls, battle, seats=None, **options):
        seat = cls(lambda app: Fight(save_of(battle, seats)), **options)
        if HUMAN in seat.scene.seats:
            seat.settle()
        return seat

    @property
    def battle(self):
        return self.scene.battle

    def settle(self):
        if not self.app.idle:
            self.run_until_idle(dt=0.25)

    def marks(self):
        """What the next frame draws over the board."""
        with patch.object(self.scene.view, "paint", wraps=self.scene.view.paint) as paint:
            self.app.redraw()
            self.send(dt=0)
        return paint.call_args.args[1]

    def inspect(self, mech):
        """The words of a mech's details, which pointing at its strip opens."""
        self.hover(f"mech:{mech}")
        return self.texts

    def point(self, cell):
        x, y = self.scene.view.camera.rect(cell).center
        return x / self.app.scale, y / self.app.scale

    def choose_cell(self, cell):
        self.click(self.point(cell))

    def use(self, id):
        self.click(id)

    def give(self, action):
        """Bring about exactly this action, and wait for the next decision."""
        before = len(self.battle.steps)
        self.ask_for(action)
        assert [step.action for step in self.battle.steps[before : before + 1]] == [action], self.texts
        self.settle()

    def ask_for(self, action):
        mechs = self.battle.state.mechs
        match action:
            case Activate(mech):
                self.choose_cell(mechs[mech].cell)
            case Move(cell, slot, dash):
                if dash or len(self.battle.state.active.loadout.mobility) > 1:
                    self.use(f"order:{'dash_move' if dash else 'move'}:{slot}")
                self.choose_cell(cell)
            case Attack(_, target, aim):
                self.aim(action)
                self.use(f"aim:{aim or mechs[target].aims()[0]}")
            case Push() | Hold():
                self.use(type(action).__name__.lower())
            case Choose():
                self.use(f"option:{self.battle.legal_actions().index(action)}")
            case End():
                self.use("end")
                if self.shows("could still"):
                    self.use("end")
            case Guard(slot):
                self._pick(f"guard:{slot}", action)
            case Spot(slot):
                self._pick("spot" if slot == "core" else f"spot:{slot}", action)
            case Repair():
                self._pick("repair", action)
            case Stunt(stat):
                self._pick(STUNT_NAMES[stat].lower(), action)

    def aim(self, attack):
        """Everything but the choice of a part."""
        self.use("order:ram" if attack.slot == "core" else f"order:attack:{attack.slot}")
        assert isinstance(self.scene.panel, Aiming)
        while self.scene.panel.plan.target != attack.target:
            self.use("target")
        while self.scene.panel.aid != attack.aid:
            self.use("aid")

    def _pick(self, order, action):
        steps = len(self.battle.steps)
        self.use(f"order:{order}")
        if len(self.battle.steps) == steps:
            self.use(f"option:{self.scene.panel.order.actions.index(action)}")


class KeyboardSeat(Seat):
    def choose_cell(self, cell):
        board = self.battle.state.board
        (x, y), (from_x, from_y) = board.xy(cell), board.xy(self.scene.view.cursor)
        if not self.ui.keyboard or self.ui.focus_id != "board":
            self.tab_to("board")
        with self.one_frame():
            self.press(*[pygame.K_RIGHT] * (x - from_x), *[pygame.K_LEFT] * (from_x - x))
            self.press(*[pygame.K_DOWN] * (y - from_y), *[pygame.K_UP] * (from_y - y))
            self.press(pygame.K_RETURN)

    def use(self, id):
        if key := self.region(id).key:
            self.press(key)
        else:
            self.tab_to(id)
            self.press(pygame.K_RETURN)
