"""The manual's example rule set, installed from outside the package."""

import json
import os
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "skirmish"


def test_an_installed_rule_set_is_listed_played_and_verified(tmp_path):
    # With the build tools already here, pip needs no network.
    flags = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        *flags,
        "--target",
        tmp_path / "site",
        EXAMPLE,
    ]
    subprocess.run(install, check=True)

    def marechal(*arguments):
        command = [Path(sys.executable).with_name("marechal"), *arguments]
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        done = subprocess.run(
            command, env=environment, cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    listed = {entry["name"]: entry for entry in json.loads(marechal("scenarios", "--json"))}
    assert listed["scuffle"]["sides"] == ["west", "east"]
    arena = ["--scenario", "scuffle", "--games", "4", "--workers", "1", "--out", "run", "--json"]
    run = json.loads(marechal("arena", "random", "random", *arena))
    assert (run["games"], run["faults"]) == (4, 0)
    assert "holds" in marechal("replay", min((tmp_path / "run" / "games").iterdir()), "--verify")
