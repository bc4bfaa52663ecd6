"""Inline tags: rules read a line without them, and then they go back among its tokens."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable

from pretrans.analysers.word import Word
from pretrans.engine.tokens import Token
from pretrans.files.markup import split_tags

PlacedTags = list[tuple[int, str]]  # each tag with its offset in the line without tags


def through_tags(
    lines: list[str], run: Callable[[list[str]], list[list[list[Token]]]]
) -> list[list[list[Token]]]:
    """Return `run(lines)`, but with `run` reading each line without its tags.

    It gives the tokens of each line for each of several levels.
    """
    # A subclass of str carries an analysis of the text as it is.
    marked = {n: split_tags(t) for n, t in enumerate(lines) if "<" in t and type(t) is str}
    plain = list(lines)
    for index, (text, _) in marked.items():
        plain[index] = text
    results = run(plain)
    for index, (text, tags) in marked.items():
        for tokens in results if tags else ():
            tokens[index] = with_tags(tokens[index], tags, text)
    return results


def with_tags(tokens: list[Token], tags: PlacedTags, plain: str) -> list[Token]:
    """Return the tokens of the line `plain` with a token for each of its tags.

    A rewrite with a tag inside its span is undone, since the tag would have no place in it.
    """
    waiting, result, at = deque(tags), [], 0
    for token in _without_crossing_rewrites(tokens, [offset for offset, _ in tags]):
        body, end = at + token.gap, at + len(token.raw)
        while waiting and waiting[0][0] < end:
            offset, tag = waiting.popleft()
            if offset > body:  # it cuts the word in two
                result.append(_respelt(token, plain[at:offset], body - at, plain[body:offset]))
                at = body = offset
                token = _respelt(token, "", 0, "")
            result.append(_tag(token, plain[at:offset], tag))
            at = offset
        if end - at != len(token.raw):
            rest = None if token.raw else plain[body:end]
            token = _respelt(token, plain[at:end], body - at, rest)
        result.append(token)
        at = end
    for offset, tag in waiting:
        result.append(_tag(tokens[-1] if tokens else None, plain[at:offset], tag))
        at = offset
    return result


def _without_crossing_rewrites(tokens: list[Token], cuts: list[int]) -> list[Token]:
    result, at = tokens[:], 0
    for index, token in enumerate(tokens):
        if token.rewrite:
            span = tokens[index : index + token.rewrite.tokens]
            end = at + sum(len(member.raw) for member in span)
            if bisect_right(cuts, at + token.gap) < bisect_left(cuts, end):
                for place, member in enumerate(span, index):
                    result[place] = undone = member.copy()
                    undone.rewrite, undone.out = None, member.shown
                undone.out += " "  # the next token may count on the rewrite's closing space
        at += len(token.raw)
    return result


def _respelt(token: Token, raw: str, gap: int, text: str | None) -> Token:
    """A copy with another `raw`, which prints as `text` if that is given."""
    new = token.copy()
    new.set_raw(raw, gap)
    if text is not None:
        new.text = new.key = text
        new.shown = new.out = " " + text
    return new


def _tag(like: Token | None, blanks: str, tag: str) -> Token:
    token = Token() if like is None else like.copy()
    token.set_raw(blanks + tag, len(blanks))
    token.text = token.key = tag
    token.shown = token.out = f" {tag} "
    token.word, token.mark, token.value, token.rewrite = Word("tag", tag), None, None, None
    token.phrase, token.events = None, []
    return token
