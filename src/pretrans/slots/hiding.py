"""Putting slots into a line to translate, and into both sides of a training pair."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from pretrans.slots.parts import Part
from pretrans.slots.policy import Policy
from pretrans.slots.respelling import respell
from pretrans.slots.symbols import (
    IN_SIGHT,
    RESERVED,
    SIGNS,
    SYMBOLS,
    Kind,
    Slot,
    kind_of_text,
    sign_for,
)
from pretrans.slots.target import TargetLine


def hide_line(parts: list[Part], policy: Policy) -> tuple[str, list[Slot]]:
    """Return a source line with all that `policy` hides in slots, and those slots.

    The list ends with the line's `policy.reliable_words` that were not hidden, marked IN_SIGHT.
    """
    line = "".join(part.text for part in parts)
    own = own_symbols(line)
    hidden = {n: policy.spelling(p) for n, p in enumerate(parts) if p.hideable and policy.hides(p)}
    terms = {hidden[number] for number in hidden if parts[number].glossary}
    symbols = _assign(hidden.values(), terms, policy, (slot.symbol for slot in own))
    times = Counter(hidden.values())
    slots = [
        Slot(symbol, text, times[text], text in terms, policy.endings_of(text))
        for text, symbol in symbols.items()
    ]
    slots += own
    in_sight = dict.fromkeys(p.spelling for p in parts if p.hideable and p.spelling not in symbols)
    slots += [Slot(IN_SIGHT, text) for text in in_sight if text in policy.reliable_words]
    return _written(parts, hidden, symbols, policy), slots


def own_symbols(line: str) -> list[Slot]:
    """Return a slot for each symbol or mark that is the line's own text, so that it survives."""
    return [
        Slot(symbol, symbol, times) for symbol, times in Counter(RESERVED.findall(line)).items()
    ]


def hide_pair(parts: list[Part], target: str, policy: Policy) -> tuple[str, str]:
    """Return a training pair with a slot on both sides for each hidden edit that the target has."""
    source, line = "".join(part.text for part in parts), TargetLine(target)
    practice, random = policy.settings.practice, Random(source)
    hidden = {
        number: part.spelling
        for number, part in enumerate(parts)
        if part.hideable and (policy.hides(part) or random.random() < practice)
    }
    places: dict[tuple[int, int], str] = {}
    covered = bytearray(len(target))
    for text in sorted(dict.fromkeys(hidden.values()), key=len, reverse=True):
        for start, end in line.find(text):
            if not any(covered[start:end]):
                covered[start:end] = b"\1" * (end - start)
                places[start, end] = text
    found = set(places.values())
    in_order = (text for text in hidden.values() if text in found)
    symbols = _assign(in_order, set(), policy, RESERVED.findall(source + target))
    pieces: list[str] = []
    at = 0
    for (start, end), text in sorted(places.items()):
        if text in symbols:
            pieces += target[at:start], symbols[text], sign_for(text, target[start:end])
            at = end
    source, target = _written(parts, hidden, symbols, policy), "".join(pieces) + target[at:]
    return source, respell(source, target) if policy.settings.respell else target


def _assign(
    texts: Iterable[str], terms: set[str], policy: Policy, in_use: Iterable[str]
) -> dict[str, str]:
    """Give each text a symbol, from the left, while there are symbols that the model has learnt.

    Glossary `terms` are served first, and take another kind's symbol if their own have run out.
    """
    taken = set(in_use)
    free = {
        kind: [symbol for symbol in symbols[: policy.trained_symbols[kind]] if symbol not in taken]
        for kind, symbols in SYMBOLS.items()
    }
    distinct = list(dict.fromkeys(texts))
    room = {kind: len(symbols) for kind, symbols in free.items()}
    kinds: dict[str, Kind] = {}
    for text in sorted(distinct, key=lambda text: text not in terms):
        choices = [kind_of_text(text), *(reversed(SYMBOLS) if text in terms else ())]
        if kind := next((kind for kind in choices if room[kind]), None):
            kinds[text] = kind
            room[kind] -= 1
    return {text: free[kinds[text]].pop(0) for text in distinct if text in kinds}


def _written(
    parts: list[Part], hidden: dict[int, str], symbols: dict[str, str], policy: Policy
) -> str:
    texts = [part.text for part in parts]
    taken = set(RESERVED.findall("".join(texts)))
    for number, text in hidden.items():
        if text in symbols:
            followed_by_sign = number + 1 < len(texts) and texts[number + 1][0] in SIGNS
            texts[number] = symbols[text] + " " * followed_by_sign
        starts_a_token = number == 0 or texts[number - 1].endswith(" ")
        if starts_a_token and (label := policy.label_of(parts[number])) not in taken:
            texts[number] = f"{label} {texts[number]}"
    return " ".join(filter(None, "".join(texts).split(" ")))
