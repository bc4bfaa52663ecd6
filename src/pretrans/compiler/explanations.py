"""Plain words for what the parser did not expect."""

import re
import unicodedata

from lark import UnexpectedInput, UnexpectedToken

from pretrans.errors import did_you_mean

STATEMENTS = {
    "pack": "pack my-pack",
    "extends": "extends ja-fr",
    "analyser": "analyser unidic",
    "dictionary": 'dictionary "user.dic"',
    "include": 'include "dates.rules"',
    "without": "without rule-name",
    "level": "level C1",
    "pass": "pass my-pass before other-pass repeat",
    "class": "class Noun = [pos=名詞]",
    "pattern": 'pattern hour = n:Num "時" => n',
    "table": "table digit { 一 1, 二 2 }",
    "lexicon": 'lexicon nouns "nouns.tsv" by lemma ignoring case',
    "rule": 'rule hour: n:Num "時" -> "{n} h"',
    "keep": 'keep idiom: "五十歩百歩"',
    "mark": 'mark Hour: n:Num "時" => n',
    "join": 'join bicycle: "自転車"',
    "split": 'split two-countries: "日米" -> "日 米"',
    "spelling": 'spelling { "de" before Vowel -> "d\'", "de le" -> "du" }',
    "glossary": 'glossary "terms.tsv"',
    "replace": 'replace rule number: n:Num -> "{n}"',
    "extend": 'extend lexicon nouns "nouns.tsv"',
}
# The statements that may follow `replace` or `extend`.
DEFINITIONS = (
    "pass",
    "class",
    "pattern",
    "table",
    "lexicon",
    "rule",
    "keep",
    "mark",
    "join",
    "split",
)
CLAUSES = {
    "if": 'if _ "円"',
    "unless": 'unless "第" _',
    "require": "require n <= 24",
    "when": "when n.gender = 'f'",
    "head": "head n",
    "set": "set number = 'plural'",
    "from": "from C5",
    "until": "until C2",
    "example": 'example "{三時}に会う" -> "3 h"',
    "never": 'never "三時間"',
    "todo": 'todo never "一時停止"',
}
# What a word processor or a Japanese keyboard gives in place of the language's signs.
LOOKALIKES = dict.fromkeys("“”„«»「」", '"') | {"‘": "'", "’": "'", "→": "->", "⇒": "=>", "、": ","}
CLOSERS = {"RPAR": "(", "RSQB": "[", "RBRACE": "{"}

# What other languages, or plain English, put in an expression: how it starts, and the advice.
FOREIGN_SYNTAX = {
    r"(starts?|begins?|ends?)(_?with)?\b|\(": "a text is tested as in: t starts with 'a',"
    " t ends with 'a', t contains 'a'. A function stands before its value: upper(t).",
    r"(elif|elsif|elseif|otherwise)\b|\?": "a choice is: if A then B else if C then D else E.",
    r"(is|equals)\b": "compare with = or !=.",
    r"not\s": "`not` stands before the whole condition, as in: not t in @months.",
    r"&|\|\|": "join conditions with `and` or `or`.",
}
# Parts in the wrong order: how the line starts, how it goes on at the mistake, and the advice.
MISPLACED = [
    (r"set\b", r"set\b", "`set` takes the name of a field, an = and a value."),
    (r"set\b", ",", "give each field its own `set` line."),
    (r'.*->\s*"[^"]*"\s*$', r"(before|after)\b", "`before` and `after` stand before the ->."),
    (r".*\b(before|after)\s", r"\|", "put the alternatives between ( and )."),
    (r'rule\b.*"', r"as\b", "the class follows the rule's name: rule NAME as Class: …"),
    (r"extend\s", r"spelling\b", "leave out `extend`: a pack's own rows always come first."),
]


