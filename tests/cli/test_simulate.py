import json

import pytest

from engines.registry import game_names


def summary(croupier, line, *more):
    run = croupier(f"simulate --json {line}", *more)
    assert (run.exit_code, run.stderr) == (0, "")
    return json.loads(run.stdout)


@pytest.mark.parametrize("game", game_names())
def test_the_records_verify_and_add_up_to_the_summary(croupier, tmp_path, game):
    found = summary(croupier, f"{game} --players 3 --games 2 --seed 5 --out", tmp_path / "new")
    files = sorted((tmp_path / "new").iterdir())
    assert [croupier("verify", file).exit_code for file in files] == [0, 0]
    one, two = (json.loads(file.read_text()) for file in files)
    assert one["secret"] != two["secret"]
    assert found["games"] == 2
    assert found["decisions"] == len(one["moves"]) + len(two["moves"])
    assert found["cpu_seconds"] > 0
    scores = zip(one["result"]["scores"], two["result"]["scores"], strict=True)
    assert found["mean_scores"] == [(a + b) / 2 for a, b in scores]


def test_a_shared_win_is_split(croupier):
    found = summary(croupier, "limbo --games 20 --option mode=battle")
    assert found["decisions"] >= 20 * 18 * 4
    assert sum(found["win_shares"]) == pytest.approx(1)
    assert found["win_shares"][:2] == found["win_shares"][2:]


def test_a_seed_repeats_the_games_of_every_level(croupier):
    line = "limbo --games 2 --seats random,easy,normal,hard --effort 0.002 --seed"
    first, again, other = (summary(croupier, line, seed) | {"cpu_seconds": 0} for seed in (1, 1, 2))
    assert first == again
    assert first["mean_scores"] != other["mean_scores"]


def test_the_summary_is_a_table_of_seats(croupier):
    lines = croupier("simulate libtis --games 2 --seats Easy").stdout.splitlines()
    assert lines[0] == "libtis: 2 games, 3 players"
    assert [line.split()[:2] for line in lines[2:5]] == [[seat, "easy"] for seat in "123"]
    assert lines[5].startswith("90 decisions in ")


def test_options_are_read_as_people_type_them(croupier, tmp_path):
    typed = ["Mode=Solitaire", "shadow=on", "jokers = 0", "hard=false", "target=none"]
    words = [word for option in typed for word in ("--option", option)]
    summary(croupier, "LIMBO --games 1", "--out", tmp_path, *words)
    (file,) = tmp_path.iterdir()
    assert json.loads(file.read_text())["options"] == {
        "mode": "solitaire",
        "jokers": 0,
        "shadow": True,
        "hard": False,
        "rival": False,
        "match": "one",
        "target": None,
    }


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chess", "no game 'chess'. The games: libtis, limbo"),
        ("libtis --players 2", "3 or 4 or 5 players, not 2"),
        ("libtis --players 3 --seats easy,hard", "2 levels for 3 players"),
        ("libtis --seats easy,clever,hard", "no level 'clever'"),
        ("libtis --seats ,", "0 levels"),
        ("libtis --option variant", "NAME=VALUE"),
        ("libtis --option colour=red", "no option 'colour'. Its options: variant, chips"),
        ("libtis --option variant=long", "variant: Input should be 'standard'"),
        ("limbo --option jokers=4", "jokers: Input should be less than or equal to 3"),
        ("limbo --option mode=solitaire --option jokers=1", "0 or 2 jokers"),
        ("limbo --games 0", "games"),
        ("limbo --effort nan", "effort"),
    ],
)
def test_a_mistake_is_named(croupier, line, cause):
    run = croupier(f"simulate {line} --json")
    assert (run.exit_code, run.stdout) == (2, "")
    assert cause in run.stderr


def test_a_file_in_the_way_of_the_records_is_named_and_kept(croupier, tmp_path):
    (tmp_path / "notes").write_text("mine")
    run = croupier("simulate limbo --out", tmp_path / "notes")
    assert run.exit_code == 2
    assert "Cannot write" in run.stderr
    assert (tmp_path / "notes").read_text() == "mine"
