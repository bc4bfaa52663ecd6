import json
import re
from pathlib import Path

import regex

from pretrans.files.shipped import GRAMMAR

EXTENSION = Path(__file__).parents[2] / "editors/vscode"


def read(name):
    return json.loads((EXTENSION / name).read_text(encoding="utf-8"))


def values(tree, *keys):
    if isinstance(tree, dict | list):
        for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from [value] if key in keys else values(value, *keys)


def test_the_extension_is_whole():
    contributes = read("package.json")["contributes"]
    assert read(contributes["languages"][0]["configuration"])["comments"] == {"lineComment": "#"}
    for entry in contributes["grammars"]:
        grammar = read(entry["path"])
        assert grammar["scopeName"] == entry["scopeName"]
        assert all(map(regex.compile, values(grammar, "match", "begin", "end")))
        assert {name[1:] for name in values(grammar, "include")} == {*grammar.get("repository", ())}


def test_every_keyword_is_highlighted():
    keywords = re.findall(r'"([a-z]+)"', (GRAMMAR / "rules.lark").read_text(encoding="utf-8"))
    patterns = " ".join(values(read("syntaxes/rules.tmLanguage.json"), "match", "begin"))
    assert [word for word in keywords if word not in patterns] == []


def test_the_problem_matcher_reads_check(bench):
    [matcher] = read("package.json")["contributes"]["problemMatchers"]
    bench.edit("toy/pack.rules", "last Noun", "last Nuon")
    match = re.match(matcher["pattern"]["regexp"], bench.run("check", status=1).splitlines()[0])
    assert match.groups()[:4] == ("toy/pack.rules", "27", "26", "error")
