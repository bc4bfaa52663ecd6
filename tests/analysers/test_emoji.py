import pytest

import pretrans

SEQUENCES = ["👨‍👩‍👧", "👍🏽", "🇯🇵", "1️⃣", "❤️‍🔥", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"]


@pytest.mark.parametrize("analyser", ["unidic", "words"])
def test_an_emoji_sequence_is_one_token(write_pack, analyser):
    pack = pretrans.load(write_pack(f"analyser {analyser}\n"))
    for emoji in SEQUENCES:
        output = pack.apply(f"猫{emoji}と\U0010fffdと{emoji}", format="tokens").output
        assert output.split() == ["猫", emoji, "と", "\U0010fffd", "と", emoji]
