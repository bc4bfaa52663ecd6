"""Rules that move the boundaries of tokens: mark, join, keep whole and split."""

import regex

from pretrans.analysers.normalise import fold
from pretrans.analysers.word import Word
from pretrans.engine.tokens import Token, events_of, spell
from pretrans.engine.vocabulary import TokenMaker
from pretrans.program.model import Rule
from pretrans.program.values import NoValue, Value

CHARACTER = regex.compile(r"\X")


def merge(tokens: list[Token], rule: Rule, value: Value, vocabulary: TokenMaker) -> Token:
    """The one token that a mark, a join or a `keep whole` makes of a span."""
    text, raw = spell(tokens), "".join([token.raw for token in tokens])
    word = _joined_word(tokens) if rule.verb == "join" and not rule.mark else plain_word(text)
    merged = vocabulary.make(raw, tokens[0].gap, text, word, rule.mark, value)
    merged.events = events_of(tokens)
    if rule.verb == "mark":
        merged.open = tokens[-1].open
        merged.shown = merged.out = "".join([token.shown for token in tokens])
    else:
        pieces = [" " * (token.gap > 0) + token.raw[token.gap :] for token in tokens]
        merged.shown = merged.out = " " + "".join(pieces).removeprefix(" ") + " " * tokens[-1].open
    return merged


def plain_word(text: str) -> Word:
    """A word of which nothing is known but its text."""
    return Word(lemma=text, base=text)


def _joined_word(tokens: list[Token]) -> Word:
    """The last token's tags, with the spellings and the sounds of all."""
    words, last, before = [token.word for token in tokens], tokens[-1].word, spell(tokens[:-1])
    sounds = "".join([word.get("pronunciation") for word in words])
    return last._replace(
        lemma=before + last.lemma,
        base=spell(tokens).removesuffix(tokens[-1].text) + last.base,
        reading="".join([word.reading for word in words]),
        kana="".join([word.kana for word in words]),
        features=_with_pronunciation(last, sounds),
    )


def _with_pronunciation(word: Word, sounds: str) -> tuple[tuple[str, str], ...]:
    return tuple([(n, sounds if n == "pronunciation" else value) for n, value in word.features])


def split(tokens: list[Token], spelling: str | None, vocabulary: TokenMaker) -> list[Token]:
    """The pieces of a span. Without a spelling, characters that still print as one token."""
    cuts, at = set(), 0
    for word in (spelling or "").split():
        cuts.add(at := at + len(fold(word)))
    if spelling and fold(spelling).replace(" ", "") != spell(tokens).replace(" ", ""):
        raise NoValue(f"'{spelling}' does not spell the words that it splits")
    pieces, at = [], 0
    for token in tokens:
        raws, gap = [token.raw[: token.gap]], token.gap
        for character in CHARACTER.findall(token.raw, pos=gap):
            # A blank inside a joined token has no size, and goes with the character before.
            if size := len(fold(character)):
                if len(raws[-1]) > gap * (len(raws) == 1) and (not spelling or at in cuts):
                    raws.append("")
                at += size
            raws[-1] += character
        if len(raws) == 1:
            pieces.append(token.copy())
            continue
        for index, raw in enumerate(raws):
            piece = vocabulary.make(raw, gap, fold(raw), _piece_of(token.word, fold(raw)))
            if not spelling and (index or not token.shown.startswith(" ")):
                piece.shown = piece.out = raw
            piece.open = not spelling and (token.open or index < len(raws) - 1)
            if not index:
                piece.events = token.events
            pieces.append(piece)
            gap = 0
    return pieces


def _piece_of(word: Word, text: str) -> Word:
    features = _with_pronunciation(word, "")
    return word._replace(lemma=text, base=text, reading="", kana="", features=features)
