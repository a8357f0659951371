"""Each script on a tiny input. What it writes must be what the commanders read."""

import json

import numpy as np
import pytest

from ai.doctrine import Character, doctrine_for
from ai.doctrines.aldina.evaluation.features import describe
from ai.doctrines.aldina.evaluation.outlook import Network
from ai.doctrines.aldina.evaluation.sketch import Geography, Sketch
from ai.ladder import character_from_file
from ai.models.files import read_model
from tests.rules.bataille.position import position
from training import fit_aldina, fit_bataille, fit_riksvergen, tune


def shapes(model):
    """Of each part: a matrix's size, or the names of its weights."""
    return {name: set(p) if isinstance(p, dict) else np.shape(p) for name, p in model.items()}


def fitted(script, arguments, folder):
    script.main([*arguments, "--out", str(folder / "model.json")])
    return shapes(json.loads((folder / "model.json").read_text()))


def shipped(rules, name):
    return shapes(read_model(f"ai.doctrines.{rules}.evaluation", name))


@pytest.mark.parametrize(("edition", "suffix"), [("1", ""), ("2", "_facing")])
def test_bataille_s_models_are_fitted_in_the_shipped_form(edition, suffix, tmp_path):
    games = str(tmp_path / "games.json")
    fit_bataille.main(["play", "6", "7", "--games", "2", "--edition", edition, "--out", games])
    danger, outlook = (fitted(fit_bataille, [n, games], tmp_path) for n in ("danger", "outlook"))
    assert danger == shipped("bataille", "danger" + suffix)
    assert outlook["terms"] == shipped("bataille", "outlook" + suffix)["terms"]
    assert "hit_good" in outlook["luck"]


def test_a_training_game_goes_on_after_a_charge_between_battalions_hidden_in_woods():
    drawing, terrain = ".B.\n.a.\n...\n...\nyxz\n.R.", "~.~\n~.~\n~.~\n~.~\nw.w\n~.~"
    pieces = {"a": {"arm": "light-cavalry"}, "x": {"arm": "foot-guns", "formation": "limbered"}}
    battle = position(
        drawing, "B > a", "R > x y z", terrain=terrain, edition=2, fog=True, turns=2, **pieces
    )
    game = fit_bataille.play(battle.match.scenario, "1", [Character(), Character()])
    assert [sign for sign, _, _ in game.positions[:2]] == [1, -1]


def test_riksvergen_s_outlook_is_fitted_in_the_shipped_form(tmp_path):
    assert fitted(fit_riksvergen, ["--games", "1"], tmp_path) == shipped("riksvergen", "outlook")


def test_aldina_s_outlook_is_fitted_in_the_shipped_form(tmp_path):
    arguments = ["--generations", "2", "--games", "1", "--epochs", "1", "--budget", "10"]
    assert fitted(fit_aldina, arguments, tmp_path) == shipped("aldina", "outlook")


def test_the_network_that_is_trained_is_the_one_that_plays():
    positions, result = fit_aldina.play(1, None, 1)
    model = read_model("ai.doctrines.aldina.evaluation", "outlook")
    geography = Geography(positions[0].routes(), positions[0].scenario.objectives)
    sketches = (Sketch(s.known_to(s.active[0]), s.active[0], geography) for s in positions)
    network = Network(model)
    in_play = [network(*describe(sketch)) for sketch in sketches]

    lessons = fit_aldina.Lessons([fit_aldina.digest(positions, result)])
    layers = {name: np.array(matrix) for name, matrix in model.items()}
    in_training = np.tanh(lessons.leads(layers, np.arange(len(positions))))
    assert in_training == pytest.approx(in_play, abs=0.01)


def test_tuning_writes_a_character_with_other_weights(tmp_path):
    tune.main(["aldina", "--pairs", "2", "--battles", "1", "--out", str(tmp_path / "tuned.toml")])
    weights = character_from_file(tmp_path / "tuned.toml").character.weights
    assert weights.keys() == doctrine_for("aldina").weights.keys()
    assert weights != doctrine_for("aldina").weights


@pytest.mark.parametrize(
    ("script", "arguments", "cause"),
    [
        (fit_riksvergen, "--games 0 --out x", "`0` is not a whole number above 0"),
        (fit_aldina, "--out nowhere/x", "`nowhere/x` is not a file in a folder that exists"),
        (fit_bataille, "play 5 5 --out x", "FIRST must be below STOP"),
        (fit_bataille, "danger missing.json --out x", "missing.json: No such file"),
        (tune, "chess --out x", "no doctrine for `chess`"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(script, arguments, cause, capsys):
    with pytest.raises(SystemExit):
        script.main(arguments.split())
    assert cause in capsys.readouterr().err
