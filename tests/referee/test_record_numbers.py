"""A huge number in a record is refused briefly, by the name of its field."""

import json

import pytest

from referee.records.game_record import Disagreement, UnreadableRecord, read_record, verify_record

RECORD = {
    "format": "croupier-record",
    "version": 1,
    "game": "arena",
    "rules_version": 1,
    "options": {},
    "seats": [{"name": "Ann"}, {"name": "Bob"}],
    "secret": "5e" * 32,
    "moves": ["delay"],
    "movers": [0],
    "result": {"scores": [0, 0], "breakdown": [{}, {}], "places": [1, 1], "winners": []},
}


@pytest.mark.parametrize("number", ["9" * 21, "-" + "9" * 4000, "9" * 5000, "1e999"], ids=len)
@pytest.mark.parametrize(
    ("field", "change"),
    [
        ("version", "HUGE"),
        ("rules_version", "HUGE"),
        ("options.points", {"points": "HUGE"}),
        ("seats.0.setup.side", [{"name": "Ann", "setup": {"side": "HUGE"}}]),
        ("movers.0", ["HUGE"]),
        ("result.scores.0", RECORD["result"] | {"scores": ["HUGE"]}),
    ],
)
def test_in_a_field(field, change, number):
    text = json.dumps(RECORD | {field.split(".")[0]: change}).replace('"HUGE"', number)
    with pytest.raises(UnreadableRecord, match=rf"^The record is malformed: {field}.{{,80}}$"):
        read_record(text.encode())


def test_in_its_pack():
    pack = '[[card]]\nname = "Dud"\ntype = "crux"\nhealth = 0x' + "f" * 4000
    with pytest.raises(Disagreement, match=r"\(bad pack\) at 'Dud: health'"):
        verify_record(read_record(json.dumps(RECORD | {"pack": pack}).encode()))
