"""The server's guards and its rarer paths, without a browser."""

import io
import socket
import time

import pytest
from click.testing import CliRunner

from pretrans.commands import main
from pretrans.files.shipped import RULES
from pretrans.studio.server import create_app
from pretrans.studio.session import StudioSession
from pretrans.studio.start import FirstScreen

SITE = "http://127.0.0.1:8750"


@pytest.fixture
def session(home):
    session = StudioSession(corpus=home / "corpus.ja")
    with session.worker.turn():
        session.open(home / "mine/pack.rules")
    yield session
    session.close()


@pytest.fixture
def client(session):
    return create_app(session, FirstScreen(), "token", 8750).test_client()


@pytest.fixture
def call(client):
    def call(request, **values):
        return client.post(f"{SITE}/token/api/{request}", json=values).json

    return call


def replace(call, old, new, name="pack.rules"):
    text = call("file", name=name)["text"]
    assert old in text
    call("type", name=name, previous=text, text=text.replace(old, new))


def finished(call, request, **values):
    call("sentence", text="", level="C4")  # as on the page, the corpus waits for the sentence
    while not (answer := call(request, level="C4", **values))["done"]:
        time.sleep(0.01)  # requests go first, so unbroken asking would starve the work
    return answer


def changes(call, baseline="saved"):
    answer = finished(call, "changes", baseline=baseline, limit=9, limits={})
    return [each | {"rule": g["rule"]} for g in answer["groups"] for each in g["changes"]]


def output(call, text):
    return "".join(part["text"] for part in call("sentence", text=text, level="C4")["output"])


def test_only_the_studios_own_page_is_answered(client):
    def status(path, **headers):
        return client.post(SITE + path, json={}, headers=headers).status_code

    assert status("/token/api/status") == status("/token/api/status", Origin=SITE) == 200
    assert status("/api/status") == status("/toke/api/status") == status("/猫/api/status") == 403
    for origin in ("null", "http://127.0.0.1:8751", "https://site.example"):
        assert status("/token/api/status", Origin=origin) == 403
    assert status("/token/api/status", Host="site.example:8750") == 403
    assert client.get(f"{SITE}/").status_code == 403
    assert client.get(f"{SITE}/token/../server.py").status_code == 404
    with client.get(f"{SITE}/token/") as page:
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def test_files_outside_the_pack_are_read_only_or_out_of_reach(call, home):
    (home / "private.txt").write_text("private")
    (home / "other.rules").write_text("# private")
    for name in ("private.txt", "other.rules"):
        for spelling in (f"../{name}", str(home / name), f"/inherited:{home / name}"):
            assert "cannot edit" in call("file", name=spelling)["error"]
    for path in (home / "base/pack.rules", RULES / "ja-fr/pack.rules"):
        name = f"/inherited:{path.resolve()}"
        assert call("file", name=name)["editable"] is False
        assert "cannot edit" in call("type", name=name, previous="", text="x")["error"]
    assert "cannot edit" in call("create", name="../new.rules")["error"]


def test_a_malformed_request_is_refused(call):
    assert "Reload the page" in call("sentence", txt="猫")["error"]
    assert "not found" in call("_session")["error"]
    assert "2,000" in call("sentence", text="猫" * 2001, level="C4")["error"]


def test_a_verdict_can_be_changed_and_does_not_restart_the_comparison(call, session, home):
    replace(call, '-> "{c}"', '-> "{c}s"')
    [change] = changes(call)
    work = session.worker._works["changes"]
    call("judge", change=change, accept=True, golden=False, level="C4")
    call("judge", change=change, accept=False, golden=False, level="C4")
    assert [each["verdict"] for each in changes(call)] == ["rejected"]
    assert session.worker._works["changes"] is work
    call("save")
    assert changes(call) == [] and len(changes(call, "opened")) == 1
    saved = (home / "mine/pack.rules").read_text(encoding="utf-8")
    assert saved.endswith('-> "rouge"\n    example "{赤い}猫が三時に来た。" -> "rouge"\n')


def test_a_sentence_with_quotes_becomes_an_example_that_passes(call, home):
    replace(call, "赤い rouge", '赤い rouge, 猫 "le \\"chat\\""')
    call("save")
    change = next(each for each in changes(call, "base") if each["source"] == "猫")
    change |= {"sentence": '\\"{猫}" #', "start": 3, "end": 4}
    call("judge", change=change, accept=True, golden=False, level="C4")
    saved = (home / "mine/pack.rules").read_text(encoding="utf-8")
    assert saved.endswith(r'example "\\\"\{{猫}\}\" #" -> "le \"chat\""' + "\n")
    assert "failed" not in call("tests")["counts"]


def test_a_word_that_no_lexicon_rule_takes_goes_to_the_glossary(call, home):
    answer = call("row", term="三時", translation="goûter", where=["三時だ", 0, 2, "C4"])
    assert "glossary.tsv" in answer.get("message", answer)
    assert output(call, "三時だ") == "goûterだ"
    call("undo")
    assert not (home / "mine/glossary.tsv").exists()
    assert output(call, "三時だ") == "3 hだ"


