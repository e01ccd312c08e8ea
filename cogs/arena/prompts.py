"""The questions that a player is asked, in a turn and out of it."""

from math import dist

from cogs.arena import card_text, previews, travel
from cogs.arena.words import COMPASS, bold, fitted, inches, slot_name, tag, who
from cogs.language.text import Names, clip, counted, listed, size_of
from cogs.presenter import ROOM_FOR_PROMPT, Choice, Prompt
from engines.arena import legality, offers
from engines.arena.actions import BREAKS_ON, default_facing
from engines.arena.aiming import Preview, preview
from engines.arena.cards import SLOTS, Card
from engines.arena.loadout import fittings
from engines.arena.moves import Move, Verb, point_name
from engines.arena.orders import Order
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.state import CRITICAL_HEALTH, INVENTORY_LIMIT, Condition, Phase, View
from engines.arena.terrain import FACINGS, in_rear_arc
from engines.contract import Offer, Parts

TASKS = {
    Phase.DEPLOY: "deploy your Crux",
    Phase.ACT: "take your turn",
    Phase.REACT: "react to an attack",
    Phase.SPEND: "spend your Reaction Points",
    Phase.LOOT: "sort your new cards",
}
_VERBS = {
    Verb.DEPLOY: ("Deploy", "📍"),
    Verb.DELAY: ("Wait a round", "⏳"),
    Verb.MOVE: ("Move", "👣"),
    Verb.ATTACK: ("Attack", "🎯"),
    Verb.EQUIP: ("Equip", "🔧"),
    Verb.SWAP: ("Swap", "🔁"),
    Verb.PLAY: ("Play a card", "✨"),
    Verb.DISCARD: ("Discard", "🗑️"),
    Verb.BREAK: ("Break free", "⛓️"),
    Verb.INTERACT: ("Take the Core", "🚩"),
    Verb.END: ("End turn", "✅"),
    Verb.FACE: ("End facing…", "🧭"),
    Verb.REACT: ("Roll to react", "🎲"),
}
_RENAMED = {
    (Phase.REACT, Verb.PASS): ("Save my roll", None),
    (Phase.SPEND, Verb.MOVE): ("Evasive Maneuver", "👣"),
    (Phase.SPEND, Verb.ATTACK): ("Return Fire", "🎯"),
    (Phase.SPEND, Verb.PASS): ("Do nothing", None),
    (Phase.LOOT, Verb.PASS): ("Done", "✅"),
}
_HINTS = {
    Verb.DELAY: "deploy in round 2 instead, once you have seen where the others are",
    Verb.BREAK: f"for 1 point, roll {BREAKS_ON}+ to stop being Grappled",
}
_HINDRANCES = {
    Condition.GRAPPLED: "You are grappled, so you cannot move.",
    Condition.PARALYSED: "You are paralysed, so you cannot move this turn.",
    Condition.JAMMED: "Your weapons are jammed, so you cannot fire this turn.",
}
_QUESTIONS = {
    Verb.EQUIP: "**What do you equip?** Filling an empty hardpoint is free.",
    Verb.SWAP: "**What do you swap in?** The old component goes to your inventory.",
    Verb.PLAY: "**Which card do you play?**",
    Verb.DISCARD: "**Which card do you discard?** It returns when your deck is reshuffled.",
}
ORDERS = {
    Order.FIRE: ("Return Fire", "roll, then shoot back, or evade if you have no shot"),
    Order.EVADE: ("Evade", "roll, then move to cover, or away if there is none"),
    Order.BOTH: ("Fire, then evade", "roll, shoot back once, and evade with a second point"),
    Order.PASS: ("Never react", "let it pass without rolling"),
}
_ARROWS = dict(zip(FACINGS, ("⬆️", "↗️", "➡️", "↘️", "⬇️", "↙️", "⬅️", "↖️"), strict=True))
_PREVIEWS_LISTED = 4


