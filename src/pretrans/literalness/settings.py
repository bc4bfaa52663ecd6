"""The settings of scoring and training, shared by the command line and configuration files."""

from dataclasses import dataclass

RANKINGS = ("words", "alignment", "cost", "nmt")
METHODS = ("baseline", "mdl", "curriculum")
ARITHMETICS = ("auto", "float32", "bfloat16", "int8")
STYLE_TOKENS = {"non-literal": "<NLT>", "literal": "<LT>"}
STYLES = ("free", *STYLE_TOKENS)


@dataclass(frozen=True)
class Scoring:
    method: str = "words"
    guard: bool = True
    encoder: str = "sentence-transformers/LaBSE"
    arithmetic: str = "auto"
    mt_column: str = "mt"
    mt_model: str = ""
    mt_prefix: str = ""
    bertscore_model: str = ""
    bertscore_layer: int = 0


@dataclass(frozen=True)
class Training:
    """The defaults are the paper's: eight epochs, and those of transformers' Trainer."""

    method: str = "mdl"
    seed: int = 1
    model: str = "google/mt5-small"
    prefix: str = ""
    epochs: int = 8
    batch_size: int = 8
    learning_rate: float = 5e-5
    warmup: float = 0.0
    max_length: int = 256
