"""Arranged Libertas positions, written as the board looks."""

from engines.chance import QuickChance
from engines.libertas import ENGINE
from engines.libertas.board import Board
from engines.libertas.cards import CODES, NO_CARD, rack_of
from engines.libertas.options import LibertasOptions
from engines.libertas.state import Phase, State


def rack(text):
    return rack_of(CODES.index(code) for code in text.split())


def position(picture, last=None, racks=("", "", ""), bonuses=None, first=0, **options):
    """Rows of cards and dots, padded with dots to 7×7 (5×5 for two). Seat 0 is to move."""
    cards = {
        7 * row + column: CODES.index(code)
        for row, line in enumerate(picture.split("/"))
        for column, code in enumerate(line.split())
        if code != "."
    }
    players = len(racks)
    board = Board.of(5 if players == 2 else 7, cards, CODES.index(last) if last else NO_CARD)
    held, bonuses = [rack(text) for text in racks], list(bonuses or [0] * players)
    options = LibertasOptions(**options)
    return State(options, board, Phase.LIBERATION, first, 0, 0, held, bonuses, [0] * players, ())


def occupying(picture, last, racks, **options):
    state = position(picture, last, racks, occupation=True, **options)
    state.phase, state.scored_racks = Phase.OCCUPATION, tuple(state.racks)
    return state


def play(state, *typed):
    """Makes the moves in turn, and returns the last one's events."""
    for text in typed:
        move = ENGINE.parse(state, state.turn, text)
        events = ENGINE.apply(state, state.turn, move, QuickChance(0))
    return events


def legal(state):
    return {ENGINE.notation(move) for move in ENGINE.moves(state, state.turn)}