class Prompter:
    """Words the decision that a seat has in hand."""

    def __init__(self, view: View, names: Names) -> None:
        assert view.seat is not None and view.hand is not None
        self.battle, self.seat, self.hand, self.names = view.battle, view.seat, view.hand, names
        self.decision, self.crux = view.battle.decision, view.battle.cruxes[view.seat]
        self.pack = pack_of(view.battle)

    def prompt(self, chosen: Parts, offer: Offer) -> Prompt:
        if not chosen:
            return Prompt(self._situation(offer), [self._verb(Verb(part)) for part in offer.parts])
        verb = Verb(chosen[0])
        if verb in offers.TRAVEL:
            return travel.prompt(self.battle, self.seat, self.hand, offer, self.names)
        moves = self._moves(verb)
        if verb is Verb.FACE:
            question = "**Which way do you face?** Every hit from behind you is critical."
            return Prompt(question, [self._facing(part, moves[part]) for part in offer.parts])
        choices = [self._with_card(part, moves[part]) for part in offer.parts]
        question = _QUESTIONS.get(verb) or self._attacks([moves[part] for part in offer.parts])
        return Prompt(question, choices, menu=verb is not Verb.EQUIP or len(choices) > 4)

    def confirmation(self, parts: Parts) -> str | None:
        """Asked for an attack that its line in the menu cannot tell whole, and a wasted turn."""
        verb = Verb(parts[0])
        if verb in (Verb.ATTACK, Verb.PLAY) and (shot := self._shot(self._moves(verb)[parts[1]])):
            told = size_of(previews.brief(shot, self.names.plain)) <= 100
            if shot.attack.template or not told or verb is Verb.PLAY:
                return previews.in_full(self.battle, self.seat, shot, self.names)
        if verb is Verb.END and self.decision.points and self._moves(Verb.ATTACK):
            return f"You have {self.decision.points} AP left and could attack. End your turn?"
        return None

    def _moves(self, verb: Verb) -> dict[str, Move]:
        return offers.choices(self.battle, self.seat, self.hand, verb)

    def _shot(self, move: Move) -> Preview | None:
        card = self.pack.cards[move.card or ""]
        attacks = move.verb in (Verb.ATTACK, Verb.PLAY) and card.attack and not card.deploys
        return preview(self.battle, self.seat, move) if attacks else None

    # The first step

    def _verb(self, verb: Verb) -> Choice:
        label, emoji = _RENAMED.get((self.decision.phase, verb)) or _VERBS[verb]
        return Choice(verb.value, label, _HINTS.get(verb, ""), emoji)

    def _situation(self, offer: Offer) -> str:
        points, attacker = self.decision.points, self.names[self.decision.attacker or 0]
        match self.decision.phase:
            case Phase.DEPLOY:
                return "**Bring your Crux into the arena.** That is your whole turn."
            case Phase.REACT:
                return (
                    f"**{attacker} attacked you. Do you react?** You get one roll a round: 4 or 5 "
                    "gives one Reaction Point, and 6 gives two. Each buys a move or a shot back. "
                    "A saved roll is good only for another attack in this round."
                )
            case Phase.SPEND:
                can_fire = Verb.ATTACK in offer.parts
                lack = "" if can_fire else f"No weapon of yours can fire at {attacker} from here."
                return (
                    f"**You have {counted(points, 'Reaction Point')}.** One buys a move, or a "
                    f"shot at {attacker}.\n{self._hindrance() or lack}"
                ).strip()
            case Phase.LOOT if (over := len(self.hand.inventory) - INVENTORY_LIMIT) > 0:
                return (
                    f"**Your inventory holds only {INVENTORY_LIMIT} cards.** "
                    f"Equip or discard {over}."
                )
            case Phase.LOOT:
                return f"**You have new cards.** Equipping is free.\n{self._links()}".strip()
        cost = " A move, an attack or a swap costs 1." if points else ""
        return f"**You have {points or 'no'} AP left.**{cost}\n{self._advice(offer)}".strip()

    def _links(self) -> str:
        free = [bold(name) for name in self.hand.inventory if name in self.battle.links]
        return f"🔗 A Link makes {listed(dict.fromkeys(free))} free right now." if free else ""

    def _hindrance(self) -> str:
        """Why a button is missing."""
        return " ".join(text for held, text in _HINDRANCES.items() if self.crux.has(held))

    def _advice(self, offer: Offer) -> str:
        """The one thing that a newcomer most needs to know now."""
        if links := self._links():
            return links
        if Verb.EQUIP in offer.parts:
            return "💡 You hold something that you can **Equip** for free."
        if not self.decision.points:
            facing = self.crux.facing if self.battle.faced else None
            way = COMPASS[facing or default_facing(self.battle, self.seat)]
            return f"Press **End turn** to finish, facing {way}."
        if hindrance := self._hindrance():
            return hindrance
        if not profile(self.battle, self.seat).weapons:
            return "💡 You are unarmed. End a move touching a gold node to draw two cards."
        if self.crux.critical:
            return f"⚠️ At {CRITICAL_HEALTH} Health or less, you risk a failure every turn."
        if Verb.ATTACK not in offer.parts and legality.may_try(self.battle, self.seat, Verb.ATTACK):
            return "No weapon that can still fire has a target in sight and in reach."
        return ""

    # The second

    def _facing(self, part: str, move: Move) -> Choice:
        assert move.facing
        at, enemies = self.battle.place(self.seat), self.battle.enemies(self.seat)
        behind = [crux.seat for crux, other in enemies if in_rear_arc(at, move.facing, other)]
        exposed = self.names.plain[behind[0]] if len(behind) == 1 else f"{len(behind)} enemies"
        detail = f"your back to {exposed}" if behind else ""
        return Choice(part, COMPASS[move.facing].capitalize(), detail, _ARROWS[move.facing])

    def _with_card(self, part: str, move: Move) -> Choice:
        if move.card is None:
            names = listed(name for name, _ in fittings(self.pack, self.crux, self.hand))
            return Choice(part, "All that fit", clip(names, 100))
        card = self.pack.cards[move.card]
        shot = self._shot(move)
        detail = previews.brief(shot, self.names.plain) if shot else card_text.does(card)
        return Choice(part, clip(self._label(card, move), 80), clip(detail, 100))

    def _label(self, card: Card, move: Move) -> str:
        label = card.name
        if move.slot:
            there = self.crux.equipped[SLOTS.index(move.slot)]
            side = f" ({slot_name(move.slot).split()[0]})" if len(card.slots) > 1 else ""
            label += f"{side} for {there}" if there else side
        elif move.unit is not None:
            device = self.battle.device(move.unit)
            target = f"{device.kind} {tag(device.id)}" if device else self.names.plain[move.unit]
            label += f" → {target}"
        elif move.point:
            away = inches(dist(self.battle.place(self.seat), move.point))
            label += f" → {point_name(move.point)} ({away} away)"
        if move.verb in (Verb.PLAY, Verb.SWAP):
            label += f" · {card_text.price(legality.cost(self.battle, move))}"
        return label

    def _attacks(self, moves: list[Move]) -> str:
        lines = ["**Which weapon, and at whom?** The best come first."]
        for move in moves[:_PREVIEWS_LISTED]:
            shot = preview(self.battle, self.seat, move)
            if not shot.attack.template:
                facts = previews.against(shot, shot.odds[0], shot.expected[0])
                lines.append(f"{bold(shot.card)} → {who(shot.odds[0].unit, self.names)}: {facts}")
        return fitted(lines, ROOM_FOR_PROMPT, "The menu has the rest.")


def order_prompt(offer: Offer) -> Prompt:
    return Prompt(
        "**How do you react when you are attacked?** With an order, nobody waits for you. "
        "It stands until you withdraw it.",
        [Choice(part, *ORDERS[Order(part)]) for part in offer.parts],
    )


def describe_order(order: Parts) -> str:
    return f"When you are attacked, you {ORDERS[Order(order[0])][1]}."
