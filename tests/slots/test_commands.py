"""prepare, apply --recipe and restore, as they go round a user's own decoder."""

import json
import shlex
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from pretrans.commands import main

PAIRS = [(f"dougen shrine {1300 + n}", f"Dogen fit un temple en {1300 + n}.") for n in range(12)]


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


@pytest.fixture
def prepare(tmp_path, pack_folder, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for side, name in enumerate(("raw.en", "raw.fr")):
        lines = [pair[side] for pair in PAIRS]
        (tmp_path / name).write_text("\n".join([*lines[:3], "", *lines[3:]]) + "\n", "utf-8")
    return lambda *options: run("prepare", "raw.en", "raw.fr", "--pack", pack_folder, *options)


def test_the_recipe_needs_nothing_beside_it(prepare, pack_folder, tmp_path):
    assert prepare("--slots", "-o", "made").exit_code == 0
    targets = (tmp_path / "made/train.fr").read_text("utf-8").splitlines()
    assert (len(targets), targets[3], targets[0]) == (13, "", "🅐 fit un 🅰 en ❶.")
    shutil.rmtree(pack_folder)
    (tmp_path / "made").rename("moved")
    hidden = run("apply", "--recipe", "moved", "--slots", "s", stdin="1999 mother\n\nok\n")
    assert hidden.stdout == "䷀ ❶ ䷂ 🅰\n\nok\n"
    restored = run("restore", "--slots", "s", stdin="🅰↥ de ❶\n\nbon\n")
    assert (restored.stdout, restored.stderr) == ("Mère de 1999\n\nbon\n", "")


def test_one_pipe_goes_round_a_decoder_despite_an_older_slots_file(
    prepare, pretrans_command, tmp_path
):
    prepare("--slots", "-o", "made")
    (tmp_path / "s").write_text('[{"symbol": "❶", "text": "stale"}]\n', "utf-8")
    command = shlex.join(pretrans_command)
    pipe = f"{command} apply --recipe made --slots s | cat | {command} restore --slots s"
    lines = "".join(f"{number} temple\n" for number in range(10, 3000))
    done = subprocess.run(pipe, shell=True, input=lines, capture_output=True, encoding="utf-8")
    assert (done.stdout, done.returncode) == (lines, 0)


def test_restore_prefers_the_translation_that_has_the_words_left_in_sight(prepare):
    assert prepare("--slots", "--rare", 5, "-o", "made").exit_code == 0
    assert run("apply", "--recipe", "made", "--slots", "s", stdin="shrine\n").stdout == "temple\n"
    chosen = run("restore", "--slots", "s", "--n-best", 2, stdin="une maison\nun temple\n")
    assert chosen.stdout == "un temple\n"


def test_a_recipe_with_slots_needs_a_file_for_them(prepare):
    prepare("--slots", "-o", "made")
    result = run("apply", "--recipe", "made", stdin="shrine\n")
    assert result.exit_code != 0 and "--slots" in result.stderr and not result.stdout


def test_factors_are_also_written_apart(prepare, tmp_path):
    prepare("--mode", "factors", "-o", "made")
    files = [(tmp_path / f"made/train.{n}").read_text("utf-8") for n in ("en", "words", "factors")]
    assert [text.splitlines()[0] for text in files] == [
        "dougen|t1 Dogen|t2 shrine|t1 temple|t2 1300|t0",
        "dougen Dogen shrine temple 1300",
        "t1 t2 t1 t2 t0",
    ]


def test_no_file_of_the_users_is_replaced(prepare, tmp_path):
    assert "not empty" in prepare("-o", ".", "--force").stderr
    prepare("-o", "made")
    assert "--force" in prepare("-o", "made").stderr
    (tmp_path / "made/notes.txt").write_text("mine")
    assert prepare("-o", "made", "--force", "--slots", "--no-labels").exit_code == 0
    assert (tmp_path / "made/notes.txt").read_text() == "mine"
    before = (tmp_path / "made/train.en").read_bytes()
    again = run("prepare", "made/train.en", "raw.fr", "--pack", "pack", "-o", "made", "--force")
    assert "would replace this input" in again.stderr
    assert (tmp_path / "made/train.en").read_bytes() == before


def test_a_failure_leaves_no_folder(prepare, tmp_path):
    (tmp_path / "raw.fr").write_text("one line\n")
    assert "has 13 lines but" in prepare("-o", "made").stderr
    assert not (tmp_path / "made").exists()


def test_the_suffixes_choose_a_shipped_pack(tmp_path):
    (tmp_path / "a.jpn").write_text("1910年3月3日\n", "utf-8")
    (tmp_path / "a.eng").write_text("March 3, 1910\n")
    run("prepare", tmp_path / "a.jpn", tmp_path / "a.eng", "--level", "C1", "-o", tmp_path / "made")
    assert (tmp_path / "made/train.ja").read_text("utf-8") == "March 3, 1910\n"


@pytest.mark.parametrize("damage", ["", "[]", '{"format": 1}', '{"format": 99}'])
def test_a_damaged_recipe_is_refused(prepare, tmp_path, damage):
    prepare("-o", "made")
    (tmp_path / "made/recipe.json").write_text(damage)
    result = run("apply", "--recipe", "made", stdin="a\n")
    assert result.exit_code == 1 and result.stderr.startswith("made/recipe.json: ")


@pytest.fixture
def restore(tmp_path):
    def restoring(translations, records, *options):
        lines = [
            own if isinstance(own, str) else json.dumps([{"symbol": s, "text": "x"} for s in own])
            for own in records
        ]
        (tmp_path / "slots").write_text("".join(line + "\n" for line in lines))
        (tmp_path / "out").write_text("".join(line + "\n" for line in translations), "utf-8")
        return run("restore", tmp_path / "out", "--slots", tmp_path / "slots", *options)

    return restoring


@pytest.mark.parametrize(
    ("translations", "records", "message"),
    [
        (["a", "b"], [[]], "slots of 1 lines, but there are 2 translations"),
        (["a"], [[], [], []], "slots of 3 lines, but there are 1 translations"),
        (["a", "b"], [[], "a sentence"], "slots:2: this is not a line of a slots file"),
        (["a"], ['[{"symbol": "a", "text": "b"}]'], "slots:1: this is not a line"),
        (["❶", "🅐"] * 20, [["🅐"], ["❶"]] * 20, "do not fit the translations"),
    ],
)
def test_a_slots_file_that_does_not_fit_is_refused_before_anything_is_printed(
    restore, translations, records, message
):
    result = restore(translations, records)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_faults_are_reported_by_line_and_a_wider_beam_avoids_them(restore):
    result = restore(["❶", "rien"], [["❶"], ["❶"]])
    assert (result.exit_code, result.stdout) == (0, "x\nrien\n")
    assert "out:2: the model dropped 'x'" in result.stderr
    assert restore(["rien", "un ❶"], [["❶"]], "--n-best", 2).stdout == "un x\n"


def test_blank_lines_that_an_editor_adds_at_the_end_change_nothing(restore):
    assert restore(["a ❶", "", "", "  "], [["❶"], [], "", " "]).stdout == "a x\n\n"
    assert "there are 3 translations" in restore(["a", "", "b"], [[]]).stderr
