import pytest

np, torch = pytest.importorskip("numpy"), pytest.importorskip("torch")

from pretrans.literalness.corpus.bitext import open_bitext  # noqa: E402
from pretrans.literalness.models.encoder import EncodedText  # noqa: E402
from pretrans.literalness.scoring import combined  # noqa: E402
from pretrans.literalness.scoring.word_links import SIGNALS, match_words  # noqa: E402


def encoded(text):
    """Words with the same first letter have the same vector, and others are orthogonal."""
    words = text.split()
    vectors = torch.eye(26)[[ord(word[0]) - ord("a") for word in words]]
    return EncodedText(None, vectors.expand(3, -1, -1), np.arange(len(words)), words)


def links(source, target):
    return match_words(encoded(source), encoded(target))[2]


def signal(name, source, target):
    return links(source, target)["signals"][:, SIGNALS.index(name)].tolist()


class Letters:
    def links(self, pairs):
        return [links(*pair) for pair in pairs]


def test_a_word_feels_the_unmatched_words_beside_it_on_either_side():
    assert signal("source neighbours", "a b z", "a b") == [1, 0.5, 0.5]
    assert signal("target neighbours", "a b", "b z a") == [0.5, 0.5]


def test_two_words_for_one_share_its_probability():
    assert signal("link probability", "a a b", "a b") == pytest.approx([0.5, 0.5, 1], abs=0.01)


def test_a_word_whose_best_match_is_taken():
    assert signal("match", "a z", "a") == [1, 0]
    assert signal("rival's lead", "a z", "a") == [0, 1]


def test_an_unusual_translation_scores_higher_than_the_usual_one(tsv):
    tsv("in.tsv", ("source", "target"), *[("cat", "chat")] * 9, ("cat", "copain"))
    with open_bitext("in.tsv") as bitext:
        *usual, unusual = combined.scores(bitext, Letters(), np.zeros(len(bitext)))
    assert len(set(usual)) == 1 and unusual > usual[0]


def test_a_pair_scores_higher_in_a_freely_translated_document(tsv):
    rows = [("close", "a", "a")] * 9 + [("free", "b", "z")] * 9 + [("free", "a", "a")]
    with open_bitext(tsv("in.tsv", ("doc", "source", "target"), *rows)) as bitext:
        scores = combined.scores(bitext, Letters(), np.zeros(len(bitext)))
    assert 0 < scores[0] < scores[-1] < scores[-2] < 1
