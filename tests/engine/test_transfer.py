"""The constructs for transfer, each on a small pack as a linguist would write it."""

import pytest

import pretrans

NOUNS = "term\ttranslation\tgender\tKind of thing\ncat\tchat\tm\tanimal\nflower\tfleur\tf\t\n"
NOUNS += "school\técole\tf\t\nteacher\tprofesseur\tm\t\nsummer\tété\tm\t\n"
ADJECTIVES = "term\ttranslation\tfeminine\nwhite\tblanc\tblanche\nred\trouge\t\n"


@pytest.fixture
def run(word_pack):
    def apply(rules, text, level=None, **files):
        lists = 'lexicon nouns "nouns.tsv"\nlexicon adjectives "adjectives.tsv"\n'
        files = {"nouns_tsv": NOUNS, "adjectives_tsv": ADJECTIVES, **files}
        pack = word_pack(lists + rules, **files)
        return pack.apply(text, level or pack.levels[-1])

    return apply


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ('rule n: n:@nouns -> "{n}/{n.gender}"', "cat flower", "chat/m fleur/f"),
        ("rule n: n:@nouns -> \"{n.kind-of-thing or '?'}\"", "cat flower", "animal ?"),
        ('rule n: n:Any -> "{nouns[n].gender}"', "cat dog", "m dog"),
        ('rule n: n:@nouns[where gender=f] -> "{n}"', "cat flower", "cat fleur"),
        ('rule n: n:@nouns[where !kind-of-thing] -> "{n}"', "cat flower", "cat fleur"),
        ('rule a: "a" -> "la"\n if _ @nouns[where gender=f]', "a cat a school", "a cat la school"),
        ('pattern noun = "a" n:@nouns => n\nrule n: x:noun -> "{x.gender}"', "a school", "f"),
        ('mark N: @nouns\npass two\nrule n: x:[N gender=f] -> "{x}"', "cat school", "cat école"),
        ('rule n: n:Any -> "{n.pos}"', "a 1", "word number"),
    ],
)
def test_columns_can_be_written_and_tested(run, rules, text, expected):
    assert run(rules, text).output == expected


def test_a_lexicon_can_ignore_case_and_still_prefers_the_exact_row(run):
    rows = "term\ttranslation\nChina\tChine\nchina\tporcelaine\nNew York\tNY\nkeep\tkeep\n"
    rules = 'lexicon w "w.tsv" ignoring case\n\n# Any case.\nrule w: w:@w -> "{w}"'
    output = run(rules, "China china NEW york Keep", w_tsv=rows).output
    assert output == "Chine porcelaine NY Keep"


def test_terms_match_by_their_written_base_form(write_pack):
    rows = "term\ttranslation\n帰る\trentrer\n手を抜く\tbâcler\n勉強する\tétudier\n見る\t見る\n"
    rules = 'lexicon v "v.tsv" by lemma\nlevel C1\nrule v: v:@v -> "{v}"'
    pack = pretrans.load(write_pack(rules, v_tsv=rows))
    lines = ["家に帰った", "本が返った", "手を抜いた", "勉強した", "見た"]
    outputs = [result.output for result in pack.apply_many(lines)]
    assert outputs == ["家にrentrerた", "本が返った", "bâclerた", "étudierた", "見た"]


SENSES = """term\ttranslation\tif\tunless
bank\trive\tnear river|lake not past Stop\t
bank\tbanc\t_ of Number\t_ of "0"
bank\tbanque\t\t
spring\tressort\tSteel, metal.\t
spring water\teau de source\tdrink _\t
water\teau\t\t
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bank", "banque"),
        ("the River has a bank", "the River has a rive"),
        ("lake ; bank", "lake ; banque"),
        ("bank of 3 ; bank of 0 ; bank by a lake", "banc of 3 ; banque of 0 ; rive by a lake"),
        ("spring", "spring"),
        ("a spring of steel", "a ressort of steel"),
        ("drink spring water", "drink eau de source"),
        ("spring water", "spring eau"),
    ],
)
def test_a_context_in_the_row_chooses_the_sense(run, text, expected):
    rules = 'lexicon w "w.tsv"\nclass Stop = ";"\nclass Number = [pos=number]\n'
    assert run(rules + 'rule w: w:@w -> "{w}"', text, w_tsv=SENSES).output == expected


def test_a_new_sense_in_a_lexicon_is_seen_although_the_program_was_cached(run):
    rules = 'lexicon w "w.tsv"\nrule w: w:@w -> "{w}"'
    rows = "term\ttranslation\tif\nbank\tbanque\t\n"
    assert run(rules, "river bank", w_tsv=rows).output == "river banque"
    assert run(rules, "river bank", w_tsv=rows + "bank\trive\triver _\n").output == "river rive"


@pytest.mark.parametrize(
    ("context", "text", "expected"),
    [
        ("_ n:@nouns", "the cat the school", "m cat f school"),
        ("_ ... n:@nouns", "the big school cat", "f big school cat"),
        ("n:@nouns ... _", "cat school , the", "cat school , f"),
        ('_ ... n:@nouns not past ","', "the , cat the big cat", "the , cat m big cat"),
        ("_ ... n:@nouns within 2", "the a a cat the a cat", "the a a cat m a cat"),
        ("near n:@nouns", "cat a the school a a the a cat", "cat a f school a a m a cat"),
    ],
)
def test_a_context_captures_the_nearest_words(run, context, text, expected):
    assert run(f'rule the: "the" -> "{{n.gender}}"\n  if {context}', text).output == expected


def test_a_failed_when_lets_other_rules_have_their_turn_and_require_does_not(run):
    rules = 'rule of: a:Any "of" b:Any -> "{nouns[a]} de {nouns[b]}"\n  %s nouns[a] and nouns[b]\n'
    rules += 'rule n: n:@nouns -> "{n}"'
    assert run(rules % "when", "dog of cat of school").output == "dog of chat de école"
    assert run(rules % "require", "dog of cat").output == "dog of cat"


def test_a_when_that_always_fails_is_not_retried_on_every_span(run):
    assert not run('rule r: w:Any+ -> "x"\n  when length(w) = 0', "a " * 1000).edits


PHRASES = """
level C3
rule noun as Phrase: n:@nouns -> "{n}"
level C7 "Noun phrases"
pass colours
rule colour as Phrase: j:@adjectives n:Phrase
        -> "{n} {if n.gender = 'f' then j.feminine or j else j}"
    head n
