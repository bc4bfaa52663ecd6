import shutil
from collections import Counter
from pathlib import Path

import pytest

from pretrans.errors import PretransError
from pretrans.experiment.store import digest
from pretrans.experiment.text.subwords import Subwords
from pretrans.files.lines import read_lines, read_parallel

ARMS = "{C0: {level: C0}, C2: {level: C2}, C3: {level: C3}}"


def keys(plan):
    return {name: plan.runs(name)[0].key for name in plan.settings.arms}


def words(plan, arm):
    return Counter(w for line in read_lines(plan.text(arm).train.source) for w in line.split())


def test_an_edit_changes_only_the_keys_of_arms_whose_text_changed(lab):
    lab.overlay(帽子="chapeau")
    before = keys(lab.plans(pack="mine", arms=ARMS)[0])
    lab.overlay(帽子="chapeau", 潜水艦="submersible")
    assert keys(lab.plans(pack="mine", arms=ARMS)[0]) == before
    lab.overlay(帽子="béret")
    after = keys(lab.plans(pack="mine", arms=ARMS)[0])
    assert [name for name in before if before[name] != after[name]] == ["C3"]


def test_keys_and_versions_are_the_same_in_another_place(lab, tmp_path):
    lab.overlay(帽子="chapeau")
    (here,) = lab.plans(pack="mine", arms=ARMS)
    other = type(lab)(tmp_path / "elsewhere")
    shutil.copytree(lab.folder / "mine", other.folder / "mine")
    (there,) = other.plans(pack="mine", arms=ARMS)
    assert keys(here) == keys(there)
    assert here.text("C3").pack_version == there.text("C3").pack_version


def test_a_new_test_sentence_needs_a_new_translation_but_no_new_model(lab):
    (before,) = lab.plans()[0].runs("C0")
    lab.add("toy.test", ("雨だ。", "Il pleut."))
    (after,) = lab.plans()[0].runs("C0")
    assert before.key == after.key
    assert before.translations["toy.dev"] == after.translations["toy.dev"]
    assert before.translations["toy.test"] != after.translations["toy.test"]


def test_every_setting_that_bears_on_a_model_is_in_its_key(lab):
    changes = [
        {},
        {"seeds": "2"},
        {"sizes": "300"},
        {"model": "{layers: 1}"},
        {"training": "{updates: 31}"},
        {"vocabulary": "{shared: 301}"},
        {"arms": "{C0: {level: C0, hints: 0.1}}"},
        {"dev": "toy.test", "test": "toy.dev"},
    ]
    assert len({keys(lab.plans(**change)[0])["C0"] for change in changes}) == len(changes)


def test_arms_share_their_targets_and_their_sentences_per_batch(lab):
    arms = "{C0: {level: C0}, long: {level: C4, mode: append}}"
    (plan,) = lab.plans(arms=arms, training="{batch_tokens: 512}")
    first, second = (plan.job(plan.runs(name)[0]) for name in ("C0", "long"))
    assert first.training == second.training
    assert 25 < first.training.batch_sentences < 55  # sentences have 10 to 20 pieces
    assert digest(Path(first.files["train_target"])) == digest(Path(second.files["train_target"]))
    assert words(plan, "long")["帽子"] == words(plan, "long")["chapeau"] > 0


def test_rare_leaves_frequent_terms_and_a_glossary_wins(lab):
    lab.overlay(帽子="chapeau", 潜水艦="submersible")
    lab.add("toy.train", ("潜水艦を見た。", "J'ai vu un submersible."))
    (lab.folder / "terms.tsv").write_text("term\ttranslation\n帽子\tbéret\n", "utf-8")
    arms = "{rare: {level: C3, rare: 2}, own: {level: C3, glossary: terms.tsv}}"
    (plan,) = lab.plans(pack="mine", arms=arms)
    rare, own = words(plan, "rare"), words(plan, "own")
    assert (rare["chapeau"], rare["submersible"]) == (0, 1)
    assert own["béret"] == rare["帽子"] > 0


def test_shuffling_deals_the_same_translations_to_other_words(lab):
    nouns = {"帽子": "chapeau", "地図": "carte", "椅子": "chaise", "花瓶": "vase"}
    lab.overlay(**nouns)
    arms = "{a: {level: C3, mode: append}, b: {like: a, shuffle: true}}"
    (plan,) = lab.plans(pack="mine", arms=arms)
    plain, dealt = (plan.text(arm).train.source.read_text("utf-8") for arm in "ab")
    for term, translation in nouns.items():
        assert f"{term} {translation}" in plain
        assert f"{term} {translation}" not in dealt
        assert term in dealt and translation in dealt


