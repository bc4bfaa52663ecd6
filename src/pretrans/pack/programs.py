"""Getting a pack's compiled program, from the cache if its sources have not changed."""

from contextlib import suppress
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files import cache
from pretrans.files.sources import Sources, unchanged
from pretrans.pack.collector import collector_paused
from pretrans.program.model import Program
from pretrans.terms.store import Lexicon, load_lexicon


def load_program(entry: Path, sources: Sources | None = None) -> Program:
    """Compile the pack whose first rule file is `entry`. Without `sources`, it is cached.

    Raises PretransError for mistakes in rules, but not for faulty rows of lexicons.
    """
    return load_with_lexicons(entry, sources)[0]


@collector_paused()
def load_with_lexicons(
    entry: Path, sources: Sources | None = None
) -> tuple[Program, dict[str, Lexicon] | None]:
    """Like `load_program`, with the lexicons too if they had to be loaded to check the cache."""
    key = ("program", entry, entry.resolve())
    if not sources and (stored := cache.fetch(key)) and unchanged(stored[0]):
        program = Program.from_json(stored[1])
        with suppress(PretransError, OSError):
            lexicons = load_lexicons(program)
            if program.outlines == {name: each.outline for name, each in lexicons.items()}:
                return program, lexicons
    from pretrans.compiler.assemble import assemble
    from pretrans.compiler.compile import compile_grammar

    if sources:
        return compile_grammar(assemble(entry, sources)), None
    sources = Sources()
    program = compile_grammar(assemble(entry, sources))
    cache.store(key, [sources.seen, program])
    return program, None


def load_lexicons(program: Program, sources: Sources | None = None) -> dict[str, Lexicon]:
    """The lexicons that a program names, by name. Raises PretransError for a faulty row."""
    languages = program.languages
    return {n: load_lexicon(layers, languages, sources) for n, layers in program.lexicons.items()}
