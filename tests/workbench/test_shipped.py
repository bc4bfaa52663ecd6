"""The shipped packs, as the workbench sees them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pretrans.files.shipped import shipped_packs
from pretrans.pack.examples import events
from pretrans.workbench.sentence.diagnosis import diagnose
from pretrans.workbench.sentence.pieces import joined, pieces_of

FRAGMENTS = "令和 元年 三 十 一 2 , . 月 日 時 分の 人 猫 法律 家 勉強 する 的 か 。 v1 「 ・ ｶﾞ %s"
LINES = st.lists(st.sampled_from([*FRAGMENTS.split(), " ", "　"]), max_size=9).map("".join)


@pytest.mark.parametrize("pack", shipped_packs())
def test_no_warnings_and_no_failures(bench, pack):
    bench.run("check", "--strict", pack=pack)
    bench.run("test", pack=pack)


def test_the_views_agree_with_the_engine(ja_fr):
    pack = ja_fr

    @settings(max_examples=60)
    @given(LINES, st.sampled_from(pack.program.rules))
    def agree(line, other):
        assert (
            joined(pieces_of(pack.tokens(line, "C4"))) == pack.apply(line, format="tokens").output
        )
        happened = list(events(pack.steps(line)))
        for rule in {r.name: r for r in [other, *(event.rule for event in happened)]}.values():
            findings = diagnose(pack, line, rule, "C4").findings
            assert [f[:2] for f in findings if f.verdict in ("fired", "refused")] == [
                event[:2] for event in happened if event.rule is rule
            ]

    agree()
