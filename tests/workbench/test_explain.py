import pytest


def test_each_edit_names_its_rule_and_row(bench):
    assert bench.run("explain", "三時に犬が来た。").splitlines() == [
        "source  三時に犬が来た。",
        "C0      三 時 に 犬 が 来 た 。",
        "C1      3 h に 犬 が 来 た 。",
        "C2      3 h に 犬 が 来 た .",
        "C3      3 h に chien が 来 た .",
        "",
        "C1  三時  → 3 h    hour  toy/pack.rules:14",
        "C3  犬    → chien  noun  toy/pack.rules:27  toy/nouns.tsv:3",
        "C2  。    → .      stop  toy/pack.rules:23",
    ]


def test_an_edit_takes_effect_on_the_next_command(bench):
    assert bench.json("explain", "三時の猫")["levels"]["C3"] == "3 h の chat"
    bench.edit("toy/pack.rules", '"{n} h"', '"{n} H"')
    bench.edit("toy/nouns.tsv", "chat", "chut")
    assert bench.json("explain", "三時の猫")["levels"]["C3"] == "3 H の chut"


def test_colour_is_for_terminals_and_text_cannot_drive_them(bench, monkeypatch):
    assert "\x1b" not in bench.run("explain", "猫\x1b[2J")
    coloured = bench.run("explain", "猫\x1b[2J", color=True)
    assert "\x1b[32m" in coloured
    assert "\x1b[2J" not in coloured
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in bench.run("explain", "猫", color=True)


@pytest.mark.parametrize(
    ("text", "rule", "verdict", "said"),
    [
        ("三時に", "hour", "fired", "→ 3 h"),
        ("二時に", "hour", "refused", "require"),
        ("三匹", "hour", "stopped", "after '三', the token '匹' fails \"時\""),
        ("三時間", "hour", "stopped", "時 is only a part of this token"),
        ("三", "hour", "stopped", 'the line ends where the pattern needs "時"'),
        ("五時に", "hour", "stopped", "五: its value is 5, not 1..3"),
        ("走る", "noun", "stopped", "its pos is 動詞-一般, not 名詞-普通名詞"),
        ("鳥だ", "noun", "stopped", "鳥 だ: the lexicon nouns has no row for it"),
        ("第三時に", "hour", "blocked", "`unless \"第\" _` forbids it: '第' stands before it"),
        ("猫たち", "noun", "blocked", "forbids it: 'たち' stands after it"),
        ("三が", "count", "blocked", "'が' stands after it, and its pos is 助詞-格助詞, not"),
        ("三", "count", "blocked", "the edge of the line stands after it"),
        ("三時に", "count", "taken", "is longer: hour (toy/pack.rules:14) took '三時' (→ 3 h)"),
    ],
)
def test_why_a_rule_fires_or_not(bench, text, rule, verdict, said):
    [finding] = bench.json("explain", text, "--rule", rule)["findings"]
    assert finding["verdict"] == verdict
    assert said in " ".join([finding["message"], *finding["details"]])
    assert said in bench.run("explain", text, "--rule", rule)


@pytest.mark.parametrize(
    ("rules", "text", "said"),
    [
        (
            'level C2\nkeep pet: "猫"',
            "猫だ",
            "in an earlier pass pet (mine/pack.rules:3) took '猫'",
        ),
        ('level C3\nkeep pet: "猫"', "猫だ", "comes first in the pass: pet"),
        ('level C3\nkeep pet: "その猫"', "その猫だ", "starts earlier: pet"),
        ('level C2\nmark Pet: "猫"', "猫だ", "the token was made when Pet"),
    ],
)
def test_the_rule_that_got_there_first_is_named(bench, rules, text, said):
    bench.write("mine/pack.rules", f'extends "../toy"\n{rules}')
    assert said in bench.run("explain", text, "--rule", "noun", pack="mine")


def test_at_chooses_a_place(bench):
    [finding] = bench.json("explain", "猫と鳥", "--rule", "noun", "--at", "鳥")["findings"]
    assert (finding["start"], finding["verdict"]) == (2, "stopped")
    assert "not in this" in bench.run("explain", "猫", "--rule", "noun", "--at", "犬", status=1)


def test_a_rule_that_cannot_run(bench):
    assert "--level stops at C1" in bench.run("explain", "猫", "--rule", "noun", "--level", "C1")
    assert "Did you mean 'noun'?" in bench.run("explain", "猫", "--rule", "nouns", status=1)
    assert "cannot fire" in bench.run("explain", "猫", "--rule=noun", "--without=noun", status=2)
