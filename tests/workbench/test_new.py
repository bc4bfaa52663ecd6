import pytest


# The tutorial starts from the pack that --extends makes, and its test covers that one.
@pytest.mark.parametrize("options", [[], ["--analyser", "words"]])
def test_a_new_pack_passes_as_it_is(bench, options):
    bench.run("new", "2 my pack", *options, pack=None)
    bench.run("check", "--strict", pack="2 my pack")
    report = bench.json("test", pack="2 my pack")
    assert report["pack"] == "pack-2-my-pack"
    assert sum(case["group"] == "sentences.golden" for case in report["cases"]) == 2


def test_nothing_is_overwritten(bench):
    before = bench.read("toy/pack.rules")
    assert "there already" in bench.run("new", "toy", pack=None, status=1)
    assert bench.read("toy/pack.rules") == before
