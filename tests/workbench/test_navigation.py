"""Completion, definitions, references, rename, outline and hover. ¦ is the cursor."""

import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pretrans.errors import PretransError
from pretrans.workbench.navigation.completion import complete
from pretrans.workbench.navigation.hover import hover
from pretrans.workbench.navigation.names import NameIndex
from pretrans.workbench.navigation.outline import outline
from pretrans.workbench.packs.draft import PackDraft

FILE = Path("mine/pack.rules")
HEADING = 'extends "../toy"\nlevel C5 "Phrases"\n'


def cursor(text):
    before, _, after = (HEADING + text).partition("¦")
    *above, line = before.split("\n")
    return PackDraft(FILE, unsaved={FILE: before + after}), FILE, len(above) + 1, len(line) + 1


@pytest.fixture(autouse=True)
def folder(bench):
    bench.write("mine/pets.tsv", "term\ttranslation\tgender\n鳥\toiseau\tm\n")


@pytest.mark.parametrize(
    ("text", "offered", "withheld"),
    [
        ("ru¦", "rule", "unless"),
        ("replace ¦", "rule", "level"),
        ("replace rule ¦", "hour", "Noun"),
        ("extend table ¦", "digit", "nouns"),
        ("without co¦", "count", "digit-table"),
        ("pass mine before ¦", "write", "repeat"),
        ("pass mine ¦", "repeat", "write"),
        ("level ¦", "C5", "C6"),
        ("analyser ¦", "conllu", "ja-fr"),
        ('lexicon more "p¦', "pets.tsv", "pack.rules"),
        ('include "ja/¦', "ja/numerals.rules", "pets.tsv"),
        ('rule r: "#" N¦', "Num", "nouns"),
        ("rule r: @¦", "nouns", "Noun"),
        ("rule r: @nouns[¦", "last", "nouns"),
        ("rule r: [len=1 ¦", "pos=", "last"),
        ("rule r: [pos=動詞|名¦", "名詞-固有名詞", "連用形"),
        ("rule r: [pos=動詞 form=¦]", "連用形", "名詞"),
        ('lexicon pets "pets.tsv"\nrule r: @pets[where ¦', "gender", "Noun"),
        ('lexicon pets "pets.tsv"\nrule r: p:@pets -> "{p.¦', "gender", "p"),
        ('rule r: left:Num -> "{le¦}"', "left", "r"),
        ('rule r: n:Num -> "{n} {ro¦', "roman", "Num"),
        ('rule r: n:Num -> "x"\n    ¦', "unless", "class"),
        ('rule r: n:Num -> "x"\n    when ¦', "n", "Num"),
        ('rule r: n:Num -> "x"\n    if ¦', "near", "n"),
        ('rule r: n:Num -> "x"\n    from ¦', "C5", "Num"),
        ("extend rule noun as Phrase\n    when ¦", "w", "n"),
        ("pattern p = n:Num => ¦", "n", "Num"),
        ("pattern p = n:Num => n | ¦", "Num", "n"),
    ],
)
def test_completion(text, offered, withheld):
    texts = [completion.text for completion in complete(*cursor(text))]
    assert offered in texts
    assert withheld not in texts


@pytest.mark.parametrize(
    "text", ["# N¦", 'rule r: "N¦', "rule ¦", "table t { 一 ¦", 'keep k: Num example "{¦']
)
def test_no_completion_in_comments_text_and_new_names(text):
    assert complete(*cursor(text)) == []


def definitions(text):
    draft, *position = cursor(text)
    found = NameIndex(draft).definitions(*position)
    return [f"{Path(each.file).resolve().relative_to(Path.cwd())}:{each.line}" for each in found]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("keep k: [!No¦un]", ["toy/pack.rules:4"]),
        ("keep k: Num¦", ["toy/pack.rules:9"]),
        ('rule r: n:Num -> "{dig¦it[n]}"', ["toy/pack.rules:5"]),
        ("extend table digit { 七 7 }\nkeep k: @¦digit", ["mine/pack.rules:3", "toy/pack.rules:5"]),
        ("extend rule noun\n    when ¦w", ["toy/pack.rules:27"]),
        ("without di¦git", ["toy/pack.rules:9"]),
        ("pattern p = n:Num => n\n  | n:Noun => ¦n", ["mine/pack.rules:4"]),
        ('lexicon more "pe¦ts.tsv"', ["mine/pets.tsv:1"]),
        ("rule broken: (\nkeep k: No¦un", ["toy/pack.rules:4"]),
        ("keep k: Nu¦on", []),
    ],
)
def test_definitions(text, places):
    assert definitions(text) == places