def explain_syntax_error(error: UnexpectedInput, text: str, start: str) -> tuple[int, int, str]:
    """The line and column within `text`, and what to tell the author."""
    line, column = error.line, error.column
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    if isinstance(error, UnexpectedToken) and at_end:
        line, column = error.token.end_line or 1, error.token.end_column or 1
    lines = text.split("\n")
    line = min(max(line, 1), len(lines))
    rest = "" if at_end else lines[line - 1][column - 1 :]
    expected = set(getattr(error, "accepts", None) or getattr(error, "allowed", None) or ())
    cause = _cause(rest, expected)
    if re.search(r"'\w*'$", lines[line - 1][: column - 1]) and re.match(r"\w*'", rest):
        cause = "write an apostrophe inside a text as \\', as in 'aujourd\\'hui'."
    whole_line = lines[line - 1]
    if rest.startswith("=") and whole_line[: column - 1].endswith("="):
        cause = "compare with a single =."
    elif advice := _known_slip(whole_line, column, "PLUS" in expected):
        return line, column, advice
    elif start != "expression" and re.match(
        r"\s*(if|unless)\s+(not\s+)?[\w-]+(\.\w|\s*[=<>!])", whole_line
    ):
        return line, column, "`if` and `unless` test neighbouring words. For a value, write `when`."
    elif re.search(r'"[^"]*\{[^"}]*"$', whole_line[: column - 1]):
        return line, column - 1, "inside the braces of an output, a text goes between ' and '."
    if start == "context":
        return line, column, f"{cause} It should look like: Person _  or  near 風邪|咳"
    if start == "expression":
        return line, column, f"{cause} Braces in an output hold a value, as in {{n}} or {{n + 1}}."

    for number in range(line, 0, -1):
        opening = re.match(r"\s*([a-zA-Z]+)(?![\w:-])", lines[number - 1])
        word = opening[1] if opening else ""
        if word in CLAUSES and number > 1:
            return line, column, f"{cause} It should look like: {CLAUSES[word]}"
        if opening and number > 1 and (hint := did_you_mean(word, CLAUSES)):
            return number, opening.start(1) + 1, f"'{word}' is not a word of the language.{hint}"
    head = re.match(rf"\s*(?:(?:replace|extend)\s+(?={'|'.join(DEFINITIONS)}))?([\w-]*)", text)
    assert head
    if head[1] in STATEMENTS:
        return line, column, f"{cause} It should look like: {STATEMENTS[head[1]]}"
    if head[1] in CLAUSES:
        return 1, head.start(1) + 1, f"'{head[1]}' belongs under a rule, and there is none above."
    hint = did_you_mean(head[1], [*STATEMENTS, *CLAUSES]) or (
        f" Start with one of: {', '.join(STATEMENTS)}. A comment starts with #,"
        " and a line that continues the one above is indented."
    )
    return 1, head.start(1) + 1, f"'{head[1] or rest[:1]}' does not start a statement.{hint}"


def _known_slip(line: str, column: int, after_value: bool) -> str | None:
    """The advice for a mistake at this column, if it is one of those listed above."""
    before, rest = line[: column - 1].lstrip(), line[column - 1 :]
    for opening, going_on, advice in MISPLACED:
        if re.match(going_on, rest) and re.match(opening, before or rest):
            return advice
    foreign = (advice for start, advice in FOREIGN_SYNTAX.items() if re.match(start, rest))
    return next(foreign, None) if after_value else None


def _cause(rest: str, expected: set[str]) -> str:
    sign = rest[:1]
    plain = LOOKALIKES.get(sign, unicodedata.normalize("NFKC", sign))
    if plain != sign and plain.isascii() and not plain.isalpha():
        return f"type {plain} here, in place of {sign}."
    if sign == '"' and not re.match(r'"(\\.|[^"\\])*"', rest):
        return 'this " is never closed.'
    if sign == "." and "RSQB" in expected:
        return "tests on a related word go in brackets, as in [head[pos=VERB]]."
    if "THEN" in expected and sign != "'":
        return "`then` is missing, as in: if n > 1 then 's' else ''."
    if rest.startswith(("...", "…")) and "UNDERSCORE" not in expected:
        return "... stands only beside the _ of a context. Elsewhere, write Any*."
    if sign == "'" and "QUOTED" in expected:
        return "this ' is never closed. Write an apostrophe inside a text as \\'."
    if sign == "'":
        return "text goes between double quotes."
    unclosed = [opener for closer, opener in CLOSERS.items() if closer in expected]
    if unclosed and (not rest or re.match(rf"->|({'|'.join(CLAUSES)})\b", rest)):
        return f"a {unclosed[0]} before this point is never closed."
    if "UNDERSCORE" in expected:
        if sign == "|":
            return "in a context, alternatives go between ( and )."
        return "a context needs a _ to show where the rule's own words stand."
    if "COLON" in expected and "NAME" not in expected:
        return "a : is missing after the name."
    if expected == {"EQUAL"}:
        return "an = is missing after the name."
    if expected == {"STRING"}:
        return "text between double quotes is needed here."
    if "_BREAK" in expected and "CELL" not in expected and rest:
        return "a row has one key and one value. Put quotes round a value with spaces."
    if not rest:
        return "this stops too early."
    return f"'{(rest.split() or [rest])[0][:30]}' is not expected here."
