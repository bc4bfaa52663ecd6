"""What the lists about the corpus have in common."""

import time

from pretrans.studio.corpus import OpenCorpus
from pretrans.studio.project import Json, Project
from pretrans.studio.worker import BackgroundWork
from pretrans.workbench.corpus.lines import CorpusLine

CONTEXT = 60  # characters sent before a place, and twice as many after it
MAX_LISTED = 2000  # rows sent for one list, or under one rule


def sample(line: CorpusLine, start: int, end: int) -> Json:
    """Describe a place in a line of the corpus."""
    return {
        "line": line.number,
        "sentence": line.text,
        "reference": line.reference,
        "start": start,
        "end": end,
        "left": line.text[max(start - CONTEXT, 0) : start],
        "source": line.text[start:end],
        "right": line.text[end : end + 2 * CONTEXT],
    }


def progress(project: Project, corpus: OpenCorpus, work: BackgroundWork, lines: int) -> Json:
    """Describe how far some work is, which has read so many `lines`."""
    return {
        "done": work.done,
        "error": work.error and project.shortened(work.error),
        "lines": lines,
        "total": len(corpus.lines),
        "seconds": time.monotonic() - work.started,
    }
