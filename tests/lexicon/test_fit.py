from pathlib import Path

import pytest

import pretrans
from pretrans.files.glossary.reader import read_terms
from pretrans.lexicon.contradictions import contradicted_rows
from pretrans.lexicon.corpus import evidence
from pretrans.lexicon.fit import fit

BACKGROUND = [(f"それを{n}度見た", f"Je vois la chose de loin {n} fois") for n in range(300)]


def lines(term, *translations, count=12):
    return [
        (f"{term}を{n}度見た", f"Je vois la {translations[n % len(translations)]} {n} fois")
        for n in range(count)
    ]


@pytest.fixture
def fitted(pack):
    def fitted(pairs):
        fit(pack, lambda: iter(BACKGROUND + pairs), "fitted", force=True)
        files = [Path("fitted") / f"{name}.tsv" for name in ("names", "nouns", "verbal-nouns")]
        return {
            (file.stem, row.term): row.translation for file in files for row in read_terms(file)
        }

    return fitted


def test_translations_are_kept_replaced_withdrawn_and_added(fitted):
    pairs = [
        *lines("猫", "chat", "chats", "Chats"),
        *lines("犬", "chiens", "chiens", "chien"),
        *lines("芋", "pomme de terre", "pommes de terre"),
        *lines("気", *"abcdefghijkl"),
        *lines("大阪", "Osaka"),
        *lines("散歩", "promenades", "Promenade", "promenade"),
        *lines("机", "table", "pupitre", "bureau"),
    ]
    assert fitted(pairs) == {
        ("nouns", "犬"): "chien",
        ("nouns", "芋"): "pomme de terre",
        ("nouns", "気"): "気",
        ("names", "大阪"): "Osaka",
        ("verbal-nouns", "散歩"): "promenade",
    }
    assert pretrans.load("fitted").apply("大阪の犬と猫の気").output == "Osakaのchienとchatの気"


@pytest.mark.parametrize(
    "pairs",
    [
        pytest.param(lines("犬", "bête", count=3), id="too few"),
        pytest.param(lines("犬", "bête", count=1) * 50, id="one sentence repeated"),
        pytest.param(lines("机と猫", "chat"), id="another term's translation"),
        pytest.param(lines("山田太郎", "Taro Yamada"), id="two words never seen apart"),
        pytest.param(lines("机", "chose"), id="a word that is everywhere"),
        pytest.param(lines("食べる", "nourriture"), id="no rule takes the word"),
    ],
)
def test_weak_evidence_changes_nothing(fitted, pairs):
    assert fitted(pairs) == {}


def test_a_translation_is_not_cut_down_to_one_of_its_words(fitted):
    assert fitted(lines("馬鈴薯", "terre")) == {("nouns", "馬鈴薯"): "馬鈴薯"}


@pytest.mark.parametrize("name", ["Kyotofucho", "Higashikyoto"])
def test_a_name_is_not_cut_down_to_its_first_or_last_letters(fitted, write, name):
    write("base/names.tsv", f"京都\t{name}\n")
    assert fitted(lines("京都", "Kyoto")) == {("names", "京都"): "京都"}


def test_a_phrase_is_not_replaced_by_a_word_that_only_keeps_it_company(fitted):
    assert fitted(lines("馬鈴薯", "chat", count=5)) == {}
    assert fitted(lines("犬", "chat", count=5)) == {("nouns", "犬"): "chat"}


def test_a_word_and_its_gloss_are_no_translation(fitted):
    assert fitted(lines("犬", "inu (toutou)")) == {("nouns", "犬"): "犬"}


def test_a_name_that_is_often_beside_a_common_word_does_not_replace_it(fitted):
    pairs = lines("犬", "Tokyo", "canidé", "Tokyo", "bête", "Tokyo", "meute", count=28)
    assert fitted(pairs) == {}


def test_a_new_translation_is_not_given_to_a_rarer_neighbour_too(fitted):
    together = lines("犬を馬", "chien", count=10)
    apart = lines("馬", "cheval", count=2) + lines("犬", "chien", "bête", "meute", count=42)[12:]
    assert fitted(together + apart) == {("nouns", "犬"): "chien"}


def test_half_of_a_phrase_is_no_translation(fitted):
    elsewhere = [(f"それは{n}だ", f"Un mois sur {n}") for n in range(40)]
    nothing = [(f"{n}", f"{n}.") for n in range(1000)]
    pairs = lines("来月", "mois prochain", count=6) + elsewhere + nothing
    assert fitted(pairs) == {}


def test_a_term_that_the_pack_leaves_alone_stays_so(fitted, write):
    write("base/names.tsv", "大阪\t大阪\n")
    assert fitted(lines("大阪", "Osaka")) == {}


