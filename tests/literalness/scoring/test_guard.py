"""The guard and the default score, with the real LaBSE."""

import pytest

SOUND = [
    ("The train leaves the station at nine o'clock.", "火车九点钟离开车站。"),
    ("My sister bought three red apples.", "我姐姐买了三个红苹果。"),
    ("The museum is closed on Mondays.", "博物馆星期一关闭。"),
    ("We installed Python and LibreOffice.", "我们安装了 Python 和 LibreOffice。"),
    ("The river is very deep here.", "这里的河水很深。"),
    ("No, no, no, I will never sell this house.", "不，不，不，我永远不会卖掉这座房子。"),
]
FREE = [
    ("The exam was a piece of cake for her.", "她轻轻松松就考过了。"),
    ("That car cost him an arm and a leg.", "那辆车花了他一大笔钱。"),
]
PASTED = "冬天的时候山上的湖面会结很厚的冰"
NOISY = [
    ("The doctor told him to rest.", "", "empty"),
    ("...", "医生来了。", "empty"),
    ("Please close the window.", "please close the window", "untranslated"),
    (
        "It is raining hard this evening.",
        "There is heavy rain in the town tonight.",
        "untranslated",
    ),
    ("The children are playing in the garden.", "子どもたちは庭で遊んでいます。", "wrong-language"),
    ("Good evening.", "Bonsoir.", "wrong-language"),
    ("Der Hund schläft schon wieder unter dem Tisch.", "狗又在桌子下面睡觉了。", "wrong-language"),
    ("In winter the mountain lake freezes over.", f"{PASTED} {PASTED}", "repeated"),
    ("Interest rates rose again in March.", "她最喜欢的颜色是蓝色。", "misaligned"),
    ("He opened the door of the kitchen.", "然后他关上了卧室的窗户。", "misaligned"),
    ("Then he closed the window of the bedroom.", "他打开了厨房的门。", "misaligned"),
]


@pytest.fixture(scope="module")
def scored(libraries, run, tsv, tmp_path_factory):
    from pretrans.errors import PretransError
    from pretrans.literalness.models import hub
    from pretrans.literalness.settings import ScoringSettings

    try:
        hub.identity(ScoringSettings.encoder)
    except PretransError:
        pytest.skip("LaBSE cannot be downloaded here")
    folder = tmp_path_factory.mktemp("labse")
    pairs = [*SOUND, *FREE, *(row[:2] for row in NOISY), *SOUND]
    tsv(folder / "in.tsv", ("source", "target"), *pairs)
    run("score", folder / "in.tsv", "-o", folder / "out.tsv", "--cache", folder)
    return {(row[0], row[1]): (float(row[2]), row[3]) for row in tsv(folder / "out.tsv")}


def test_free_translations_outscore_literal_ones_and_neither_is_flagged(scored):
    assert min(scored[pair][0] for pair in FREE) > max(scored[pair][0] for pair in SOUND)
    assert [pair for pair in SOUND + FREE if scored[pair][1]] == []


@pytest.mark.parametrize(("source", "target", "reason"), NOISY)
def test_noise_is_flagged_with_its_reason_and_still_scored(scored, source, target, reason):
    score, found = scored[source, target]
    assert found == reason
    assert -0.01 <= score <= 1


def test_a_language_is_told_from_another_in_the_same_script():
    pytest.importorskip("pycld2")
    from pretrans.literalness.corpus.languages import SideLanguage

    french = SideLanguage(
        [
            "Nous sommes allés au marché pour acheter des légumes et du fromage.",
            "Elle ne veut pas que tu viennes avec nous ce soir.",
        ]
    )
    assert french.language == "fr"
    assert french.other_language("Wir sind gestern mit den Kindern auf den Markt gegangen.") == "de"
    assert french.other_language("Ils ont visité New York \x00\x85 pendant les vacances.") is None
    assert french.other_language("1984") is None
