"""Random packs, each as a rule file and in the form that the reference matcher reads."""

from reference_matcher import Context, Pass, Rule, Sense

WORDS = "abc"
TERMS = {("a",), ("a", "b"), ("b", "c", "a"), ("c", "c"), ("b", "c", "a", "a")}
KEYS = ", ".join(f'"{" ".join(term)}"' for term in sorted(TERMS))
GENDERS = {("a",): "f", ("b",): "m", ("c", "a"): "f", ("b", "b"): "f"}
HEADING = f"""
table terms {{ {KEYS} }}
table loose ignoring case {{ {KEYS} }}
table short {{ a, b, "a b", "c a" }}
lexicon genders "genders.tsv" by lemma
lexicon senses "senses.tsv" by lemma
level C9
rule p as P: "z" -> "z"
rule q as Q: "z" -> "z"
"""
GENDERS_FILE = "term\ttranslation\tgender\n" + "".join(
    f"{' '.join(term)}\tg\t{gender}\n" for term, gender in GENDERS.items()
)
CONDITIONS = [
    (lambda x: len(x) % 4 != 1, "length(x.text) % 4 != 1"),
    (lambda x: not x.endswith("a"), "not x.text ends with 'a'"),
    (lambda x: x in ("a", "b", "a b", "c a"), "short[x.text or '-']"),
]
GENDER_SETTINGS = [
    (lambda x, gender: "f", "'f'"),
    (lambda x, gender: "f" if "a" in x else "", "if x.text contains 'a' then 'f'"),
    (lambda x, gender: "m" if gender == "f" else "f", "if v.gender = 'f' then 'm' else 'f'"),
]


