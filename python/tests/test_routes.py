import tracemalloc

import numpy as np
import pytest
from skimage.graph import route_through_array

import gridsweep as gs

WALLS = np.array([[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]])
ROUTE = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 3)]


@pytest.mark.parametrize(
    "walls",
    [
        *(WALLS.astype(kind) for kind in ["?", "u1", "i8", ">i4", "f2", "g", "O"]),
        WALLS.tolist(),
        np.asfortranarray(WALLS),
        WALLS[::-1].copy()[::-1],
        np.repeat(WALLS, 3, axis=1)[:, ::3],
        np.ma.masked_array(np.zeros_like(WALLS), mask=WALLS),
    ],
)
def test_any_array_will_do(walls):
    route = gs.route(walls, (0, 0), (0, 3))
    assert (route.length, route.squares) == (7, ROUTE)


@pytest.mark.parametrize("moves", [4, "8-cut"])
@pytest.mark.parametrize("kind", ["u1", "f4", ">f8"])
def test_costs_give_what_scikit_image_gives(moves, kind):
    costs = np.random.default_rng(1).uniform(1, 10, (80, 160)).astype(kind)[:, ::2]
    ends = (0, 0), (79, 79)
    for rule, geometric in [("mean", True), ("sum", False)]:
        _, expected = route_through_array(costs.astype(float), *ends, moves != 4, geometric)
        route = gs.route(None, *ends, costs=costs, moves=moves, cost_rule=rule)
        assert route.length == pytest.approx(expected, rel=1e-12)


def test_walls_and_costs_combine():
    assert gs.route(WALLS, (0, 0), (0, 3), costs=np.full((3, 4), 2)).length == 14


def test_a_route_ends_at_the_nearest_goal():
    assert gs.route(WALLS, (0, 0), [(0, 3), (2, 1)]).squares == ROUTE[:4]


def test_what_was_assumed_is_a_note_and_no_warning(tmp_path):
    (tmp_path / "maze.txt").write_text("#.###\n#...#\n###.#\n")
    assert gs.count("maze.txt") == gs.route("maze.txt").length == 4
    assert gs.count("maze.txt", goal="last-row") == 4
    assert len(gs.count("maze.txt", pairs="1")) == 1
    assert "the start is the first opening" in gs.read("maze.txt").notes


def test_a_maze_without_ends_is_read(tmp_path):
    (tmp_path / "maze.txt").write_text("0 0 0\n0 1 0\n0 0 0\n")
    maze = gs.read("maze.txt")
    assert (maze.walls.sum(), maze.goals) == (1, [])


def test_no_route_is_none():
    assert gs.route([[0, 1, 0]], (0, 0), (0, 2)) is None
    assert gs.Router([[0, 1, 0]]).route((0, 0), (0, 2)) is None


@pytest.mark.parametrize(
    "settings",
    [
        *({"moves": moves} for moves in [4, 8, "8-cut", "knight", "rook"]),
        *({"solver": solver} for solver in ["bfs", "junction", "landmarks", "astar"]),
        {"wrap": "both"},
        {"costs": np.random.default_rng(2).integers(0, 9, (12, 15)), "moves": 8},
    ],
)
def test_a_router_agrees_with_distances(settings):
    walls = np.random.default_rng(1).random((12, 15)) < 0.3
    squares = np.argwhere(~walls)
    goals = squares[::9]
    router = gs.Router(walls, **settings)
    table = router.lengths(squares[:, None], goals)
    for goal, lengths in zip(goals, table.T, strict=True):
        expected = gs.distances(walls, goal, **(settings | {"solver": "dijkstra"}))
        np.testing.assert_allclose(lengths, expected[~walls])
        assert np.isinf(expected[walls]).all()
        start = tuple(squares[np.isfinite(lengths)][0])
        route = router.route(start, goal).squares
        assert (route[0], route[-1]) == (start, tuple(goal))


@pytest.mark.parametrize("find", [gs.route, lambda walls, *ends: gs.Router(walls).route(*ends)])
@pytest.mark.parametrize(
    "start, cause",
    [
        ((0, 1), "start 0,1 is on a wall"),
        ((3, 0), "start 3,0 is off the 3x4 grid"),
        ((-1, 0), "start -1,0 is .*negative"),
        ((1, 2**70), str(2**70)),
        ((1.5, 0), "square"),
    ],
)
def test_a_bad_start_is_named_as_it_was_given(find, start, cause):
    with pytest.raises(ValueError, match=cause):
        find(WALLS, start, (0, 0))


@pytest.mark.parametrize(
    "costs, cause",
    [
        ([[1, np.nan]], "NaN at 0,1"),
        ([[1, 2], [3]], "equally long"),
        ([1, 2], "2 dimensions"),
        ([[True, False]], "true and false"),
        ([[1j]], "real numbers"),
        ([[2**53]], "not a cost"),
        (np.zeros((0, 3)), "0x3"),
    ],
)
def test_a_bad_array_is_refused(costs, cause):
    with pytest.raises(ValueError, match=cause):
        gs.route(costs=costs, start=(0, 0), goal=(0, 0))


