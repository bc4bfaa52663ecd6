"""What a rule needs beyond the tokens that it matched."""

from itertools import count

from pretrans.engine.lists import Lists
from pretrans.engine.rewriting.surroundings import ContextFinder
from pretrans.engine.tokens import Token, spell
from pretrans.engine.vocabulary import TokenMaker
from pretrans.program.model import BY_LEMMA, Context, Node, Program


class Resources:
    """A pack's lists and contexts, and the means to make new tokens."""

    def __init__(self, program: Program, lists: Lists, vocabulary: TokenMaker) -> None:
        self.records = False  # whether tokens keep the events that made them
        self._program, self.lists, self.vocabulary = program, lists, vocabulary
        self.alphabet, self.memory = vocabulary.alphabet, vocabulary.memory
        self.action_numbers = count(1)
        self._senses: dict[str, list[ContextFinder]] = {"": []}

    def finder(self, context: Context, nodes: list[Node]) -> ContextFinder:
        """A new finder for a context whose fragments index `nodes`."""
        return ContextFinder(context, nodes, self._program.tests, self.alphabet, self.memory)

    def sense_contexts(self, condition: str) -> list[ContextFinder]:
        """The contexts that must all hold for a sense with this condition."""
        if condition not in self._senses:
            nodes, contexts = self._program.senses[condition]
            self._senses[condition] = [self.finder(context, nodes) for context in contexts]
        return self._senses[condition]

    def terms(self, name: str, tokens: list[Token]) -> list[str]:
        """The terms of a table or lexicon that these tokens spell, the preferred one first.

        A base form is preferred to the word as it stands, and the case as typed to lower case.
        """
        looseness = self.lists.looseness.get(name, 0)
        if not looseness:  # the automaton found this very text
            return [spell(tokens)]
        texts = [""]
        for token in tokens:
            allowed = [v for v in token.variants if v.looseness & looseness == v.looseness]
            spellings = [
                *[variant.text for variant in allowed if variant.looseness & BY_LEMMA],
                token.text,
                *[variant.text for variant in allowed if not variant.looseness & BY_LEMMA],
            ]
            space = " " if token.gap and texts != [""] else ""
            texts = [text + space + spelling for text in texts for spelling in spellings]
            if len(texts) > 1:
                texts = [t for t in texts if self.vocabulary.terms.prefix(t) is not None]
        return [text for text in texts if self.lists.has(name, text)]
