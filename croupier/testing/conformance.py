"""What every engine must do, checked over seeded random games at every table of its kit."""

import os
from itertools import islice
from random import Random
from typing import Any, Literal, get_args, get_origin

import pytest

from croupier.testing.games import Step, deciders, descend, foreign_moves, matches, sample
from croupier.testing.kit import Kit, Suite
from croupier.testing.playthrough import transcript
from croupier.testing.sharing import shared
from engines.chance import QuickChance
from engines.codec import dump_event, dump_state, load_event, load_state
from engines.contract import (
    LONGEST_NOTATION,
    LONGEST_PARTS,
    MOST_PARTS_OFFERED,
    AnyEngine,
    Offer,
    Parts,
)
from engines.errors import NotYourTurn, Refusal
from engines.levels import Level
from engines.search.tactics import Tactics

# Past this many moves in one position, a sample stands for them.
MANY_MOVES = 300
GARBAGE = (
    *("", " ", "\n", "?", "-1", "xyzzy", "xyzzy plugh", "@everyone", "<@1>", "💥", "\x00", "%s{0}"),
    *("9" * 5000, "zq " * 2000, "(" * 500, "\ud800", "nan inf"),
)
ODD_WORDS = ("0", "-1", "99", "²", "٣", "1e9", "nan", "9" * 30, ",", "from", "İ", "ß", "♥")


def listed_moves(engine: AnyEngine, state: Any, seat: int) -> list[Any] | None:
    """Every move on offer, or None where there are too many to list."""
    walked = list(islice(engine.walk(state, seat), MANY_MOVES + 1))
    return walked if len(walked) <= MANY_MOVES else None


def offered_move(engine: AnyEngine, state: Any, seat: int, rng: Random) -> Any:
    return engine.assemble(state, seat, descend(engine.offer, state, seat, rng)[1])


def accepted(step: Step, seat: int, move: Any = None, text: str | None = None) -> bool:
    """Try a move on a copy. A refusal must change nothing, and a success must lose nothing."""
    engine = step.match.engine
    state, chance = engine.copy(step.state), step.chance()
    try:
        engine.apply(state, seat, move if text is None else engine.parse(state, seat, text), chance)
    except Refusal:
        assert (state, chance.draws) == (step.state, step.draws), (step, move, text)
        return False
    step.match.kit.conserved(state)
    return True


def check_limits(steps: list[tuple[Parts, Offer]], parts: Parts) -> None:
    assert len(" ".join(parts)) <= LONGEST_PARTS, parts
    for _, offer in steps:
        assert offer.kind
        assert len(set(offer.parts)) == len(offer.parts) <= MOST_PARTS_OFFERED, offer
        for part in offer.parts:
            assert part.split() == [part], offer
            assert ":" not in part, offer


