"""One pass of a BERT-like encoder gives both a sentence's vector and its tokens' vectors."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn.functional import normalize

from pretrans.errors import PretransError
from pretrans.literalness import hub
from pretrans.literalness.arithmetic import convert
from pretrans.literalness.arrays import Floats, Positions

BATCH_TOKENS = {"cpu": 512, "cuda": 16384, "mps": 4096}
CHARACTERS_PER_TOKEN = 32  # a longer line than this allows is cut before it is tokenised


@dataclass(frozen=True)
class Encoded:
    sentence: Floats  # of unit length
    tokens: torch.Tensor  # a row for each token, the opening and closing marks included
    words: Positions  # each token's word, or -1 for those marks and for punctuation

    def similarities(self, other: "Encoded") -> Floats:
        """The cosine of each of these tokens with each of the other's."""
        cosines = normalize(self.tokens.float()) @ normalize(other.tokens.float()).T
        return np.asarray(cosines.numpy())


class Encoder:
    """`layer` gives the token vectors; by default it is three quarters of the way up."""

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
        """How the sentence-transformers model `name` makes one vector of its tokens."""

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

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        texts = [text[: self._limit * CHARACTERS_PER_TOKEN] for text in texts]
        cut = self._tokenizer(texts, truncation=True, max_length=self._limit).encodings
        done: dict[int, Encoded] = {}
        for batch in _batches([len(one) for one in cut], BATCH_TOKENS[self._device]):
            padded = self._tokenizer.pad(
                {"input_ids": [cut[at].ids for at in batch]}, return_tensors="pt"
            ).to(self._device)
            output = self._model(**padded, output_hidden_states=True)
            last, mask = output.last_hidden_state, padded["attention_mask"][:, :, None]
            pooled = (last.float() * mask).sum(1) / mask.sum(1) if self._mean else last[:, 0]
            sentences = normalize(self._dense(pooled.float().cpu())).numpy()
            tokens = output.hidden_states[self._layer].cpu()
            for row, at in enumerate(batch):
                words = _words(texts[at], cut[at])
                done[at] = Encoded(sentences[row], tokens[row, : len(words)], words)
        return [done[at] for at in range(len(texts))]


def _words(text: str, cut: Any) -> Positions:
    return np.array(
        [
            word if word is not None and any(map(str.isalnum, text[start:end])) else -1
            for word, (start, end) in zip(cut.word_ids, cut.offsets, strict=True)
        ]
    )


def _batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Positions of texts of like length, so that little of a batch is padding."""
    batch: list[int] = []
    for at in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[at] > budget:
            yield batch
            batch = []
        batch.append(at)
    if batch:
        yield batch
