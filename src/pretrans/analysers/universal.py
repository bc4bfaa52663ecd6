"""The features of Universal Dependencies, which CoNLL-U and spaCy share."""

from collections.abc import Iterable, Mapping
from itertools import accumulate

from pretrans.analysers.sentences import SentenceAnalyser
from pretrans.analysers.word import Word

PARTS_OF_SPEECH = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"


class UniversalAnalyser(SentenceAnalyser):
    """Beside its own features, it has any morphological one, such as `Number` or `Case`."""

    features = ("pos", "lemma", "base", "xpos", "deprel")
    hierarchical = ("deprel",)
    has_dependencies = True
    term_pattern = "[pos=NOUN|PROPN len=2..]"

    def has_feature(self, name: str) -> bool:
        return name in self.features or name[:1].isupper()

    def tested_values(self, name: str, value: str) -> Iterable[str]:
        """`deprel=nmod` is true of nmod:poss, and `PronType=Rel` of Int,Rel.

        A colon has another meaning in a rule, so `deprel=nmod-poss` stands for nmod:poss.
        """
        if name == "deprel":
            parts = value.split(":")
            return dict.fromkeys([*accumulate(parts, "{}-{}".format), value])
        return value.split(",") if name[:1].isupper() else (value,)

    def known_values(self) -> Mapping[str, set[str]]:
        return {"pos": set(PARTS_OF_SPEECH.split())}


def universal_word(form: str, lemma: str, upos: str, xpos: str, feats: str, deprel: str) -> Word:
    """Return the word that these columns of CoNLL-U describe.

    A layered feature such as Number[psor] gets the name Number-psor, which a rule can write.
    """
    features = [("xpos", xpos), ("deprel", deprel)]
    for feature in feats.split("|"):
        name, _, value = feature.partition("=")
        features.append((name.replace("[", "-").removesuffix("]"), value))
    lemma = lemma or form
    return Word(upos, lemma, base=lemma, features=tuple(pair for pair in features if pair[1]))
