"""What each mech did in a battle, and which did most. Like the debrief, it reads only the stored events."""

from dataclasses import dataclass

from dicemech.game.battle import events as ev
from dicemech.game.battle.objective import team_objectives
from dicemech.game.battle.record import Record

from .grammar import count, listed

# What each is worth in choosing the best mech, where a die destroyed or a support is worth 1.
WRECK, KNOCKOUT, ZONE_POINT, PICKUP, ESCAPE = 2, 4, 3, 3, 6


@dataclass
class Contribution:
    attacks: int = 0
    hits: int = 0
    dice_destroyed: int = 0  # from enemies, as are the next two
    wrecks: int = 0
    knockouts: int = 0
    zone_points: int = 0  # those that its team scored while it stood in the zone
    support: int = 0  # blocks, repairs, spots and jams
    dice_lost: int = 0
    out_in: int = 0  # the round, or 0 if it lasted
    structures: int = 0  # the enemy's that it destroyed
    cargo: str = ""  # the last that it picked up
    arrived_in: int = 0  # the round, for a reinforcement
    escaped_in: int = 0

    @property
    def worth(self) -> int:
        harm = self.dice_destroyed + WRECK * self.wrecks + KNOCKOUT * (self.knockouts + self.structures)
        goals = ZONE_POINT * self.zone_points + PICKUP * bool(self.cargo) + ESCAPE * bool(self.escaped_in)
        return harm + goals + self.support

    @property
    def words(self) -> str:
        times = {1: "once", 2: "twice"}.get(self.support, f"{self.support} times")
        deeds = (
            (self.dice_destroyed, f"destroyed {count(self.dice_destroyed, 'die', 'dice')}"),
            (self.wrecks, f"wrecked {count(self.wrecks, 'part')}"),
            (self.knockouts, f"put out {count(self.knockouts, 'mech')}"),
            (self.structures, f"brought down {count(self.structures, 'structure')}"),
            (self.zone_points, f"held the zone for {count(self.zone_points, 'point')}"),
            (self.support, f"gave support {times}"),
            (bool(self.cargo), f"picked up {self.cargo}"),
            (self.escaped_in, f"got through in round {self.escaped_in}"),
        )
        done = [words for number, words in deeds if number]
        return f"It {listed(done)}." if done else "It did no harm."


def contributions(record: Record) -> dict[int, Contribution]:
    """By mech."""
    setup = record.setup
    done = {mech: Contribution() for mech in setup.fielded}
    team = {mech: setup.teams[side] for mech, (side, _) in setup.fielded.items()}
    cells = dict(enumerate((cell for lineup in setup.starting_cells() for cell in lineup), 1))
    zones = {place.name: place.area for each in team_objectives(setup) for place in each.places()}
    round_number, active, attacker = 0, 1, 1
    landed: list[int] = []  # since the last activation, as a round's arrivals come just before it begins
    driven: set[int] = set()  # by this attack, which is then to thank for any hazard
    credit: dict[int, Contribution | None] = {}  # the enemy behind each mech's latest harm
    for event in (event for step in record.steps for event in step.events):
        match event:
            case ev.RoundBegan(round_number):
                for mech in landed:
                    done[mech].arrived_in = round_number
            case ev.AttackRolled(plan):
                attacker, driven = plan.attacker, set()
                done[attacker].attacks += 1
            case ev.Hit(mech):
                done[mech].hits += 1
            case ev.Moved(mech, path=path):
                cells[mech] = path[-1]
                driven.discard(mech)
            case ev.Arrived(mech, cell):
                cells[mech], done[mech].arrived_in = cell, round_number
                landed.append(mech)
            case ev.Escaped(mech):
                del cells[mech]
                done[mech].escaped_in = round_number
            case ev.PickedUp(mech, cargo):
                done[mech].cargo = cargo
            case ev.Displaced(mech, path):
                cells[mech] = path[-1]
                driven.add(mech)
            case ev.Harmed(mech, _, cause, harm):
                by_enemy = team[attacker] != team[mech] and (cause != "hazard" or mech in driven)
                credit[mech] = done[attacker] if by_enemy else None
                done[mech].dice_lost += harm.lost
                done[attacker].dice_destroyed += harm.lost * by_enemy
            case ev.Pushed(mech):
                done[mech].dice_lost += 1
            case ev.Squeezed(mech, cause="stunt"):
                credit[mech] = None
            case ev.PartWrecked(mech, slot) if slot != "core" and (enemy := credit.get(mech)):
                enemy.wrecks += 1
            case ev.MechOut(mech, _, downfall):
                done[mech].out_in = round_number
                if downfall not in ("conceded", "disarmed") and (enemy := credit.get(mech)):
                    structure = setup.fielded[mech][1].is_structure
                    enemy.structures += structure
                    enemy.knockouts += not structure
            case ev.Contested(contest, stopped=True) if contest.kind == "block":
                done[contest.mech].support += 1
            case ev.Repaired() | ev.Spotted() | ev.Jammed():
                done[active].support += 1
            case ev.Activated(active):
                landed.clear()
            case ev.Scored(scorer=scorer, place=place):
                zone = zones.get(place, setup.board.zone)
                for mech, cell in cells.items():
                    held = team[mech] == scorer and cell in zone and not done[mech].out_in
                    done[mech].zone_points += held
    return done


def best_mech(done: dict[int, Contribution]) -> int | None:
    """Of any side. On a tie, the one that lost fewer dice."""
    best = max(done, key=lambda mech: (done[mech].worth, -done[mech].dice_lost))
    return best if done[best].worth else None
