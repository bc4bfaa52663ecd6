"""Gender, plural and feminine, from a small Hunspell dictionary."""

import pytest
from lexicons.build.french.inflection import Inflections, with_forms
from lexicons.build.tables import BuiltRow

AFFIXES = """\
SFX S. Y 2
SFX S. 0 0/L' [^sxz] is:sg
SFX S. 0 s/D' [^sxz] is:pl
SFX X. 0 0 l is:sg
SFX X. l ux al is:pl
SFX F. 0 0 . is:mas is:sg
SFX F. 0 s . is:mas is:pl
SFX F. 0 e . is:fem is:sg
SFX F. 0 es . is:fem is:pl
"""
WORDS = """\
8
cheval/X.() po:nom is:mas
guerre/S.() po:nom is:fem
fille/S.() po:nom is:fem
tour/S.() po:nom is:epi
élève/S.() po:nom is:epi
œil/S.() po:nom is:mas
prix po:nom is:mas is:inv
fiançailles po:nom is:fem is:pl
président/F.() po:nom
froid/F.() po:adj
petit/F.() po:adj
"""


@pytest.fixture
def forms(tmp_path):
    (tmp_path / "fr.aff").write_text(AFFIXES, encoding="utf-8")
    (tmp_path / "fr.dic").write_text(WORDS, encoding="utf-8")
    return Inflections(tmp_path / "fr.dic", {"塔": "f"}, {"œil": "yeux"})


@pytest.mark.parametrize(
    ("term", "phrase", "gender", "plural"),
    [
        ("馬", "cheval", "m", "chevaux"),
        ("軍馬", "cheval de guerre", "m", "chevaux de guerre"),
        ("冷戦", "guerre froide", "f", "guerres froides"),
        ("聖戦", "guerre sacrée", "f", "guerres sacrées"),
        ("幼女", "petite fille", "f", "petites filles"),
        ("目", "œil", "m", "yeux"),
        ("値段", "prix", "m", "prix"),
        ("婚約", "fiançailles", "f", "fiançailles"),
        ("女性大統領", "présidente", "f", "présidentes"),
        ("生徒", "élève", "m", "élèves"),
        ("塔", "tour", "f", "tours"),
        ("手品", "tour de magie", "m", "tours de magie"),
        ("冷却塔", "tour froide", "f", "tours froides"),
        ("電撃戦", "guerre éclair", "f", ""),
        ("花見", "hanami", "", ""),
    ],
)
def test_nouns(forms, term, phrase, gender, plural):
    assert (forms.gender(term, phrase), forms.plural(phrase)) == (gender, plural)


def test_the_feminine_of_adjectives(forms):
    assert [forms.feminine(word) for word in ("froid", "en bois", "zen")] == [
        "froide",
        "en bois",
        "",
    ]


def test_a_noun_that_qualifies_another_has_its_adjective_too(forms):
    nouns = {"nouns": [("冷戦", BuiltRow("guerre", "")), ("馬", BuiltRow("cheval", ""))]}
    filled = with_forms(nouns, forms, {}, {"冷戦": "froid"})["nouns"]
    assert [(row.gender, row.adjective, row.feminine) for _, row in filled] == [
        ("f", "froid", "froide"),
        ("m", "", ""),
    ]
