"""Modified Hepburn without macrons, as French and English newspapers write it."""

import regex

_ROWS = {
    "": "アイウエオ", "k": "カキクケコ", "g": "ガギグゲゴ", "s": "サシスセソ", "z": "ザジズゼゾ",
    "t": "タチツテト", "d": "ダヂヅデド", "n": "ナニヌネノ", "h": "ハヒフヘホ", "b": "バビブベボ",
    "p": "パピプペポ", "m": "マミムメモ", "r": "ラリルレロ",
}  # fmt: skip
_KANA = {
    kana: consonant + vowel
    for consonant, row in _ROWS.items()
    for kana, vowel in zip(row, "aiueo", strict=True)
} | {
    "シ": "shi", "ジ": "ji", "チ": "chi", "ヂ": "ji", "ツ": "tsu", "ヅ": "zu", "フ": "fu",
    "ヤ": "ya", "ユ": "yu", "ヨ": "yo", "ワ": "wa", "ヰ": "i", "ヱ": "e", "ヲ": "o",
    "ャ": "Ya", "ュ": "Yu", "ョ": "Yo", "ン": "N", "ッ": "Q", "ー": "",
}  # fmt: skip


def romanise(reading: str, pronunciation: str) -> str | None:
    """Romanise a katakana reading, or give None if it has sounds that Japanese names lack.

    Only the pronunciation tells a long vowel (サトウ, Sato) from two vowels (イノウエ, Inoue).
    """
    if len(reading) != len(pronunciation) or not set(reading) <= set(_KANA):
        return None
    text = "".join(
        "" if sound == "ー" and kana in "ウオ" else _KANA[kana]
        for kana, sound in zip(reading, pronunciation, strict=True)
    )
    text = regex.sub(r"(?<=sh|ch|j)iY", "", text).replace("iY", "y")
    text = regex.sub(r"Q(?=([kstpgzdbfhj]))", r"\1", text.replace("Qch", "tch"))
    text = regex.sub(r"N(?=[aiueoy])", "n'", text).replace("N", "n")
    return text.capitalize() if text.islower() else None
