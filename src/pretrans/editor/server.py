"""The server's state: the editor's open documents, and the diagnostics sent for them."""

import asyncio
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls import uris
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from pretrans import __version__
from pretrans.editor.diagnostics import diagnose_documents
from pretrans.editor.documents import OpenDocuments
from pretrans.editor.positions import PositionConverter

PAUSE = 0.2  # seconds without typing, after which errors are looked for


class RuleServer(LanguageServer):
    """Keeps a snapshot of the open documents, and sends diagnostics whenever it changes."""

    def __init__(self) -> None:
        # Whole texts, since pygls would apply a partial change to lines cut at U+2028 too.
        super().__init__("pretrans", __version__, types.TextDocumentSyncKind.Full)
        self.documents = OpenDocuments({}, [])
        self._uris: dict[Path, str] = {}  # as the editor spells them, perhaps through a link
        self._underlined: set[str] = set()
        self._checking: asyncio.Task[None] | None = None
        self._one_check_at_a_time = asyncio.Lock()

    def converter(self) -> PositionConverter:
        return PositionConverter(self.workspace.position_codec, self.documents.read)

    def uri_of(self, file: str | Path) -> str:
        path = Path(file).resolve()
        return self._uris.get(path) or path.as_uri()

    def refresh(self) -> None:
        """Take a new snapshot after a change in the editor or on disk, and check it soon."""
        opened = {
            path: d for d in self.workspace.text_documents.values() if (path := path_of(d.uri))
        }
        self._uris = {path: document.uri for path, document in opened.items()}
        folders = [path_of(folder.uri) for folder in self.workspace.folders.values()]
        texts = {path: document.source for path, document in opened.items()}
        self.documents = OpenDocuments(texts, [*filter(None, folders)])
        self._checking = asyncio.create_task(self._check(self.documents, self.converter()))

    async def _check(self, documents: OpenDocuments, converter: PositionConverter) -> None:
        await asyncio.sleep(PAUSE)
        async with self._one_check_at_a_time:
            for thorough in (False, True):
                if documents is not self.documents:  # the text has changed since
                    return
                found = await asyncio.to_thread(diagnose_documents, documents, converter, thorough)
                severities = {each.severity for in_file in found.values() for each in in_file}
                # Without errors, old warnings stay until the new ones come, so none flickers.
                is_final = thorough or types.DiagnosticSeverity.Error in severities
                if is_final and documents is self.documents:
                    self._publish({self.uri_of(file): each for file, each in found.items()})

    def _publish(self, found: dict[str, list[types.Diagnostic]]) -> None:
        opened = self.workspace.text_documents.values()
        versions = {document.uri: document.version for document in opened}
        for uri in sorted({*found, *self._underlined, *self._uris.values()}):
            sent = types.PublishDiagnosticsParams(uri, found.get(uri, []), versions.get(uri))
            self.text_document_publish_diagnostics(sent)
        self._underlined = set(found)

    def report_server_error(self, error: Exception, source: Any) -> None:
        if not isinstance(error, JsonRpcException):  # those reach the user as a request's answer
            super().report_server_error(error, source)


def path_of(uri: str) -> Path | None:
    """Return the resolved path of a document, or None if it is not a file, such as a new tab."""
    name = uris.to_fs_path(uri)
    return Path(name).resolve() if name else None
