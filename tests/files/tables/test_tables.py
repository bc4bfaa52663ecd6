import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pretrans import PretransError
from pretrans.files.tables.delimited import read_records
from pretrans.files.tables.formulas import unguarded
from pretrans.files.tables.reader import read_table
from pretrans.files.tables.workbook import read_sheets
from pretrans.files.tables.writer import save_table

CELLS = st.text('a ,;"\n', max_size=5)


@settings(max_examples=100)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), max_size=4), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read(rows, separator):
    rows = [["x", "y"], *rows]
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    data = f"sep={separator}\n{file.getvalue()}".encode()
    assert [cells for _, cells in read_records(data, "a.csv")][1:] == rows


@pytest.mark.parametrize("name", ["a.tsv", "a.csv", "a.xlsx"])
def test_a_saved_table_holds_no_formula_and_reads_back(tmp_path, name):
    texts = ["=1+1", " @a", "＝猫", "'=a", "007", '"a" b', "a,\tb"]
    save_table(path := tmp_path / name, ["Text", "n"], [(text, 1) for text in texts])
    header, records = read_table(path, ["text"])
    cells = [cells[0] for _, cells in records]
    if name == "a.xlsx":
        assert {cell.data_type for cell in openpyxl.load_workbook(path).active["A"]} == {"s"}
    else:
        assert [cell[0] for cell in cells[:5]] == ["'"] * 5
        cells = list(map(unguarded, cells))
    assert (header, cells) == (["Text", "n"], texts)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\n", "no header found"),
        ("text\tText\n", "a.tsv:1: the header names the column text twice"),
        ("Title\ntext\tn\n\nx\n", "a.tsv:4: this row has 1 of the 2 columns"),
        ("text\tn\nx\ty\tz\n", "a.tsv:2: this row has 3 columns"),
    ],
)
def test_a_row_that_does_not_fit_is_named(tmp_path, text, message):
    (path := tmp_path / "a.tsv").write_text(text)
    with pytest.raises(PretransError, match=message):
        list(read_table(path, ["text"])[1])


def test_a_cell_merged_downwards_stands_on_each_of_its_rows():
    book = openpyxl.Workbook()
    for row in [["title"], ["猫", "chat"], ["ねこ"]]:
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B2:B3")
    book.save(file := io.BytesIO())
    [records] = read_sheets(file.getvalue(), "a.xlsx").values()
    assert records == [(1, ["title"]), (2, ["猫", "chat"]), (3, ["ねこ", "chat"])]
