"""What a rule set's `generate` starts from: a country, and each side's part in the battle."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from rules.generator.chance import Chance
from rules.generator.country import Country, written
from rules.generator.palette import Palette
from rules.generator.plans import PLANS
from rules.generator.request import VERSION, Kind, Request, Size
from rules.generator.sheet import Sheet
from rules.map.grid import Cell, Grid, cell
from rules.options import FIRST_EDITION
from rules.scenario import FORMAT

EXTENTS = {Size.SMALL: (34, 20), Size.MEDIUM: (40, 26), Size.LARGE: (48, 34)}
"""Cells from one side's edge to the other's, and from flank to flank. At least 12 and 10."""
_LOOKS = 6


class Group(StrEnum):
    MAIN = "main"
    WING = "wing"
    LATE = "late"


class Battlefield:
    """A side is 0 or 1. Except in a meeting, side 0 attacks and side 1 holds every objective."""

    def __init__(
        self,
        request: Request,
        grid: Grid,
        palette: Palette,
        turns: int,
        extents: Mapping[Size, tuple[int, int]] = EXTENTS,
    ) -> None:
        chance = Chance(f"{request.seed}/{request.size}")
        self.request, self.turns = request, turns
        self.kind = request.kind or chance.fork("kind").pick(list(Kind))
        self.chance = chance.fork(f"{self.kind}/forces")
        """For the rule set's own choices."""
        self._plan = PLANS[self.kind]
        drawing = chance.fork(f"{self.kind}/country")
        self._sheet = Sheet(grid, *extents[request.size], drawing)
        self._country = Country(self._sheet, self._plan, palette, drawing)
        self._names = [self._country.names[site] for site in self._country.sites]
        self._free = dict.fromkeys(self._sheet.cells, True)
        self._firm = [self._country.firm_ground(side) for side in (0, 1)]

    def strength(self, side: int, group: Group, ordinary: int) -> int:
        """A group's part, at least 1, of a force of which `ordinary` would be an even match."""
        share = self._plan.parts[side].shares[list(Group).index(group)]
        return max(1, (ordinary * share + 50) // 100)

    def defends(self, side: int) -> bool:
        """Whether a side starts drawn up on the objectives."""
        return side == 1 and self.kind is not Kind.MEETING

    def place(self, side: int, group: Group, along: int = 0, back: int = 0) -> list[int]:
        """An `at` for a unit of the main body or the wing. No cell is given twice.

        It is the firm ground nearest to a point `along` cells to one side of the group's centre
        and `back` cells behind it.
        """
        at = self._free_cell(side, group, along, back)
        self._free[at] = False
        return written(at)

    def within(self, side: int, at: list[int], centre: list[int], reach: int) -> list[int]:
        """`at`, or if that is beyond `reach` of `centre`, the nearest free cell that is not."""
        sheet, here, middle = self._sheet, cell(*at), cell(*centre)
        if sheet.grid.distance(here, middle) <= reach:
            return at
        free = [near for near in self._firm[side] if self._free[near]]
        close = [near for near in free if sheet.grid.distance(near, middle) <= reach]
        found = sheet.nearest(here, close) if close else sheet.nearest(middle, free)
        self._free[here], self._free[found] = True, False
        return written(found)

    def field_of_fire(self, side: int, group: Group, along: int, back: int) -> int:
        """How many of the cells ahead are in plain view from the one that `place` would give."""
        sheet, country, at = self._sheet, self._country, self._free_cell(side, group, along, back)
        (deep, across), seen = sheet.position(at), set()
        for lane in (-1, 0, 1):
            for step in range(1, _LOOKS + 1):
                there = sheet.at(deep + (-step if side else step), across + lane * step // 2)
                if country.screens(there) or country.height[there] > country.height[at]:
                    break
                seen.add(there)
        return len(seen)

    def _free_cell(self, side: int, group: Group, along: int, back: int) -> Cell:
        sheet, part = self._sheet, self._plan.parts[side]
        centre = sheet.spot(part.wing if group is Group.WING else part.main)
        if self.defends(side):
            centre = self._country.sites[part.site if group is Group.WING else 0]
        deep, across = sheet.position(centre)
        wanted = sheet.at(deep + (back if side else -back), across + along)
        return sheet.nearest(wanted, (at for at in self._firm[side] if self._free[at]))

    def mission(self, side: int) -> dict[str, Any]:
        """The `mission` of a side's wing."""
        part = self._plan.parts[side]
        return {"purpose": part.purpose, "place": self._names[part.site]}

    def arrival(self, side: int) -> dict[str, Any]:
        """The `arrives` and `entry` of a side's late arrivals."""
        turn = 1 + max(1, self.turns * self._plan.parts[side].late_after // 100)
        return {"arrives": turn, "entry": written(self._country.late_entries[side])}

    def orders(self, side: int, group: Group) -> dict[str, Any]:
        """The keys of the formation that leads a group: the wing's mission, or a late arrival."""
        if group is Group.WING:
            return {"mission": self.mission(side)}
        return self.arrival(side) if group is Group.LATE else {}

    def document(
        self, rules: str, sides: Sequence[Mapping[str, Any]], revision: int = 0
    ) -> dict[str, Any]:
        """The scenario. Each of `sides` has a `name` and forces, and may replace any other key.

        A rule set raises `revision` when it changes the forces that a seed gives.
        """
        version = f"{VERSION}.{revision}" if revision else VERSION
        plan, request = self._plan, self.request
        spec = f"generated:{rules}:{request.seed}:size={request.size}:kind={self.kind}"
        edition = {} if request.edition == FIRST_EDITION else {"edition": request.edition}
        spec += f" --edition {request.edition}" if edition else ""
        return {
            "format": FORMAT,
            "rules": rules,
            **edition,
            "title": plan.title.format(*self._names),
            "summary": plan.summary.format(*self._names),
            "notes": f"An imaginary battle: {spec} (generator {version}).",
            "turns": self.turns,
            "map": self._country.table(),
            "objectives": [
                {"name": name, "at": name, "points": site.points}
                | ({} if site.held_by is None else {"held_by": sides[site.held_by]["name"]})
                for name, site in zip(self._names, plan.sites, strict=True)
            ],
            "sides": [
                {"name": given["name"], **self._side(side), **given}
                for side, given in enumerate(sides)
            ],
        }

    def _side(self, side: int) -> dict[str, Any]:
        sheet, entry = self._sheet, self._country.entries[side]
        deep, across = sheet.position(entry)
        exits = [sheet.at(deep, across + step) for step in (-1, 0, 1)]
        exits.append(self._country.late_entries[side])
        briefing = self._plan.parts[side].briefing.format(
            *self._names, home=sheet.home(side), enemy=sheet.home(1 - side)
        )
        return {
            "briefing": f"{briefing} More troops arrive in turn {self.arrival(side)['arrives']}.",
            "entry": written(entry),
            "exits": [written(at) for at in dict.fromkeys(exits)],
        }
