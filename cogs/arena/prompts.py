"""The questions that a player is asked, in a turn and out of it."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.arena import card_text, objective_words, previews, travel
from cogs.arena.card_names import card_name
from cogs.arena.rack import MOST_SPREAD
from cogs.arena.rolls import latest
from cogs.arena.words import (
    DEVICES,
    bold_card,
    compass,
    inches,
    lettered,
    tag,
)
from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, clip, listed, sentences, size_of
from cogs.language.translation import N_, _, ngettext
from cogs.presenter import Choice, Prompt
from engines.arena import legality, offers, placing
from engines.arena.actions import BREAKS_ON, default_facing
from engines.arena.aiming import OUTER_RING, Preview, preview
from engines.arena.cards import SLOTS, Card
from engines.arena.loadout import fittings
from engines.arena.moves import Move, Verb
from engines.arena.orders import Order
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.state import (
    CRITICAL_HEALTH,
    FIRST_DEVICE,
    INVENTORY_LIMIT,
    Condition,
    Phase,
    View,
)
from engines.arena.terrain import FACINGS, Point, gap, in_rear_arc
from engines.contract import Offer, Parts
from engines.events import Event

TASKS = {
    Phase.PLACE: N_("build the arena"),
    Phase.DEPLOY: N_("deploy your Crux"),
    Phase.ACT: N_("take your turn"),
    Phase.REACT: N_("react to an attack"),
    Phase.SPEND: N_("spend your Reaction Points"),
    Phase.LOOT: N_("sort your new cards"),
}
_VERBS = {
    Verb.DEPLOY: (N_("Deploy"), "📍"),
    Verb.DELAY: (N_("Wait a round"), "⏳"),
    Verb.MOVE: (N_("Move"), "🏃"),
    Verb.ATTACK: (N_("Attack"), "🎯"),
    Verb.EQUIP: (N_("Equip"), "🔧"),
    Verb.SWAP: (N_("Swap"), "🔁"),
    Verb.PLAY: (N_("Play a card"), "✨"),
    Verb.DISCARD: (N_("Discard"), "🗑️"),
    Verb.BREAK: (N_("Break free"), "⛓️"),
    Verb.INTERACT: (N_("Interact"), "🚩"),
    Verb.END: (N_("End turn"), "✅"),
    Verb.FACE: (N_("Face…"), "🧭"),
    Verb.DRAW: (N_("Use the node"), "🃏"),
    Verb.REACT: (N_("Roll to react"), "🎲"),
}
_RENAMED = {
    (Phase.REACT, Verb.PASS): (N_("Save my roll"), None),
    (Phase.SPEND, Verb.MOVE): (N_("Evade"), "🏃"),
    (Phase.SPEND, Verb.ATTACK): (N_("Return Fire"), "🎯"),
    (Phase.SPEND, Verb.PASS): (N_("Do nothing"), None),
    (Phase.LOOT, Verb.PASS): (N_("Done"), "✅"),
}
_HINDRANCES = {
    Condition.GRAPPLED: N_(
        "You are grappled, so you cannot move. A {roll}+ breaks free, for 1 point."
    ),
    Condition.PARALYSED: N_("You are paralysed, so you cannot move this turn."),
    Condition.JAMMED: N_("Your weapons are jammed, so you cannot fire this turn."),
}
_QUESTIONS = {
    Verb.ATTACK: N_("**Which weapon, and at whom?** The best come first."),
    Verb.EQUIP: N_("**What do you equip?** It is free."),
    Verb.SWAP: N_("**What do you swap in?** The old card goes to your inventory."),
    Verb.PLAY: N_("**Which card do you play?**"),
    Verb.DISCARD: N_("**Which card do you discard?** It returns when your deck is reshuffled."),
}
ORDERS = {
    Order.FIRE: (N_("Return Fire"), N_("Roll, then shoot back, or evade if you have no shot.")),
    Order.EVADE: (N_("Evade"), N_("Roll, then move to cover, or away if there is none.")),
    Order.BOTH: (
        N_("Fire, then evade"),
        N_("Roll, shoot back once, and evade with a second point."),
    ),
    Order.PASS: (N_("Never react"), N_("Let it pass without rolling.")),
}
_ORDERED = {
    Order.FIRE: N_(
        "When you are attacked, you roll, then shoot back, or evade if you have no shot."
    ),
    Order.EVADE: N_(
        "When you are attacked, you roll, then move to cover, or away if there is none."
    ),
    Order.BOTH: N_(
        "When you are attacked, you roll, shoot back once, and evade with a second point."
    ),
    Order.PASS: N_("When you are attacked, you let it pass without rolling."),
}
_MOST_SHORTCUTS = 3
_ARROWS = dict(zip(FACINGS, ("⬆️", "↗️", "➡️", "↘️", "⬇️", "↙️", "⬅️", "↖️"), strict=True))


class Prompter:
    """Words the decision that a seat has in hand."""

    def __init__(self, view: View, names: Names, recent: Sequence[Event] = ()) -> None:
        assert view.seat is not None and view.hand is not None
        self.battle, self.seat, self.hand, self.names = view.battle, view.seat, view.hand, names
        self.decision, self.crux = view.battle.decision, view.battle.cruxes[view.seat]
        self.pack, self.recent = pack_of(view.battle), recent

    def prompt(self, chosen: Parts, offer: Offer) -> Prompt:
        if not chosen:
            return self._first_step(offer)
        verb = Verb(chosen[0])
        if verb in offers.TRAVEL:
            return travel.prompt(self.battle, self.seat, self.hand, offer, self.names)
        moves = self._moves(verb)
        if verb is Verb.FACE:
            facings = [self._facing(part, moves[part]) for part in offer.parts]
            question = _("**Which way do you face?** Every hit from behind is critical.")
            if any(facing.detail for facing in facings):
                question += "\n" + _("⚠️ turns your back on an enemy.")
            return Prompt(question, facings)
        letters = lettered(moves[part] for part in offer.parts)
        choices = [self._with_card(part, moves[part], letters) for part in offer.parts]
        # Buttons show no detail, so they serve only where the picture spells out each card.
        cards = {move.card for move in moves.values() if move.card}
        buttons = verb is Verb.EQUIP and len(choices) <= 5 and len(cards) <= MOST_SPREAD
        return Prompt(_(_QUESTIONS[verb]), choices, menu=not buttons, adjusts=True)

    def confirmation(self, parts: Parts) -> str | None:
        """Asked for an attack that its line in the menu cannot tell whole, and a wasted turn."""
        verb = Verb(parts[0])
        move = placing.read(self.battle, parts)
        if move and verb in (Verb.ATTACK, Verb.PLAY) and (shot := self._shot(move)):
            told = size_of(previews.brief(shot, self.names.plain)) <= 100
            if shot.attack.template or not told or verb is Verb.PLAY:
                return previews.in_full(self.battle, self.seat, shot, self.names)
        if verb is Verb.END and self.decision.points and self._moves(Verb.ATTACK):
            return _("You have {count} AP left and could attack. End your turn?").format(
                count=self.decision.points
            )
        return None

    def _moves(self, verb: Verb) -> dict[str, Move]:
        return offers.offered(self.battle, self.seat, self.hand, verb)

    def _shot(self, move: Move) -> Preview | None:
        card = self.pack.cards[move.card or ""]
        attacks = move.verb in (Verb.ATTACK, Verb.PLAY) and card.attack and not card.deploys
        return preview(self.battle, self.seat, move) if attacks else None

    # The first step

    def _first_step(self, offer: Offer) -> Prompt:
        """Destinations and the best attacks are here too, which saves a tap on each."""
        verbs, menu = [Verb(part) for part in offer.parts], None
        if Verb.MOVE in verbs:
            verbs.remove(Verb.MOVE)
            evades = self.decision.phase is Phase.SPEND
            places = travel.choices(self.battle, self.seat, self.hand, self.names)
            entries = [replace(place, part=f"{Verb.MOVE} {place.part}") for place in places]
            menu = ("🏃 " + (_("Evade to…") if evades else _("Move to…")), entries)
        return Prompt(
            self._situation(offer),
            [self._verb(verb) for verb in verbs],
            adjusts=True,
            top_menu=menu,
            shortcuts=self._best_attacks() if Verb.ATTACK in verbs else (),
        )

    def _best_attacks(self) -> list[Choice]:
        """The best on each target, then the next best, of those that spare the seat's own side."""
        battle, seat = self.battle, self.seat
        safe = [
            (part, move)
            for part, move in self._moves(Verb.ATTACK).items()
            if not placing.hits_own_side(battle, seat, move)
        ]
        firsts = {move.unit: part for part, move in reversed(safe)}.values()
        kept = sorted(safe, key=lambda pair: pair[0] not in firsts)[:_MOST_SHORTCUTS]
        found = (self._shortcut(part, move) for part, move in safe if (part, move) in kept)
        return list({choice.label: choice for choice in found}.values())

    def _shortcut(self, part: str, move: Move) -> Choice:
        shot = preview(self.battle, self.seat, move)
        label = clip(self._label(self.pack.cards[shot.card], move), 72)
        detail = clip(previews.brief(shot, self.names.plain), 100)
        return Choice(f"{move.verb} {part}", f"{label} ≈{sum(shot.expected):.0f}", detail, "🎯")

    def _verb(self, verb: Verb) -> Choice:
        label, emoji = _RENAMED.get((self.decision.phase, verb)) or _VERBS[verb]
        if verb is Verb.FACE and not self.battle.rules.free_turning:
            label = N_("End facing…")
        if verb is Verb.INTERACT:
            return Choice(
                verb.value, objective_words.interaction(self.battle, self.seat), emoji=emoji
            )
        return Choice(verb.value, _(label), emoji=emoji)

    def _situation(self, offer: Offer) -> str:
        points, attacker = self.decision.points, self.names[self.decision.attacker or 0]
        match self.decision.phase:
            case Phase.DEPLOY:
                lines = [_("**Bring your Crux into the arena.**")]
                if Verb.DELAY in offer.parts:
                    lines.append(_("Or wait a round, to see where the others land."))
            case Phase.REACT:
                rule = _("Once a round, a 4 or 5 buys a move or a shot. A 6 buys two.")
                lines = [self._attack_suffered(attacker), rule]
            case Phase.SPEND:
                have = ngettext(
                    "**You have {count} Reaction Point.** It buys a move or a shot back.",
                    "**You have {count} Reaction Points.** Each buys a move or a shot back.",
                    points,
                ).format(count=points)
                lack = N_("No weapon of yours can fire at {player} from here.")
                lack = "" if Verb.ATTACK in offer.parts else _(lack).format(player=attacker)
                lines = [have, self._hindrance() or lack]
            case Phase.LOOT if (over := len(self.hand.inventory) - INVENTORY_LIMIT) > 0:
                full = N_("**Your inventory holds only {limit} cards.** Equip or discard {count}.")
                lines = [_(full).format(limit=INVENTORY_LIMIT, count=over)]
            case Phase.LOOT:
                lines = [_("**You have new cards.** Equipping is free."), self._links()]
            case _ if points:
                left = N_("**You have {count} AP left.** A move or an attack costs 1.")
                lines = [_(left).format(count=points), self._advice(offer)]
            case _:
                lines = [_("**You have no AP left.**"), self._advice(offer)]
        return "\n".join(filter(None, lines))

    def _attack_suffered(self, attacker: str) -> str:
        rolls = [roll for roll in latest(self.recent, self.seat) if roll.target == self.seat]
        if rolls and (lost := sum(rolls[-1].losses.values())):
            hit = N_("**{player} hit you for {damage}. Do you react?**")
            return _(hit).format(player=attacker, damage=lost)
        return _("**{player} attacked you. Do you react?**").format(player=attacker)

    def _links(self) -> str:
        free = [bold_card(name) for name in self.hand.inventory if name in self.battle.links]
        link = _("A Link makes {cards} free right now.").format(cards=listed(dict.fromkeys(free)))
        return f"🔗 {link}" if free else ""

    def _hindrance(self) -> str:
        """Why a button is missing."""
        held = (text for condition, text in _HINDRANCES.items() if self.crux.has(condition))
        return sentences(*(_(text).format(roll=BREAKS_ON) for text in held))

    def _advice(self, offer: Offer) -> str:
        """The one thing that a newcomer most needs to know now."""
        if links := self._links():
            return links
        if Verb.EQUIP in offer.parts:
            return "💡 " + _("You can **Equip** a card for free.")
        if not self.decision.points:
            facing = self.crux.facing if self.battle.faced else None
            way = compass(facing or default_facing(self.battle, self.seat))
            return _("**End turn** leaves you facing {way}.").format(way=way)
        if hindrance := self._hindrance():
            return hindrance
        if not profile(self.battle, self.seat).weapons:
            return "💡 " + _("You are unarmed. Move to a gold node to draw two cards.")
        if self.crux.critical:
            risk = N_("At {health} Health or less, you risk a failure every turn.")
            return "⚠️ " + _(risk).format(health=CRITICAL_HEALTH)
        if Verb.ATTACK not in offer.parts and legality.may_try(self.battle, self.seat, Verb.ATTACK):
            return _("No weapon that can still fire has a target.")
        return objective_words.advice(self.battle, self.seat)

    # The second

    def _facing(self, part: str, move: Move) -> Choice:
        assert move.facing
        at, enemies = self.battle.place(self.seat), self.battle.enemies(self.seat)
        behind = [crux.seat for crux, other in enemies if in_rear_arc(at, move.facing, other)]
        exposed = listed(self.names.plain[seat] for seat in behind)
        detail = clip(_("your back to {players}").format(players=exposed), 100) if behind else ""
        label = compass(move.facing).capitalize() + " ⚠️" * bool(behind)
        return Choice(part, label, detail, _ARROWS[move.facing])

    def _with_card(self, part: str, move: Move, letters: dict[Point, str]) -> Choice:
        if move.card is None:
            names = listed(
                card_name(name) for name, _slot in fittings(self.pack, self.crux, self.hand)
            )
            return Choice(part, _("All that fit"), clip(names, 100))
        card = self.pack.cards[move.card]
        shot = self._shot(move)
        detail = previews.brief(shot, self.names.plain) if shot else card_text.does(card)
        letter = f"{letters[move.point]} · " if move.point in letters else ""
        mark = SEAT_MARKS[move.unit] if move.unit is not None and move.unit < FIRST_DEVICE else None
        return Choice(part, clip(letter + self._label(card, move), 80), clip(detail, 100), mark)

    def _sited(self, card: Card, point: Point) -> str:
        """A card that is played or fired at a point, by what is there."""
        battle, at = self.battle, self.battle.place(self.seat)
        enemies = sorted(battle.enemies(self.seat), key=lambda enemy: gap(point, enemy[1]))
        if point in battle.map.nodes:
            label = N_("{card} on a node, {distance} away")
        elif point == at:
            label = N_("{card} where you stand")
        elif enemies and gap(point, enemies[0][1]) <= OUTER_RING:
            label = N_("{card} beside {player}, {distance} away")
        elif enemies:
            label = N_("{card} toward {player}, {distance} away")
        else:
            label = N_("{card} in the open, {distance} away")
        player = self.names.plain[enemies[0][0].seat] if enemies else ""
        return _(label).format(card=card_name(card), player=player, distance=inches(gap(at, point)))

    def _label(self, card: Card, move: Move) -> str:
        label = card_name(card)
        if move.slot:
            there = self.crux.equipped[SLOTS.index(move.slot)]
            if len(card.slots) > 1:
                side = N_("{card} (left)") if move.slot == card.slots[0] else N_("{card} (right)")
                label = _(side).format(card=label)
            if there:
                label = _("{card} for {old}").format(card=label, old=card_name(there))
        elif move.unit is not None:
            device = self.battle.device(move.unit)
            kind = _(DEVICES[device.kind]).lower() if device else ""
            target = f"{kind} {tag(device.id)}" if device else self.names.plain[move.unit]
            label += f" → {target}"
        elif move.point:
            label = self._sited(card, move.point)
        if move.verb in (Verb.PLAY, Verb.SWAP):
            label += f" · {card_text.price(legality.cost(self.battle, move))}"
        return label


def order_prompt(offer: Offer) -> Prompt:
    return Prompt(
        _("**How do you react when attacked?** I will roll for you, until you withdraw the order."),
        [Choice(part, *map(_, ORDERS[Order(part)])) for part in offer.parts],
    )


def describe_order(order: Parts) -> str:
    return _(_ORDERED[Order(order[0])])
