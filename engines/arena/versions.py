"""What differs from one version of the rules to the next. A game keeps the one it began under."""

from typing import NamedTuple


class Rules(NamedTuple):
    """Each switch is on from version 2."""

    # The file of the standard cards.
    cards: str = "cards.toml"
    # Turning costs nothing and leaves the turn open, and an attacker faces its target.
    free_turning: bool = True
    # A low wall is cover only where it blocks a line, and smoke hides even at no distance.
    cover_must_obscure: bool = True
    # A mine goes off beside a path, and not only where it ends.
    mines_watch_paths: bool = True
    # A Crux that already touches a node may use it.
    nodes_in_contact: bool = True
    # An attack from the front also uses up the engagement's Rear Strike.
    first_attack_strikes: bool = True
    # A Crux that delayed takes its turn after it deploys.
    turn_after_delay: bool = True
    # A turn with nothing left to do ends by itself.
    idle_turns_end: bool = True
    # The hill and the flag are the files without `-1` in their names.
    fair_scenarios: bool = True
    # Craters has four more walls.
    screened_maps: bool = True


RULES_VERSION = 2
RULES = {
    1: Rules("cards-1.toml", *[False] * (len(Rules._fields) - 1)),
    2: Rules(),
}
