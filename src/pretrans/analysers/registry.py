"""Finding an analyser by the name that a rule file gives it.

Another package adds one through an entry point in the group `pretrans.analysers`. An analyser's
module is imported, and the entry points are read, only when they are needed.
"""

from functools import cache
from pkgutil import resolve_name

from pretrans.analysers.base import Analyser, AnalyserChoice
from pretrans.errors import PretransError, did_you_mean

ENTRY_POINTS = "pretrans.analysers"
BUILT_IN = {
    "unidic": "pretrans.analysers.unidic:UnidicAnalyser",
    "words": "pretrans.analysers.words:WordAnalyser",
    "mecab": "pretrans.analysers.named_columns:NamedColumnsAnalyser",
    "conllu": "pretrans.analysers.conllu:ConlluAnalyser",
    "spacy": "pretrans.analysers.spacy:SpacyAnalyser",
}


def analyser_names() -> list[str]:
    """Return the names of the built-in analysers, then those that other packages add."""
    return list(BUILT_IN | _from_other_packages())


def analyser_class(name: str) -> type[Analyser]:
    """Return the class of the analyser called `name`. Raises PretransError if there is none."""
    if (place := BUILT_IN.get(name) or _from_other_packages().get(name)) is None:
        names = analyser_names()
        hint = did_you_mean(name, names) or f" The choices are {', '.join(names)}."
        raise PretransError(f"there is no analyser '{name}'.{hint}")
    try:
        found = resolve_name(place)
    except (ImportError, AttributeError) as error:
        raise PretransError(f"the analyser '{name}' ({place}) cannot be loaded: {error}") from None
    if not (isinstance(found, type) and issubclass(found, Analyser)):
        raise PretransError(f"the analyser '{name}' ({place}) is not a subclass of Analyser.")
    return found


def make_analyser(choice: AnalyserChoice) -> Analyser:
    """Return the analyser, with its arguments checked but no dictionary or model loaded."""
    return analyser_class(choice.name)(choice)


def open_analyser(choice: AnalyserChoice) -> Analyser:
    """Return the analyser, ready to analyse text."""
    analyser = make_analyser(choice)
    analyser.open()
    return analyser


@cache
def _from_other_packages() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=ENTRY_POINTS)}
