"""What a column's heading says that the column holds."""

import re
import unicodedata

from pretrans.files.languages import CODES, NAMES

TERM, SOURCE, TRANSLATION, ORIGIN, STATUS, OTHER = (
    "term", "source", "translation", "origin", "status", "other",
)  # fmt: skip
# In order of precedence: "Source term note" is a note, and "Target term" a translation.
WORDS = {
    STATUS: "status statut ステータス 状態",
    OTHER: "note notes comment comments commentaire commentaires remark remarks remarque remarques"
    " definition description example exemple context contexte domain domaine category categorie"
    " pos speech class type gender genre reading lecture kana furigana romaji id no date author"
    " auteur forbidden interdit line reason if unless plural pluriel feminine feminin tags"
    " 備考 注 注記 メモ コメント 定義 説明 例 例文 分野 分類 品詞 読み よみ ふりがな 番号",
    ORIGIN: "origin origine provenance reference 出典",
    TRANSLATION: "translation translations translated traduction traductions target tgt cible"
    " equivalent 訳 訳語 訳文 対訳 翻訳 ターゲット",
    SOURCE: "source src original 原語 原文 ソース",
    TERM: "term terms terme termes word words mot mots headword entry entree expression"
    " 用語 単語 語 語句 見出し 見出し語",
}
MAX_WORDS = 4


def _words(text: str) -> list[str]:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text[:80])
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced.casefold()))
    return re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", plain))


ROLES = {role: set(words.split()) for role, words in WORDS.items()}


def role_of(heading: str) -> str | None:
    """Return what a heading says its column holds: a role above, a language's code, or None."""
    words = _words(heading)
    if len(words) > MAX_WORDS:
        return None
    role = next((role for role, known in ROLES.items() if known.intersection(words)), None)
    if role in (STATUS, OTHER):
        return role
    if len(codes := _languages(words)) > 1:  # "Japanese-French glossary" is a title
        return None
    return codes.pop() if codes else role


def language_in(heading: str) -> str | None:
    """Return the code of the one language that a heading names: `fr` for "Status [fr]"."""
    codes = _languages(_words(heading))
    return codes.pop() if len(codes) == 1 else None


def _languages(words: list[str]) -> set[str]:
    if len(words) in (2, 3) and len(words[-1]) == 2 and words[-2] in NAMES:  # fr-CA, Term [en-GB]
        return {words[-2]}
    # Codes such as de and en are also words, as in "Nom de produit".
    names = [w for n, w in enumerate(words) if len(w) > 2 or n in (0, len(words) - 1)]
    return {CODES[word] for word in names if word in CODES}
