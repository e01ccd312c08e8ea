"""The game taught in a screen, and every term, card and starter deck by name."""

from collections.abc import Iterator, Sequence

from cogs.arena import card_text
from cogs.arena.card_names import card_name
from cogs.arena.hand import tally
from cogs.language.text import escape
from cogs.language.translation import N_, PerLanguage, _
from cogs.presenter import Section, Topic
from engines.arena.cards import Card, CardType, Pack
from engines.arena.decks import deck_points
from engines.arena.pack import house_pack

CREDIT_WITH_PACK = N_(
    "Libertas is a miniatures game published at playlibertas.com. This version is unofficial. "
    "Cards not marked as from a pack are Croupier's own set."
)
CREDIT = N_(
    "Libertas is a miniatures game published at playlibertas.com. This version is unofficial. "
    "The cards are Croupier's own set, not the publisher's."
)
_LESSON = (
    Section(
        N_("The aim"),
        N_("You pilot a mech, your **Crux**. Destroy the others. Damage takes its **Shields** "
           "first and then its **Health**. The bot does all the measuring and rolling."),
    ),
    Section(
        N_("Arm yourself"),
        N_("You deploy near an edge with nothing. End a move touching a gold **node** to draw "
           "two cards from your deck, then **Equip** them for free. The node then sleeps for a "
           "while."),
    ),
    Section(
        N_("A turn"),
        N_("You have 2 action points (**AP**). A **Move** costs 1, and so does an **Attack**. "
           "Each weapon fires once a turn. Keep your back away from your enemies."),
    ),
    Section(
        N_("A shot"),
        N_("Roll the weapon's dice. Each that reaches its number hits, and a 6 is a critical "
           "hit, worth half as much again. Long range makes it harder and height easier. Partial "
           "cover halves the damage. **From behind, every hit is critical.** You see the odds "
           "first."),
    ),
    Section(
        N_("Under fire"),
        N_("Once a round, when attacked, you may roll to **react**: on 4 or more you move or "
           "shoot back. At 20 Health or less your Crux starts to fail, and may melt down."),
    ),
)  # fmt: skip

LESSON = PerLanguage(lambda: (Section(_(each.title), _(each.text)) for each in _LESSON))

