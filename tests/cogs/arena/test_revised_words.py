"""What the reference says where the rules or the cards were revised."""

from cogs.arena import board, card_text, previews, rulebook
from cogs.language.text import Names
from engines.arena.pack import pack_of
from tests.engines.arena.field import duel


def test_a_modifier_has_the_same_sign_on_the_card_and_in_the_roll():
    field = duel("Gun", "Oracle").arm(1, "Fog")
    cards = pack_of(field.battle).cards
    assert previews.roll_needed(field.odds()) == "5+ (base 4, +4 evasion, −3 targeting)"
    assert card_text.does(cards["Oracle"]) == "−3 to the roll needed."
    assert card_text.does(cards["Fog"]) == "+4 evasion."


def test_an_older_game_is_told_what_it_keeps():
    topics = {topic.name: topic.text for topic in rulebook.TOPICS}
    assert "first rules, a mine goes off only when an enemy stops" in topics["Devices"]
    assert topics["Sunlance"].endswith("Link: Overcharge.*")
    assert "first rules" not in topics["Autocannon"]
    for rules, told in ((1, True), (2, False)):
        sections = board.summary(duel(rules=rules).battle, Names(["Ann", "Bob"]))
        assert any("first rules" in section.text for section in sections) is told
