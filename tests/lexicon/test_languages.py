from pretrans.pack.pack import load_program


def test_an_overlay_has_the_languages_of_the_pack_that_it_extends(pack, write):
    pack.rename("ja-de")
    program = load_program(write("mine.rules", 'pack mine\nextends "ja-de"\n'))
    assert program.languages == ("ja", "de")
