"""The settings of scoring and training, shared by the command line and configuration files."""

from dataclasses import dataclass

SCORING_METHODS = ("combined", "words", "alignment", "cost", "nmt", "random")
TRAINING_METHODS = ("baseline", "mdl", "curriculum")
ARITHMETICS = ("auto", "float32", "bfloat16", "int8")
KEEP_CHOICES = ("dev-loss", "training-loss", "last")
STYLE_TOKENS = {"non-literal": "<NLT>", "literal": "<LT>"}
STYLES = ("free", *STYLE_TOKENS)


@dataclass(frozen=True)
class ScoringSettings:
    """The options of `pretrans literalness score`, under the same names."""

    method: str = "combined"
    guard: bool = True
    encoder: str = "sentence-transformers/LaBSE"
    arithmetic: str = "auto"
    mt_column: str = "mt"
    mt_model: str = ""
    mt_prefix: str = ""
    bertscore_model: str = ""
    bertscore_layer: int = 0


@dataclass(frozen=True)
class FineTuningSettings:
    """The options of `pretrans literalness train`. The numbers default to the paper's."""

    method: str = "mdl"
    seed: int = 1
    model: str = "google/mt5-small"
    prefix: str = ""
    epochs: int = 8
    batch_size: int = 8
    learning_rate: float = 5e-5
    warmup: float = 0.0
    max_length: int = 256
    updates: int = 0
    """Updates in all stages together, in place of `epochs`; 0 trains by epochs."""
    keep: str = "dev-loss"
    """Which epoch of a stage is kept: the one with the least loss of that kind, or the last."""
    label_smoothing: float = 0.0
    source_lang: str = ""
    """For a multilingual model. If empty, the language is detected from the pairs."""
    target_lang: str = ""
