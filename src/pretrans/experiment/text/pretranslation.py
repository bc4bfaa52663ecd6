"""An arm's text: its training pairs, and what its model reads of each held-out set."""

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain
from pathlib import Path

from pretrans.batch.parallel import in_batches, map_batches
from pretrans.experiment.settings import Arm
from pretrans.experiment.store import Store, digest, write_lines
from pretrans.experiment.text import lexicons
from pretrans.experiment.text.clause_pairs import clause_pairs, opening_words
from pretrans.experiment.text.sample import PairFiles
from pretrans.experiment.versions import engine_version
from pretrans.files.lines import read_lines
from pretrans.lexicon.fit import fit
from pretrans.pack.pack import Pack, load
from pretrans.slots.parts import UNTOUCHED, Part
from pretrans.slots.preparing import prepare_corpus
from pretrans.slots.recipe import Recipe, policy_from_json, policy_to_json
from pretrans.slots.sentences import clauses
from pretrans.slots.slots_file import to_record
from pretrans.slots.symbols import IN_SIGHT, Slot
from pretrans.slots.target import numbers

SOURCE, SLOTS = "source.txt", "slots.jsonl"


@dataclass(frozen=True)
class HeldOutText:
    """A dev or test set as one arm sees it. Each file has a line for each sentence."""

    name: str
    source: Path
    """What the model reads."""
    slots: Path
    inserted: Path
    """JSON: the `terms` that rules wrote into the source, and the `numbers` that it has."""
    reference: Path


@dataclass(frozen=True)
class CutText:
    """What a model translates of a held-out set. A long line has become a line for each clause."""

    source: Path
    slots: Path
    counts: Path
    """How many clauses each line of the set has."""


