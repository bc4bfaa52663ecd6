"""Random rule files, compiled, against the reference matcher."""

import random

import reference_matcher
from pretrans.engine import graph, memory, transducer
from pretrans.engine.automata import bimachine
from reference_matcher import Rule

WORDS = "abc"
TERMS = {("a",), ("a", "b"), ("b", "c", "a"), ("c", "c"), ("b", "c", "a", "a")}
TABLE = "table terms { " + ", ".join(f'"{" ".join(term)}"' for term in sorted(TERMS)) + " }"


def token(rng, in_context):
    """A pattern that takes at least one token, as (reference form, rule text)."""
    choices = rng.sample(WORDS, rng.randint(1, 2))
    kind = rng.randrange(8 if in_context else 6)
    if kind < 3:
        negated = kind == 0
        return ("token", choices, negated), f"[{'!' * negated}text={'|'.join(choices)}]"
    if kind == 3:
        phrase = tuple(rng.choices(WORDS, k=rng.randint(1, 3)))
        return ("phrases", {phrase}, None, ()), f'"{" ".join(phrase)}"'
    if kind == 4:
        scope = rng.choice([None, "first", "last", "every", "some"])
        test = f"[{scope} text={'|'.join(choices)}]" if scope else ""
        return ("phrases", TERMS, scope, choices), f"@terms{test}"
    return [(("token", (), True), "Any"), (("edge",), "Edge"), (("taken",), "Taken")][kind - 5]


def pattern(rng, depth, in_context=False):
    kind = rng.randrange(5) if depth else 0
    if kind < 2:
        return token(rng, in_context)
    if kind == 2:
        tree, text = pattern(rng, depth - 1, in_context)
        sign, least, most = rng.choice(
            [("?", 0, 1), ("*", 0, None), ("+", 1, None), ("{2}", 2, 2), ("{1,3}", 1, 3)]
        )
        return ("repeat", tree, least, most), f"({text}){sign}"
    trees, texts = zip(*(pattern(rng, depth - 1, in_context) for _ in range(2)), strict=True)
    name, joint = ("choice", " | ") if kind == 3 else ("sequence", " ")
    return (name, *trees), f"({joint.join(texts)})"


def side(rng):
    parts = [token(rng, True), *[pattern(rng, 1, True)] * rng.randrange(2)]
    rng.shuffle(parts)
    return ("sequence", *(tree for tree, _ in parts)), " ".join(text for _, text in parts)


def rule(rng, name):
    (x, x_text), (y, y_text) = pattern(rng, 2), pattern(rng, rng.randrange(2))
    keeps = rng.random() < 0.2
    text = f"{'keep' if keeps else 'rule'} {name}: x:({x_text}) y:({y_text})?"
    text += "" if keeps else ' -> "<{x.text}/{y.text}>"'
    contexts = []
    for _ in range(rng.choice([0, 0, 1, 1, 2, 3])):
        sides = rng.choice([(side(rng), None), (None, side(rng)), (side(rng), side(rng))])
        (left, left_text), (right, right_text) = (each or (None, "") for each in sides)
        negated = rng.random() < 0.7
        contexts.append((negated, left, right))
        text += f"\n  {'unless' if negated else 'if'} {left_text} _ {right_text}"
    body = ("sequence", ("capture", "x", x), ("capture", "y", ("repeat", y, 0, 1)))
    return Rule(name, body, contexts, keeps), text


def compare(seed, word_pack):
    rng = random.Random(seed)
    passes = [[rule(rng, f"r{p}{r}") for r in range(rng.randint(1, 3))] for p in range(3)]
    levels = sorted(rng.choices(["C1", "C2", "C3"], k=3))  # passes from C2 up are fused
    text = "\n".join(
        f"level {levels[index]}\npass p{index}\n" + "\n".join(text for _, text in rules)
        for index, rules in enumerate(passes)
    )
    pack = word_pack(f"{TABLE}\n{text}")
    compared = 0
    for _ in range(25):
        line = rng.choices(WORDS, k=rng.randrange(9))
        expected = [
            (2 * start, 2 * end - 1, name, f"<{' '.join(spans['x'])}/{' '.join(spans['y'])}>")
            for start, end, name, spans in reference_matcher.run(
                [[tree for tree, _ in rules] for rules in passes], line
            )
        ]
        edits = pack.apply(" ".join(line), "C3").edits
        assert [(e.start, e.end, e.rule, e.output) for e in edits] == expected, (text, line)
        compared += len(expected)
    return compared


def test_the_compiled_matcher_agrees_with_the_reference(word_pack):
    assert sum(compare(seed, word_pack) for seed in range(100)) > 2000


def test_forgetting_states_and_tokens_changes_nothing(word_pack, monkeypatch):
    monkeypatch.setattr(bimachine, "MAX_STATES", 3)
    monkeypatch.setattr(graph, "STRETCH", 5)
    monkeypatch.setattr(transducer, "MAX_SYMBOLS", 25)
    monkeypatch.setattr(memory, "MAX_WEIGHT", 30)
    assert sum(compare(seed, word_pack) for seed in range(1000, 1010)) > 100


def test_a_rule_with_a_billion_deterministic_states_runs(word_pack):
    pack = word_pack('rule far: Any{30} "a" -> "X"\n  if "b" Any{30} _')
    line = ["b", *random.Random(0).choices("bc", k=60), "a"]
    assert pack.apply(" ".join(line), "C1").output == " ".join([*line[:31], "X"])


def test_a_match_that_fails_at_the_very_end_is_not_retried_from_each_start(word_pack):
    pack = word_pack('rule late: "a"+ "b" -> "X"\nrule one: "a" -> "Y"')
    assert pack.apply("a " * 100_000, "C1").output == "Y " * 100_000
