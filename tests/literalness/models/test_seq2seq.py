import json
import shutil
from pathlib import Path

import pytest


def test_the_two_tokens_start_apart_where_spare_vectors_are_alike(tiny_mt5):
    from pretrans.literalness.models.seq2seq import Seq2Seq

    loaded = Seq2Seq(str(tiny_mt5))
    table = loaded.model.resize_token_embeddings(20, mean_resizing=False).weight.data
    table[len(loaded.tokenizer) :] = 1
    loaded.add_styles()
    one, other = table[list(loaded.styles.values())]
    assert (one - other).norm() > (table[3] - table[4]).norm() / 2


@pytest.mark.parametrize("family", ["T5", "MT5"])
def test_adding_the_tokens_leaves_a_separate_output_layer_alone(libraries, tiny_mt5, family):
    from safetensors.torch import load_file, save_file

    from pretrans.literalness.models.seq2seq import Seq2Seq

    torch, _ = libraries
    shutil.copytree(tiny_mt5, "start")
    # As mT5 and Flan-T5 are published, but with no spare rows.
    config = json.loads(Path("start/config.json").read_text())
    config |= {"tie_word_embeddings": False, "model_type": family.lower()}
    config.pop("scale_decoder_outputs", None)
    Path("start/config.json").write_text(json.dumps(config))
    weights = load_file("start/model.safetensors")
    output = torch.randn(config["vocab_size"], config["d_model"])
    save_file(weights | {"lm_head.weight": output}, "start/model.safetensors", {"format": "pt"})

    def logits(seq2seq):
        return seq2seq.logits([[3, 4, 1]], torch.tensor([[7, 8, 1]]))[:, :, : len(output)]

    seq2seq = Seq2Seq("start")
    before = logits(seq2seq)
    seq2seq.add_styles()
    seq2seq.model.save_pretrained("saved")
    seq2seq.tokenizer.save_pretrained("saved")
    for after in (seq2seq, Seq2Seq("saved")):
        assert torch.equal(after.model.get_output_embeddings().weight[: len(output)], output)
        assert torch.allclose(logits(after), before, atol=1e-5)
