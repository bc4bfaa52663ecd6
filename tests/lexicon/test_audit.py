import csv
import io


def findings(result):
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
    found = findings(lexicon("audit", write("g.csv", "食べる,manger\n橋,pont\n机,\n")))
    assert found.keys() == {("glossary-only", "食べる"), ("unused", "机")}


def test_a_corpus_contradicts_frequent_entries_only(lexicon, write):
    pairs = [(f"犬が{n}匹いる", f"{n} chien" + "s" * (n > 1)) for n in range(12)]
    pairs += [(f"猫が{n}匹いる", f"{n} chats") for n in range(12)]
    pairs += [(f"馬が{n}頭いる", f"{n} juments") for n in range(8)]
    pairs += [(f"{n}匹いる", f"il y en a {n}") for n in range(200)]
    corpus = [write(f"corpus.{n}", "\n".join(pair[n] for pair in pairs)) for n in (0, 1)]
    assert findings(lexicon("audit", "--corpus", *corpus)) == {
        ("contradicted", "犬"): "used in 12 lines; of 12 sampled, 0 have this translation"
        " and 12 have 'chien'"
    }
    glossary = write("g.csv", "猫,matou\n")
    assert findings(lexicon("audit", glossary, "--corpus", *corpus)).keys() == {
        ("contradicted", "猫")
    }
