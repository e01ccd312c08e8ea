"""What a character did, as one whole sentence."""

from cogs.language.text import Names, listed
from cogs.language.translation import N_, _, ngettext
from cogs.libertalia.words import card, crew_name, doubloons, some
from engines.libertalia import cards as crew
from engines.libertalia import events as ev
from engines.libertalia.booty import OFFICER, RELIC, SABER

_IDLE = {
    crew.MONKEY.rank: N_("{player}'s {card} has no cursed relic to pass."),
    crew.BEGGAR.rank: N_("{player}'s {card} is the highest aboard, so nobody pays."),
    crew.RECRUITER.rank: N_("{player}'s {card} finds the den empty."),
    crew.PREACHER.rank: N_("{player}'s {card} has no tiles to give up."),
    crew.CARPENTER.rank: N_("{player}'s {card} has too little to halve."),
    crew.FRENCH_OFFICER.rank: N_("{player}'s {card} is too rich to be paid."),
    crew.VOODOO_WITCH.rank: N_("{player}'s {card} has no discards to count."),
    crew.SPANISH_SPY.rank: N_("{player}'s {card} has no Spanish officer to swap."),
    crew.BOSUN.rank: N_("{player}'s {card} finds no lower rank in the den."),
    crew.MERCHANT.rank: N_("{player}'s {card} has no matching tiles to sell."),
    crew.SURGEON.rank: N_("{player}'s {card} has no discards to take back."),
    crew.GAMBLER.rank: N_("{player}'s {card} has no tiles to pay for."),
    crew.QUARTERMASTER.rank: N_("{player}'s {card} has no tiles to count."),
    crew.SPANISH_GOVERNOR.rank: N_("{player}'s {card} finds the den empty."),
}


def told(deed: ev.Deed, names: Names) -> str:
    sentence, places = _wording(deed, names)
    return _(sentence).format(player=names[deed.seat], card=crew_name(deed.rank), **places)


def _wording(deed: ev.Deed, names: Names) -> tuple[str, dict[str, object]]:
    """A marked sentence, and its places other than the player and the card."""
    match deed:
        case ev.Idled():
            return _IDLE[deed.rank], {}
        case ev.Replaced():
            new = card(deed.replacement)
            return N_("{player}'s {card} makes way for **{other}**."), {"other": new}
        case ev.Gained():
            return N_("{player}'s {card} gains {money}."), {"money": doubloons(deed.amount)}
        case ev.Lost() if deed.amount < deed.owed:
            debt = {"money": doubloons(deed.owed), "paid": deed.amount}
            return N_("{player}'s {card} owes {money} but can pay only {paid}."), debt
        case ev.Lost():
            return N_("{player}'s {card} pays {money}."), {"money": doubloons(deed.amount)}
        case ev.Begged():
            alms: dict[str, object] = {"money": doubloons(deed.amount), "payer": names[deed.payer]}
            if deed.amount < crew.ALMS:
                return N_("{player}'s {card} gets {money} from {payer}, who has no more."), alms
            return N_("{player}'s {card} gets {money} from {payer}."), alms
        case ev.PassedRelics():
            return N_("{player}'s {card} passes {tiles} to {receiver}."), {
                "tiles": some(RELIC, deed.count),
                "receiver": names[deed.receiver],
            }
        case ev.Recruited():
            other = crew_name(deed.recruit)
            return N_("{player}'s {card} takes the {other} back from the den."), {"other": other}
        case ev.Preached():
            lost = ngettext("{count} tile", "{count} tiles", deed.discarded).format(
                count=deed.discarded
            )
            return N_("{player}'s {card} gives up {tiles} and keeps one."), {"tiles": lost}
        case ev.Spied():
            officers = some(OFFICER, deed.officers)
            return N_("{player}'s {card} swaps {tiles} for new booty."), {"tiles": officers}
        case ev.Sold():
            return N_("{player}'s {card} sells {tiles} for {money}."), {
                "tiles": some(deed.tile, deed.count),
                "money": doubloons(deed.amount),
            }
        case ev.Declined():
            return N_("{player}'s {card} sells nothing."), {}
        case ev.Operated():
            return N_("{player}'s {card} takes back a discard."), {}
        case ev.Discarded():
            victims = listed(map(crew_name, deed.victims))
            return _discarded(deed), {"owner": names[deed.owner], "victims": victims}
        case ev.Took():
            return N_("{player}'s {card} takes {tiles}."), {"tiles": some(deed.tile)}
    if deed.rank == crew.CABIN_BOY.rank:
        return N_("{player}'s {card} takes no booty."), {}
    return N_("{player}'s {card} finds no booty left."), {}


def _discarded(deed: ev.Discarded) -> str:
    if deed.tile is OFFICER:
        return N_("The officer discards {player}'s {card}.")
    if deed.tile is SABER:
        return N_("{player}'s saber discards {owner}'s {victims}.")
    if deed.owner != deed.seat:
        return N_("{player}'s {card} discards {owner}'s {victims}.")
    if deed.victims != (deed.rank,):
        return N_("{player}'s {card} discards their own {victims}.")
    if deed.rank == crew.GRANNY_WATA.rank:
        return N_("{player}'s {card} is discarded for having a rival.")
    return N_("{player}'s {card} is the highest aboard and discards itself.")
