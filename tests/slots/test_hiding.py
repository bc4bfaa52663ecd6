import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pretrans.slots.recipe import Recipe
from pretrans.slots.restoring import restore
from pretrans.slots.symbols import ERASE, JOIN, KIND_OF, LABELS, SIGNS, Slot


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (("dougen shrine 1361", "Dogen, un temple en 1361."), ("🅐 🅰 ❶", "🅐, un 🅰 en ❶.")),
        (("cat shrine", "Le chat du sanctuaire"), ("chat temple", "Le chat du sanctuaire")),
        (("shrine", "Temples"), ("🅰", "🅰↥s")),
        (("dougen", "DŌGEN et dogen"), ("🅐", "🅐↟ et 🅐↧")),
        (("todai", "le Todaiji"), ("🅐 Temple", "le 🅐")),
        (("30000 30", "30 000 yens"), ("❶ 30", "❶ yens")),
        (("12 35", "1 2 et 3,5"), ("12 35", "1 2 et 3,5")),
        (("１２ 34 12", "34 et 12"), ("❶ ❷ ❶", "❷ et ❶")),
        (("mother", "la mer amère"), ("mère", "la mer amère")),
        (("❶ 12", "12 ❷"), ("❶ ❸", "❸ ❷")),
    ],
)
def test_a_rare_edit_is_hidden_on_both_sides_if_the_target_has_it(recipe, pair, expected):
    assert recipe().prepare_pairs([pair]) == [expected]


def test_a_word_in_sight_is_respelt_unless_that_is_turned_off(recipe):
    pair = "cat shrine", "Chats du temple"
    assert recipe().prepare_pairs([pair]) == [("chat 🅰", "chat↥⧺s du 🅰")]
    assert recipe(respell=False).prepare_pairs([pair]) == [("chat 🅰", "Chats du 🅰")]


def test_in_use_every_rare_edit_is_hidden(recipe):
    [(text, slots)] = recipe().prepare_lines(["cat dougen shrine 1361 5 30000 dougen"])
    assert text == "chat 🅐 🅰 ❶ ❷ ❸ 🅐"
    assert slots[0] == Slot("🅐", "Dogen", times=2)
    assert [slot.text for slot in slots[1:]] == ["temple", "1361", "5", "30,000"]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"frequent": ["temple"]}, "🅐 Temple temple ❶ ❷"),
        ({"whole_edits": True}, "🅐 🅰 ❶ ❷"),
        ({"kinds": ("numbers",)}, "Todai-ji Temple temple ❶ ❷"),
        ({"symbols": 1}, "🅐 Temple 🅰 ❶ 34"),
        ({"mode": "append", "whole_edits": True}, "todai 🅐 shrine 🅰 ❶ ❷"),
    ],
)
def test_the_settings_say_what_is_hidden(recipe, settings, expected):
    assert recipe(**settings).prepare_lines(["todai shrine 12 34"])[0][0] == expected


def test_a_glossary_term_is_always_hidden_whole_and_is_served_first(recipe, tmp_path):
    (glossary := tmp_path / "own.tsv").write_text(
        "term\ttranslation\npuss\tchat chat\nkitty\tminou\n"
    )
    [(text, slots)] = recipe(symbols=1, glossaries=[glossary]).prepare_lines(["shrine puss kitty"])
    assert text == "temple 🅰 🅐"
    assert [(slot.text, slot.glossary) for slot in slots] == [("chat chat", True), ("minou", True)]


def test_a_term_that_the_glossary_keeps_is_hidden_too(recipe, tmp_path):
    (glossary := tmp_path / "kept.txt").write_text("mother cat\n")
    [(text, slots)] = recipe(glossaries=[glossary]).prepare_lines(["a mother cat"])
    assert (text, slots) == ("a 🅰", [Slot("🅰", "mother cat", glossary=True)])


def test_the_users_own_symbols_survive_a_recipe_without_slots(recipe):
    [(text, slots)] = Recipe(recipe().pack, "C2").prepare_lines(["press ⌫ ❶"])
    assert restore(text, slots) == ("press ⌫ ❶", [])


def test_no_normalisation_or_change_of_case_touches_a_symbol():
    symbols = "".join([*KIND_OF, *LABELS, *SIGNS, ERASE, JOIN])
    assert unicodedata.normalize("NFKC", symbols) == symbols.lower() == symbols.upper() == symbols


def test_a_model_that_copies_gives_back_the_plain_pretranslation(recipe):
    hiding = recipe()
    words = ["shrine", "dougen", "todai", "12", "s", "!", "❶", "🅐", "🅰", *SIGNS, " ", "\U0010ffff"]
    words += ["cat", ERASE, JOIN]

    @given(st.lists(st.sampled_from(words), max_size=12).map(" ".join))
    def check(line):
        [(text, slots)] = hiding.prepare_lines([line])
        assert restore(text, slots) == (hiding.pack.apply(line, "C2", format="tokens").output, [])

    check()
