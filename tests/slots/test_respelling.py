import pytest
from hypothesis import given
from hypothesis import strategies as st

from pretrans.slots.respelling import plain, respell


@pytest.mark.parametrize(
    ("source", "target", "respelt"),
    [
        ("temple を build", "Temples", "temple↥⧺s"),
        ("Toshizo Hijikata", "Toshizo HIJIKATA", "Toshizo Hijikata↟"),
        ("Saiin", "(Saiin)", "(⧺ Saiin)"),
        ("association", "L'association", "L'⧺ association"),
        ("recovery", "two recoveries", "two recovery⌫⧺ies"),
        ("oublier", "N'oublie pas, j'ai oublié", "N'⧺ oublier⌫ pas, j'ai oublier⌫⌫⧺é"),
        ("parler parlement", "parlez au parlement", "parler⌫⧺z au parlement"),
        ("книга", "Книги", "книга↥⌫⧺и"),
    ],
)
def test_a_form_of_a_source_word_becomes_that_word_and_marks(source, target, respelt):
    assert respell(source, target) == respelt
    assert plain(respelt) == target


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("then", "the cat"),
        ("the", "their cat"),
        ("Go-Daigo", "Go-Daigo"),
        ("nation", "nationalisation"),
        ("iPod", "IPod and Ipod ↥"),
        ("press", "He pressed keys ⌫"),
        ("寺院 が ある", "有寺院"),
    ],
)
def test_other_words_and_text_with_marks_of_its_own_are_left(source, target):
    assert respell(source, target) == target


def test_marks_that_a_tokeniser_split_off_still_work():
    assert plain("l' ⧺ oublier ⌫ ⌫ ⧺ é temple ↥ ⧺ s") == "l'oublié Temples"


def test_marks_that_the_source_had_are_only_text():
    assert plain("press ⌫ twice⧺s", "⌫") == "press ⌫ twices"


WORDS = ["temple", "Temple", "TEMPLES", "templ", "straße", "STRASSE", "İstanbul", "istanbul", "é"]
LINES = st.lists(st.sampled_from([*WORDS, " ", " ", "'", "-", "(", "寺", "🅰", "↥"])).map("".join)


@given(LINES, LINES)
def test_respelling_loses_nothing(source, target):
    respelt = respell(source, target)
    assert respelt == target or plain(respelt, source) == target
