"""The packs in docs/recipes pass their own examples, golden sentences and checks."""

from importlib.util import find_spec
from pathlib import Path

import pytest
from click.testing import CliRunner

from pretrans.commands import main

RECIPES = Path(__file__).parents[2] / "docs" / "recipes"
needs_spacy = pytest.mark.skipif(
    not find_spec("en_core_web_sm"), reason="needs spaCy with en_core_web_sm"
)


@pytest.mark.parametrize(
    "name",
    ["japanese-noun-phrases", "basque-cases", pytest.param("english-french", marks=needs_spacy)],
)
def test_a_recipe_passes_its_own_tests(name):
    for command in (["test"], ["check", "--strict"]):
        result = CliRunner().invoke(main, [*command, "--pack", str(RECIPES / name)])
        assert result.exit_code == 0, result.output
