"""A loaded pack: the Python interface."""

import os
import threading
from collections.abc import Iterable, Iterator
from itertools import islice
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
from pretrans.program.levels import DEFAULT_LEVEL
from pretrans.program.model import Program
from pretrans.render import Edit, as_text, as_tokens, edits_of
from pretrans.terms.store import Lexicon, load_lexicon

FORMATS = ("text", "tokens")
MODES = ("replace", "append")
BATCH_LINES = 2000


class UnknownLevel(PretransError, ValueError):
    """A level was asked for that the pack does not have."""


class Result(NamedTuple):
    output: str
    edits: list[Edit]


class Pack:
    """Compiled rules with their lexicons and analyser. Threads may share one."""

    def __init__(
        self,
        program: Program,
        lexicons: dict[str, Lexicon],
        dictionary: FilePath | None = None,
        analyser: Analyser | None = None,
    ) -> None:
        self.program, self.lexicons, self.dictionary = program, lexicons, dictionary
        self.analyser = analyser or _analyser(program, dictionary)
        self._transducer = Transducer(program, lexicons, self.analyser)
        self._levels = frozenset(program.levels)
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type["Pack"], tuple[object, ...]]:
        return Pack, (self.program, self.lexicons, self.dictionary)

    @property
    def name(self) -> str:
        return self.program.name

    @property
    def levels(self) -> tuple[str, ...]:
        """C0 to C4 and any higher levels that the pack has, lowest first."""
        return self.program.levels

    @property
    def files(self) -> list[str]:
        """Every rule file, lexicon, glossary and user dictionary that the pack was loaded from."""
        lexicons = (file for lexicon in self.lexicons.values() for file in lexicon.files)
        return [*self.program.files, *lexicons, *self.program.dictionaries]

    def level(self, name: str) -> str:
        """The level that a user wrote as `name`, in either case. Raises UnknownLevel."""
        if (level := name.upper()) not in self._levels:
            raise UnknownLevel(
                f"{self.name} has no level '{name}'. Its levels are {', '.join(self.levels)}."
            )
        return level

    def apply(
        self, text: str, level: str = DEFAULT_LEVEL, *, format: str = "text", mode: str = "replace"
    ) -> Result:
        """Pretranslate one line. The edits index the code points of `text`."""
        _check_view(format, mode)
        return _result(text, self.tokens(text, level), format, mode)

    def apply_many(
        self,
        lines: Iterable[str],
        level: str = DEFAULT_LEVEL,
        *,
        format: str = "text",
        mode: str = "replace",
    ) -> Iterator[Result]:
        """The result of `apply` for each line, in order, and much faster than calling it in a loop.

        Lines are read in batches as results are asked for, so `lines` may be endless.
        """
        if isinstance(lines, str):
            raise TypeError("apply_many takes several lines. For one, call apply.")
        _check_view(format, mode)
        return self._results(iter(lines), self.level(level), format, mode)

    def _results(
        self, lines: Iterator[str], level: str, format: str, mode: str
    ) -> Iterator[Result]:
        while batch := list(islice(lines, BATCH_LINES)):
            for text, tokens in zip(batch, self.tokens_of_lines(batch, level), strict=True):
                yield _result(text, tokens, format, mode)

    def tokens(self, text: str, level: str | None = None) -> list[Token]:
        """The tokens after a level, or as the analyser cut them. They are shared: change none."""
        return self.tokens_of_lines([text], level)[0]

    def tokens_of_lines(self, lines: list[str], level: str | None = None) -> list[list[Token]]:
        """`tokens` for many lines, which is about twice as fast from a few hundred lines up."""
        with self._lock:
            return self._transducer.run(list(lines), level and self.level(level))

    def steps(self, text: str, level: str = DEFAULT_LEVEL) -> list[Step]:
        """What each pass read and did."""
        with self._lock:
            return list(self._transducer.steps(text, self.level(level)))


def load(
    pack: FilePath = DEFAULT_PACK,
    *,
    glossaries: FilePath | Iterable[FilePath] = (),
    dictionary: FilePath | None = None,
    without: str | Iterable[str] = (),
    sources: Sources | None = None,
) -> Pack:
    """Load a shipped pack by name, a pack's folder, or a rule file. Raises PretransError.

    `glossaries` are files of terms that match first, `dictionary` is the analyser's dictionary,
    and `without` names rules to leave out. `sources` reads the pack's files, if not the disk.
    """
    unsaved = sources and sources.unsaved_text(Path(pack)) is not None
    entry = Path(pack) if unsaved else find_pack(pack if isinstance(pack, str) else Path(pack))
    return build_pack(
        load_program(entry, sources),
        glossaries=glossaries,
        dictionary=dictionary,
        without=without,
        sources=sources,
    )


def build_pack(
    program: Program,
    *,
    glossaries: FilePath | Iterable[FilePath] = (),
    dictionary: FilePath | None = None,
    without: str | Iterable[str] = (),
    sources: Sources | None = None,
    analyser: Analyser | None = None,
) -> Pack:
    """Like `load`, for a program that is already compiled. `analyser` replaces the pack's own."""
    program = _without(program, [without] if isinstance(without, str) else list(without))
    languages = program.languages
    lexicons = load_lexicons(program, sources)
    files = [glossaries] if isinstance(glossaries, str | os.PathLike) else glossaries
    if names := [os.fspath(file) for file in files]:
        for name in names:
            if not os.path.exists(name):
                raise PretransError("there is no such glossary file", name)
        lexicons[GLOSSARY] = load_lexicon([names], languages, sources)
        program = with_glossary(program, max(map(len, lexicons[GLOSSARY].rows), default=1))
    return Pack(program, lexicons, dictionary, analyser)


def load_lexicons(program: Program, sources: Sources | None = None) -> dict[str, Lexicon]:
    """The lexicons that a program names, by name. Raises PretransError for a faulty row."""
    languages = program.languages
    return {n: load_lexicon(layers, languages, sources) for n, layers in program.lexicons.items()}


def load_program(entry: Path, sources: Sources | None = None) -> Program:
    """Compile the pack whose first rule file is `entry`. Without `sources`, it is cached."""
    key = ("program", entry, entry.resolve())
    if not sources and (stored := cache.fetch(key)) and unchanged(stored[0]):
        return Program.from_json(stored[1])
    from pretrans.compiler.assemble import assemble
    from pretrans.compiler.compile import compile_grammar

    if sources:
        return compile_grammar(assemble(entry, sources))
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


def _check_view(format: str, mode: str) -> None:
    if format not in FORMATS or mode not in MODES:
        raise ValueError(f"format is one of {FORMATS} and mode one of {MODES}")


def _result(text: str, tokens: list[Token], format: str, mode: str) -> Result:
    edits, append = edits_of(tokens), mode == "append"
    output = as_text(text, edits, append) if format == "text" else as_tokens(tokens, append)
    return Result(output, edits)


def _analyser(program: Program, dictionary: FilePath | None) -> Analyser:
    if program.analyser == "words":
        from pretrans.analysers.words import WordAnalyser

        return WordAnalyser()
    from pretrans.analysers.mecab import MecabAnalyser

    return MecabAnalyser(dictionary, program.dictionaries)
