import sys

from playwright.sync_api import expect


def cells(page, text):
    return page.locator("#levels").get_by_role("button", name=text, exact=True)


def test_levels_are_aligned_and_a_word_explains_itself(studio):
    page = studio.page
    page.fill("#sentence", "𠮷と猫屋の猫が三時に来た")
    expect(page.locator("#output")).to_have_text("𠮷と猫屋のchatが3 hに来た")
    expect(page.locator(".level-name")).to_have_text(["C0", "C1", "C2", "C3"])
    first, last, hour = (cells(page, text).first.bounding_box() for text in ("三", "時", "3 h"))
    assert abs(hour["x"] - first["x"]) < 1
    assert abs(hour["x"] + hour["width"] - last["x"] - last["width"]) < 1

    cells(page, "chat").click()
    word = page.get_by_role("tabpanel")
    expect(word).to_contain_text("by rule noun")
    expect(word).to_contain_text("base/nouns.tsv:2")
    expect(word.get_by_role("table")).to_contain_text("名詞-普通名詞-一般")

    cells(page, "猫").first.click()
    expect(word).to_contain_text("No rule took 猫")
    word.get_by_label("Why did a rule miss it?").fill("noun")
    expect(word.locator(".finding")).to_contain_text("blocked")
    expect(word.locator(".finding")).to_contain_text('unless _ "屋"')


def test_correcting_keeping_and_adding_a_sense_write_rows(studio):
    page, output = studio.page, studio.page.locator("#output")
    page.fill("#sentence", "猫と花")
    cells(page, "chat").click()
    expect(page.get_by_label("Translation", exact=True)).to_be_focused()
    page.keyboard.type("matou")
    page.keyboard.press("Enter")
    expect(output).to_have_text("matouとfleur")
    cells(page, "fleur").click()
    expect(page.get_by_label("Term")).to_have_value("花")
    page.get_by_role("button", name="Keep the word").click()
    expect(output).to_have_text("matouと花")
    assert studio.file("nouns.tsv") == "term\ttranslation\n猫\tmatou\n花\t花\n"
    assert 'extend lexicon nouns "nouns.tsv"\n' in studio.file("pack.rules")

    page.fill("#sentence", "風邪で熱がある")
    cells(page, "chaleur").click()
    expect(page.get_by_label("Term")).to_have_value("熱")
    page.get_by_role("button", name="Add a sense").click()
    page.keyboard.insert_text("fièvre")
    page.get_by_label("Context").fill("風邪 咳")
    page.keyboard.press("Enter")
    expect(output).to_have_text("風邪でfièvreがある")
    page.fill("#sentence", "太陽の熱")
    expect(output).to_have_text("太陽のchaleur")
    rows = "term\ttranslation\tif\n猫\tmatou\n花\t花\n熱\tfièvre\t風邪 咳\n"
    assert studio.file("nouns.tsv") == rows


def test_working_down_the_words_with_the_keyboard_alone(studio):
    page, keyboard = studio.page, studio.page.keyboard
    chosen = page.get_by_role("option", selected=True).locator("b")
    keyboard.press("Escape")
    keyboard.press("4")
    expect(page.get_by_role("tabpanel").get_by_role("option").first).to_contain_text("1×風邪")
    keyboard.press("Home")
    keyboard.press("Enter")
    keyboard.type("rhume")
    keyboard.press("Enter")
    expect(chosen).to_have_text("子供")
    keyboard.press("w")
    studio.says("Keep 子供")
    keyboard.press("ArrowRight")
    expect(page.get_by_role("tabpanel").get_by_role("option")).to_contain_text(["熱→ chaleur"])
    keyboard.press("Home")
    keyboard.press("Enter")
    keyboard.insert_text("fièvre")
    keyboard.press("Enter")
    expect(page.get_by_role("tabpanel")).to_contain_text("No row is contradicted")
    assert studio.file("nouns.tsv") == "term\ttranslation\n風邪\trhume\n子供\t子供\n熱\tfièvre\n"
    keyboard.press("u")
    studio.says("Undone")
    assert studio.file("nouns.tsv") == "term\ttranslation\n風邪\trhume\n子供\t子供\n"


def test_a_models_translation_is_shown_beside_the_sentence(unstarted):
    """The model is a stand-in here. A trained one needs the experiment's extra."""
    script = """if True:
        import pretrans.slots.translator as module
        from pretrans.commands import main

        class Counting:
            def __init__(self, folder):
                self.translate = lambda lines: [f"{folder} read {len(each)}" for each in lines]

        module.Translator = Counting
        main()
    """
    unstarted.command = [sys.executable, "-c", script]
    page = unstarted.start("--pack", "mine", "--model", "base").page
    page.fill("#sentence", "猫と花")
    expect(page.locator("#model")).to_have_text("base read 3")
