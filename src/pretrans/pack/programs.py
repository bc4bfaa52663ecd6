"""Getting a pack's compiled program, from the cache if its sources have not changed."""

from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files import cache
from pretrans.files.sources import Sources, unchanged
from pretrans.program.model import Program
from pretrans.terms.store import Lexicon, load_lexicon


def load_program(entry: Path, sources: Sources | None = None) -> Program:
    """Compile the pack whose first rule file is `entry`. Without `sources`, it is cached.

    Raises PretransError for mistakes in rules, but not for faulty rows of lexicons.
    """
    key = ("program", entry, entry.resolve())
    stored = None if sources else cache.fetch(key)
    if stored and unchanged(stored[0]) and _fits_lexicons(program := Program.from_json(stored[1])):
        return program
    from pretrans.compiler.assemble import assemble
    from pretrans.compiler.compile import compile_grammar

    if sources:
        return compile_grammar(assemble(entry, sources))
    sources = Sources()
    program = compile_grammar(assemble(entry, sources))
    cache.store(key, [sources.seen, program])
    return program


def load_lexicons(program: Program, sources: Sources | None = None) -> dict[str, Lexicon]:
    """The lexicons that a program names, by name. Raises PretransError for a faulty row."""
    languages = program.languages
    return {n: load_lexicon(layers, languages, sources) for n, layers in program.lexicons.items()}


def _fits_lexicons(program: Program) -> bool:
    """Whether the lexicons still have the columns and senses with which it was compiled."""
    try:
        return program.outlines == {n: each.outline for n, each in load_lexicons(program).items()}
    except (PretransError, OSError):
        return False
