"""What `pretrans prepare` does: from the user's files to a folder with a corpus and its recipe."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pretrans.errors import PretransError
from pretrans.files.access import content_suffix
from pretrans.files.corpus.options import CorpusOptions
from pretrans.files.corpus.reader import read_pairs
from pretrans.files.glossary.options import FOR_GLOSSARIES, GlossaryOptions
from pretrans.files.languages import code_of
from pretrans.files.lines import read_lines, read_parallel
from pretrans.files.shipped import DEFAULT_PACK, shipped_packs
from pretrans.lexicon.fit import fit
from pretrans.pack.pack import Pack, load
from pretrans.program.levels import DEFAULT_LEVEL
from pretrans.slots.annotation import ANNOTATIONS, split_factors
from pretrans.slots.folder import recipe_folder
from pretrans.slots.policy import SlotSettings
from pretrans.slots.preparing import Prepared, one_line, prepare_corpus, write_pairs
from pretrans.slots.recipe import Recipe, save_recipe


@dataclass(frozen=True)
class PrepareRequest:
    """The arguments and options of `pretrans prepare`."""

    source: str
    target: str | None = None
    options: CorpusOptions = field(default_factory=CorpusOptions)
    pack: str | None = None
    level: str = DEFAULT_LEVEL
    mode: str = "replace"
    fit: bool = False
    slots: SlotSettings | None = None
    glossaries: Sequence[str] = ()
    glossary_options: GlossaryOptions = FOR_GLOSSARIES
    without: Sequence[str] = ()
    dictionary: str | None = None
    jobs: int | None = None


def prepare_folder(
    request: PrepareRequest,
    folder: Path,
    force: bool = False,
    inspect: Callable[[Pack, str], None] | None = None,
) -> tuple[Prepared, list[Path]]:
    """Write the training corpus and its recipe into `folder`. Return counts, and the two files.

    `inspect` is called with the pack and the level before any work starts.
    """
    if request.slots and request.mode in ANNOTATIONS:
        raise PretransError(f"--slots does not go with --mode {request.mode}. Choose one of them")
    inputs = [name for name in (request.source, request.target) if name]
    base = request.pack or pack_for(*(content_suffix(name)[1:] for name in inputs))
    load_pack = partial(
        load,
        glossaries=request.glossaries,
        glossary_options=request.glossary_options,
        dictionary=request.dictionary,
        without=request.without,
    )
    pack = load_pack(base)
    level, languages = pack.level(request.level), pack.program.languages
    if inspect:
        inspect(pack, level)
    names = [f"train.{languages.source or 'src'}", f"train.{languages.target or 'tgt'}"]
    if names[0] == names[1]:
        names = ["train.src", "train.tgt"]
    with (
        recipe_folder(folder, force, [*inputs, *pack.files]) as draft,
        TemporaryDirectory(dir=draft) as scratch,
    ):
        # The pairs are read several times, which neither a pipe nor a workbook is good for.
        copies = Path(scratch, "source.txt"), Path(scratch, "target.txt")
        given = read_pairs(request.source, request.target, request.options, languages, check=True)
        if not write_pairs(((one_line(p.source), one_line(p.target)) for p in given), *copies):
            raise PretransError("this corpus has no pairs", request.source)
        pairs = partial(read_parallel, *copies)
        if request.fit:
            fit(
                base,
                pairs,
                Path(scratch, "fitted"),
                level=level,
                dictionary=request.dictionary,
                jobs=request.jobs,
                check=False,
            )
            pack = load_pack(Path(scratch, "fitted"))
        source, target = (draft / name for name in names)
        recipe = Recipe(pack, level, request.mode)
        done = prepare_corpus(recipe, request.slots, pairs, source, target, request.jobs)
        if request.mode == "factors":
            apart = map(split_factors, read_lines(source))
            write_pairs(apart, draft / "train.words", draft / "train.factors")
        save_recipe(done.recipe, draft)
    return done, [folder / name for name in names]


def pack_for(*languages: str) -> str:
    """Return the shipped pack for a source and a target language, or else the default pack."""
    name = "-".join(map(code_of, languages))
    return name if name in shipped_packs() else DEFAULT_PACK
