import pytest

from client_protocol.scenarios import load_scenario, scenario_from_document
from client_protocol.states.beginning import Beginning
from rules.dice import SeededDice
from rules.display.picture import picture
from rules.errors import ScenarioError
from rules.match import Match


def mustered(scenario, side):
    return sum(unit.mustered for unit in scenario.start.units_of(side))


def with_handicap(whole, **handicap):
    return scenario_from_document({**whole.document, "handicap": handicap})


@pytest.mark.parametrize("rules", ["bataille", "aldina", "riksvergen"])
def test_one_army_brings_its_share_and_a_record_keeps_it(rules):
    whole = load_scenario(f"generated:{rules}:1")
    weak, other = whole.sides
    scenario = with_handicap(whole, side=weak.name, strength=70)
    kept = Beginning.of(scenario)
    assert kept.start is not None
    for each in (scenario, kept.open()):
        assert abs(mustered(each, weak.name) - 0.7 * mustered(whole, weak.name)) <= 0.51
        assert list(each.start.units_of(other.name)) == list(whole.start.units_of(other.name))
        assert each.title == f"{whole.title} ({weak.title} at 70%)"
        assert each.summary.startswith(f"Handicap for {weak.title}: 70%")
    assert scenario.start.units.keys() == whole.start.units.keys()


@pytest.mark.parametrize("rules", ["bataille", "aldina", "riksvergen"])
def test_both_sides_have_it_among_the_facts_of_the_battle(rules):
    whole = load_scenario(f"generated:{rules}:1:size=small")
    weak = whole.sides[0]
    match = Match.begin(with_handicap(whole, side=weak.name, strength=70), SeededDice("1"))
    for side in whole.side_names:
        assert dict(picture(match, side)["facts"])["Handicap"] == f"{weak.title} at 70%"
    assert "Handicap" not in dict(picture(Match.begin(whole, SeededDice("1")), weak.name)["facts"])


@pytest.mark.parametrize(
    ("handicap", "said"),
    [
        ({"side": "french", "strength": 20}, "from 50 to 99"),
        ({"side": "frnech", "strength": 80}, "french"),
        ({"side": "french"}, "`strength` is missing"),
    ],
)
def test_a_wrong_handicap_names_its_fault(handicap, said):
    with pytest.raises(ScenarioError, match=said):
        with_handicap(load_scenario("saalfeld"), **handicap)
