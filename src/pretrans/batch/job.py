"""The work done on each batch, wherever it runs."""

import json
from typing import NamedTuple, Protocol

from pretrans.pack.pack import Pack
from pretrans.render import Edit, as_text, as_tokens, count_edits, edits_of

# Some readers end a line at these, so a JSON record spells them out.
LINE_BREAKS = {"\x85": r"\u0085", "\u2028": r"\u2028", "\u2029": r"\u2029"}


class Done(NamedTuple):
    """What a job made of a batch of texts."""

    outputs: list[str]  # one for each text
    edits: int = 0
    records: list[str] | None = None  # a side output, with one line for each text


class Rewriter(Protocol):
    """Any job for `rewrite_corpus`. It must be picklable, since workers get a copy."""

    def run(self, texts: list[str], /) -> Done: ...


class Job(NamedTuple):
    """Pretranslation with a pack at a level. `format` is tokens, text or jsonl."""

    pack: Pack
    level: str
    format: str
    mode: str

    def run(self, texts: list[str]) -> Done:
        """Return the pretranslation of each text, and the number of edits."""
        append = self.mode == "append"
        lines = self.pack.tokens_of_lines(texts, self.level)
        outputs, count = texts[:], 0
        view = as_text if self.format == "text" else _as_record
        for n in reversed(range(len(texts))):
            tokens = lines.pop()  # counted, printed and freed while it is in the processor's cache
            count += count_edits(tokens)
            if self.format == "tokens":
                outputs[n] = as_tokens(tokens, append)
            else:
                outputs[n] = view(texts[n], edits_of(tokens), append)
        return Done(outputs, count)


def _as_record(source: str, edits: list[Edit], append: bool) -> str:
    output = as_text(source, edits, append)
    record = {"source": source, "output": output, "edits": [edit.as_json() for edit in edits]}
    line = json.dumps(record, ensure_ascii=False)
    for character, escape in LINE_BREAKS.items():
        line = line.replace(character, escape)
    return line
