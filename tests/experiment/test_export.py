"""From a trained run to a folder, and from raw text to a translation with it."""

import json
import shutil
import subprocess
import sys

import pytest
import sacrebleu
from click.testing import CliRunner

from pretrans.commands import main
from pretrans.files.lines import read_lines
from pretrans.slots.translator import Translator


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


@pytest.fixture(scope="module")
def export(toy, shipped, tmp_path_factory):
    def exported(arm):
        folder = tmp_path_factory.mktemp("exported")
        options = "--results", toy, "--arm", arm, "-o", folder / "first"
        result = run("experiment", "export", shipped / "toy.yaml", *options)
        assert result.exit_code == 0, result.output
        return (folder / "first").rename(folder / "moved")

    return exported


@pytest.fixture(scope="module")
def model(export):
    return export("best")


def test_the_exported_model_translates_as_the_run_did(model, toy, shipped):
    rows = json.loads((toy / "results.json").read_bytes())["runs"]
    row = next(row for row in rows if (row["arm"], row["seed"]) == ("best", 1))
    found = run("translate", model, shipped / "toy/toy.test.ja").stdout.splitlines()
    assert sacrebleu.corpus_bleu(found, [list(read_lines(toy / row["hypotheses"]))]).score > 95


def test_it_needs_no_torch(model):
    script = (
        "import sys; sys.modules['torch'] = sys.modules['onmt'] = None;"
        " from pretrans.commands import main; main()"
    )
    command = [sys.executable, "-c", script, "translate", model]
    sentence = "田中さんは1873年3月3日に大阪を訪れた。"
    done = subprocess.run(command, input=sentence, capture_output=True, text=True)
    assert "1873" in done.stdout, done.stderr


def test_a_line_of_many_sentences_is_translated_sentence_by_sentence(model, shipped):
    lines, translator = list(read_lines(shipped / "toy/toy.test.ja"))[:3], Translator(model)
    whole = " ".join(translator.translate(lines))
    assert translator.translate(["".join(lines), "", " "]) == [whole, "", ""]


def test_a_long_sentence_is_translated_clause_by_clause(model, shipped):
    lines = sorted(read_lines(shipped / "toy/toy.test.ja"), key=len)[-2:]
    apart = " ".join(Translator(model).translate(lines))
    assert Translator(model).translate([f"{lines[0][:-1]}、{lines[1]}"]) == [apart]


def test_a_glossary_term_that_training_never_saw_comes_out(model, tmp_path):
    (glossary := tmp_path / "terms.csv").write_text("ja,fr\n潜水艦,bathyscaphe\n", "utf-8")
    result = run("translate", model, "--glossary", glossary, stdin="母は潜水艦を買った。\n")
    assert "bathyscaphe" in result.stdout and "(" not in result.stdout


def test_a_model_without_slots_refuses_a_glossary(export, tmp_path):
    (glossary := tmp_path / "terms.csv").write_text("ja,fr\n潜水艦,bathyscaphe\n", "utf-8")
    result = run("translate", export("C4"), "--glossary", glossary, stdin="")
    assert result.exit_code == 1 and "trained without slots" in result.stderr


@pytest.mark.parametrize("name", ["model.json", "source.spm", "ctranslate2/model.bin"])
def test_a_damaged_model_is_refused(model, tmp_path, name):
    copy = shutil.copytree(model, tmp_path / "copy")
    (copy / name).write_bytes((copy / name).read_bytes()[:40])
    result = run("translate", copy, stdin="雨だ。\n")
    assert result.exit_code == 1 and "damaged" in result.stderr


def test_a_model_that_is_not_trained_yet_is_trained_first(lab, tmp_path):
    lab.configure(vocabulary="{source: 300, target: 100}", arms="{a: {level: C4, rare: 3}}")
    result = lab.command("export", "--arm", "a", "--cpu", "-o", str(tmp_path / "model"))
    assert "Training it" in result.stderr
    shutil.rmtree(lab.folder)
    assert len(Translator(tmp_path / "model").translate(["雨だ。"])) == 1


def test_a_model_with_relative_positions_translates_alike_once_exported(lab, tmp_path, monkeypatch):
    # This model has many near ties, which 8-bit integers break differently on each processor.
    monkeypatch.setattr("pretrans.slots.translator.ARITHMETIC", "float32")
    lab.configure(
        model="{layers: 1, width: 48, heads: 2, feed_forward: 96, dropout: 0, positions: relative}",
        training="{updates: 480, batch_sentences: 24, learning_rate: 0.01, warmup: 40,"
        " checkpoints: 1, bfloat16: no}",
    )
    assert lab.command("run").exit_code == 0
    assert lab.command("export", "--arm", "C0", "-o", str(tmp_path / "model")).exit_code == 0
    assert b"relative_position_keys" in next(tmp_path.glob("model/*/model.bin")).read_bytes()
    (row,) = json.loads((lab.out / "results.json").read_bytes())["runs"]
    found = run("translate", tmp_path / "model", lab.folder / "toy.test.ja").stdout.splitlines()
    assert sacrebleu.corpus_bleu(found, [list(read_lines(lab.out / row["hypotheses"]))]).score > 95


def test_a_model_that_was_trained_on_clauses_is_given_them_with_their_commas(lab, tmp_path):
    lab.configure(arms="{C4: {level: C4, clauses: true, decoding: {longest: 10}}}")
    assert lab.command("export", "--arm", "C4", "-o", str(tmp_path / "model")).exit_code == 0
    translator, given = Translator(tmp_path / "model"), []
    translator._best = lambda prepared, beam: [given.append(text) or "x," for text, _ in prepared]
    assert translator.translate(["京都で手紙を書き、大阪で帽子を買う。"]) == ["x, x,"]
    assert given[0].endswith(",") and given[1].startswith(",")