# By chapter: each topic's name and text, and other words that find it.
_RULES = {
    N_("The arena"): (
        (N_("The map"),
         N_("Distances are true inches. A point such as 12,20 is 12″ east and 20″ south of the "
            "top left corner. A base is 2″ across, and ranges run from edge to edge. On the map "
            "a Crux is a miniature whose base points the way that it faces. Solid lines are "
            "recent moves, red dashes are shots, and dots are pushes and jumps. On a weapon's "
            "card, 4×8 is four dice of 8 damage, above its range."),
         "coordinates", "legend", "key", "range"),
        (N_("Loadout Node"),
         N_("A gold hexagon. End a move touching it to draw two cards, or press **Use the node** "
            "if you touch it already. That is free. It then sleeps, for everyone, for the rest "
            "of this round and all of the next."),
         "node"),
        (N_("Walls"),
         N_("Nothing crosses a wall. A tall one blocks sight, and a low one gives partial cover "
            "where it hides part of the target."),
         "impassable", "low wall"),
        (N_("Difficult ground"),
         N_("Each inch in it costs two. A Crux that hovers, or that has nothing equipped, "
            "ignores it."),
         "mud", "difficult terrain", "hover"),
        (N_("Crater"),
         N_("A Crux that stands in one has partial cover.")),
        (N_("Structures"),
         N_("They are 4″ or 8″ high. Walk up a ramp, or go straight up with a card that climbs. "
            "Shooting from 4″ or more above the target needs 1 less."),
         "ramp", "elevation", "height", "high ground", "climb"),
        (N_("Repair Station"),
         N_("Begin your turn on it to gain 10 Health, or 20 with strong stations.")),
        (N_("Shield Generator"),
         N_("Begin your turn within 3″ of it to gain 5 Shields, or 10 with strong stations. "
            "Shields never come back by themselves.")),
        (N_("Jump Gate"),
         N_("End a move on it and you appear on its twin, unless that is occupied."),
         "teleport"),
        (N_("Placing terrain"),
         N_("With `place_terrain`, each player has one turn to place four nodes, a few "
            "obstacles, and a station or a pair of gates. Nodes must be more than 6″ from the "
            "edges and from each other. Walls and structures leave a lane of 3″ all round. "
            "Nothing may take the room that later nodes need."),
         "place", "scatter", "obstacles"),
    ),
    N_("A turn"): (
        (N_("Deploying"),
         N_("In round 1 you place your Crux within 6″ of an edge and reveal your Deployment "
            "card. You may wait until round 2 instead, and then you deploy and take your turn. "
            "Teammates share an edge."),
         "delay", "deployment"),
        (N_("Action points"),
         N_("You have 2 AP a turn. Moving, attacking, swapping, breaking free and taking or "
            "using an objective cost 1 each, and a card costs what it says. Equipping and "
            "discarding are free. Unspent AP are lost. With nothing left to do, no hidden card "
            "in hand and no enemy behind you, your turn ends by itself."),
         "ap"),
        (N_("Movement"),
         N_("One AP moves you up to your Movement by the shortest legal way. A Platform replaces "
            "your Crux's own Movement."),
         "move"),
        (N_("Facing"),
         N_("You face one of eight ways, and the 90° behind you are your rear arc. You face "
            "whoever you last attacked in this turn, or else the nearest enemy. Turning is free: "
            "press **Face…**, or add `face ne` to a typed move or attack. Later moves in that "
            "turn keep your choice."),
         "rear arc"),
        (N_("Hardpoints"),
         N_("A Crux has six: left and right primary, left and right auxiliary, a Module and a "
            "Platform. Some weapons fit one side only. Filling an empty one is free, and "
            "replacing a component is a swap."),
         "equip", "swap", "slot"),
        (N_("Inventory"),
         N_("It holds four cards, which only you see. With more, you must equip or discard at "
            "once. An empty deck is refilled from your discards.")),
        (N_("Sparks, Gear and Hacks"),
         N_("They wait in your inventory until **Play a card** uses one and discards it. A Hack "
            "needs only to be in reach, and any other aimed card also needs sight. A card that "
            "rolls an attack provokes a reaction, and works through a jam."),
         "spark", "gear", "hack", "utility"),
        (N_("Link"),
         N_("When you equip a card with a Link, the card that it names can be played or swapped "
            "in for free, if you hold it and use it straight away.")),
        (N_("Critical System Failure"),
         N_("At 20 Health or less, roll a D20 as each turn starts.\n20: stabilized, until you "
            "next lose Health\n6 to 19: nothing\n5: you cannot move\n4: you cannot attack\n3: "
            "you lose 1 AP\n2: you lose 5 Health\n1: meltdown"),
         "failing", "stabilized", "paralysed", "jammed"),
        (N_("Meltdown"),
         N_("Your Crux is destroyed, and deals 50 damage to everything within 6″, whatever the "
            "cover.")),
        (N_("Typed moves"),
         N_("`/arena play` takes any legal point: `move 12,20`, `deploy 4,18`, `attack railgun "
            "p2`, `attack mortar 14,9`, `equip all`, `play repair pack`, `use node`, `face ne`, "
            "`end`. P2 is the Crux numbered 2, and D1 is the first device."),
         "notation"),
    ),
    N_("Combat"): (
        (N_("Attacking"),
         N_("Roll the weapon's dice against its number. Add 1 for each full 6″ beyond its range, "
            "and the target's evasion. Targeting lowers the roll needed, and height takes off 1. "
            "A 6 always hits and a 1 always misses."),
         "evasion", "targeting", "long range"),
        (N_("Critical hit"),
         N_("A 6 deals half as much again, rounded up. So does every hit from the target's rear "
            "arc.")),
        (N_("Cover"),
         N_("With no line of sight a target has full cover, and only a weapon that needs no "
            "sight can attack it, for half damage. Partial cover halves the damage, rounded up. "
            "It comes from a wall or structure that hides part of the target, another Crux, a "
            "crater or smoke."),
         "line of sight"),
        (N_("Damage"),
         N_("Add up the hits. Halve that for partial cover, then take off Armor. The rest comes "
            "off Shields and then Health. Some Armor counts only against kinetic, energy or "
            "shock damage."),
         "armor", "armour", "shields", "health"),
        (N_("Melee"),
         N_("It reaches 2″, on the same level. A close-range weapon reaches 6″ and no farther."),
         "close range"),
        (N_("Rear Strike"),
         N_("If your first attack on a Crux is a melee attack from behind, it hits with every "
            "die, without a roll, and all are critical. An attack is a first one again after a "
            "whole turn of yours with no fighting between you."),
         "engagement"),
        (N_("Templates"),
         N_("A circle has rings 3″ and 6″ across. A cone is 8″ long and 60° wide. One roll "
            "counts against everything whose centre is under it, you and your side included. "
            "Anything in full cover from you is spared, unless the weapon needs no sight."),
         "circle", "cone", "friendly fire", "area"),
        (N_("Push and pull"),
         N_("The Crux is moved straight away from the source, or toward it. Hitting impassable "
            "terrain costs 10, and a fall 10 for each full 4″. Armor does not help."),
         "fall", "collision"),
        (N_("Grappled"),
         N_("You cannot move. Spend a point and roll 4 or more to break free.")),
        (N_("Stunned"),
         N_("You lose your turn, or what is left of it, and cannot react.")),
        (N_("Burning"),
         N_("You take its damage as each of your turns starts, until it runs out. Armor does not "
            "help."),
         "burn"),
        (N_("Reactions"),
         N_("Once a round, after an attack on you, you may roll a die: 4 or 5 gives one Reaction "
            "Point and 6 gives two. A point buys an Evasive Maneuver (one move) or Return Fire "
            "(one weapon, at the attacker). **Set reactions** answers for you from then on."),
         "return fire", "evasive maneuver", "standing order"),
        (N_("Devices"),
         N_("A mine goes off when an enemy's path starts, passes or ends near it. The move is "
            "finished first. A turret fires at the nearest enemy that it can, as its owner's "
            "turn ends. Smoke gives partial cover to all in it. You may have 12 at once, and "
            "they go when you are destroyed."),
         "mine", "turret", "smoke"),
    ),
    N_("Winning and decks"): (
        (N_("Survival"),
         N_("The last side alive wins. If the last Cruxes fall together it is a draw, but under "
            "the tournament ruling the one that melted down loses."),
         "tournament", "teams"),
        (N_("King of the Hill"),
         N_("The hill unlocks in round 4. End your turn within 3″ of the middle for a Victory "
            "Point and 15 Shields, whoever else is there. A blow of 10 damage dealt from there "
            "scores too. The first side with 5 points wins, and so does the last side alive."),
         "hill"),
        (N_("Capture the Flag"),
         N_("Once the Data Core has unlocked, touch it, take it for 1 AP, and carry it to the "
            "edge where an opponent deployed. It slows its carrier, who drops it when hit hard "
            "or destroyed. The last side alive also wins."),
         "flag", "data core"),
        (N_("Relay Control"),
         N_("The four relays unlock in round 4. Touch one and claim it for 1 AP, and it scores a "
            "Victory Point as each of your turns ends. You lose it to an enemy's claim, or to a "
            "blow of 15 damage. The first side with 6 points wins."),
         "relay"),
        (N_("Tie-breakers"),
         N_("At a limit of rounds or minutes, after round 100, or after ten rounds with no "
            "damage and no score, the living sides compare Victory Points, kills, Health and "
            "then Shields. Sides still level share the win."),
         "limit"),
        (N_("Decks"),
         N_("A deck has at least 12 cards and, unless the table says otherwise, at most 24 "
            "points: Standard 1, Optimized 2, Apex 3, Omnis 2. That includes exactly one Crux "
            "and at most one Deployment card. A Unique card is limited to one copy. `/arena "
            "deck` builds and saves one, and **Deck** in the lobby brings it. Without one you "
            "get a starter deck."),
         "points", "unique", "rarity"),
        (N_("Card packs"),
         N_("The cards are Croupier's own set, not the publisher's. Someone who manages the "
            "server can add others with `/arena pack`. A table keeps the pack that it was opened "
            "with."),
         "pack"),
    ),
}  # fmt: skip
# What a topic adds for the games that keep version 1 of the rules.
_OLDER = {
    "Loadout Node":
        N_("In a game under the first rules, a node draws only when a move ends touching it."),
    "Walls":
        N_("In a game under the first rules, any low wall between the two gives cover."),
    "Deploying":
        N_("In a game under the first rules, deploying in round 2 is your whole turn."),
    "Action points":
        N_("In a game under the first rules, you always end your turn yourself."),
    "Facing":
        N_("In a game under the first rules, choosing a facing by itself ends your turn, and "
           "after each move or attack you face the nearest enemy."),
    "Cover":
        N_("In a game under the first rules, any low wall between the two gives cover."),
    "Rear Strike":
        N_("In a game under the first rules, only a Rear Strike uses it up."),
    "Devices":
        N_("In a game under the first rules, a mine goes off only when an enemy stops near it."),
    "King of the Hill":
        N_("In a game under the first rules, the hill is never locked, scores only with no enemy "
           "on it, and gives nothing else."),
    "Capture the Flag":
        N_("In a game under the first rules, the Data Core is never locked, slows nobody, and "
           "drops only from a destroyed carrier."),
}  # fmt: skip
CHAPTERS = {
    CardType.CRUX: N_("Cruxes"),
    CardType.DEPLOYMENT: N_("Deployment cards"),
    CardType.PRIMARY: N_("Primary weapons"),
    CardType.AUXILIARY: N_("Auxiliary weapons"),
    CardType.MODULE: N_("Modules"),
    CardType.PLATFORM: N_("Platforms"),
    CardType.SPARK: N_("Sparks"),
    CardType.GEAR: N_("Gear"),
    CardType.HACK: N_("Hacks"),
}


