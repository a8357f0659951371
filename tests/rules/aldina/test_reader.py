import pytest

from rules.errors import ScenarioError
from tests.rules.aldina.position import scenario

CHAMPION = {"name": "Orsk", "skill": 4, "hp": 10}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"a": {"training": "nights"}}, "did you mean `knights`"),
        ({"a": {"oratry": 1}}, "did you mean `oratory`"),
        ({"a": {"men": "many"}}, "`men` must be a whole number"),
        ({"a": {"champion": CHAMPION | {"hp": 201}}}, "`hp` must be from 1 to 200"),
        ({"a": {"champion": {"name": "Orsk"}}}, "`skill` is missing"),
        ({"a": {"characters": ["Pip", "Pip"]}}, "the same name"),
        ({"a": {"characters": [["Pip"]]}}, "must be text"),
        ({"a": {"characters": [str(n) for n in range(21)]}}, "at most 20"),
        ({"weather": "stormy"}, "did you mean `storm`"),
        ({"weather": [{"from": 2, "kind": "storm"}] * 2}, "given twice"),
        ({"modifiers": {"wind": "up"}}, "unknown wind"),
        ({"player_side": "green"}, "unknown player_side"),
        ({"blue": {"supplies": 2}}, "no `bases`"),
        ({"blue": {"bases": [[1, 0]]}}, "cannot be in the river"),
        ({"blue": {"bases": [[0, 0]], "supplies": 4}}, "from 0 to 3"),
        ({"blue": {"magic": {"bonus": 2}}}, "`cost` is missing"),
        ({"blue": {"reinforcements": [{"round": 2, "kind": "knights", "joins": "x"}]}}, "unit `x`"),
        ({"tables": {"charge_cost": 1}}, "unknown key `charge_cost`"),
    ],
)
def test_a_fault_in_a_scenario_is_named(keys, words):
    with pytest.raises(ScenarioError, match=words):
        scenario("a ~ x", **keys)


def test_an_objective_that_only_a_diagonal_step_reaches_is_refused():
    with pytest.raises(ScenarioError, match="can reach"):
        scenario("a x ~\n. ~ @")
