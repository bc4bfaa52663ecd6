"""Multilingual models, with their real tokeniser classes around a toy vocabulary."""

import json
from pathlib import Path

import pytest

from pretrans.errors import PretransError

SOURCE = "これは猫です"
TARGETS = {"literal": "nous avons un chat dans la maison", "non-literal": "voici notre petit minou"}
CODES = {
    "M2M100": ["ja", "fr"],
    "Nllb": ["jpn_Jpan", "fra_Latn"],
    "MBart50": ["ja_XX", "fr_XX"],
    "MBart": ["ja_XX", "fr_XX"],
}


@pytest.fixture(params=CODES)
def family(request, libraries):
    """Saves an untrained model of one family in the folder `start`."""
    import sentencepiece

    (torch, transformers), name = libraries, request.param
    Path("start").mkdir()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([SOURCE, *TARGETS.values()]),
        model_prefix="start/sentencepiece.bpe",
        model_type="bpe" if name in ("M2M100", "Nllb") else "unigram",
        vocab_size=70,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    if name == "M2M100":
        pieces = sentencepiece.SentencePieceProcessor("start/sentencepiece.bpe.model")
        words = ["<s>", "<pad>", "</s>", "<unk>", *map(pieces.id_to_piece, range(3, len(pieces)))]
        Path("start/vocab.json").write_text(json.dumps({w: at for at, w in enumerate(words)}))
    codes = {"additional_special_tokens": ["eng_Latn", *CODES[name]]} if name == "Nllb" else {}
    tokenizer = getattr(transformers, f"{name}Tokenizer").from_pretrained("start", **codes)
    tokenizer.save_pretrained("start")
    kind = "MBart" if name.startswith("MBart") else "M2M100"
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    config = getattr(transformers, f"{kind}Config")(
        vocab_size=len(tokenizer.get_vocab() | getattr(tokenizer, "lang_token_to_id", {})),
        d_model=32,
        dropout=0.0,
        init_std=0.1,
        decoder_start_token_id=None if name == "MBart" else 2,
        **{f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()},
    )
    torch.manual_seed(0)
    getattr(transformers, f"{kind}ForConditionalGeneration")(config).save_pretrained("start")
    return name


def test_a_multilingual_model_is_told_its_languages_and_learns_both_styles(run, tsv, family):
    from pretrans.literalness.models.translator import StyleTranslator

    for style, target in TARGETS.items():
        tsv(f"{style}.tsv", ("source", "target"), (SOURCE, target))
    run(
        "train",
        ".",
        "-o",
        "model",
        "--model",
        "start",
        "--updates",
        150,
        "--learning-rate",
        0.01,
        "--keep",
        "last",
    )
    assert json.loads(Path("model/training.json").read_text())["languages"] == CODES[family]
    translator = StyleTranslator("model")
    for style, target in TARGETS.items():
        assert translator.translate([SOURCE], style) == [target]
    seq2seq = translator._seq2seq
    source, target = (f"__{code}__" if family == "M2M100" else code for code in CODES[family])
    assert seq2seq.tokenizer.convert_tokens_to_ids(source) in seq2seq.source_ids([SOURCE], 99)[0]
    assert seq2seq.opening[-1] == seq2seq.tokenizer.convert_tokens_to_ids(target)
    assert min(seq2seq.styles.values()) > max(seq2seq.opening)
    assert "--source-lang" in run("translate", "start", stdin=SOURCE, fails=True)


@pytest.mark.parametrize(
    ("language", "codes", "expected"),
    [
        ("zh", ["zho_Hans", "zho_Hant", "yue_Hant"], "zho_Hans"),
        ("zh-TW", ["zho_Hans", "zho_Hant", "yue_Hant"], "zho_Hant"),
        ("zh-Hant", ["en_XX", "zh_CN"], "zh_CN"),
        ("ar", ["acm_Arab", "arb_Arab", "ary_Arab"], "arb_Arab"),
        ("iw", ["he", "hi"], "he"),
        ("Japanese", ["ja", "jv"], "ja"),
        ("pt-BR", ["pt_XX", "es_XX"], "pt_XX"),
        ("zho_Hant", ["zho_Hans", "zho_Hant"], "zho_Hant"),
    ],
)
def test_a_language_finds_its_code(language, codes, expected):
    from pretrans.literalness.models.language_codes import model_code

    assert model_code(language, codes, "--source-lang") == expected


@pytest.mark.parametrize("language", ["br", "gsw", "da", "no such language"])
def test_a_near_language_is_not_taken_for_one_that_the_model_lacks(language):
    from pretrans.literalness.models.language_codes import model_code

    with pytest.raises(PretransError, match="has no code for"):
        model_code(language, ["fr_XX", "de_DE", "no_XX", "en_XX"], "--source-lang")
