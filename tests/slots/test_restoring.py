import pytest

from pretrans.slots.restoring import best_candidate, restore
from pretrans.slots.symbols import IN_SIGHT, Slot

SLOTS = [Slot("🅐", "Dogen"), Slot("🅑", "Eisai"), Slot("🅰", "temple", endings="s")]


@pytest.mark.parametrize(
    ("translation", "expected", "faults"),
    [
        ("🅰↥s of 🅐↟ and 🅑 ↧.", "Temples of DOGEN and eisai.", []),
        ("🅐 met 🅑.", "Dogen met Eisai.", ["dropped temple"]),
        ("🅐 met 🅐 at a 🅰.", "Dogen met Eisai at a temple.", ["doubled Dogen+", "dropped Eisai+"]),
        ("🅐, 🅑, 🅑 at a 🅰.", "Dogen, Eisai at a temple.", ["doubled Eisai+"]),
        ("🅐, 🅑: a 🅰 of 🅐.", "Dogen, Eisai: a temple of Dogen.", ["doubled Dogen"]),
        ("🅐 met 🅒 at a 🅰.", "Dogen met Eisai at a temple.", ["invented 🅒+", "dropped Eisai+"]),
        (
            "❶ 🅐 met 🅑 in ❷ at a 🅰.",
            "Dogen met Eisai in at a temple.",
            ["invented ❶+", "invented ❷+"],
        ),
        ("🅐 met them,↥ 🅑, 🅰⌫", "Dogen met them, Eisai, temple", []),
    ],
)
def test_faults_are_repaired_or_reported(translation, expected, faults):
    text, found = restore(translation, SLOTS)
    assert text == expected
    assert [f"{fault.kind} {fault.text}{'+' * fault.repaired}" for fault in found] == faults


@pytest.mark.parametrize(
    ("translation", "expected"),
    [
        ("🅰↥ perdu.", "Lexique perdu."),
        ("Un 🅰↟ perdu.", "Un lexique perdu."),
        ("Il est perdu !", "Il est perdu (lexique) !"),
        ("Il est perdu,", "Il est perdu (lexique),"),
        ("", "(lexique)"),
    ],
)
def test_a_glossary_term_comes_out_as_it_is_spelt(translation, expected):
    assert restore(translation, [Slot("🅰", "lexique", glossary=True)]).text == expected


def test_hidden_text_is_never_read_as_a_slot_or_a_pattern():
    slots = [Slot("🅰", r"\1 🅱 $0"), Slot("🅱", "b")]
    assert restore("🅰 🅱", slots) == (r"\1 🅱 $0 b", [])


def test_the_candidate_that_treats_the_slots_best_is_chosen():
    assert best_candidate(["🅐 🅐 🅰", "🅐 🅑 🅰 ❶", "🅑 🅐 🅰", "🅐 🅑 🅰"], SLOTS) == "🅑 🅐 🅰"
    assert best_candidate(["🅐 🅑", "🅰"], [*SLOTS[:2], Slot("🅰", "x", glossary=True)]) == "🅰"
    assert best_candidate(["a", "b"], []) == "a"


def test_a_candidate_that_keeps_the_number_beats_one_that_keeps_more_words():
    assert best_candidate(["🅐 🅑 🅰", "❶ 🅐"], [*SLOTS, Slot("❶", "1361")]) == "❶ 🅐"


def test_among_equals_the_candidate_with_most_words_that_stayed_in_sight_is_chosen():
    slots = [Slot("🅐", "Tom"), Slot(IN_SIGHT, "jardin"), Slot(IN_SIGHT, "fleur")]
    candidates = ["Les fleurs de 🅐", "Les fleurs du jardin", "Les Fleurs du jardin de 🅐"]
    assert best_candidate(candidates, slots) == candidates[2]
    assert best_candidate(candidates[:2], slots) == candidates[0]
    assert restore("Les fleurs de 🅐", slots) == ("Les fleurs de Tom", [])


@pytest.mark.parametrize(
    ("word", "endings", "written", "expected"),
    [
        ("produce", "s d", "ed", "produced"),
        ("search", "ed es", "d", "searched"),
        ("search", "ed es", "s", "searches"),
        ("print", "s ed", "ed", "printed"),
        ("finances", "", "s", "finances"),
        ("manteau", "x", "s", "manteau"),
    ],
)
def test_a_hidden_word_gets_only_an_ending_that_it_can_take(word, endings, written, expected):
    assert restore(f"🅰{written}", [Slot("🅰", word, endings=endings)]).text == expected


def test_letters_after_a_number_are_left():
    assert restore("❶th, ❷km", [Slot("❶", "19"), Slot("❷", "30")]).text == "19th, 30km"


def test_marks_are_carried_out_before_the_slots_are_filled():
    slots = [Slot("🅐", "Tom"), Slot("🅰", "key⌫")]
    assert restore("L'⧺ ami de 🅐⧺ -san parler⌫ : 🅰", slots).text == "L'ami de Tom-san parle : key⌫"
