import pickle

import pytest

from pretrans import PretransError
from pretrans.analysers.base import AnalyserChoice
from pretrans.analysers.registry import make_analyser
from pretrans.files.conllu import read_sentences

CONLLU = AnalyserChoice("conllu")
FRENCH = """# sent_id = 1
# text = Ses chats  du nord dorment.
1 Ses son DET _ Number[psor]=Sing|PronType=Prs,Rel 2 det:poss _ _
2 chats chat NOUN N Number=Plur 6 nsubj _ _
3-4 du _ _ _ _ _ _ _ _
3 de de ADP _ _ 5 case _ _
4 le le DET _ _ 5 det _ _
5 nord nord NOUN _ _ 2 nmod _ _
5.1 sont être AUX _ _ _ _ _ _
6 dorment dormir VERB _ _ 0 root _ SpaceAfter=No
7 . _ PUNCT _ _ 6 punct _ _
"""
ENGLISH = """1-2 Don't _ _ _ _ _ _ _ SpaceAfter=No
1 Do do AUX _ _ _ _ _ _
2 n't not PART _ _ _ _ _ _
3 ! ! PUNCT _ _ _ _ _ _
"""


def sentences(text):
    lines = [line if "#" in line else line.replace(" ", "\t") for line in text.split("\n")]
    return list(read_sentences(lines, "a.conllu"))


def test_a_sentence_is_its_text_as_given_or_else_as_its_words_spell_it():
    found = sentences(f"\n{FRENCH}\n\n{ENGLISH.rstrip()}")
    assert found == ["Ses chats  du nord dorment.", "Don't!"]
    assert [sentence.line for sentence in found] == [2, 15]


def test_words_have_their_features_their_head_and_their_dependents(analyse):
    words = analyse(CONLLU, pickle.loads(pickle.dumps(sentences(FRENCH)[0])))
    cats = words[" chats"]
    assert [cats.get(name) for name in ("pos", "base", "xpos", "Number", "deprel", "Case")] == [
        "NOUN", "chat", "N", "Plur", "nsubj", "",
    ]  # fmt: skip
    assert (cats.head.lemma, cats.head.get("text")) == ("dormir", "dorment")
    assert [word.lemma for word in cats.dependents] == ["son", "nord"]
    assert words[" dorment"].head is None
    assert words["Ses"].get("Number-psor") == "Sing"


def test_a_contraction_is_cut_only_where_its_words_are_written_whole(analyse):
    assert analyse(CONLLU, sentences(FRENCH)[0])["  du"].lemma == "de"
    assert list(analyse(CONLLU, sentences(ENGLISH)[0])) == ["Do", "n't", "!"]


def test_a_test_finds_a_relation_by_its_kind_and_a_feature_by_any_of_its_values():
    analyser = make_analyser(CONLLU)
    assert {"det", "det-poss"} <= set(analyser.tested_values("deprel", "det:poss"))
    assert list(analyser.tested_values("PronType", "Prs,Rel")) == ["Prs", "Rel"]
    assert analyser.has_feature("Evident")
    assert not analyser.has_feature("number")


def test_plain_text_is_looked_up_in_the_files_that_the_pack_names(analyse, tmp_path):
    (file := tmp_path / "examples.conllu").write_text(ENGLISH)
    choice = CONLLU._replace(dictionaries=[str(file)])
    assert analyse(choice, "Don't !")["n't"].lemma == "not"
    with pytest.raises(PretransError, match="no analysis of 'Do!'"):
        analyse(choice, "Do!")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Plain words.", "a.conllu:1: this is not a line of CoNLL-U"),
        (ENGLISH + ENGLISH, "a.conllu:5: .* An empty line must end each sentence"),
        (FRENCH.replace("6 nsubj", "9 nsubj"), "a.conllu:1: .* refers to word 9"),
        (FRENCH.replace("6 nsubj", "nsubj 6"), "a.conllu:4: the seventh column"),
        ("1-2 du _ _ _ _ _ _ _ _", "refers to word 2"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(text, cause):
    with pytest.raises(PretransError, match=cause):
        sentences(text)
