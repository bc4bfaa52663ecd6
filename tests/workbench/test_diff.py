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
        "C3  noun  4 changes  toy/pack.rules:27",
        "    3  犬  → chien  line 1  猫と{犬}。",
        "    1  猫  → chat   line 1  {猫}と犬。",
        "",
        "C2  stop  1 change  toy/pack.rules:23",
        "    1  。  → .  line 1  猫と犬{。}",
        "",
        "toy C1 → toy C4: 3 of 4 lines change",
    ]


def test_a_rule_left_out_and_a_glossary(bench):
    assert changes(bench, "--without", "count") == [("count", 1, "3", "三")]
    bench.write("terms.tsv", "猫\tmatou\n")
    assert changes(bench, "--glossary", "terms.tsv") == [("glossary", 1, "chat", "matou")]


def test_an_overlay_is_compared_with_its_base(bench):
    rules = 'level C0\njoin yes: "犬だ"\nlevel C1\nkeep pet: "猫"\nrule no: "はい" -> ""'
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
