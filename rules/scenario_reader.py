"""Reading the parts of a scenario that every rule set shares."""

import re
from collections.abc import Mapping
from typing import Any

from rules import limits
from rules.board import Board
from rules.board_reader import read_board
from rules.errors import ScenarioError
from rules.grid import spell
from rules.routes import FAR, Routes
from rules.ruleset import RuleSet
from rules.scenario import FORMAT, Objective, Scenario, Side
from rules.seats import REFEREE
from rules.section import Section, keyword
from rules.tables import override

_COLOURS = ("#27519c", "#a3302b")
_VISIBILITY = 12


def read_scenario(document: Mapping[str, Any], rule_sets: Mapping[str, RuleSet[Any]]) -> Scenario:
    """The scenario that a parsed file describes, or a ScenarioError with all its problems."""
    root = Section(document)
    version = root.integer("format", 1, 10**6, FORMAT)
    if version > FORMAT:
        root.problem("format", f"format {version} needs a newer Marechal; this one reads {FORMAT}")
    name = root.word("rules", rule_sets)
    root.stop_at_problems()
    rules = rule_sets[name]
    board = read_board(root.table("map"), rules.grid, rules.terrain)
    sides = _sides(root, board)
    scenario = Scenario(
        rules=rules,
        document=document,
        title=root.text("title"),
        summary=root.text("summary", "", limits.PROSE),
        notes=root.text("notes", "", limits.PROSE),
        turns=root.integer("turns", 1, limits.TURNS),
        fog=root.flag("fog"),
        visibility=_visibility(root),
        board=board,
        sides=sides,
        objectives=_objectives(root, board, sides),
        tables=override(rules.tables, root.table("tables")),
    )
    scenario.start = rules.set_up(root, scenario)
    _check_objectives_can_be_reached(root, scenario)
    root.finish()
    return scenario


def _sides(root: Section, board: Board) -> tuple[Side, ...]:
    sections = root.tables("sides")
    if len(sections) != 2:
        root.problem("sides", f"a battle has two `[[sides]]`, not {len(sections)}")
        raise ScenarioError(root.problems)
    sides: list[Side] = []
    for section, usual in zip(sections, _COLOURS, strict=True):
        name = section.text("name")
        if keyword(name) in (REFEREE, *(keyword(side.name) for side in sides)) or "*" in name:
            section.problem("name", f"a side cannot be named `{name}`: it is taken or has a `*`")
            raise ScenarioError(root.problems)
        colour = section.text("colour", usual).lower()
        if not re.fullmatch("#[0-9a-f]{6}", colour):
            section.problem("colour", f'`colour` must look like "{usual}"')
        title = section.text("title", name[:1].upper() + name[1:])
        briefing = section.text("briefing", "", limits.PROSE)
        sides.append(Side(name, title, briefing, colour, section.cells("exits", board)))
    return tuple(sides)


def _visibility(root: Section) -> tuple[tuple[int, int], ...]:
    if not isinstance(root.raw("visibility"), list):
        return ((0, root.integer("visibility", 1, limits.VISIBILITY, _VISIBILITY)),)
    spells = {
        part.integer("from", 1, limits.TURNS): part.integer("distance", 1, limits.VISIBILITY)
        for part in root.tables("visibility")
    }
    return tuple(sorted(({1: _VISIBILITY} | spells).items(), reverse=True))


def _objectives(root: Section, board: Board, sides: tuple[Side, ...]) -> tuple[Objective, ...]:
    sections = root.tables("objectives")
    if len(sections) > limits.OBJECTIVES:
        root.problem("objectives", f"the limit is {limits.OBJECTIVES} objectives")
    found = []
    for section in sections:
        name, at = section.text("name"), section.cell("at", board, required=True)
        points = section.integer("points", 0, limits.TABLE_NUMBER, 1)
        holder = section.word("held_by", (side.name for side in sides), "")
        if at is not None:
            found.append(Objective(name, at, points, holder or None))
    return tuple(found)


def _check_objectives_can_be_reached(root: Section, scenario: Scenario) -> None:
    board, state = scenario.board, scenario.start
    sections = root.tables("objectives")
    if not sections or len(sections) != len(scenario.objectives):
        return
    routes = Routes(board, lambda a, b: 1 if state.can_step(a, b) else None)
    for side in scenario.sides:
        reached: set[int] = set()
        for unit in state.units_of(side.name):
            start = unit.at if unit.at is not None else unit.entry
            if start is not None and start not in reached:
                reached.update(routes.reach(start, FAR - 1).cost)
        for section, objective in zip(sections, scenario.objectives, strict=True):
            if reached and objective.at not in reached:
                where = f"{objective.name} at [{spell(objective.at)}]"
                section.problem("at", f"no unit of `{side.name}` can reach {where}")
