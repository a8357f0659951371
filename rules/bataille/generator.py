"""Generated battles: a French force against a Prussian, Austrian or Russian one."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from attrs import frozen

from rules.command.tables import CommandTables
from rules.generator.battlefield import Battlefield, Group
from rules.generator.palette import GERMAN, Palette
from rules.generator.request import Request, Size
from rules.map.grid import HEXES, Cell, cell, coordinates
from rules.options import FIRST_EDITION

Table = dict[str, Any]

PALETTE = Palette(
    woods="w",
    river="~",
    bridge="b",
    village="v",
    farm="f",
    crops="c",
    marsh="m",
    stream="s",
    tongue=GERMAN,
)
_TURNS = {Size.SMALL: 12, Size.MEDIUM: 16, Size.LARGE: 20}
_UNITS = {Size.SMALL: 11, Size.MEDIUM: 22, Size.LARGE: 45}
_WORTH = {Size.SMALL: 2, Size.MEDIUM: 4, Size.LARGE: 8}
"""Scales the objectives, so that ground counts as much against steps lost at any size."""
_DEFENDERS = 125
"""A defender's units, in per cent of the plan's. His battalions are also larger and steadier,
since the attacker chooses where to be strong."""
_RATINGS = ("line", "veteran", "elite", "guard")
_FRONTS = (0, 4, -4, 2, -2)
"""Where each brigade stands, beside the centre of its division."""
_BRIGADE = 5
"""The most battalions in one. More would not fit within the range of its commander."""


@frozen
class _Army:
    name: str
    colour: str
    generals: str
    foot: str
    light_foot: str
    light_horse: str
    heavy_horse: str


_FRENCH = _Army(
    "french",
    "#27519c",
    "Aubry Bellac Bressac Carel Chastel Darcet Delorme Dorsay Ferrand Garnier Jouvet Lacombe "
    "Lavergne Marchais Montbel Noirot Perrault Renaud Rouvier Sabatier Tessier Valmont Verdet",
    "Line",
    "Light",
    "Chasseurs",
    "Cuirassiers",
)
_ALLIES = (
    _Army(
        "prussian",
        "#3a3a44",
        "Arnswald Bredau Dahlen Eckstedt Falkenau Gersfeld Hollen Itzen Kessow Lindow Marwen "
        "Nordeck Ostau Pritzen Quast Rehden Sellin Tornow Uhlen Varnow Wendorf Zastau Ziesar",
        "Musketeers",
        "Fusiliers",
        "Hussars",
        "Cuirassiers",
    ),
    _Army(
        "austrian",
        "#9a7420",
        "Aichberg Brandau Czerny Dornbach Erlach Felsenau Gallen Haslau Illyes Kaltern Lobenau "
        "Moravec Neuberg Orban Pernau Radvany Sternau Thurnau Ujlak Vesely Waldeg Zellau Zorn",
        "Infantry",
        "Grenz",
        "Uhlans",
        "Dragoons",
    ),
    _Army(
        "russian",
        "#2f6b3c",
        "Arsenev Belkin Chernov Danilov Efimov Frolov Gromov Ilyin Karelin Lanskoy Melnikov "
        "Nazarov Ozerov Panin Rudnev Sokolov Tarasov Uvarin Voronin Yelagin Zimin Zubarev Zhdan",
        "Musketeers",
        "Jagers",
        "Hussars",
        "Dragoons",
    ),
)


def generate(request: Request) -> dict[str, Any]:
    field = Battlefield(request, HEXES, PALETTE, _TURNS[request.size])
    armies = field.chance.shuffled([_FRENCH, field.chance.pick(_ALLIES)])
    muster = _Muster if request.edition == FIRST_EDITION else _MusterInLines
    sides = [muster(field, side, army).table() for side, army in enumerate(armies)]
    document, worth = field.document("bataille", sides), _WORTH[request.size]
    for objective in document["objectives"]:
        objective["points"] *= worth
    return document | {"start": f"{field.chance.between(7, 12):02}:00", "victory": {"threshold": 0}}


class _Muster:
    """One side's order of battle. A small force is a division, and any other a corps."""

    def __init__(self, field: Battlefield, side: int, army: _Army) -> None:
        self.field, self.side, self.army = field, side, army
        self.generals = iter(field.chance.shuffled(army.generals.split()))
        self.numbers = iter(field.chance.shuffled(range(1, 61)))
        self.defends = field.defends(side)
        self.batteries = count(1)
        self.formations: list[Table] = []
        # Both sides draw the same quality of troops, in the same order.
        self.quality = field.chance.fork("quality")

    def table(self) -> Table:
        size = self.field.request.size
        chief = self.formation("division" if size is Size.SMALL else "corps", None)
        ordinary = (_UNITS[size] * (_DEFENDERS if self.defends else 100) + 50) // 100
        for group in Group:
            self.muster(group, chief, self.field.strength(self.side, group, ordinary))
        chief |= self.position(Group.MAIN, 0, 2)
        self.gather()
        self.formations = [
            {key: formation[key] for key in sorted(formation, key=lambda key: key == "units")}
            for formation in self.formations
        ]
        return {"name": self.army.name, "colour": self.army.colour, "formations": self.formations}

    def gather(self) -> None:
        for formation in reversed(self.formations):
            self.keep_in_range(formation)

    def keep_in_range(self, formation: Table) -> None:
        """Where rough ground has scattered a formation, its commander rides to its middle."""
        cells = [cell(*piece["at"]) for piece in self.tied_to(formation)]

        def farthest(origin: Cell) -> int:
            return max(HEXES.distance(origin, at) for at in cells)

        reach = _reach(formation)
        if cells and farthest(cell(*formation["at"])) > reach:
            middle = min(cells, key=farthest)
            formation["at"] = list(coordinates(middle))
            for unit in formation["units"]:
                if HEXES.distance(middle, cell(*unit["at"])) > reach:
                    del unit["at"]  # It then stands as near to him as there is room.

    def tied_to(self, formation: Table) -> list[Table]:
        """The units and commanders on the map that must be within its commander's range."""
        led = [f for f in self.formations if f.get("under") == formation["commander"]]
        tied = (*formation["units"], *(f for f in led if "mission" not in f))
        return [piece for piece in tied if "at" in piece]

    def muster(self, group: Group, chief: Table, units: int) -> None:
        guns = (units + 2) // 7 if group is Group.MAIN else units // 5
        horse = (units + 1) // 5 if group is Group.MAIN else (units + 3) // 6
        foot = units - guns - horse
        brigades = -(-foot // _BRIGADE)
        if group is Group.MAIN and chief["level"] == "division":
            head = chief
        else:
            head = self.formation("division" if units > 4 else "brigade", chief)
            head |= self.field.orders(self.side, group) | self.position(group, 0, 1 + (units > 4))
        self.draw_up(group, head, [(foot + n) // brigades for n in range(brigades)], guns, horse)

    def draw_up(
        self, group: Group, head: Table, brigades: list[int], guns: int, horse: int
    ) -> None:
        for index, strength in enumerate(brigades):
            brigade = head if head["level"] == "brigade" else self.formation("brigade", head)
            along, back = _FRONTS[index], 3 * (index // 3)
            if brigade is not head:
                brigade |= self.position(group, along, back + 1)
            for rank, battalion in enumerate(self.battalions(group, strength)):
                step = (0, 1, -1, 1, -1)[rank]
                where = self.position(group, along + step, back + rank // 3)
                brigade["units"].append(battalion | where)
        for index in range(guns):
            along = (2, -2, 2, -2)[index % 4]
            head["units"].append(self.battery(group) | self.position(group, along, 0))
        self.cavalry(group, head, horse)

    def cavalry(self, group: Group, head: Table, regiments: int) -> None:
        leader, back = head, 2
        if regiments > 1:
            leader, back = self.formation("brigade", head), 3
            leader["bonuses"] = {"cavalry": self.quality.between(1, 4)}
            leader |= self.position(group, -2, back)
        for index in range(regiments):
            regiment, along = self.regiment(group, index), (-1, -3, -2, -1)[index % 4]
            leader["units"].append(regiment | self.position(group, along, back + index // 2))

    def regiment(self, group: Group, index: int) -> Table:
        heavy = group is not Group.WING and index > 0 and self.quality.percent(50)
        kind = self.army.heavy_horse if heavy else self.army.light_horse
        return {
            "name": f"{_ordinal(next(self.numbers))} {kind}",
            "arm": "heavy-cavalry" if heavy else "light-cavalry",
            "steps": self.quality.between(6, 8),
            "rating": "veteran" if heavy else "line",
        }

    def formation(self, level: str, superior: Table | None) -> Table:
        formation: Table = {"commander": next(self.generals), "level": level}
        if superior is not None:
            formation["under"] = superior["commander"]
        if self.quality.percent(60):
            talent = self.quality.pick(("infantry", "morale"))
            formation["bonuses"] = {talent: self.quality.between(1, 2)}
        formation["units"] = []
        self.formations.append(formation)
        return formation

    def position(self, group: Group, along: int, back: int) -> Table:
        if group is Group.LATE:
            return {}
        # A column covers 14 hexes of road in a turn, and must not strike before the enemy moves.
        back += 0 if self.is_drawn_up(group) else 2
        return {"at": self.field.place(self.side, group, along, back)}

    def is_drawn_up(self, group: Group) -> bool:
        return self.defends and group is not Group.LATE

    def rating(self) -> str:
        return _RATINGS[self.quality.pick((0, 0, 0, 1, 1, 2)) + self.defends]

    def battalions(self, group: Group, number: int) -> Iterator[Table]:
        regiment, rating = "", ""
        for index in range(number):
            if index % 2 == 0:
                regiment = f"{_ordinal(next(self.numbers))} {self.army.foot}"
                rating = self.rating()
            yield {
                "name": f"{'II' if index % 2 else 'I'}/{regiment}",
                "arm": "infantry",
                "steps": self.quality.between(5, 7) + self.defends,
                "rating": rating,
                "formation": "line" if self.is_drawn_up(group) else "column",
            }

    def battery(self, group: Group) -> Table:
        horse = group is Group.WING
        return {
            "name": f"{_ordinal(next(self.batteries))} {'Horse' if horse else 'Foot'} Battery",
            "arm": "horse-guns" if horse else "foot-guns",
            "steps": 3 if horse else 4,
            "rating": "line",
            "formation": "unlimbered" if self.is_drawn_up(group) else "limbered",
        }


class _MusterInLines(_Muster):
    """For the second edition: two lines, skirmishers before them and the horse on a wing."""

    def table(self) -> Table:
        """With the usual shares, such a force would break before it gave up the field."""
        table = super().table()
        formations = table.pop("formations")
        return table | {
            "wear": {"shaken": 20, "spent": 28},
            "formations": formations,
        }

    def battery(self, group: Group) -> Table:
        battery = super().battery(group)
        return battery | {"steps": battery["steps"] + 1}

    def draw_up(
        self, group: Group, head: Table, brigades: list[int], guns: int, horse: int
    ) -> None:
        for index, strength in enumerate(brigades):
            brigade = head if head["level"] == "brigade" else self.formation("brigade", head)
            # Those beyond the first three are the reserve.
            along, back = _FRONTS[index], 4 * (index // 3)
            if brigade is not head:
                brigade |= self.position(group, along, back + 1)
            brigade["units"] += self.brigade(group, strength, along, back)
        self.artillery(group, head, guns)
        self.wing(group, head, horse, -6 if len(brigades) > 2 else -3)

    def brigade(self, group: Group, strength: int, along: int, back: int) -> Iterator[Table]:
        has_light = strength > 2 and not back
        battalions = list(self.battalions(group, strength - has_light))
        if has_light and self.is_drawn_up(group):
            yield self.light_battalion("open") | self.position(group, along, -2)
        elif has_light:
            battalions.insert(0, self.light_battalion("column"))
        for rank, battalion in enumerate(battalions):
            line, file = divmod(rank, 3 if len(battalions) > 3 else 2)
            yield battalion | self.position(group, along + (0, 1, -1)[file], back + 2 * line)

    def light_battalion(self, formation: str) -> Table:
        return {
            "name": f"{_ordinal(next(self.numbers))} {self.army.light_foot}",
            "arm": "infantry",
            "steps": 6,
            "rating": "veteran",
            "light": True,
            "formation": formation,
        }

    def artillery(self, group: Group, head: Table, batteries: int) -> None:
        """Two stand in the gaps between the brigades, and the rest wait behind them."""
        if batteries > 1:
            head["bonuses"] = head.get("bonuses", {}) | {"artillery": self.quality.between(1, 2)}
        places = [(2, 0), (-2, 0), (2, -1), (-2, -1)]
        if self.is_drawn_up(group):
            places.sort(key=lambda at: -self.field.field_of_fire(self.side, group, *at))
        gaps = [places[0], next(at for at in places if at[0] != places[0][0])]
        for index in range(batteries):
            (along, back), battery = gaps[index % 2], self.battery(group)
            if index >= len(gaps):
                back, battery["formation"] = 2, "limbered"
            head["units"].append(battery | self.position(group, along, back))

    def wing(self, group: Group, head: Table, regiments: int, along: int) -> None:
        leader = head
        if regiments > 1:
            leader = self.formation("brigade", head)
            leader["bonuses"] = {"cavalry": self.quality.between(1, 4)}
            leader |= self.position(group, max(along, -5), 2)
        for index in range(regiments):
            rank, file = divmod(index, 2)
            where = self.position(group, along - file, 1 + rank + (rank > 0))
            leader["units"].append(self.regiment(group, index) | where)

    def gather(self) -> None:
        """From the top down, each piece that rough ground has put out of range closes in."""
        for formation in self.formations:
            for piece in self.tied_to(formation):
                piece["at"] = self.field.within(
                    self.side, piece["at"], formation["at"], _reach(formation)
                )

    def rating(self) -> str:
        """A defender's line and guns are his advantage, so his troops are no better."""
        return _RATINGS[self.quality.pick((0, 0, 0, 1, 1, 2))]


def _reach(formation: Table) -> int:
    """The range of a commander who is not French, which is the shorter."""
    *_, reach, _ = CommandTables().ranges[formation["level"]]
    return reach


def _ordinal(number: int) -> str:
    suffixes = {} if number in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{suffixes.get(number % 10, 'th')}"
