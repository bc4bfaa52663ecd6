import csv
import io


def findings(result):
    assert result.exit_code == 0, result.stderr
    rows = csv.DictReader(io.StringIO(result.stdout), dialect="excel-tab")
    return {(row["kind"], row["term"]): row["detail"] for row in rows}


def test_a_sound_pack_has_no_findings(lexicon):
    assert findings(lexicon("audit")) == {}


def test_the_faults_of_a_pack_that_would_not_even_load(lexicon, write):
    write(
        "base/nouns.tsv",
        "橋\tpont\n橋\tpasserelle\n食べる\tmanger\n"
        "コンピュータ\tordinateur\nコンピューター\tcalculateur\n"
        "バイオリン\tviolon\nヴァイオリン\tviolon\nバイオリンケース\tétui\nバイオリソ\tviolon\n"
        "猫\tpetit félin domestique qui chasse les souris\n国際連合教育科学文化機関\tUNESCO\n"
        "自動現金預払機械\tle\n",
    )
    found = findings(lexicon("audit"))
    assert found.pop(("never-matches", "食べる")).startswith("no rule takes it")
    assert found.keys() == {
        ("conflict", "橋"),
        ("near-duplicate", "コンピューター"),
        ("near-duplicate", "バイオリソ"),
        ("length", "猫"),
        ("length", "自動現金預払機械"),
    }
    assert findings(lexicon("audit", "base/names.tsv")) == {}


def test_another_file_is_audited_as_a_glossary(lexicon, write):
    found = findings(lexicon("audit", write("g.csv", "とても,très\n橋,pont\n机,\n")))
    assert found.keys() == {("glossary-only", "とても"), ("unused", "机")}


def test_a_corpus_contradicts_frequent_entries_only(lexicon, write):
    pairs = [(f"犬が{n}匹いる", f"{n} chien" + "s" * (n > 1)) for n in range(12)]
    pairs += [(f"猫が{n}匹いる", f"{n} chats") for n in range(12)]
    pairs += [(f"馬が{n}頭いる", f"{n} juments") for n in range(8)]
    pairs += [(f"{n}匹いる", f"il y en a {n}") for n in range(200)]
    corpus = [write(f"corpus.{n}", "\n".join(pair[n] for pair in pairs)) for n in (0, 1)]
    assert findings(lexicon("audit", "--no-check", "--corpus", *corpus)) == {
        ("contradicted", "犬"): "used in 12 lines; of 12 sampled, 0 have this translation"
        " and 12 have 'chien'"
    }
    glossary = write("g.csv", "猫,matou\n")
    assert findings(lexicon("audit", glossary, "--no-check", "--corpus", *corpus)).keys() == {
        ("contradicted", "猫")
    }


def test_senses_are_no_conflict_but_an_idle_one_is_found(lexicon, write):
    rows = (
        "熱\tfièvre\t風邪\n熱\tchaleur\t\n猫\tchat\t犬\n猫\tchat\t\n橋\tpont\t川\n橋\tviaduc\t川\n"
    )
    write("base/nouns.tsv", "term\ttranslation\tif\n" + rows)
    assert findings(lexicon("audit")).keys() == {("sense", "猫"), ("conflict", "橋")}


def test_a_missing_cell_an_odd_label_and_a_misspelt_heading_are_found(lexicon, pack, write):
    genders = ["m", "f"] * 6 + ["fem", ""]
    rows = (
        f"{term}\tmot{n}\t{genders[n]}\n" for n, term in enumerate("猫犬馬牛鳥魚山川海空机窓橋雨")
    )
    write("base/nouns.tsv", "term\ttranslation\tgender\n" + "".join(rows))
    write("base/more.tsv", "term\ttranslation\tgendre\n星\tétoile\tf\n")
    rules = (pack / "pack.rules").read_text("utf-8")
    write("base/pack.rules", rules.replace('"nouns.tsv"', '"nouns.tsv" "more.tsv"'))
    assert findings(lexicon("audit")) == {
        ("column", "橋"): "no other row's gender is 'fem'; most are m, f",
        ("column", "雨"): "it has no gender, which nearly every row has",
        ("column", "星"): "rules will know this file's column as 'gendre'. Did you mean 'gender'?",
    }
