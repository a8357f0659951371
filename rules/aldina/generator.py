"""Generated battles: two peoples, each with a main body, a detached wing and late arrivals."""

from typing import Any

from attrs import frozen

from rules.aldina.mechanics.conditions import Wind
from rules.generator.battlefield import Battlefield, Group
from rules.generator.palette import ENGLISH, Palette
from rules.generator.request import Kind, Request, Size
from rules.map.grid import SQUARES

Table = dict[str, Any]

PALETTE = Palette(
    woods="w", river="~", bridge="b", village="v", crops="c", stream="f", tongue=ENGLISH
)
_EXTENTS = {Size.SMALL: (18, 14), Size.MEDIUM: (24, 18), Size.LARGE: (32, 24)}
_ROUNDS = {Size.SMALL: 10, Size.MEDIUM: 12, Size.LARGE: 16}
_UNITS = {Size.SMALL: 4, Size.MEDIUM: 7, Size.LARGE: 14}
_BANNER = 5
"""The most units that one commander leads."""


@frozen
class _Nation:
    name: str
    title: str
    people: str
    colour: str
    leaders: str
    badges: str


_NATIONS = (
    _Nation(
        "crown",
        "The Crown",
        "humans",
        "#27519c",
        "Aldous Berin Cedany Corwin Edmar Elspeth Gareth Isolde Merek Osric Rowena Tristram",
        "Lion Hart Falcon Rose Tower Griffin Oak Star Boar Swan Crown Sword Lily Stag Sun Hound "
        "Wyvern Bell Thistle Key",
    ),
    _Nation(
        "marches",
        "The Free Marches",
        "humans",
        "#2f6b3c",
        "Anwen Brannoc Cadell Delyth Emrys Ffion Gethin Idris Maelon Nesta Rhodri Tegan",
        "Otter Heron Badger Rowan Wolf Fox Lynx Hawk Yew Elk Adder Kite Bear Briar Pike Wren "
        "Marten Ram Reed Horn",
    ),
    _Nation(
        "holds",
        "The Mountain Holds",
        "dwarves",
        "#9a6a1f",
        "Borgrim Dagna Durrak Gunnhild Haldor Ketil Orsk Ragna Skaldi Thrand Ulfar Yngva",
        "Anvil Hammer Granite Iron Copper Flint Forge Basalt Ember Tin Bellows Slate Garnet "
        "Chisel Lode Cairn Ingot Rune Delve Jasper",
    ),
    _Nation(
        "deep-court",
        "The Deep Court",
        "dark-elves",
        "#6a3586",
        "Aervyn Caelith Draveth Ilvara Kyrith Maelis Nyssara Orveth Saelin Thessaly Vaelor Zirael",
        "Dusk Moth Thorn Shade Raven Nightshade Moon Viper Ash Owl Mist Onyx Spider Frost Veil "
        "Hemlock Bat Gloam Echo Sable",
    ),
)
_TROOPS = {"knights": "Riders", "regulars": "Guard", "volunteers": "Company", "militia": "Levy"}
_TRAININGS = ("knights", "regulars", "regulars", "regulars", "volunteers", "volunteers", "militia")
_DEFENDERS_MEN = {Kind.MEETING: 0, Kind.ATTACK: 100, Kind.CROSSING: 50, Kind.REARGUARD: 0}
"""No ground shelters a defender, so his fewer units are larger."""
_DEFENDERS_MORE = {Kind.MEETING: 0, Kind.ATTACK: 0, Kind.CROSSING: 2, Kind.REARGUARD: 2}
"""For the same reason, his share is taken from an army of so many more units."""
_REVISIONS = {Kind.CROSSING: 1, Kind.REARGUARD: 1}
_HARDY = ("dwarves", "dark-elves")


