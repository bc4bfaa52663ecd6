"""Random rule files, compiled, against the reference matcher."""

import random

import pretrans
import reference_matcher
from pretrans.engine import graph, memory, transducer
from pretrans.engine.automata import bimachine
from pretrans.files.conllu import read_sentences
from random_rules import RandomPack


def as_reference(edit):
    """Each word is one letter, and one space parts it from the next."""
    parts = tuple(map(as_reference, edit.parts))
    return edit.start // 2 + 1, edit.end // 2 + 2, edit.rule, edit.output, parts


def analysed(words, heads):
    rows = (
        f"{n}\t{word}\t{word.lower()}\tX\t_\t_\t{heads.get(n, 0)}\tdep\t_\t_"
        for n, word in enumerate(words, 1)
    )
    return next(read_sentences(rows))


def compare(seed, write_pack, transfer, dependencies=False):
    """The number of edits on which the two agreed."""
    rng = random.Random(seed)
    written = RandomPack(rng, transfer, dependencies)
    text = f"analyser {'conllu' if dependencies else 'words'}{written.text}"
    pack, compared = pretrans.load(write_pack(text, **written.files)), 0
    for _ in range(25):
        words = rng.choices("aaabbbcccAB" if transfer else "abc", k=rng.randrange(dependencies, 9))
        heads = {n: rng.randrange(1, n) for n in range(2, len(words) + 1)}
        level = rng.choice([2, 3, 3, 4])
        expected = reference_matcher.run(written.passes, words, written.lexicon, level, heads)
        line = analysed(words, heads) if dependencies else " ".join(words)
        edits = pack.apply(line, f"C{level}").edits
        assert tuple(map(as_reference, edits)) == expected, (seed, text, written.files, line, level)
        compared += len(expected)
    return compared


def test_patterns_and_contexts_agree_with_the_reference(write_pack):
    assert sum(compare(seed, write_pack, transfer=0) for seed in range(25)) > 500


def test_the_constructs_for_transfer_agree_with_the_reference(write_pack):
    assert sum(compare(seed, write_pack, transfer=0.6) for seed in range(100, 150)) > 1000


def test_heads_and_dependents_agree_with_the_reference(write_pack):
    assert sum(compare(seed, write_pack, 0.2, dependencies=True) for seed in range(8)) > 100


def test_forgetting_states_and_tokens_changes_nothing(write_pack, monkeypatch):
    monkeypatch.setattr(bimachine, "MAX_STATES", 3)
    monkeypatch.setattr(graph, "STRETCH", 5)
    monkeypatch.setattr(transducer, "MAX_SYMBOLS", 25)
    monkeypatch.setattr(memory, "MAX_WEIGHT", 100)
    assert sum(compare(seed, write_pack, transfer=0.4) for seed in range(1000, 1008)) > 100


def test_a_rule_with_a_billion_deterministic_states_runs(word_pack):
    pack = word_pack('rule far: Any{30} "a" -> "X"\n  if "b" Any{30} _')
    line = ["b", *random.Random(0).choices("bc", k=60), "a"]
    assert pack.apply(" ".join(line), "C1").output == " ".join([*line[:31], "X"])


def test_a_match_that_fails_at_the_very_end_is_not_retried_from_each_start(word_pack):
    pack = word_pack('rule late: "a"+ "b" -> "X"\nrule one: "a" -> "Y"')
    assert pack.apply("a " * 100_000, "C1").output == "Y " * 100_000
