import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import pretrans
from pretrans.compiler import assemble
from pretrans.files import cache

RULES = 'analyser words\ninclude "more.rules"\nlexicon w "words"\nlevel C1\nrule w: w:@w -> "{w}"'


@pytest.fixture
def folder(write_pack, tmp_path, monkeypatch):
    monkeypatch.setenv("PRETRANS_CACHE", str(tmp_path / "cache"))
    folder = write_pack(RULES, more_rules='level C1\nrule b: "b" -> "B"')
    (folder / "words").mkdir()
    (folder / "words" / "one.tsv").write_text("term\ttranslation\na\tA\n")
    return folder


def output(folder):
    return pretrans.load(folder).apply("a b c").output


def test_a_compiled_pack_is_not_compiled_again(folder, monkeypatch):
    compiled = pretrans.load(folder)
    monkeypatch.setattr(assemble, "assemble", None)
    assert pretrans.load(folder).apply("a b c") == compiled.apply("a b c")


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [("more.rules", '"B"', '"Z"', "A Z c"), ("words/one.tsv", "\tA", "\tZ", "Z B c")],
)
def test_an_edit_of_the_same_size_and_time_takes_effect(folder, file, old, new, expected):
    assert output(folder) == "A B c"
    path = folder / file
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert output(folder) == expected


def test_a_new_file_in_a_lexicon_folder_takes_effect(folder):
    assert output(folder) == "A B c"
    (folder / "words" / "two.tsv").write_text("term\ttranslation\nc\tC\n")
    assert output(folder) == "A B C"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-5],
        lambda data: data.replace(b'"B"', b'"Q"').replace(b"A\\t", b"Q\\t"),
        lambda data: pickle.dumps(SystemExit),
    ],
)
def test_a_damaged_cache_only_costs_time(folder, damage):
    output(folder)
    entries = list(cache.cache_folder().iterdir())
    assert len(entries) == 2
    for entry in entries:
        entry.write_bytes(damage(entry.read_bytes()))
    assert output(folder) == "A B c"


def test_a_cache_that_cannot_be_written_only_costs_time(folder, monkeypatch):
    monkeypatch.setenv("PRETRANS_CACHE", str(folder / "pack.rules" / "not-a-folder"))
    assert output(folder) == "A B c"


def test_concurrent_runs_share_the_cache(folder, run_process):
    with ThreadPoolExecutor(3) as pool:
        runs = pool.map(lambda _: run_process("apply", "--pack", folder, stdin=b"a b c"), range(3))
    assert [run.stdout for run in runs] == [b"A B c\n"] * 3
    assert len(list(cache.cache_folder().iterdir())) == 2


def test_the_oldest_entries_go(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_ENTRIES", 3)
    for key in range(6):
        cache.store(key, [key])
    assert len(list(cache.cache_folder().iterdir())) == 3
