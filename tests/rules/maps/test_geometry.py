from random import Random

import pytest

from rules.errors import RuleError
from rules.fights import npcs
from rules.maps import grid, paths, placing, squares
from rules.maps.grid import Grid
from rules.maps.labels import labels
from rules.rbf import enemy

DOOR = grid.painted(Grid(), squares.read_many("D1:D7"))


def random_maps(number=60):
    for seed in range(number):
        rng = Random(seed)
        plain = Grid(rng.randint(3, 9), rng.randint(3, 9))
        everywhere = paths.open_squares(plain)
        yield rng, grid.painted(plain, rng.sample(everywhere, rng.randrange(len(everywhere) // 2)))


@pytest.mark.parametrize(
    "typed",
    [
        *("D1:D3, F4", "d1-d3 f4", "D3 : D1; F 4.", "D1 to D3 and F4", "D1 a D3 y F4", "D1–3, 4f,"),
        *("D1..D3 & F4", "D1 D2 D3 F4 F4", "\uff24\uff11:D3\nF4"),
    ],
)
def test_squares_are_read_as_people_type_them(typed):
    assert squares.read_many(typed) == ("D1", "D2", "D3", "F4")


@pytest.mark.parametrize(
    "typed", ["", ",", "D", "7", "D0", "D27", "AA1", "D1:", "D1:D2:D3", "the door", "D1:D99"]
)
def test_what_is_no_square_is_refused(typed):
    with pytest.raises(RuleError):
        squares.read_many(typed)


def test_sizes():
    for typed in ("12x8", "12 X 8", "12×8", "12*8", "12 by 8", "12, 8", " 12 8"):
        assert squares.read_size(typed) == (12, 8)
    assert squares.read_size("10") == (10, 10)
    for typed in ("27x8", "0x0", "1x5", "12x", "-3x4", "big", "3x4x5", "9" * 5_000):
        with pytest.raises(RuleError, match="each from 2 to 26"):
            squares.read_size(typed)


def test_written_rectangles_read_back():
    assert squares.write_many(squares.read_many("F4, D1:D7, H2:J3")) == ["D1:D7", "F4", "H2:J3"]
    for _rng, ground in random_maps():
        if ground.walls:
            assert squares.read_many(", ".join(squares.write_many(ground.walls))) == ground.walls


def test_walls_are_walked_around_and_a_diagonal_one_has_no_gaps():
    assert paths.distances(Grid(), "C1")["E1"] == 2
    assert paths.distances(DOOR, "C1")["E1"] == 14
    corner = grid.painted(Grid(), ["A2", "B1"])
    assert paths.distances(corner, "A1") == {"A1": 0}
    assert not paths.in_reach(corner, "A1", "B2", 1)
    assert paths.in_reach(corner, "A1", "B2", 2)


def test_distance_is_the_same_both_ways_and_is_the_shortest():
    for rng, ground in random_maps():
        start = rng.choice(paths.open_squares(ground))
        walk = paths.distances(ground, start)
        end = rng.choice(list(walk))
        assert paths.distances(ground, end)[start] == walk[end] >= squares.apart(start, end)
        for square, spaces in walk.items():
            assert ground.is_open(square)
            assert square == start or spaces == 1 + min(walk[n] for n in paths.neighbours(ground, square))
        assert paths.distances(ground, start, 2) == {s: spaces for s, spaces in walk.items() if spaces <= 2}


def test_a_step_is_to_any_open_neighbour_that_is_not_behind_two_walls():
    for _rng, ground in [*random_maps(10), (None, Grid(26, 26))]:
        for square in paths.open_squares(ground)[::7]:
            expected = [
                other
                for other in paths.open_squares(ground)
                if squares.apart(square, other) == 1
                and not {square[0] + other[1:], other[0] + square[1:]} <= set(ground.walls)
            ]
            assert paths.neighbours(ground, square) == expected


def test_an_approach_ends_on_the_nearest_free_square_in_reach():
    assert paths.approach(Grid(), paths.distances(Grid(), "A4"), "F4", {"F4"}) == ("E4", 4)
    for rng, ground in random_maps():
        start, target, *others = rng.sample(paths.open_squares(ground), 5)
        reach, walk = rng.randint(1, 3), paths.distances(ground, start)
        possible = [
            s for s in walk if s not in (target, *others) and paths.in_reach(ground, s, target, reach)
        ]
        found = paths.approach(ground, walk, target, others, reach)
        assert bool(found) == bool(possible)
        if found:
            assert found[0] in possible
            assert found[1] == walk[found[0]] == min(map(walk.get, possible))


def test_going_part_of_the_way_follows_the_path():
    assert paths.part_way(DOOR, "C1", "E1", (), 4) == "C5"


def test_everyone_is_placed_on_a_free_square_of_their_own():
    for rng, ground in random_maps():
        free = paths.open_squares(ground)
        taken = rng.sample(free, 2)
        number = rng.randint(1, len(free) - 2)
        for placed in (
            placing.spread(ground, squares.at(rng.randrange(12), rng.randrange(12)), number, taken),
            placing.at_edge(ground, number, taken, foes=rng.random() < 0.5),
        ):
            assert len(set(placed)) == number
            assert set(placed) <= set(free) - set(taken)
        with pytest.raises(RuleError, match="no room"):
            placing.at_edge(ground, len(free) - 1, taken, foes=True)


def test_sides_start_at_opposite_edges_and_a_group_stays_on_its_side_of_a_wall():
    assert placing.at_edge(Grid(), 2, foes=False) == ["A4", "A5"]
    assert placing.at_edge(Grid(), 2, foes=True) == ["L4", "L5"]
    assert placing.at_edge(Grid(5, 9), 1, foes=True) == ["C1"]
    assert all(square[0] in "ABC" for square in placing.spread(DOOR, "C2", 12))


def test_one_change_can_leave_a_door_and_never_fills_the_map():
    changed = grid.painted(Grid(), squares.read_many("D1:D3"), cover=["D1"], clear=["D2"])
    assert (changed.walls, changed.cover) == (("D3",), ("D1",))
    with pytest.raises(RuleError, match="fill the map"):
        grid.painted(Grid(2, 2), squares.read_many("A1:B2"))
    with pytest.raises(RuleError, match="M9 is off the map"):
        grid.painted(Grid(), cover=["M9"])


def test_no_two_tokens_look_alike():
    names = [
        "Kade",
        "Kira",
        "Mira",
        "Thug 1",
        "Thug 12",
        "Troll 2",
        "Thug 2",
        "Álvaro",
        "Ana Ruiz",
        "龍",
        "🔥",
    ]
    assert list(labels(*names)) == ["Ka", "Ki", "M", "T1", "T12", "Tr2", "Th2", "Ál", "AR", "1", "2"]
    for seed in range(100):
        rng = Random(seed)
        made = labels(*["".join(rng.choices("aAá ß12龍", k=rng.randint(1, 5))) for _ in range(40)])
        assert len({label.lower() for label in made}) == 40
        assert all(1 <= len(label) <= 3 for label in made)


@pytest.mark.parametrize(
    "line",
    [
        "2 thugs at D4, TN 12, 20 HP; boss, TN 14, 30 HP, at f2:f3; dog, TN 9, 5 HP",
        "2 thugs, TN 12, 20 HP, at d4, boss (at F2-F3) TN 14, HP 30/30 and dog, TN 9, 5 HP",
        "2 thugs, TN 12, AT D4, 20 HP; boss, TN 14, 30 HP; @F2:F3; dog, TN 9, 5 HP",
    ],
)
def test_a_line_of_enemies_says_where_each_group_starts(line):
    groups = npcs.parse(line, enemy.WORDS, enemy.EXAMPLE)
    assert [(each.name, each.at) for each in groups] == [
        ("Thugs", ("D4",)),
        ("Boss", ("F2", "F3")),
        ("Dog", ()),
    ]


def test_so_does_a_line_of_saved_names():
    found = npcs.mentions("Voss, at B2, 3 Thug at C3 and Cat", ["Voss", "Thug", "Cat"], enemy.WORDS)
    assert [(each.name, each.at) for each in found] == [("Voss", ("B2",)), ("Thug", ("C3",)), ("Cat", ())]