def test_correcting_a_sense_leaves_the_other_senses(call, home):
    where = ["風邪で熱がある", 3, 4, "C4"]
    call("row", term="熱", translation="feu", context="風邪", lexicon="nouns", where=where)
    entry = call("word", text=where[0], start=3, end=4, level="C4")["entry"]
    call(
        "row", term="熱", translation="fièvre", lexicon="nouns", origin=entry["origin"], where=where
    )
    assert (output(call, "風邪で熱"), output(call, "熱")) == ("風邪でfièvre", "chaleur")


def test_a_row_that_would_break_the_pack_is_not_written(call, home):
    answer = call("row", term="熱", translation="feu", context="Nuon _", where=["熱", 0, 1, "C4"])
    assert "Did you mean 'Noun'?" in answer["error"]
    assert [path.name for path in (home / "mine").glob("[!.]*")] == ["pack.rules"]


def test_a_pack_that_starts_broken_can_be_mended(home):
    entry = home / "mine/pack.rules"
    entry.write_text(entry.read_text(encoding="utf-8") + "rule (", encoding="utf-8")
    session = StudioSession(corpus=home / "corpus.ja")
    session.open(entry)
    client = create_app(session, FirstScreen(), "token", 8750).test_client()

    def call(request, **values):
        return client.post(f"{SITE}/token/api/{request}", json=values).json

    assert call("status")["pack"]["problems"][0]["label"] == "pack.rules:11"
    assert "error" in call("sentence", text="猫", level="C4")
    replace(call, "rule (", "")
    assert (output(call, "猫"), call("status")["corpus"]["lines"]) == ("chat", 8)
    session.close()


def test_a_refused_corpus_leaves_the_one_before(client, call):
    def choose(name, data, **form):
        form["corpus"] = (io.BytesIO(data), name)
        return client.post(f"{SITE}/token/api/corpus", data=form).json

    assert choose("../pairs.tsv", "ja\tfr\n猫がいる\tun chat\n".encode()) == {}
    assert choose("old.txt", "猫がいる\n".encode("cp932"))["error"].startswith("old.txt:1: ")
    assert "no text" in choose("empty.txt", b"\n")["error"]
    corpus = call("status")["corpus"]
    assert (corpus["name"], corpus["lines"], corpus["reference"]) == ("pairs.tsv", 1, True)
    assert choose("old.txt", "猫がいる\n".encode("cp932"), encoding="cp932") == {}


def test_the_command_names_what_stops_it(home, monkeypatch):
    def run(*arguments):
        result = CliRunner().invoke(main, ["studio", "--no-browser", "--pack", "mine", *arguments])
        assert result.exit_code in (1, 2)
        return result.output

    monkeypatch.chdir(home)
    (home / "short.fr").write_text("Un chat.\n")
    assert "8 lines" in run("--port", "0", "--corpus", "corpus.ja", "--reference", "short.fr")
    assert "needs --corpus" in run("--reference", "corpus.fr")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in run("--port", str(taken.getsockname()[1]))


def test_a_word_is_found_after_an_inline_tag(call):
    text = "<b>花</b>と猫"
    word = call("word", text=text, start=9, end=10, level="C4")
    assert (word["entry"]["term"], word["entry"]["translation"]) == ("猫", "chat")
    assert word["features"]["tokens"][0][0] == "猫"


def test_a_new_word_never_goes_into_a_list_of_words_to_keep(call, home):
    (home / "mine/idioms.tsv").write_text("term\ttranslation\n顔色\t顔色\n", encoding="utf-8")
    keeping = 'lexicon idioms "idioms.tsv"\nkeep idiom: @idioms\ntable colour'
    replace(call, "table colour", keeping)
    answer = call("row", term="とても", translation="très", where=["とても広い", 0, 3, "C4"])
    assert "glossary.tsv" in answer["message"]
    assert output(call, "とても広い") == "très広い"


def test_a_correction_keeps_inherited_senses_and_takes_the_new_words_gender(call, home):
    rows = "熱\tchaleur\tf\n熱\tfièvre\tf\t風邪\n火\tfeu\tm\n"
    (home / "base/nouns.tsv").write_text(f"term\ttranslation\tgender\tif\n{rows}", encoding="utf-8")
    origin = call("word", text="熱", start=0, end=1, level="C4")["entry"]["origin"]
    where = ["熱", 0, 1, "C4"]
    call("row", term="熱", translation="feu", lexicon="nouns", origin=origin, where=where)
    assert (output(call, "風邪で熱"), output(call, "熱")) == ("風邪でfièvre", "feu")
    written = (home / "mine/nouns.tsv").read_text(encoding="utf-8")
    assert written == "term\ttranslation\tgender\tif\n熱\tfièvre\tf\t風邪\n熱\tfeu\tm\n"


def test_the_first_sentence_is_the_packs_own_example_before_an_inherited_one(call):
    assert call("status")["pack"]["sample"] == "赤い花"
    replace(call, '    example "{赤い}花" -> "rouge"\n', "")
    assert call("status")["pack"]["sample"] == "三時に会う"
