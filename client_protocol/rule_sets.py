"""Finding the installed rule sets and the scenarios that come with them."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import entry_points
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rules.errors import MarechalError
from rules.ruleset import RuleSet


class _Installed(Mapping[str, RuleSet[Any]]):
    """Each is imported when it is first used, so that a broken one harms no other."""

    def __init__(self) -> None:
        found = entry_points(group="marechal.rules")
        self._points = {name: found[name] for name in sorted(found.names)}

    def __getitem__(self, name: str) -> RuleSet[Any]:
        point = self._points[name]
        try:
            rules: RuleSet[Any] = point.load()
        except Exception as error:
            raise MarechalError(f"the rule set `{name}` cannot be loaded: {error!r}") from error
        return rules

    def __contains__(self, name: object) -> bool:
        return name in self._points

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
    folders = filter(None, map(package_folder, rule_sets()))
    return {p.stem: p for folder in folders for p in sorted(folder.glob("scenarios/*.toml"))}


def package_folder(name: str) -> Path | None:
    """Where a rule set keeps its files, or None if it is broken.

    One whose entry point names its package is found without being imported.
    """
    try:
        spec = find_spec(entry_points(group="marechal.rules")[name].module)
        for folder in map(Path, (spec and spec.submodule_search_locations) or ()):
            if (folder / "scenarios").is_dir():
                return folder
        return Path(str(files(rule_sets()[name].package)))
    except (ImportError, MarechalError):
        return None
