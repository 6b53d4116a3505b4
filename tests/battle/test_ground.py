"""Sight and routes, each against a slow and obvious way to work it out, and ground that changes."""

from fractions import Fraction
from itertools import combinations, pairwise, product
from random import Random

import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Attack, Move
from dicemech.game.battle.board import TERRAINS
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Checked
from dicemech.game.battle.ground import ground_for
from dicemech.game.battle.systems import movement
from tests.battle.random_battles import shipped, through_json
from tests.battle.support import (
    RULES,
    Scene,
    activation,
    d8,
    draw_board,
    every,
    legs,
    mech,
    shield,
    treads,
    wings,
)


def random_drawing(random, signs, width, height, letters=""):
    words = random.choices(signs, k=width * height)
    for letter, cell in zip(letters, random.sample(range(len(words)), len(letters)), strict=True):
        words[cell] = words[cell].replace("#", ".") + letter
    return "\n".join(" ".join(words[row * width : (row + 1) * width]) for row in range(height))


def blind_pairs(board):
    ground = ground_for(board, RULES)
    cells = range(len(board.terrain))
    return {(a, b) for a in cells for b in cells if not ground.sees(a, b)}


def assert_sight_survives(board, blind, flip_x, flip_y):
    image = [
        board.cell(board.width - 1 - x if flip_x else x, board.height - 1 - y if flip_y else y)
        for x, y in map(board.xy, range(len(board.terrain)))
    ]
    mirrored = replace(board, terrain=tuple(board.terrain[cell] for cell in image))
    assert blind_pairs(mirrored) == {(image[a], image[b]) for a, b in blind}


def test_sight_is_symmetric_and_survives_mirroring_on_every_shipped_map():
    for number, board in enumerate(shipped()[1]):
        blind = blind_pairs(board)
        assert blind == {(b, a) for a, b in blind}
        assert_sight_survives(board, blind, flip_x=number % 2, flip_y=not number % 2)


def crosses(start, end, square):
    """Whether the line between two centres passes through the inside of a square."""
    enters, leaves = Fraction(0), Fraction(1)
    for a, b, centre in zip(start, end, square, strict=True):
        if a == b:
            if a != centre:
                return False
            continue
        near, far = sorted(Fraction(2 * (centre - a) + edge, 2 * (b - a)) for edge in (-1, 1))
        enters, leaves = max(enters, near), min(leaves, far)
    return enters < leaves


def squeezes(start, end, one, other):
    """Whether the line passes between two squares through the corner where they touch."""
    if not abs(one[0] - other[0]) == abs(one[1] - other[1]) == 1:
        return False
    (ax, ay), (bx, by) = start, end
    x, y = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    on_line = (x - ax) * (by - ay) == (y - ay) * (bx - ax) and min(ax, bx) < x < max(ax, bx)
    return on_line and not crosses(start, end, one)


@pytest.mark.parametrize("seed", range(3))
def test_sight_on_random_boards_agrees_with_geometry_however_it_is_mirrored(seed):
    board = draw_board(random_drawing(Random(seed), "...#", 7, 6))
    blind = blind_pairs(board)
    walls = [board.xy(cell) for cell, terrain in enumerate(board.terrain) if terrain == "wall"]
    floor = [cell for cell, terrain in enumerate(board.terrain) if terrain != "wall"]
    for a, b in combinations(floor, 2):
        line = board.xy(a), board.xy(b)
        blocked = any(crosses(*line, wall) for wall in walls)
        blocked = blocked or any(squeezes(*line, *pair) for pair in combinations(walls, 2))
        assert ((a, b) in blind) == ((b, a) in blind) == blocked
    for flips in product((False, True), repeat=2):
        assert_sight_survives(board, blind, *flips)


def price(state, gait, crawling, path):
    """The hazard checks and the cost of a path, or None if it cannot be taken."""
    ground = [state.terrain(cell) for cell in path]
    if gait == "wings" and not crawling:
        return int(ground[-1] == "hazard"), len(path) - 1
    costs = {"open": 1, "rough": 2, "cover": 2, "water": 2, "high": 2, "hazard": 1, "wall": 0}
    if gait == "treads":
        costs |= {"rough": 1, "water": 0}
    steps = [1 if here == there == "high" else costs[there] for here, there in pairwise(ground)]
    if 0 in steps or any(enemy.cell in path for enemy in state.enemies[0]):
        return None
    return ground[1:].count("hazard"), len(steps) if crawling else sum(steps)


def best_prices(state, start, gait, points, crawling):
    best = {}
    paths = [(start,)]
    for path in paths:
        for cell in set(state.board.neighbours(path[-1])) - set(path):
            found = price(state, gait, crawling, (*path, cell))
            if found and found[1] <= points:
                paths.append((*path, cell))
                if state.terrain(cell) != "wall" and not state.mech_at(cell):
                    best[cell] = min(found, best.get(cell, found))
    return best


