"""Any integer or date, in any notation, reads back exactly."""

import datetime

from hypothesis import given, settings
from hypothesis import strategies as st

KANJI = str.maketrans("0123456789", "〇一二三四五六七八九")
DAIJI = str.maketrans("一二三五十万", "壱弐参伍拾萬")
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
MONTHS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
ERAS = {
    "明治": datetime.date(1868, 1, 1),
    "大正": datetime.date(1912, 7, 30),
    "昭和": datetime.date(1926, 12, 25),
    "平成": datetime.date(1989, 1, 8),
    "令和": datetime.date(2019, 5, 1),
}


def with_units(group, ones=""):
    """2千3百4十5, with a 1 written only before the units in `ones`."""
    digits = zip(f"{group:04}", ["千", "百", "十", ""], strict=True)
    return "".join(
        (d if d != "1" or unit in ["", *ones] else "") + unit for d, unit in digits if d != "0"
    )


def by_myriads(number, write):
    units = enumerate(["", "万", "億", "兆", "京", "垓"])
    groups = [(number // 10_000**power % 10_000, unit) for power, unit in units]
    return "".join(write(group) + unit for group, unit in reversed(groups) if group)


def kanji(number, ones=""):
    return by_myriads(number, lambda group: with_units(group, ones)).translate(KANJI)


def by_place(number):
    """Two digits may be an approximation (二三), so they take a unit."""
    return str(number).translate(KANJI) if number > 99 else kanji(number)


NOTATIONS = [
    str,
    "{:,}".format,
    lambda n: f"{n:,}".translate(WIDE),
    kanji,
    lambda n: kanji(n, ones="千"),
    lambda n: kanji(n).translate(DAIJI),
    by_place,
    lambda n: by_myriads(n, by_place),
    lambda n: by_myriads(n, str),
    lambda n: by_myriads(n, "{:,}".format),
    lambda n: by_myriads(n, str).translate(WIDE),
    lambda n: by_myriads(n, with_units),
]
integers = (
    st.integers(1, 10_000)
    | st.integers(1, 10**24 - 1)
    | st.builds(lambda head, zeros: head * 10**zeros, st.integers(1, 999), st.integers(1, 21))
)


@settings(max_examples=1000)
@given(
    integers,
    st.sampled_from(NOTATIONS),
    st.sampled_from(["", "合計は", "約", "昨日、", "全部で"]),
    st.sampled_from(["円だ。", "個を超えた", "ドルの", "キロです", "件に達した。", "年間続いた"]),
)
def test_an_integer_reads_back(ja_fr, number, write, before, after):
    assert ja_fr.apply(before + write(number) + after, "C1").output == f"{before}{number}{after}"


@settings(max_examples=600)
@given(
    st.dates(datetime.date(1873, 1, 1), datetime.date(2099, 12, 31)),
    st.sampled_from(
        [
            str,
            "{:02}".format,
            " {} ".format,
            lambda n: str(n).translate(WIDE),
            lambda n: str(n).translate(KANJI),
            kanji,
        ]
    ),
    st.booleans(),
    st.sampled_from(["", "期限は", "去る"]),
    st.sampled_from(["に生まれた", "です。", "付で", "中に", "現在", "朝、", "、東京で"]),
)
def test_a_date_reads_back(ja_fr, date, write, in_era, before, after):
    year = write(date.year).lstrip()
    if in_era:
        era, start = [(name, start) for name, start in ERAS.items() if start <= date][-1]
        year = era + ("元" if date.year == start.year else write(date.year - start.year + 1))
    text = f"{before}{year}年{write(date.month)}月{write(date.day)}日{after}"
    french = f"{'1er' if date.day == 1 else date.day} {MONTHS.split()[date.month - 1]} {date.year}"
    assert ja_fr.apply(text, "C1").output == before + french + after
