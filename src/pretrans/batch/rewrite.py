"""Running a job over a corpus, and putting its outputs back into the corpus's format."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing

from pretrans.batch.job import Done, Rewriter
from pretrans.batch.parallel import map_batches
from pretrans.files.corpus.passages import Batch


def rewrite_corpus(
    job: Rewriter, batches: Iterable[Batch], jobs: int | None = None, cluster: str | None = None
) -> Generator[tuple[bytes, Done], None, None]:
    """Yield, for each batch in order, its part of the new file and what the job made of it.

    Only the texts go to the workers. `jobs` and `cluster` are as for `map_batches`.
    """
    renderers: deque[Callable[[list[str]], bytes]] = deque()

    def texts() -> Iterator[list[str]]:
        for batch in batches:
            renderers.append(batch.render)
            yield batch.texts

    with closing(map_batches(job.run, texts(), jobs, cluster)) as results:
        for done in results:
            yield renderers.popleft()(done.outputs), done
