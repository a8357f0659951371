"""Loading a scenario by its name, its path or its text."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import orjson

from client_protocol.rule_sets import bundled_scenarios, rule_sets
from rules.errors import MarechalError
from rules.scenario import Scenario
from rules.scenario_reader import read_scenario
from rules.section import keyword, unknown


def load_scenario(spec: str, *, fog: bool | None = None) -> Scenario:
    """A bundled name or a path. Never pass it what a client sent."""
    path = bundled_scenarios().get(spec, Path(spec))
    if not path.is_file():
        raise MarechalError(unknown("scenario", spec, bundled_scenarios()))
    return scenario_from_text(path.read_text(encoding="utf-8"), fog=fog)


def scenario_from_text(text: str, *, fog: bool | None = None) -> Scenario:
    return scenario_from_document(tomllib.loads(text), fog=fog)


def scenario_from_document(document: Mapping[str, Any], *, fog: bool | None = None) -> Scenario:
    """Equal documents give the same object, so that their matches share one map."""
    if fog is not None:
        document = {key: v for key, v in document.items() if keyword(key) != "fog"} | {"fog": fog}
    return _shared(orjson.dumps(document))


@lru_cache(maxsize=8)
def _shared(document: bytes) -> Scenario:
    return read_scenario(orjson.loads(document), rule_sets())
