"""One pass of a BERT-like encoder gives both a sentence's vector and its tokens' vectors."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn.functional import normalize

from pretrans.batch.lengths import groups_within
from pretrans.errors import PretransError
from pretrans.literalness.arrays import Floats, Positions
from pretrans.literalness.models import hub
from pretrans.literalness.models.arithmetic import convert

BATCH_TOKENS = {"cpu": 512, "cuda": 16384, "mps": 4096}
CHARACTERS_PER_TOKEN = 32  # a longer line than this allows is cut before it is tokenised


@dataclass(frozen=True)
class EncodedText:
    """What the encoder makes of one text."""

    sentence: Floats
    """The sentence's vector, of unit length."""
    tokens: torch.Tensor
    """For each kept layer, a vector for each token, the opening and closing marks included."""
    words: Positions
    """The number of each token's word, or -1 for those marks and for punctuation."""
    spellings: list[str]
    """The text of each word, in lower case."""

    def similarities(self, other: "EncodedText") -> Floats:
        """Return, for each kept layer, the cosine of each token with each token of `other`."""
        own, others = (normalize(text.tokens.float(), dim=2) for text in (self, other))
        return np.asarray((own @ others.transpose(1, 2)).numpy())


class TextEncoder:
    """The encoder `name`, running in one of ARITHMETICS.

    Token vectors are kept from `layer`, by default three quarters of the way up. A `pooled`
    encoder is a sentence-transformers model, and also keeps the layers a quarter and half of the
    way up, before that one.
    """

    def __init__(
        self, name: str, arithmetic: str = "auto", layer: int | None = None, pooled: bool = True
    ) -> None:
        self._device = hub.best_device()
        self._tokenizer, self._model = hub.load(name, "AutoModel")
        config = self._model.config
        if config.is_encoder_decoder or not hasattr(self._model, "encoder"):
            raise PretransError(f"{name} is not an encoder of BERT's kind")
        self._layer = round(config.num_hidden_layers * 0.75) if layer is None else layer
        if self._layer > config.num_hidden_layers:
            raise PretransError(
                f"{name} has {config.num_hidden_layers} layers, so no layer {layer}"
            )
        lower = [round(config.num_hidden_layers * share) for share in (0.25, 0.5) if pooled]
        self._layers = [*lower, self._layer]
        self._limit = min(self._tokenizer.model_max_length, config.max_position_embeddings)
        self._mean, self._dense = False, torch.nn.Sequential()
        if pooled:
            with hub.loading(name):
                self._read_pooling(name)
        elif hasattr(self._model.encoder, "layer"):
            del self._model.encoder.layer[self._layer :]
        self._model.requires_grad_(False)
        self._dense.requires_grad_(False)
        convert(self._model, arithmetic, self._device)

    def _read_pooling(self, name: str) -> None:
        """Read how the sentence-transformers model `name` makes one vector of its tokens."""

        def settings(file: str) -> Any:
            return json.loads(hub.model_file(name, file).read_text("utf-8"))

        self._limit = settings("sentence_bert_config.json").get("max_seq_length") or self._limit
        for module in settings("modules.json"):
            kind, folder = module["type"].rpartition(".")[2], module["path"]
            if kind == "Pooling":
                pooling = settings(f"{folder}/config.json")
                modes = {key for key, on in pooling.items() if "pooling_mode_" in key and on}
                mode = pooling.get("pooling_mode") or "+".join(modes).removeprefix("pooling_mode_")
                if mode not in ("cls", "cls_token", "mean", "mean_tokens"):
                    raise ValueError(f"pooling by {mode} is not supported")
                self._mean = mode.startswith("mean")
            elif kind == "Dense":
                dense = settings(f"{folder}/config.json")
                linear = torch.nn.Linear(dense["in_features"], dense["out_features"], dense["bias"])
                weights = load_file(hub.model_file(name, f"{folder}/model.safetensors"))
                linear.load_state_dict({k.removeprefix("linear."): v for k, v in weights.items()})
                activation = getattr(torch.nn, dense["activation_function"].rpartition(".")[2])
                self._dense.extend(torch.nn.Sequential(linear, activation()))

    def encode(self, texts: Sequence[str]) -> list[EncodedText]:
        """Return the vectors of each text. One that is longer than the model's limit is cut."""
        texts = [text[: self._limit * CHARACTERS_PER_TOKEN] for text in texts]
        cut = self._tokenizer(texts, truncation=True, max_length=self._limit).encodings
        done: dict[int, EncodedText] = {}
        for batch in groups_within([len(one) for one in cut], BATCH_TOKENS[self._device]):
            padded = self._tokenizer.pad(
                {"input_ids": [cut[at].ids for at in batch]}, return_tensors="pt"
            ).to(self._device)
            output = self._model(**padded, output_hidden_states=True)
            last, mask = output.last_hidden_state, padded["attention_mask"][:, :, None]
            pooled = (last.float() * mask).sum(1) / mask.sum(1) if self._mean else last[:, 0]
            sentences = normalize(self._dense(pooled.float().cpu())).numpy()
            tokens = torch.stack([output.hidden_states[at] for at in self._layers], 1).cpu()
            for row, at in enumerate(batch):
                words, spellings = _words(texts[at], cut[at])
                own = tokens[row, :, : len(words)]
                done[at] = EncodedText(sentences[row], own, words, spellings)
        return [done[at] for at in range(len(texts))]


def _words(text: str, cut: Any) -> tuple[Positions, list[str]]:
    numbers: list[int] = []
    spellings: list[str] = []
    previous = None
    for word, (start, end) in zip(cut.word_ids, cut.offsets, strict=True):
        if word is None or not any(map(str.isalnum, text[start:end])):
            numbers.append(-1)
            continue
        if word != previous:
            spellings.append("")
        spellings[-1] += text[start:end].strip().lower()
        numbers.append(len(spellings) - 1)
        previous = word
    return np.array(numbers), spellings
