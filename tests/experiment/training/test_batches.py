from collections import Counter
from itertools import islice
from random import Random

from pretrans.experiment.settings import Copying
from pretrans.experiment.training.batches import POOL, batches
from pretrans.experiment.training.copying import Exercises

NONE = Exercises(Copying(), [])


def take(pairs, count, seed=1, start=0, exercises=NONE):
    encode = lambda text: list(text.encode())  # noqa: E731
    return list(islice(batches(pairs, (encode, encode), exercises, 4, seed, start), count))


def test_every_pair_comes_once_an_epoch_even_with_equal_sources():
    found = take([("same", str(number)) for number in range(200)], POOL)
    assert {len(batch) for batch in found} == {4}
    assert set(Counter(bytes(t) for batch in found for _, t in batch).values()) == {2}


def test_arms_see_the_same_pairs_and_seeds_do_not():
    def seen(source, seed):
        found = take([(source(n), str(n)) for n in range(1000)], POOL, seed)
        return {bytes(target) for batch in found for _, target in batch}

    assert seen(str, 1) == seen(lambda n: "x" * (n % 7), 1) != seen(str, 2)


def test_a_resumed_stream_goes_on_where_it_stopped():
    pairs = [(f"mot {n}", f"mot autre {n}") for n in range(77)]
    exercises = Exercises(Copying(0.5, 0.5), (target for _, target in pairs))
    whole = take(pairs, 250, exercises=exercises)
    assert take(pairs, 120, start=130, exercises=exercises) == whole[130:]


def test_a_swap_changes_a_shared_word_alike_on_both_sides():
    exercises = Exercises(Copying(swaps=1), ["zèbre"])
    altered = exercises.alter("avocat は chat だ", "L'avocat a un chaton.", Random(0))
    assert altered == ("zèbre は chat だ", "L'zèbre a un chaton.")


def test_a_respelt_word_is_swapped_for_one_with_the_same_marks_and_keeps_its_ending():
    targets = ["ils parler⌫⧺ent", "ils finir⌫⧺ssent", "l'⧺ ami", "ah, bon"]
    exercises = Exercises(Copying(swaps=1, swap_alike=True), targets)
    altered = exercises.alter("finir ssent ami", "ils finir⌫⧺ent l'⧺ ami", Random(1))
    assert altered == ("parler ssent ami", "ils parler⌫⧺ent l'⧺ ami")


def test_a_word_swapped_alike_follows_the_same_word_and_keeps_its_case():
    targets = ["La maison de Paul.", "Voici la table de bois.", "Le chat de Marie et l'âne."]
    exercises = Exercises(Copying(swaps=1, swap_alike=True), targets)
    found = {exercises.alter("Paul の maison", targets[0], Random(seed)) for seed in range(50)}
    assert found == {
        (f"{name} の {noun}", f"La {noun} de {name}.")
        for noun in ("maison", "table")
        for name in ("Paul", "Marie")
    }


def test_a_hint_is_a_word_of_the_reference():
    exercises = Exercises(Copying(hints=1), [])
    found = {exercises.alter("猫 だ", "Un chat.", Random(seed)) for seed in range(30)}
    assert found == {(s, "Un chat.") for s in ("chat 猫 だ", "猫 chat だ", "猫 だ chat")}
