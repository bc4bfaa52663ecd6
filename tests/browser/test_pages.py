"""The workbench's pages, in Chromium."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from pretrans.commands import main

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

RULES = """
level C1
rule hour: "三" "時" -> "3 h"
level C3
rule pet: "猫" -> "<i>chat</i>"
"""
SENTENCE = '三時<b id="x">猫</b>&amp;と<script>小鳥</script>'

# Looks at the page from a frame, so that the page itself is exactly as it was written.
INSPECTOR = """<meta charset="utf-8"><iframe src="page.html" width="900"></iframe><pre></pre>
<script>
onload = () => {
  const view = frames[0], page = view.document, marks = [...page.querySelectorAll("mark")];
  const lit = () => [...page.querySelectorAll("mark.lit")].map(mark => mark.textContent);
  const send = (text, type) => {
    marks.find(m => m.textContent === text).dispatchEvent(new Event(type, {bubbles: true}));
    return lit();
  };
  const colour = text => view.getComputedStyle(marks.find(m => m.textContent === text)).color;
  document.querySelector("pre").textContent = JSON.stringify({
    text: page.body.innerText,
    injected: page.querySelectorAll("#x, i, script:not(body > script)").length,
    loaded: page.querySelectorAll("[src], link").length,
    pointed: send("3 h", "mouseover"),
    tabbed: send("<i>chat</i>", "focusin"),
    colours: [colour("3 h"), colour("<i>chat</i>")],
    overflow: page.documentElement.scrollWidth > view.innerWidth,
  });
};
</script>"""


def inspect(folder):
    (folder / "inspector.html").write_text(INSPECTOR, encoding="utf-8")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync allow-file-access-from-files dump-dom"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [CHROMIUM, *(f"--{flag}" for flag in flags.split())]
    command += [f"--user-data-dir={folder / 'profile'}", (folder / "inspector.html").as_uri()]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True)
    return json.loads(html.unescape(re.search("<pre>(.*?)</pre>", done.stdout)[1]))


@pytest.mark.parametrize(
    "arguments", [["explain", "--rule", "pet"], ["diff", "--from-level", "C0"], ["coverage"]]
)
def test_spans_are_linked_and_text_stays_text(tmp_path, arguments):
    (tmp_path / "pack.rules").write_text(RULES, encoding="utf-8")
    options = ["--pack", str(tmp_path), "--html", str(tmp_path / "page.html")]
    result = CliRunner().invoke(main, [*arguments, *options], input=SENTENCE)
    assert result.exit_code == 0, result.output

    page = inspect(tmp_path)
    assert '<b id="x">猫</b>&amp;' in page["text"]
    assert (page["injected"], page["loaded"], page["overflow"]) == (0, 0, False)
    assert {"三時", "3 h"} <= set(page["pointed"]) <= {"三時", "三 時", "3 h"}
    assert set(page["tabbed"]) == {"猫", "<i>chat</i>"}
    assert page["colours"][0] != page["colours"][1]