class Pretranslator:
    """Makes an arm's text. Whatever it fits or counts, it takes from `train` alone.

    `version` identifies the arm's pack, which is loaded only if some text has yet to be made.
    """

    def __init__(
        self, store: Store, arm: Arm, version: str, train: PairFiles, dictionary: Path | None
    ) -> None:
        self.store, self.arm, self.train, self.dictionary = store, arm, train, dictionary
        analyser = sorted(dictionary.glob("*.dic")) if dictionary else []
        self._pack_key = digest(version, engine_version(), analyser)
        own_files = [*map(Path, arm.glossary)]
        settings = [arm.level, arm.mode, arm.without, arm.fit, arm.rare, arm.shuffle, arm.slots]
        self._key = digest(self._pack_key, own_files, settings, arm.clauses, train)

    def training_text(self) -> PairFiles:
        """Return the pairs that the arm's model trains on."""
        prepared = PairFiles.inside(self._prepared())
        if not self.arm.lexicon_pairs:
            return prepared

        def make(folder: Path) -> None:
            rows = lexicons.used_rows(self._pack, self.arm.level, self.train)
            PairFiles.inside(folder).write(chain(prepared.read(), self.recipe.prepare_pairs(rows)))

        return PairFiles.inside(self.store.step("texts", [self._key, "with the lexicon"], make))

    def clauses_per_pair(self) -> float:
        """Return the average number of clauses that a training pair is cut into."""
        cut, whole = (sum(1 for _ in read_lines(each.source)) for each in (self._raw, self.train))
        return cut / whole

    def as_training_pairs(self, corpus: PairFiles) -> PairFiles:
        """Return the dev set with slots in its targets too, for a toolkit to take its loss on."""

        def make(folder: Path) -> None:
            PairFiles.inside(folder).write(self.recipe.prepare_pairs(list(corpus.read())))

        folder = self.store.step("texts", [self._key, corpus, "as training pairs"], make)
        return PairFiles.inside(folder, corpus.name)

    def held_out_text(self, corpus: PairFiles) -> HeldOutText:
        """Return what the model reads of a dev or test set, which owes nothing to its targets."""
        names = SOURCE, SLOTS, "inserted.jsonl"

        def make(folder: Path) -> None:
            lines = list(read_lines(corpus.source))
            # IN_SIGHT words only choose among several translations, and this text gets just one.
            prepared = [
                (text, [slot for slot in slots if slot.symbol != IN_SIGHT])
                for text, slots in self.recipe.prepare_lines(lines)
            ]
            _write_prepared(prepared, folder)
            write_lines(folder / names[2], map(_inserted, self.recipe.parts(lines)))

        folder = self.store.step("texts", [self._key, corpus.source], make)
        source, slots, inserted = (folder / name for name in names)
        return HeldOutText(corpus.name, source, slots, inserted, corpus.target)

    def cut_text(self, corpus: PairFiles, longest: int) -> CutText:
        """Return a dev or test set with its lines of over `longest` characters cut up."""
        names = SOURCE, SLOTS, "counts.txt"

        def make(folder: Path) -> None:
            cut = [
                clauses(line, longest, self.arm.clauses) if len(line) > longest else [line]
                for line in read_lines(corpus.source)
            ]
            _write_prepared(self.recipe.prepare_lines(list(chain.from_iterable(cut))), folder)
            write_lines(folder / names[2], (str(len(each)) for each in cut))

        folder = self.store.step("texts", [self._key, corpus.source, longest], make)
        return CutText(*(folder / name for name in names))

    @cached_property
    def recipe(self) -> Recipe:
        """The arm's recipe, with all that it learnt from the training pairs."""
        policy = policy_from_json(json.loads((self._prepared() / "policy.json").read_bytes()))
        return Recipe(self._pack, self.arm.level, self.arm.mode, policy)

    @cached_property
    def _raw(self) -> PairFiles:
        """The training pairs before pretranslation: whole, or cut into clauses."""
        if not self.arm.clauses:
            return self.train

        def make(folder: Path) -> None:
            openers = opening_words(read_lines(self.train.target))
            # The whole pack finds the cuts, so that arms of any level get the same ones.
            pack = _loaded(self.arm.pack, (), (), self.dictionary, self._pack_key)
            cut = partial(clause_pairs, Recipe(pack, pack.levels[-1]), openers)
            batches = map_batches(cut, in_batches(self.train.read()), None)
            PairFiles.inside(folder).write(chain.from_iterable(batches))

        inputs = [self._pack_key, self.train, "in clauses"]
        return PairFiles.inside(self.store.step("texts", inputs, make))

    def _prepared(self) -> Path:
        def make(folder: Path) -> None:
            arm, files = self.arm, PairFiles.inside(folder)
            recipe = Recipe(self._pack, arm.level, arm.mode)
            done = prepare_corpus(recipe, arm.slots, self._raw.read, files.source, files.target)
            write_lines(folder / "policy.json", [json.dumps(policy_to_json(done.recipe.policy))])

        return self.store.step("texts", self._key, make)

    @cached_property
    def _pack(self) -> Pack:
        arm = self.arm
        base = self._fitted() if arm.fit else arm.pack
        files = digest(self._pack_key, [*map(Path, arm.glossary)])
        pack = _loaded(base, arm.glossary, arm.without, self.dictionary, files)
        return lexicons.changed_pack(pack, arm, self.train) if arm.rare or arm.shuffle else pack

    def _fitted(self) -> Path:
        arm = self.arm

        def make(folder: Path) -> None:
            fit(
                arm.pack,
                self.train.read,
                folder / "fitted",
                level=arm.level,
                dictionary=self.dictionary,
                check=False,
            )

        inputs = [self._pack_key, arm.pack, arm.level, self.train]
        return self.store.step("lexicons", inputs, make) / "fitted"


@lru_cache(maxsize=4)
def _loaded(
    pack: str | Path,
    glossaries: tuple[str, ...],
    without: tuple[str, ...],
    dictionary: Path | None,
    digest_of_files: str,
) -> Pack:
    """Arms share a pack, which is much faster on words that it has met before."""
    return load(pack, glossaries=glossaries, dictionary=dictionary, without=without)


def _write_prepared(prepared: list[tuple[str, list[Slot]]], folder: Path) -> None:
    write_lines(folder / SOURCE, (text for text, _ in prepared))
    write_lines(folder / SLOTS, (to_record(slots) for _, slots in prepared))


def _inserted(parts: list[Part]) -> str:
    written = [part.text for part in parts if part.hideable and part.rule != UNTOUCHED]
    terms = [text for text in written if not any(map(str.isdigit, text))]
    found = [number for part in parts if part.hideable for number in numbers(part.spelling)]
    return json.dumps({"terms": terms, "numbers": found}, ensure_ascii=False)
