"""What a user can say about how a glossary is to be read."""

from typing import NamedTuple

TERM_OPTION, TRANSLATION_OPTION = "--term-column", "--translation-column"


class GlossaryOptions(NamedTuple):
    """How to read a file of terms. A column is given by its heading, or its number from 1."""

    encoding: str | None = None  # a byte order mark overrides it; UTF-8 if there is neither
    term_column: str | int | None = None
    translation_column: str | int | None = None
    # A pack's own lexicon is in a format that pretrans defines: without a header, the translation
    # is the column after the term, and a file with no translation at all is a list of words.
    is_lexicon: bool = False


FOR_GLOSSARIES, FOR_LEXICONS = GlossaryOptions(), GlossaryOptions(is_lexicon=True)
