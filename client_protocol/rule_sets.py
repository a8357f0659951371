"""Finding the installed rule sets and the scenarios that come with them."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import entry_points
from importlib.resources import files
from pathlib import Path
from typing import Any

from rules.ruleset import RuleSet


class _Installed(Mapping[str, RuleSet[Any]]):
    """Each is imported when it is first used, so that a broken one harms no other."""

    def __init__(self) -> None:
        found = entry_points(group="marechal.rules")
        self._points = {name: found[name] for name in sorted(found.names)}

    def __getitem__(self, name: str) -> RuleSet[Any]:
        rules: RuleSet[Any] = self._points[name].load()
        return rules

    def __iter__(self) -> Iterator[str]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)


@cache
def rule_sets() -> Mapping[str, RuleSet[Any]]:
    return _Installed()


@cache
def bundled_scenarios() -> Mapping[str, Path]:
    """The files of every rule set's `scenarios` folder, by name."""
    folders = (Path(str(files(rules.package))) / "scenarios" for rules in rule_sets().values())
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}
