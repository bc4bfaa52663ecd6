"""Packs written for the first release. That release wrote or tested those in `first_release`."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import pretrans
from pretrans.commands.rules.upgrade import command
from pretrans.pack.examples import run_examples

FIRST_RELEASE = Path(__file__).with_name("first_release")


def upgrade(*arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


@pytest.mark.parametrize("name", ["standalone", "spaced"])
def test_a_pack_that_extends_none_passes_its_examples_and_golden_sentences(name):
    pack = pretrans.load(FIRST_RELEASE / name)
    assert all(verdict.passed for verdict in run_examples(pack))
    golden = (FIRST_RELEASE / name / "sentences.golden").read_text(encoding="utf-8")
    cases = [block.splitlines() for block in golden.split("\n\n")[1:]]
    assert cases
    for source, *expected in cases:
        for level, output in (line.strip().split(maxsplit=1) for line in expected):
            assert pack.apply(source, level.rstrip(":"), format="tokens").output == output


def test_a_pack_that_includes_the_shipped_japanese_rules_still_loads():
    pack = pretrans.load(FIRST_RELEASE / "own-target")
    assert pack.apply("三月三日に東京の学校へ").output == "March 3にTokioのSchuleへ"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("overlay", "三キロメートル", "3 km"),
        ("imported", "猫がいる", "minouがいる"),
        ("fitted", "犬がいる", "犬がいる"),
    ],
)
def test_a_pack_that_extends_a_shipped_one_works_after_an_upgrade(tmp_path, name, text, expected):
    folder = shutil.copytree(FIRST_RELEASE / name, tmp_path / name)
    with pytest.raises(pretrans.PretransError, match=f"pretrans upgrade {folder}"):
        pretrans.load(folder)
    assert "extend lexicon nouns" in upgrade(folder)
    assert pretrans.load(folder).apply(text).output == expected


BASE = """
    analyser words
    table signs { + plus }
    level C1
    pass first
    rule sign: s:@signs -> "{s}"
    pass second
    rule a: "a" -> "A"
"""
OLD = """\ufeffextends "../base"
  table signs { - minus }
level C1
# Mine.
rule b: "b" | "+" -> "B"
rule sign: s:@signs -> "<{s}>"
rule c: "c" -> "C"
pass mine  # at the end
rule d: "a" | "d" -> "D"
"""
NEW = """\ufeffextends "../base"
  extend table signs { - minus }
level C1
extend pass second
# Mine.
rule b: "b" | "+" -> "B"
extend pass first
replace rule sign: s:@signs -> "<{s}>"
extend pass second
rule c: "c" -> "C"
pass mine last  # at the end
rule d: "a" | "d" -> "D"
"""


def test_an_upgrade_only_adds_words_and_keeps_the_file_as_it_was_saved(write_pack):
    write_pack(BASE, "base")
    file = write_pack("") / "pack.rules"
    file.write_bytes(old := OLD.replace("\n", "\r\n").encode())
    assert "6 lines would change" in upgrade(file.parent, "--dry-run")
    assert file.read_bytes() == old
    upgrade(file.parent)
    assert file.read_bytes() == NEW.replace("\n", "\r\n").encode()
    assert pretrans.load(file).apply("+ - a b c d").output == "<plus> <minus> A B C D"
    assert "up to date" in upgrade(file.parent)
