import pytest
from lexicons.build.romaji import romanise


@pytest.mark.parametrize(
    ("reading", "pronunciation", "expected"),
    [
        ("サトウ", "サトー", "Sato"),
        ("オオサカ", "オーサカ", "Osaka"),
        ("キュウシュウ", "キューシュー", "Kyushu"),
        ("イノウエ", "イノウエ", "Inoue"),
        ("ニイガタ", "ニーガタ", "Niigata"),
        ("ケイスケ", "ケースケ", "Keisuke"),
        ("ハットリ", "ハットリ", "Hattori"),
        ("エッチュウ", "エッチュー", "Etchu"),
        ("ジュンイチ", "ジュンイチ", "Jun'ichi"),
        ("シンバシ", "シンバシ", "Shinbashi"),
        ("アイヅ", "アイズ", "Aizu"),
        ("ティム", "ティム", None),
        ("アッ", "アッ", None),
    ],
)
def test_romanise(reading, pronunciation, expected):
    assert romanise(reading, pronunciation) == expected
