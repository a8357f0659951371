from random import Random

import pytest

from ai.random_commander import RandomCommander
from client_protocol.patches import Feed, apply_patch
from client_protocol.scenarios import load_scenario
from rules.dice import SeededDice
from rules.match import Match
from rules.state import ALL, PUBLIC


@pytest.mark.parametrize(
    ("name", "fog"), [("saalfeld", False), ("saalfeld", True), ("grimsdal", True)]
)
def test_patches_keep_each_viewer_s_picture_true_through_a_whole_battle(name, fog):
    scenario, random = load_scenario(name, fog), Random(2)
    viewers = (*scenario.side_names, PUBLIC, ALL)
    match = Match.begin(scenario, SeededDice("patches"), viewers=viewers)
    feeds = {viewer: Feed(viewer) for viewer in viewers}
    views = {viewer: feed.view(match) for viewer, feed in feeds.items()}
    while match.result is None and len(match.steps) < 400:
        seat = match.waiting_for[0]
        match.submit(seat, RandomCommander().decide(match.view(seat), random))
        views = {viewer: apply_patch(views[viewer], feeds[viewer].patch(match)) for viewer in views}
        viewer = random.choice(viewers)
        assert views[viewer] == Feed(viewer).view(match.copy())
