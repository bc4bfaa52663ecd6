import pretrans
from pretrans.slots.policy import SlotSettings
from pretrans.slots.preparing import prepare_corpus
from pretrans.slots.recipe import Recipe
from pretrans.slots.restoring import restore
from pretrans.slots.symbols import IN_SIGHT, Slot


def learnt(recipe, tmp_path, pairs, labels=False, **settings):
    plain, files = Recipe(recipe().pack, "C2"), (tmp_path / "source", tmp_path / "target")
    slots = SlotSettings(labels=labels, **settings)
    return prepare_corpus(plain, slots, lambda: pairs, *files, jobs=1).recipe


def test_frequent_words_and_translations_that_the_targets_reject_stay_in_sight(recipe, tmp_path):
    pairs = [("cat", "chat")] * 30 + [("shrine", "temple")] * 12 + [("mother", "maman")] * 8
    found = learnt(recipe, tmp_path, pairs, rare=20, agreement=0.3)
    assert found.prepare_lines(["cat shrine mother"])[0][0] == "chat 🅰 mère"


def test_a_word_in_sight_is_listed_only_if_the_targets_mostly_have_it(recipe, tmp_path):
    pairs = [("cat", "chat")] * 30 + [("shrine", "temple")] * 12 + [("mother", "maman")] * 8
    [(_, slots)] = learnt(recipe, tmp_path, pairs).prepare_lines(["cat shrine mother cat"])
    assert slots == [Slot("🅰", "temple"), Slot(IN_SIGHT, "chat")]


def test_an_unseen_translation_is_judged_by_its_rule(recipe, tmp_path):
    good = learnt(recipe, tmp_path, [("shrine", "temple")] * 3)
    assert good.prepare_lines(["mother"])[0][0] == "🅰"
    poor = learnt(recipe, tmp_path, [("shrine", "temple")] + [("cat", "matou")] * 15)
    assert poor.prepare_lines(["mother"])[0][0] == "mère"


def test_long_numbers_are_grouped_as_in_the_targets_and_untrained_symbols_are_not_used(
    recipe, tmp_path
):
    found = learnt(recipe, tmp_path, [("25000", "25\u202f000")] * 10 + [("11 12", "11 12")])
    [(text, slots)] = found.prepare_lines(["1234567 1999"])
    assert (text, slots[0].text) == ("❶ 1999", "1\u202f234\u202f567")


def test_a_single_digit_is_hidden_unless_the_targets_spell_it_out(recipe, tmp_path):
    in_digits = learnt(recipe, tmp_path, [("3", "3")] * 30)
    assert in_digits.prepare_lines(["3"])[0][0] == "❶"
    spelt_out = learnt(recipe, tmp_path, [("3", "trois")] * 30 + [("25", "25")] * 10)
    assert spelt_out.prepare_lines(["3 25"])[0][0] == "3 ❶"


def test_a_hidden_word_takes_the_endings_of_words_that_end_like_it(recipe, tmp_path):
    pairs = [("todai", "Todai-ji Temple"), ("shrine", "temples"), ("mother", "mère")] * 10
    [(_, slots)] = learnt(recipe, tmp_path, pairs, rare=100).prepare_lines(["shrine mother"])
    assert [(slot.text, slot.endings) for slot in slots] == [("temple", "s"), ("mère", "")]


LABELLED = [("dougen 1361", "Dogen 1361")] * 12 + [("shrine", "temple")] * 11


def test_each_rule_and_kind_of_slot_has_a_label_which_only_the_source_gets(recipe, tmp_path):
    found = learnt(recipe, tmp_path, LABELLED, labels=True)
    assert found.prepare_pairs(LABELLED[11:13]) == [("䷁ 🅐 ䷀ ❶", "🅐 ❶"), ("䷂ 🅰", "🅰")]


def test_a_glossary_term_borrows_a_label_that_the_model_knows(recipe, pack_folder, tmp_path):
    (glossary := tmp_path / "own.tsv").write_text("term\ttranslation\nkitty\tminou\n")
    policy = learnt(recipe, tmp_path, LABELLED, labels=True).policy
    found = Recipe(pretrans.load(pack_folder, glossaries=[glossary]), "C2", policy=policy)
    assert found.prepare_lines(["kitty"])[0][0] == "䷂ 🅰"


def test_a_label_that_is_copied_is_removed_and_one_in_the_users_text_survives(recipe, tmp_path):
    [(text, slots)] = learnt(recipe, tmp_path, LABELLED, True).prepare_lines(["dougen ䷂ shrine"])
    assert text == "䷁ 🅐 ䷂ 🅰"
    assert restore(text, slots) == ("Dogen ䷂ temple", [])
