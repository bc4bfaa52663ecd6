from importlib.util import find_spec

import pytest

from pretrans import PretransError
from pretrans.analysers.base import AnalyserChoice

pytestmark = pytest.mark.skipif(
    not find_spec("en_core_web_sm"), reason="needs the extra `spacy` and en_core_web_sm"
)


def test_words_have_their_tags_lemmas_and_heads(analyse):
    words = analyse(AnalyserChoice("spacy", ["en_core_web_sm"]), " I can  book two flights 👍🏽 ")
    assert (words["  book"].pos, words["  book"].get("deprel")) == ("VERB", "root")
    assert words[" flights"].get("Number") == "Plur"
    assert words[" flights"].head.lemma == "book"
    assert words[" 👍🏽"].lemma == "👍🏽"


@pytest.mark.parametrize("name", ["xx_no_such_model", "json"])
def test_only_a_pipeline_is_loaded(analyse, name):
    with pytest.raises(PretransError, match=f"spacy download {name}"):
        analyse(AnalyserChoice("spacy", [name]), "a")
