"""Time the studio in Chromium, from a keystroke to what it changes on the screen.

    python eval/studio_speed.py CORPUS.ja [--reference CORPUS.fr] [--lines 50000] [--at-once]

A corpus with fewer lines is repeated, with a number on each copy's lines so that no two are equal.
CPU time is the server's. Needs Linux, Playwright, and chromium on PATH.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from pretrans.files.lines import read_lines

PACK = """\
pack benchmark
extends ja-fr

level C2
pass mine first
"""
# Each edit is typed at the end of the pack, and puts the word `edited` into its sentence.
EDITS = {
    "a frequent word": ('rule a: "する" -> "{}"', "何をする"),
    "a rare word": ('rule b: "静か" -> "{}"', "静かな夜"),
    "a pattern with no word": ('rule c: [pos=接続詞] -> "{}"', "しかし夜だ"),
    "an inherited rule replaced": ('replace rule noun: @nouns -> "{}"', "猫がいる"),
}
RUNS = 5

# Types the text. `shown` then promises the seconds until it shows in the sentence and the changes.
TYPE = """async ([text, word]) => {
  const { view } = await import("./scripts/editor/editor.js");
  const started = performance.now();
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  const shownIn = (id) => new Promise((resolve) => {
    const element = document.getElementById(id);
    new MutationObserver((_, observer) => {
      if (!element.textContent.includes(word)) return;
      observer.disconnect();
      resolve((performance.now() - started) / 1000);
    }).observe(element, { childList: true, subtree: true });
  });
  window.shown = [shownIn("outputs"), shownIn("changes-panel")];
}"""


def copy_lines(source: Path, target: Path, count: int) -> None:
    lines = list(islice(read_lines(source), count))
    with target.open("w", encoding="utf-8") as file:
        for index in range(count):
            copy, at = divmod(index, len(lines))
            file.write(f"{lines[at]} ({copy})\n" if copy else f"{lines[at]}\n")


def processor_time(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def wait_until_idle(pid: int) -> None:
    before = -1.0
    while (now := processor_time(pid)) - before > 0.06:
        before = now
        time.sleep(2)


def timed(name: str, pid: int, action: Callable[[], object]) -> None:
    started, before = time.perf_counter(), processor_time(pid)
    action()
    seconds, used = time.perf_counter() - started, processor_time(pid) - before
    print(f"{name}: {seconds:.2f} s ({used:.2f} s of CPU)", flush=True)


def time_edits(page: Page, pid: int, at_once: bool) -> None:
    """Each edit is typed while the corpus is still being compared for the one before."""
    for name, (rule, sentence) in EDITS.items():
        page.fill("#sentence", sentence)
        times: list[list[float]] = []
        for run in range(RUNS):
            word, before = f"edited{rule.split(':')[0][-1]}{run}", processor_time(pid)
            page.evaluate(TYPE, [f"{PACK}{rule.replace('{}', word)}\n", word])
            times.append([])
            for stage in range(2):
                times[-1] += [page.evaluate(f"shown[{stage}]"), processor_time(pid) - before]
            time.sleep(0.3)
        report = "{}: sentence {:.2f} s ({:.2f} s of CPU), first changes {:.2f} s ({:.2f} s)"
        print(report.format(name, *map(median, zip(*times, strict=True))), flush=True)
        if name == "a rare word" and not at_once:
            timed("  the rest of that comparison", pid, page.locator("[aria-busy=false]").wait_for)


def time_lists(page: Page, pid: int) -> None:
    page.evaluate(TYPE, [f'{PACK}rule d: "猫" -> "last"\nrule e: "する" -> "last"\n', "last"])
    page.evaluate("shown[1]")
    page.get_by_role("tab", name="Search").click()
    page.fill("#pattern", 'Noun "の" Noun')
    timed("first matches of a search", pid, page.locator("#search-panel mark").first.wait_for)
    page.get_by_role("tab", name="Coverage").click()
    timed("first untranslated words", pid, page.locator("#coverage-panel .item").first.wait_for)
    page.locator("#coverage-panel .item b").first.click()
    page.keyboard.press("Enter")
    page.keyboard.insert_text("written")
    page.keyboard.press("Enter")
    timed("a row written", pid, page.locator("#toast", has_text="written in").wait_for)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--reference", type=Path)
    parser.add_argument("--lines", type=int, default=50_000)
    parser.add_argument(
        "--at-once", action="store_true", help="do not wait for the whole corpus to be read"
    )
    arguments = parser.parse_args()
    with TemporaryDirectory() as name, sync_playwright() as driver:
        folder = Path(name)
        (folder / "pack").mkdir()
        (folder / "pack/pack.rules").write_text(PACK, encoding="utf-8")
        command = [sys.executable, "-m", "pretrans", "studio", "--pack", str(folder / "pack")]
        for option in ("corpus", "reference"):
            if path := getattr(arguments, option):
                copy_lines(path, folder / option, arguments.lines)
                command += [f"--{option}", str(folder / option)]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(600_000)
        started = time.perf_counter()
        options = ["--port", "0", "--no-browser"]
        with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                page.goto(server.stdout.readline().split()[-1])
                page.locator(".cell").first.wait_for()
                seconds, used = time.perf_counter() - started, processor_time(server.pid)
                print(f"start to the first sentence: {seconds:.2f} s ({used:.2f} s of CPU)")
                if not arguments.at_once:
                    timed("analysis of the corpus", server.pid, lambda: wait_until_idle(server.pid))
                time_edits(page, server.pid, arguments.at_once)
                time_lists(page, server.pid)
                status = Path(f"/proc/{server.pid}/status").read_text()
                kilobytes = int(status.split("RssAnon:")[1].split()[0])
                print(f"memory at the end, without mapped files: {kilobytes >> 10} MB")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
