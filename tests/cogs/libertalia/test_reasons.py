from cogs.libertalia.hand import warning
from cogs.libertalia.words import heap, power, some
from engines.chance import QuickChance
from engines.libertalia import choices, day
from engines.libertalia import events as ev
from engines.libertalia.act import Act
from engines.libertalia.booty import MAP, OFFICER, RELIC, without
from engines.libertalia.campaign import end_campaign
from engines.libertalia.state import DAYS, NOBODY, Ask, Phase, character
from tests.cogs.reasons import audit, number, seats


def alone(c):
    """The state with the card aboard by itself or, for a target, with night about to fall."""
    state, rank = c.before.copy(), c.move.rank
    pirate = state.pirates[c.seat]
    state.ship, state.spoils[state.day - 1], state.taken = [], [], ()
    if c.move.owner is None:
        state.ship = [character(rank, pirate.colour, c.seat)]
        pirate.discards += [1] * (state.ask is Ask.REPLACE)
    state.phase, state.actor, state.waiting, state.ask = Phase.DAY, NOBODY, (), None
    return state


def deeds(c):
    """What the card does in that day, and whether another card was discarded meanwhile."""
    events, owner = [], c.seat if c.move.owner is None else c.move.owner
    day._carry_on(Act(alone(c), QuickChance(0), events))
    own = [e for e in events if isinstance(e, ev.Deed) and (e.seat, e.rank) == (owner, c.move.rank)]
    return own, any(isinstance(e, ev.Discarded) and e.owner == owner for e in events)


def pays(c, amount):
    own, upset = deeds(c)
    paid = [
        e.amount if isinstance(e, ev.Gained) else -e.amount for e in own if hasattr(e, "amount")
    ]
    return upset or sum(paid) == number(amount)


def nightly(c, amount, nights):
    return pays(c, amount) and c.before.day + int(nights) - 1 == DAYS


def at_the_end(c, amount):
    state, owner = c.before.copy(), c.move.owner
    if owner is None:
        state.pirates[owner := c.seat].den.append(c.move.rank)
    end_campaign(state, [])
    return dict(state.pirates[owner].fortunes[-1].crew)[c.move.rank] == number(amount)


def answered(c):
    """The state after the answer itself, before the day goes on."""
    state = c.before.copy()
    choices.CHOICES[c.move.ask](Act(state, QuickChance(0), []), c.move)
    return state


def change(c):
    states = c.before.copy(), answered(c)
    for state in states:
        end_campaign(state, [])
    return states[1].pirates[c.seat].score - states[0].pirates[c.seat].score


def above(c):
    ship = answered(c).ship
    return len(ship) - 1 - [one.seat for one in ship].index(c.seat)


def ranks(c, height, tile):
    hand = c.before.pirates[c.seat].hand
    high = sum(rank < c.move.rank for rank in hand) >= sum(rank > c.move.rank for rank in hand)
    return high == (height == "high") and tile in map(some, c.before.today)


def passes(c, tiles, player):
    (passed,) = (e for e in deeds(c)[0] if isinstance(e, ev.PassedRelics))
    return (some(RELIC, passed.count), [passed.receiver]) == (tiles, seats(player))


def from_the_cards(c, text):
    view = c.engine.view(c.before, c.seat)
    return text in (power(view.powers, c.move.rank), warning(view, c.move.rank))


def test_every_reason_is_borne_out():
    brings = r"As things stand, it (?:brings|would bring \w+) (\S+)"
    claims = {
        rf"{brings} today and (\S+) after day 6\.": lambda c, a, b: pays(c, a) and at_the_end(c, b),
        rf"{brings} today\.": pays,
        rf"{brings} a night for (\d) nights?\.": nightly,
        rf"{brings} after day 6\.": at_the_end,
        r"It passes (.+) to (\w+)\.": passes,
        r"It passes up (.+)\.": lambda c, tiles: c.move.rank == 5 and tiles == heap(c.before.today),
        r"A (high|low) rank picks .+ (?:at|avoid|risk) (.+)\.": ranks,
        r"No tile today does you harm, .+": lambda c: not {RELIC, OFFICER} & {*c.before.today},
        r"(\d) cards? aboard stands? above it\.": lambda c, n: above(c) == int(n),
        r"It stands highest on the ship\.": lambda c: not above(c),
        r"It leaves your own den\.": lambda c: c.move.owner == c.seat,
        r"It has no action of its own left in the den\.": lambda c: not deeds(c)[0],
        r"It comes back to your hand, .+": lambda c: (
            c.move.rank in answered(c).pirates[c.seat].hand
        ),
        r"It adds (\d+) to your fortune\.": lambda c, n: change(c) == int(n),
        r"It takes (\d+) from your fortune\.": lambda c, n: change(c) == -int(n),
        r"It leaves your fortune as it is\.": lambda c: not change(c),
        r"You then lack (\d) maps? for a set worth 12\.": lambda c, n: (
            (answered(c).pirates[c.seat].booty.tiles.count(MAP) + int(n)) % 3 == 0
        ),
        r"The later days have (\d) maps?\.": lambda c, n: (
            int(n) == sum(c.before.spoils[later].count(MAP) for later in range(c.before.day, DAYS))
        ),
        r"It lets you discard a character .+": lambda c: c.after.ask is Ask.STRIKE,
        r"It costs nothing, and your neighbours' .+": lambda c: c.after.ask is not Ask.STRIKE,
        r"It costs no doubloons, but your .+ is discarded\.": lambda c: (
            not change(c) and OFFICER in answered(c).taken
        ),
        r"It leaves (.+) on the beach\.": lambda c, tiles: (
            tiles == heap(without(c.before.today, [c.move.tile]))
        ),
        r"(.+)": from_the_cards,
    }
    audit("libertalia", claims, 500, rare=[r"It costs nothing, and your neighbours' .+"])
