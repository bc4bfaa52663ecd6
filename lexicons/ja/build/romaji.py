"""Romanises the readings of names, and finds romanised names in English text."""

import re
import unicodedata

_ROWS = {
    "": "あいうえお", "k": "かきくけこ", "g": "がぎぐげご", "s": "さしすせそ", "z": "ざじずぜぞ",
    "t": "たちつてと", "d": "だぢづでど", "n": "なにぬねの", "h": "はひふへほ", "b": "ばびぶべぼ",
    "p": "ぱぴぷぺぽ", "m": "まみむめも", "r": "らりるれろ",
}  # fmt: skip
_KANA = str.maketrans({
    kana: consonant + vowel
    for consonant, row in _ROWS.items()
    for kana, vowel in zip(row, "aiueo", strict=True)
} | {
    "し": "shi", "じ": "ji", "ち": "chi", "ぢ": "ji", "つ": "tsu", "づ": "zu", "ふ": "fu",
    "や": "ya", "ゆ": "yu", "よ": "yo", "わ": "wa", "ゐ": "i", "ゑ": "e", "を": "o",
    "ゃ": "Ya", "ゅ": "Yu", "ょ": "Yo", "ん": "N", "っ": "Q", "ー": "",
})  # fmt: skip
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
    text = re.sub(r"(?<=sh|ch)iY|(?<=j)iY", "", reading.translate(_KANA)).replace("iY", "y")
    text = re.sub(r"Q(?=([kstpgzdbfhj]))", r"\1", text.replace("Qch", "tch"))
    text = re.sub(r"N(?=[aiueoy])", "n'", text).replace("N", "n")
    text = re.sub(r"o[ou]", "o", text).replace("uu", "u").replace("|", "")
    return text.capitalize() if re.fullmatch(r"[a-z']+", text) else None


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
