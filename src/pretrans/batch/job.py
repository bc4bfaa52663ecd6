"""The work done on each batch, wherever it runs."""

import json
from itertools import chain
from typing import NamedTuple

from pretrans.corpus.batches import Batch
from pretrans.pack import Pack
from pretrans.render import as_text, as_tokens, edits_of

# Some readers end a line at these, so a JSON record spells them out.
LINE_BREAKS = {"\x85": r"\u0085", "\u2028": r"\u2028", "\u2029": r"\u2029"}


class Done(NamedTuple):
    data: bytes
    lines: int
    edits: int


class Job(NamedTuple):
    pack: Pack
    level: str
    format: str
    mode: str

    def run(self, batch: Batch) -> Done:
        append, outputs, count = self.mode == "append", [], 0
        tokens_of, level = self.pack.tokens, self.level
        for text in batch.texts:
            tokens = tokens_of(text, level)
            if self.format == "tokens":
                outputs.append(as_tokens(tokens, append))
                count += len([token for token in tokens if token.rewrite])
                continue
            edits = edits_of(tokens)
            count += len(edits)
            output = as_text(text, edits, append)
            if self.format == "jsonl":
                record = {"source": text, "output": output, "edits": [e._asdict() for e in edits]}
                output = json.dumps(record, ensure_ascii=False)
                for character, escape in LINE_BREAKS.items():
                    output = output.replace(character, escape)
            outputs.append(output)
        if batch.frames is None:
            whole = "\n".join([*outputs, ""])
        else:
            pairs = zip(batch.frames, [*map(batch.escape, outputs), ""], strict=True)
            whole = "".join(chain.from_iterable(pairs))
        # A lone surrogate comes only from an escape in JSON, and goes back as one.
        return Done(whole.encode(errors="backslashreplace"), len(outputs), count)
