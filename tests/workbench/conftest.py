import json
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

from pretrans.commands import main

TOY = """
pack toy
lexicon nouns "nouns.tsv"

class Noun = [pos=名詞-普通名詞]
table digit { 一 1, 二 2, 三 3, 五 5 }

level C1
pass read
mark digit as Num: d:@digit => d
    example "{三}匹"
pass write
keep idiom: Num "日坊主"
    example "{三日坊主}だ"
rule hour: n:[Num value=1..3] "時" -> "{n} h"
    require n != 2
    unless "第" _
    example "{三時}に" -> "3 h"
rule count: n:Num -> "{n}"
    if _ [pos=接尾辞|名詞-普通名詞-助数詞可能]
    example "{三}匹" -> "3"

level C2
rule stop: "。" -> "."
    example "はい{。}"

level C3
rule noun: w:@nouns[last Noun] -> "{w}"
    unless _ [pos=接尾辞]
    example "{猫}だ" -> "chat"
"""


class Bench:
    """A folder to work in, which holds the pack `toy`."""

    def write(self, name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def read(self, name):
        return Path(name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def run(self, *arguments, status=0, pack="toy", **options):
        chosen = ["--pack", pack] if pack else []
        result = CliRunner().invoke(main, [*arguments, *chosen], catch_exceptions=False, **options)
        assert status in (None, result.exit_code), result.output
        return result.output

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options))


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NO_COLOR", raising=False)
    bench = Bench()
    bench.write("toy/pack.rules", TOY)
    bench.write("toy/nouns.tsv", "term\ttranslation\n猫\tchat\n犬\tchien\n走る\tcourir\n")
    return bench
