import base64
import json
import re
from dataclasses import asdict

import pytest

from pretrans.evaluation.comparison import Run, compare
from pretrans.evaluation.document import Plot, Report, Samples, Section
from pretrans.evaluation.metrics import chrf, ter
from pretrans.evaluation.plots import curve_plot
from pretrans.evaluation.tables import comparison_blocks
from pretrans.evaluation.writers import write_report

ODD = r"<b>名|$\x_&$"


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    references = ["un deux trois", "quatre cinq"]
    runs = [Run("base", seed, ["un deux", "cinq" * seed]) for seed in (1, 2)]
    runs += [Run(ODD, seed, references) for seed in (1, 2)]
    comparison = compare("t", references, runs, [chrf(), ter("fr")], "base")
    blocks = [
        *comparison_blocks(comparison),
        Plot("Curves", curve_plot({ODD: [[(1, 2), (2, 3)], []]}, "x", "y")),
        Samples("Samples", [[("Source", "<script>secret</script>")]]),
    ]
    report = Report("Title", [Section("One", blocks)], asdict(comparison))
    paths = write_report(report, tmp_path_factory.mktemp("report") / "new")
    return {path.suffix: path.read_text("utf-8") for path in paths}


def test_every_format_has_the_scores(written):
    assert all("100.00" in written[suffix] for suffix in (".md", ".tex", ".html"))
    assert json.loads(written[".json"])["results"][0]["arms"][1]["seeds"] == {"1": 100, "2": 100}
    assert "TER, lower is better" in written[".md"]


def test_text_stays_text(written):
    assert "<b>" not in written[".html"] and "<script>" not in written[".html"]
    assert r"| \<b>名\|\$\\x_\&\$ |" in written[".md"]
    assert r"\$\textbackslash{}x\_\&\$ &" in written[".tex"]


def test_the_page_holds_its_plots_and_fetches_nothing(written):
    sources = re.findall(r'(?:src|href)="([^#"][^"]*)"', written[".html"])
    assert len(sources) == 2
    for source in sources:
        svg = base64.b64decode(source.removeprefix("data:image/svg+xml;base64,")).decode()
        assert "&lt;b&gt;名" in svg


def test_only_the_page_quotes_sentences(written):
    assert [suffix for suffix, text in written.items() if "secret" in text] == [".html"]
