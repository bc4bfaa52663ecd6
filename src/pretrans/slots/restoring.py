"""Putting the hidden words back into a translation, and mending what the model did to the slots."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, NamedTuple

import regex

from pretrans.slots.respelling import plain
from pretrans.slots.symbols import (
    CAPITAL,
    ENDING,
    IN_SIGHT,
    KIND_OF,
    RESERVED,
    SIGNS,
    Slot,
    with_sign,
)
from pretrans.slots.target import UNSPACED, TargetLine

# A tokenised translation has a space before the sign. The letters are an ending, as in 🅰s.
SLOT = regex.compile(
    rf"(?P<symbol>{RESERVED.pattern})(?P<sign> ?[{SIGNS}]+)?(?P<ending>{ENDING.pattern})?"
)
SENTENCE_END = regex.compile(r"(?r)\s*\p{Terminal_Punctuation}*\s*$")
NO_WORD = regex.compile(r"\W*")
SPACE_IN_UNSPACED_TEXT = regex.compile(rf"(?<=[。！？，、；]) (?=[{UNSPACED}])")
WIDER = 5  # times the beam, for a second try at a sentence that `lost_much`


class SlotFault(NamedTuple):
    """Something that the model did wrong with a slot."""

    kind: Literal["dropped", "doubled", "invented"]
    text: str
    """What the slot hides, or the symbol itself if it was invented."""
    repaired: bool


class Restored(NamedTuple):
    """A finished translation, and the faults that were met in it."""

    text: str
    faults: list[SlotFault]


def best_candidate(candidates: Sequence[str], slots: Sequence[Slot]) -> str:
    """Return the translation that treats the slots best; of equals, the earliest.

    Keeping the user's glossary terms comes before all else, and keeping numbers next. Of those
    that treat the hidden words equally well, the one with the most IN_SIGHT words wins.
    """
    if len(candidates) == 1:
        return candidates[0]
    in_sight = [slot.text for slot in slots if slot.symbol == IN_SIGHT]

    def cost(candidate: str) -> tuple[int, int, int]:
        written = Counter(symbol for symbol in RESERVED.findall(candidate) if symbol in KIND_OF)
        dropped = [slot for slot in slots if slot.symbol in KIND_OF and not written[slot.symbol]]
        surplus = written - Counter({slot.symbol: slot.times for slot in slots})
        numbers = sum(KIND_OF[slot.symbol] == "numbers" for slot in dropped)
        return sum(slot.glossary for slot in dropped), numbers, len(dropped) + surplus.total()

    def missing_words(candidate: str) -> int:
        return len(in_sight) - sum(map(TargetLine(candidate).has, in_sight)) if in_sight else 0

    return min(candidates, key=lambda candidate: (cost(candidate), missing_words(candidate)))


def lost_much(translation: str, slots: Sequence[Slot]) -> bool:
    """Return whether `translation` lacks a number or a glossary term."""
    precious = (s for s in slots if s.glossary or KIND_OF.get(s.symbol) == "numbers")
    return any(slot.symbol not in translation for slot in precious)


def restore(translation: str, slots: Sequence[Slot]) -> Restored:
    """Return `translation` with each slot replaced by its text, and no stray symbol left.

    An invented or doubled slot becomes a dropped one of the same kind, if there is one. Otherwise
    an invented slot is removed, and so is a slot that directly repeats itself. A glossary term
    that is still missing is added in brackets at the end of the sentence.
    """
    by_symbol = {slot.symbol: slot for slot in slots}
    translation = plain(translation, by_symbol)
    dropped = [slot for slot in slots if slot.symbol not in translation]
    faults: list[SlotFault] = []
    written = Counter[str]()
    pieces: list[str] = []
    at, previous = 0, None
    for match in SLOT.finditer(translation):
        before, at = translation[at : match.start()], match.end()
        slot = by_symbol.get(match["symbol"])
        written[match["symbol"]] += 1
        if match["symbol"] in KIND_OF and (not slot or written[slot.symbol] > slot.times):
            spare = next((s for s in dropped if KIND_OF.get(s.symbol) == KIND_OF[match[1]]), None)
            stutters = slot is not None and slot is previous and bool(NO_WORD.fullmatch(before))
            if slot:
                faults.append(SlotFault("doubled", slot.text, bool(spare) or stutters))
            else:
                faults.append(SlotFault("invented", match["symbol"], True))
            if spare:
                dropped.remove(slot := spare)
                faults.append(SlotFault("dropped", spare.text, True))
            elif stutters:
                continue
        previous = slot
        if slot:
            pieces += before, _filled(match, slot, by_symbol)
        else:  # the symbol goes, and one of the spaces beside it
            pieces.append(before.removesuffix(" "))
    text = "".join(pieces) + translation[at:]
    if not translation.startswith(" "):
        text = text.lstrip(" ")
    faults += [SlotFault("dropped", slot.text, slot.glossary) for slot in dropped]
    if terms := [slot.text for slot in dropped if slot.glossary]:
        end = next(SENTENCE_END.finditer(text)).start()
        text = f"{text[:end]} ({', '.join(terms)}){text[end:]}".lstrip(" ")
    return Restored(text, faults)


def joined(parts: Iterable[Restored], counts: Iterable[int]) -> list[Restored]:
    """Join translated clauses back into lines. `counts` says how many clauses each line has."""
    remaining, lines = iter(parts), []
    for count in counts:
        own = list(islice(remaining, count))
        text = SPACE_IN_UNSPACED_TEXT.sub("", " ".join(part.text for part in own if part.text))
        lines.append(Restored(text, [fault for part in own for fault in part.faults]))
    return lines


def _filled(match: regex.Match[str], slot: Slot, by_symbol: dict[str, Slot]) -> str:
    signs, ending = match["sign"] or "", match["ending"] or ""
    if signs and signs[-1] in by_symbol:  # the source had this character, so it is only text
        return slot.text + signs + ending
    sign = signs[-1:]
    if slot.glossary and not (sign == CAPITAL and match.start() == 0 and slot.text.islower()):
        sign = ""
    return with_sign(slot.text, sign) + (ending and _fitting_ending(slot, ending))


def _fitting_ending(slot: Slot, ending: str) -> str:
    """The model cannot see the word, so it may write -d for `search`, or -ed for `produce`."""
    if KIND_OF.get(slot.symbol) != "words":  # these letters are a word of their own, as in ❶km
        return ending
    possible = slot.endings.split()
    if ending in possible:
        return ending
    return next((e for e in possible if e.endswith(ending) or ending.endswith(e)), "")
