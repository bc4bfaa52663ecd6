from pathlib import Path

import pytest

from pretrans.errors import PretransError
from pretrans.files.glossary.rows import Row
from pretrans.files.languages import Languages
from pretrans.studio.edits.table import with_row


def entry(term, translation, **columns):
    return Row(term, translation, "", 0, "", columns)


CAT, FEVER = entry("猫", "matou"), entry("熱", "fièvre", **{"if": "風邪"})


@pytest.mark.parametrize(
    "name, before, row, after",
    [
        ("a.tsv", "", CAT, "term\ttranslation\n猫\tmatou\n"),
        ("a.tsv", "犬\tchien", CAT, "犬\tchien\n猫\tmatou\n"),
        (
            "a.tsv",
            "# Mine.\nterm\ttranslation\tgender\n\n猫\tchat\tm\n犬\t chien \tm\n",
            CAT,
            "# Mine.\nterm\ttranslation\tgender\n\n猫\tmatou\tm\n犬\t chien \tm\n",
        ),
        (
            "a.tsv",
            "term\ttranslation\n犬\tchien\n猫\t\n",
            CAT,
            "term\ttranslation\n犬\tchien\n猫\tmatou\n",
        ),
        (
            "a.csv",
            "Animals;\nFrançais;Japonais\nchien;犬\n",
            entry("猫", "chat; matou"),
            'Animals;\nFrançais;Japonais\nchien;犬\n"chat; matou";猫\n',
        ),
        (
            "a.tsv",
            "term\ttranslation\torigin\n熱\tchaleur\tme\n",
            FEVER,
            "term\ttranslation\torigin\tif\n熱\tchaleur\tme\n熱\tfièvre\t\t風邪\n",
        ),
        (
            "a.tsv",
            "term\ttranslation\tif\n熱\tfeu\t風邪\n熱\tchaleur\n",
            FEVER,
            "term\ttranslation\tif\n熱\tfièvre\t風邪\n熱\tchaleur\n",
        ),
        ("a.tsv", "", entry("主義", "-isme"), "term\ttranslation\n主義\t'-isme\n"),
    ],
)
def test_a_row_goes_in_as_the_file_is_laid_out(name, before, row, after):
    assert with_row(before, Path(name), Languages("ja", "fr"), row) == after


@pytest.mark.parametrize(
    "before, row", [("熱\tchaleur\n", FEVER), ("任天堂\n", CAT), ("", entry("猫", "TODO"))]
)
def test_a_row_that_would_be_misread_is_refused(before, row):
    with pytest.raises(PretransError):
        with_row(before, Path("a.tsv"), Languages("ja", "fr"), row)