@pytest.mark.parametrize("name, scale", [("loops.txt", 1), ("thin-walls.txt", 2)])
def test_a_maze_keeps_its_route_as_an_array(checkout, name, scale):
    path = checkout / "data/mazes" / name
    maze = gs.read(path)
    assert gs.route(maze.walls, maze.starts[0], maze.goals[0]).length == scale * gs.count(path)


def test_a_file_of_costs_is_read(tmp_path):
    (tmp_path / "hill.txt").write_text("3 9 1\n1 -1 1\n")
    assert gs.read("hill.txt", costs="numbers").costs.tolist() == [[3, 9, 1], [1, np.inf, 1]]


def test_the_default_of_scikit_image_is_the_mean_rule_with_cut_corners():
    costs = np.random.default_rng(1).uniform(1, 10, (30, 30))
    costs[np.random.default_rng(2).random(costs.shape) < 0.2] = -1
    costs[0, 0] = costs[29, 29] = 1
    _, expected = route_through_array(costs, (0, 0), (29, 29))
    route = gs.route(costs=costs, start=(0, 0), goal=(29, 29), moves="8-cut", cost_rule="mean")
    assert route.length == pytest.approx(expected)


@pytest.mark.parametrize("moves", [4, 8, "8-cut", "king", "knight"])
@pytest.mark.parametrize("rule", [None, "enter", "mean", "sum"])
def test_a_route_near_its_ends_is_as_short_as_on_the_whole_map(moves, rule):
    rng = np.random.default_rng(3)
    walls = rng.random((90, 110)) < 0.35
    settings = {"moves": moves}
    if rule:
        # Roads that cost nothing make long ways round worth while.
        costs = rng.integers(3, 9, walls.shape)
        costs[::30] = costs[:, ::40] = 0
        settings |= {"costs": costs, "cost_rule": rule}
    floor = np.argwhere(~walls)
    for goal in floor[rng.choice(len(floor), 4)]:
        expected = gs.distances(walls, goal, **settings)
        for start in floor[np.abs(floor - goal).max(axis=1) <= 4][::3]:
            route = gs.route(walls, start, goal, **settings)
            assert (route.length if route else np.inf) == pytest.approx(expected[tuple(start)])
            if route:
                assert (route.squares[0], route.squares[-1]) == (tuple(start), tuple(goal))
                assert not any(walls[square] for square in route.squares)


def test_a_short_route_reads_only_around_its_ends():
    # This view has 400 million squares, and takes one byte.
    walls = np.broadcast_to(False, (20_000, 20_000))
    tracemalloc.start()
    route = gs.route(walls, (9000, 9000), [(9003, 9000), (9000, 9009)])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert route.length == 3 and peak < 10**6


def test_a_route_sees_each_change_of_the_walls():
    walls = np.zeros((200, 200), bool)
    for half_width in 0, 5, 60, 99:
        walls[100, 100 - half_width : 101 + half_width] = True
        assert gs.route(walls, (99, 100), (101, 100)).length == 2 * half_width + 4
    walls[100] = True
    assert gs.route(walls, (99, 100), (101, 100)) is None


@pytest.mark.parametrize("kind, value", [("i8", 2), ("i1", -1), ("f4", 0.5), ("f8", np.nan)])
def test_a_bad_value_far_from_the_route_is_still_refused(kind, value):
    walls = np.zeros((200, 200), kind)
    walls[199, 198] = value
    with pytest.raises(gs.Refusal, match="at 199,198"):
        gs.route(walls, (0, 0), (0, 1))


@pytest.mark.parametrize("rule", ["enter", "mean", "sum"])
def test_one_flood_gives_the_distances_that_a_solver_gives(rule):
    costs = np.random.default_rng(4).integers(-1, 9, (12, 15))
    goals = [tuple(square) for square in np.argwhere(costs >= 0)[::60]]
    settings = {"costs": costs, "goal": goals, "moves": 8, "cost_rule": rule}
    expected = gs.distances(solver="plain-dijkstra", **settings)
    np.testing.assert_allclose(gs.distances(**settings), expected)


def test_distances_name_a_bad_goal_as_a_goal():
    with pytest.raises(gs.Refusal, match="the goal 0,1 is on a wall"):
        gs.distances(WALLS, (0, 1))


def test_the_rows_and_columns_of_np_where_are_not_taken_for_squares():
    walls = np.zeros((4, 4), bool)
    marks = walls.copy()
    marks[2, 1] = marks[3, 0] = True
    with pytest.raises(gs.Refusal, match="argwhere") as refused:
        gs.route(walls, (0, 0), np.where(marks))
    lengths = [gs.route(walls, (0, 0), **remedy).length for remedy in refused.value.remedies]
    assert lengths == [3, 1]
    with pytest.raises(gs.Refusal, match="argwhere"):
        gs.distances(walls, np.where(marks))
    with pytest.raises(gs.Refusal, match="argwhere"):
        gs.Router(walls).lengths((0, 0), np.where(marks))
