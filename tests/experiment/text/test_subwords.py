from pretrans.experiment.settings import Vocabulary
from pretrans.experiment.store import Store
from pretrans.experiment.text.subwords import EOS, UNK, Subwords, learn


def test_a_model_may_write_every_piece_of_the_targets_and_none_of_the_sources_script(tmp_path):
    targets = ["Le cœur du chat\u202f!", "Deux chats, 3 chiens."]
    (tmp_path / "ja").write_text("chat の 心 。\n猫 と 犬\n", "utf-8")
    (tmp_path / "fr").write_text("\n".join(targets), "utf-8")
    store, vocabulary = Store(tmp_path / "work"), Vocabulary(shared=60)
    subwords = Subwords(learn(store, vocabulary, tmp_path / "ja", tmp_path / "fr")[1])
    writable = set(subwords.pieces_for(targets))
    assert writable >= {EOS, *subwords.encode(" ".join([*targets, "Le chœur."]))}
    assert not set(subwords.decode(sorted(writable - {UNK}))) & set("の心。猫と犬")
