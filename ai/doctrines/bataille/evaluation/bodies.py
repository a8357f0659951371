"""The formations that take a task as a whole."""

from collections.abc import Callable, Sequence
from functools import cached_property

from attrs import frozen

from rules.bataille.mechanics.rows import middle
from rules.bataille.state import Battle
from rules.bataille.units import ROUTED, SPENT, Unit, Wear
from rules.map.grid import HEXES, Cell
from rules.view import View

_HEADQUARTERS = ("army", "corps")


@frozen(slots=False, eq=False)
class Body:
    """A formation that takes a task as a whole: a division, or a brigade outside any."""

    post: str
    brigades: dict[str, list[Unit]]
    """The units on the map of each commander in it."""

    @cached_property
    def units(self) -> list[Unit]:
        return [unit for units in self.brigades.values() for unit in units]

    @cached_property
    def foot(self) -> list[Unit]:
        return [unit for unit in self.units if unit.is_infantry and unit.morale is not ROUTED]

    @property
    def wavers(self) -> bool:
        return any(unit.wear is not Wear.FRESH for unit in self.foot)

    @cached_property
    def centre(self) -> Cell:
        """Where the middlemost of its steady troops stands."""
        steady = [unit for unit in self.foot if unit.wear is not SPENT] or self.foot
        steady = steady or [unit for unit in self.units if unit.morale is not ROUTED] or self.units
        cells = [unit.at for unit in steady if unit.at is not None]
        mean = middle(cells)
        return min(cells, key=lambda at: (HEXES.distance(at, mean), at))


def bodies_of(view: View[Battle]) -> list[Body]:
    """Those that a seat commands."""
    chief = view.state.staffs[view.side].chief
    tops = view.seat.formations or ([chief] if chief else [])
    found = [body for post in tops for body in _bodies_under(view.state, post, view.commands)]
    return _with_reserve_guns(view.state, found)


def _bodies_under(known: Battle, post: str, commands: Callable[[str], bool]) -> list[Body]:
    """A headquarters' own troops are one body. So is one that is independent, or yet to join."""
    staff = known.staffs[known.posts[post].side]
    apart = {*staff.missions, *staff.joining}
    is_headquarters = known.posts[post].level in _HEADQUARTERS
    own: dict[str, list[Unit]] = {post: []}
    found = []
    for subject in known.directly_under(post):
        if subject not in known.posts:
            unit = known.units[subject]
            own[post] += [unit] * (unit.at is not None and commands(subject))
            continue
        for body in _bodies_under(known, subject, commands):
            if is_headquarters or body.post in apart or body.post != subject:
                found.append(body)
            else:
                own |= body.brigades
    own = {leader: units for leader, units in own.items() if units}
    return [*found, Body(post, own)] if own else found


def _with_reserve_guns(known: Battle, bodies: list[Body]) -> list[Body]:
    """Batteries that belong to no division take their place in the nearest one's line."""
    missions = {post for staff in known.staffs.values() for post in staff.missions}
    troops = [body for body in bodies if body.foot]
    merged = {body.post: body for body in bodies}
    for body in bodies:
        free = body.post not in missions and not known.standing(body.units[0]).joining
        if troops and free and all(unit.is_guns for unit in body.units):
            host = merged[
                min(troops, key=lambda other: HEXES.distance(other.centre, body.centre)).post
            ]
            merged[host.post] = Body(host.post, host.brigades | merged.pop(body.post).brigades)
    return list(merged.values())


def bodies_at(view: View[Battle], posts: Sequence[str]) -> list[Body]:
    """Each post's troops, but for those under another of the posts, or delegated."""
    known, found = view.state, []

    def counts(unit: Unit) -> bool:
        # In the saddle a general directs troops that other seats move.
        return unit.at is not None and (known.scenario.saddle or view.commands(unit.id))

    for post in posts:
        brigades, leaders = {}, [post]
        for leader in leaders:
            under = known.directly_under(leader)
            leaders += [id for id in under if id in known.posts and id not in posts]
            units = [known.units[id] for id in under if id not in known.posts]
            if units := list(filter(counts, units)):
                brigades[leader] = units
        found += [Body(post, brigades)] * bool(brigades)
    return found
