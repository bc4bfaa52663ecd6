"""Languages: their tags, the names by which headings call them, and their scripts."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

NAMES = {
    "ar": "arabic arabe アラビア語",
    "de": "deu ger german allemand deutsch ドイツ語 独語",
    "en": "eng english anglais 英語 英訳 英文",
    "es": "spa spanish espagnol espanol スペイン語",
    "fr": "fra fre french francais francaise フランス語 仏語 仏訳 仏文",
    "it": "ita italian italien italiano イタリア語",
    "ja": "jp jpn jap japanese japonais japonaise 日本語 和文",
    "ko": "kor korean coreen 韓国語",
    "nl": "nld dutch neerlandais オランダ語",
    "pt": "por portuguese portugais portugues ポルトガル語",
    "ru": "rus russian russe ロシア語",
    "zh": "zho chinese chinois 中国語 中文",
}
# More codes that a pack's name may give. A heading is not taken for one unless the pack has it.
OTHER_CODES = (
    "af bg bn ca cs cy da el eo et eu fa fi ga gl gu he hi hr hu hy id ka kk km kn la lo lt lv mk"
    " ml mn mr ms mt nb ne nn pa pl ro si sk sl sq sr sv sw ta te th tl tr uk ur uz vi"
)
CODES = {name: code for code, names in NAMES.items() for name in (code, *names.split())}
# Kana and kanji, by which the terms are told from their translations where no header says.
JAPANESE = re.compile("[々ぁ-ゖァ-ヺ㐀-鿿豈-﫿ｦ-ﾝ\U00020000-\U0003134f]")

KANA, LETTER = "[ぁ-ゖァ-ヺｦ-ﾝ]", r"[^\W\d_]"
# The languages of NAMES that are not written in the Latin alphabet.
SCRIPTS = {
    "ar": "[\u0620-\u064a]",
    "ja": JAPANESE.pattern,
    "ko": "[가-힣]",
    "ru": "[\u0400-\u04ff]",
    "zh": JAPANESE.pattern,
}
PLAINLY = 80  # percent of a text's letters that must be in one language


class Languages(NamedTuple):
    """The languages that a pack translates from and into: plain codes, or None if not known."""

    source: str | None = None
    target: str | None = None

    @property
    def share_a_script(self) -> bool:
        """Whether these are two languages that their letters may not tell apart."""
        source, target = (code_of(language or "") for language in self)
        return "" != source != target != "" and SCRIPTS.get(source) == SCRIPTS.get(target)

    def source_among(self, codes: list[str]) -> str | None:
        """Return the source language if it is in `codes`; if unknown, Japanese or the first."""
        if self.source:
            return self.source if self.source in codes else None
        return "ja" if "ja" in codes else next(iter(codes), None)


UNKNOWN = Languages()


def code_of(tag: str) -> str:
    """Return the plain code of a tag or a name: `ja` for ja-JP, JPN or Japanese."""
    primary = re.split("[-_]", tag.strip().lower())[0]
    return CODES.get(primary, primary)


@lru_cache(maxsize=1024)
def full_tag(tag: str) -> str:
    """Return a tag in one spelling: `zh-cn` for zh_CN or ZHO-cn."""
    return "-".join([code_of(tag), *re.split("[-_]", tag.strip().lower())[1:]])


def matching_tags(wanted: str, tags: Iterable[str]) -> list[str]:
    """Return those `tags` that equal `wanted`, or else those that are wider or narrower than it.

    So `zh` finds `zh-CN`, and the reverse, but `zh-TW` does not find `zh-CN`.
    """
    goal = full_tag(wanted)
    spelt = [(tag, full_tag(tag)) for tag in tags]
    return [tag for tag, full in spelt if full == goal] or [
        tag for tag, full in spelt if full.startswith(f"{goal}-") or goal.startswith(f"{full}-")
    ]


def script_share(texts: Iterable[str], language: str | None) -> float | None:
    """Return the share of `texts` that are in the script of `language`.

    Texts without a letter are not counted. Returns None if that leaves none, or if the
    language's script is not known.
    """
    code = code_of(language or "")
    lettered = [text[:500] for text in texts if re.search(LETTER, text)]
    if code not in NAMES or not lettered:
        return None
    if code not in SCRIPTS:  # a sentence in another script may well quote a Latin word
        other = re.compile("|".join(SCRIPTS.values()))
        latin = [4 * len(other.findall(t)) < len(re.findall(LETTER, t)) for t in lettered]
        return sum(latin) / len(lettered)
    found = [text for text in lettered if re.search(SCRIPTS[code], text)]
    if code in ("ja", "zh"):  # the two share their characters, but only Japanese prose has kana
        prose = [text for text in found if len(JAPANESE.findall(text)) > 10]
        with_kana = sum(bool(re.search(KANA, text)) for text in prose)
        if len(prose) >= 3 and (2 * with_kana > len(prose) if code == "zh" else not with_kana):
            return 0.0
    return len(found) / len(lettered)


def reads_as(texts: Iterable[str], language: str | None) -> bool:
    """Return whether `texts`, taken together, are plainly in `language`, by their words.

    This tells apart languages that share a script, given a sentence or two.
    """
    import pycld2

    sample = " ".join(text[:500] for text in texts)
    words = re.findall(f"{LETTER}+", sample)  # CLD2 refuses control characters
    is_sure, _, [(_, code, percent, _), *_] = pycld2.detect(" ".join(words), isPlainText=True)
    return bool(is_sure and percent >= PLAINLY and code_of(code) == code_of(language or ""))


def named_languages(pack: str, rule_files: Iterable[str]) -> Languages:
    """Return the languages that a name such as ja-fr gives: the pack's, or one that it extends."""
    known = {*NAMES, *OTHER_CODES.split()}
    for name in (pack, *(Path(file).parent.name for file in rule_files)):
        source, target, *_ = *name.split("-"), ""
        if source in known and target in known:
            return Languages(source, target)
    return UNKNOWN
