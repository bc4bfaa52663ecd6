"""Romanises the readings of names, and finds romanised names in English text."""

import re
import unicodedata

from lexicons.build import romaji

_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_ENDS_IN_O = "オコゴソゾトドノホボポモヨロヲョ"
_ENDS_IN_U = "ウクグスズツヅヌフブプムユルュ"
_LONG_VOWEL = re.compile(f"([{_ENDS_IN_O}])[オウ]|([{_ENDS_IN_U}])ウ")
# A vowel that starts one of these kanji lengthens nothing: 井上 is Inoue, but 佐藤 is Sato.
_OWN_VOWEL = {
    "上": "うえ", "植": "うえ", "内": "うち", "打": "うち", "浦": "うら", "氏": "うじ",
    "牛": "うし", "海": "うみ", "梅": "うめ", "歌": "うた", "馬": "うま", "臼": "うす",
    "岡": "おか", "丘": "おか", "沖": "おき", "興": "おき", "奥": "おく", "音": "おと",
    "臣": "おみ", "大": "おお", "王": "おう", "折": "おり", "織": "おり", "親": "おや",
}  # fmt: skip
_FINAL_O = "尾男雄夫生郎緒"


def romanise(term: str, reading: str) -> str | None:
    """Return a name in modified Hepburn without macrons, or None if it is no Japanese name."""
    for kanji in term[1:]:
        if start := _OWN_VOWEL.get(kanji):
            reading = re.sub(f"(?<=[^|ん]){start}", f"|{start}", reading)
    if term[-1] in _FINAL_O:
        reading = re.sub("(?<=[^ん])お$", "|お", reading)
    kana = reading.replace("を", "お").translate(_TO_KATAKANA)
    pronounced = _LONG_VOWEL.sub(r"\1\2ー", kana)
    return romaji.romanise(kana.replace("|", ""), pronounced.replace("|", ""))


def loosely(text: str) -> str:
    """Return text without what romanisations differ in: case, long vowels, m for n."""
    text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    text = re.sub(r"o[ou]+", "o", text.replace("'", "")).replace("uu", "u")
    return re.sub(r"m(?=[bpm])", "n", text).replace("cch", "tch")


def spellings_in(sentence: str) -> set[str]:
    """Return each word of a sentence and each run of up to four, joined and spelt loosely."""
    words = re.findall(r"[a-z]+", loosely(sentence))
    found, runs = set(words), words
    for extra in (1, 2, 3):
        runs = list(map(str.__add__, runs, words[extra:]))
        found.update(runs)
    return found
