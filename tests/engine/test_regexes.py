import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from pretrans import PretransError
from pretrans.engine.memory import Memory
from pretrans.engine.symbols import regexes
from pretrans.program.model import Atom

PATTERNS = [
    r"\p{Han}+",
    r"[\p{Katakana}ー]{2,}",
    r"[^0-9]\.?\d",
    r"(猫|犬)+[a-c]?",
    r"(.)\1",
    r"(?i)a+",
    r".*[\]x]",
    r"\u732b.",
    r"[[:alpha:]]\b",
]
SHARED = regexes.Regexes({n: Atom("regex", [text]) for n, text in enumerate(PATTERNS)}, Memory())


@given(st.lists(st.text("猫犬鳥魚アイー01.abcAx]", max_size=3), max_size=30))
def test_words_of_one_shape_get_the_answers_of_the_library(words):
    for word in words:
        expected = [n for n, pattern in enumerate(PATTERNS) if regex.fullmatch(pattern, word)]
        assert sorted(SHARED.matching(word)) == expected


def test_a_runaway_expression_is_named(word_pack, monkeypatch):
    monkeypatch.setattr(regexes, "SECONDS", 0.05)
    pack = word_pack('rule slow: /(a|aa|a)+(b|c)/ -> "x"')
    with pytest.raises(PretransError, match=r"pack.rules:3: .* takes too long"):
        pack.apply("a" * 80)
