"""A loaded pack: the Python interface."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pretrans.analysers.base import Analyser
from pretrans.analysers.registry import open_analyser
from pretrans.engine.tokens import Event, Token, events_of, new_tuple
from pretrans.engine.transducer import Step, Transducer
from pretrans.errors import PretransError, did_you_mean
from pretrans.files.access import FilePath
from pretrans.files.glossary.options import FOR_GLOSSARIES, GlossaryOptions
from pretrans.files.glossary.report import GlossaryReport
from pretrans.files.markup import split_tags
from pretrans.files.shipped import DEFAULT_PACK, find_pack
from pretrans.files.sources import Sources
from pretrans.pack.collector import collector_paused
from pretrans.pack.programs import load_lexicons, load_program, load_with_lexicons
from pretrans.pack.tags import through_tags
from pretrans.program.glossary import GLOSSARY, with_glossary
from pretrans.program.levels import DEFAULT_LEVEL, rank
from pretrans.program.model import Program
from pretrans.render import Edit, as_text, as_tokens, edits_of
from pretrans.terms.store import Lexicon, load_glossaries

__all__ = [
    "FORMATS", "MODES", "Pack", "Result", "UnknownLevel",
    "build_pack", "load", "load_lexicons", "load_program",
]  # fmt: skip

FORMATS = ("text", "tokens")
MODES = ("replace", "append")
FIRST_BATCH, BATCH = 500, 8000  # lines; small brings the first result sooner, large is faster


class UnknownLevel(PretransError, ValueError):
    """A level was asked for that the pack does not have."""


class Result(NamedTuple):
    """A pretranslated line, and the edits that made it."""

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
        self.analyser = analyser or open_analyser(
            program.analyser_choice(os.fspath(dictionary) if dictionary else None)
        )
        self.glossary_reports: Sequence[GlossaryReport] = ()  # one for each glossary file
        self._transducer: Transducer | None = None
        self._levels = frozenset(program.levels)
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type["Pack"], tuple[object, ...]]:
        return Pack, (self.program, self.lexicons, self.dictionary)

    @property
    def name(self) -> str:
        """What the `pack` statement says, or else the name of the pack's folder."""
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
        return _result(text, self.tokens_of_lines([text], level)[0], format, mode)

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
        size = FIRST_BATCH
        while batch := list(islice(lines, size)):
            size = min(4 * size, BATCH)
            waiting = self.tokens_of_lines(batch, level)[::-1]
            for text in batch:  # each line's tokens are freed while in the processor's cache
                yield _result(text, waiting.pop(), format, mode)

    def tokens(self, text: str, level: str | None = None) -> list[Token]:
        """The tokens after a level, or as the analyser cut them. They are shared: change none."""
        with self._lock:
            self._reaching(self.levels[-1])  # so that their symbols show every class of the pack
        return self.tokens_of_lines([text], level, events=True)[0]

    def tokens_of_lines(
        self, lines: list[str], level: str | None = None, events: bool = False
    ) -> list[list[Token]]:
        """`tokens` for many lines, which is about twice as fast from a few hundred lines up.

        With `events`, each token also carries the matches that started in it.
        """
        if level is not None:
            return self.tokens_at_levels(lines, [level], events)[0]
        with self._lock:
            transducer = self._reaching(None)
            return through_tags(lines, lambda plain: [transducer.run(plain, None)])[0]

    def tokens_at_levels(
        self, lines: list[str], levels: Iterable[str], events: bool = False
    ) -> list[list[list[Token]]]:
        """`tokens_of_lines` for each of several levels, with the text analysed only once."""
        wanted = [self.level(level) for level in levels]
        with self._lock:
            transducer = self._reaching(wanted[0] if len(wanted) == 1 else max(wanted, key=rank))
            if events:
                transducer.record_events()
            with collector_paused() if len(lines) > 1 else nullcontext():
                return through_tags(lines, lambda plain: transducer.run_levels(plain, wanted))

    def events_of_lines(
        self, lines: list[str], level: str = DEFAULT_LEVEL
    ) -> list[tuple[list[Token], list[Event]]]:
        """The tokens of each line without its inline tags, and every match that made them so.

        Matches that gave way to others are not among them; `steps` has those.
        """
        tokens = self.tokens_of_lines([_without_tags(line) for line in lines], level, events=True)
        return [(each, events_of(each)) for each in tokens]

    def steps(self, text: str, level: str = DEFAULT_LEVEL) -> list[Step]:
        """What each pass read and did, in the line without its inline tags."""
        level = self.level(level)
        with self._lock:
            return self._reaching(level).steps(_without_tags(text), level)

    def _reaching(self, level: str | None) -> Transducer:
        """An engine for this level. What only higher ones need costs nothing until it is used."""
        known = self._transducer
        if known is not None and (level is None or rank(level) <= known.reach):
            return known
        if known is not None or level is None:  # a tool that tries several levels
            is_low = level is not None and rank(level) <= rank(DEFAULT_LEVEL)
            level = DEFAULT_LEVEL if is_low else self.levels[-1]
        with collector_paused():
            self._transducer = Transducer(self.program, self.lexicons, self.analyser, level)
        return self._transducer


