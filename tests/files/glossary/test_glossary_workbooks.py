import datetime

import openpyxl
import pytest

from pretrans import PretransError
from pretrans.files.glossary.reader import read_glossary, read_terms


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


def test_synonyms_share_a_merged_translation_and_a_merged_title_is_no_term(workbook):
    rows = [["Japanese", "French"], ["乗り物"], ["車", "voiture"], ["自動車"], ["船", "bateau"]]
    book = openpyxl.load_workbook(path := workbook(terms=rows))
    book["terms"].merge_cells("A2:B2")
    book["terms"].merge_cells("B3:B4")
    book.save(path)
    entries = [row[:2] for row in read_glossary(path)[0]]
    assert entries == [("車", "voiture"), ("自動車", "voiture"), ("船", "bateau")]


def test_the_name_of_a_sheet_may_mark_its_rows(workbook):
    path = workbook(terms=[["法律", "loi"]], DNT=[["任天堂"]], Forbidden=[["辞書", "dico"]])
    assert [row[:2] for row in read_glossary(path)[0]] == [("法律", "loi"), ("任天堂", "任天堂")]