def _with_note(text: str, note: str) -> str:
    return f"{text}\n*{note}*" if note else text


def _rules() -> Iterator[Topic]:
    for chapter, entries in _RULES.items():
        for name, text, *aliases in entries:
            older = _(_OLDER[name]) if name in _OLDER else ""
            yield Topic(_(chapter), _(name), _with_note(_(text), older), (name, *aliases))


def _card(card: Card, pack: Pack) -> str:
    if card.name in pack.uploaded:
        source = _("From this server's pack, {pack}.").format(pack=escape(pack.name))
        return f"{card_text.entry(card)}\n{source}"
    was = house_pack(1).cards.get(card.name, card)
    figures = card_text.does(was)
    if card_text.kind(was) != card_text.kind(card):
        figures = f"{card_text.kind(was)}. {figures}"
    elif figures == card_text.does(card):
        return card_text.entry(card)
    older = _("Under the first rules: {figures}").format(figures=figures)
    return _with_note(card_text.entry(card), older)


def _deck(deck: Sequence[str], pack: Pack) -> str:
    return _("{count} cards, {points} points: {cards}").format(
        count=len(deck), points=deck_points(deck, pack), cards=escape(", ".join(tally(deck)))
    )


def topics_of(pack: Pack) -> tuple[Topic, ...]:
    """In the reader's language."""
    cards = [
        Topic(_(chapter), card_name(card), _card(card, pack))
        for kind, chapter in CHAPTERS.items()
        for card in pack.cards.values()
        if card.type is kind
    ]
    decks = [
        Topic(_("Starter decks"), card_name(name), _deck(d, pack)) for name, d in pack.decks.items()
    ]
    return (*_rules(), *cards, *decks)


def reference(pack: Pack) -> Sequence[Topic]:
    return PerLanguage(lambda: topics_of(pack))


TOPICS = reference(house_pack())