class EngineSuite(Suite):
    """The engine keeps the contract."""

    def test_the_kit_covers_every_player_count_and_option(self, kit: Kit) -> None:
        engine = kit.engine
        for match in matches(kit):
            assert match.players in engine.player_counts(match.options)
        counts = {count for match in matches(kit) for count in engine.player_counts(match.options)}
        assert {match.players for match in matches(kit)} == counts, "`tables` lacks a player count"
        for name, field in engine.options_type.model_fields.items():
            used = {getattr(match.options, name) for match in matches(kit)}
            if field.annotation is bool:
                assert used == {False, True}, f"`tables` lacks a value of {name}"
            elif get_origin(field.annotation) is Literal:
                assert used == set(get_args(field.annotation)), f"`tables` lacks a value of {name}"

    def test_a_game_waits_for_somebody_until_it_ends(self, kit: Kit) -> None:
        engine = kit.engine
        for match in matches(kit):
            for step in match.steps:
                seats = deciders(engine, step.state)
                assert len(set(seats)) == len(seats), step
                assert set(seats) <= set(range(match.players)), step
            assert deciders(engine, match.end) == ()
            for seat in range(match.players):
                with pytest.raises(NotYourTurn):
                    engine.apply(engine.copy(match.end), seat, match.steps[-1].move, QuickChance(0))

    def test_pieces_are_conserved(self, kit: Kit) -> None:
        for match in matches(kit):
            for state in (*(step.state for step in match.steps), match.end):
                kit.conserved(state)

    def test_every_offered_move_applies_and_its_notation_reads_back(self, kit: Kit) -> None:
        engine, rng = kit.engine, Random(1)
        for step in sample(kit, 60):
            state, seat = step.state, rng.choice(deciders(engine, step.state))
            moves = listed_moves(engine, state, seat)
            if moves is None:
                moves = [offered_move(engine, state, seat, rng) for _ in range(12)]
            else:
                listed = list(engine.moves(state, seat))
                assert len(listed) == len(set(listed)), step
                assert set(listed) == set(moves), step
                if engine.offers_every_move:
                    assert engine.random_move(state, seat, QuickChance(step.number)) in moves, step
            for move in rng.sample(moves, min(len(moves), 25)):
                assert accepted(step, seat, move), (step, move)
                text = engine.notation(move)
                assert 0 < len(text) <= LONGEST_NOTATION
                for typed in (text, text.upper(), text.lower(), f"  {text.replace(' ', '  ')} "):
                    assert engine.parse(state, seat, typed) == move, (step, typed)

    def test_offers_keep_the_limits_and_asking_changes_nothing(self, kit: Kit) -> None:
        engine, rng = kit.engine, Random(2)
        for step in sample(kit, 100):
            state = engine.copy(step.state)
            for seat in deciders(engine, state):
                check_limits(*descend(engine.offer, state, seat, rng))
                engine.random_move(state, seat, QuickChance(0))
                engine.view(state, seat)
            assert state == step.state, step

    def test_suggestions_are_legal_moves(self, kit: Kit) -> None:
        engine = kit.engine
        for step in sample(kit, 20):
            text = engine.notation(step.move)
            assert engine.suggest(step.state, step.seat, ""), step
            if engine.offers_every_move:
                assert text in engine.suggest(step.state, step.seat, text.upper()), step
            for typed in ("", text[:2], text, "(", "\\", "9" * 100):
                suggestions = engine.suggest(step.state, step.seat, typed)
                assert len(set(suggestions)) == len(suggestions) <= MOST_PARTS_OFFERED
                for suggestion in suggestions[::6]:
                    assert accepted(step, step.seat, text=suggestion), (step, suggestion)

    def test_any_other_move_is_refused_and_changes_nothing(self, kit: Kit) -> None:
        engine, rng = kit.engine, Random(3)
        refused = 0
        for step in sample(kit, 60):
            state, seat = step.state, step.seat
            others = [other for other in deciders(engine, state) if other != seat]
            tried = [offered_move(engine, state, other, rng) for other in others]
            legal = set(engine.moves(state, seat)) if engine.offers_every_move else None
            for move in (*tried, *foreign_moves(step, 14, rng)):
                stood = accepted(step, seat, move)
                assert legal is None or stood == (move in legal), (
                    f"`check` and `offer` disagree on whether {move} is legal at {step}"
                )
                refused += not stood
            for idle in set(range(-1, step.match.players + 1)) - {seat, *others}:
                assert not accepted(step, idle, step.move), (step, idle)
        assert refused >= kit.fewest_refusals, "too few moves were refused: see `fewest_refusals`"

    def test_garbage_is_refused_and_a_mangled_move_is_refused_or_legal(self, kit: Kit) -> None:
        engine, rng = kit.engine, Random(4)
        for step in sample(kit, 30):
            for text in GARBAGE:
                assert not accepted(step, step.seat, text=text), (step, text[:40])
            text = engine.notation(step.move)
            words = text.split()
            mangled = [
                text[: rng.randrange(len(text))],
                f"{text} {text}",
                " ".join(reversed(words)),
            ]
            for at in range(len(words)):
                for instead in ([], [rng.choice(ODD_WORDS)], [words[at] + rng.choice(ODD_WORDS)]):
                    mangled.append(" ".join([*words[:at], *instead, *words[at + 1 :]]))
            mangled += map(engine.notation, foreign_moves(step, 4, rng))
            for typed in mangled:
                if accepted(step, step.seat, text=typed) and engine.offers_every_move:
                    move = engine.parse(step.state, step.seat, typed)
                    assert move in engine.moves(step.state, step.seat), (step, typed)

    def test_a_game_resumes_from_its_snapshot(self, kit: Kit) -> None:
        engine = kit.engine
        for step in sample(kit, 100):
            loaded = load_state(engine, dump_state(engine, step.state))
            assert loaded == step.state, step
            assert engine.apply(loaded, step.seat, step.move, step.chance()) == step.events, step
            following = step.match.steps[step.number + 1 : step.number + 2]
            assert loaded == (following[0].state if following else step.match.end), step
        for match in matches(kit):
            loaded = load_state(engine, dump_state(engine, match.end))
            assert engine.result(loaded) == engine.result(match.end)

    def test_events_are_declared_and_round_trip(self, kit: Kit) -> None:
        engine = kit.engine
        assert len({kind.__name__ for kind in engine.event_types}) == len(engine.event_types)
        for match in matches(kit):
            for event in match.events:
                assert type(event) in engine.event_types
                assert load_event(engine, *dump_event(event)) == event
                if event.seen_by(None):
                    assert all(map(event.seen_by, match.viewers)), event
                else:
                    assert not event.ends_story, event

    def test_copies_views_and_events_share_nothing_mutable_with_the_state(self, kit: Kit) -> None:
        engine = kit.engine
        for step in sample(kit, 25):
            state = engine.copy(step.state)
            assert state == step.state
            assert shared(step.state, state) == [], step
            for viewer in (None, step.seat):
                view = engine.view(state, viewer)
                assert shared(state, view) == [], step
                assert shared(view, engine.imagine(view, QuickChance(0))) == [], step
            events = engine.apply(state, step.seat, step.move, step.chance())
            assert shared(state, events) == [], step

    def test_the_written_moves_replay_from_the_secret_to_the_same_result(self, kit: Kit) -> None:
        engine = kit.engine
        for match in matches(kit):
            state, events, chance = match.start()
            assert events == match.opening
            for step in match.steps:
                move = engine.parse(state, step.seat, engine.notation(step.move))
                assert engine.apply(state, step.seat, move, chance) == step.events, step
            assert state == match.end
            assert engine.result(state) == engine.result(match.end)

    def test_a_forced_move_is_the_only_move(self, kit: Kit) -> None:
        engine = kit.engine
        for step in sample(kit, 600):
            for seat in engine.waiting(step.state):
                if (move := engine.forced(step.state, seat)) is not None:
                    assert set(engine.moves(step.state, seat)) == {move}, step
                    assert accepted(step, seat, move), step

    def test_a_standing_order_gives_a_legal_move_or_none(self, kit: Kit) -> None:
        engine, rng = kit.engine, Random(5)
        obeyed = 0
        for step in sample(kit, 80):
            seat = rng.randrange(step.match.players)
            scope = engine.order_scope(step.state, seat)
            if scope is None:
                continue
            offers, order = descend(engine.order_offer, step.state, seat, rng)
            assert offers, step
            check_limits(offers, order)
            for later in step.match.steps[step.number : step.number + 40]:
                if engine.order_scope(later.state, seat) != scope:
                    break
                if seat in engine.waiting(later.state):
                    state = engine.copy(later.state)
                    move = engine.obey(state, seat, order)
                    assert state == later.state
                    assert move is None or accepted(later, seat, move), (later, order)
                    obeyed += move is not None
        assert bool(obeyed) == kit.game.has_orders, "no standing order ever made a move"

    def test_an_imagined_game_fits_the_view_and_can_be_finished(self, kit: Kit) -> None:
        engine, chance = kit.engine, QuickChance(6)
        for number, step in enumerate(sample(kit, 50)):
            for viewer in (*step.match.viewers, step.seat):
                view = engine.view(step.state, viewer)
                state = engine.imagine(view, chance)
                assert engine.view(state, viewer) == view, (step, viewer)
                assert engine.waiting(state) == engine.waiting(step.state), (step, viewer)
                kit.conserved(state)
            # The last one imagined is the mover's own, in which the real move must stand.
            engine.apply(state, step.seat, step.move, chance)
            if number < 8:
                for _ in range(kit.most_moves):
                    if waiting := engine.waiting(state):
                        move = engine.random_move(state, waiting[0], chance)
                        engine.apply(state, waiting[0], move, chance)
                assert not engine.waiting(state), step
                kit.conserved(state)
                assert len(engine.result(state).scores) == step.match.players

    def test_results_are_coherent(self, kit: Kit) -> None:
        for match in matches(kit):
            result = match.engine.result(match.end)
            seats = range(match.players)
            assert len(result.scores) == len(result.breakdown) == len(result.places) == len(seats)
            assert all(type(score) is int for score in result.scores)
            assert min(result.places) == 1
            assert max(result.places) <= match.players
            if result.winners:
                assert result.winners == tuple(seat for seat in seats if result.places[seat] == 1)
            if result.teams is not None:
                team_places = set(zip(result.teams, result.places, strict=True))
                assert len(team_places) == len(set(result.teams)), match
            if sides := match.engine.sides(match.options):
                assert result.teams == tuple(seat % sides for seat in seats)

    def test_the_tactics_choose_legal_moves(self, kit: Kit) -> None:
        tactics, chance = kit.game.tactics or Tactics(kit.engine), QuickChance(7)
        for step in sample(kit, 6):
            state = kit.engine.imagine(kit.engine.view(step.state, step.seat), chance)
            moves = [
                choose(state, step.seat, chance) for choose in (tactics.beginner, tactics.policy)
            ]
            shortlist = tactics.shortlist(state, step.seat, Level.NORMAL, chance)
            assert shortlist, step
            for move in (*moves, *shortlist[:3]):
                assert accepted(step, step.seat, move), (step, move)

    def test_the_recorded_playthrough_still_holds(self, kit: Kit) -> None:
        if (path := kit.playthrough) is None:
            recorded = transcript(kit, "")
        else:
            recorded = path.read_text(encoding="utf-8") if path.exists() else ""
            if os.environ.get("RECORD_PLAYTHROUGHS"):
                recorded = transcript(kit, recorded)
                path.parent.mkdir(exist_ok=True)
                path.write_text(recorded, encoding="utf-8")
        played = transcript(kit, recorded)
        assert played.splitlines() == recorded.splitlines(), "RECORD_PLAYTHROUGHS=1 records it anew"
