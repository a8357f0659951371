"""What a rule set's country is made of."""

from attrs import frozen

from rules.generator.chance import Chance


@frozen
class Tongue:
    """Place names, each a stem and an ending."""

    stems: tuple[str, ...]
    endings: tuple[str, ...]

    @staticmethod
    def of(stems: str, endings: str) -> "Tongue":
        return Tongue(tuple(stems.split()), tuple(endings.split()))

    def names(self, chance: Chance) -> list[str]:
        """One name for each stem, in random order."""
        return [stem + chance.pick(self.endings) for stem in chance.shuffled(self.stems)]


GERMAN = Tongue.of(
    "Alten Auer Birken Buchen Eichen Erlen Falken Grün Hassel Hohen Kalten Kirch Langen Lichten "
    "Linden Mühl Neu Ober Raben Reichen Rosen Roten Schön Stein Tannen Weiden Weissen Wolfs",
    "dorf hausen stedt bach feld heim roda au leben thal",
)
NORDIC = Tongue.of(
    "Alm Ask Bjørn Berg Eik Elg Falk Fjell Furu Gran Grå Hauk Hegg Hval Jarls Kongs Lyng Myr "
    "Nord Orm Ravn Rogn Sol Stein Sør Tors Ulv Vest",
    "heim stad by dal rud vang nes tun set land",
)
ENGLISH = Tongue.of(
    "Alder Ash Barrow Birch Black Bram Cold Crow Elm Fair Fern Fox Glen Hart Hazel Holly Kings "
    "Lark Mill Oak Raven Red Rook Stan Thorn White Willow Wolf",
    "bury by combe den field ham ley stead ton wick",
)


@frozen(kw_only=True)
class Palette:
    """A rule set's terrain symbols. The country has none of a kind that is left empty.

    Only `river` may be impassable, and units must be able to stand on `open` and `bridge`.
    """

    open: str = "."
    woods: str
    river: str
    bridge: str
    village: str = ""
    farm: str = ""
    crops: str = ""
    marsh: str = ""
    stream: str = ""
    levels: int = 2
    """The height of the highest hills."""
    tongue: Tongue = ENGLISH
