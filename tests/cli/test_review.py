import json

import pytest

from engines.limbo.tactics import LimboTactics


@pytest.fixture
def record(croupier, tmp_path, monkeypatch):
    monkeypatch.setattr(LimboTactics, "review_playouts", 1500)
    croupier("simulate limbo --games 1 --seed 1 --out", tmp_path)
    return tmp_path / "limbo-1-1.json"


def test_the_json_names_a_seats_own_moves_worst_first_and_is_repeatable(croupier, record):
    run, game = croupier("review --json --seat 1", record), json.loads(record.read_text())
    moments = json.loads(run.stdout)["moments"]
    assert run.exit_code == 0 and 1 <= len(moments) <= 3
    assert moments == sorted(moments, key=lambda moment: -moment["cost"])
    told = croupier("review --seat 1", record).stdout
    for moment in moments:
        assert game["movers"][moment["move"] - 1] == 1
        assert game["moves"][moment["move"] - 1] == moment["played"] != moment["better"]
        assert 0 < moment["cost"] <= 1
        assert f"Move {moment['move']}: {moment['played']} cost {moment['cost'] * 100:.0f} " in told


def test_a_seat_that_decided_nothing_has_no_clear_mistake(croupier, record):
    game = json.loads(record.read_text())
    record.write_text(json.dumps(game | {"automatic": [*range(1, len(game["moves"]) + 1)]}))
    assert "No clear mistake" in croupier("review --seat 1", record).stdout


@pytest.mark.parametrize(
    ("seat", "change", "code", "why"),
    [
        (3, {}, 2, "seats are 0 to 2"),
        (-1, {}, 2, "no seat -1"),
        (0, {"format": "other"}, 2, "not a game record"),
        (0, {"automatic": [999]}, 2, "names a move that it does not have"),
        (0, {"secret": "another"}, 1, "Not reviewed. Move"),
        (0, {"rules_version": 99}, 3, "Upgrade"),
    ],
)
def test_a_bad_seat_or_record_is_refused(croupier, record, seat, change, code, why):
    record.write_text(json.dumps(json.loads(record.read_text()) | change))
    run = croupier("review --json --seat", seat, record)
    assert (run.exit_code, run.stdout) == (code, "") and why in run.stderr
