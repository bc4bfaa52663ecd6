from pathlib import Path
from xml.etree import ElementTree

import pytest

GOLDEN = """\
# Pets.
猫が三匹。
    C1  猫 が 3 匹 。
    C3  chat が 3 匹 .
    C4  chat が 3 匹 .

犬だ
    C3  chien だ
"""


@pytest.fixture
def golden(bench):
    return bench.write("toy/pets.golden", GOLDEN)


def test_examples_and_golden_sentences_pass(bench, golden):
    assert bench.run("test") == "toy: 8 passed\n"


def test_a_golden_failure_shows_the_difference_and_the_rule(bench, golden):
    bench.edit(golden, "chat", "matou")
    assert bench.run("test", status=1).splitlines()[:5] == [
        "FAILED toy/pets.golden:2  猫が三匹。",
        "    C3  expected  matou が 3 匹 .",
        "        got       chat が 3 匹 .",
        "        likewise at C4",
        "    猫 → chat, by noun (toy/pack.rules:27, toy/nouns.tsv:2)",
    ]
    bench.run("test", "--level", "C2")


def test_a_rule_that_stopped_firing(bench, golden):
    assert "no rule takes 犬" in bench.run("test", "--without", "noun", status=1)


def test_a_failing_example_says_why(bench):
    bench.edit("toy/pack.rules", "value=1..3", "value=1..2")
    output = bench.run("test", status=1)
    assert 'FAILED toy/pack.rules:17  hour: example "{三時}に" -> "3 h"' in output
    assert "its value is 3, not 1..2" in output


def test_a_todo_fails_once_it_works(bench):
    bench.edit("toy/pack.rules", 'example "はい{。}"', 'todo example "はい{．}"')
    assert bench.run("test") == "toy: 5 passed, 1 todo\n"
    bench.edit("toy/pack.rules", "．", "。")
    assert "remove its `todo`" in bench.run("test", status=1)


def test_an_overlay_may_change_what_its_base_promises(bench):
    bench.write("mine/pack.rules", 'extends "../toy"\nextend table digit { 三 4 }')
    assert "overrides examples of hour, count" in bench.run("test", pack="mine")
    assert "it gave '4', not '3'" in bench.run("test", "--all", pack="mine")


def test_accepting_changes_only_the_outputs(bench, golden):
    golden.write_bytes(
        (GOLDEN.replace("chien", "toutou") + "三時\n").replace("\n", "\r\n").encode()
    )
    assert "1 failed, 1 new" in bench.run("test", status=1)
    assert "Accepted 2 sentences" in bench.run("test", "--accept")
    added = "三時\n    C0  三 時\n    C1  3 h\n    C2  3 h\n    C3  3 h\n"
    assert golden.read_bytes() == (GOLDEN + added).replace("\n", "\r\n").encode()


@pytest.mark.parametrize(
    ("answers", "kept"),
    [("y\nn\n", "b"), ("n\ny\n", "a"), ("a\n", ""), ("q\n", "ab"), ("y\n", "b"), ("\n\n", "ab")],
)
def test_reviewing_one_by_one(bench, answers, kept):
    path = bench.write("toy/two.golden", "猫\n    C3  a\n犬\n    C3  b\n")
    bench.run("test", "--review", input=answers, status=int(bool(kept)))
    first, second = "a" if "a" in kept else "chat", "b" if "b" in kept else "chien"
    assert bench.read(path) == f"猫\n    C3  {first}\n犬\n    C3  {second}\n"


def test_outputs_of_an_altered_pack_are_not_accepted(bench, golden):
    bench.run("test", "--accept", "--without", "noun", status=2)
    assert bench.read(golden) == GOLDEN


@pytest.mark.parametrize(
    "text",
    ["\ufeff猫だ\r\n\r\n\tc3:\tchat   だ\r\n", "  猫だ  \nC3: chat だ", "猫だ\n　C3　chat　だ\n"],
)
def test_golden_files_as_people_type_them(bench, text):
    Path("toy/typed.GOLDEN").write_bytes(text.encode())
    assert bench.run("test") == "toy: 7 passed\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"    C1  x\n", "bad.golden:1: write the sentence"),
        (b"x\n  C1  x\n  C1  y\n", "bad.golden:3: line 2 already gives C1"),
        pytest.param(b"x" * 10_001, "bad.golden:1: a line may have", id="long"),
        ("x\n猫\n".encode("cp932"), "bad.golden:2: this is not UTF-8"),
    ],
)
def test_unreadable_golden_files(bench, data, message):
    Path("toy/bad.golden").write_bytes(data)
    assert message in bench.run("test", "--accept", status=1)
    assert Path("toy/bad.golden").read_bytes() == data


def test_junit(bench, golden):
    bench.edit(golden, "犬だ", "犬<&\x01だ")
    bench.run("test", "--junit", "out.xml", status=1)
    [suite] = ElementTree.parse("out.xml").getroot()
    assert (suite.get("tests"), suite.get("failures"), len(suite)) == ("8", "1", 8)
    [failed] = [case for case in suite if case.find("failure") is not None]
    assert (failed.get("name"), failed.get("line")) == ("犬<&\\x01だ", "7")


def test_watching_survives_a_broken_save(bench, golden, monkeypatch):
    edits = [
        ("toy/pack.rules", '-> "."', '-> ".'),
        ("toy/pack.rules", '-> ".', '-> "."'),
        ("toy/nouns.tsv", "chien", "toutou"),
        (golden, "chien", "toutou"),
    ]

    def notices(*folders, **options):
        while edits:
            bench.edit(*edits.pop(0))
            yield
        raise KeyboardInterrupt

    monkeypatch.setattr("pretrans.workbench.packs.watch.watch", notices)
    first, broken, mended, failing, last, _ = bench.run("test", "--watch").split("a change --\n")
    assert all("8 passed" in run for run in (first, mended, last))
    assert "toy/pack.rules:23" in broken
    assert "1 failed" in failing
