"""The questions that a player is asked, and why an answer is refused."""

from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, sentences
from cogs.language.translation import N_, _, ngettext
from cogs.libertalia.hand import warning
from cogs.libertalia.words import (
    KINDS,
    TILE_EFFECTS,
    TILE_EMOJI,
    TILE_NAMES,
    card,
    crew_name,
    power,
    signed,
    some,
    tile_title,
)
from cogs.presenter import Choice, Prompt
from engines.contract import Offer, Parts
from engines.errors import BrokenRule
from engines.libertalia.booty import MAP, OFFICER, SABER, Tile, without, worth
from engines.libertalia.cards import CREW, MAP_PRICE
from engines.libertalia.moves import PRICES, Move, Reason
from engines.libertalia.notation import den_owner
from engines.libertalia.orders import BY_VALUE, ranking
from engines.libertalia.state import RANKS, Ask
from engines.libertalia.view import View

TASKS = {
    Ask.PLAY: N_("choose a card"),
    Ask.REPLACE: N_("replace your Parrot"),
    Ask.RECRUIT: N_("recruit from your den"),
    Ask.KEEP: N_("keep one tile"),
    Ask.SHOOT: N_("aim your Gunner"),
    Ask.SELL: N_("sell booty"),
    Ask.REVIVE: N_("take back a discard"),
    Ask.TAKE: N_("pick booty"),
    Ask.STRIKE: N_("use your saber"),
    Ask.TRADE: N_("answer your Waitress"),
}
AWAITED = {
    Ask.PLAY: N_("to choose a card"),
    Ask.REPLACE: N_("to replace their Parrot"),
    Ask.RECRUIT: N_("to recruit from their den"),
    Ask.KEEP: N_("to keep one tile"),
    Ask.SHOOT: N_("to aim their Gunner"),
    Ask.SELL: N_("to sell booty"),
    Ask.REVIVE: N_("to take back a discard"),
    Ask.TAKE: N_("to pick booty"),
    Ask.STRIKE: N_("to use their saber"),
    Ask.TRADE: N_("to answer their Waitress"),
}
_QUESTIONS = {
    Ask.PLAY: N_("**Who boards the ship today?** The highest rank picks booty first."),
    Ask.REPLACE: N_("**Who replaces your Parrot?** The new card boards by its own rank."),
    Ask.RECRUIT: N_("**Whom does your Recruiter bring back** from your den to your hand?"),
    Ask.KEEP: N_("**Which one tile does your Preacher let you keep?** Nobody else is told."),
    Ask.SHOOT: N_("**Whom does your Gunner discard?** It must fire, at any den."),
    Ask.SELL: N_("**What does your Merchant sell?** It must make one sale."),
    Ask.REVIVE: N_("**Whom does your Surgeon bring back** to your hand? Nobody else is told."),
    Ask.STRIKE: N_("**Whom does your saber discard** from a neighbour's den?"),
    Ask.TRADE: N_("**Does your Waitress sell a map** for 3 doubloons?"),
}
_REFUSALS = {
    Reason.OTHER_QUESTION: N_("That is not what is being asked. You must {task}."),
    Reason.MUST_ANSWER: N_("You cannot pass here. You must {task}."),
    Reason.NOT_IN_HAND: N_("The {card} is not in your hand."),
    Reason.NOT_IN_DEN: N_("The {card} is not in your den."),
    Reason.NOT_IN_DISCARDS: N_("The {card} is not among your discards from this campaign."),
    Reason.NOT_ON_OFFER: N_("Today's booty has no {tiles} left."),
    Reason.NOT_IN_BOOTY: N_("You hold no {tiles}."),
    Reason.NO_SUCH_SALE: N_("A Merchant sells two or three matching tiles that you hold."),
    Reason.NO_SUCH_TARGET: N_("There is no {card} in {player}'s den."),
    Reason.NOT_ADJACENT: N_("A saber reaches only the dens of the players next to you."),
}


def _tile_choice(view: View, part: str) -> Choice:
    tile = KINDS[part]
    detail = _(TILE_EFFECTS[tile])
    if view.ask is Ask.KEEP:
        detail = _("By itself it is worth {value}.").format(value=signed(worth([tile])))
    elif tile is MAP:
        held = view.estate.tiles.count(MAP)
        maps = ngettext("You hold {count} map.", "You hold {count} maps.", held).format(count=held)
        detail = sentences(detail, maps)
    label = tile_title(tile)
    if view.ask is Ask.KEEP:
        label = f"{label} ({signed(worth([tile]))})"
    return Choice(part, label, detail, TILE_EMOJI[tile])


def _sale_choice(view: View, part: str, tile: Tile, count: int, price: int) -> Choice:
    held = view.estate.tiles
    change = signed(price + worth(without(held, [tile] * count)) - worth(held))
    label = _("Sell {count} for {price} (net {change})").format(
        count=count, price=price, change=change
    )
    detail = _("With {tiles} gone, doubloons and booty come to {change}.").format(
        tiles=some(tile, count), change=change
    )
    return Choice(part, label, detail, TILE_EMOJI[tile])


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
            label = _("{player}'s {card}").format(player=names.plain[owner], card=card(rank))
            if owner == view.seat:
                label = _("Your own {card}").format(card=card(rank))
            return Choice(part, label, power(view.powers, rank), SEAT_MARKS[owner])
        case Ask.TAKE | Ask.KEEP:
            return _tile_choice(view, part)
        case Ask.SELL:
            count, word = part.split("-")
            return _sale_choice(view, part, KINDS[word], int(count), PRICES[int(count)])
        case Ask.TRADE if part == MAP.word:
            return _sale_choice(view, part, MAP, 1, MAP_PRICE)
        case Ask.TRADE:
            return Choice(part, _("Sell nothing"))
    rank = int(part)
    risky = kind in (Ask.PLAY, Ask.REPLACE) and warning(view, rank)
    mark = "✅" if rank == view.secrets.pick else "⚠️" if risky else None
    return Choice(part, card(rank), power(view.powers, rank), mark)


