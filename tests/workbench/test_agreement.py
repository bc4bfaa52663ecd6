import pytest

from pretrans.workbench.corpus.agreement import ReferenceWords


@pytest.mark.parametrize(
    ("output", "reference", "agrees"),
    [
        ("école", "Les ECOLES ferment.", True),
        ("école", "Il va à l’école.", True),
        ("eau", "les eaux", True),
        ("animal", "des animaux", True),
        ("country", "two countries", True),
        ("maison", "mais non", False),
        ("or", "un ordre", False),
        ("chat", "un château", False),
        ("3 mars 1910", "le 3 avril 1910", False),
        ("3 March 1910", "on March 3rd, 1910", True),
        ("12 000", "12,000 men", True),
        ("12000", "12\u202f000 hommes", True),
        ("12", "120 hommes", False),
        ("100", "in 1999, 100 men", True),
        ("东京", "他住在东京。", True),
        (",", "a, b", None),
        ("", "a", None),
    ],
)
def test_agreement(output, reference, agrees):
    assert ReferenceWords(reference).agree(output) is agrees
