"""The words that the rule language itself has, each with a hint for whoever is typing it."""

BUILT_IN_CLASSES = {
    "Any": "Any token.",
    "Edge": "The start or the end of the line. Only for contexts.",
    "Spaced": "A token that stands after a blank.",
    "Taken": "A token that an earlier pass rewrote or kept. Only for contexts.",
    "Unknown": "A word that the analyser's dictionary lacks.",
    "Wide": "A token typed with full-width letters, digits or signs.",
}
TOKEN_TESTS = {"text=": "text=年|月", "len=": "len=2..4", "value=": "value=1..12"}
DEPENDENCY_TESTS = {"head[": "head[pos=VERB]", "dependent[": "dependent[deprel=det]"}
FILTERS = {
    "first": "a test on the term's first token",
    "last": "a test on its last token",
    "every": "a test on each of its tokens",
    "some": "a test on at least one of its tokens",
    "where": "a test on the columns of its row",
}
CONTEXT_WORDS = {
    "near": "if near Illness",
    "within": "if near Illness within 5",
    "not past": "if _ ... Verb not past ClauseEnd",
}
EXPRESSION_WORDS = (
    *("if", "then", "else", "and", "or", "not", "in"),
    *("contains", "matches", "starts with", "ends with"),
)
PASS_WORDS = ("first", "last", "before", "after", "repeat")
LIST_WORDS = ("by lemma", "ignoring case")
