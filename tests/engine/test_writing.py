"""Random expressions and spelling blocks, compiled, against their references."""

import random

import pytest

import reference_matcher
from reference_values import NoResult, shown, value_of

TABLE = {"a": "X", "ab": "Y'", "ba": "", "é": "E"}
REGEXES = ["[ab]+", "a|ab", "b?a", "(ab)*", "é.", "[^a]"]


class RandomExpression:
    """Each method returns (reference form, rule text)."""

    def __init__(self, rng):
        self.rng = rng

    def call(self, kind, *operands):
        trees, texts = zip(*operands, strict=True)
        return (kind, *trees), f"{kind}({', '.join(texts)})"

    def between(self, kind, left, right):
        return (kind, left[0], right[0]), f"({left[1]} {kind} {right[1]})"

    def constant(self, value):
        text = str(value) if isinstance(value, int) else "'{}'".format(value.replace("'", "\\'"))
        return ("constant", value), text

    def sought(self, kinds, depth):
        kind, pattern = self.rng.choice(kinds.split()), self.rng.choice(REGEXES)
        lists = {"regex": (("regex", pattern), f"/{pattern}/"), "table": (("table", TABLE), "@t")}
        return lists.get(kind) or self.text(depth)

    def text(self, depth):
        rng, inner = self.rng, depth - 1
        match rng.randrange(11 if depth > 0 else 2):
            case 0:
                return ("capture", name := rng.choice("xxy")), name
            case 1:
                return self.constant(rng.choice(["a", "b", "ab", "l'a", "a b", "", "."]))
            case 2 | 3:
                parts = [
                    self.condition(inner),
                    *[self.text(inner) for _ in range(rng.randint(1, 2))],
                ]
                words = zip(["if", "then", "else"], parts, strict=False)
                text = " ".join(f"{word} {part[1]}" for word, part in words)
                return ("if", *(part[0] for part in parts)), f"({text})"
            case 4:
                return self.between("or", self.text(inner), self.text(inner))
            case 5:
                return self.call("join", self.text(inner), self.text(inner))
            case 6:
                return self.call(rng.choice(["upper", "lower", "capital"]), self.text(inner))
            case 7:
                length = self.call("length", self.text(inner))
                return self.call("roman", rng.choice([length, self.constant(rng.randrange(4500))]))
            case 8:
                kind = rng.choice(["replace", "transliterate"])
                return self.call(kind, self.text(inner), self.sought("table", 0))
        sought = self.sought("text regex", inner)
        return self.call("replace", self.text(inner), sought, self.text(inner))

    def condition(self, depth):
        kinds = {"matches": "regex", "in": "table", "=": "text", "!=": "text"}
        kind = self.rng.choice([*kinds, "starts with", "ends with", "contains", "not", "and", "or"])
        if kind == "not":
            tree, text = self.condition(depth - 1)
            return ("not", tree), f"(not {text})"
        if kind in ("and", "or"):
            return self.between(kind, self.condition(depth - 1), self.condition(depth - 1))
        sought = self.sought(kinds.get(kind, "text regex table"), depth - 1)
        return self.between(kind, self.text(depth - 1), sought)


@pytest.mark.parametrize("seed", range(3))
def test_expressions_agree_with_the_reference(word_pack, seed):
    rng = random.Random(seed)
    expressions = [RandomExpression(rng).text(3) for _ in range(100)]
    table = ", ".join(f'{key} "{value}"' for key, value in TABLE.items())
    rules = "".join(
        f'rule r{n}: "r" "{n}" x:Any+ ":" y:Any? -> "<{{{text}}}>"\n'
        for n, (_, text) in enumerate(expressions)
    )
    pack = word_pack(f"table t {{ {table} }}\n{rules}")

    def word():
        return "".join(rng.choices("aaabbéB", k=rng.randint(1, 3)))

    for number, (tree, text) in enumerate(expressions):
        for _ in range(12):
            x = " ".join(word() for _ in range(rng.choice([1, 1, 2])))
            y = rng.choice([None, word()])
            expected = line = f"r {number} {x} : {shown(y)}".strip()
            try:
                expected = " ".join(f"<{shown(value_of(tree, {'x': x, 'y': y}))}>".split())
            except NoResult:
                assert pack.apply(line).edits == []
            assert pack.apply(line).output == expected, (text, line)


NEIGHBOURS = [("a", '"a"'), ("bc", "/[bc]/"), ("ab", "Early"), ("c", "@late"), (["d'"], "/d'/")]


def random_block(rng):
    """Return some spelling rows in the reference's form, and their block."""
    rows, text = [], ""
    for new in rng.sample(["a", "b", "c a", "d'", "d'", "e-", ""], rng.randint(1, 3)):
        old = rng.choices("abc", k=rng.choice([1, 1, 2, 3]))
        after, before = (rng.choice([None, None, rng.choice(NEIGHBOURS[:n])]) for n in (5, 4))
        rows.append((old, after and list(after[0]), before and list(before[0]), new))
        tests = f"after {after[1]} " if after else ""
        tests += f"before {before[1]} " if before else ""
        text += f'"{" ".join(old)}" {tests}-> "{new}"\n'
    return rows, f"spelling {{\n{text}}}\n"


@pytest.mark.parametrize("seed", range(40))
def test_spelling_agrees_with_the_reference(word_pack, seed):
    """Rules write a capital word in lower case, one edit for each. `b` is source text, and the
    glossary writes `a` for G."""
    rng = random.Random(seed)
    (low, low_block), (high, high_block) = random_block(rng), random_block(rng)
    rules = 'class Early = "a" | "b"\ntable late { c }\nglossary "g.tsv"\ntable apart { X " " }\n'
    rules += 'rule r: w:/[ABCX]+/ -> "{lower(replace(w, @apart))}"\n'
    pack = word_pack(f"{rules}level C2\n{low_block}level C3\n{high_block}", g_tsv="G\ta\n")
    for _ in range(30):
        words = rng.choices([*"AAABBBCCC", "AXB", "BXCXA", "b", "G"], k=rng.randint(1, 7))
        level, rows = rng.choice([("C2", low), ("C3", low + high)])
        expected, run = [], []
        for word in [*words, ""]:
            if word and word not in "bG":
                run += word.lower().split("x")
            else:
                expected += [*reference_matcher.respell(rows, run), word.replace("G", "a")]
                run = []
        output = pack.apply(" ".join(words), level).output
        assert output.split() == expected[:-1], (low_block, high_block, words, level)
