"""Quick answers for a game master at a table, registered under `marechal.table_aids`."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen

from rules.dice import Dice


@frozen
class Question:
    """One option of an aid. With no `default` it is required, unless it is `optional`."""

    name: str
    kind: type[int] | type[str] | type[bool]
    help: str
    default: int | str | bool | None = None
    optional: bool = False


@frozen
class Answer:
    values: Mapping[str, Any]
    working: tuple[str, ...]


@frozen
class Aid:
    name: str
    help: str
    questions: tuple[Question, ...]
    answer: Callable[[Mapping[str, Any], Dice], Answer]
    """Raises a MarechalError for a wrong value."""
