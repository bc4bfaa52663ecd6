"""The requests that the page makes. Each is a POST of named values, and is answered in JSON."""

import inspect
from collections.abc import Callable
from copy import copy
from typing import Any

from flask import Blueprint, Response, abort, request

from pretrans.errors import PretransError
from pretrans.pack.pack import FORMATS
from pretrans.studio.corpus import Upload
from pretrans.studio.edits import rows, statements, verdicts
from pretrans.studio.project import Json
from pretrans.studio.session import StudioSession
from pretrans.studio.start import FirstScreen
from pretrans.studio.storage.merge import Preference
from pretrans.studio.views import files, sentence
from pretrans.studio.views.tests import tests_view

Handler = Callable[..., Json]
# Requests that take the project and their own values.
VIEWS: dict[str, Handler] = {
    "sentence": sentence.sentence_view,
    "word": sentence.word_view,
    "why": sentence.why_view,
    "names": files.names_view,
    "complete": files.completion_view,
    "definition": files.definition_view,
    "hover": files.hover_view,
    "override": statements.override,
    "create": statements.create_file,
    "golden": verdicts.add_sentence,
    "accept": verdicts.accept_outputs,
}


def api_routes(session: StudioSession, first_screen: FirstScreen) -> Blueprint:
    """Return the routes of one session."""
    routes, handlers = Blueprint("api", __name__), _Handlers(session, first_screen)

    @routes.post("/<name>")
    def answer(name: str) -> Json:
        values = request.get_json()
        if name in _Handlers.AT_ONCE:
            return _call(getattr(handlers, name), values)
        with session.worker.turn():
            session.refresh()
            if name == "sentence":
                session.worker.release()
            if name in ("sentence", "word", "why") and session.views and "text" in values:
                values["text"] = session.views.corpus.as_read(values["text"])
            if name in VIEWS:
                return _call(VIEWS[name], values, session.project)
            if name in _Handlers.LISTS:
                return _call(getattr(session.corpus_views, name), values)
            if name in _Handlers.IN_TURN:
                return _call(getattr(handlers, name), values)
        abort(404)

    @routes.post("/corpus")
    def choose_corpus() -> Json:
        given = {
            key: Upload(f.filename, f.stream) for key, f in request.files.items() if f.filename
        }
        if "corpus" not in given:
            raise PretransError("Choose the file of sentences.")
        with session.worker.turn():
            encoding = request.form.get("encoding") or None
            session.choose_corpus(given["corpus"], given.get("reference"), encoding)
        return {}

    @routes.get("/download")
    def download() -> Response:
        level, format = request.args["level"], request.args["format"]
        with session.worker.turn():
            handlers.download_name(level, format)
            corpus, pack = session.corpus_views.corpus, session.project.faultless().pack
        # A copy has its own lock, so the sentence does not wait for a long download.
        data = corpus.pretranslated(copy(pack), pack.level(level), format)
        headers = {"Content-Disposition": "attachment"}
        return Response(data, mimetype="application/octet-stream", headers=headers)

    return routes


def _call(handler: Handler, values: Any, *first: object) -> Json:
    try:
        inspect.signature(handler).bind(*first, **values)
    except TypeError as error:
        abort(400, f"The request does not fit this studio ({error}). Reload the page.")
    return handler(*first, **values)


class _Handlers:
    """The requests that need more of the session than its project."""

    AT_ONCE = ("start", "open", "type", "file", "translate", "warnings", "tests")
    IN_TURN = ("status", "save", "undo", "discard", "resolve", "judge", "row", "download_name")
    LISTS = ("changes", "search", "coverage")

    def __init__(self, session: StudioSession, first_screen: FirstScreen) -> None:
        self._session, self._first_screen = session, first_screen

    def start(self) -> Json:
        if self._session.is_open:
            return {"choices": None}
        given = self._session.given
        return {"choices": self._first_screen.choices() | {"corpus": given and given.source.name}}

    def open(self, folder: str, kind: str | None = None) -> Json:
        with self._session.worker.turn():
            if self._session.is_open:
                raise PretransError("A pack is open already. Reload this page.")
            self._session.open(self._first_screen.entry(folder, kind))
        return {}

    def status(self) -> Json:
        session, corpus = self._session, None
        if session.views:
            opened = session.views.corpus
            corpus = {
                "id": opened.id,
                "name": opened.choice.source.name,
                "lines": len(opened.lines),
                "whole": opened.is_whole,
                "reference": opened.has_reference,
            }
        pack = files.pack_view(session.project) | {"model": session.has_model}
        return {"pack": pack | {"corpus_error": session.corpus_error}, "corpus": corpus}

    def file(self, name: str) -> Json:
        return files.file_view(self._session.project, name)

    def type(self, name: str, previous: str, text: str) -> Json:
        self._session.worker.hold()
        merged = self._session.project.folder.type(name, previous, text)
        return {"merged": None if merged == text else merged}

    def translate(self, text: str) -> Json:
        return {"translation": self._session.translate(text[: sentence.MAX_SENTENCE])}

    # These two take too long for a keystroke to wait behind them, and only read one version.

    def warnings(self) -> Json:
        return files.warnings_view(self._session.project)

    def tests(self) -> Json:
        with self._session.worker.turn():
            self._session.refresh()
        return tests_view(self._session.project, self._session.project.latest)

    def save(self) -> Json:
        saved = self._session.project.folder.save()
        message = f"Saved {', '.join(saved)}." if saved else "Everything is saved."
        return {"message": message, "undoable": bool(saved)}

    def undo(self) -> Json:
        return {"message": f"Undone: {self._session.project.folder.undo()}"}

    def discard(self, name: str) -> Json:
        folder = self._session.project.folder
        if name not in folder.unsaved():
            return {"message": "This file has no unsaved edit."}
        folder.discard(name)
        return {"message": f"{name} is as it was saved.", "undoable": True}

    def resolve(self, name: str, prefer: Preference) -> Json:
        self._session.project.folder.resolve(name, prefer)
        return {"message": f"The clash in {name} is settled.", "undoable": True}

    def judge(self, change: Json, accept: bool, golden: bool, level: str) -> Json:
        shown = verdicts.ShownChange(*(change[key] for key in verdicts.ShownChange._fields))
        return verdicts.judge(self._session.project, shown, accept, level, golden)

    def row(
        self,
        term: str,
        translation: str,
        where: tuple[str, int, int, str],
        lexicon: str = "",
        context: str = "",
        origin: str = "",
    ) -> Json:
        project, row = self._session.project, rows.WantedRow(term, translation, context, origin)
        word = rows.WordInSentence(*where)
        if views := self._session.views:
            word = word._replace(sentence=views.corpus.as_read(word.sentence))
        return rows.write_row(project, row, lexicon, word)

    def download_name(self, level: str, format: str) -> Json:
        level = self._session.project.faultless().pack.level(level)
        if format not in FORMATS:
            raise PretransError(f"The format is one of {', '.join(FORMATS)}.")
        return {"name": self._session.corpus_views.corpus.download_name(level)}