def load(
    pack: FilePath = DEFAULT_PACK,
    *,
    glossaries: FilePath | Iterable[FilePath] = (),
    glossary_options: GlossaryOptions = FOR_GLOSSARIES,
    dictionary: FilePath | None = None,
    without: str | Iterable[str] = (),
    sources: Sources | None = None,
) -> Pack:
    """Load a shipped pack by name, a pack's folder, or a rule file. Raises PretransError.

    `glossaries` are files of terms that match first, read as `glossary_options` say. `dictionary`
    replaces the analyser's dictionary, and `without` names rules to leave out. `sources` reads
    the pack's files, if they are not to come straight from the disk.
    """
    unsaved = sources and sources.unsaved_text(Path(pack)) is not None
    entry = Path(pack) if unsaved else find_pack(pack if isinstance(pack, str) else Path(pack))
    program, lexicons = load_with_lexicons(entry, sources)
    return build_pack(
        program,
        lexicons=lexicons,
        glossaries=glossaries,
        glossary_options=glossary_options,
        dictionary=dictionary,
        without=without,
        sources=sources,
    )


def build_pack(
    program: Program,
    *,
    glossaries: FilePath | Iterable[FilePath] = (),
    glossary_options: GlossaryOptions = FOR_GLOSSARIES,
    dictionary: FilePath | None = None,
    without: str | Iterable[str] = (),
    sources: Sources | None = None,
    analyser: Analyser | None = None,
    lexicons: dict[str, Lexicon] | None = None,
) -> Pack:
    """Like `load`, for a program that is already compiled.

    `analyser` and `lexicons` are used in place of the pack's own, if they are given.
    """
    program = _without(program, [without] if isinstance(without, str) else list(without))
    lexicons = load_lexicons(program, sources) if lexicons is None else dict(lexicons)
    files = [glossaries] if isinstance(glossaries, str | os.PathLike) else glossaries
    names = [os.fspath(file) for file in files]
    reports: list[GlossaryReport] = []
    if names or program.glossaries:
        languages = program.languages
        own, _ = load_glossaries(program.glossaries, languages, FOR_GLOSSARIES, sources=sources)
        glossary, reports = load_glossaries([names], languages, glossary_options, own, sources)
        lexicons[GLOSSARY] = glossary
        program = with_glossary(program, max(map(len, glossary.rows), default=1))
    pack = Pack(program, lexicons, dictionary, analyser)
    pack.glossary_reports = reports
    return pack


def _without(program: Program, names: list[str]) -> Program:
    known = [rule.name for rule in program.rules]
    for name in names:
        if name not in known:
            raise PretransError(f"{program.name} has no rule '{name}'.{did_you_mean(name, known)}")
    passes = [p._replace(rules=[r for r in p.rules if r.name not in names]) for p in program.passes]
    return program._replace(passes=passes)


def _without_tags(text: str) -> str:
    return split_tags(text)[0] if "<" in text and type(text) is str else text


def _check_view(format: str, mode: str) -> None:
    if format not in FORMATS or mode not in MODES:
        raise ValueError(f"format is one of {FORMATS} and mode one of {MODES}")


def _result(text: str, tokens: list[Token], format: str, mode: str) -> Result:
    edits, append = edits_of(tokens), mode == "append"
    output = as_text(text, edits, append) if format == "text" else as_tokens(tokens, append)
    result: Result = new_tuple(Result, (output, edits))
    return result