def test_the_bounds_on_memory_do_not_change_a_clear_result(fitted, monkeypatch):
    monkeypatch.setattr(evidence, "SAMPLE", 10)
    monkeypatch.setattr(evidence, "MAX_COUNTED", 100)
    assert fitted(lines("犬", "chien", count=40)) == {("nouns", "犬"): "chien"}
    report = Path("fitted/changes.tsv").read_text("utf-8").splitlines()
    assert report[1:] == ["nouns\t犬\treplaced\tcanidé\tchien\t40\t10\t0\t10\t"]


def test_the_command(lexicon, write):
    pairs = BACKGROUND + lines("犬", "chien")
    corpus = [write(f"corpus.{n}", "\n".join(pair[n] for pair in pairs)) for n in (0, 1)]
    assert "nouns 0 1 0 0" in " ".join(lexicon("fit", *corpus, "-o", "fitted").stdout.split())
    assert "--force" in lexicon("fit", *corpus, "-o", "fitted").stderr
    assert "has 1;" in lexicon("fit", corpus[0], write("short", "un\n"), "-o", "other").stderr
    assert "same text" in lexicon("fit", corpus[0], corpus[0], "-o", "other").stderr
    assert "swapped" in lexicon("fit", corpus[1], corpus[0], "-o", "other").stderr
    assert not Path("other").exists()


def test_the_command_reads_one_file_with_both_sides(lexicon, write):
    rows = [f"{target},{source}" for source, target in BACKGROUND + lines("犬", "chien")]
    result = lexicon("fit", write("pairs.csv", "\n".join(["fr,ja", *rows])), "-o", "fitted")
    assert "nouns 0 1 0 0" in " ".join(result.stdout.split())


def test_misaligned_sides_are_refused_from_python_too(pack):
    lengths = [n * n % 37 + 1 for n in range(300)]
    sources, targets = ["猫だ" * n for n in lengths], ["un chat " * n for n in lengths]
    with pytest.raises(pretrans.PretransError, match="misaligned"):
        fit(pack, lambda: zip(sources, targets[1:], strict=False), "fitted")
    assert not Path("fitted").exists()


def test_a_new_translation_gets_its_own_gender_and_other_senses_stay(fitted, write):
    rows = ["犬,bête,f,", "犬,espion,m,警察", "番犬,chien,m,", "馬,cheval,m,"]
    write("base/nouns.tsv", "\n".join(["term,translation,gender,if", *rows]).replace(",", "\t"))
    fitted(lines("犬", "chien") + lines("馬", "jument"))
    nouns = pretrans.load("fitted").lexicons["nouns"]
    found = [(s.translation, s.cells["gender"]) for term in "犬馬" for s in nouns.senses(term)]
    assert found == [("espion", "m"), ("chien", "m"), ("jument", "")]


def test_each_sense_is_judged_on_its_own_sentences(fitted, write):
    write("base/nouns.tsv", "term\ttranslation\tif\n熱\tardeur\t_ が 出る\n熱\tchaleur\t\n")
    ill = [(f"{n}度熱が出た", f"Une fièvre de {n}") for n in range(12)]
    others = [(f"{n}度それが出た", f"Une de {n} sort") for n in range(60)]
    fitted(ill + others + lines("熱", "chaleur"))
    senses = pretrans.load("fitted").lexicons["nouns"].senses("熱")
    assert [sense.translation for sense in senses] == ["fièvre", "chaleur"]


def test_verbs_are_fitted_at_their_level_in_any_of_their_forms(pack):
    def sentences(source, *forms):
        return [(f"{n}度{source}", f"Je {forms[n % 3]} {n} fois") for n in range(12)]

    pairs = [
        *BACKGROUND,
        *sentences("歌った", "chante", "chantais", "chantons"),
        *sentences("踊った", "danse", "dansais", "danserai"),
        *sentences("跳ねた", "saute", "sautais", "sauterai"),
    ]
    pairs += [(f"{n}回走った", f"J'ai filé {n} fois") for n in range(40)]
    assert "verbs" not in fit(pack, lambda: pairs, "low").actions
    assert fit(pack, lambda: pairs, "high", level="C6").actions["verbs"]["kept"] == 2
    rows = [row[:2] for row in read_terms(Path("high/verbs.tsv"))]
    assert rows == [("跳ねる", "sauter"), ("踊る", "danser")]


def test_contradicted_rows_come_as_data(pack):
    pairs = BACKGROUND + lines("猫", "chat") + lines("犬", "chien")
    [row] = contradicted_rows(pretrans.load(pack), lambda: pairs)
    assert (row.term, row.suggestion, row.agreeing, row.sampled) == ("犬", "chien", 0, 12)
    assert row.origin.endswith("nouns.tsv:3")
    assert pairs[row.examples[0]][0] == "犬を0度見た"
