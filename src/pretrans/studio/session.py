"""One run of the studio: the pack, the corpus and the model that are open."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.corpus.options import NO_OPTIONS, CorpusOptions
from pretrans.studio.corpus import CorpusChoice, KeptCorpus, OpenCorpus, Upload
from pretrans.studio.project import Project
from pretrans.studio.views.corpus import CorpusViews
from pretrans.studio.worker import BackgroundWorker

Translate = Callable[[list[str]], list[str]]


class StudioSession:
    """Use it within `worker.turn`, except to type, to read a file or to call `translate`."""

    def __init__(
        self,
        *,
        corpus: Path | None = None,
        reference: Path | None = None,
        options: CorpusOptions = NO_OPTIONS,
        translate: Translate | None = None,
    ) -> None:
        self.given = CorpusChoice(corpus, reference, options) if corpus else None
        self.worker = BackgroundWorker()
        self.views: CorpusViews | None = None
        self._project: Project | None = None
        self._translate, self._translating = translate, threading.Lock()
        self._unread: CorpusChoice | None = None  # it waits for a pack that works
        self.corpus_error: str | None = None

    @property
    def is_open(self) -> bool:
        return self._project is not None

    @property
    def has_model(self) -> bool:
        return self._translate is not None

    @property
    def project(self) -> Project:
        if self._project is None:
            raise PretransError("No pack is open yet. Reload this page.")
        return self._project

    @property
    def corpus_views(self) -> CorpusViews:
        if self.views is None:
            raise PretransError("Choose a corpus first.")
        return self.views

    def open(self, entry: Path) -> None:
        """Open the pack that starts at `entry`, with the corpus given or else the one kept."""
        given = [path for path in self.given[:2] if isinstance(path, Path)] if self.given else []
        self._project = Project(entry, given)
        self._unread = self.given or KeptCorpus(self.project.folder.records.folder).choice()
        self.refresh()

    def refresh(self) -> None:
        """Follow the pack's files, and give up the work on the corpus that they have outdated."""
        project, revision = self.project, self.project.revision
        project.refresh()
        if project.revision != revision:
            self.worker.hold()
        if self._unread and project.working:
            choice, self._unread = self._unread, None
            try:
                self._use(OpenCorpus(choice, project.working.pack))
            except (PretransError, OSError) as error:
                self.corpus_error = str(error)
        if self.views:
            self.views.drop_stale_work()

    def choose_corpus(self, source: Upload, reference: Upload | None, encoding: str | None) -> None:
        """Open a corpus that was chosen in the browser."""
        kept = KeptCorpus(self.project.folder.records.folder)
        self._use(kept.replace(source, reference, encoding, self.project.usable().pack))

    def _use(self, corpus: OpenCorpus) -> None:
        self.worker.drop(*CorpusViews.WORKS)
        self.views, self.corpus_error = CorpusViews(self.project, corpus, self.worker), None

    def translate(self, text: str) -> str:
        """Return the model's translation of a sentence."""
        if self._translate is None:
            raise PretransError("Start the studio with --model to see a model's translations.")
        with self._translating:
            return self._translate([text])[0]

    def message_of(self, error: PretransError) -> str:
        """Return an error's message, with paths as short as the page shows them."""
        return self._project.shortened(str(error)) if self._project else str(error)

    def close(self) -> None:
        """Stop the work on the corpus, and let another studio open the pack."""
        self.worker.stop()
        with suppress(PretransError):
            self.project.folder.records.close()
