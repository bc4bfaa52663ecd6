"""The marks by which termbases and tables say that a term is forbidden, or is to be kept."""

import re
from functools import lru_cache

FORBIDDEN, KEEP, PREFERRED = "forbidden", "keep", "preferred"

DO_NOT = r"(?:do ?not|don['’ ]?t|never)"
FORBIDDEN_WORDS = (
    r"forbidden|deprecated|superseded|obsol[eè]te|not ?recommended|rejected|banned|prohibited"
    rf"|blacklist(?:ed)?|blocked|avoid|{DO_NOT} ?use|not (?:allowed|approved)"
    r"|interdite?|déconseillée?|proscrite?|rejetée?|à éviter|ne pas utiliser"
    r"|(?:使用)?禁止|使用不可|非推奨"
)
KEEP_WORDS = (
    rf"dnt|{DO_NOT} ?translate|(?:non|not|un) ?translatable|no ?translate|keep as is"
    r"|ne pas traduire|翻訳不要|翻訳禁止|翻訳しない|訳さない"
)
TRANSLATE_WORDS = r"translate|translatable|translation (?:needed|required)|needs? translation"
YES = re.compile(r"true|yes|y|1|x|vrai|oui|はい|[✓✔☑✅○〇◯●×✕✗]\ufe0f?")
NO = re.compile(r"false|no|n|0|faux|non|いいえ")

# The name of a field that holds yes or no, and the mark that a yes gives.
FLAGS = {
    KEEP: re.compile(rf"\b(?:{KEEP_WORDS})\b|^keep$"),
    FORBIDDEN: re.compile(rf"\b(?:{FORBIDDEN_WORDS})\b"),
    PREFERRED: re.compile(r"\bpreferred\b"),
}
TRANSLATE_FLAG = re.compile(rf"(?:x |is )?(?:{TRANSLATE_WORDS})")  # a no gives KEEP
STATUS_FIELD = re.compile(
    r"status|statut|authori[sz]ation|usage|term ?type|flags?\b|ステータス|状態"
)
NOTE_FIELD = re.compile(r"note|comment|remar[kq]|instruction|description|備考|注|メモ|コメント")
STATUSES = {
    KEEP: re.compile(rf"{KEEP_WORDS}|read only"),
    FORBIDDEN: re.compile(FORBIDDEN_WORDS),
    PREFERRED: re.compile("preferred"),
}
# A note is a mark only if it says nothing else: "Do not use 'dico'" forbids another word.
NOTES = {KEEP: re.compile(KEEP_WORDS), FORBIDDEN: re.compile(FORBIDDEN_WORDS)}
KEEP_IN_WORDS = re.compile(rf"[\[(<（]?(?:{KEEP_WORDS})[.。]?[\])>）]?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    """Return the words of a name or a value in lower case: `do not use` for doNotUse."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text[:200])
    return " ".join(re.sub(r"[-_:.!?。()\[\]]", " ", spaced.lower()).split())


def is_flag(field: str) -> bool:
    """Return whether a heading, such as "Do not translate", asks for a yes or a no."""
    name = _plain(field)
    return bool(TRANSLATE_FLAG.fullmatch(name)) or any(f.search(name) for f in FLAGS.values())


@lru_cache(maxsize=4096)
def may_hold_marks(field: str) -> bool:
    """Return whether `mark_of` can find a mark in this field. An unnamed one may be a note."""
    name = _plain(field)
    return not name or is_flag(field) or bool(STATUS_FIELD.search(name) or NOTE_FIELD.search(name))


def mark_of(field: str, value: str) -> str | None:
    """Return FORBIDDEN, KEEP or PREFERRED if `value` in the field named `field` says so."""
    if not (value and may_hold_marks(field)):
        return None
    name, said = _plain(field), _plain(value)
    if TRANSLATE_FLAG.fullmatch(name) and NO.fullmatch(said):
        return KEEP
    if YES.fullmatch(said):
        return next((mark for mark, flag in FLAGS.items() if flag.search(name)), None)
    if STATUS_FIELD.search(name):
        parts = [part.strip() for part in re.split("[,;]", said)]
        return next((m for m, words in STATUSES.items() if any(map(words.match, parts))), None)
    return next((mark for mark, words in NOTES.items() if words.fullmatch(said)), None)
