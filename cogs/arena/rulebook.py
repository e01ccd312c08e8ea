"""The game taught in a screen, and every term, card and starter deck by name."""

from cogs.arena import card_text
from cogs.arena.hand import tally
from cogs.arena.words import OWN_SET
from cogs.language.text import escape
from cogs.presenter import Section, Topic
from engines.arena.cards import CardType, Pack
from engines.arena.decks import deck_points
from engines.arena.pack import house_pack

MAKERS = "Libertas is a miniatures game published at playlibertas.com. This version is unofficial."
CREDIT = f"{MAKERS} {OWN_SET}"
LESSON = (
    Section(
        "The aim",
        "You pilot a mech, your **Crux**. Destroy the others. Damage takes its **Shields** first "
        "and then its **Health**. The bot does all the measuring and rolling.",
    ),
    Section(
        "Arm yourself",
        "You deploy near an edge with nothing. End a move touching a gold **node** to draw two "
        "cards from your deck, then **Equip** them for free. The node then sleeps for a while.",
    ),
    Section(
        "A turn",
        "You have 2 action points (**AP**). A **Move** costs 1, and so does an **Attack**. Each "
        "weapon fires once a turn. Then **End turn**, facing the nearest enemy or as you choose.",
    ),
    Section(
        "A shot",
        "Roll the weapon's dice. Each that reaches its number hits, and a 6 is a critical hit, "
        "worth half as much again. Long range makes it harder and height easier. Partial cover "
        "halves the damage. **From behind, every hit is critical.** You see the odds first.",
    ),
    Section(
        "Under fire",
        "Once a round, when attacked, you may roll to **react**: on 4 or more you move or shoot "
        "back. At 20 Health or less your Crux starts to fail, and may melt down.",
    ),
)

