import pytest
from lexicons.build import tables
from lexicons.build.assemble import assemble, with_senses
from lexicons.build.tables import BuiltRow


def rows(**translations):
    return {term: BuiltRow(text, "jmdict") for term, text in translations.items()}


def translations(lexicons):
    return {
        kind: {term: row.translation for term, row in found.items()}
        for kind, found in lexicons.items()
    }


def test_rows_go_only_where_they_can_match():
    nouns = rows(法律家="juriste", 勉強="étude", 食べる="manger", 日本料理="cuisine japonaise")
    nouns |= rows(共産主義="communisme", 国際化="internationalisation")
    assert translations(assemble(rows(京都="Kyoto", 林="Hayashi"), nouns, {}, {})) == {
        "names": {"京都": "Kyoto", "日本料理": "cuisine japonaise"},
        "nouns": {"法律家": "juriste", "共産主義": "communisme"},
        "verbal-nouns": {"勉強": "étude", "国際化": "internationalisation"},
    }


def test_labels_replace_add_and_remove():
    lexicons = assemble(
        rows(パウロ="Paulos"),
        rows(こと="koto", トランプ="carte"),
        {"パウロ": "Paul", "トランプ": "Trump", "レンジャーズ": "Rangers"},
        {"こと": "-", "法律": "loi"},
        ordinary={"トランプ"},
    )
    assert translations(lexicons) == {
        "names": {"パウロ": "Paul", "トランプ": "Trump", "レンジャーズ": "Rangers"},
        "nouns": {"法律": "loi", "レンジャーズ": "Rangers"},
        "verbal-nouns": {},
    }
    assert lexicons["nouns"]["法律"].origin == "model-labelled"


def test_each_licence_gets_a_sorted_file_and_stale_files_go(tmp_path):
    (tmp_path / "unidic.tsv").write_text("stale")
    found = rows(猫="chat", 犬="chien") | {"タイ": BuiltRow("Thaïlande", "cldr", "unicode")}
    tables.write_lexicon(tmp_path, found.items())
    assert {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()} == {
        "cc-by-sa.tsv": "term\ttranslation\torigin\n犬\tchien\tjmdict\n猫\tchat\tjmdict\n",
        "unicode.tsv": "term\ttranslation\torigin\nタイ\tThaïlande\tcldr\n",
    }


@pytest.mark.parametrize("line", ["犬\tchiot", "猫", "猫\tchat\tfélin"])
def test_a_bad_label_is_reported_with_its_line(tmp_path, monkeypatch, line):
    (tmp_path / "bad.tsv").write_text(f"term\ttranslation\n犬\tchien\n{line}\n", encoding="utf-8")
    monkeypatch.setattr(tables, "LABELS", tmp_path)
    with pytest.raises(ValueError, match=r"bad\.tsv:3:"):
        tables.read_labels("bad")


def test_senses_replace_the_plain_row_and_are_written_in_order(tmp_path, monkeypatch):
    lines = [
        "lexicon\tterm\tfr\ten\tif\tunless",
        "nouns\t熱\tfièvre\tfever\tnear {illness}|体温",
        "nouns\t熱\tchaleur\t",
        "nouns\t監督\tentraîneur\tcoach\tnear 選手",
    ]
    (tmp_path / "senses.tsv").write_text("\n".join(lines), encoding="utf-8")
    (tmp_path / "topics.tsv").write_text("topic\twords\nillness\t風邪|咳", encoding="utf-8")
    monkeypatch.setattr(tables, "LABELS", tmp_path)
    plain = {"nouns": rows(熱="ardeur", 猫="chat"), "verbal-nouns": {}}
    assert len(tables.read_senses("en")["nouns"]["熱"]) == 1
    lexicons = with_senses(plain, tables.read_senses("fr"))
    assert [term for term, _ in lexicons["verbal-nouns"]] == ["監督"]

    tables.write_lexicon(tmp_path / "nouns", lexicons["nouns"])
    assert "熱" not in (tmp_path / "nouns/cc-by-sa.tsv").read_text(encoding="utf-8")
    assert (tmp_path / "nouns/senses.tsv").read_text(encoding="utf-8").splitlines() == [
        "term\ttranslation\tif\torigin",
        '熱\tfièvre\tnear 風邪|咳|体温 not past "。"\tmodel-labelled',
        "熱\tchaleur\t\tmodel-labelled",
    ]


def test_a_name_that_page_titles_confirm_is_kept_though_mecab_takes_it_for_a_word():
    def names(origin):
        return assemble({"テーブル": BuiltRow("Tabel", origin)}, {}, {}, {})["names"]

    assert (list(names("jmnedict")), list(names("jmnedict+wikidata"))) == ([], ["テーブル"])
