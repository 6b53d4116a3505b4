import pytest

from dicemech.game.ui.seating import seated
from tests.ui.battles import drawn_setup


@pytest.mark.parametrize("teams", [(0, 0, 2, 2), (0, 1, 0, 1), (0, 1, 1, 0)])
@pytest.mark.parametrize("rows", [("1.....2", "...z...", "3.....4"), ("1.....3", "...z...", "4.....2")])
def test_each_pair_of_allies_shares_an_end_of_the_map(rows, teams):
    board = seated(drawn_setup(rows, names="ABCD").board, teams)
    ends = {(team, board.xy(spawn.cells[0])[0]) for team, spawn in zip(teams, board.spawns, strict=True)}
    assert len(ends) == 2 and [spawn.side for spawn in board.spawns] == [1, 2, 3, 4]


@pytest.mark.parametrize("teams", [(0, 1, 2, 3), (0, 0, 0, 3), (0, 0, 2, 3), (0, 1)])
def test_other_sides_take_the_spawns_in_order(teams):
    board = drawn_setup(("1.....2", "...z...", "3.....4"), names="ABCD").board
    assert seated(board, teams) == board
