import pytest

from pretrans.errors import PretransError
from pretrans.studio.storage.folder import PackFolder

TEXT = "one\ntwo\nthree\nfour\n"
NAME = "pack.rules"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / NAME).write_bytes(TEXT.encode())
    return tmp_path / "pack" / NAME


@pytest.fixture
def folder(file):
    folder = PackFolder(file.parent)
    yield folder
    folder.records.close()


def replace(folder, old, new):
    text = folder.text(NAME)
    return folder.type(NAME, text, text.replace(old, new))


def test_typing_is_not_on_disk_until_saved(folder, file):
    replace(folder, "two", "2")
    assert file.read_text() == TEXT
    assert folder.save() == [NAME]
    assert (file.read_text(), folder.unsaved()) == ("one\n2\nthree\nfour\n", {})


def test_saving_keeps_the_bom_and_each_line_end(folder, file):
    file.write_bytes("\ufeff# note\r\n\r\nunix\nlast  \r\n".encode())
    replace(folder, "last", "new\nlast")
    folder.save()
    assert file.read_bytes().decode() == "\ufeff# note\r\n\r\nunix\nnew\r\nlast  \r\n"


def test_unsaved_text_and_undo_outlive_the_process(folder, file):
    replace(folder, "one", "1")
    folder.save()
    replace(folder, "four", "4")
    folder.records.close()
    again = PackFolder(file.parent)
    assert again.undo() == "Save pack.rules"
    assert (file.read_text(), again.text(NAME)) == (TEXT, "1\ntwo\nthree\n4\n")


def test_a_change_made_outside_is_merged(folder, file):
    replace(folder, "one", "1")
    file.write_text(TEXT.replace("four", "4"))
    folder.save()
    assert file.read_text() == "1\ntwo\nthree\n4\n"


@pytest.mark.parametrize("outside_first", [True, False])
@pytest.mark.parametrize("prefer, line", [("mine", "2"), ("theirs", "II"), ("both", "II\n2")])
def test_a_clash_is_never_saved_over(folder, file, outside_first, prefer, line):
    outside = TEXT.replace("two", "II")
    if outside_first:
        file.write_text(outside)
    folder.type(NAME, TEXT, TEXT.replace("two", "2"))
    file.write_text(outside)
    with pytest.raises(PretransError, match="changed outside"):
        folder.save()
    assert file.read_text() == outside
    folder.resolve(NAME, prefer)
    folder.save()
    assert file.read_text() == TEXT.replace("two", line)


def test_undo_keeps_or_refuses_a_later_change_made_outside(folder, file):
    replace(folder, "one", "1")
    folder.save()
    file.write_text("I\ntwo\nthree\nfour\n")
    with pytest.raises(PretransError, match="cannot be undone"):
        folder.undo()
    file.write_text("1\ntwo\nthree\n4\n")
    folder.undo()
    assert file.read_text() == "one\ntwo\nthree\n4\n"


def test_discarded_text_and_another_windows_text_can_be_had_back(folder):
    replace(folder, "two", "first window")
    assert "second" in folder.type(NAME, TEXT, TEXT.replace("two", "second window"))
    folder.discard(NAME)
    assert folder.text(NAME) == TEXT
    folder.undo()
    assert "second window" in folder.text(NAME)
    folder.undo()
    assert "first window" in folder.text(NAME)


def test_a_rewrite_that_is_saved_leaves_other_edits_unsaved(folder, file):
    replace(folder, "four", "4")
    rewriters = {NAME: lambda text: text + "five\n", "new.tsv": lambda _: "a\tb\n"}
    folder.rewrite("Add", rewriters, save=True)
    assert (file.read_text(), folder.text(NAME)) == (TEXT + "five\n", "one\ntwo\nthree\n4\nfive\n")
    assert file.with_name("new.tsv").read_text() == "a\tb\n"
    folder.undo()
    assert (file.read_text(), folder.names()) == (TEXT, [NAME])


def test_a_file_deleted_outside_keeps_its_unsaved_text(folder, file):
    replace(folder, "two", "2")
    file.unlink()
    assert folder.text(NAME) == "one\n2\nthree\nfour\n"
    folder.save()
    assert file.read_text() == "one\n2\nthree\nfour\n"


@pytest.mark.parametrize(
    "name",
    ["../out.rules", "link.rules", "door/x.rules", ".studio/x.txt", "run.py", "a\0.rules", ""],
)
def test_only_text_files_in_the_folder_are_touched(folder, file, tmp_path, name):
    (outside := tmp_path / "out.rules").write_text("not the pack's")
    file.with_name("link.rules").symlink_to(outside)
    file.with_name("door").symlink_to(tmp_path)
    for each in (name, str(outside)):
        with pytest.raises(PretransError, match="cannot edit"):
            folder.type(each, "", "typed")
    assert folder.names() == [NAME]


def test_a_corpus_in_the_folder_is_not_editable(file):
    (corpus := file.with_name("corpus.txt")).write_text("text")
    assert PackFolder(file.parent, [corpus]).names() == [NAME]


def test_one_studio_at_a_time(folder, file):
    with pytest.raises(PretransError, match="another studio"):
        PackFolder(file.parent)
