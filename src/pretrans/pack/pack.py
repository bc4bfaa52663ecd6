"""A loaded pack: the Python interface."""

import os
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pretrans.analysers.word import Analyser
from pretrans.engine.tokens import Token
from pretrans.engine.transducer import Step, Transducer
from pretrans.errors import PretransError, did_you_mean
from pretrans.files import cache
from pretrans.files.access import FilePath
from pretrans.files.shipped import DEFAULT_PACK, find_pack
from pretrans.files.sources import Sources, unchanged
from pretrans.program.glossary import GLOSSARY, with_glossary
from pretrans.program.model import LEVELS, Program
from pretrans.render import Edit, as_text, as_tokens, edits_of
from pretrans.terms.store import Lexicon, load_lexicon

FORMATS = ("text", "tokens")
MODES = ("replace", "append")


class Result(NamedTuple):
    output: str
    edits: list[Edit]


class Pack:
    """Compiled rules with their lexicons and analyser. Threads may share one."""

    def __init__(
        self, program: Program, lexicons: dict[str, Lexicon], dictionary: FilePath | None = None
    ) -> None:
        self.program, self.lexicons, self.dictionary = program, lexicons, dictionary
        self._transducer = Transducer(program, lexicons, _analyser(program, dictionary))
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type["Pack"], tuple[object, ...]]:
        return Pack, (self.program, self.lexicons, self.dictionary)

    @property
    def name(self) -> str:
        return self.program.name

    def apply(
        self, text: str, level: str = "C4", *, format: str = "text", mode: str = "replace"
    ) -> Result:
        """Pretranslate one line. The edits index the code points of `text`."""
        if format not in FORMATS or mode not in MODES:
            raise ValueError(f"format is one of {FORMATS} and mode one of {MODES}")
        tokens = self.tokens(text, level)
        edits, append = edits_of(tokens), mode == "append"
        output = as_text(text, edits, append) if format == "text" else as_tokens(tokens, append)
        return Result(output, edits)

    def tokens(self, text: str, level: str | None = None) -> list[Token]:
        """The tokens after a level, or as the analyser cut them. They are shared: change none."""
        return self.tokens_of_lines([text], level)[0]

    def tokens_of_lines(self, lines: list[str], level: str | None = None) -> list[list[Token]]:
        """`tokens` for many lines, which is about twice as fast from a few hundred lines up."""
        with self._lock:
            return self._transducer.run(list(lines), level and _level(level))

    def steps(self, text: str, level: str = "C4") -> list[Step]:
        """What each pass read and did."""
        with self._lock:
            return list(self._transducer.steps(text, _level(level)))


def load(
    pack: FilePath = DEFAULT_PACK,
    *,
    glossaries: FilePath | Iterable[FilePath] = (),
    dictionary: FilePath | None = None,
    without: str | Iterable[str] = (),
) -> Pack:
    """A shipped pack by name, a pack's folder, or a rule file. Raises PretransError."""
    program = load_program(find_pack(pack if isinstance(pack, str) else Path(pack)))
    program = _without(program, [without] if isinstance(without, str) else list(without))
    languages = program.languages
    lexicons = {name: load_lexicon(layers, languages) for name, layers in program.lexicons.items()}
    files = [glossaries] if isinstance(glossaries, str | os.PathLike) else glossaries
    if names := [os.fspath(file) for file in files]:
        for name in names:
            if not os.path.exists(name):
                raise PretransError("there is no such glossary file", name)
        lexicons[GLOSSARY] = load_lexicon([names], languages)
        program = with_glossary(program, max(map(len, lexicons[GLOSSARY].rows), default=1))
    return Pack(program, lexicons, dictionary)


def load_program(entry: Path) -> Program:
    key = ("program", entry, entry.resolve())
    if (stored := cache.fetch(key)) and unchanged(stored[0]):
        return Program.from_json(stored[1])
    from pretrans.compiler.assemble import assemble
    from pretrans.compiler.compile import compile_grammar

    sources = Sources()
    program = compile_grammar(assemble(entry, sources))
    cache.store(key, [sources.seen, program])
    return program


def _without(program: Program, names: list[str]) -> Program:
    known = [rule.name for rule in program.rules]
    for name in names:
        if name not in known:
            raise PretransError(f"{program.name} has no rule '{name}'.{did_you_mean(name, known)}")
    passes = [p._replace(rules=[r for r in p.rules if r.name not in names]) for p in program.passes]
    return program._replace(passes=passes)


def _level(level: str) -> str:
    if level.upper() not in LEVELS:
        raise ValueError(f"level is one of {LEVELS}, not {level!r}")
    return level.upper()


def _analyser(program: Program, dictionary: FilePath | None) -> Analyser:
    if program.analyser == "words":
        from pretrans.analysers.words import WordAnalyser

        return WordAnalyser()
    from pretrans.analysers.mecab import MecabAnalyser

    return MecabAnalyser(dictionary, program.dictionaries)
