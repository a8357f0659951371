"""Reading both sides' orders of battle from a scenario."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, Generic, TypeVar

from attrs import Factory, define, fields, frozen

from rules import limits
from rules.command.model import Bonuses, Commander, Joining, Mission, Post, Purpose, Staff
from rules.command.tables import RANGES, STAFF_OFFICERS, Ranges
from rules.errors import ScenarioError
from rules.grid import Cell, spell
from rules.pieces import Piece, Status
from rules.scenario import Scenario, Side
from rules.section import Section, keyword, unknown

U = TypeVar("U", bound=Piece)

_BONUS = 10
_MOST_STAFF = 5


def slug(name: str) -> str:
    """An id made of a name: lower case, with dashes between its words."""
    return (
        "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).casefold())) or "piece"
    )


@frozen
class Conventions(Generic[U]):
    """What a rule set adds to the common way of writing an order of battle."""

    read_unit: Callable[[Section, dict[str, Any]], U]
    """Makes a unit of its table and of the keyword arguments that every Piece takes."""
    command: bool
    commanders_ride: bool = True
    levels: Mapping[str, str] = Factory(dict)
    """Its own levels, each with the row of C1 that it uses unless the scenario says otherwise."""
    expand: Callable[[Section], Sequence[Section]] = lambda formation: [formation]
    """Turns one formation's table into several, with `Section.stand_in`."""
    is_light_cavalry: Callable[[Sequence[U]], bool] = lambda units: False
    can_stand: Callable[[U, Cell], bool] = lambda unit, at: True


@define
class Forces(Generic[U]):
    units: dict[str, U] = Factory(dict)
    commanders: dict[str, Commander] = Factory(dict)
    posts: dict[str, Post] = Factory(dict)
    staffs: dict[str, Staff] = Factory(dict)
    sections: dict[str, Section] = Factory(dict)
    """The table of each unit and commander, from which a rule set may read more."""

    def as_arguments(self) -> dict[str, Any]:
        """For the constructor of a CommandState."""
        return {n: getattr(self, n) for n in ("units", "commanders", "posts", "staffs")}


def read_forces(root: Section, scenario: Scenario, conventions: Conventions[U]) -> Forces[U]:
    forces = Forces[U]()
    levels = _levels(root.table("levels"), conventions.levels)
    taken: dict[Cell, str] = {}
    for side, section in zip(scenario.sides, root.tables("sides"), strict=True):
        _SideReader(scenario, conventions, forces, levels, taken, side, section).read()
    return forces


def _levels(section: Section, usual: Mapping[str, str]) -> dict[str, tuple[Ranges, int]]:
    """Each level's ranges, and its usual number of staff officers."""

    def row(name: str) -> tuple[Ranges, int]:
        return RANGES[name], STAFF_OFFICERS.get(name, 1)

    levels = {name: row(usual.get(name, name)) for name in (*usual, *RANGES)}
    for written in section.keys():  # noqa: SIM118
        name = next((level for level in levels if keyword(level) == keyword(written)), written)
        value = section.raw(written)
        if name in RANGES:
            section.problem(
                written, f"the ranges of `{name}` are fixed; give your level a new name"
            )
        elif isinstance(value, str):
            levels[name] = row(section.word(written, RANGES))
        elif isinstance(value, list) and [type(n) is int and n >= 0 for n in value] == [True] * 2:
            levels[name] = (value[0], value[1], value[0], value[1]), 1
        else:
            section.problem(
                written, "a level is a row of the range table or [regular, replacement]"
            )
    return levels


