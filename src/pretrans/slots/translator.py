"""From raw source text to a finished translation, with an exported model and without torch."""

import json
from collections.abc import Sequence
from pathlib import Path

from pretrans.batch.lengths import groups_within
from pretrans.errors import PretransError, require_extra
from pretrans.files.access import FilePath
from pretrans.files.glossary.options import FOR_GLOSSARIES, GlossaryOptions
from pretrans.slots.preparing import one_line
from pretrans.slots.recipe import load_recipe
from pretrans.slots.restoring import WIDER, Restored, best_candidate, joined, lost_much, restore
from pretrans.slots.sentences import LONGEST, clauses
from pretrans.slots.symbols import Slot

MODEL_FILE, NETWORK_FOLDER = "model.json", "ctranslate2"
SUBWORD_FILES = ("source.spm", "target.spm")
MAX_PIECES = 1024  # of a sentence; the rest is not read
LENGTH_RATIO = 3  # a translation may have this many times the pieces of its source, and 5 more
PIECES_AT_ONCE = 1024
ARITHMETIC = "auto"  # the fastest there is: on a CPU int8, which takes two fifths off the time
PATIENCE = 4  # beams to finish before the search ends; with 1, it often ends on a short one
MOST_PENALTY = 1.0  # in so long a search, a higher length penalty picks a rambling translation


class Translator:
    """The model that `pretrans experiment export` wrote into `folder`.

    The terms of `glossaries` come out as they are spelt there, though training never saw them.
    `dictionary` says where the analyser's dictionary is, if it has moved. Raises PretransError.
    """

    def __init__(
        self,
        folder: FilePath,
        glossaries: Sequence[FilePath] = (),
        dictionary: FilePath | None = None,
        glossary_options: GlossaryOptions = FOR_GLOSSARIES,
    ) -> None:
        require_extra("translate", "ctranslate2", "sentencepiece")
        import ctranslate2
        from sentencepiece import SentencePieceProcessor

        if not Path(folder, MODEL_FILE).is_file():
            message = f"there is no {MODEL_FILE} here. Give a folder from `experiment export`"
            raise PretransError(message, folder)
        self.recipe = load_recipe(folder, glossaries, dictionary, glossary_options)
        self.files: list[FilePath] = [*self.recipe.pack.files, *Path(folder).glob("*.*")]
        policy = self.recipe.policy
        if glossaries and not (policy and any(policy.trained_symbols.values())):
            raise PretransError(
                "this model was trained without slots, so it cannot be made to write a glossary's"
                " terms. Train an arm that has `slots: true`",
                folder,
            )
        try:
            about = json.loads(Path(folder, MODEL_FILE).read_bytes())
            decoding, self._linked = about["decoding"], bool(about.get("clauses"))
            self._beam, self._penalty = int(decoding["beam"]), float(decoding["length_penalty"])
            self._longest = int(decoding.get("longest", LONGEST))
            self._source, self._target = (
                SentencePieceProcessor(model_proto=Path(folder, name).read_bytes())
                for name in SUBWORD_FILES
            )
            self._network = ctranslate2.Translator(
                str(Path(folder, NETWORK_FOLDER)), device="auto", compute_type=ARITHMETIC
            )
        except (ValueError, KeyError, TypeError, RuntimeError) as error:
            raise PretransError(f"this model is damaged: {error}", folder) from None

    def translate(self, lines: Sequence[str]) -> list[str]:
        """Return one line of translation for each of `lines`, which may have many sentences."""
        return [restored.text for restored in self.translate_with_faults(lines)]

    def translate_with_faults(self, lines: Sequence[str]) -> list[Restored]:
        """Like `translate`, with what the model did wrong with each line's slots."""
        cut = [clauses(one_line(line), self._longest, self._linked) for line in lines]
        prepared = self.recipe.prepare_lines([sentence for each in cut for sentence in each])
        found = self._best(prepared, self._beam)
        again = [n for n, (_, slots) in enumerate(prepared) if lost_much(found[n], slots)]
        wider = self._best([prepared[n] for n in again], self._beam * WIDER)
        for n, text in zip(again, wider, strict=True):
            found[n] = best_candidate([found[n], text], prepared[n][1])
        restored = map(restore, found, (slots for _, slots in prepared))
        return joined(restored, map(len, cut))

    def _best(self, prepared: list[tuple[str, list[Slot]]], beam: int) -> list[str]:
        pieces = [self._source.encode(text, out_type=str)[:MAX_PIECES] for text, _ in prepared]
        found = [""] * len(pieces)
        for group in groups_within([len(each) for each in pieces], PIECES_AT_ONCE):
            results = self._network.translate_batch(
                [pieces[n] for n in group],
                beam_size=beam,
                patience=PATIENCE,
                num_hypotheses=beam,
                length_penalty=min(self._penalty, MOST_PENALTY),
                max_input_length=0,
                max_decoding_length=min(MAX_PIECES, LENGTH_RATIO * len(pieces[group[-1]]) + 5),
                disable_unk=True,
            )
            for n, result in zip(group, results, strict=True):
                most = LENGTH_RATIO * len(pieces[n]) + 5
                candidates = [one_line(self._target.decode(h[:most])) for h in result.hypotheses]
                found[n] = best_candidate(candidates or [""], prepared[n][1])
        return found
