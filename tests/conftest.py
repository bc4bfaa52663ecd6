import os
import subprocess
import sys
import textwrap
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import pretrans

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# The folders of tests that need an extra, with some modules that show whether it is installed.
EXTRAS = {
    "editor": ("studio", ["pygls"]),
    "evaluation": ("harness", ["matplotlib", "sacrebleu", "scipy"]),
    "experiment": ("experiment,cluster", ["onmt", "ctranslate2", "distributed"]),
    "literalness": ("literalness", ["langcodes", "pycld2", "transformers"]),
    "studio": ("studio", ["flask", "waitress"]),
}
left_out = {}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if any test cannot be run.")


def pytest_ignore_collect(collection_path, config):
    extra, modules = EXTRAS.get(collection_path.name, ("", []))
    if collection_path.parent == Path(__file__).parent and not all(map(find_spec, modules)):
        asked_for = (Path(argument.split("::")[0]).resolve() for argument in config.args)
        if any(map(collection_path.is_relative_to, asked_for)):
            left_out[collection_path.name] = extra
        return True
    return None


def pytest_terminal_summary(terminalreporter):
    for folder, extra in left_out.items():
        terminalreporter.write_line(
            f"tests/{folder} was not run: it needs pip install '.[{extra}]'"
        )


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("no_skips") and (left_out or reporter.stats.get("skipped")):
        reporter.write_line("\nFAILED: --no-skips was given, and some tests were not run", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRETRANS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def ja_fr(private_cache):
    return pretrans.load("ja-fr")


@pytest.fixture
def write_pack(tmp_path):
    """Writes pack.rules, and other files whose names have _ for the dot."""

    def write(rules, folder="pack", **files):
        path = tmp_path / folder
        path.mkdir(exist_ok=True)
        for name, text in {"pack_rules": rules, **files}.items():
            (path / name.replace("_", ".")).write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    return write


@pytest.fixture
def word_pack(write_pack):
    """Loads rules for text with spaces, at level C1 unless they say otherwise."""

    def load(rules, **files):
        text = "analyser words\nlevel C1\n" + textwrap.dedent(rules)
        return pretrans.load(write_pack(text, **files))

    return load


@pytest.fixture(scope="session")
def pretrans_command():
    return [sys.executable, "-m", "pretrans"]


@pytest.fixture(scope="session")
def run_process(pretrans_command):
    def run(*arguments, stdin=b"", **options):
        command = [*pretrans_command, *map(os.fspath, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, timeout=120, **options)

    return run