class RandomPack:
    """`transfer` is how often a part uses more than the first release had, from 0 to 1."""

    def __init__(self, rng, transfer, dependencies=False):
        self.rng, self.transfer, self.dependencies = rng, transfer, dependencies
        self.lexicon, rows = {}, "term\ttranslation\tgender\tif\tunless\n"
        for term in (("a",), ("b",), ("c", "a"), ("a", "b")):
            for number in range(rng.randint(1, 2)):
                contexts, cells = [], {"if": "", "unless": ""}
                if number == 0 and self.sometimes():
                    context, text = self.context(in_cell=True)
                    contexts, (keyword, cell) = [context], text.split(" ", 1)
                    cells[keyword] = cell
                sense = Sense(f"T{number}{term[0]}", rng.choice("mf"), contexts)
                self.lexicon.setdefault(term, []).append(sense)
                rows += "\t".join([" ".join(term), *sense[:2], *cells.values()]) + "\n"
                if not contexts:
                    break
        self.files = {"genders_tsv": GENDERS_FILE, "senses_tsv": rows}
        self.passes, self.text = [], HEADING
        for index, level in enumerate(sorted(rng.choices([1, 2, 3], k=3))):
            self.sees_phrases = index > 0 and self.sometimes()
            repeats = self.sees_phrases and rng.random() < 0.5
            rules = [self.rule(f"r{index}{n}", level) for n in range(rng.randint(1, 3))]
            self.passes.append(Pass([tree for tree, _ in rules], repeats))
            self.text += f"level C{level}\npass p{index}{' repeat' * repeats}\n"
            self.text += "".join(f"{text}\n" for _, text in rules)

    sees_phrases = False

    def sometimes(self, share=1):
        return self.rng.random() < self.transfer * share

    def words(self):
        return self.rng.sample(WORDS, self.rng.randint(1, 2))

    def token(self, in_context, in_cell=False):
        """A pattern that takes at least one token, as (reference form, rule text)."""
        rng, choices = self.rng, self.words()
        test = f"text={'|'.join(choices)}"
        if self.sees_phrases and rng.random() < 0.3:
            return self.phrase()
        if self.dependencies and rng.random() < 0.4:
            kind, negated = rng.choice(["head", "dependent"]), rng.random() < 0.3
            return (kind, choices, negated), f"[{'!' * negated}{kind}[{test}]]"
        if self.sometimes(0.15):
            terms = {term for term, gender in GENDERS.items() if gender == "f"}
            return ("terms", terms, None, (), True), "@genders[where gender=f]"
        kind = rng.randrange(8 if in_context and not in_cell else 6)
        if kind < 3:
            return ("token", choices, kind == 0), f"[{'!' * (kind == 0)}{test}]"
        if kind == 3:
            term = tuple(rng.choices(WORDS, k=1 if in_cell else rng.randint(1, 3)))
            quote = '"' * (not in_cell)
            return ("terms", {term}, None, (), in_cell), f"{quote}{' '.join(term)}{quote}"
        if kind == 4:
            scope, loose = rng.choice([None, "first", "last", "every", "some"]), self.sometimes()
            filters = f"[{scope} {test}]" if scope else ""
            return (
                "terms",
                TERMS,
                scope,
                choices,
                loose,
            ), f"@{'loose' if loose else 'terms'}{filters}"
        return [(("token", (), True), "Any"), (("edge",), "Edge"), (("taken",), "Taken")][kind - 5]

    def phrase(self):
        name, gender = self.rng.choice("PPPQ"), self.rng.choice([None, None, "f"])
        heads = self.rng.choice([None, None, self.words()])
        tests = [name, gender and f"gender={gender}", heads and f"text={'|'.join(heads)}"]
        return ("phrase", name, gender, heads), f"[{' '.join(filter(None, tests))}]"

    def pattern(self, depth, in_context=False):
        kind = self.rng.randrange(5) if depth else 0
        if kind < 2:
            return self.token(in_context)
        if kind == 2:
            tree, text = self.pattern(depth - 1, in_context)
            sign, least, most = self.rng.choice(
                [("?", 0, 1), ("*", 0, None), ("+", 1, None), ("{2}", 2, 2), ("{1,3}", 1, 3)]
            )
            return ("repeat", tree, least, most), f"({text}){sign}"
        trees, texts = zip(*(self.pattern(depth - 1, in_context) for _ in range(2)), strict=True)
        name, joint = ("choice", " | ") if kind == 3 else ("sequence", " ")
        return (name, *trees), f"({joint.join(texts)})"

    def side(self, captures, in_cell):
        parts = [self.token(True, in_cell)]
        if not in_cell and self.rng.randrange(2):
            parts.append(self.pattern(1, True))
        if captures:
            parts[-1] = ("capture", "c", parts[-1][0]), f"c:({parts[-1][1]})"
        self.rng.shuffle(parts)
        return ("sequence", *(tree for tree, _ in parts)), " ".join(text for _, text in parts)

    def context(self, captures=False, in_cell=False):
        rng, negated = self.rng, not captures and self.rng.random() < 0.7
        keyword, either = "unless" if negated else "if", self.sometimes(0.3)
        sides = [0] if either else rng.choice([[0], [1], [0, 1]])
        (left, left_text), (right, right_text) = (
            self.side(captures and n == sides[0], in_cell) if n in sides else (None, "")
            for n in (0, 1)
        )
        gaps = (True, True) if either else [n in sides and self.sometimes(0.5) for n in (0, 1)]
        within = rng.choice([None, None, 1, 3]) if any(gaps) else None
        barrier = rng.choice([(), self.words()]) if any(gaps) else ()
        limits = f" within {within}" * bool(within)
        limits += f" not past [text={'|'.join(barrier)}]" * bool(barrier)
        if either:
            context = Context(negated, left, left, gaps, True, within, barrier)
            return context, f"{keyword} near {left_text}{limits}"
        text = f"{keyword} {left_text} {'...' * gaps[0]} _ {'...' * gaps[1]} {right_text}{limits}"
        return Context(negated, left, right, gaps, False, within, barrier), text

    def rule(self, name, level):
        rng = self.rng
        (x, x_text), (y, y_text) = self.pattern(2), self.pattern(rng.randrange(2))
        v, v_text = ("terms", {("z",)}, None, (), False), '"z"'
        if self.sometimes():
            x, x_text = ("repeat", x, 0, 1), f"({x_text})?"
            lookup = ("terms", set(self.lexicon), None, (), True), "@senses"
            v, v_text = self.phrase() if self.sees_phrases else lookup
        parts = ("capture", "v", ("repeat", v, 0, 1)), ("capture", "y", ("repeat", y, 0, 1))
        rule = Rule(name, ("sequence", ("capture", "x", x), *parts), [], rng.random() < 0.2)
        captures, lines = self.sometimes(0.4), []
        for number in range(rng.choice([0, 0, 1, 1, 2, 3]) or captures):
            context, text = self.context(captures and not number)
            rule.contexts.append(context)
            lines.append(text)
        if self.sometimes(0.6):
            condition, text = rng.choice(CONDITIONS)
            rule = rule._replace(when=condition, requires=rng.random() < 0.2)
            lines.append(f"{'require' if rule.requires else 'when'} {text}")
        lowest = level + self.sometimes(0.2)
        highest = lowest if self.sometimes(0.2) else 9
        rule = rule._replace(levels=range(lowest, highest + 1))
        lines += [f"from C{lowest}"] * (lowest > level) + [f"until C{highest}"] * (highest < 9)
        output = f'"<{{x.text}}/{{v}}/{{v.gender}}/{{y.text}}/{"{c.text}" * captures}>"'
        if not rule.keeps and self.sometimes(1.4):
            rule, name = (
                rule._replace(phrase_class=(kind := rng.choice("PPPQ"))),
                f"{name} as {kind}",
            )
            lines.append("head v")
            if rng.random() < 0.4:
                setting, text = rng.choice(GENDER_SETTINGS)
                rule = rule._replace(sets=setting)
                lines.append(f"set gender = {text}")
        body = f"{name}: x:({x_text}) v:({v_text})? y:({y_text})?"
        first = f"keep {body}" if rule.keeps else f"rule {body} -> {output}"
        return rule, "\n  ".join([first, *lines])
