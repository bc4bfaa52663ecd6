from hypothesis import given
from hypothesis import strategies as st

from pretrans.studio.storage.merge import Clash, merge
from pretrans.studio.storage.text import for_disk, for_editor

BASE = "one\ntwo\nthree\nfour\n"


def test_edits_of_different_lines_are_both_kept():
    merged = merge(BASE, "ONE\ntwo\nthree\nfour\n", "one\ntwo\nthree\nfour\nfive")
    assert merged == ("ONE\ntwo\nthree\nfour\nfive", [])


def test_edits_of_one_line_clash_and_the_rest_is_still_merged():
    mine, theirs = "one\nmine\nthree\nfour\n", "one\ntheirs\nthree\nFOUR\n"
    assert merge(BASE, mine, theirs) == ("one\nmine\nthree\nFOUR\n", [Clash("mine\n", "theirs\n")])
    assert merge(BASE, mine, theirs, "theirs").text == theirs
    assert merge(BASE, mine, theirs, "both").text == "one\ntheirs\nmine\nthree\nFOUR\n"


texts = st.text("ab\n", max_size=12)


@given(texts, texts, texts)
def test_a_line_that_either_side_added_survives(original, mine, theirs):
    kept = merge(original, mine, theirs, "both").text.split("\n")
    assert {*mine.split("\n"), *theirs.split("\n")} - set(original.split("\n")) <= set(kept)


@given(st.text("a\r\n\ufeff\u2028", max_size=12), texts)
def test_saving_changes_only_what_was_edited(on_disk, text):
    assert for_disk(for_editor(on_disk), on_disk) == on_disk
    assert for_editor(for_disk(text, on_disk)) == text