def test_routes_are_the_safest_and_then_the_cheapest_of_all_paths():
    for seed in range(200):
        random = Random(seed)
        mobility = random.choice([legs, treads, wings])([random.choice([4, 6, 8, 10, 12])])
        scene = Scene(
            random_drawing(random, "....:%#~^^!!", 6, 5, "ABXYMN"), A=mech(mobility=mobility), crawl=2
        )
        if random.random() < 0.5:
            scene.concede(2)  # for its wrecks
        free = [cell for cell in range(30) if not scene.state.mech_at(cell)]
        for cell in random.choices(free, k=random.choice([0, 0, 3, 8])):
            scene.change_ground(cell, random.choice(TERRAINS))
        crawling = random.random() < 0.2
        if crawling:
            scene.wear(scene.A, mobility="")
        points = 2 if crawling else mobility.chain.top // 2

        routes = movement.routes(scene.state, scene.A, "mobility")
        found = {cell: (route.hazards, route.cost) for cell, route in routes.items()}
        assert found == best_prices(scene.state, scene.A.cell, mobility.gait, points, crawling)
        for cell, route in routes.items():
            assert (route.path[0], route.path[-1]) == (scene.A.cell, cell)
            assert all(scene.state.board.distance(*step) == 1 for step in pairwise(route.path))
            assert price(scene.state, mobility.gait, crawling, route.path) == found[cell]


class TestChangingGround:
    SHOT = Attack("left_arm", 2, "mobility")

    def test_a_raised_wall_blocks_sight_and_the_way_until_it_is_removed(self):
        scene, other = Scene("A . . X"), Scene("A . . X")
        assert (scene.reach(), scene.battle.why_not(self.SHOT)) == ({1, 2}, None)
        scene.change_ground(2, "wall")
        assert (scene.reach(), scene.refusal(self.SHOT)) == ({1}, "out_of_sight")
        assert (other.reach(), other.battle.why_not(self.SHOT)) == ({1, 2}, None)
        scene.change_ground(2, "open")
        assert (scene.reach(), scene.battle.why_not(self.SHOT)) == ({1, 2}, None)

    def test_a_wall_of_the_map_can_be_removed(self):
        scene = Scene("A # . X")
        assert (scene.reach(), scene.refusal(self.SHOT)) == (set(), "out_of_sight")
        scene.change_ground(1, "cover")
        assert (scene.reach(), scene.battle.why_not(self.SHOT)) == ({1, 2}, None)

    def test_a_new_hazard_takes_a_check(self):
        scene = Scene("A . . X")
        scene.change_ground(1, "hazard")
        assert every(scene.do(Move(2), d8(5)), Checked)

    def test_sight_is_that_of_a_map_drawn_so(self):
        for seed in range(5):
            random = Random(seed)
            scene = Scene(random_drawing(random, "...#", 6, 5, "AX"))
            for cell in random.choices(range(30), k=10):
                scene.change_ground(cell, random.choice(["wall", "open", "cover"]))
            redrawn = replace(scene.state.board, terrain=tuple(map(scene.state.terrain, range(30))))
            blind = {pair for pair in product(range(30), repeat=2) if not scene.state.sees(*pair)}
            assert blind == blind_pairs(redrawn) != blind_pairs(scene.state.board)

    def test_it_survives_a_fork_and_a_save_and_is_gone_on_rewinding(self):
        scene = Scene("A . . X")
        scene.change_ground(2, "wall")
        record = through_json(scene.battle.record())
        for battle in (scene.battle.fork(None), Battle.resume(record)):
            assert (battle.state.terrain(2), battle.why_not(self.SHOT)) == ("wall", "out_of_sight")
        assert Battle.resume(record.until(1)).state.terrain(2) == "open"

    @pytest.mark.parametrize("spec", ["tactician", "brawler"])
    @pytest.mark.parametrize("seed", range(6))
    def test_a_bot_plays_as_on_a_map_drawn_so(self, spec, seed):
        random = Random(seed)
        words = [row.split() for row in random_drawing(random, "....#%!*", 12, 4, "AX").splitlines()]

        def scene_of():
            return Scene("\n".join(map(" ".join, words)), A=mech(right_arm=shield()), pilots=False)

        changed = scene_of()
        activation(changed, spec)  # so that whatever it remembers is there to go stale
        for y, x in product(range(4), range(12)):
            if words[y][x] in ".#%!" and random.random() < 0.5:
                words[y][x] = random.choice(".#!")
                changed.change_ground(12 * y + x, {".": "open", "#": "wall", "!": "hazard"}[words[y][x]])
        assert activation(changed, spec)[0] == activation(scene_of(), spec)[0]