def renamed(text, new, file=FILE):
    draft, *position = cursor(text)
    lines = draft.text(file).split("\n")
    for name, line, start, end in sorted(NameIndex(draft).rename(*position, new), reverse=True):
        if Path(name) == file:
            lines[line - 1] = lines[line - 1][: start - 1] + new + lines[line - 1][end - 1 :]
    return "\n".join(lines).removeprefix(HEADING)


@pytest.mark.parametrize(
    "text",
    [
        'table ¦old { 鳥 }\nrule r: w:@old [@old] -> "{old[w]} {replace(w, @old)}"',
        'class old = "鳥"\nkeep k: @nouns[last ¦old]\n    unless near old not past old',
        'rule r as P: ¦old:Noun -> "{old.text}"\n    when old\n    head old\n    set x = old',
        "mark old: Noun\npass later\nkeep k: ¦old",
        "pass old\npass other before ¦old",
        unicodedata.normalize("NFD", 'class old = "が"\nkeep k: "ぎぐ" ¦old "げ" old'),
    ],
)
def test_rename_changes_every_use(text):
    assert renamed(text, "fresh") == text.replace("¦", "").replace("old", "fresh")


def test_rename_leaves_other_things_of_the_name():
    text = 'class n = "n"\nrule a: ¦n:n -> "n {n}"\nrule b: n:n -> "{n}" # n'
    assert renamed(text, "m") == 'class n = "n"\nrule a: m:n -> "n {m}"\nrule b: n:n -> "{n}" # n'


def test_rename_reaches_the_conditions_in_a_lexicon(bench):
    senses = bench.write("mine/senses.tsv", "term\ttranslation\tif\n熱\tIll\tnear Ill\n")
    text = 'class ¦Ill = "咳"\nlexicon more "senses.tsv"\nrule r: w:@more -> "{w}"'
    assert renamed(text, "Sick", senses) == "term\ttranslation\tif\n熱\tIll\tnear Sick\n"


@pytest.mark.parametrize(
    ("text", "new", "message"),
    [
        ("keep k: ¦Noun", "Nom", "only builds on"),
        ('class ¦C = "鳥"', "Noun", "already used at"),
        ('class ¦C = "鳥"', "unless", "cannot be a name"),
        ('class ¦C = "鳥"\nkeep k: C (', "D", "First mend the mistake at mine/pack.rules:4"),
        ("keep k: ¦Any", "All", "does not define"),
        ('keep k: "¦鳥"', "D", "no name here"),
    ],
)
def test_a_rename_that_would_break_the_pack_is_refused(text, new, message):
    with pytest.raises(PretransError, match=message):
        renamed(text, new)


def test_an_outline_gives_the_last_line_of_each_rule():
    draft, *_ = cursor(
        'keep a: "猫"\n    example "猫"\n\n# Next.\nkeep broken: (\nspelling { "a" -> "b" }'
    )
    [level] = outline(draft, FILE)
    assert [(i.name, i.first_line, i.last_line) for i in level.children] == [
        ("a", 3, 4),
        ("spelling", 8, 8),
    ]


def test_hover_on_a_golden_sentence(bench):
    golden = bench.write("toy/pets.golden", "猫だ\n    C3  chat だ\n")
    shown = hover(PackDraft("toy"), golden, 1, 1)
    assert (shown.text, [row[0] for row in shown.table]) == ("At C4: chat だ", ["text", "猫", "だ"])


def test_any_text_and_position_get_an_answer():
    pieces = 'rule |replace |r|: |n:|Num|@|[|]|"|{|}|->|=>|\n|    |if |_|pos=|#|/|.|extends |𠮷'

    @settings(max_examples=40)
    @given(st.lists(st.sampled_from(pieces.split("|")), max_size=8), st.integers(0, 8))
    def answers(typed, at):
        draft, file, line, column = cursor("".join([*typed[:at], "¦", *typed[at:]]))
        assert all(1 <= each.column <= column for each in complete(draft, file, line, column))
        found = NameIndex(draft).references(file, line, column)
        assert all(each.column <= each.end_column for each in found)
        assert all(item.first_line <= item.last_line for item in outline(draft, file))
        hover(draft, file, line, column)

    answers()
