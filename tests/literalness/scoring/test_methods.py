import math
from pathlib import Path

import pytest

HEADER = ("doc", "source", "target", "mt")
ROWS = [(f"d{n // 4}", f'"word {n} of it', f"mot {n * n}", f"mot {n}") for n in range(9)]


@pytest.fixture
def score(run, tiny_encoder, tsv):
    tsv("in.tsv", HEADER, *ROWS)

    def invoke(*options, file="in.tsv", fails=False):
        output = run(
            "score", file, "-o", "out.tsv", "--encoder", tiny_encoder, *options, fails=fails
        )
        return output if fails else tsv("out.tsv")

    return invoke


@pytest.fixture
def encoded(libraries, monkeypatch):
    """Every text that reaches an encoder."""
    from pretrans.literalness.models.encoder import TextEncoder

    texts, encode = [], TextEncoder.encode
    monkeypatch.setattr(
        TextEncoder, "encode", lambda self, new: texts.extend(new) or encode(self, new)
    )
    return texts


@pytest.mark.parametrize("method", ["combined", "words", "alignment", "cost", "random"])
@pytest.mark.parametrize("rows", [ROWS, ROWS[:1], [("d", "", "", ""), ("d", "a " * 999, "b", "")]])
def test_every_row_comes_back_in_order_with_a_score(score, tsv, method, rows):
    tsv("in.tsv", HEADER, *rows)
    scored = score("--method", method)
    assert [tuple(row[:4]) for row in scored] == rows
    assert all(math.isfinite(float(row[4])) for row in scored)


def test_nothing_is_embedded_twice(score, tsv, encoded):
    first = score("--method", "words")
    assert len(encoded) == 18
    score("--method", "alignment")
    score()
    tsv("more.tsv", HEADER, ("d9", "new", "neuf", ""), *reversed(ROWS))
    again = score("--method", "words", file="more.tsv")
    assert encoded[18:] == ["new", "neuf"]
    assert [row[4] for row in again[:0:-1]] == [row[4] for row in first]


def test_an_interrupted_run_resumes(score, encoded, monkeypatch):
    from pretrans.literalness.scoring import embedding, measures

    monkeypatch.setattr(measures, "CHUNK", 4)
    embed = embedding.PairEmbedder.embed

    def interrupt(self, pairs):
        if encoded:
            raise KeyboardInterrupt
        return embed(self, pairs)

    with monkeypatch.context() as patch:
        patch.setattr(embedding.PairEmbedder, "embed", interrupt)
        score(fails=True)
    assert len(encoded) == 8 and not Path("out.tsv").exists()
    assert len(score()) == 9
    assert len(encoded) == 18


def test_neighbours_are_compared_across_chunks(score, tiny_encoder, monkeypatch):
    from pretrans.literalness.corpus.bitext import open_bitext
    from pretrans.literalness.models.cache import open_cache
    from pretrans.literalness.scoring import measures
    from pretrans.literalness.scoring.embedding import PairEmbedder

    monkeypatch.setattr(measures, "CHUNK", 4)
    with open_bitext("in.tsv") as bitext, open_cache(None) as cache:
        embedder = PairEmbedder(str(tiny_encoder), cache)
        found = measures.measure(bitext, embedder)
        sources, targets = embedder.vectors([row[1:3] for row in ROWS])
    assert found.with_next_target[:-1] == pytest.approx((sources @ targets.T).diagonal(1), abs=1e-5)
    assert found.with_next_source[:-1] == pytest.approx((targets @ sources.T).diagonal(1), abs=1e-5)


@pytest.mark.parametrize("arithmetic", ["bfloat16", "int8"])
def test_cheaper_arithmetic_gives_nearly_the_same(score, arithmetic):
    from pretrans.literalness.models.arithmetic import _has_int8

    if arithmetic == "int8" and not _has_int8():
        pytest.skip("no int8 here")
    exact, cheap = (
        [float(row[4]) for row in score("--method", "words", "--arithmetic", one)]
        for one in ("float32", arithmetic)
    )
    assert cheap == pytest.approx(exact, abs=0.01)


def test_a_score_column_of_the_input_is_kept(score, tsv):
    tsv("own.tsv", ("source", "target", "Score"), ("one", "un", "7"))
    assert score(file="own.tsv")[0][2] == "7"
    assert Path("out.tsv").read_text().startswith("source\ttarget\tprevious_Score\tscore\tnoise\n")


def test_the_guard_can_be_turned_off(score, tsv):
    tsv("same.tsv", ("source", "target"), ("one", "one"))
    assert score(file="same.tsv")[0][-1] == "untranslated"
    assert score("--no-guard", file="same.tsv")[0][-1] == ""


def test_the_nmt_score_is_zero_for_the_machines_own_wording(score, tiny_encoder):
    rows = score("--method", "nmt", "--bertscore-model", tiny_encoder)
    scores = [float(row[4]) for row in rows]
    assert scores[:2] == pytest.approx([0, 0], abs=1e-4)
    assert min(scores[2:]) > 0.1


def test_the_nmt_score_from_a_model(score, tsv, tiny_encoder, toy_models):
    tsv("in.tsv", ("source", "target"), ("cat", "chat"), ("cat", "minou"))
    options = ["--mt-model", toy_models / "baseline", "--bertscore-model", tiny_encoder]
    literal, free = (float(row[2]) for row in score("--method", "nmt", *options))
    assert literal == pytest.approx(0, abs=1e-4)
    assert free > 0.9


def test_no_shared_wording_does_not_tie(libraries):
    from pretrans.literalness.scoring import nmt

    assert nmt.score(0, 0.9) > nmt.score(0, 0.4) > nmt.score(0.3, 0.9) == pytest.approx(2 / 3)


def test_refusals(score, run, tsv):
    assert "no column nope" in score("--method", "nmt", "--mt-column", "nope", fails=True)
    assert "--mt-model goes with --method nmt" in score("--mt-model", "x", fails=True)
    assert "input" in run("score", "in.tsv", "-o", "in.tsv", fails=True)
    assert "cannot load the model ." in score("--encoder", ".", fails=True)
    assert "no pairs" in score(file=tsv("none.tsv", HEADER), fails=True)
    Path("user-cache/literalness.sqlite").write_text("not a database" * 99)
    assert "Delete it" in score(fails=True)
