"""`pretrans lsp` as a process, driven by the client of pygls."""

import asyncio
import sys
from collections import defaultdict

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient

# 𠮷 is outside the BMP, and so is two units of UTF-16.
RULES = """\
lexicon nouns "nouns.tsv"
include "classes.rules"
level C1 "Shops"
pass shops
rule shop: "𠮷" n:@nouns[last Noun] -> "{n}"
    example "{𠮷猫}だ" -> "chat"
"""
CLASSES = "# A common noun.\nclass Noun = [pos=名詞-普通名詞]\n"


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Editor:
    def __init__(self, folder):
        self.folder, self.client, self.version = folder, LanguageClient("test", "1"), 0
        self.texts, self.published = {}, defaultdict(asyncio.Queue)
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published[params.uri].put_nowait(params)
        )
        self.runner = asyncio.Runner()
        self.wait(self.client.start_io(sys.executable, "-m", "pretrans", "lsp"))
        self.ask("initialize", types.InitializeParams(types.ClientCapabilities()))
        self.tell("initialized", types.InitializedParams())

    def wait(self, awaitable):
        return self.runner.run(asyncio.wait_for(awaitable, 120))

    def ask(self, method, params):
        async def asking():
            return await getattr(self.client, f"{method}_async")(params)

        return self.wait(asking())

    def tell(self, method, params):
        async def telling():
            getattr(self.client, method)(params)

        self.wait(telling())

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, text, name="pack.rules"):
        self.version += 1
        if name in self.texts:
            document = types.VersionedTextDocumentIdentifier(self.version, self.uri(name))
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.tell(
                "text_document_did_change", types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(self.uri(name), "pretrans", self.version, text)
            self.tell("text_document_did_open", types.DidOpenTextDocumentParams(item))
        self.texts[name] = text

    def diagnostics(self, name="pack.rules"):
        while (params := self.wait(self.published[self.uri(name)].get())).version != self.version:
            pass
        return list(params.diagnostics)

    def at(self, before, name="pack.rules"):
        """The document and the position just after the first `before` in it."""
        text = self.texts[name]
        *above, line = text[: text.index(before) + len(before)].split("\n")
        position = types.Position(len(above), units(line))
        return {"text_document": types.TextDocumentIdentifier(self.uri(name)), "position": position}

    def covered(self, uri, span):
        name = uri.rpartition("/")[2]
        text = self.texts.get(name) or (self.folder / name).read_text(encoding="utf-8")
        line = text.split("\n")[span.start.line].encode("utf-16-le")
        return name, line[2 * span.start.character : 2 * span.end.character].decode("utf-16-le")

    def quit(self):
        self.ask("shutdown", None)
        self.tell("exit", None)
        self.wait(self.client.stop())
        self.runner.close()


@pytest.fixture(scope="module")
def started(tmp_path_factory, private_cache):
    folder = tmp_path_factory.mktemp("店 pack")
    (folder / "pack.rules").write_text('include "classes.rules"\n', encoding="utf-8")
    (folder / "classes.rules").write_text(CLASSES, encoding="utf-8")
    (folder / "nouns.tsv").write_text("term\ttranslation\n猫\tchat\n", encoding="utf-8")
    editor = Editor(folder)
    yield editor
    editor.quit()


@pytest.fixture
def editor(started):
    started.type(RULES)
    return started


def test_an_error_in_unsaved_text_comes_and_goes(editor):
    editor.type(RULES.replace("last Noun", "last Nuon"))
    [error] = editor.diagnostics()
    assert "Did you mean 'Noun'?" in error.message
    assert error.severity == types.DiagnosticSeverity.Error
    assert editor.covered(editor.uri("pack.rules"), error.range) == ("pack.rules", "Nuon")
    editor.type(RULES)
    assert editor.diagnostics() == []


def test_warnings_and_failing_examples(editor):
    editor.type(RULES.replace('"chat"', '"matou"') + "class Spare = [pos=動詞]\n")
    unused, failing = editor.diagnostics()
    assert "no rule uses the class 'Spare'" in unused.message
    assert "it gave 'chat', not 'matou'" in failing.message
    assert failing.range.start.line == 5


def test_completion_replaces_what_is_typed(editor):
    editor.type(RULES.replace("Noun] ->", "pos=名詞-普"))
    items = editor.ask("text_document_completion", types.CompletionParams(**editor.at("名詞-普")))
    [item] = [item for item in items if item.label == "名詞-普通名詞"]
    assert editor.covered(editor.uri("pack.rules"), item.text_edit.range)[1] == "名詞-普"


def test_definition_and_references(editor):
    [found] = editor.ask("text_document_definition", types.DefinitionParams(**editor.at("last N")))
    assert editor.covered(found.uri, found.range) == ("classes.rules", "Noun")
    params = types.ReferenceParams(types.ReferenceContext(True), **editor.at("lexicon no"))
    found = editor.ask("text_document_references", params)
    assert [editor.covered(each.uri, each.range)[1] for each in found] == ["nouns", "nouns"]


def test_rename_reaches_a_file_that_is_not_open(editor):
    params = types.RenameParams(**editor.at("last N"), new_name="Common")
    changes = editor.ask("text_document_rename", params).changes
    assert sorted(editor.covered(uri, edit.range) for uri in changes for edit in changes[uri]) == [
        ("classes.rules", "Noun"),
        ("pack.rules", "Noun"),
    ]
    with pytest.raises(JsonRpcException, match="cannot be a name"):
        editor.ask(
            "text_document_rename", types.RenameParams(**editor.at("last N"), new_name="a b")
        )


def test_outline(editor):
    params = types.DocumentSymbolParams(editor.at("")["text_document"])
    *_, level = editor.ask("text_document_document_symbol", params)
    [pass_] = level.children
    [rule] = pass_.children
    assert (level.name, level.detail, pass_.name, rule.name) == ("C1", "Shops", "shops", "shop")
    assert (rule.range.start.line, rule.range.end.line, level.range.end.line) == (4, 5, 5)


def test_hover_on_an_example_and_on_a_name(editor):
    def shown(before):
        return editor.ask(
            "text_document_hover", types.HoverParams(**editor.at(before))
        ).contents.value

    assert "| 猫 | 名詞\\-普通名詞\\-一般 |" in shown("{𠮷")
    assert "At C1\\: chat だ" in shown("{𠮷")
    assert CLASSES in shown("last N")


def test_a_document_that_is_no_file_is_ignored(editor):
    item = types.TextDocumentItem("untitled:Untitled-1", "pretrans", 1, "rule")
    editor.tell("text_document_did_open", types.DidOpenTextDocumentParams(item))
    where = types.TextDocumentIdentifier(item.uri), types.Position(0, 1)
    assert editor.ask("text_document_hover", types.HoverParams(*where)) is None
