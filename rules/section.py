"""Reading one table of a scenario: forgiving of spelling, strict about meaning."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from enum import StrEnum
from typing import Any, TypeVar

from rules import limits
from rules.board import Board
from rules.errors import Problem, ScenarioError
from rules.grid import Cell, cell

E = TypeVar("E", bound=StrEnum)
Path = tuple[str | int, ...]

_SPELLINGS = {"armor": "armour", "color": "colour", "defense": "defence", "center": "centre"}


def keyword(text: str) -> str:
    """The form in which keys and keywords are compared: no case, spaces, dashes or underscores."""
    words = re.split(r"[\s_\-]+", unicodedata.normalize("NFKC", text).casefold())
    return "".join(_SPELLINGS.get(word, word) for word in words)


def unknown(what: str, word: str, choices: Iterable[str]) -> str:
    """The message for a word that is none of `choices`, with the likeliest as a suggestion."""
    word = word[: limits.NAME]
    known = {keyword(choice): choice for choice in choices}
    close = get_close_matches(keyword(word), known, n=1)
    if close:
        return f"unknown {what} `{word}`; did you mean `{known[close[0]]}`?"
    listed = ", ".join(f"`{choice}`" for choice in list(known.values())[:20])
    return f"unknown {what} `{word}`" + (f"; expected one of {listed}" if listed else "")


class Section:
    """A table being read. A bad value is noted and stood in for, so that all are found at once.

    A key with no default is required.
    """

    def __init__(
        self, data: Mapping[str, Any], path: Path = (), parent: "Section | None" = None
    ) -> None:
        self.path = path
        self.problems: list[Problem] = parent.problems if parent else []
        self._all: list[Section] = parent._all if parent else []
        self._all.append(self)
        self._data = data
        self._written: dict[str, str] = {}
        self._asked: dict[str, str] = {}
        self._children: dict[str, list[Section]] = {}
        for key in data:
            if self._written.setdefault(keyword(key), key) != key:
                self._note((*path, key), f"`{key}` is given twice, in different spellings")

    def keys(self) -> list[str]:
        return list(self._written.values())

    def has(self, key: str) -> bool:
        self._asked[keyword(key)] = key
        return keyword(key) in self._written

    def raw(self, key: str) -> Any:
        """The value as written, or None."""
        return self._data[self._written[keyword(key)]] if self.has(key) else None

    def problem(self, key: str | None, message: str, row: int = 0) -> None:
        written = None if key is None else self._written.get(keyword(key))
        self._note(self.path if written is None else (*self.path, written), message, row)

    def text(self, key: str, default: str | None = None, limit: int = limits.NAME) -> str:
        value = self._value(key, default, str, "text in quotes")
        if value is None:
            return default or ""
        if len(value) > limit:
            self.problem(key, f"`{key}` has {len(value)} characters; the limit is {limit}")
        if default is None and not value.strip():
            self.problem(key, f"`{key}` is empty")
        lines = unicodedata.normalize("NFC", value[:limit]).strip().splitlines()
        return "\n".join(line.strip() for line in lines)

    def integer(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value: int | None = self._value(key, default, int, "a whole number")
        if value is not None and not low <= value <= high:
            self.problem(key, f"`{key}` must be from {low} to {high}")
            value = None
        return value if value is not None else low if default is None else default

    def flag(self, key: str, default: bool = False) -> bool:
        value: bool | None = self._value(key, default, bool, "true or false")
        return default if value is None else value

    def word(self, key: str, choices: Iterable[str], default: str | None = None) -> str:
        """One of `choices`, in its own spelling."""
        known = {keyword(choice): choice for choice in choices}
        value = self._value(key, default, str, "a word in quotes")
        if value is not None and keyword(value) in known:
            return known[keyword(value)]
        if value is not None:
            self.problem(key, unknown(key, value, known.values()))
        return next(iter(known.values()), "") if default is None else default

    def choice(self, key: str, kind: type[E], default: E | None = None) -> E:
        return kind(self.word(key, [member.value for member in kind], default))

    def cell(self, key: str, board: Board, required: bool = False) -> Cell | None:
        """`[column, row]`, or the name of a place."""
        if self.has(key):
            return self.as_cell(key, self.raw(key), board)
        if required:
            self.problem(None, f"`{key}` is missing")
        return None

    def cells(self, key: str, board: Board) -> tuple[Cell, ...]:
        found = (self.as_cell(key, value, board) for value in self.items(key))
        return tuple(at for at in found if at is not None)

    def as_cell(self, key: str, value: Any, board: Board) -> Cell | None:
        if isinstance(value, str):
            for place in board.places:
                if keyword(place.name) == keyword(value):
                    return place.at
            self.problem(key, unknown("place", value, (place.name for place in board.places)))
        elif not isinstance(value, list) or [type(part) for part in value] != [int, int]:
            self.problem(key, f"`{key}` needs [column, row] or the name of a place")
        elif 0 <= value[0] < board.columns and 0 <= value[1] < board.rows:
            return cell(*value)
        else:
            corner = [board.columns - 1, board.rows - 1]
            self.problem(key, f"{value} is off the map, which runs from [0, 0] to {corner}")
        return None

    def items(self, key: str) -> list[Any]:
        values: list[Any] = self._value(key, [], list, "a list") or []
        if len(values) > limits.LIST:
            self.problem(key, f"`{key}` has {len(values)} entries; the limit is {limits.LIST}")
            return []
        return values

    def table(self, key: str) -> "Section":
        """A table under this one, empty if it is not there. Asking again gives the same one."""
        if key not in self._children:
            data = self._value(key, {}, dict, "a table") or {}
            path = (*self.path, self._written.get(keyword(key), key))
            self._children[key] = [Section(data, path, self)]
        return self._children[key][0]

    def tables(self, key: str) -> "list[Section]":
        """A list of tables under this one. Asking again gives the same ones."""
        if key not in self._children:
            self._children[key] = []
            for index, data in enumerate(self.items(key)):
                path = (*self.path, self._written[keyword(key)], index)
                if isinstance(data, dict):
                    self._children[key].append(Section(data, path, self))
                else:
                    self._note(path, f"each entry of `{key}` must be a table")
        return self._children[key]

    def stand_in(self, data: Mapping[str, Any]) -> "Section":
        """A table that a rule set builds from this one, and whose problems point here."""
        return Section(data, self.path, self)

    def finish(self) -> None:
        """Raise every problem of the whole file, among them each key that nobody asked for."""
        for section in self._all:
            for name, written in section._written.items():
                if name not in section._asked:
                    section.problem(written, unknown("key", written, section._asked.values()))
        self.stop_at_problems()

    def stop_at_problems(self) -> None:
        if self.problems:
            raise ScenarioError(list(dict.fromkeys(self.problems)))

    def _value(self, key: str, default: object, kind: type, wanted: str) -> Any:
        if not self.has(key):
            if default is None:
                self.problem(None, f"`{key}` is missing")
            return None
        value = self.raw(key)
        if type(value) is not kind:
            self.problem(key, f"`{key}` must be {wanted}")
            return None
        return value

    def _note(self, path: Path, message: str, row: int = 0) -> None:
        self.problems.append(Problem(path, message, row))
        if len(self.problems) == limits.PROBLEMS:
            raise ScenarioError([*self.problems, Problem((), "too many problems to go on")])
