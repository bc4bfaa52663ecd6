from importlib.util import find_spec

# These tests need the `experiment` or the `literalness` extra.
if not all(map(find_spec, ("matplotlib", "sacrebleu", "scipy"))):
    collect_ignore_glob = ["test_*.py"]