def test_lexicon_pairs_are_the_rows_that_training_uses(lab):
    lab.overlay(帽子="chapeau", 潜水艦="submersible")
    lab.add("toy.test", ("潜水艦を見た。", "J'ai vu un submersible."))
    (plan,) = lab.plans(pack="mine", arms="{a: {level: C3, mode: append, lexicon_pairs: true}}")
    train = plan.text("a").train
    added = list(read_parallel(train.source, train.target))[400:]
    assert ("帽子 chapeau", "chapeau") in added
    assert not any("submersible" in target for _, target in added)


def test_a_batch_of_clauses_is_as_much_text_as_one_of_whole_pairs(lab):
    years = range(1001, 1401)
    lab.add(
        "toy.train",
        *(
            (
                f"彼は{n}年に初めて京都へ行き、その後に大阪で死んだ。",
                f"Il va à Kyoto en {n}, puis meurt à Osaka.",
            )
            for n in years
        ),
    )
    (plan,) = lab.plans(arms="{whole: {level: C4}, cut: {like: whole, clauses: true}}")
    whole, cut = (plan.job(plan.runs(arm)[0]).training for arm in ("whole", "cut"))
    assert (whole.batch_sentences, cut.batch_sentences) == (8, 12)


def test_a_lexicon_is_fitted_to_the_training_pairs_alone(lab):
    people = {"彼": "Il", "彼女": "Elle", "母": "Maman", "父": "Papa", "誰": "Qui"}
    verbs = {"見た": "a vu", "描いた": "a dessiné", "売った": "a vendu"}
    for name, noun, word in (("train", "潜水艦", "bathyscaphe"), ("test", "飛行船", "zeppelin")):
        for corpus in (name, "dev") if name == "test" else (name,):
            lab.add(
                f"toy.{corpus}",
                *(
                    (f"{p}が{noun}を{v}。", f"{people[p]} {verbs[v]} un {word}.")
                    for p in people
                    for v in verbs
                ),
            )
    lab.overlay(潜水艦="submersible", 飛行船="dirigeable")
    (plan,) = lab.plans(pack="mine", arms="{a: {level: C4, fit: true}}")
    assert words(plan, "a")["bathyscaphe"] == 15
    assert "zeppelin" not in plan.text("a").held_out[0].source.read_text("utf-8")


def test_subwords_lose_nothing_and_come_from_training_text_alone(lab):
    line = "Un œuf\xa0: 1969\u3000€ ￨ <b> ？"
    lab.add("toy.train", ("卵", line))
    lab.add("toy.test", ("鯨", "ß"))
    (plan,) = lab.plans(vocabulary="{source: 300, target: 200}")
    source, target = map(Subwords, plan.subwords(plan.text("C0")))
    assert target.decode(target.encode(line)) == line
    assert target.cut("2010")[-3:] == ["0", "1", "0"]
    assert "を" in source.pieces() and "を" not in target.pieces()
    assert "鯨" not in source.pieces() and source.decode(source.encode("鯨")) == "鯨"


def test_a_vocabulary_smaller_than_the_alphabet_is_explained(lab):
    (plan,) = lab.plans(vocabulary="{shared: 20}")
    with pytest.raises(PretransError, match=r"20 is too small: .* need \d+ pieces"):
        plan.subwords(plan.text("C0"))


def test_an_arm_leaves_out_the_rules_that_it_names(lab):
    (plan,) = lab.plans(arms="{a: {level: C1}, b: {level: C1, without: [date, month]}}")
    assert keys(plan)["a"] != keys(plan)["b"]


def test_slots_are_on_both_sides_in_training_and_owe_nothing_to_a_tests_references(lab):
    lab.add("toy.train", ("潜水艦を1969年に見た。", "J'ai vu un submersible en 1969."))
    lab.add("toy.test", ("潜水艦を1970年に見た。", "Rien à voir."))
    lab.overlay(潜水艦="submersible")
    (plan,) = lab.plans(pack="mine", arms="{a: {level: C3, slots: true}}")
    text = plan.text("a")
    assert list(text.train.read())[-1] == ("䷀ 🅰 を ䷅ ❶ 年 に 見 た .", "J'ai vu un 🅰 en ❶.")
    assert list(read_lines(text.held_out[0].source))[-1] == "䷀ 🅰 を ䷅ ❶ 年 に 見 た ."


def test_literal_trains_on_the_pairs_with_the_lowest_scores_that_are_not_noise(lab):
    pairs = list(read_parallel(lab.folder / "toy.train.ja", lab.folder / "toy.train.fr"))
    rows = [f"{s}\t{t}\t{n},5\t{'' if n else 'misaligned'}" for n, (s, t) in enumerate(pairs)]
    (lab.folder / "scores.tsv").write_text(
        "Source\tTarget\tScore\tNoise\n" + "\n".join(rows), "utf-8"
    )
    (plan,) = lab.plans(scores="scores.tsv", arms="{a: {level: C0, literal: 0.1}}")
    assert [target for _, target in plan.text("a").train.read()] == [t for _, t in pairs[1:41]]
