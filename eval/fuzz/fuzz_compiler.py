"""Fuzz the rule compiler: any text compiles or gets a PretransError, and what compiles runs.

python eval/fuzz/fuzz_compiler.py -max_total_time=600 -timeout=30
"""

import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pretrans"]):
    from pretrans import Pack, PretransError
    from pretrans.compiler.assemble import Assembler, Grammar
    from pretrans.compiler.compile import compile_grammar
    from pretrans.files.shipped import RULES
    from pretrans.files.sources import Sources

PREAMBLE = """analyser words
class Noun = [pos=word]
table digit { a 1, b 2, "a b" 3.50, 一 x }
pattern two = x:@digit y:Noun? => x * 2 | "1" => 0
level C1
mark Num: n:[pos=number] => number(n)
pass second
"""
SEEDS = [
    'rule r: a:two b:(Noun | "," => "")* -> "{a + 1} {b.text} {digit[a] or b}"\n unless "a" _ Num',
    'split s: /[a-z]{2,}/ -> "a b"\n if Edge _\njoin j as J: Any{1,3}',
    "keep whole k: @digit[some Noun]",
    "rule q: n:[Num value=1..9] -> \"{grouped(n / 3, ' ', ',')}\"\n require is-date(n, n % 2, -n)",
    'split t: Any\npass third before second\nmark m as M: Any+ => pad(1, 2)\n todo never "{a}b"',
]
LINES = ["", "a b 1 ab, 12 一 a b b", "ｱﾞ\0 é\u3000。 9 x́ ab ab"]
FOLDER = tempfile.TemporaryDirectory()


def squeeze(text: str) -> str:
    return "".join(text.split())


def test_one_input(data: bytes) -> None:
    text = data.decode(errors="ignore")
    if re.search(r"include|extends|lexicon|dictionary|analyser", text):
        return  # these would send the fuzzer's paths to the file system
    assembler = Assembler(Grammar("fuzzed"), Sources())
    try:
        assembler.read_text(PREAMBLE + text, Path(FOLDER.name, "pack.rules"))
        pack = Pack(compile_grammar(assembler.grammar), {})
        for line in LINES:
            output, edits = pack.apply(line)
            assert squeeze(pack.apply(line, format="tokens").output) == squeeze(output)
            assert edits or output == line
    except PretransError as error:
        assert str(error)


if __name__ == "__main__":
    statements = re.split(
        r"\n\n", "\n\n".join(p.read_text("utf-8") for p in RULES.glob("*/*.rules"))
    )
    for index, seed in enumerate([*SEEDS, *(s for s in statements if len(s) < 400)]):
        Path(FOLDER.name, str(index)).write_text(seed, "utf-8")
    atheris.Setup([*sys.argv, "-max_len=600", FOLDER.name], test_one_input)
    atheris.Fuzz()
