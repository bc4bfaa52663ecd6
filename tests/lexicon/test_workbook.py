import datetime

import openpyxl
import pytest

from pretrans import PretransError
from pretrans.files.glossary.reader import read_terms


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "g.xlsx")
        return tmp_path / "g.xlsx"

    return workbook


def test_every_visible_table_is_read_and_notes_are_not(workbook):
    path = workbook(
        notes=[["Read me"], ["Author", "ACME"]],
        law=[[], [None, "Lexique"], [None, "Japonais", "Français"], [None, "法律", " loi "]],
        hidden=[["法律", "droit"]],
        books=[["一九八四年", 1984.0]],
    )
    assert [(row.term, row.translation, row.sheet, row.line) for row in read_terms(path)] == [
        ("法律", "loi", "law", 4),
        ("一九八四年", "1984", "books", 1),
    ]


def test_a_translation_that_became_a_date_is_refused(workbook):
    path = workbook(days=[["法律", "loi"], ["メーデー", datetime.date(2020, 5, 1)]])
    with pytest.raises(PretransError, match=r"g\.xlsx:2: in the sheet 'days', .*as text"):
        list(read_terms(path))


def test_a_damaged_workbook_is_refused(workbook, write):
    cut = workbook(law=[["法律", "loi"]]).read_bytes()[:-200]
    with pytest.raises(PretransError, match=r"cannot be read as an \.xlsx"):
        list(read_terms(write("cut.xlsx", cut)))