@define
class _SideReader(Generic[U]):
    scenario: Scenario
    conventions: Conventions[U]
    forces: Forces[U]
    levels: Mapping[str, tuple[Ranges, int]]
    taken: dict[Cell, str]
    side: Side
    section: Section
    formations: dict[str, Section] = Factory(dict)
    superiors: dict[str, str] = Factory(dict)
    missions: dict[str, Mission] = Factory(dict)
    joining: dict[str, Joining] = Factory(dict)
    unplaced: list[tuple[str, Cell | None]] = Factory(list)
    nation: str = ""

    def read(self) -> None:
        self.nation = _nation(self.section.text("nation", self.side.name))
        for written in self.section.tables("formations"):
            for formation in self.conventions.expand(written):
                self.formations[self.new_id(formation, "commander")] = formation
        chiefs = self.link()
        entry = self.section.cell("entry", self.scenario.board)
        for post in sorted(self.formations, key=lambda post: len(self.chain(post))):
            self.read_formation(post, entry)
        loose = self.section.tables("units")
        if self.conventions.command and (loose or not self.formations):
            self.section.problem("units", "under the command rules every unit needs a formation")
        for unit in loose:
            self.read_unit(unit, None, 0, entry, None)
        if not any(unit.side == self.side.name for unit in self.forces.units.values()):
            self.section.problem(None, f"`{self.side.name}` has no units")
        self.place_the_rest()
        for post in self.formations:
            self.finish_formation(post)
        for senior in self.section.tables("seniors"):
            self.read_senior(senior)
        chief = chiefs[0] if chiefs else None
        staff = Staff(chief, self.superiors, self.missions, self.joining)
        self.forces.staffs[self.side.name] = staff

    def new_id(self, section: Section, key: str) -> str:
        sections, wanted = self.forces.sections, section.text("id", "")
        if wanted in sections:
            section.problem("id", f"another piece has the id `{wanted}`")
        if len(sections) == limits.PIECES:
            section.problem(None, f"a scenario has at most {limits.PIECES} pieces")
            raise ScenarioError(section.problems)
        id = self.unused(wanted or slug(section.text(key)))
        sections[id] = section
        return id

    def unused(self, stem: str) -> str:
        ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        forces = self.forces
        return next(id for id in ids if id not in forces.sections and id not in forces.commanders)

    def lookup(self, section: Section, key: str, names: Mapping[str, str], what: str) -> str | None:
        """The id that a key refers to, by id or by name."""
        written = section.text(key, "")
        if not written or written in names:
            return written or None
        wanted = keyword(written)
        found = [id for id, name in names.items() if wanted == keyword(name)]
        found = found or [id for id in names if wanted == keyword(id)]
        if len(found) > 1:
            section.problem(key, f"more than one {what} is `{written}`; give one an `id`")
        elif not found:
            section.problem(key, unknown(what, written, names.values()))
        return found[0] if found else None

    def commander_names(self) -> dict[str, str]:
        return {id: section.text("commander") for id, section in self.formations.items()}

    def chain(self, post: str) -> list[str]:
        posts = [post]
        while posts[-1] in self.superiors:
            posts.append(self.superiors[posts[-1]])
        return posts

    def link(self) -> list[str]:
        """Read each `under`, and return the formations that have none."""
        names = self.commander_names()
        for post, section in self.formations.items():
            above = self.lookup(section, "under", names, "commander")
            if above is not None and post in (loop := self.chain(above)):
                cycle = " > ".join(names[id] for id in (post, *reversed(loop)))
                section.problem("under", f"the chain of command is a cycle: {cycle}")
            elif above is not None:
                self.superiors[post] = above
        for post, section in self.formations.items():
            if len(self.chain(post)) == limits.COMMAND_LEVELS + 1:
                section.problem("under", f"the limit is {limits.COMMAND_LEVELS} levels of command")
                raise ScenarioError(section.problems)
        chiefs = [
            post for post, section in self.formations.items() if not section.text("under", "")
        ]
        for post in chiefs[1:] if self.conventions.command else ():
            message = f"`under` is missing: {names[chiefs[0]]} is already commander-in-chief"
            self.formations[post].problem(None, message)
        return chiefs

    def arrival(
        self, section: Section, subject: str, post: str | None, usual: int, entry: Cell | None
    ) -> dict[str, Any]:
        """Where and when a piece comes on. It follows its formation unless it says otherwise."""
        at = section.cell("at", self.scenario.board)
        arrives = section.integer("arrives", 0, self.scenario.turns, usual if at is None else 0)
        own_entry = section.cell("entry", self.scenario.board)
        entry = entry if own_entry is None else own_entry
        if arrives and at is not None:
            section.problem("at", "a piece that `arrives` later has an `entry`, and no `at`")
        if arrives and entry is None:
            section.problem("arrives", "a reinforcement needs an `entry`")
        for key, where in (("at", at), ("entry", own_entry)):
            if where is not None and not self.scenario.board.terrain[where].passable:
                ground = self.scenario.board.terrain[where].name
                section.problem(key, f"nobody can stand in the {ground} at [{spell(where)}]")
        if post is not None and arrives and arrives != usual and self.conventions.command:
            self.joining[subject] = Joining.REINFORCEMENT
        status = Status.WAITING if arrives else Status.PRESENT
        return {"at": at, "arrives": arrives, "entry": entry, "status": status}

    def read_formation(self, id: str, entry: Cell | None) -> None:
        section, above, board = self.formations[id], self.superiors.get(id), self.scenario.board
        superior = self.forces.commanders[above] if above else None
        name = section.text("commander")
        usual, entry = (superior.arrives, superior.entry) if superior else (0, entry)
        commander = self.forces.commanders[id] = Commander(
            id=id,
            side=self.side.name,
            name=name,
            nation=_nation(section.text("nation", superior.nation if superior else self.nation)),
            home=id,
            post=id,
            bonuses=_bonuses(section),
            **self.arrival(section, id, above, usual, entry),
        )
        if section.has("mission"):
            order = section.table("mission")
            purpose = order.choice("purpose", Purpose)
            place = order.cell("place", board, required=purpose is not Purpose.JOIN)
            if not section.has("under") or not self.conventions.command:
                section.problem("mission", "only a subordinate under the command rules has one")
            self.missions[id] = Mission(purpose, Cell(0) if place is None else place)
            self.joining.pop(id, None)
        for unit in section.tables("units"):
            self.read_unit(unit, id, commander.arrives, commander.entry, commander.at)

    def read_unit(
        self,
        section: Section,
        post: str | None,
        arrives: int,
        entry: Cell | None,
        near: Cell | None,
    ) -> None:
        id = self.new_id(section, "name")
        common = {"id": id, "side": self.side.name, "name": section.text("name")}
        arrival = self.arrival(section, id, post, arrives, entry)
        unit = self.forces.units[id] = self.conventions.read_unit(section, common | arrival)
        if post is not None:
            self.superiors[id] = post
        if unit.at is None:
            if not unit.arrives and not section.has("at"):
                self.unplaced.append((id, near))
        elif unit.at in self.taken:
            section.problem("at", f"{self.taken[unit.at]} already stands at [{spell(unit.at)}]")
        else:
            self.taken[unit.at] = unit.name
            ground = self.scenario.board.terrain[unit.at]
            if ground.passable and not self.conventions.can_stand(unit, unit.at):
                section.problem("at", f"{unit.name} cannot stand in {ground.name}")

    def place_the_rest(self) -> None:
        """A unit with no `at` stands on the free cell nearest to its commander."""
        board, units = self.scenario.board, self.forces.units
        for id, near in self.unplaced:
            above = self.chain(self.superiors[id]) if id in self.superiors else []
            spots = (near, *(self.forces.commanders[post].at for post in above))
            centre = next((at for at in spots if at is not None), None)
            cells = () if centre is None else (at for ring in board.rings(centre) for at in ring)
            for at in cells:
                fits = board.terrain[at].passable and self.conventions.can_stand(units[id], at)
                if at not in self.taken and fits:
                    units[id], self.taken[at] = units[id].but(at=at), units[id].name
                    break
            else:
                self.forces.sections[id].problem(None, "`at` is missing, here or on its formation")

    def finish_formation(self, id: str) -> None:
        section, forces = self.formations[id], self.forces
        commander = forces.commanders[id]
        troops = [
            forces.units[subject]
            for subject in self.superiors
            if subject in forces.units and id in self.chain(subject)
        ]
        if self.conventions.commanders_ride:
            commander = self.mount(commander, section, troops)
        elif commander.at is None and not commander.arrives:
            commander = commander.but(at=next((u.at for u in troops if u.at is not None), None))
            if commander.at is None and not section.has("at"):
                section.problem(None, "`at` is missing")
        forces.commanders[id] = commander
        level = section.word("level", self.levels)
        ranges, officers = self.levels[level]
        name = section.text("name", f"{commander.name}'s {level}")
        light = level not in ("army", "corps") and self.conventions.is_light_cavalry(troops)
        forces.posts[id] = Post(
            id, self.side.name, name, level, ranges, self.entry_of(commander), light
        )
        if self.conventions.command:
            self.read_staff(commander, section, officers)

    def mount(self, commander: Commander, section: Section, troops: Sequence[U]) -> Commander:
        units = self.forces.units
        host = None
        if section.has("rides_with"):
            names = {id: unit.name for id, unit in units.items() if unit.side == self.side.name}
            host = self.lookup(section, "rides_with", names, "unit")
        elif troops:
            host = next((unit for unit in troops if unit.at == commander.at), troops[0]).id
        else:
            section.problem(None, f"{commander.name} has no unit to ride with")
        if host is None:
            return commander
        unit = units[host]
        return commander.but(rides_with=host, at=unit.at, status=unit.status, arrives=unit.arrives)

    def entry_of(self, commander: Commander) -> Cell:
        """Its own or inherited entry; else the side's exit, or the edge, nearest to its start."""
        if commander.entry is not None:
            return commander.entry
        board, start = self.scenario.board, commander.at or Cell(0)
        edge = self.side.exits or [at for at in board.edge if board.terrain[at].passable]
        return min(edge, key=lambda at: board.grid.distance(at, start), default=start)

    def read_staff(self, chief: Commander, section: Section, usual: int) -> None:
        if isinstance(section.raw("staff"), list):
            named = section.tables("staff")
            if len(named) > _MOST_STAFF:
                section.problem("staff", f"a formation has at most {_MOST_STAFF} staff officers")
            officers = [(officer.text("name"), _bonuses(officer)) for officer in named]
        else:
            roles = ("chief of staff", "aide", "second aide", "third aide", "fourth aide")
            number = section.integer("staff", 0, _MOST_STAFF, usual)
            officers = [(f"{chief.name}'s {role}", Bonuses()) for role in roles[:number]]
        for name, bonuses in officers[:_MOST_STAFF]:
            id = self.unused(f"{chief.id}-staff")
            self.forces.commanders[id] = Commander(
                id=id,
                side=chief.side,
                name=name,
                status=Status.WAITING,
                nation=chief.nation,
                home=chief.id,
                bonuses=bonuses,
                is_staff=True,
            )

    def read_senior(self, section: Section) -> None:
        id = self.new_id(section, "commander")
        post = self.lookup(section, "takes_over", self.commander_names(), "commander")
        arrives = section.integer("arrives", 1, self.scenario.turns)
        entry = section.cell("entry", self.scenario.board)
        nation, bonuses = _nation(section.text("nation", self.nation)), _bonuses(section)
        if not section.text("takes_over") or post is None:
            return
        if not self.conventions.command:
            section.problem(None, "a senior commander takes over only under the command rules")
        self.forces.commanders[id] = Commander(
            id=id,
            side=self.side.name,
            name=section.text("commander"),
            status=Status.WAITING,
            arrives=arrives,
            entry=self.forces.posts[post].entry if entry is None else entry,
            nation=nation,
            home=post,
            claims=post,
            bonuses=bonuses,
        )


def _nation(written: str) -> str:
    return "french" if keyword(written) in ("french", "france") else written.casefold()


def _bonuses(section: Section) -> Bonuses:
    table = section.table("bonuses")
    return Bonuses(*(table.integer(kind.name, -_BONUS, _BONUS, 0) for kind in fields(Bonuses)))
