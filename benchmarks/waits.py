"""How many waits in a row a game of Libertalia has, with and without standing orders.

Run as `python -m benchmarks.waits`. A sunrise is one wait, since everyone is asked at once. Every
other question is one wait, unless it is forced or an order answers it. Players move at random,
and rank the booty at random when they choose their card, so that orders are no help to their play.
"""

from collections import Counter
from typing import Annotated

import typer

from engines.chance import Chance, KeyedChance, QuickChance
from engines.contract import Parts, Setup
from engines.libertalia import ENGINE
from engines.libertalia.state import Ask, State

KINDS = ("sunrise", "booty", "saber", "powers")
_KIND_OF = {Ask.TAKE: "booty", Ask.STRIKE: "saber"}


def random_order(state: State, seat: int, chance: Chance) -> Parts:
    order: Parts = ()
    while offer := ENGINE.order_offer(state, seat, order):
        order += (chance.pick(offer.parts),)
    return order


def count_waits(players: int, games: int, ordering: int) -> Counter[str]:
    """The waits of all the games by kind, when the first `ordering` seats give orders."""
    waits: Counter[str] = Counter()
    for game in range(games):
        table, player = KeyedChance(f"waits {game}"), QuickChance(game)
        state, _ = ENGINE.start(ENGINE.options_type(), [Setup()] * players, table)
        orders: dict[tuple[int, str | None], Parts] = {}
        while waiting := ENGINE.waiting(state):
            seat = waiting[0]
            scope = ENGINE.order_scope(state, seat)
            order = orders.get((seat, scope))
            move = ENGINE.forced(state, seat) or (order and ENGINE.obey(state, seat, order))
            if state.ask is Ask.PLAY:
                waits["sunrise"] += len(waiting) == 1
                if scope and seat < ordering:
                    orders[seat, scope] = random_order(state, seat, player)
            elif state.ask and not move:
                waits[_KIND_OF.get(state.ask, "powers")] += 1
            ENGINE.apply(state, seat, move or ENGINE.random_move(state, seat, player), table)
    return waits


def main(
    players: Annotated[int, typer.Option(min=2, max=6)] = 4,
    games: Annotated[int, typer.Option(min=1)] = 1000,
) -> None:
    """Print the mean waits a game, and fail if orders leave more than half of them."""
    print(f"Waits in a row, mean of {games} games of {players} players")
    print(f"{'Give orders':<12}", *(f"{kind:>8}" for kind in (*KINDS, "all", "share")))
    totals = []
    for ordering in range(players + 1):
        waits = count_waits(players, games, ordering)
        totals.append(waits.total())
        means = (f"{count / games:8.1f}" for count in (*map(waits.__getitem__, KINDS), totals[-1]))
        print(f"{f'{ordering} of {players}':<12}", *means, f"{totals[-1] / totals[0]:8.0%}")
    halved = 2 * totals[-1] <= totals[0]
    print(f"At most half with orders: {'met' if halved else 'MISSED'}")
    raise typer.Exit(0 if halved else 1)


if __name__ == "__main__":
    typer.run(main)
