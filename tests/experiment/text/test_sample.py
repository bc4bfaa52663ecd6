import gzip

import pytest

from pretrans.errors import PretransError
from pretrans.files.lines import read_lines, read_parallel


def sampled(plan):
    return list(read_parallel(plan.sample.train.source, plan.sample.train.target))


def test_unusable_pairs_are_dropped_and_counted(lab):
    lab.add("toy.test", ("犬が３匹いる。", "Trois chiens !"), ("", ""))
    lab.add("toy.dev", ("雨だ。", "Il pleut."))
    lab.add(
        "toy.train",
        ("犬が3匹いる。", "Voici des chiens."),
        ("三匹の犬！", "Trois chiens\xa0!"),
        ("雨だ。", "Il pleut."),
        ("　", "Rien."),
        ("長い" * 300, "Long."),
        ("一行\u2028だけ", "Une\tligne"),
    )
    (plan,) = lab.plans()
    assert plan.sample.counts == {"read": 406, "held_out": 3, "empty": 1, "long": 1, "sampled": 401}
    assert sampled(plan)[-1] == ("一行 だけ", "Une ligne")
    assert len(list(read_lines(plan.held_out[0].source))) == 62


def test_samples_are_nested_and_first_means_first(lab):
    everything = list(read_parallel(lab.folder / "toy.train.ja", lab.folder / "toy.train.fr"))
    small, large = map(sampled, lab.plans(sizes="[20, 50]"))
    assert set(small) < set(large) < set(everything)
    assert len(small) == 20 and small != everything[:20]
    assert sampled(lab.plans(sizes="20", sample="first")[0]) == everything[:20]


def test_compression_a_bom_and_crlf_change_nothing(lab):
    before = lab.plans()[0].runs("C0")[0].key
    plain = lab.folder / "toy.train.ja"
    content = b"\xef\xbb\xbf" + plain.read_bytes().replace(b"\n", b"\r\n")
    (lab.folder / "toy.train.ja.gz").write_bytes(gzip.compress(content))
    plain.unlink()
    assert lab.plans()[0].runs("C0")[0].key == before


@pytest.mark.parametrize(("name", "count"), [("train", 400), ("dev", 40), ("test", 60)])
def test_files_of_unequal_length_are_refused_with_both_counts(lab, name, count):
    with (lab.folder / f"toy.{name}.fr").open("a") as file:
        file.write("Une de trop.\n")
    with pytest.raises(PretransError, match=rf"has {count} lines but .* has {count + 1};"):
        lab.plans()


def test_a_size_beyond_the_corpus_is_refused(lab):
    with pytest.raises(PretransError, match="size 401 needs more training pairs: of 400"):
        lab.plans(sizes="401")


def test_a_dev_set_is_split_off_and_never_trained_on(lab):
    (plan,) = lab.plans(dev="30")
    dev = list(plan.held_out[-1].read())
    assert (plan.held_out[-1].name, len(dev)) == ("dev", 30)
    assert not {source for source, _ in dev} & {source for source, _ in sampled(plan)}
    assert plan.size + plan.sample.counts["held_out"] == 400
    with pytest.raises(PretransError, match="over half the 400 usable pairs"):
        lab.plans(dev="1K")


def test_one_file_with_both_sides_gives_the_same_sample(lab):
    before = sampled(lab.plans()[0])
    rows = "".join(f"{target}\t{source}\n" for source, target in before)
    (lab.folder / "both.tsv").write_text("French\tJapanese\n" + rows, "utf-8")
    assert sampled(lab.plans(train="both.tsv")[0]) == before


def test_swapped_sides_are_refused(lab):
    japanese, french = lab.folder / "toy.train.ja", lab.folder / "toy.train.fr"
    texts = french.read_bytes(), japanese.read_bytes()
    for path, text in zip((japanese, french), texts, strict=True):
        path.write_bytes(text)
    with pytest.raises(PretransError, match="swapped"):
        lab.plans()
