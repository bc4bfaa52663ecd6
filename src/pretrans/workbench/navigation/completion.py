"""What can be typed at a position. It goes by the text, since that seldom parses while typed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pretrans.analysers.registry import analyser_names
from pretrans.compiler.explanations import CLAUSES, DEFINITIONS, STATEMENTS
from pretrans.compiler.parse import statement_lines
from pretrans.errors import PretransError
from pretrans.files.shipped import LEXICONS, RULES, shipped_packs
from pretrans.files.sources import LEXICON_SUFFIXES
from pretrans.program.levels import PAPER_LEVELS
from pretrans.workbench.navigation import vocabulary
from pretrans.workbench.navigation.mentions import parsed_file
from pretrans.workbench.navigation.offers import Offer, PackOffers
from pretrans.workbench.packs.draft import PackDraft

WORD = r"[^\W\d][\w-]*"
VERB = r"(?:rule|keep\s+whole|keep|mark|join|split)"
# Finished strings and regular expressions, then perhaps a comment or a string that is still open.
LEXEME = re.compile(r'"(?:\\.|[^"\\])*"|(?<![\w)\]])/(?:\\.|[^/\\ ])+/|(?P<open>["#].*)')
CAPTURED = re.compile(rf"({WORD})\s*:")


class Completion(NamedTuple):
    """`text` may replace the characters from `column` up to the cursor."""

    text: str
    kind: str
    detail: str
    column: int


def complete(draft: PackDraft, file: str | Path, line: int, column: int) -> list[Completion]:
    """Return all that may stand at a position of a rule file. The editor filters it by prefix."""
    lines = parsed_file(draft, file).lines
    if Path(file).suffix.lower() != ".rules" or not 1 <= line <= len(lines):
        return []
    before = lines[line - 1][: column - 1]
    first, last = max((s for s in statement_lines(lines) if s[0] < line), default=(line - 1, line))
    typing = _Typing(PackOffers(draft), Path(file), "\n".join(lines[first:last]), first == line - 1)
    typed, offers = typing.offers(before)
    unique = {offer.text: offer for offer in reversed(list(offers))}
    return [Completion(*offer, len(before) + 1 - len(typed)) for offer in reversed(unique.values())]


class _Typing:
    """Someone typing in `statement`, on its first line or on a later one."""

    def __init__(self, pack: PackOffers, file: Path, statement: str, on_first_line: bool) -> None:
        self._pack, self._file, self._on_first_line = pack, file, on_first_line
        self._statement = re.sub(r"^\s*(?:replace|extend)\s+", "", _blanked(statement)[0])

    def offers(self, before: str) -> tuple[str, Iterable[Offer]]:
        """Return the part of a word that is typed so far, and what might stand in its place."""
        code, unfinished = _blanked(before)
        if unfinished:
            return ("", ()) if unfinished[0] == "#" else self._in_string(code, unfinished[1:])
        if test := re.search(rf"\[[^\]]*?({WORD})=(?:[^\s\]|]*\|)*([^\s\]|]*)$", code):
            return test[2], self._pack.values(test[1])
        typed = _last_word(code)
        return typed, self._after(code.removesuffix(typed))

    def _after(self, code: str) -> Iterable[Offer]:
        keyword = "".join(self._statement.split()[:1])
        if not code or (code.isspace() and self._on_first_line):
            return _keywords(STATEMENTS)
        if keyword == "table" and (not self._on_first_line or "{" in code):
            return ()
        if self._on_first_line and (found := self._in_heading(code)) is not None:
            return found
        if code.isspace() and re.match(VERB, self._statement):
            return _keywords(CLAUSES)
        if re.search(r"\b(from|until)\s+$", code):
            return self._levels()
        if re.fullmatch(r"\s+head\s+", code):
            return self._captures()
        if re.search(r"=>(?![^|]*\|)|\b(when|require)\s|\bset\s+[\w-]+\s*=", code):
            return self._in_expression(code)
        return self._in_pattern(code)

    def _in_heading(self, code: str) -> Iterable[Offer] | None:
        """Return None once the cursor is past the heading, in a pattern."""
        words = code.split()
        changes = words[0] in ("replace", "extend")
        match words[changes:]:
            case []:
                return _keywords({keyword: STATEMENTS[keyword] for keyword in DEFINITIONS})
            case ["extends"]:
                return [Offer(name, "pack") for name in shipped_packs()]
            case ["analyser"]:
                return [Offer(name, "analyser") for name in analyser_names()]
            case ["level"]:
                return self._levels()
            case ["without"]:
                return self._pack.defined("rule")
            case ["pass"] | ["pass", *_, "before" | "after"]:
                return self._pack.defined("pass")
            case ["pass", *_]:
                return _keywords(dict.fromkeys(vocabulary.PASS_WORDS, ""))
            case [keyword] | ["keep", "whole" as keyword]:
                kind = "rule" if re.fullmatch(f"{VERB}|whole", keyword) else keyword
                return self._pack.defined(kind) if changes else ()
            case ["table" | "lexicon", *_]:
                return _keywords(dict.fromkeys(vocabulary.LIST_WORDS, ""))
            case [*_, "as"] if ":" not in code:
                return self._pack.defined("mark")
        return None if re.search("[:={]", code) else ()

    def _in_pattern(self, code: str) -> Iterator[Offer]:
        if code.endswith("@"):
            yield from self._pack.defined("table", "lexicon")
            return
        in_brackets = code.count("[") > code.count("]")
        if in_brackets and (row := re.search(rf"@({WORD})\S*\[\s*where\s[^\]]*$", code)):
            yield from self._pack.columns(row[1])
            return
        if re.search(rf"@{WORD}(\[[^\]]*\])*\[$", code):
            yield from _keywords(vocabulary.FILTERS)
        if in_brackets:
            yield from self._pack.token_tests()
        elif re.search(r"\b(if|unless)\s", code):
            yield from _keywords(vocabulary.CONTEXT_WORDS)
        yield from self._pack.defined("class", "mark", *["pattern"] * (not in_brackets))
        yield from (
            Offer(name, "class", hint) for name, hint in vocabulary.BUILT_IN_CLASSES.items()
        )

    def _in_expression(self, code: str) -> Iterator[Offer]:
        if code.count("'") % 2:
            return
        if re.search(r"[^\W\d]\w*\.$|\]\.$", code):
            yield from self._pack.fields()
            return
        yield from self._pack.defined("table", "lexicon")
        if not code.endswith("@"):
            yield from self._captures()
            yield from self._pack.functions()
            yield from _keywords(dict.fromkeys(vocabulary.EXPRESSION_WORDS, ""))

    def _in_string(self, code: str, text: str) -> tuple[str, Iterable[Offer]]:
        if naming := re.match(r"\s*(?:(?:replace|extend)\s+)?(include|lexicon|glossary)\b", code):
            return text, self._files(naming[1], text.rpartition("/")[0])
        is_output = code.rstrip().endswith("->") and not re.search(r"\bexample\b", code)
        if is_output and (braced := re.search(r"(?<!\\)\{([^{}]*)$", text)):
            typed = _last_word(braced[1])
            return typed, self._in_expression(braced[1].removesuffix(typed))
        return "", ()

    def _captures(self) -> list[Offer]:
        body = re.sub(rf"^\s*{VERB}\s[^:\n]*:", "", self._statement)
        names = CAPTURED.findall(body)
        if not names and (extended := re.match(rf"\s*{VERB}\s+({WORD})", self._statement)):
            names = self._pack.captures(extended[1])
        return [Offer(name, "capture") for name in names]

    def _levels(self) -> list[Offer]:
        titles = dict.fromkeys(PAPER_LEVELS, "") | self._pack.level_titles()
        return [Offer(level, "level", title) for level, title in titles.items()]

    def _files(self, keyword: str, folder: str) -> Iterator[Offer]:
        shipped, suffixes = (
            (RULES, (".rules",)) if keyword == "include" else (LEXICONS, LEXICON_SUFFIXES)
        )
        for base in (self._file.parent, shipped):
            with suppress(OSError, PretransError, ValueError):
                for path in sorted((base / folder).iterdir()):
                    fits = path.is_dir() or path.suffix.lower() in suffixes
                    if fits and path != self._file and not path.name.startswith((".", "_", "~")):
                        name = f"{folder}/{path.name}" if folder else path.name
                        yield Offer(name, "file", "shipped" * (base is shipped))


def _blanked(text: str) -> tuple[str, str]:
    """Return text with its strings emptied and its comments gone, and any open one at its end."""
    last = [*LEXEME.finditer(text)][-1:]
    unfinished = "".join(each["open"] or "" for each in last)
    return LEXEME.sub(lambda lexeme: "" if lexeme["open"] else '""', text), unfinished


def _last_word(code: str) -> str:
    found = re.search(rf"(?<![\w-])({WORD})$", code[-200:])
    return found[1] if found else ""


def _keywords(hints: dict[str, str]) -> list[Offer]:
    return [Offer(keyword, "keyword", hint) for keyword, hint in hints.items()]
