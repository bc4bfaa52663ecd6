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
        ["idioms", "1"],
        ["(none)", "1"],
    ]
