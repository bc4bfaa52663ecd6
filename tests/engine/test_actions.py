import pretrans


def tokens(pack, text, level):
    return pack.apply(text, level, format="tokens").output


def test_join_and_split_repair_the_segmentation_at_c0(write_pack):
    pack = pretrans.load(
        write_pack("""
        level C0
        join bicycle: "自転車"
        split apart: "八百屋" -> "八百 屋"
        level C1
        rule noun: w:[pos=接尾辞|名詞 text=自転車|屋] -> "<{w}>"
        """)
    )
    assert tokens(pack, "自転車で八百屋へ", "C0") == "自転車 で 八百 屋 へ"
    assert tokens(pack, "自転車で八百屋へ", "C1") == "<自転車> で 八百 <屋> へ"


def test_pieces_print_as_one_token_until_one_is_rewritten(word_pack):
    pack = word_pack("""
        pass cut
        split letters: /[a-z]+/
        pass write
        rule b: "b" -> "B"
        rule d: "d" -> ""
    """)
    assert tokens(pack, "aac abc adc bb", "C1") == "aac a B c a c B B"
    assert pack.apply("abc", "C1", format="tokens", mode="append").output == "a b B c"


def test_features_of_the_dictionary(write_pack):
    pack = pretrans.load(
        write_pack("""
        level C1
        rule verb: v:[lemma=食べる form=連用形] -> "{v.lemma}/{v.reading}"
        rule sound: [reading=ネコ] -> "chat"
        rule loan: [stratum=外] -> "emprunt"
        rule gloss: [lemma=ライト] -> "masked by loan"
        rule strange: Unknown -> "?"
        """)
    )
    assert tokens(pack, "ねこがパンを食べたxyzzy", "C1") == "chat が emprunt を 食べる/タベル た ?"


def test_an_edit_names_its_rule_or_its_lexicon_row(word_pack, tmp_path):
    pack = word_pack(
        """
        lexicon cities "cities.tsv"
        rule city: c:@cities -> "{c}"
        rule stop: "." -> "!"
        """,
        cities_tsv="term\ttranslation\nNew\tNouveau\nNew York\tNY\nParis\tParis\n",
    )
    output, edits = pack.apply("New  York, Paris.", "C1")
    folder = tmp_path / "pack"
    assert output == "NY, Paris!"
    assert edits == [
        pretrans.Edit(0, 9, "NY", "C1", "city", f"{folder / 'cities.tsv'}:3"),
        pretrans.Edit(16, 17, "!", "C1", "stop", f"{folder / 'pack.rules'}:6"),
    ]
