from hashlib import sha256
from itertools import product

import orjson
import pytest

from client_protocol.order_of_battle import describe
from client_protocol.scenarios import load_scenario
from rules.generator.battlefield import Battlefield, Group
from rules.generator.chance import Chance
from rules.generator.palette import Palette
from rules.generator.request import VERSION, Kind, Request, Size
from rules.loading.board import read_board
from rules.map.board import Terrain
from rules.map.grid import HEXES, SQUARES, cell, is_diagonal
from rules.section import Section

GROUND = [
    Terrain(name, symbol, "#000000", passable=name != "river")
    for name, symbol in {
        "open": ".",
        "woods": "w",
        "river": "~",
        "bridge": "b",
        "village": "v",
        "stream": "s",
    }.items()
]
PALETTE = Palette(woods="w", river="~", bridge="b", village="v", stream="s")
EXTENTS = {Size.SMALL: (12, 10), Size.MEDIUM: (18, 14)}


def spread(board, start, through, diagonals=True):
    reached = [start]
    for at in reached:
        for near in board.neighbours[at]:
            straight = board.grid is HEXES or diagonals or not is_diagonal(at, near)
            if straight and through(near) and near not in reached:
                reached.append(near)
    return set(reached)


@pytest.fixture(
    scope="module", params=product((HEXES, SQUARES), Kind), ids=lambda p: p[0].name + p[1]
)
def countries(request):
    grid, kind = request.param
    found = []
    for seed in range(12):
        size = Size.SMALL if seed % 3 else Size.MEDIUM
        field = Battlefield(Request(seed, size, kind), grid, PALETTE, 10, EXTENTS)
        document = field.document("any", [{"name": "red"}, {"name": "blue"}])
        root = Section({"map": document["map"]})
        found.append((field, document, read_board(root.table("map"), grid, GROUND)))
        root.finish()
    return found


def test_everyone_can_walk_to_every_objective_and_exit_without_a_diagonal_step(countries):
    for field, document, board in countries:
        places = {place.name: place.at for place in board.places}
        cells = [field.place(side, group) for side in (0, 1) for group in (Group.MAIN, Group.WING)]
        cells += [field.arrival(side)["entry"] for side in (0, 1)]
        cells += [at for side in document["sides"] for at in side["exits"]]
        wanted = [*(cell(*at) for at in cells), *(places[o["at"]] for o in document["objectives"])]
        dry = {at for at, ground in board.terrain.items() if ground.passable}
        assert spread(board, wanted[0], dry.__contains__, diagonals=False).issuperset(wanted)


def test_roads_join_every_village_to_both_sides_entries(countries):
    for _, document, board in countries:
        first, second = (cell(*side["entry"]) for side in document["sides"])
        network = spread(board, first, board.road_cells.__contains__)
        assert network.issuperset([second, *(place.at for place in board.places)])


def test_only_its_bridges_cross_a_river(countries):
    for field, document, board in countries:
        first, second = (cell(*side["entry"]) for side in document["sides"])
        river = {at for at, ground in board.terrain.items() if ground.name == "river"}
        bridges = {at for at in board.road_cells if board.terrain[at].name == "bridge"}
        land = set(board.terrain) - river - (bridges if river else set())
        assert (second in spread(board, first, land.__contains__)) == (field.kind != Kind.CROSSING)


def test_woods_come_in_patches_and_hills_have_no_cliffs(countries):
    for _, _, board in countries:
        woods = {at for at, ground in board.terrain.items() if ground.name == "woods"}
        assert woods
        assert all(len(spread(board, at, woods.__contains__)) >= 3 for at in woods)
        height = board.height
        assert max(abs(height[a] - height[b]) for a in height for b in board.neighbours[a]) == 1


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("rules", ["bataille", "aldina", "riksvergen"])
def test_each_side_starts_in_command_with_a_detached_wing_and_late_arrivals(rules, kind):
    for side in describe(load_scenario(f"generated:{rules}:5:size=small:kind={kind}"))["sides"]:
        assert any(formation["mission"] for formation in side["formations"])
        assert any(unit["arrives"] for unit in side["units"])
        assert side["out_of_command"] == []


@pytest.mark.parametrize(("size", "units"), [("medium", 46), ("large", 90)])
def test_a_larger_force_is_a_corps_of_divisions_and_brigades(size, units):
    start = load_scenario(f"generated:bataille:1:size={size}:kind=meeting").start
    assert len(start.units) == units
    assert max(len(list(start.formations_over(id))) for id in start.units) == 3


def test_a_fork_is_not_shifted_by_draws_from_its_parent():
    fresh, used = Chance("1"), Chance("1")
    used.between(1, 6)
    assert fresh.fork("a").shuffled(range(20)) == used.fork("a").shuffled(range(20))


DIGESTS = {
    "bataille:1:size=small:kind=crossing": "e70ef87eb9bb52d9",
    "bataille:2:size=small": "735148442db774a6",
    "aldina:1:size=small:kind=rearguard": "a74c6776a2d1cb08",
    "riksvergen:1:size=small:kind=attack": "8d0657453f5ad698",
}


@pytest.mark.parametrize("spec", DIGESTS)
def test_a_seed_gives_the_same_battle_until_the_version_is_raised(spec):
    document = orjson.dumps(load_scenario(f"generated:{spec}").document)
    assert (VERSION, sha256(document).hexdigest()[:16]) == (1, DIGESTS[spec])


@pytest.mark.parametrize("size", ["small", "medium", "large"])
@pytest.mark.parametrize("kind", Kind)
def test_in_the_second_edition_all_start_in_command_and_each_side_has_light_infantry(kind, size):
    scenario = load_scenario(f"generated:bataille:5:size={size}:kind={kind}", edition=2)
    for side in describe(scenario)["sides"]:
        assert side["out_of_command"] == []
        assert any(unit.light for unit in scenario.start.units_of(side["name"]))


def test_a_second_edition_defender_is_drawn_up_in_the_same_country():
    spec = "generated:bataille:3:size=large:kind=attack"
    first, scenario = load_scenario(spec), load_scenario(spec, edition=2)
    assert first.document["map"] == scenario.document["map"]
    assert "--edition 2" in scenario.notes
    state, defender = scenario.start, scenario.side_names[1]
    units = state.occupied(defender)
    assert {unit.formation for unit in units.values()} >= {"line", "open", "unlimbered"}
    beside = [sum(near in units for near in state.board.neighbours[at]) for at in units]
    assert sum(count > 2 for count in beside) < len(beside) / 3
    assert any(c.bonuses.artillery for c in state.commanders.values() if c.side == defender)
