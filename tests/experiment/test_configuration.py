import pytest

from pretrans.errors import PretransError
from pretrans.experiment.configuration import read_configuration
from pretrans.experiment.settings import Vocabulary
from pretrans.slots.policy import SlotSettings


@pytest.mark.parametrize(
    ("keys", "line", "message"),
    [
        ({"sedes": "[1]"}, 11, "unknown key `sedes`. Did you mean 'seeds'?"),
        ({"model": "{layer: 2}"}, 8, "unknown key `layer`. Did you mean 'layers'?"),
        ({"arms": "\n  a: {level: C0}\n  b: {level: C4, fitt: yes}"}, 12, "unknown key `fitt`"),
        ({"arms": "\n  a: {level: C0}\n  a: {level: C1}"}, 12, "`a` is given twice"),
        ({"arms": "{a: {level: C99}}"}, 10, "has no level `C99`. Its levels are C0, C1"),
        ({"arms": "{a: {level: C1, without: datte}}"}, 10, "no rule `datte`. Did you mean"),
        ({"arms": "{a: {level: C1, slots: {rarity: 3}}}"}, 10, "unknown key `rarity`"),
        ({"arms": "{a: {level: C1, slots: maybe}}"}, 10, "`slots` must be true or false"),
        ({"arms": "{a: {level: C1, slots: yes, mode: inline}}"}, 10, "do not go with"),
        ({"arms": "{a: {level: C1, mode: factors}}"}, 10, "needs a `backend`"),
        ({"arms": "{a: {level: C1, literal: 0.5}}"}, 10, "`literal` needs `scores`"),
        ({"primary": "C9"}, 11, "The arms are C0"),
        ({"translations": "{C0: {toy.test: toy.test.fr}}"}, 11, "also the name of an arm"),
        ({"translations": "{x: {toy.tset: toy.test.fr}}"}, 11, "Did you mean 'toy.test'"),
        ({"backend": "{train: 'a {sede}', translate: b}"}, 11, "Did you mean 'seed'"),
        ({"backend": "{train: a, translate: b}"}, 11, "must name its files"),
        ({"arms": "{a: {mode: append}}"}, 10, "`level` is missing"),
        ({"arms": "{a: {like: a}}"}, 10, "`like` names an earlier arm"),
        ({"arms": "{a: {level: C0, fit: true}}"}, 10, "C0 only segments"),
        ({"arms": "{a: {level: C0, sizes: 7}}"}, 10, "size 7 is not among"),
        ({"arms": "{a: {level: C0, sizes: 7}}", "sizes": "[7, 8]"}, 10, "is the baseline"),
        ({"arms": "{a: {level: C4, glossary: no.tsv}}"}, 10, "there is no glossary"),
        ({"arms": "{a: {level: C4, pack: ja-fx}}"}, 10, "Did you mean"),
        ({"arms": "{}"}, 10, "`arms` is empty"),
        ({"arms": "[C0, C1]"}, 10, "expected `key: value`"),
        ({"seeds": "[1, 1]"}, 4, "lists the same thing twice"),
        ({"seeds": "[0]"}, 4, "whole number from 1"),
        ({"seeds": "[]"}, 4, "`seeds` is empty"),
        ({"seeds": "&a [*a]"}, 4, "whole number from 1"),
        ({"sizes": "[10,000]"}, 11, "without commas"),
        ({"sizes": "[2,500]"}, 11, "without commas"),
        ({"model": "{width: 30, heads: 4}"}, 8, "a multiple of `heads`"),
        ({"model": "{dropout: 2}"}, 8, "a number from 0 to 1"),
        ({"vocabulary": "{source: 100}"}, 7, "either `shared`, or both"),
        ({"training": "{updates: {5: 10}}", "sizes": "[5, 6]"}, 9, "no value for the size 6"),
        ({"training": "{batch_tokens: 9, batch_sentences: 9}"}, 9, "not both"),
        ({"test": "toy.dev"}, 3, "names of their own"),
        ({"dev": "absent"}, 2, "absent.ja"),
        ({"dev": None}, 1, "`dev` is missing"),
        ({"decoding": "\t[3"}, 5, "not valid YAML"),
    ],
)
def test_a_fault_is_named_with_its_line_before_anything_runs(lab, keys, line, message):
    config = lab.configure(**keys)
    result = lab.command("run")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{config}:{line}: ")
    assert message in result.stderr
    assert not lab.out.exists()


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00", b"a\0b", b"[" * 5000, b"just words"])
def test_a_file_that_is_no_configuration_is_refused(lab, content):
    lab.config.write_bytes(content)
    with pytest.raises(PretransError, match=r"trial\.yaml"):
        read_configuration(lab.config)


def test_values_are_read_as_people_type_them(lab):
    lab.configure(
        sizes="\n  - 10,000\n  - 50K\n  - 2.5M\n  - All",
        training="{learning_rate: 1e-3, updates: {10_000: 5, 50k: 6, 2500000: 7, all: 8}}",
        arms="{1: {level: c2, fit: Yes}}",
        seeds=None,
    )
    lab.config.write_bytes(b"\xef\xbb\xbf" + lab.config.read_bytes().replace(b"\n", b"\r\n"))
    configuration = read_configuration(lab.config)
    assert configuration.top.seeds == (1, 2, 3)
    updates = {setting.size: setting.training.updates for setting in configuration.settings}
    assert updates == {10000: 5, 50000: 6, 2500000: 7, "all": 8}
    setting = configuration.settings[0]
    assert setting.training.learning_rate == 0.001
    assert (setting.arms["1"].level, setting.arms["1"].fit) == ("C2", True)


def test_an_arm_takes_what_it_does_not_say_from_the_arm_it_is_like(lab):
    arms = "{a: {level: C0}, b: {level: C3, mode: append, rare: 5}, c: {like: b, rare: 9}}"
    arm = read_configuration(lab.configure(arms=arms)).settings[0].arms["c"]
    assert (arm.level, arm.mode, arm.rare) == ("C3", "append", 9)


def test_an_arm_amends_the_model_and_the_slots_that_it_inherits(lab):
    arms = (
        "{a: {level: C3, slots: {rare: 5}}, b: {like: a, slots: {whole_edits: yes},"
        " model: {dropout: 0.3}}, c: {like: b, slots: no}}"
    )
    arms = read_configuration(lab.configure(arms=arms)).settings[0].arms
    assert arms["b"].slots == SlotSettings(rare=5, whole_edits=True)
    assert (arms["c"].slots, arms["c"].model.dropout, arms["c"].model.width) == (None, 0.3, 16)
    assert arms["a"].model.dropout == 0.1


def test_each_size_may_have_its_own_decoding(lab):
    config = lab.configure(sizes="[5, 6]", decoding="{beam: 3, length_penalty: {5: 1, 6: 1.2}}")
    decodings = [each.arms["C0"].decoding for each in read_configuration(config).settings]
    assert [(each.beam, each.length_penalty) for each in decodings] == [(3, 1), (3, 1.2)]


def test_the_default_pack_is_the_one_for_the_languages(lab):
    for name in ("train", "dev", "test"):
        for old, new in (("ja", "jpn"), ("fr", "eng")):
            (lab.folder / f"toy.{name}.{old}").rename(lab.folder / f"toy.{name}.{new}")
    configuration = read_configuration(lab.configure(source="jpn", target="eng"))
    assert configuration.settings[0].arms["C0"].pack == "ja-en"


def test_yaml_merge_keys_are_followed(lab):
    arms = "{a: &a {level: C3, mode: append}, b: {<<: *a, level: C4}}"
    arm = read_configuration(lab.configure(arms=arms)).settings[0].arms["b"]
    assert (arm.level, arm.mode) == ("C4", "append")


@pytest.fixture
def read_shipped(shipped, tmp_path):
    parts = [
        f"{corpus}.{part}" for corpus in ("tatoeba", "kftt") for part in ("train", "dev", "test")
    ]
    for name in ["train", "val", "ted.test", "pud.test", "mgsm.test", *parts]:
        for side in ("ja", "fr", "en"):
            (tmp_path / f"{name}.{side}").touch()
    return lambda name: read_configuration(shipped / f"{name}.yaml", data=tmp_path)


def test_the_papers_configuration(read_shipped):
    settings = read_shipped("paper").settings
    assert [setting.size for setting in settings] == [50000, 500000, "all"]
    assert (settings[0].training.batch_tokens, settings[0].model.width) == (2048, 256)
    assert settings[0].arms["C4"].vocabulary == Vocabulary(source=12000, target=8000)
    assert settings[0].arms["C4-shared"].vocabulary == Vocabulary(shared=16000)


@pytest.mark.parametrize(
    ("grid", "search"),
    [("cpu", "search-narrow"), ("cpu", "search-longer"), ("kftt", "kftt-search-clauses")],
)
def test_the_best_arm_is_one_that_a_search_tried_with_no_test_set(read_shipped, grid, search):
    trial = read_shipped(search)
    assert not trial.tests
    tried = [(arm.level, arm.fit, arm.slots) for arm in trial.settings[0].arms.values()]
    for size in read_shipped(grid).settings:
        best = size.arms["best"]
        assert (best.level, best.fit, best.slots) in tried
