"""A recipe: how a training corpus was prepared, so that new text is prepared in the same way."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pretrans.batch.job import Done
from pretrans.errors import PretransError
from pretrans.files.access import FilePath, writing_text
from pretrans.files.glossary.options import FOR_GLOSSARIES, GlossaryOptions
from pretrans.pack.pack import Pack, load
from pretrans.slots.annotation import ANNOTATIONS, annotate
from pretrans.slots.hiding import hide_line, hide_pair, own_symbols
from pretrans.slots.parts import Part, edited_parts, hideable_parts
from pretrans.slots.policy import Policy, SlotSettings
from pretrans.slots.slots_file import to_record
from pretrans.slots.symbols import Slot

RECIPE_FILE, PACK_FOLDER = "recipe.json", "pack"
FORMAT = 1
RECIPE_MODES = ("replace", "append", *ANNOTATIONS)


@dataclass(frozen=True)
class Recipe:
    """A pack, a level and a mode, and with slots, the policy that says what they hide."""

    pack: Pack
    level: str
    mode: str = "replace"
    policy: Policy | None = None

    def parts(self, lines: list[str], whole_edits: bool = False) -> Iterator[list[Part]]:
        """Pretranslate `lines`, and yield each cut into the parts that a slot could hide."""
        for parts in edited_parts(self.pack, self.level, lines, self.mode == "append"):
            yield hideable_parts(parts, whole_edits)

    def prepare_lines(self, lines: list[str]) -> list[tuple[str, list[Slot]]]:
        """Return what a model is to read for each raw source line, and the line's slots."""
        if policy := self.policy:
            cut = self.parts(lines, policy.settings.whole_edits)
            return [hide_line(parts, policy) for parts in cut]
        texts = self._without_slots(lines, [None] * len(lines))
        return [(text, own_symbols(text)) for text in texts]

    def prepare_pairs(self, pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
        """Return what a model is to train on for each raw (source, target) pair."""
        sources, targets = [source for source, _ in pairs], [target for _, target in pairs]
        if policy := self.policy:
            cut = self.parts(sources, policy.settings.whole_edits)
            return [hide_pair(*pair, policy) for pair in zip(cut, targets, strict=True)]
        return list(zip(self._without_slots(sources, targets), targets, strict=True))

    def run(self, texts: list[str]) -> Done:
        """Prepare a batch for `apply`, with each line's slots as its record."""
        prepared = self.prepare_lines(texts)
        return Done([text for text, _ in prepared], 0, [to_record(own) for _, own in prepared])

    def _without_slots(self, lines: list[str], targets: Sequence[str | None]) -> list[str]:
        if self.mode in ANNOTATIONS:
            cut = zip(edited_parts(self.pack, self.level, lines), targets, strict=True)
            return [annotate(parts, self.mode, target) for parts, target in cut]
        results = self.pack.apply_many(lines, self.level, format="tokens", mode=self.mode)
        return [result.output for result in results]


def save_recipe(recipe: Recipe, folder: Path) -> None:
    """Write the recipe into `folder` with a copy of its pack, which later edits cannot change."""
    from pretrans.pack.snapshot import write_snapshot  # it needs the compiler, which loads slowly

    write_snapshot(recipe.pack, folder / PACK_FOLDER)
    dictionary = recipe.pack.dictionary
    if dictionary and Path(dictionary).exists():
        dictionary = Path(dictionary).resolve()
    data = {
        "format": FORMAT,
        "level": recipe.level,
        "mode": recipe.mode,
        "dictionary": dictionary and str(dictionary),
        "slots": policy_to_json(recipe.policy),
    }
    with writing_text(folder / RECIPE_FILE) as file:
        file.write(json.dumps(data, ensure_ascii=False, indent=1) + "\n")


def load_recipe(
    folder: FilePath,
    glossaries: Iterable[FilePath] = (),
    dictionary: FilePath | None = None,
    glossary_options: GlossaryOptions = FOR_GLOSSARIES,
) -> Recipe:
    """Return the recipe that `prepare` or `experiment export` wrote into `folder`.

    `glossaries` add terms that training never saw. `dictionary` says where the analyser's
    dictionary is now, if it has moved. Raises PretransError.
    """
    path = Path(folder, RECIPE_FILE)
    if not path.is_file():
        message = f"there is no {RECIPE_FILE} here. Give a folder that `prepare` or `export` wrote"
        raise PretransError(message, folder)
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise PretransError("a later version of pretrans wrote this. Upgrade pretrans", path)
        level, mode = data["level"].upper(), RECIPE_MODES[RECIPE_MODES.index(data["mode"])]
        policy, dictionary = policy_from_json(data["slots"]), dictionary or data["dictionary"]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise PretransError("this recipe is damaged. Restore it, or write it again", path) from None
    pack = load(
        Path(folder, PACK_FOLDER),
        glossaries=glossaries,
        glossary_options=glossary_options,
        dictionary=dictionary,
    )
    return Recipe(pack, pack.level(level), mode, policy)


def policy_to_json(policy: Policy | None) -> Any:
    """Return `policy` as data that JSON can hold, in a fixed order."""
    return json.loads(json.dumps(policy and asdict(policy), sort_keys=True, default=sorted))


def policy_from_json(data: dict[str, Any] | None) -> Policy | None:
    """Return the policy that `policy_to_json` gave `data` for."""
    if data is None:
        return None
    return Policy(
        SlotSettings(**data["settings"] | {"kinds": tuple(data["settings"]["kinds"])}),
        set(data["frequent_words"]),
        set(data["weak_rules"]),
        {rule: set(texts) for rule, texts in data["exceptions"].items()},
        str(data["thousands_separator"]),
        {kind: int(count) for kind, count in data["trained_symbols"].items()},
        set(data["reliable_words"]),
        {tail: str(endings) for tail, endings in data["endings"].items()},
        {group: str(label) for group, label in data["labels"].items()},
    )
