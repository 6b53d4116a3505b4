"""Battles built in code, and a player who gives each action by mouse alone or by keyboard alone."""

import pygame
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, Attack, End, Guard, Hold, Move, Push, Repair, Spot, Stunt
from dicemech.game.battle.board import Board, Spawn
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.ruleset import Costs
from dicemech.game.battle.setup import Setup, Side
from dicemech.game.battle.squad import Design, Item, Part, Pilot, Squad
from dicemech.game.content.library import Library
from dicemech.game.content.saves import HUMAN, Save
from dicemech.game.narration import STUNT_NAMES
from dicemech.game.ui.scenes.battle import BattleScene
from dicemech.game.ui.scenes.battle.panels.aiming import Aiming
from dicemech.rules import Chain
from tests.ui.driver import Driver

CHAIN = Chain("d4/d6/d8/d8/d8")
RIFLE = Part("Rifle", "weapon", CHAIN, look="rifle", band=(2, 5), reach=7, damage=2)
TROOPER = Design(
    "Trooper",
    core=Part("Core", "core", CHAIN, look="medium", usage=8),
    left_arm=Part("Shield", "shield", Chain("d4/d6"), look="shield"),
    right_arm=RIFLE,
    mobility=Part("Legs", "mobility", CHAIN, look="legs"),
    pilot=Pilot("Ada", (4, 8, 8)),
    items=(Item("Scope", ("shot",)), Item("Spanner", ("repair",))),
)
FLYER = replace(
    TROOPER,
    name="Flyer",
    left_arm=Part("Launcher", "weapon", CHAIN, look="launcher", band=(1, 5), reach=6, blast=True, usage=6),
    extras=(
        Part("Wings", "mobility", Chain("d4/d10"), look="wings", gait="wings"),
        Part("Mast", "sensor", Chain("d6/d8"), look="mast"),
    ),
)
ROWS = ("1..c..2", "1.!z..2", "...#.~.")
# What these tests count on, however the standard rules are tuned.
FIXED_RULES = {"faces_per_move": 2, "legs": Costs(1, 2, 2, 2, 2, 1), "soak_order": "highest"}
TERRAIN = {"c": "cover", "!": "hazard", "#": "wall", "~": "water"}


def drawn_setup(rows=ROWS, mechs=(TROOPER, FLYER), names=("Blue", "Orange"), **rules):
    """Digits are spawns, and `z` is the zone."""
    marks = "".join(rows)

    def cells(mark):
        return tuple(cell for cell, found in enumerate(marks) if found == mark)

    spawns = tuple(Spawn(side, cells(str(side))) for side in range(1, len(names) + 1))
    terrain = tuple(TERRAIN.get(mark, "open") for mark in marks)
    board = Board("yard", len(rows[0]), len(rows), terrain, spawns, cells("z"))
    sides = tuple(
        Side(name, Squad("Squad", mechs), spawn.cells[: len(mechs)])
        for name, spawn in zip(names, spawns, strict=True)
    )
    return Setup(replace(Library.open().ruleset, **FIXED_RULES | rules), board, sides)


def save_of(battle, seats=None):
    return Save(seats=seats or (HUMAN,) * len(battle.state.setup.sides), record=battle.record())


def blue_first(setup=None, *actions, such_that=lambda battle: True):
    """The first seed in which Blue opens, and these actions leave the battle as wanted."""
    setup = setup or drawn_setup()
    for seed in range(500):
        battle = Battle(setup, seed)
        for action in actions if battle.side == 0 else ():
            if battle.why_not(action):
                break
            battle.apply(action)
        if battle.steps[0].events[0].order[0] == 0 and len(battle.steps) > len(actions) and such_that(battle):
            return battle
    raise AssertionError("no seed gives this situation")


class Seat(Driver):
    """Plays with the mouse."""

    def __init__(self, make_scene, size=(1280, 720), speed="instant"):
        def at_speed(app):
            app.change_settings(speed=speed)
            return make_scene(app)

        super().__init__(at_speed, size)

    @classmethod
    def at(cls, battle, seats=None, **options):
        seat = cls(lambda app: BattleScene(app, save_of(battle, seats)), **options)
        if HUMAN in seat.scene.seats:
            seat.settle()
        return seat

    @property
    def battle(self):
        return self.scene.battle

    def settle(self):
        if not self.app.idle:
            self.run_until_idle(dt=0.25)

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
        self.use(f"order:{order}")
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
