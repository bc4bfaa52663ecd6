"""Small glossaries of kinds that are easily misread, through the commands that users run."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from pretrans.commands import main

CASES = Path(__file__).with_name("cases")
RULES = """
pack ja-fr
lexicon nouns "nouns.tsv"
level C1
rule three: "三" -> "3"
level C3
rule noun: w:@nouns -> "{w}"
"""


@pytest.fixture
def run(write_pack, monkeypatch):
    folder = write_pack(RULES, "ja-fr", nouns_tsv="画面\técran\n")
    monkeypatch.chdir(folder.parent)

    def run(*arguments):
        arguments = [*map(str, arguments), "--pack", str(folder)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


@pytest.fixture
def apply(run, write):
    def apply(glossary, text, *options):
        return run("apply", write("corpus.ja", text), "--glossary", glossary, *options)

    return apply


@pytest.mark.parametrize(
    ("name", "text", "output"),
    [
        ("deepl.csv", "端末と画面と猫", "pupitre と afficheur と matou"),
        ("labels.tsv", "辞書と法律", "lexique と droit"),
        ("terms.json", "辞書", "lexique"),
        ("unfinished.tsv", "辞書と法律と学生と猫", "辞書 と 法律 と 学生 と matou"),
        ("do-not-translate.tbx", "端末と画面", "pupitre と 画面"),
        ("utf16-glossary.txt", "端末と画面", "pupitre と afficheur"),
    ],
)
def test_the_right_terms_enter_the_corpus(apply, name, text, output):
    assert apply(CASES / name, text).stdout.strip() == output


def test_three_languages_are_refused_until_a_column_is_named(apply):
    result = apply(CASES / "three-languages.tsv", "辞書")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "columns 2 ('dictionary') and 3 ('lexique')" in result.stderr
    chosen = apply(CASES / "three-languages.tsv", "辞書", "--translation-column", "3")
    assert chosen.stdout == "lexique\n"


@pytest.mark.parametrize("command", ["explain", "tokens", "grep", "coverage", "diff", "test"])
def test_a_command_that_takes_a_glossary_takes_the_options_that_its_errors_name(run, command):
    text = run(command, "--help").stdout
    assert ("--glossary " in text) == ("--translation-column" in text)


def test_the_user_is_told_what_is_passed_over(apply):
    assert "1 term used, 3 passed over" in apply(CASES / "unfinished.tsv", "猫").stderr


def test_import_and_audit_read_the_layout_of_deepl(run):
    run("lexicon", "import", CASES / "deepl.csv", "-o", "mine")
    rows = Path("mine/nouns.tsv").read_text("utf-8").splitlines()[1:]
    assert [row.split("\t")[1] for row in rows] == ["matou", "afficheur", "pupitre"]
    assert run("lexicon", "audit", CASES / "deepl.csv").stderr == "findings: 0\n"


def test_a_glossary_has_the_encoding_of_the_corpus_unless_it_is_given_its_own(apply, write):
    corpus, rows = ("猫".encode("cp932"), "--encoding", "cp932"), "猫\tmatou\n机\tpupitre\n"
    assert apply(write("a.txt", rows.encode("cp932")), *corpus).stdout == "matou\n"
    assert apply(write("b.txt", rows.encode("utf-8-sig")), *corpus).stdout == "matou\n"
    modern = write("c.txt", rows)
    assert "Add --glossary-encoding utf-8" in apply(modern, *corpus).stderr
    assert apply(modern, *corpus, "--glossary-encoding", "utf-8").stdout == "matou\n"


def test_glossaries_that_are_the_input_take_its_encoding(run, write):
    legacy = write("a.txt", "猫\tmatou\n".encode("cp932"))
    run("lexicon", "import", legacy, "--encoding", "cp932", "-o", "mine")
    assert "猫\tmatou" in Path("mine/nouns.tsv").read_text("utf-8")
    assert run("lexicon", "audit", legacy, "--encoding", "cp932").stderr == "findings: 0\n"


def test_at_c1_a_kept_term_is_safe_and_a_glossary_of_translations_is_refused(apply, write):
    assert apply(write("a.txt", "三\n"), "三", "--level", "C1").stdout == "三\n"
    refused = apply(write("b.tsv", "猫\tmatou\n"), "猫", "--level", "C1")
    assert refused.exit_code == 1
    assert "does nothing at C1" in refused.stderr
