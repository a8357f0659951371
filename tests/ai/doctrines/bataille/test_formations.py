import pytest

from ai.doctrines.bataille.evaluation.estimate import Estimate
from ai.doctrines.bataille.tactics.drill import needs_square
from ai.doctrines.bataille.tactics.reactions import guess_reactions
from ai.game import play_on
from ai.ladder import Cadet, Captain, Steady
from client_protocol.scenarios import load_scenario
from rules.bataille.units import Morale, Wear
from rules.command.delegation import Delegate, Task
from rules.common_orders import END_PHASE
from rules.dice import SeededDice
from rules.map.grid import HEXES, cell
from rules.match import Match
from tests.rules.bataille.position import position

LINE = {"formation": "line"}
HORSE = {"arm": "light-cavalry", "steps": 8}


class Idle:
    def decide(self, view, random):
        return END_PHASE


def field(own, chain, enemy, foes, flag=(30, 8), held_by="red", **more):
    """Pieces are placed by their hexes, on an open plain with one objective."""
    rows = [["."] * 40 for _ in range(17)]
    for id, (column, row) in (own | foes).items():
        rows[row][column] = id
    flags = [{"name": "Flag", "at": list(flag), "points": 30, "held_by": held_by}]
    exits = {"blue": {"exits": [[0, 8]]}, "red": {"exits": [[39, 8]]}}
    drawing = "\n".join(map("".join, rows))
    return position(drawing, chain, enemy, edition=2, **{"objectives": flags} | exits | more)


def play(battle, turns, blue=None):
    wanted, commanders = battle.state.turn + turns, {"blue": blue or Steady(), "red": Idle()}
    play_on(battle.match, commanders, "test", lambda match: match.state.turn >= wanted)
    return battle


def brigade_against_two(column, **more):
    own = {id: (column, 5 + n) for n, id in enumerate("abcdeg")} | {"B": (column - 1, 8)}
    units = {"g": {"arm": "foot-guns"}, "e": {"light": True}, "x": LINE, "y": LINE}
    foes = {"x": (28, 8), "y": (28, 9), "X": (30, 9)}
    return field(own, "B > a b c d e g", "X > x y", foes, **units | more)


def test_a_brigade_marches_in_column_and_keeps_in_command():
    battle = play(brigade_against_two(2), 2)
    assert {battle[id].formation for id in "abcde"} == {"column"}
    assert all(battle.in_command(id) for id in "abcdeg")
    assert min(battle.at(id)[0] for id in "abcde") > 7


def test_it_deploys_with_guns_skirmishers_and_a_second_line_before_it_closes():
    battle = play(brigade_against_two(21), 1)
    first = sorted(battle.at(id) for id in "abcd" if battle[id].formation == "line")
    second = [battle.at(id) for id in "abcd" if battle[id].formation == "column"]
    assert (len(first), len(second), {column for column, _ in first}) == (3, 1, {25})
    assert second[0][0] == 23
    assert (battle["e"].formation, battle.at("e")[0]) == ("open", 26)
    assert not battle.events("melee_fought")


def test_it_softens_the_enemy_and_then_takes_the_place():
    guards = LINE | {"rating": "guard", "steps": 8}
    battle = brigade_against_two(21, x=guards, y=guards)
    battle.match.dice = SeededDice("assault")
    play(battle, 10)
    kinds = [event.type for step in battle.match.steps for event in step.events]
    assert kinds.index("fired") < kinds.index("melee_fought")
    assert battle.match.result.winner == "blue"


def holding(foes, enemy="X > x", **more):
    own = {id: (10, 7 + n) for n, id in enumerate("abc")} | {"B": (9, 8), "d": (8, 8)}
    units = dict.fromkeys("abc", LINE)
    return field(own, "B > a b c d", enemy, foes, (9, 8), "blue", **units | more)


def test_a_line_refuses_the_flank_that_the_enemy_overlaps():
    own = {id: (10, 7 + n) for n, id in enumerate("abc")} | {"B": (9, 8), "d": (8, 8)}
    units = dict.fromkeys("abc", LINE) | {"x": {"steps": 40}}
    foes = {"x": (14, 8), "y": (15, 13)}
    battle = play(field(own, "B > a b c d", "X > x y", foes, (10, 8), "blue", **units), 1)
    assert battle["d"].formation == "line" and battle.at("d") in ((9, 9), (9, 10))