def _sunrise(view: View) -> str:
    """It must stay true in a DM that is not edited as the others choose."""
    if (pick := view.secrets.pick) is not None:
        chosen = _("You chose **{card}**. It is final once everyone has chosen.").format(
            card=card(pick)
        )
        caution = warning(view, pick)
        return f"{chosen}\n⚠️ {caution}" if caution else chosen
    if view.waiting == (view.seat,):
        final = _("Everyone else has chosen, so your pick is final.")
    else:
        final = _("Your pick is final once everyone has chosen, so at once if you are last.")
    return sentences(_(_QUESTIONS[Ask.PLAY]), final)


def _dusk(view: View) -> str:
    rank = view.actor.rank
    if CREW[view.powers][rank].takes == 1:
        question = N_("**Which tile does your {card} take?**")
    elif view.taken:
        question = N_("**Which tile does your {card} take second?**")
    else:
        question = N_("**Which tile does your {card} take first?**")
    notes = {
        SABER: _("A saber discards a card from a neighbour's den."),
        OFFICER: _("An officer discards the card that takes it."),
    }
    explained = [f"{TILE_EMOJI[tile]} {note}" for tile, note in notes.items() if tile in view.today]
    return "\n".join([_(question).format(card=crew_name(rank)), *explained])


def _question(view: View, offer: Offer) -> str:
    assert view.ask is not None
    if offer.kind == "den":
        return _("**Whose den does your Gunner aim at?**")
    if view.ask is Ask.TAKE:
        return _dusk(view)
    if view.ask is Ask.PLAY:
        return _sunrise(view)
    if view.ask is Ask.TRADE and len(offer.parts) == 1:
        return _("**Your Waitress has no map to sell.** You are asked so that nobody can tell.")
    return _(_QUESTIONS[view.ask])


def prompt(view: View, names: Names, chosen: Parts, offer: Offer) -> Prompt:
    choices = [_choice(view, names, chosen, offer.kind, part) for part in offer.parts]
    menu = offer.kind not in (Ask.TAKE, Ask.KEEP, Ask.SELL, Ask.TRADE)
    return Prompt(_question(view, offer), choices, menu)


def confirmation(view: View, parts: Parts) -> str | None:
    """Only a move that cannot be changed and that hurts its own player is asked about twice."""
    if view.ask is Ask.REPLACE or (view.ask is Ask.PLAY and view.waiting == (view.seat,)):
        rank = int(parts[0])
        if caution := warning(view, rank):
            return sentences(
                _("Play **{card}**? It is revealed at once.").format(card=card(rank)), caution
            )
    if view.ask is Ask.SHOOT:
        owner, rank = _target(parts[:-1], parts[-1])
        if owner == view.seat:
            return _("Discard **your own {card}**?").format(card=crew_name(rank))
    if view.ask is Ask.TAKE and parts == (OFFICER.word,) and OFFICER not in view.taken:
        return _("Take the Spanish officer? Your **{card}** is then discarded.").format(
            card=crew_name(view.actor.rank)
        )
    return None


def _ranked(view: View, order: Parts) -> str:
    return " › ".join(map(tile_title, ranking(view.today, view.estate.tiles, order)))


def order_prompt(view: View, chosen: Parts, offer: Offer) -> Prompt:
    if chosen:
        so_far = " › ".join(tile_title(KINDS[part]) for part in chosen)
        question = _("So far: {tiles}. **And if that has gone?**").format(tiles=so_far)
        label = _("The rest by value")
    else:
        question = _("Press the tile you want most, and I take the best one left for you at dusk.")
        label = _("By value")
    by_value = Choice(BY_VALUE, label, _ranked(view, chosen), "⚡")
    choices = [by_value if part == BY_VALUE else _tile_choice(view, part) for part in offer.parts]
    return Prompt(question, choices)


def describe_order(view: View, order: Parts) -> str:
    return _("At dusk, take the first that is left of: {tiles}.").format(tiles=_ranked(view, order))


def refusal(error: BrokenRule, names: Names) -> str:
    move, ask = error.facts["move"], error.facts["ask"]
    assert isinstance(move, Move) and isinstance(ask, Ask) and isinstance(error.reason, Reason)
    sentence = _REFUSALS[error.reason]
    if error.reason is Reason.NO_SUCH_TARGET and move.owner is None:
        sentence = N_("There is no {card} in any den within reach.")
    return _(sentence).format(
        task=_(TASKS[ask]),
        card=crew_name(move.rank) if move.rank in RANKS else "",
        tiles="" if move.tile is None else _(TILE_NAMES[move.tile][1]),
        player="" if move.owner is None else names[move.owner],
    )
