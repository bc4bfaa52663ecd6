import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from pretrans.commands import main

EVAL = Path(__file__).parents[2] / "eval"
DEFAULTS = {
    "train": "toy.train",
    "dev": "toy.dev",
    "test": "toy.test",
    "seeds": "1",
    "decoding": "{beam: 2}",
    "output": "out",
    "vocabulary": "{shared: 300}",
    "model": "{layers: 1, width: 16, heads: 2, feed_forward: 16, dropout: 0.1}",
    "training": "{updates: 30, batch_sentences: 8, warmup: 5, checkpoints: 3, bfloat16: no}",
    "arms": "{C0: {level: C0}}",
}


class Lab:
    """A folder with the toy corpus and a configuration for a very small model."""

    def __init__(self, folder):
        self.folder = Path(shutil.copytree(EVAL / "toy", folder / "a lab"))
        self.config = self.folder / "trial.yaml"
        self.out = self.folder / "out"

    def configure(self, **keys):
        lines = [f"{key}: {value}\n" for key, value in (DEFAULTS | keys).items() if value]
        self.config.write_text("".join(lines), "utf-8")
        return self.config

    def plans(self, **keys):
        from pretrans.experiment.configuration import read_configuration
        from pretrans.experiment.plan import Plan

        configuration = read_configuration(self.configure(**keys))
        return [Plan(configuration, setting) for setting in configuration.settings]

    def add(self, name, *pairs):
        for side, suffix in enumerate(("ja", "fr")):
            with (self.folder / f"{name}.{suffix}").open("a", encoding="utf-8") as file:
                file.writelines(pair[side] + "\n" for pair in pairs)

    def overlay(self, **nouns):
        folder = self.folder / "mine"
        folder.mkdir(exist_ok=True)
        (folder / "pack.rules").write_text(
            'pack mine\nextends ja-fr\nextend lexicon nouns "nouns.tsv"\n'
        )
        rows = "".join(f"{term}\t{translation}\tme\n" for term, translation in nouns.items())
        (folder / "nouns.tsv").write_text("term\ttranslation\torigin\n" + rows, "utf-8")

    def command(self, verb, *options):
        arguments = ["experiment", verb, str(self.config), *options]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path)


@pytest.fixture(scope="session")
def shipped():
    return EVAL


@pytest.fixture(scope="session")
def toy(shipped, tmp_path_factory):
    """The output folder of eval/toy.yaml, really trained."""
    out = tmp_path_factory.mktemp("toy")
    arguments = ["experiment", "run", str(shipped / "toy.yaml"), "-o", str(out)]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return out
