def test_only_distinct_rows_that_can_match_are_counted(lexicon, write):
    write(
        "base/names.tsv",
        "term\ttranslation\torigin\n"
        "東京\tTokyo\tatlas\n"
        "東京\tTokyo\tguide\n"
        "パリ\tParis\tatlas+guide\n"
        "ﾊﾟﾘ\tParis\tatlas\n"
        "京都\t京都\tguide\n"
        "食べる\tmanger\tguide\n"
        "林\tHayashi\tguide\n",
    )
    lines = [line.split() for line in lexicon("stats").stdout.splitlines()]
    assert " ".join(lines[0]) == "names 2 (not counted: 2 that never match, 1 left alone)"
    assert lines[1:3] == [["atlas", "2"], ["guide", "1"]]
    assert [line[:2] for line in lines[3:]] == [
        ["nouns", "7"],
        ["guide", "7"],
        ["verbal-nouns", "1"],
        ["guide", "1"],
        ["verbs", "4"],
        ["guide", "4"],
        ["(used", "from"],
        ["idioms", "1"],
        ["(none)", "1"],
    ]


def test_senses_and_columns_are_counted_again_once_a_file_changes(lexicon, write):
    assert "sense" not in lexicon("stats").stdout
    write(
        "base/nouns.tsv",
        "term\ttranslation\tgender\tif\n熱\tfièvre\tf\t風邪\n熱\tchaleur\tf\t\n猫\tchat\t\t\n",
    )
    first = lexicon("stats").stdout
    assert "(1 with a sense for some context; 1 with 'gender')" in first
    assert lexicon("stats").stdout == first
