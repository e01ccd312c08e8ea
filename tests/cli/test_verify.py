import hashlib
import json

import pytest

from engines.registry import engine_for


@pytest.fixture(scope="module")
def original(croupier, tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    croupier("simulate libtis --games 1 --out", folder)
    return next(folder.iterdir()).read_text()


@pytest.fixture
def record(original):
    return json.loads(original)


@pytest.fixture
def verify(croupier, tmp_path):
    def run(content, *more):
        file = tmp_path / "record.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return croupier("verify", file, *more)

    return run


def test_the_hash_is_printed_and_checked_however_it_is_pasted(verify, record):
    digest = hashlib.sha256(record["secret"].encode()).hexdigest()
    assert digest in verify(record).stdout
    for pasted in (digest, f"Hash:\u00a0{digest.upper()}", f" `{digest[:32]}\n{digest[32:]}` "):
        run = verify(record, "--hash", pasted)
        assert run.exit_code == 0
        assert "hash matches" in run.stdout
    wrong = verify(record, "--hash", "0" * 64)
    assert (wrong.exit_code, "does not match" in wrong.stderr) == (1, True)
    for mistyped in ("", digest[:-1], digest[:9] + "g" + digest[10:]):
        run = verify(record, "--hash", mistyped)
        assert (run.exit_code, "64 hexadecimal digits" in run.stderr) == (2, True)


def put(*path):
    """An edit that sets the last of these at the place that the others name."""

    def edit(record):
        *steps, key, value = path
        for step in steps:
            record = record[step]
        record[key] = value

    return edit


def drop_last(record):
    del record["moves"][-1], record["movers"][-1]


def repeat_last(record):
    record["moves"].append(record["moves"][-1])
    record["movers"].append(record["movers"][-1])


def call_time(record):
    record["moves"].insert(1, "time")
    record["movers"].insert(1, None)


def replay_a_card(record):
    record["moves"][3] = record["moves"][0]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (put("result", "scores", 0, 999), "result.scores differs: the record says [999, "),
        (put("result", "winners", []), "result.winners differs"),
        (put("result", "breakdown", 0, "chips", -1), "result.breakdown differs"),
        (put("secret", "another"), "Move "),
        (put("moves", 4, "\x1b[2Jxyzzy"), "Move 5 ('\\x1b[2Jxyzzy') by seat "),
        (put("movers", 0, -1), "by seat -1 is out of turn"),
        (put("movers", 0, None), "has no mover"),
        (put("options", "variant", "long"), "options are impossible: variant"),
        (put("seats", []), "do not allow 0 seats"),
        (replay_a_card, "breaks a rule (not in hand)"),
        (call_time, "Move 2 ('time') has no mover"),
        (drop_last, "not over after its 44 moves"),
        (repeat_last, "after the end of the game"),
    ],
)
def test_the_first_disagreement_is_named(verify, record, edit, cause):
    edit(record)
    run = verify(record)
    assert run.exit_code == 1
    assert cause in run.stderr
    assert "Verified" not in run.stdout


def test_other_rules_are_not_taken_for_tampering(verify, record):
    now = engine_for("libtis").rules_version
    older = verify(record | {"rules_version": now - 1, "options": {"gone": 1}})
    assert (older.exit_code, "since been corrected" in older.stderr) == (3, True)
    for newer in (record | {"rules_version": now + 1}, record | {"version": 2, "more": 1}):
        run = verify(newer)
        assert (run.exit_code, "Upgrade" in run.stderr) == (3, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_an_editor_verifies(verify, record, encoding):
    record["seats"][0]["name"] = "Zoë 🎲"
    text = json.dumps(record, indent="\t", sort_keys=True, ensure_ascii=False)
    assert verify(f"\n{text}\n\n".replace("\n", "\r\n").encode(encoding)).exit_code == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b'{"format": "croupier-record", "mov', "not JSON"),
        (b"[1]", "not a game record"),
        (b'{"name": "Zo\xeb"}', "Save it as UTF-8"),
        (b'{"result": 1, "result": 2}', "'result' appears twice"),
        (b"[" * 500_000, "nested"),
        (b" " * (2 * 1024 * 1024 + 1), "over 2 MB"),
        (b"9" * 100_000, "not a game record"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_record_is_refused(verify, content, cause):
    run = verify(content)
    assert (run.exit_code, cause in run.stderr) == (2, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"moves": []}, "0 moves but 45 movers"),
        ({"moves": [7]}, "moves.0"),
        ({"secret": "\ud800"}, "secret"),
        ({"seats": [1] * 100_000}, "far larger than a record"),
        ({"result": None}, "result"),
        ({"comment": "hello"}, "comment"),
    ],
)
def test_a_malformed_record_says_where(verify, record, change, cause):
    run = verify(record | change)
    assert (run.exit_code, cause in run.stderr) == (2, True)


def test_a_missing_file_or_a_folder_is_named(croupier, tmp_path):
    for path in (tmp_path / "missing.json", tmp_path):
        run = croupier("verify", path)
        assert (run.exit_code, f"Cannot read {path}" in run.stderr) == (2, True)