pass genitives repeat
rule genitive as Phrase: a:Phrase "'" "s" b:Phrase
        -> "{b} de {if a.gender = 'f' then 'la' else 'le'} {a}"
    head b
    set owner = a.text
level C10
rule the: "the" n:[Phrase gender=m] -> "le {n}"
class Vowel = /[aeiouéh].*/
spelling {
    "le" before Vowel -> "l'"
    "la" before Vowel -> "l'", "de le" -> "du"
}
"""


@pytest.mark.parametrize(
    ("text", "level", "expected"),
    [
        ("white flower , red flower", "C7", "fleur blanche , fleur rouge"),
        ("white flower", "C4", "white fleur"),
        ("school's teacher's white cat", "C7", "chat blanc de le professeur de la école"),
        ("the school's teacher's cat", "C10", "le chat du professeur de l'école"),
        ("the cat's flower", "C10", "the fleur du chat"),
        ("the summer", "C10", "l'été"),
    ],
)
def test_later_passes_rewrite_phrases(run, text, level, expected):
    assert run(PHRASES, text, level).output == expected


def test_each_part_of_a_phrase_is_traced_to_its_rule_and_row(run):
    text = "so  school's white cat"
    [edit] = run(PHRASES, text, "C7").edits

    def tree(edit):
        origin = edit.origin.rpartition("/")[2]
        return text[edit.start : edit.end], edit.rule, origin, *map(tree, edit.parts)

    assert tree(edit)[:2] == ("school's white cat", "genitive")
    assert tree(edit)[3] == ("school", "noun", "nouns.tsv:4")
    assert tree(edit)[4][3:] == (
        ("white", "colour", "adjectives.tsv:2"),
        ("cat", "noun", "nouns.tsv:2"),
    )
    assert edit.as_json()["parts"][1]["parts"][0]["output"] == "blanc"
    assert len(edit) == 6


def test_a_repeating_rule_does_not_take_the_same_words_twice(run):
    rules = 'rule n as P: n:@nouns -> "{n}"\npass again repeat\nrule more as P: p:P -> "{p}!"'
    assert run(rules, "cat").output == "chat!"


def test_spelling_reaches_across_adjacent_edits_only(run):
    rules = 'rule n: n:@nouns -> "{n}"\nrule of: "of" -> "de"\nrule the: "the" -> "le"\n'
    rules += 'spelling { "le" before /é.*/ -> "l\'", "de le" -> "du" }'
    result = run(rules, "of the cat , of the summer , the éclair")
    assert result.output == "du chat , de l'été , le éclair"
    assert [part.rule for part in result.edits[0].parts] == ["of", "the"]


def test_a_rule_can_apply_from_or_until_a_level(run):
    rules = 'rule high: "a" -> "high"\n from C5\nrule low: "a" | "b" -> "low"\n until C2'
    outputs = [run(rules, "a b", level).output for level in ("C2", "C3", "C5")]
    assert outputs == ["low low", "a b", "high b"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("if t = 'abc' then 1 else 2", "1"),
        ("if t = 'x' then 1 else if t = 'y' then 2 else 3", "3"),
        ("(if t = 'x' then 1) or 'absent'", "absent"),
        ("t starts with 'ab' and t ends with @keys and t contains /b+/ and 'yes'", "yes"),
        ("t ends with 'b' or t matches /b/ or t in @keys or 'no'", "no"),
        ("replace(t, 'b', '\\1')", "a\\1c"),
        ("replace(t, /[ac]/, '-')", "-b-"),
        ("replace(t, @keys)", "aY"),
        ("transliterate(t, @keys) or 'no row'", "no row"),
        ("transliterate('bcb', @keys)", "YX"),
        ("join(roman(1999), roman(0) or '?')", "MCMXCIX?"),
        ("join('l\\'', 'aujourd\\'hui', 'd''', \\\"s'\\\")", "l'aujourd'huid's'"),
    ],
)
def test_expressions_that_write_the_target(run, expression, expected):
    rules = f'table keys {{ b X, bc Y }}\nrule r: t:Any -> "{{{expression}}}"'
    assert run(rules, "abc").output == expected


def test_new_keywords_remain_free_as_names(run):
    names = ["when", "near", "head", "set", "from", "within", "replace", "repeat", "where", "then"]
    rules = "".join(f'pattern {name} = "{name}"\n' for name in names)
    rules += f'rule r: when:({" ".join(names)})\n  replace -> "{{length(when)}}"\n  if near _ when'
    assert run(rules, f"near {' '.join(names)} replace when").output == "near 56 when"
