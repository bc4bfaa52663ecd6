"""A corpus that is analysed once, as the studio uses it."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pretrans.workbench.corpus.analysed import AnalysedCorpus
from pretrans.workbench.corpus.changes import CorpusDiff, DiffSide
from pretrans.workbench.corpus.differ import Differ
from pretrans.workbench.corpus.lines import CorpusLine
from pretrans.workbench.packs.draft import PackDraft

TEXTS = ["犬が走る。"] * 900 + ["三時に会う", "小鳥と猫"]
LINES = [CorpusLine(number, text) for number, text in enumerate(TEXTS, 1)]


def side(draft):
    return DiffSide("", draft.pack, "C4")


def edited(draft, name, old, new):
    assert old in draft.text(name)
    return draft.with_unsaved({Path(name): draft.text(name).replace(old, new)})


@pytest.mark.parametrize(
    ("name", "old", "new", "change"),
    [
        ("toy/nouns.tsv", "猫\t", "小鳥\toiseau\n猫\t", ("小鳥", "小鳥", "oiseau")),
        ("toy/pack.rules", '"{n} h"', '"{n} heures"', ("三時", "3 h", "3 heures")),
        ("toy/pack.rules", "三 3", "三 1", ("三時", "3 h", "1 h")),
        (
            "toy/pack.rules",
            "level C2",
            'level C2\nrule meet: "会う" -> "voir"',
            ("会う", "会う", "voir"),
        ),
    ],
)
def test_the_lines_that_an_unsaved_edit_changes_come_first(bench, name, old, new, change):
    corpus, saved = AnalysedCorpus(LINES), PackDraft("toy")
    assert list(corpus.prepare(side(saved)))[-1] == len(LINES)
    steps = corpus.changes(side(saved), side(edited(saved, name, old, new)))
    comparison = next(each for each in steps if each.changed)
    assert comparison.lines < 10
    list(steps)
    assert (comparison.lines, comparison.changed) == (len(LINES), 1)
    assert [key for group in comparison.groups for key in group.changes] == [change]


def test_each_text_is_analysed_once(bench, monkeypatch):
    corpus, saved, analysed = AnalysedCorpus(LINES), PackDraft("toy"), []
    cut = saved.pack.analyser.cut
    monkeypatch.setattr(
        saved.pack.analyser, "cut", lambda texts: analysed.extend(texts) or cut(texts)
    )
    list(corpus.prepare(side(saved)))
    unsaved = edited(saved, "toy/nouns.tsv", "chien", "toutou")
    monkeypatch.setattr(unsaved.pack.analyser, "cut", None)
    *_, comparison = corpus.changes(side(saved), side(unsaved))
    *_, coverage = corpus.coverage(unsaved, "C4")
    hits = [hit for _, found in corpus.search(unsaved, 'Num "時"') for hit in found]
    assert (comparison.changed, coverage.uses["noun"].firings) == (900, 901)
    assert [(hit.line, hit.text) for hit in hits] == [(901, "三時")]
    assert sorted(analysed) == sorted(set(TEXTS))


def test_the_changes_turn_the_old_output_into_the_new(bench):
    rules = 'level C0\njoin j: "猫" "と"\nsplit s: "小鳥"\n'
    rules += 'level C1\nextend pass write\nrule gone: "が" -> ""\nrule b: "鳥" -> "a b"'
    bench.write("mine/pack.rules", f'extends "../toy"\nwithout hour\n{rules}')
    old, new = side(PackDraft("toy")), side(PackDraft("mine"))
    differ = Differ(old, new)
    words = st.sampled_from("猫 と 犬 小鳥 が 三 時 匹 。".split())

    @settings(max_examples=150)
    @given(st.lists(words | st.just(" "), max_size=8).map("".join))
    def agree(text):
        comparison = CorpusDiff("", "")
        comparison.add(differ([CorpusLine(1, text)]))
        before, after = (
            each.pack.apply(text, format="tokens").output.split() for each in (old, new)
        )
        changes = [change for group in comparison.groups for change in group.commonest(None)]
        removed = [word for change in changes for word in change.old.split() * change.count]
        added = [word for change in changes for word in change.new.split() * change.count]
        assert comparison.changed == (before != after)
        assert sorted(before + added) == sorted(after + removed)
        assert all(text[change.start : change.end] == change.source for change in changes)

    agree()
