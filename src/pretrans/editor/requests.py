"""The requests and notifications that the server answers, each passed on to the workbench."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from pretrans.editor.markdown import hover_markdown
from pretrans.editor.positions import PositionConverter
from pretrans.editor.server import RuleServer, path_of
from pretrans.errors import PretransError
from pretrans.workbench.navigation.completion import complete
from pretrans.workbench.navigation.hover import hover
from pretrans.workbench.navigation.locations import Location
from pretrans.workbench.navigation.names import NameIndex
from pretrans.workbench.navigation.outline import OutlineItem, outline
from pretrans.workbench.packs.draft import PackDraft

COMPLETION_KINDS = {
    "keyword": types.CompletionItemKind.Keyword,
    "class": types.CompletionItemKind.Class,
    "mark": types.CompletionItemKind.Class,
    "pattern": types.CompletionItemKind.Struct,
    "table": types.CompletionItemKind.Enum,
    "lexicon": types.CompletionItemKind.Enum,
    "rule": types.CompletionItemKind.Method,
    "pass": types.CompletionItemKind.Module,
    "level": types.CompletionItemKind.Module,
    "capture": types.CompletionItemKind.Variable,
    "function": types.CompletionItemKind.Function,
    "feature": types.CompletionItemKind.Property,
    "file": types.CompletionItemKind.File,
}
SYMBOL_KINDS = {
    "level": types.SymbolKind.Package,
    "pass": types.SymbolKind.Namespace,
    "class": types.SymbolKind.Class,
    "pattern": types.SymbolKind.Struct,
    "table": types.SymbolKind.Enum,
    "lexicon": types.SymbolKind.File,
}
WATCHED = "**/*.{rules,golden,tsv,csv,txt,xlsx,tbx,conllu}"


class AtPosition(Protocol):
    text_document: types.TextDocumentIdentifier
    position: types.Position


class Cursor(NamedTuple):
    draft: PackDraft
    file: Path
    line: int
    column: int


def create_server() -> RuleServer:
    """Return a server that is ready for `start_io`."""
    server = RuleServer()
    for change in (
        types.TEXT_DOCUMENT_DID_OPEN,
        types.TEXT_DOCUMENT_DID_CHANGE,
        types.TEXT_DOCUMENT_DID_SAVE,
        types.TEXT_DOCUMENT_DID_CLOSE,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
    ):
        server.feature(change)(lambda ls, params: ls.refresh())
    triggers = types.CompletionOptions(trigger_characters=[*"@[=|{."])
    server.feature(types.INITIALIZED)(_watch_files)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, triggers)(_completion)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_REFERENCES)(_references)
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
    server.feature(types.TEXT_DOCUMENT_RENAME)(_rename)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_outline)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    return server


def _watch_files(ls: RuleServer, params: types.InitializedParams) -> None:
    """Ask the editor to say when a lexicon or a rule file changes on disk."""
    workspace = ls.client_capabilities.workspace
    watching = workspace and workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(WATCHED)])
        method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        registration = types.Registration("pack-files", method, options)
        ls.client_register_capability(types.RegistrationParams([registration]))


def _cursor(server: RuleServer, params: AtPosition) -> Cursor | None:
    file = path_of(params.text_document.uri)
    if file is None or (draft := server.documents.pack_of(file)) is None:
        return None
    return Cursor(draft, file, *server.converter().line_and_column(file, params.position))


def _locations(server: RuleServer, found: list[Location]) -> list[types.Location]:
    converter = server.converter()
    return [types.Location(server.uri_of(each.file), converter.range(each)) for each in found]


@contextmanager
def _telling_the_user() -> Iterator[None]:
    try:
        yield
    except PretransError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from None


def _completion(ls: RuleServer, params: types.CompletionParams) -> list[types.CompletionItem]:
    if (cursor := _cursor(ls, params)) is None:
        return []
    converter, file = ls.converter(), str(cursor.file)
    return [
        types.CompletionItem(
            label=text,
            kind=COMPLETION_KINDS.get(kind, types.CompletionItemKind.Value),
            detail=detail or None,
            text_edit=types.TextEdit(
                converter.range(Location(file, cursor.line, column, cursor.column)), text
            ),
        )
        for text, kind, detail, column in complete(*cursor)
    ]


def _definition(ls: RuleServer, params: types.DefinitionParams) -> list[types.Location]:
    if (cursor := _cursor(ls, params)) is None:
        return []
    return _locations(ls, NameIndex(cursor.draft).definitions(*cursor[1:]))


def _references(ls: RuleServer, params: types.ReferenceParams) -> list[types.Location]:
    if (cursor := _cursor(ls, params)) is None:
        return []
    index, with_definitions = NameIndex(cursor.draft), params.context.include_declaration
    return _locations(ls, index.references(*cursor[1:], with_definitions))


def _prepare_rename(ls: RuleServer, params: types.PrepareRenameParams) -> types.Range | None:
    if (cursor := _cursor(ls, params)) is None:
        return None
    with _telling_the_user():
        return ls.converter().range(NameIndex(cursor.draft).renameable(*cursor[1:]).location)


def _rename(ls: RuleServer, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if (cursor := _cursor(ls, params)) is None:
        return None
    with _telling_the_user():
        index = NameIndex(cursor.draft)
        home = Path(index.renameable(*cursor[1:]).location.file).resolve()
        # A file may be shared by several packs, and the name must change in them all.
        others = [d for d in ls.documents.packs_reading(home) if d is not cursor.draft]
        found = index.rename(*cursor[1:], params.new_name, others)
    changes: dict[str, list[types.TextEdit]] = {}
    for location in _locations(ls, found):
        changes.setdefault(location.uri, []).append(types.TextEdit(location.range, params.new_name))
    return types.WorkspaceEdit(changes=changes)


def _outline(ls: RuleServer, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    file = path_of(params.text_document.uri)
    if file is None or (draft := ls.documents.pack_of(file)) is None:
        return []
    converter = ls.converter()
    return [_symbol(item, converter) for item in outline(draft, file)]


def _symbol(item: OutlineItem, converter: PositionConverter) -> types.DocumentSymbol:
    file = item.location.file
    return types.DocumentSymbol(
        name=item.name,
        detail=item.detail or None,
        kind=SYMBOL_KINDS.get(item.kind, types.SymbolKind.Function),
        range=types.Range(
            converter.position(file, item.first_line, 1),
            converter.position(file, item.last_line, None),
        ),
        selection_range=converter.range(item.location),
        children=[_symbol(child, converter) for child in item.children],
    )


def _hover(ls: RuleServer, params: types.HoverParams) -> types.Hover | None:
    if (cursor := _cursor(ls, params)) is None or (found := hover(*cursor)) is None:
        return None
    content = types.MarkupContent(types.MarkupKind.Markdown, hover_markdown(found))
    return types.Hover(content, ls.converter().range(found.location))
