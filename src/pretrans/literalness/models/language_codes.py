"""The codes by which multilingual models (M2M100, NLLB, mBART) are told their languages."""

import re
from typing import Any

from pretrans.errors import PretransError, did_you_mean
from pretrans.files.languages import code_of

NLLB_CODE = re.compile(r"[a-z]{3}_[A-Z][a-z]{3}")
# On langcodes' scale, another region is at most this far away; another language or script is more.
MAX_DISTANCE = 7


def known_codes(tokenizer: Any) -> list[str]:
    """Return the language codes of a tokeniser, or [] if its model needs none."""
    if not hasattr(tokenizer, "set_tgt_lang_special_tokens"):
        return []
    codes = getattr(tokenizer, "lang_code_to_id", None)
    return sorted(codes or filter(NLLB_CODE.fullmatch, tokenizer.get_added_vocab()))


def model_code(language: str, codes: list[str], option: str) -> str:
    """Return the one of `codes` that stands for `language`: jpn_Jpan or ja_XX for `ja`.

    `option` is the command-line option by which the user can name the language.
    """
    import langcodes

    if language in codes:
        return language
    if not language:
        raise PretransError(f"this model is multilingual, so name the language with {option}")
    tag = language if langcodes.tag_is_valid(language) else code_of(language)
    if langcodes.tag_is_valid(tag):
        # mBART's regions (ar_AR, en_XX) mean nothing, and a code with no script takes any.
        scripted = any(map(NLLB_CODE.fullmatch, codes))
        by_tag = {code if scripted else code.partition("_")[0]: code for code in codes}
        wanted = tag if scripted else langcodes.get(tag).language or tag
        if closest := langcodes.closest_supported_match(wanted, list(by_tag), MAX_DISTANCE):
            return by_tag[closest]
    hint = did_you_mean(language, codes) or f" Its codes are {', '.join(codes)}."
    raise PretransError(f"this model has no code for {language}; give one with {option}.{hint}")
