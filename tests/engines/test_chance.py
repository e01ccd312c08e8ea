"""Chance is what docs/records.md defines, and its short cuts change nothing."""

import hashlib

import pytest

from engines.chance import Chance, KeyedChance, QuickChance


@pytest.mark.parametrize("size", [0, 1, 2, 8, 9, 17, 49])
def test_a_tables_shuffle_is_the_one_made_draw_by_draw(size):
    for draws in range(10):
        quick, plain = KeyedChance("secret"), KeyedChance("secret")
        one, other = ([*range(size)] for _ in range(2))
        for _ in range(draws):
            assert quick.below(6) == plain.below(6)
        quick.shuffle(one)
        Chance.shuffle(plain, other)
        assert (one, quick.draws, quick.below(10**9)) == (other, plain.draws, plain.below(10**9))


def test_a_quick_pick_is_the_plain_pick():
    quick, plain = QuickChance(1), QuickChance(1)
    for size in range(1, 50):
        assert quick.pick(range(size)) == Chance.pick(plain, range(size))


def test_a_tables_draws_are_those_that_the_record_format_defines():
    chance, key = KeyedChance("sécret"), hashlib.sha256("chance:sécret".encode()).digest()
    for n in range(20):
        block = hashlib.blake2b((n // 8).to_bytes(8, "little"), key=key).digest()
        assert chance.below(1000) == int.from_bytes(block[8 * (n % 8) :][:8], "little") % 1000
