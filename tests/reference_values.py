"""The meaning of the expressions that write the target, written as plainly as possible.

An expression is a tuple whose first item is its kind. What a text is searched for is a text
expression, ("regex", pattern) or ("table", rows). None is an absent value.
"""

import re

ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]


class NoResult(Exception):
    pass


def shown(value):
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def is_true(value):
    return value is not None and value is not False


def roman(number):
    if not 1 <= number <= 3999:
        raise NoResult
    digits = zip(f"{number:04}", ["M??", "CDM", "XLC", "IVX"], strict=True)
    return "".join(ONES[int(d)].translate(str.maketrans("IVX", signs)) for d, signs in digits)


def from_the_left(text, rows, strict):
    """The text with the longest key at each place replaced by its value."""
    if not text:
        return ""
    if key := max((key for key in rows if text.startswith(key)), key=len, default=None):
        return rows[key] + from_the_left(text[len(key) :], rows, strict)
    if strict and text[0] != " ":
        raise NoResult
    return text[0] + from_the_left(text[1:], rows, strict)


def search(kind, text, sought, rest, captures):
    if sought[0] == "table":
        if kind in ("replace", "transliterate"):
            return from_the_left(text, sought[1], strict=kind == "transliterate")
        pattern = "|".join(sought[1])
    elif sought[0] == "regex":
        pattern = sought[1]
    elif not (pattern := re.escape(shown(value_of(sought, captures)))):
        return text if kind == "replace" else False
    if kind == "replace":
        new = shown(value_of(rest[0], captures))
        return re.sub(pattern, lambda _: new, text)
    size = len(text)
    starts = range(size + 1) if kind in ("contains", "ends with") else [0]
    ends = range(size + 1) if kind in ("contains", "starts with") else [size]
    return any(re.fullmatch(pattern, text[a:b]) for a in starts for b in ends if a <= b)


def value_of(tree, captures):
    kind, *parts = tree

    def value(index):
        return value_of(parts[index], captures) if index < len(parts) else None

    match kind:
        case "constant":
            return parts[0]
        case "capture":
            return captures[parts[0]]
        case "if":
            return value(1) if is_true(value(0)) else value(2)
        case "or":
            try:
                first = value(0)
            except NoResult:
                first = None
            return first if is_true(first) else value(1)
        case "and":
            return value(1) if is_true(value(0)) else None
        case "not":
            return not is_true(value(0))
        case "=" | "!=":
            return (shown(value(0)) == shown(value(1))) == (kind == "=")
        case "join":
            return shown(value(0)) + shown(value(1))
        case "upper" | "lower":
            return getattr(shown(value(0)), kind)()
        case "capital":
            return re.sub("^.", lambda first: first[0].upper(), shown(value(0)))
        case "length":
            return len(shown(value(0)))
        case "roman":
            return roman(value(0))
    text = value(0)
    return None if text is None else search(kind, shown(text), parts[1], parts[2:], captures)