def test_a_line_that_holds_keeps_its_places():
    battle = play(holding({"x": (24, 8)}, x={"steps": 30}), 3)
    assert [battle.at(id) for id in "abc"] == [(10, 7), (10, 8), (10, 9)]


def test_infantry_forms_square_against_horse_but_not_with_enemy_infantry_at_hand():
    horse = {"x": HORSE, "y": {"steps": 30}, "enemy": "X > x y"}
    battle = play(holding({"x": (14, 8), "y": (34, 8)}, **horse), 1)
    assert battle["b"].formation == "square"
    battle = play(holding({"x": (14, 8), "y": (13, 8)}, **horse), 1)
    assert battle["b"].formation == "line"


@pytest.mark.parametrize(
    ("formation", "morale", "charges"), [("line", "disordered", 1), ("square", "good", 0)]
)
def test_cavalry_charges_the_shaken_and_not_a_square(formation, morale, charges):
    own, x = {"a": (10, 8), "B": (9, 8)}, {"formation": formation}
    battle = field(own, "B > a", "X > x", {"x": (16, 8)}, a=HORSE, x=x)
    play(battle.set("x", morale=Morale(morale)), 1)
    assert len(battle.events("charged")) == charges


def test_a_spent_brigade_goes_to_the_rear():
    own = {"a": (20, 7), "b": (20, 8), "c": (17, 8), "d": (17, 9), "D": (16, 8)}
    battle = field(
        own, "D > A C; A > a b; C > c d", "X > x", {"x": (23, 8)}, (19, 8), "blue", x={"steps": 20}
    )
    for id in "ab":
        battle.set(id, steps=3, wear=Wear.SPENT)
    play(battle, 1, Steady(retreats=False))
    assert max(battle.at(id)[0] for id in "ab") < min(battle.at(id)[0] for id in "cd")


def test_a_beaten_army_leaves_the_field_by_a_general_order():
    battle = brigade_against_two(12, x={"steps": 40}, y={"steps": 40})
    for id in "abcde":
        battle.set(id, steps=4)
    play(battle, 5)
    assert battle.events("goal_set")[0].goal.mission.purpose == "withdraw"
    assert {battle[id].status for id in "abcdeg"} == {"left"}


@pytest.mark.parametrize("task", list(Task))
def test_a_delegated_brigade_goes_where_its_task_is(task):
    own = {"a": (20, 7), "b": (20, 8), "c": (20, 9), "B": (19, 8), "D": (14, 8), "d": (14, 9)}
    battle = field(own, "D > B d; B > a b c", "X > x", {"x": (38, 2)}, D={"level": "army"})
    battle.order(Delegate("B", task, place := cell(10, 3)))
    play(battle, 3, Idle())
    assert max(HEXES.distance(battle[id].at, place) for id in "abc") <= 4


@pytest.mark.parametrize("name", ["halle", "quatre-bras"])
def test_the_historical_battles_open_under_fog_with_the_troops_in_command(name):
    match = Match.begin(load_scenario(name, fog=True, edition=2), SeededDice("open"))
    play_on(
        match,
        {side: Steady() for side in match.scenario.side_names},
        "open",
        lambda m: m.state.turn > 3,
    )
    units = [u for u in match.state.units.values() if u.at is not None and u.morale is Morale.GOOD]
    assert sum(match.state.standing(unit).in_command for unit in units) > 0.85 * len(units)


@pytest.mark.parametrize(("task", "fights"), [(Task.ATTACK, True), (Task.MARCH, False)])
def test_a_brigade_on_the_march_leaves_alone_an_enemy_who_is_not_in_its_way(task, fights):
    own = {"a": (20, 7), "b": (20, 8), "h": (20, 10), "B": (19, 8), "D": (14, 8), "d": (14, 9)}
    units = {"D": {"level": "army"}, "h": HORSE, "x": {"steps": 2}}
    battle = field(own, "D > B d; B > a b h", "X > x", {"x": (23, 8)}, **units)
    battle.set("x", morale=Morale.DISORDERED).order(Delegate("B", task, cell(5, 8)))
    play(battle, 1, Idle())
    assert (battle["x"].steps < 2 or battle.at("x") != (23, 8)) == fights


