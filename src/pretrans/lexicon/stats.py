"""How many terms a pack's lexicons have that are worth counting."""

from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pretrans.analysers.registry import make_analyser
from pretrans.batch.collector import seldom_collecting
from pretrans.files import cache
from pretrans.files.access import FilePath
from pretrans.lexicon.roles import general_lexicons, lowest_levels, translating
from pretrans.program.model import Program
from pretrans.terms.lexicon import SENSE_COLUMNS, condition_of

NO_ORIGIN = "(none)"
CODE = ("engine/**/*.py", "lexicon/**/*.py")  # on which the counts depend, beyond the compiler


class LexiconSize(NamedTuple):
    """The counts for one lexicon. Each distinct term is in one of the first three."""

    origins: dict[str, int]  # terms that can match, by their row's origin
    left_alone: int  # terms that can match, in a lexicon that translates, and are not translated
    unmatched: int | None  # None where the terms are not tried, and all count
    with_senses: int  # terms that can match and have a row for some context
    columns: dict[str, int]  # for each further column, the terms that can match and fill it
    level: str  # from which a rule matches the lexicon; "" if only contexts look at it


def sizes(
    program: Program, dictionary: FilePath | None = None, jobs: int | None = 1
) -> dict[str, LexiconSize]:
    """Return the counts for each of a pack's lexicons.

    Terms are tried on the rules, so the result is cached until the pack changes.
    """
    key, digest = ("lexicon sizes", program.files, dictionary), _digest(program, dictionary)
    if (stored := cache.fetch(key)) and stored[0] == digest:
        return {name: LexiconSize(*size) for name, size in stored[1].items()}
    with seldom_collecting():
        found = _count(program, dictionary, jobs)
    cache.store(key, [digest, found])
    return found


def _digest(program: Program, dictionary: FilePath | None) -> str:
    package = Path(__file__).parents[1]
    files = [Path(f) for layers in program.lexicons.values() for layer in layers for f in layer]
    files += (file for pattern in CODE for file in sorted(package.glob(pattern)))
    files += map(Path, program.files)
    analyser = make_analyser(program.analyser_choice(str(dictionary) if dictionary else None))
    large = [(f, f.stat().st_size, f.stat().st_mtime_ns) for f in analyser.files() if f.exists()]
    digests = [(file, sha256(file.read_bytes()).digest()) for file in files]
    return sha256(ascii([digests, large]).encode()).hexdigest()


def _count(
    program: Program, dictionary: FilePath | None, jobs: int | None
) -> dict[str, LexiconSize]:
    from pretrans.lexicon.inventory import pack_inventories, trial_pack
    from pretrans.lexicon.probe import TermProbe

    inventories = pack_inventories(program)
    probe = TermProbe(trial_pack(program, inventories, dictionary), jobs=jobs)
    translated, levels, found = translating(program), lowest_levels(program), {}
    tried = general_lexicons(program) if probe.can_try else {}
    for name, (senses, _) in inventories.items():
        terms = probe.matching(senses, name) if name in tried else senses
        live = [senses[term] for term in sorted(terms)]
        counted = [r for r in live if name not in translated or not all(x.left_alone for x in r)]
        cells = (cell for rows in counted for cell in rows[-1].row.columns.items())
        found[name] = LexiconSize(
            dict(Counter(rows[-1].row.origin or NO_ORIGIN for rows in counted)),
            len(live) - len(counted),
            len(senses) - len(live) if name in tried else None,
            sum(bool(condition_of(rows[0].row.columns)) for rows in counted),
            dict(Counter(column for column, text in cells if text and column not in SENSE_COLUMNS)),
            levels.get(name, ""),
        )
    return found
