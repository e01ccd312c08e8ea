"""The questions that a player is asked, and why an answer is refused."""

from cogs.language.text import Names
from cogs.libertalia.hand import warning
from cogs.libertalia.words import (
    POWERS,
    TILE_EFFECTS,
    TILE_EMOJI,
    TILE_NAMES,
    card,
    heap,
    signed,
    some,
    tile_title,
)
from cogs.presenter import Choice, Prompt
from engines.contract import Offer, Parts
from engines.errors import BrokenRule
from engines.libertalia.booty import MAP, OFFICER, TILES, Tile, without, worth
from engines.libertalia.cards import CREW, MAP_PRICE, NAMES
from engines.libertalia.moves import PRICES, Move, Reason
from engines.libertalia.notation import den_owner
from engines.libertalia.orders import BY_VALUE, ranking
from engines.libertalia.state import Ask
from engines.libertalia.view import View

TASKS = {
    Ask.PLAY: "choose a card",
    Ask.REPLACE: "replace your Parrot",
    Ask.RECRUIT: "recruit from your den",
    Ask.KEEP: "keep one tile",
    Ask.SHOOT: "aim your Gunner",
    Ask.SELL: "sell booty",
    Ask.REVIVE: "take back a discard",
    Ask.TAKE: "pick booty",
    Ask.STRIKE: "use your saber",
    Ask.TRADE: "answer your Waitress",
}
_QUESTIONS = {
    Ask.PLAY: "**Who boards the ship today?** The highest rank picks booty first.",
    Ask.REPLACE: "**Who replaces your Parrot?** The new card boards by its own rank.",
    Ask.RECRUIT: "**Whom does your Recruiter bring back** from your den to your hand?",
    Ask.KEEP: "**Which one tile does your Preacher let you keep?** Nobody else is told.",
    Ask.SHOOT: "**Whom does your Gunner discard?** It must fire, at any den.",
    Ask.SELL: "**What does your Merchant sell?** It must make one sale.",
    Ask.REVIVE: "**Whom does your Surgeon bring back** to your hand? Nobody else is told.",
    Ask.STRIKE: "**Whom does your saber discard** from a neighbour's den?",
    Ask.TRADE: f"**Does your Waitress sell a map** for {MAP_PRICE} doubloons?",
}
_REFUSALS = {
    Reason.OTHER_QUESTION: "That is not what is being asked. You must {task}.",
    Reason.MUST_ANSWER: "You cannot pass here. You must {task}.",
    Reason.NOT_IN_HAND: "The {card} is not in your hand.",
    Reason.NOT_IN_DEN: "The {card} is not in your den.",
    Reason.NOT_IN_DISCARDS: "The {card} is not among your discards from this campaign.",
    Reason.NOT_ON_OFFER: "Today's booty has no {tiles} left.",
    Reason.NOT_IN_BOOTY: "You hold no {tiles}.",
    Reason.NO_SUCH_SALE: "A Merchant sells two or three matching tiles that you hold.",
    Reason.NO_SUCH_TARGET: "There is no {card} in {den}.",
    Reason.NOT_ADJACENT: "A saber reaches only the dens of the players next to you.",
}
_KINDS = {tile.word: tile for tile in TILES}


def _tile_choice(view: View, part: str) -> Choice:
    tile, detail = _KINDS[part], TILE_EFFECTS[_KINDS[part]]
    if tile is MAP and view.ask is not Ask.KEEP:
        detail += f" You hold {view.estate.tiles.count(MAP)}."
    elif view.ask is Ask.KEEP:
        detail = f"By itself it is worth {signed(worth([tile]))}."
    return Choice(part, tile_title(tile), detail, TILE_EMOJI[tile])


def _sale_choice(view: View, part: str, tile: Tile, count: int, price: int) -> Choice:
    held = view.estate.tiles
    change = price + worth(without(held, [tile] * count)) - worth(held)
    detail = f"With the tiles gone, doubloons and booty come to {signed(change)}."
    return Choice(part, f"Sell {some(tile, count)} for {price}", detail, TILE_EMOJI[tile])


def _target(chosen: Parts, part: str) -> tuple[int, int]:
    den, rank = "-".join((*chosen, part)).split("-")
    return den_owner(den), int(rank)


