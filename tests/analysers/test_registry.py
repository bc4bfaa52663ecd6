import pytest

from pretrans import PretransError
from pretrans.analysers import registry
from pretrans.analysers.base import AnalyserChoice

PLUG_IN = """
from pretrans.analysers.sentences import SentenceAnalyser
from pretrans.analysers.word import Word


class Spaces(SentenceAnalyser):
    features = ("lemma", "shape")

    def analyse(self, texts):
        for text in texts:
            yield [(word, self.word(word)) for word in text.split()]

    def word(self, text):
        shape = "capital" if text.istitle() else "small"
        return Word(lemma=text.lower(), base=text.lower(), features=(("shape", shape),))


class Careless(SentenceAnalyser):
    def analyse(self, texts):
        return [[(word.lower(), Word()) for word in text.split()] for text in texts]
"""


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Installs a package that has analysers."""
    (tmp_path / "my_analysers.py").write_text(PLUG_IN)
    (info := tmp_path / "my_analysers-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: my-analysers\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[pretrans.analysers]\nspaces = my_analysers:Spaces\ncareless = my_analysers:Careless\n"
        "missing = my_analysers:Missing\nword = my_analysers:Word\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    registry._from_other_packages.cache_clear()
    yield
    registry._from_other_packages.cache_clear()


def test_another_package_adds_an_analyser(plug_in, analyse):
    assert "spaces" in registry.analyser_names()
    words = analyse(AnalyserChoice("spaces"), "see  Paris ")
    assert [word.get("shape") for word in words.values()] == ["small", "capital"]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (AnalyserChoice("space"), "no analyser 'space'. Did you mean"),
        (AnalyserChoice("missing"), "cannot be loaded"),
        (AnalyserChoice("word"), "not a subclass of Analyser"),
        (AnalyserChoice("careless"), "do not spell the text, from 'Paris'"),
        (AnalyserChoice("words", ["en"]), "with nothing after it"),
        (AnalyserChoice("mecab", ["ipadic"]), "and then its columns"),
        (AnalyserChoice("mecab", ["os", "pos"]), "no sys.dic"),
        (AnalyserChoice("spacy"), "name one trained pipeline"),
    ],
)
def test_an_analyser_that_cannot_be_used_says_why(plug_in, analyse, choice, cause):
    with pytest.raises(PretransError, match=cause):
        analyse(choice, "see Paris")
