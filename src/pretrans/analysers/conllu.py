"""The analyser for text that another tool, or a linguist, has already analysed in CoNLL-U."""

from collections.abc import Iterator
from functools import cached_property

from pretrans.analysers.base import STARTERS
from pretrans.analysers.normalise import fold
from pretrans.analysers.sentences import Analysis, with_dependencies
from pretrans.analysers.universal import UniversalAnalyser, universal_word
from pretrans.analysers.word import Word
from pretrans.errors import PretransError
from pretrans.files.conllu import Sentence, read_sentences
from pretrans.files.lines import read_lines


class ConlluAnalyser(UniversalAnalyser):
    """A corpus brings its own analysis. Plain text, such as a rule's example, is looked up among
    the sentences of the CoNLL-U files that the pack names with `dictionary`."""

    summary = "text already analysed in CoNLL-U, as by UDPipe or Stanza"
    input_format = "conllu"
    starter = STARTERS / "conllu"

    def analyse(self, texts: list[str]) -> Iterator[Analysis]:
        for text in texts:
            yield _analysis(text if isinstance(text, Sentence) else self._look_up(text))

    @cached_property
    def _known(self) -> dict[str, Sentence]:
        files = [*self.choice.dictionaries, *filter(None, [self.choice.replacement])]
        sentences = (found for file in files for found in read_sentences(read_lines(file), file))
        return {_without_blanks(sentence): sentence for sentence in sentences}

    def _look_up(self, text: str) -> Sentence:
        if (sentence := self._known.get(_without_blanks(text))) is None:
            raise PretransError(
                f"there is no analysis of {fold(text)[:60]!r}. This pack reads CoNLL-U, not plain"
                " text. Put the analysis of an example in a .conllu file, and name that file in"
                ' the pack: dictionary "examples.conllu"'
            )
        return sentence


def _without_blanks(text: str) -> str:
    return "".join(text.split())


def _analysis(sentence: Sentence) -> Analysis:
    lines = sentence.words
    plain = [
        (w.form, universal_word(w.form, w.lemma, w.upos, w.xpos, w.feats, w.deprel)) for w in lines
    ]
    words = with_dependencies(plain, [line.head - 1 if line.head else None for line in lines])
    analysis: list[tuple[str, Word]] = []
    for form, first, stop, _ in sentence.tokens:
        forms = [line.form for line in lines[first:stop]]
        if "".join(forms) == form:  # one word, or several that are written whole: do + n't
            analysis += zip(forms, words[first:stop], strict=True)
        else:  # du is de + le: it takes the features of its first word that depends on no other
            outer = (n for n in range(first, stop) if not first < lines[n].head <= stop)
            analysis.append((form, words[next(outer, first)]))
    return analysis
