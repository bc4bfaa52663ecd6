"""Compiles the engine with mypyc when a wheel is built. Everything else is in setup.cfg.

The compiled modules are the same Python, only faster. An
editable install is never compiled, so that edits to the source take effect.
"""

import sys
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

PACKAGE = Path("src/pretrans")
COMPILED = [
    "analysers/mecab/[!_]*.py",
    "analysers/normalise.py",
    "commands/rules/output/concordance.py",
    "lexicon/corpus/sampling.py",
    "render.py",
    "terms/senses.py",
    "workbench/corpus/meter.py",
    "workbench/corpus/stretches.py",
    "workbench/sentence/pieces.py",
    "engine/**/[!_]*.py",
]


class AllOrNothing(build_ext):
    """The modules share one library, so none can be used without the others."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"the engine will run as plain Python, as it cannot be compiled: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions.clear()


def extensions() -> list[Extension]:
    if "bdist_wheel" not in sys.argv or not find_spec("mypyc"):
        return []
    from mypyc.build import mypycify

    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    files = [str(file) for pattern in COMPILED for file in sorted(PACKAGE.glob(pattern))]
    return mypycify(options + files, debug_level="0", group_name="pretrans_engine")


setup(
    packages=[*find_packages("src"), "pretrans.grammar", "pretrans.rules", "pretrans.lexicons"],
    ext_modules=extensions(),
    cmdclass={"build_ext": AllOrNothing},
)
