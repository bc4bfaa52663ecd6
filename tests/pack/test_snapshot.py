import shutil

import pytest

import pretrans
from pretrans.pack.snapshot import write_snapshot
from pretrans.render import edits_of, with_kept_terms


@pytest.fixture
def original(write_pack, tmp_path):
    base = 'analyser words\nlexicon nouns "nouns.tsv"\nlevel C2\ninclude "more.rules"'
    more = 'rule noun: n:@nouns -> "{n}"\nrule other: "x" -> "y"'
    write_pack(base, "base", more_rules=more, nouns_tsv="cat\tchat\ndog\tchien\nfox\trenard\n")
    folder = write_pack('extends "../base"\nextend lexicon nouns "a.tsv"', a_tsv="dog\ttoutou\n")
    (folder / "terms.csv").write_text("term,translation\nhen,=poule\nfox,fox\n", encoding="utf-8")
    return pretrans.load(folder, glossaries=folder / "terms.csv", without="other")


def test_a_snapshot_gives_the_same_output_without_the_original(original, tmp_path):
    nouns = original.lexicons["nouns"].with_translations({"cat": "minou"})
    changed = pretrans.Pack(original.program, original.lexicons | {"nouns": nouns})
    write_snapshot(changed, tmp_path / "copy")
    for name in ("base", "pack"):
        shutil.rmtree(tmp_path / name)
    moved = (tmp_path / "copy").rename(tmp_path / "moved")
    assert pretrans.load(moved).apply("cat dog fox hen x").output == "minou toutou fox =poule x"
    (tmp_path / "new.tsv").write_text("hen\tcocotte\n", encoding="utf-8")
    assert pretrans.load(moved, glossaries=tmp_path / "new.tsv").apply("hen").output == "cocotte"


def test_a_snapshot_replaces_nothing(original, tmp_path):
    with pytest.raises(pretrans.PretransError, match="new or empty folder"):
        write_snapshot(original, tmp_path / "base")


def test_a_term_that_a_glossary_keeps_can_be_shown_as_an_edit(original):
    edits = edits_of(with_kept_terms(original.tokens("a fox hen", "C2")))
    assert [(e.start, e.output, e.rule) for e in edits] == [
        (2, "fox", "glossary"),
        (6, "=poule", "glossary"),
    ]
