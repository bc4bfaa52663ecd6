import shutil
import subprocess
from pathlib import Path

import pytest

CORPUS = "猫と犬。\n犬が三匹\n犬だ\nはい\n"
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def changes(bench, *options, **more):
    return [
        (group["rule"], change["count"], change["old"], change["new"])
        for group in bench.json("diff", *options, input=CORPUS, **more)["rules"]
        for change in group["changes"]
    ]


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, "-c", "commit.gpgsign=false", *arguments], check=True)


def commit():
    git("init", "--quiet")
    git("add", ".")
    git("commit", "--quiet", "--message", "A pack")


def test_two_levels_most_frequent_first(bench):
    assert bench.run("diff", "--from-level", "C1", input=CORPUS).splitlines() == [
        "C3  noun  4 changes: 4 gained  toy/pack.rules:27",
        "    3  犬  → chien  line 1  猫と{犬}。",
        "    1  猫  → chat   line 1  {猫}と犬。",
        "",
        "C2  stop  1 change: 1 gained  toy/pack.rules:23",
        "    1  。  → .  line 1  猫と犬{。}",
        "",
        "toy C1 → toy C4: 3 of 4 lines change",
    ]


def test_a_rule_left_out_and_a_glossary(bench):
    assert changes(bench, "--without", "count") == [("count", 1, "3", "三")]
    bench.write("terms.tsv", "猫\tmatou\n")
    assert changes(bench, "--glossary", "terms.tsv") == [("glossary", 1, "chat", "matou")]


def test_an_overlay_is_compared_with_its_base(bench):
    rules = 'level C0\njoin yes: "犬だ"\n'
    rules += 'level C1\nextend pass write\nkeep pet: "猫"\nrule no: "はい" -> ""'
    bench.write("mine/pack.rules", f'extends "../toy"\n{rules}')
    assert changes(bench, pack="mine") == [
        ("no", 1, "はい", ""),
        ("pet", 1, "chat", "猫"),
        ("yes", 1, "chien だ", "犬だ"),
    ]
    assert "say what to compare with" in bench.run("diff", input=CORPUS, status=2)


def test_a_page_never_replaces_the_corpus(bench):
    bench.write("corpus.ja", CORPUS)
    bench.run("diff", "corpus.ja", "--from-level=C1", "--html=./corpus.ja", status=1)
    assert bench.read("corpus.ja") == CORPUS


@needs_git
def test_a_revision_is_read_without_touching_anything(bench):
    bench.edit("toy/pack.rules", '"nouns.tsv"', '"../words" "private.tsv"\ninclude "old.rules"')
    bench.write("toy/old.rules", 'level C1\nrule yes: "はい" -> "oui"')
    bench.write("words/pets.tsv", "猫\tchat\n")
    bench.write("toy/private.tsv", "犬\tchien\n")
    bench.write(".gitignore", "private.tsv\n")
    commit()
    bench.edit("toy/pack.rules", 'include "old.rules"', "")
    Path("toy/old.rules").unlink()
    shutil.rmtree("words")
    bench.edit("toy/pack.rules", "../words", "../moved")
    bench.write("moved/new.tsv", "猫\tmatou\n")

    def files():
        return {
            f: (f.stat().st_mtime_ns, f.is_file() and f.read_bytes()) for f in Path().rglob("*")
        }

    before = files()
    found = changes(bench, "--from-git", "HEAD")
    assert found == [("noun", 1, "chat", "matou"), ("yes", 1, "oui", "はい")]
    assert files() == before


@needs_git
def test_revisions_that_cannot_be_used(bench, monkeypatch):
    def message(revision, pack="toy"):
        return bench.run("diff", f"--from-git={revision}", input=CORPUS, pack=pack, status=1)

    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(Path.cwd().parent))
    assert "not in a git repository" in message("HEAD")
    bench.edit("toy/pack.rules", "last Noun", "last Nuon")
    commit()
    bench.edit("toy/pack.rules", "Nuon", "Noun")
    bench.write("mine/pack.rules", 'extends "../toy"')
    assert "as it was at HEAD:\ntoy/pack.rules:27:" in message("HEAD")
    assert "does not have this file" in message("HEAD", "mine")
    assert "no revision 'nowhere'" in message("nowhere")
    assert "no revision '--all'" in message("--all")


REFERENCE = "Des Matous et un chien.\nTrois chiens\nC'est un cabot\nOui\n"


@pytest.fixture
def edited(bench):
    bench.write("corpus.ja", CORPUS)
    bench.write("corpus.fr", REFERENCE)
    bench.write("mine/nouns.tsv", "猫\tmatou\n犬\t犬\n")
    rules = 'extend lexicon nouns "nouns.tsv"\nlevel C5\nrule yes: "はい" -> "oui"'
    bench.write("mine/pack.rules", f'extends "../toy"\n{rules}')


def test_gains_and_losses_are_judged_by_the_reference(bench, edited):
    report = bench.json("diff", "corpus.ja", "--reference", "corpus.fr", pack="mine")
    assert (report["old"], report["new"]) == ("toy C4", "mine C5")
    names = ("kind", "source", "count", "old_agreed", "new_agreed", "better", "worse")
    assert [[c[name] for name in names] for rule in report["rules"] for c in rule["changes"]] == [
        ["lost", "犬", 3, 2, 0, 0, 2],
        ["altered", "猫", 1, 0, 1, 1, 0],
        ["gained", "はい", 1, 0, 1, 1, 0],
    ]
    altered = report["rules"][0]["changes"][1]
    assert Path(altered["old_rows"][0]).resolve() == Path("toy/nouns.tsv:2").resolve()
    assert altered["new_rows"] == ["mine/nouns.tsv:1"]
    output = bench.run(
        "diff", "corpus.ja", "--reference", "corpus.fr", "--html=p.html", pack="mine"
    )
    assert "4 changes: 3 lost, 1 altered" in output
    assert output.endswith("By the reference: 2 better, 2 worse\n")
    assert "0% → 100%" in bench.read("p.html")


def test_a_table_may_hold_both_languages_and_jobs_change_nothing(bench, edited):
    pairs = zip(CORPUS.splitlines(), REFERENCE.splitlines(), strict=True)
    bench.write("both.csv", "ja,fr\n" + "".join(f"{ja},{fr}\n" for ja, fr in pairs))
    apart = bench.json("diff", "corpus.ja", "--reference=corpus.fr", pack="mine")
    together = bench.json("diff", "both.csv", "--reference=both.csv", "--jobs=2", pack="mine")
    assert together["kinds"] == apart["kinds"]


def test_a_reference_of_another_length_is_refused(bench, edited):
    bench.write("corpus.fr", "Oui\n")
    assert "corpus.fr" in bench.run(
        "diff", "corpus.ja", "--reference=corpus.fr", pack="mine", status=1
    )


def test_a_change_is_put_down_to_the_rule_that_was_edited(bench):
    bench.edit("toy/pack.rules", "level C3\n", 'level C3\nkeep pair: "犬" "と" "猫"\n')
    bench.write("mine/pack.rules", 'extends "../toy"\nlevel C2\nrule and: "と" -> "et"')
    report = bench.json("diff", input="犬と猫", pack="mine")
    assert [(rule["rule"], rule["count"]) for rule in report["rules"]] == [("noun", 2), ("and", 1)]
    report = bench.json("diff", "--without", "pair", input="犬と猫")
    assert [(rule["rule"], rule["count"]) for rule in report["rules"]] == [("pair", 2)]
