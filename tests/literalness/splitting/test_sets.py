from pathlib import Path

import pytest

HEADER = ("doc", "source", "target", "score", "noise")
ROWS = [
    [f"d{n // 5}", f"<script>{n}", f"t{n}", str(n * 7 % 200), "" if n % 10 else "misaligned"]
    for n in range(200)
]


@pytest.fixture
def split(run, tsv):
    pytest.importorskip("matplotlib")
    tsv("scored.tsv", HEADER, *ROWS)

    def invoke(*options):
        run("split", "scored.tsv", "-o", "sets", *options)
        sets = {path.stem: tsv(path) for path in Path("sets").glob("*.tsv")}
        assert sorted(row for rows in sets.values() for row in rows) == sorted(ROWS)
        return sets

    return invoke


def test_the_top_of_the_unflagged_rows_is_non_literal(split):
    sets = split("--top", "10%")
    assert {name: len(rows) for name, rows in sets.items()} == {
        "non-literal": 18,
        "literal": 162,
        "noisy": 20,
    }
    free, literal = ([int(row[3]) for row in sets[name]] for name in ("non-literal", "literal"))
    assert min(free) > max(literal)
    assert sets["literal"] == [row for row in ROWS if row in sets["literal"]]
    page = Path("sets/examples.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and "<script>" not in page
    assert Path("sets/scores.png").read_bytes().startswith(b"\x89PNG")


def test_held_out_documents_are_whole_and_do_not_outlive_their_split(split):
    sets = split("--holdout")
    train, dev, test = (
        {row[0] for row in rows}
        for rows in (sets["literal"] + sets["non-literal"], sets["dev"], sets["test"])
    )
    assert (len(train), len(dev), len(test), len(train | dev | test)) == (36, 2, 2, 40)
    assert "test" not in split("--top", "0")


def test_refusals(split, run, tsv):
    def fault(file, *options):
        return run("split", file, "-o", ".", *options, fails=True)

    assert "write 20% or 0.2%" in fault("scored.tsv", "--top", "0.2")
    assert "between 0 and 100" in fault("scored.tsv", "--top", "nan")
    assert "no column score" in fault(tsv("raw.tsv", HEADER[:3], ROWS[0][:3]))
    assert "bad.tsv:2: the score 'nan'" in fault(tsv("bad.tsv", HEADER, ("d", "s", "t", "nan", "")))
    Path("test.tsv").write_text("mine")
    assert "test.tsv: the split would replace" in fault("scored.tsv", "--holdout")
    assert Path("test.tsv").read_text() == "mine"
