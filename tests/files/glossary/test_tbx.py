import pytest

from pretrans import PretransError
from pretrans.files.glossary.reader import read_terms
from pretrans.files.languages import Languages

JA_FR = Languages("ja", "fr")
VERSION_2 = """<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX" xml:lang="en"><text><body><termEntry>
<langSet xml:lang="en"><tig><term>law</term></tig></langSet>
<langSet xml:lang="fr-FR">{}</langSet>
<langSet xml:lang="JA"><ntig><termGrp><term>法<hi>律</hi></term></termGrp></ntig></langSet>
</termEntry></body></text></martif>"""
VERSION_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="urn:min"><text><body>
<conceptEntry><langSec xml:lang="fr">
<termSec><term>bagnole</term></termSec>
<termSec><term>voiture</term>
<min:administrativeStatus>preferredTerm-admn-sts</min:administrativeStatus></termSec>
</langSec><langSec xml:lang="ja">
<termSec><term>車</term></termSec>
<termSec><term>自動車</term></termSec>
<termSec><term>ブーブー</term><min:usageStatus>deprecated</min:usageStatus></termSec>
</langSec></conceptEntry></body></text></tbx>"""


def entries(path, languages=JA_FR):
    return [(row.term, row.translation, row.line) for row in read_terms(path, languages)]


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("administrativeStatus", "deprecatedTerm-admn-sts"),
        ("administrativeStatus", "supersededTerm-admn-sts"),
        ("administrativeStatus", "notRecommended"),
        ("normativeAuthorization", "deprecatedTerm"),
        ("Status", " Forbidden "),
        ("forbidden", "true"),
    ],
)
def test_a_forbidden_term_is_never_used(write, kind, value):
    bad = f'<tig><term>droit</term><termNote type="{kind}">{value}</termNote></tig>'
    good = '<tig><term>loi</term><termNote type="forbidden">false</termNote></tig>'
    assert entries(write("g.tbx", VERSION_2.format(bad + good))) == [("法律", "loi", 5)]
    assert entries(write("g.tbx", VERSION_2.format(bad))) == []


@pytest.mark.parametrize("languages", [JA_FR, Languages()])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_synonyms_get_the_preferred_translation(write, languages, encoding):
    path = write("g.tbx", VERSION_3.encode(encoding))
    assert entries(path, languages) == [("車", "voiture", 7), ("自動車", "voiture", 8)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (VERSION_3.replace('"fr"', '"de"'), "the terms are in de, ja. Export .* ja and fr"),
        (VERSION_3[:-20], "not well-formed"),
        ("<tmx/>", "not TBX"),
        ('<!DOCTYPE tbx [<!ENTITY a "b">]><tbx/>', "entity declarations"),
        ("<tbx>" + "<a>" * 200, "nested"),
    ],
)
def test_a_termbase_that_cannot_be_used_says_why(write, text, cause):
    with pytest.raises(PretransError, match=cause):
        entries(write("g.tbx", text))


def test_a_termbase_is_read_in_the_encoding_that_it_declares(read):
    text = '<?xml version="1.0" encoding="Shift_JIS"?>' + VERSION_3
    assert read("g.tbx", text.encode("shift_jis"))[0] == ("車", "voiture")


@pytest.mark.parametrize(
    "target",
    [
        '<tig><term>loi</term><termNote type="x-doNotTranslate">true</termNote></tig>',
        '<descrip type="translatable">false</descrip><tig><term>loi</term></tig>',
        '<tig translate="no"><term>loi</term></tig>',
        '<tig weblate-flags="terminology, read-only"><term>loi</term></tig>',
    ],
)
def test_a_term_marked_not_to_translate_is_kept(read, target):
    assert read("g.tbx", VERSION_2.format(target)) == [("法律", "法律")]


def test_the_fields_of_a_translation_are_its_columns(write):
    target = '<tig><term>loi</term><termNote type="gender">f</termNote></tig>'
    [row] = read_terms(write("g.tbx", VERSION_2.format(target)), JA_FR)
    assert row.columns == {"gender": "f"}
