import pytest


@pytest.mark.parametrize(
    ("expression", "text", "output"),
    [
        ("n * 3", "0.1", "0.3"),
        ("n / 3 * 3", "1", "1 !"),
        ("n / 3", "1", "1/3"),
        ("n / 8", "-1", "-0.125"),
        ("n * 10000", "1.13", "11300"),
        ("n + 1", "9007199254740992", "9007199254740993"),
        ("decimal(n, ',')", "3.50", "3,50"),
        ("decimal(n * 1, ',')", "3.50", "3,5"),
        ("grouped(n, ' ', ',')", "1234567.891", "1 234 567,891"),
        ("pad(n, 2)", "7", "07"),
        ("n % 12", "15", "3"),
        ("2 + n * 3 - -1", "2", "9"),
        ("names[n] or n", "2", "two"),
        ("names[n] or n + 1", "3", "4"),
        ("n > 5 and 'big' or 'small'", "6", "big"),
        ("not n = 6 and 'other' or 'six'", "6", "six"),
        ("capital(names[n])", "2", "Two"),
        ("join(upper(names[n]), length(n.text))", "02", "TWO2"),
        ("is-date(1900, 2, n) and 'yes' or 'no'", "29", "no"),
        ("is-date(2000, 2, n) and 'yes' or 'no'", "29", "yes"),
    ],
)
def test_expressions(word_pack, expression, text, output):
    pack = word_pack(f"""
        table names {{ 2 two }}
        pattern figure = f:("-"? [pos=number] ("." [pos=number])?) => number(f)
        rule show: n:figure -> "{{{expression}}} !"
    """)
    assert pack.apply(text, "C1").output.removesuffix(" !") == output.removesuffix(" !")


@pytest.mark.parametrize(
    "expression", ["1 / (n - 3)", "names[n]", "names[2] + n", "only-if(n, n > 3)"]
)
def test_a_span_without_a_value_stays_and_is_locked(word_pack, expression):
    pack = word_pack(f"""
        table names {{ 2 two }}
        rule show: n:[pos=number] -> "={{{expression}}}"
        level C2
        rule later: Any -> "later"
    """)
    assert pack.apply("3 x", "C2").output == "3 later"


def test_a_capture_spells_out_the_values_of_its_parts(word_pack):
    pack = word_pack("""
        table digit { a 1, b 2 }
        rule spell: n:(@digit (("," => "") @digit)+) -> "{n * 2} {n.text}"
    """)
    assert pack.apply("a,b,a", "C1").output == "242 a,b,a"


def test_a_named_pattern_takes_at_least_one_token(word_pack):
    pack = word_pack("""
        pattern either = a:"a"? b:"b"? => "E"
        rule both: e:either "c" -> "{e}C"
    """)
    assert pack.apply("c , b c", "C1").output == "c , EC"


def test_marks_carry_values_that_later_passes_test(word_pack):
    pack = word_pack("""
        pass read
        mark Num: n:[pos=number] "k" => n * 1000 | n:[pos=number] => number(n)
        pass write
        rule large: n:[Num value=1000..] -> "<{n}>"
    """)
    assert pack.apply("2 k 30 4000", "C1").output == "<2000> 30 <4000>"
    assert pack.apply("0k", "C1", format="tokens").output == "0 k"
