"""A simple, aggressive bot."""

from dicemech.game.battle.actions import Action, Activate, Attack, Move
from dicemech.game.battle.board import Cell
from dicemech.game.battle.controller import View
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.referee import END
from dicemech.game.battle.state import State
from dicemech.game.battle.systems import activations, movement, targeting
from dicemech.game.battle.systems.tasks import HOLD, PUSH

from . import travel
from .bot import Bot
from .ties import unbiased


class Brawler(Bot):
    """Charges until its weapons bear, hits the weakest part of the weakest enemy, and pushes a miss."""

    def choose(self, view: View) -> Action:
        state = view.state
        if pending := state.turn.pending:
            return PUSH if not pending.roll.success and len(pending.chain) > 2 else HOLD
        if state.turn.agenda:
            return view.legal_actions()[0]
        mech = state.active
        if mech is None:
            return Activate(self.random.choice(activations.waiting(state, view.side)).id)
        return self._charge(state, mech) or self._strike(state, mech) or END

    def _charge(self, state: State, mech: Mech) -> Move | None:
        if mech.status.moved or mech.status.acted:
            return None
        enemies = unbiased(self.random, state, state.enemies_of[mech.side])
        slot = mech.parts_left.mobility
        nearest = min(enemies, key=lambda enemy: state.distance(mech, enemy))
        to_go = travel.to_mech(state.ground, mech.parts_left.gait, mech.cell, nearest.cell)
        weapons = targeting.ready_weapons(mech)
        sightlines = [state.ground.sightlines(enemy.cell) for enemy in enemies]

        def appeal(cell: Cell) -> tuple[int, int, float]:
            in_band = sum(
                weapon.damage
                for weapon in weapons
                if any(weapon.nearest <= lines[cell] <= weapon.farthest for lines in sightlines)
            )
            return in_band, -to_go[cell], self.random.random()

        best = max([mech.cell, *movement.routes(state, mech, slot)], key=appeal)
        return None if best == mech.cell else Move(best, slot)

    def _strike(self, state: State, mech: Mech) -> Attack | None:
        def appeal(attack: Attack) -> tuple[bool, int, bool, int, bool]:
            target = state.by_id[attack.target]
            left = target.chain(attack.aim).faces if attack.aim else 0
            return (
                attack.slot != "core",
                -target.faces_left(),
                attack.aim == "core",
                -left,
                attack.aid == "item",
            )

        return max(unbiased(self.random, state, targeting.offer(state, mech)), key=appeal, default=None)
