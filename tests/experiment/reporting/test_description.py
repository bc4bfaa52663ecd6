import json

import pytest

from pretrans.experiment.reporting.description import variety


def test_describe_gives_five_tables_without_training(lab):
    lab.configure(arms="{C0: {level: C0}, C4: {level: C4}}", vocabulary="{shared: 400}")
    result = lab.command("describe")
    assert result.exit_code == 0
    assert result.stdout.count("| Arm ") == 5
    entries = json.loads((lab.out / "description/results.json").read_bytes())["corpora"]
    figures = {(entry["arm"], entry["corpus"]): entry for entry in entries}
    assert [figures["C4", name]["pairs"] for name in ("train", "toy.dev")] == [400, 40]
    plain, rewritten = figures["C0", "toy.test"], figures["C4", "toy.test"]
    assert rewritten["proximity"] > plain["proximity"]
    assert plain["mean_length"] == pytest.approx(plain["source_pieces"] / 60)
    assert f"{plain['source_pieces'] / plain['target_pieces'] - 1:+.2%}" in result.stdout
    assert not (lab.out / "work/models").exists()


@pytest.mark.parametrize(("lines", "expected"), [(2, 100 * 4 / 6), (9000, 100 * 3336 / 10000)])
def test_variety_is_measured_on_ten_thousand_words_at_most(tmp_path, lines, expected):
    (tmp_path / "text").write_text("".join(f"w{n} a b\n" for n in range(lines)))
    assert variety(tmp_path / "text") == pytest.approx(expected)