def _choice(view: View, names: Names, chosen: Parts, kind: str, part: str) -> Choice:
    match kind:
        case "den":
            owner = den_owner(part)
            return Choice(part, names.plain[owner], ", ".join(map(str, view.pirates[owner].den)))
        case Ask.SHOOT | Ask.STRIKE:
            owner, rank = _target(chosen, part)
            whose = "Your own" if owner == view.seat else f"{names.plain[owner]}'s"
            return Choice(part, f"{whose} {card(rank)}", POWERS[view.powers][rank])
        case Ask.TAKE | Ask.KEEP:
            return _tile_choice(view, part)
        case Ask.SELL:
            count, word = part.split("-")
            return _sale_choice(view, part, _KINDS[word], int(count), PRICES[int(count)])
        case Ask.TRADE if part == MAP.word:
            return _sale_choice(view, part, MAP, 1, MAP_PRICE)
        case Ask.TRADE:
            return Choice(part, "Sell nothing")
    rank = int(part)
    risky = kind in (Ask.PLAY, Ask.REPLACE) and warning(view, rank)
    mark = "✅" if rank == view.secrets.pick else "⚠️" if risky else None
    return Choice(part, card(rank), POWERS[view.powers][rank], mark)


def _question(view: View, offer: Offer) -> str:
    assert view.ask is not None
    if offer.kind == "den":
        return "**Whose den does your Gunner aim at?**"
    if view.ask is Ask.TAKE:
        rank = view.actor.rank
        which = (" first", " second")[len(view.taken)] if CREW[view.powers][rank].takes > 1 else ""
        return f"**Which tile does your {NAMES[rank]} take{which}?**"
    if view.ask is Ask.PLAY and view.secrets.pick is not None:
        return "**Change your card?** You can until everyone has chosen."
    if view.ask is Ask.TRADE and len(offer.parts) == 1:
        return "**Your Waitress has no map to sell.** You are asked so that nobody can tell."
    return _QUESTIONS[view.ask]


def prompt(view: View, names: Names, chosen: Parts, offer: Offer) -> Prompt:
    choices = [_choice(view, names, chosen, offer.kind, part) for part in offer.parts]
    menu = offer.kind not in (Ask.TAKE, Ask.KEEP, Ask.SELL, Ask.TRADE)
    return Prompt(_question(view, offer), choices, menu)


def confirmation(view: View, parts: Parts) -> str | None:
    """Only a move that cannot be changed and that hurts its own player is asked about twice."""
    if view.ask is Ask.REPLACE or (view.ask is Ask.PLAY and view.waiting == (view.seat,)):
        rank = int(parts[0])
        if caution := warning(view, rank):
            return f"Play **{card(rank)}**? It is revealed at once. {caution}"
    if view.ask is Ask.SHOOT:
        owner, rank = _target(parts[:-1], parts[-1])
        if owner == view.seat:
            return f"Discard **your own {NAMES[rank]}**?"
    if view.ask is Ask.TAKE and parts == (OFFICER.word,) and OFFICER not in view.taken:
        return f"Take the Spanish officer? Your **{NAMES[view.actor.rank]}** is then discarded."
    return None


def _ranked(view: View, order: Parts) -> list[str]:
    return [TILE_NAMES[tile][0] for tile in ranking(view.today, view.estate.tiles, order)]


def order_prompt(view: View, chosen: Parts, offer: Offer) -> Prompt:
    by_value = " › ".join(_ranked(view, chosen))
    if chosen:
        so_far = ", then ".join(TILE_NAMES[_KINDS[part]][0] for part in chosen)
        question, label = f"First {so_far}. **And if that has gone?**", "The rest by value"
    else:
        question = (
            f"**Rank today's booty** ({heap(view.today)}), and your best tile that is left "
            "is taken for you. Go by value, or press the one you want most."
        )
        label = "By value"
    choices = [
        Choice(part, label, by_value, "⚡") if part == BY_VALUE else _tile_choice(view, part)
        for part in offer.parts
    ]
    return Prompt(question, choices)


def describe_order(view: View, order: Parts) -> str:
    return f"At dusk, take the first that is left of: {', '.join(_ranked(view, order))}."


def refusal(error: BrokenRule, names: Names) -> str:
    move, ask = error.facts["move"], error.facts["ask"]
    assert isinstance(move, Move) and isinstance(ask, Ask) and isinstance(error.reason, Reason)
    return _REFUSALS[error.reason].format(
        task=TASKS[ask],
        card=NAMES.get(move.rank),
        tiles="" if move.tile is None else TILE_NAMES[move.tile][1],
        den="any den within reach" if move.owner is None else f"{names[move.owner]}'s den",
    )
