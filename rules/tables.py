"""Tables of numbers that a scenario may override.

A table is a frozen attrs class of ints, bools, tuples of ints, dicts and other tables.
"""

from typing import Any, TypeVar

import attrs

from rules import limits
from rules.section import Section, whole

T = TypeVar("T")
_ANY_NUMBER = (-limits.TABLE_NUMBER, limits.TABLE_NUMBER)


def bounded(default: T, low: int, high: int = limits.TABLE_NUMBER) -> T:
    """A table's field whose numbers must stay from `low` to `high`."""
    found: T = attrs.field(default=default, metadata={"bounds": (low, high)})
    return found


def override(table: T, section: Section, bounds: tuple[int, int] = _ANY_NUMBER) -> T:
    """`table` with the values that `section` gives in place of its own."""
    result: Any
    if isinstance(table, dict):
        result = {key: _value(old, section, key, bounds) for key, old in table.items()}
    else:
        kind: Any = type(table)
        result = kind(
            **{
                f.name: _value(
                    getattr(table, f.name), section, f.name, f.metadata.get("bounds", bounds)
                )
                for f in attrs.fields(kind)
            }
        )
    changed: T = result
    return changed


def as_document(table: Any) -> Any:
    """Every number of a table, in the form that `override` reads."""
    if attrs.has(type(table)):
        table = attrs.asdict(table, recurse=False)
    if isinstance(table, dict):
        return {str(key): as_document(value) for key, value in table.items()}
    return list(table) if isinstance(table, tuple) else table


def _value(old: Any, section: Section, key: str, bounds: tuple[int, int]) -> Any:
    if not section.has(key):
        return old
    if isinstance(old, bool):
        return section.flag(key, old)
    if isinstance(old, int):
        return section.integer(key, *bounds, old)
    if not isinstance(old, tuple):
        return override(old, section.table(key), bounds)
    low, high = bounds
    new = [whole(number) for number in section.items(key)]
    if len(new) == len(old) and all(n is not None and low <= n <= high for n in new):
        return tuple(new)
    section.problem(key, f"`{key}` must be {len(old)} whole numbers from {low} to {high}")
    return old
