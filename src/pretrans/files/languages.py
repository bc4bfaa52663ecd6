"""The languages of a pack, and the names by which a glossary's headings call them."""

import re
from collections.abc import Iterable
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
CODES = {name: code for code, names in NAMES.items() for name in (code, *names.split())}
# Kana and kanji, by which the terms are told from their translations where no header says.
JAPANESE = re.compile("[々ぁ-ゖァ-ヺ㐀-鿿豈-﫿ｦ-ﾝ\U00020000-\U0003134f]")


class Languages(NamedTuple):
    """Two-letter codes, or None where it is not known."""

    source: str | None = None
    target: str | None = None

    def source_among(self, codes: list[str]) -> str | None:
        """Where the pack does not say, Japanese if it is there, else the first."""
        if self.source:
            return self.source if self.source in codes else None
        return "ja" if "ja" in codes else next(iter(codes), None)


UNKNOWN = Languages()


def code_of(tag: str) -> str:
    """`ja` for ja-JP, JPN or Japanese."""
    primary = re.split("[-_]", tag.strip().lower())[0]
    return CODES.get(primary, primary)


def named_languages(pack: str, rule_files: Iterable[str]) -> Languages:
    for name in (pack, *(Path(file).parent.name for file in rule_files)):
        source, target, *_ = *name.split("-"), ""
        if source in NAMES and target in NAMES:
            return Languages(source, target)
    return UNKNOWN
