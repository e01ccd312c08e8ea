"""What a card can say: the types, and the small vocabulary that every card is built from."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictBool

LONGEST_NAME = 28


class CardType(StrEnum):
    CRUX = "crux"
    DEPLOYMENT = "deployment"
    PRIMARY = "primary"
    AUXILIARY = "auxiliary"
    MODULE = "module"
    PLATFORM = "platform"
    SPARK = "spark"
    GEAR = "gear"
    HACK = "hack"


WEAPONS = (CardType.PRIMARY, CardType.AUXILIARY)
COMPONENTS = (*WEAPONS, CardType.MODULE, CardType.PLATFORM)
UTILITIES = (CardType.SPARK, CardType.GEAR, CardType.HACK)


class Rarity(StrEnum):
    STANDARD = "standard"
    OPTIMIZED = "optimized"
    APEX = "apex"
    OMNIS = "omnis"


POINTS = {Rarity.STANDARD: 1, Rarity.OPTIMIZED: 2, Rarity.APEX: 3, Rarity.OMNIS: 2}


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    EITHER = "either"


class Slot(StrEnum):
    LEFT_PRIMARY = "left-primary"
    RIGHT_PRIMARY = "right-primary"
    LEFT_AUXILIARY = "left-auxiliary"
    RIGHT_AUXILIARY = "right-auxiliary"
    MODULE = "module"
    PLATFORM = "platform"


SLOTS = tuple(Slot)
HARDPOINTS = {
    Slot.LEFT_PRIMARY: (CardType.PRIMARY, Side.LEFT),
    Slot.RIGHT_PRIMARY: (CardType.PRIMARY, Side.RIGHT),
    Slot.LEFT_AUXILIARY: (CardType.AUXILIARY, Side.LEFT),
    Slot.RIGHT_AUXILIARY: (CardType.AUXILIARY, Side.RIGHT),
    Slot.MODULE: (CardType.MODULE, Side.EITHER),
    Slot.PLATFORM: (CardType.PLATFORM, Side.EITHER),
}


class DamageType(StrEnum):
    GENERIC = "generic"
    KINETIC = "kinetic"
    ENERGY = "energy"
    SHOCK = "shock"


class Template(StrEnum):
    CIRCLE = "circle"
    CONE = "cone"


class Aim(StrEnum):
    """What a utility card is played on."""

    SELF = "self"
    ENEMY = "enemy"
    NODE = "node"
    POINT = "point"


class Do(StrEnum):
    """`amount` is Health, Shields, AP, cards, inches or turns, as fits the verb."""

    REPAIR = "repair"
    RECHARGE = "recharge"
    # Shields that may exceed the starting value.
    OVERSHIELD = "overshield"
    GAIN_AP = "gain_ap"
    DRAW = "draw"
    # Ends Grappled and burning.
    CLEANSE = "cleanse"
    # The card's `passive` applies for `amount` turns.
    MODIFY = "modify"
    DAMAGE = "damage"
    # Takes Shields only.
    DRAIN = "drain"
    # `amount` damage in each of the next `turns` Start Phases.
    BURN = "burn"
    STUN = "stun"
    GRAPPLE = "grapple"
    PUSH = "push"
    PULL = "pull"
    # On a node: it wakes, or sleeps for this round and `amount` more.
    WAKE = "wake"
    LOCK = "lock"


class DeviceKind(StrEnum):
    MINE = "mine"
    TURRET = "turret"
    SMOKE = "smoke"


Amount = Annotated[int, Field(strict=True, ge=0, le=500)]
Inches = Annotated[int, Field(strict=True, ge=0, le=72)]
Turns = Annotated[int, Field(strict=True, ge=0, le=20)]
Modifier = Annotated[int, Field(strict=True, ge=-50, le=50)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Effect(_Part):
    do: Do
    amount: Amount = 1
    turns: Annotated[Turns, Field(ge=1)] = 1


Effects = Annotated[tuple[Effect, ...], Field(max_length=4)]


class Attack(_Part):
    """Effective Range, Fire Rate, Damage Value and Target D6 Roll, then the traits."""

    range: Inches
    dice: Annotated[int, Field(strict=True, ge=1, le=12)]
    damage: Amount
    target: Annotated[int, Field(strict=True, ge=1, le=12)]
    damage_type: DamageType = DamageType.GENERIC
    melee: StrictBool = False
    close_range: StrictBool = False
    # Needs no line of sight.
    indirect: StrictBool = False
    # May be fired more than once a turn.
    repeat: StrictBool = False
    template: Template | None = None
    # The Damage Value in a circle's outer ring, if it differs. With 0, only the inner ring counts.
    splash: Amount | None = None
    on_hit: Effects = ()


class Passive(_Part):
    """Bonuses, which add up across a Crux's cards."""

    armor: Modifier = 0
    kinetic_armor: Modifier = 0
    energy_armor: Modifier = 0
    shock_armor: Modifier = 0
    immune: Annotated[tuple[DamageType, ...], Field(max_length=4)] = ()
    evasion: Modifier = 0
    targeting: Modifier = 0
    # Added to the Damage Value of the Crux's weapons, and of its melee weapons.
    damage: Modifier = 0
    melee_damage: Modifier = 0
    # Added to Movement.
    speed: Modifier = 0
    # Shields in each Start Phase, and Health in each End Phase.
    recharge: Amount = 0
    repair: Amount = 0
    hover: StrictBool = False
    climb: StrictBool = False


