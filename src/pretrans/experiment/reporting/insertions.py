"""How much of what the rules put into a source comes out in its translation."""

import json
from collections import Counter
from collections.abc import Sequence

from pretrans.experiment.text.pretranslation import CutText, HeldOutText
from pretrans.files.lines import read_lines
from pretrans.slots.restoring import Restored
from pretrans.slots.slots_file import read_slots
from pretrans.slots.symbols import IN_SIGHT
from pretrans.slots.target import TargetLine, keys_of, numbers

# The name of each measure in a run's record, and in the report.
MEASURES = {
    "seen_terms": "% terms seen in training",
    "unseen_terms": "% terms unseen",
    "numbers": "% numbers",
    "dropped_slots": "% slots dropped",
    "doubled_slots": "% doubled",
    "invented_slots": "% invented",
}
EXPLANATION = (
    "A term is a word that a rule wrote into the source, and it is seen if the training targets"
    " have it. The numbers are those in both the pretranslated source and the reference. Slots are"
    " counted in the chosen translation, before any repair."
)


def count_insertions(
    text: HeldOutText, cut: CutText, translations: Sequence[Restored], seen: set[str]
) -> dict[str, tuple[int, int]]:
    """Return each of the MEASURES as (how many, out of how many).

    `seen` has the words of the training targets, as `keys_of` gives them.
    """
    found, total = Counter[str](), Counter[str]()
    columns = read_lines(text.inserted), read_lines(text.reference)
    for translation, record, reference in zip(translations, *columns, strict=True):
        inserted, written = json.loads(record), TargetLine(translation.text)
        for term in set(inserted["terms"]):
            measure = "seen_terms" if seen.issuperset(keys_of(term)) else "unseen_terms"
            total[measure] += 1
            found[measure] += written.has(term)
        wanted = set(inserted["numbers"]).intersection(numbers(reference))
        total["numbers"] += len(wanted)
        found["numbers"] += len(wanted.intersection(numbers(translation.text)))
        found.update(f"{fault.kind}_slots" for fault in translation.faults)
    slots = sum(slot.symbol != IN_SIGHT for line in read_slots(cut.slots) for slot in line)
    total.update({name: slots for name in MEASURES if name.endswith("_slots")})
    return {name: (found[name], total[name]) for name in MEASURES}
