from pathlib import Path

import pytest

pytest.importorskip("matplotlib")
pytest.importorskip("scipy")


@pytest.fixture(autouse=True)
def rankings(in_own_folder, tsv):
    """Rows 81 to 100 are non-literal. `good` ranks them first, but flags the last."""
    for name, sign in (("good.tsv", 1), ("bad.tsv", -1)):
        rows = [(f"-s{n}", f"t{n}", sign * n, "empty" if n == 100 else "") for n in range(1, 101)]
        tsv(name, ("source", "target", "score", "noise"), *rows)


def test_a_blind_sample_is_labelled_and_measured(run, tsv):
    run("precision", "good.tsv", "bad.tsv", "--sample", "sheet.tsv", "--top", 10, "--random", 30)
    assert Path("sheet.tsv").read_text().startswith("ranked_row\tsource\ttarget\tlabel\n")
    sheet = tsv("sheet.tsv")
    numbers = [int(row[0]) for row in sheet]
    assert {*range(1, 11), *range(90, 100)} < set(numbers)
    assert len(set(numbers)) == len(numbers) and numbers != sorted(numbers)

    labelled = [(*row[:3], "Yes" if int(row[0]) > 80 else 0) for row in sheet]
    tsv("sheet.tsv", ("ranked_row", "source", "target", "label"), *labelled)
    output = run("precision", "good.tsv", "bad.tsv", "--labels", "sheet.tsv", "-o", "plot.png")
    good, bad = output.split("bad.tsv")
    assert "top 10: 100.0%" in good and "AUC: 1.000" in good
    assert "top 10: 0.0%" in bad and "AUC: 0.000" in bad
    assert "of 30;" in output.partition("random pairs: ")[2]
    assert Path("plot.png").stat().st_size
    assert "may hold labels" in run("precision", "good.tsv", "--sample", "sheet.tsv", fails=True)


def test_a_scored_file_with_its_own_labels(run, tsv):
    rows = [("a", "a", 4, 1), ("a", "a", 3, 0), ("c", "c", 3, 1), ("d", "d", 1, "noise")]
    output = run("precision", tsv("own.tsv", ("source", "target", "score", "label"), *rows))
    assert "top 4: 50.0%" in output and "AUC: 0.875" in output and "random pairs: 50.0%" in output


def test_labels_by_row_number_skip_blanks(run, tsv):
    tsv("labels.tsv", ("row", "label"), (99, 1), (98, ""), (97, 0), (50, 1))
    assert "top 2: 50.0%" in run("precision", "good.tsv", "--labels", "labels.tsv")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([(1, "maybe")], "labels.tsv:2: the label 'maybe'"),
        ([(101, 1)], "labels.tsv:2: '101' is not a row"),
        ([(1, 1), (1, 0)], "labels.tsv:3: this pair has another label"),
        ([(1, "")], "no pair of the corpus has a label"),
    ],
)
def test_bad_labels(run, tsv, rows, message):
    tsv("labels.tsv", ("row", "label"), *rows)
    assert message in run("precision", "good.tsv", "--labels", "labels.tsv", fails=True)


def test_rankings_of_different_corpora(run, tsv):
    tsv("other.tsv", ("source", "target", "score"), *[("-s1", "t1", 1)] * 100)
    error = run("precision", "good.tsv", "other.tsv", "--sample", "sheet.tsv", fails=True)
    assert "other.tsv:3: good.tsv has another pair here" in error


def test_a_sheet_holds_no_formula(run, tsv):
    run("precision", "good.tsv", "--sample", "sheet.tsv", "--top", 5, "--random", 0)
    assert all(row[1].startswith("'-s") for row in tsv("sheet.tsv"))
