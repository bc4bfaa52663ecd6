"""The Python calls that the benchmark times, each over the lines of a file.

usage: python each_line.py CALL FILE [PACK]
"""

import sys
from collections.abc import Iterable, Iterator

# MeCab's output as a stream for VISL CG-3: a word, then its lemma and tags.
CG_FORMAT = (
    r"""-O '' -F '"<%m>"\n\t"%f[7]" %F [0,1,2]\n' -U '"<%m>"\n\t"%m" %F [0,1,2]\n'"""
    r""" -E '"<END>"\n\t"END" end\n'"""
).replace("%F [0,1,2]", "%f[0] %f[1] %f[2]")


def outputs(call: str, lines: Iterable[str], pack_name: str = "ja-fr") -> Iterator[str]:
    if call in ("mecab", "mecab-for-cg"):
        import MeCab

        return map(MeCab.Tagger("-Owakati" if call == "mecab" else CG_FORMAT).parse, lines)
    if call == "sudachi":
        import sudachipy

        tokenize = sudachipy.Dictionary().create().tokenize
        return (" ".join([word.surface() for word in tokenize(line)]) + "\n" for line in lines)
    import pretrans

    pack = pretrans.load(pack_name)
    results = pack.apply_many(lines) if call == "apply_many" else map(pack.apply, lines)
    return (result.output + "\n" for result in results)


if __name__ == "__main__":
    with open(sys.argv[2], encoding="utf-8", newline="\n") as file:
        sys.stdout.writelines(outputs(sys.argv[1], (line[:-1] for line in file), *sys.argv[3:]))