def generate(request: Request) -> Table:
    field = Battlefield(request, SQUARES, PALETTE, _ROUNDS[request.size], _EXTENTS)
    chance = field.chance
    nations = chance.shuffled(_NATIONS)[:2]
    sides = [_Muster(field, side, nation).table() for side, nation in enumerate(nations)]
    document = field.document("aldina", sides, _REVISIONS.get(field.kind, 0))
    for side in document["sides"]:
        side["bases"] = side["exits"][:1]
    modifiers: Table = {"ground": True, "wind": chance.pick(list(Wind)).value}
    if chance.percent(30):
        modifiers["visibility"] = chance.pick(("good", "poor"))
    own: Table = {"command": True, "modifiers": modifiers}
    if chance.percent(25):
        since = chance.between(3, field.turns - 3)
        own["weather"] = [{"from": since, "kind": "storm"}, {"from": since + 2, "kind": "clear"}]
    return document | own


class _Muster:
    """One side's order of battle."""

    def __init__(self, field: Battlefield, side: int, nation: _Nation) -> None:
        self.field, self.side, self.nation = field, side, nation
        self.leaders = iter(field.chance.shuffled(nation.leaders.split()))
        self.badges = iter(field.chance.shuffled(nation.badges.split()))
        self.formations: list[Table] = []
        # Both sides draw the same quality of troops, in the same order.
        self.quality = field.chance.fork("quality")

    def table(self) -> Table:
        field, chance = self.field, self.field.chance
        more = _DEFENDERS_MORE[field.kind] * field.defends(self.side)
        ordinary = _UNITS[field.request.size] + more
        for group in Group:
            self.muster(group, field.strength(self.side, group, ordinary))
        guard = self.formations[0]["units"][0]
        hp = chance.between(12, 20)
        guard["champion"] = {"name": next(self.leaders), "skill": chance.between(4, 5), "hp": hp}
        nation = self.nation
        table: Table = {"name": nation.name, "title": nation.title, "colour": nation.colour}
        if chance.percent(50):
            table["magic"] = {"bonus": 2, "cost": 3, "mp": 3 * chance.between(2, 4)}
        if chance.percent(40):
            round, kind = chance.between(4, field.turns - 2), chance.pick(("regulars", "knights"))
            table["reinforcements"] = [{"round": round, "kind": kind, "joins": guard["name"]}]
        return table | {"formations": self.formations}

    def muster(self, group: Group, units: int) -> None:
        banners, head = -(-units // _BANNER), None
        for index in range(banners):
            formation = self.formation(group, head)
            head = head or formation
            middle = (0, 5, -5)[index]
            formation["units"] = [
                self.unit(leads=not rank) | self.position(group, middle, rank)
                for rank in range((units + banners - 1 - index) // banners)
            ]

    def formation(self, group: Group, head: Table | None) -> Table:
        formation: Table = {"commander": next(self.leaders), "level": "banner"}
        if not self.formations:
            formation["level"] = "wing"
        else:
            formation["under"] = (head or self.formations[0])["commander"]
        if head is None:
            formation |= self.field.orders(self.side, group)
        self.formations.append(formation)
        return formation

    def position(self, group: Group, middle: int, rank: int) -> Table:
        if group is Group.LATE:
            return {}
        along = middle + (0, 1, -1, 2, -2)[rank]
        return {"at": self.field.place(self.side, group, along, int(not rank))}

    def unit(self, leads: bool) -> Table:
        quality, people = self.quality, self.nation.people
        training = quality.pick(_TRAININGS[:4] if leads else _TRAININGS)
        defending = self.field.defends(self.side)
        unit = {
            "name": f"{next(self.badges)} {_TROOPS[training]}",
            "men": quality.pick((50, 100, 100, 150)) + defending * _DEFENDERS_MEN[self.field.kind],
            "training": training,
            "cause": "town" if defending else "invasion",
            "people": people,
            # Men make up in priests what the elder peoples have by birth.
            "izaks_priests": quality.between(0, 1) + (people not in _HARDY),
            "tactics": quality.between(1, 3) if leads else quality.between(0, 2),
            "oratory": quality.between(2, 3) if leads else quality.between(0, 2),
        }
        return {key: value for key, value in unit.items() if value}