@pytest.mark.parametrize("commander", [Cadet, Captain, Steady])
def test_a_line_that_is_holding_stays_a_line_as_the_enemy_comes_on(commander):
    battle = play(holding({"x": (15, 8)}, x={"steps": 40}), 1, commander())
    assert battle["c"].formation == "line"


def test_a_column_forces_a_bridge_that_horse_is_holding():
    rows = ["........~......", "........~......", "........b......", "........~......"]
    drawing = ["...............", "....B..........", "...cba..x......", "..............."]
    flags = [{"name": "Flag", "at": [12, 2], "points": 30, "held_by": "red"}]
    battle = position(
        "\n".join(drawing), "B > a b c", "X > x", terrain="\n".join(rows),
        edition=2, objectives=flags, x=HORSE | {"steps": 3},
    )  # fmt: skip
    play(battle, 1)
    assert battle.events("melee_fought") or battle.events("gave_ground")


def test_a_disordered_battalion_leaves_the_line():
    battle = holding({"x": (13, 8)}, x={"steps": 40}).set("c", morale=Morale.DISORDERED)
    assert play(battle, 1).at("c")[0] < 10


def test_a_cadet_is_still_in_column_where_steady_has_deployed():
    def lines(commander):
        battle = play(brigade_against_two(21), 1, commander)
        return sum(battle[id].formation == "line" for id in "abcd")

    assert (lines(Steady()), lines(Cadet())) == (3, 0)


def test_a_screen_falls_back_before_it_is_caught():
    own = {"a": (20, 7), "b": (20, 8), "c": (20, 9), "B": (19, 8), "D": (14, 8), "d": (14, 9)}
    battle = field(own, "D > B d; B > a b c", "X > x", {"x": (24, 8)}, D={"level": "army"})
    battle.order(Delegate("B", Task.SCREEN, cell(20, 8)))
    play(battle, 1, Idle())
    assert max(battle.at(id)[0] for id in "abc") <= 18


def test_a_line_that_holds_is_not_drawn_out_by_an_enemy_who_halts_before_it():
    foes = {"x": (13, 8), "y": (34, 8)}
    battle = play(holding(foes, "X > x y", x={"steps": 3}, y={"steps": 40}), 2)
    assert [battle.at(id) for id in "abc"] == [(10, 7), (10, 8), (10, 9)]


def test_a_brigade_that_is_to_join_marches_at_a_column_s_pace():
    late = {"arrives": 2, "entry": [0, 8]}
    units = {"D": {"level": "division"}, "x": {"steps": 40}} | dict.fromkeys("Bab", late)
    own = {"D": (33, 8), "d": (34, 8)}
    battle = field(own, "D > B d; B > a b", "X > x", {"x": (0, 0)}, (34, 8), "blue", **units)
    play(battle, 5, Steady(couriers=False))
    assert min(battle.at(id)[0] for id in "ab") >= 18


def test_horse_beyond_a_river_is_no_reason_to_form_square():
    def wants_square(ground):
        drawing = "B . . . . . . . X\n. a . . . . . x .\n. . . . . . . . ."
        terrain = f"....{ground}....\n" * 3
        battle = position(drawing, "B > a", "X > x", terrain=terrain, edition=2, a=LINE, x=HORSE)
        state = battle.view.state
        return needs_square(Estimate(state, "blue"), state.units["a"], chargers=4)

    assert wants_square(".") and not wants_square("~")


def test_a_steady_line_awaits_an_attack_and_a_column_does_not():
    def gives_ground(formation):
        own, foes = {"a": (10, 7), "b": (10, 8), "c": (10, 9), "B": (9, 8)}, {"x": (13, 8)}
        units = {"a": LINE, "b": {"formation": formation}, "c": LINE}
        state = field(own, "B > a b c", "X > x", foes, **units).state.copy()
        guess_reactions(state, "blue")
        return state.units["b"].gives_ground

    assert (gives_ground("line"), gives_ground("column")) == (False, True)