_RULES = {
    "The arena": (
        ("The map", "Distances are true inches. A point such as 12,20 is 12″ east and 20″ south "
         "of the top left corner. A base is 2″ across, and ranges run from edge to edge. On the "
         "map a Crux is a miniature whose base points the way that it faces. Solid lines are "
         "recent moves, red dashes are shots, and dots are pushes and jumps. On a weapon's card, "
         "4×8 is four dice of 8 damage, above its range.",
         "coordinates", "legend", "key", "range"),
        ("Loadout Node", "A gold hexagon. End a move touching it to draw two cards. It then "
         "sleeps, for everyone, for the rest of this round and all of the next.", "node"),
        ("Walls", "Nothing crosses a wall. A tall one blocks sight, and a low one gives partial "
         "cover.", "impassable", "low wall"),
        ("Difficult ground", "Each inch in it costs two. A Crux that hovers, or that has nothing "
         "equipped, ignores it.", "mud", "difficult terrain", "hover"),
        ("Crater", "A Crux that stands in one has partial cover."),
        ("Structures", "They are 4″ or 8″ high. Walk up a ramp, or go straight up with a card "
         "that climbs. Shooting from 4″ or more above the target needs 1 less.",
         "ramp", "elevation", "height", "high ground", "climb"),
        ("Repair Station", "Begin your turn on it to gain 10 Health, or 20 with strong stations."),
        ("Shield Generator", "Begin your turn within 3″ of it to gain 5 Shields, or 10 with "
         "strong stations. Shields never come back by themselves."),
        ("Jump Gate", "End a move on it and you appear on its twin, unless that is occupied.",
         "teleport"),
        ("Placing terrain", "With `place_terrain`, each player has one turn to place four "
         "nodes, a few obstacles, and a station or a pair of gates. Nodes must be more than 6″ "
         "from the edges and from each other. Walls and structures leave a lane of 3″ all round. "
         "Nothing may take the room that later nodes need.", "place", "scatter", "obstacles"),
    ),
    "A turn": (
        ("Deploying", "In round 1 you place your Crux within 6″ of an edge and reveal your "
         "Deployment card. You may wait until round 2 instead. Teammates share an edge.",
         "delay", "deployment"),
        ("Action points", "You have 2 AP a turn. Moving, attacking, swapping, breaking free and "
         "taking the Data Core cost 1 each, and a card costs what it says. Equipping and "
         "discarding are free. Unspent AP are lost.", "ap"),
        ("Movement", "One AP moves you up to your Movement by the shortest legal way. A Platform "
         "replaces your Crux's own Movement.", "move"),
        ("Facing", "You face one of eight ways, and the 90° behind you are your rear arc. You turn "
         "to the nearest enemy unless you choose: press **End facing…**, or add `face ne` to a "
         "typed move.", "rear arc"),
        ("Hardpoints", "A Crux has six: left and right primary, left and right auxiliary, a "
         "Module and a Platform. Some weapons fit one side only. Filling an empty one is free, "
         "and replacing a component is a swap.", "equip", "swap", "slot"),
        ("Inventory", "It holds four cards, which only you see. With more, you must equip or "
         "discard at once. An empty deck is refilled from your discards."),
        ("Sparks, Gear and Hacks", "They wait in your inventory until **Play a card** uses one "
         "and discards it. A Hack needs only to be in reach, and any other aimed card also needs "
         "sight. A card that rolls an attack provokes a reaction, and works through a jam.",
         "spark", "gear", "hack", "utility"),
        ("Link", "When you equip a card with a Link, the card that it names can be played or "
         "swapped in for free, if you hold it and use it straight away."),
        ("Critical System Failure", "At 20 Health or less, roll a D20 as each turn starts.\n"
         "20: stabilized, until you next lose Health\n6 to 19: nothing\n5: you cannot move\n"
         "4: you cannot attack\n3: you lose 1 AP\n2: you lose 5 Health\n1: meltdown",
         "failing", "stabilized", "paralysed", "jammed"),
        ("Meltdown", "Your Crux is destroyed, and deals 50 damage to everything within 6″, "
         "whatever the cover."),
        ("Typed moves", "`/arena play` takes any legal point: `move 12,20`, `deploy 4,18`, "
         "`attack railgun p2`, `attack mortar 14,9`, `equip all`, `play repair pack`, "
         "`end facing ne`. P2 is the Crux numbered 2, and D1 is the first device.", "notation"),
    ),
    "Combat": (
        ("Attacking", "Roll the weapon's dice against its number. Add 1 for each full 6″ beyond "
         "its range, and the target's evasion. Take off your targeting, and 1 for height. A 6 "
         "always hits and a 1 always misses.", "evasion", "targeting", "long range"),
        ("Critical hit", "A 6 deals half as much again, rounded up. So does every hit from the "
         "target's rear arc."),
        ("Cover", "With no line of sight a target has full cover, and only a weapon that needs "
         "no sight can attack it, for half damage. Partial cover halves the damage, rounded up. "
         "It comes from terrain that hides part of the target, a low wall, another Crux, a crater "
         "or smoke.", "line of sight"),
        ("Damage", "Add up the hits. Halve that for partial cover, then take off Armor. The rest "
         "comes off Shields and then Health. Some Armor counts only against kinetic, energy or "
         "shock damage.", "armor", "armour", "shields", "health"),
        ("Melee", "It reaches 2″, on the same level. A close-range weapon reaches 6″ and no "
         "farther.", "close range"),
        ("Rear Strike", "Your first melee attack from behind a Crux hits with every die, without "
         "a roll, and all are critical. You get another only after a whole turn of yours with no "
         "fighting between you.", "engagement"),
        ("Templates", "A circle has rings 3″ and 6″ across. A cone is 8″ long and 60° wide. One "
         "roll counts against everything whose centre is under it, you and your side included. "
         "Anything in full cover from you is spared, unless the weapon needs no sight.",
         "circle", "cone", "friendly fire", "area"),
        ("Push and pull", "The Crux is moved straight away from the source, or toward it. Hitting "
         "impassable terrain costs 10, and a fall 10 for each full 4″. Armor does not help.",
         "fall", "collision"),
        ("Grappled", "You cannot move. Spend a point and roll 4 or more to break free."),
        ("Stunned", "You lose your turn, or what is left of it, and cannot react."),
        ("Burning", "You take its damage as each of your turns starts, until it runs out. "
         "Armor does not help.", "burn"),
        ("Reactions", "Once a round, after an attack on you, you may roll a die: 4 or 5 gives one "
         "Reaction Point and 6 gives two. A point buys an Evasive Maneuver (one move) or Return "
         "Fire (one weapon, at the attacker). **Set reactions** answers for you from then on.",
         "return fire", "evasive maneuver", "standing order"),
        ("Devices", "A mine goes off when an enemy stops near it. A turret fires at the nearest "
         "enemy that it can, as its owner's turn ends. Smoke gives partial cover to all in it. "
         "You may have 12 at once, and they go when you are destroyed.",
         "mine", "turret", "smoke"),
    ),
    "Winning and decks": (
        ("Survival", "The last side alive wins. If the last Cruxes fall together it is a draw, "
         "but under the tournament ruling the one that melted down loses.", "tournament", "teams"),
        ("King of the Hill", "End your turn within 3″ of the middle, with no enemy there, for a "
         "Victory Point. The first side with 5 wins, or the last alive.", "hill"),
        ("Capture the Flag", "Touch the Data Core, take it for 1 AP, and carry it to the edge "
         "where an opponent deployed. A destroyed carrier drops it. The last side alive also "
         "wins.", "flag", "data core"),
        ("Tie-breakers", "At a limit of rounds or minutes, after round 100, or after ten rounds "
         "with no damage and no score, the living sides compare Victory Points, kills, Health and "
         "then Shields. Sides still level share the win.",
         "limit"),
        ("Decks", "A deck has at least 12 cards and, unless the table says otherwise, at most 24 "
         "points: Standard 1, Optimized 2, Apex 3, Omnis 2. That includes exactly one Crux and at "
         "most one Deployment card. A Unique card is limited to one copy. `/arena deck` builds "
         "and saves one, and **Deck** in the lobby brings it. Without one you get a starter deck.",
         "points", "unique", "rarity"),
        ("Card packs", f"{OWN_SET} Someone who manages the server can add others with "
         "`/arena pack`. A table keeps the pack that it was opened with.", "pack"),
    ),
}  # fmt: skip
CHAPTERS = {
    CardType.CRUX: "Cruxes",
    CardType.DEPLOYMENT: "Deployment cards",
    CardType.PRIMARY: "Primary weapons",
    CardType.AUXILIARY: "Auxiliary weapons",
    CardType.MODULE: "Modules",
    CardType.PLATFORM: "Platforms",
    CardType.SPARK: "Sparks",
    CardType.GEAR: "Gear",
    CardType.HACK: "Hacks",
}


def topics_of(pack: Pack) -> tuple[Topic, ...]:
    rules = [
        Topic(chapter, name, text, tuple(aliases))
        for chapter, entries in _RULES.items()
        for name, text, *aliases in entries
    ]
    source = f"\nFrom this server's pack, {escape(pack.name)}."
    cards = [
        Topic(chapter, card.name, card_text.entry(card) + source * (card.name in pack.uploaded))
        for kind, chapter in CHAPTERS.items()
        for card in pack.cards.values()
        if card.type is kind
    ]
    decks = [
        Topic(
            "Starter decks",
            name,
            f"{len(deck)} cards, {deck_points(deck, pack)} points: "
            + escape(", ".join(tally(deck))),
        )
        for name, deck in pack.decks.items()
    ]
    return (*rules, *cards, *decks)


TOPICS = topics_of(house_pack())
