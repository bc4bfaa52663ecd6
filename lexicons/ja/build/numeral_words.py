"""Chooses the words and names in which MeCab sees a numeral that counts nothing.

What is a counter is read from the rules, so the two cannot disagree.
"""

import re
from collections.abc import Iterator, Mapping

from lexicons.ja.build.dictionaries import Entry

import pretrans

NUMERAL = "[〇一二三四五六七八九十百千万億兆京零壱弐参拾廿萬]"
NUMBER = f"(?:(?![一二三四五六七八九]{{2}}){NUMERAL})+"  # 四六 is two digits, and no number
JAPANESE = re.compile(r"[一-鿿々〇ぁ-ゖァ-ヺー・]+")
# A gloss with a number in it shows that the numeral means what it says: 千円札, "1000-yen bill".
COUNTS = re.compile(
    r"\d|\b(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty"
    r"|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|[mb]illion|first|second|third"
    r"|fourth|fifth|sixth|eighth|ninth|\w+enth|twelfth|\w+ieth)\b",
    re.IGNORECASE,
)
IDIOM = re.compile(r"\((yoji|id|proverb)\)")
NOTES = re.compile(r"\([^)]*\)|EntL\w+")


def plain_quantities(pack: pretrans.Pack) -> re.Pattern[str]:
    """Numerals with a counter, dates, times, fractions and approximations: the rules' own work."""
    tables = pack.program.tables
    counters = [*tables["unit"], *tables["plain-counter"], *tables["counting-noun"], *"つ度点代"]
    counter = f"({'|'.join(map(re.escape, counters))})"
    return re.compile(
        f"(第|約|金|午前|午後|地上|地下)?({NUMERAL}+[年月時])*{NUMBER}{counter}"
        "(目|間|前|後|分|中|半|生|代|以上|以下|制|建て|ぶり|おき|ごと|[ぁ-ゖ])?"
        f"|第?{NUMERAL}+({counter}|[ぁ-ゖ]{{0,2}})|{NUMBER}分の{NUMBER}"
        f"|.*[数何幾][十百千万億].*|{NUMERAL}+[数何幾余].*"
    )


def is_fixed(term: str, gloss: str, pack: pretrans.Pack) -> bool:
    """Whether MeCab finds a numeral in the term, and the gloss shows that it counts nothing."""
    for text in (term, f"その{term}は", f"{term}を見た", f"私が{term}だ"):
        tags = [token.word.pos for token in pack.tokens(text) if token.text in term]
        if "名詞-数詞" not in tags:
            continue
        numerals = re.findall(f"{NUMERAL}+", term)
        rest = [tag for tag in tags if tag != "名詞-数詞"]
        if len(numerals) > 1 or not re.fullmatch(NUMBER, numerals[0]):
            return True
        counts = term.startswith(numerals[0]) and bool(rest) and "助数詞" in rest[0]
        if counts and len(rest) == 1:
            return False
        if IDIOM.search(gloss):
            return True
        return not (term.endswith(numerals[0]) or (counts and COUNTS.search(NOTES.sub("", gloss))))
    return False


def numeral_words(
    dictionaries: Mapping[str, Mapping[str, list[Entry]]],
) -> Iterator[tuple[str, str]]:
    """Yield each term with the name of its dictionary, which is "edict" or "enamdict"."""
    pack = pretrans.load("ja-fr", without="fixed-word")
    plain, found = plain_quantities(pack), set()
    for origin, entries in dictionaries.items():
        for term, senses in entries.items():
            if len(term) < 2 or not re.search(NUMERAL, term) or not JAPANESE.fullmatch(term):
                continue
            if term in found or plain.fullmatch(term):
                continue
            if not any(is_fixed(term, entry.text, pack) for entry in senses):
                continue
            # A word may also be translated later; a name is listed only if it would be harmed.
            if origin == "edict" or pack.apply(f"{term}を見た", "C1").edits:
                found.add(term)
                yield term, origin