class Deployable(_Part):
    """A mine does the card's `effects`, and a turret makes the card's `attack`."""

    kind: DeviceKind
    # How near a base's centre must be to set off a mine, or to be in smoke.
    radius: Inches = 3
    # With none, it cannot be attacked.
    health: Amount = 0
    # Its owner's turns, counting the one in which it is placed. With none, it stays.
    turns: Turns = 0


class Card(_Part):
    name: str
    type: CardType
    rarity: Rarity = Rarity.STANDARD
    # Flavour. What the card does is in the other fields.
    text: Annotated[str, Field(max_length=200)] = ""
    unique: StrictBool = False
    link: str | None = None
    side: Side = Side.EITHER
    health: Amount = 0
    shields: Amount = 0
    # A Crux's Movement, or the one that a Platform puts in its place.
    movement: Annotated[int, Field(strict=True, ge=0, le=24)] | None = None
    # How far from the edge a Deployment card lets its Crux deploy.
    zone: Annotated[int, Field(strict=True, ge=6, le=24)] = 6
    ap: Annotated[int, Field(strict=True, ge=0, le=2)] = 1
    aim: Aim = Aim.SELF
    # How far from its player's base a utility card may be aimed.
    reach: Inches = 12
    attack: Attack | None = None
    passive: Passive | None = None
    effects: Effects = ()
    deploys: Deployable | None = None

    @property
    def points(self) -> int:
        return POINTS[self.rarity]

    @property
    def slots(self) -> tuple[Slot, ...]:
        """The hardpoints that it fits."""
        return _FITS.get((self.type, self.side), ())


_FITS = {
    (kind, side): tuple(
        slot
        for slot, (takes, on) in HARDPOINTS.items()
        if takes is kind and side in (on, Side.EITHER)
    )
    for kind in COMPONENTS
    for side in Side
}


@dataclass(frozen=True, slots=True, eq=False)
class Pack:
    """Every card that a table may use, by name, and its starter decks."""

    name: str
    cards: dict[str, Card]
    decks: dict[str, tuple[str, ...]]
    # Each card's name by the part that stands for it in a control, which is usually its slug.
    names: dict[str, str]
    # The cards that came from an uploaded pack. All others are Croupier's own.
    uploaded: frozenset[str] = frozenset()


def words_of(text: str) -> list[str]:
    """The letters and digits of a text, without case or apostrophes."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return re.findall(r"[^\W_]+", re.sub("['’]", "", plain))


def slug(name: str) -> str:
    """A name as it appears in a move's parts: `auto-turret`."""
    return "-".join(words_of(name))


def letters(name: str) -> str:
    """All of a name that has to be typed, unless another has the same."""
    return "".join(words_of(name))
