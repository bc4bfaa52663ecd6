import csv
import io
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from pretrans.files.glossary.rows import PLACEHOLDER, tidy
from pretrans.files.glossary.tables import read_tables
from pretrans.files.languages import Languages
from pretrans.files.tables.delimited import read_records
from pretrans.files.tables.writer import write_table

CELLS = st.text("=+-@'\"#,; 01.é", max_size=6).map(tidy).filter(bool)
CELLS = CELLS.filter(lambda cell: not PLACEHOLDER.fullmatch(cell))
PATH = Path("table.tsv")


def written(rows):
    file = io.StringIO()
    write_table(file, ("term", "translation"), rows)
    return file.getvalue()


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(CELLS, CELLS), max_size=4))
def test_what_is_written_reads_back_unchanged(rows):
    records = read_records(written(rows).encode(), PATH)
    assert [row[:2] for row in read_tables({"": records}, Languages(), PATH)] == rows


def test_a_spreadsheet_finds_no_formula_and_no_number_to_rewrite():
    text = written([("=1+1", "-isme"), ("007", "3/4"), ("@home", "1984")])
    assert list(csv.reader(io.StringIO(text), "excel-tab"))[1:] == [
        ["'=1+1", "'-isme"],
        ["'007", "'3/4"],
        ["'@home", "1984"],
    ]
