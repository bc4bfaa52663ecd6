from playwright.sync_api import expect


def test_changes_are_judged_with_one_key_and_become_tests(studio, run_process, home):
    page, keyboard = studio.page, studio.page.keyboard
    expect(page.get_by_role("tabpanel")).to_contain_text("Nothing to compare yet")
    studio.type_after("赤い rouge", ", 青い bleu, 広い vaste")
    expect(page.locator("#changes-summary")).to_contain_text(
        "3 changed of 8 lines3 gainedreference: 2 better"
    )
    expect(page.locator(".heading")).to_contain_text("colour3 changes")
    keyboard.press("Escape")
    keyboard.press("Home")
    expect(page.locator("#reference")).to_have_text("J'aime le ciel bleu.")
    rows = page.get_by_role("tabpanel").get_by_role("option")
    keyboard.press("ArrowRight")  # its places, first those that the reference does not bear out
    expect(rows).to_contain_text(["2×", "顔が青い。ref. ✗", "青い空が好きだ。ref. ✓", "vaste"])
    keyboard.press("a")
    keyboard.press("r")
    expect(rows.locator(".tag")).to_have_text(["accepted", "rejected", "accepted"])
    studio.save()
    assert studio.file("pack.rules").endswith(
        '    example "{赤い}花" -> "rouge"\n'
        '    example "{青い}空が好きだ。" -> "bleu"\n'
        '    never "顔が{青い}。"\n'
    )
    tests = studio.show("Tests")
    expect(tests.get_by_role("option")).to_contain_text(['failednever "顔が{青い}。"'])
    assert run_process("test", "--pack", home / "mine").returncode == 1


def test_a_lost_translation_is_rejected_into_a_golden_file_and_reviewed(studio):
    page, keyboard = studio.page, studio.page.keyboard
    studio.type_after('extends "../base"\n', "without hour\n")
    expect(page.locator("#changes-summary")).to_contain_text("1 lost")
    page.get_by_role("option", name="3 h").click()
    keyboard.press("r")
    studio.says("golden line")
    studio.save()
    golden = "赤い猫が三時に来た。\n    C4  rouge chat が {} に 来 た 。\n"
    assert studio.file("sentences.golden") == golden.format("3 h")
    failure = studio.show("Tests").get_by_role("option")
    expect(failure.locator("del")).to_have_text("3 h")
    failure.get_by_text("failed").click()
    keyboard.press("a")
    expect(page.get_by_role("tabpanel")).to_contain_text("All tests pass")
    assert studio.file("sentences.golden") == golden.format("三 時")


def test_search_by_pattern_and_corpus_text_stays_text(studio):
    page = studio.page
    page.fill("#sentence", "花")
    hits = studio.show("Search").get_by_role("option")
    expect(hits).to_have_count(8)
    page.fill("#pattern", 'Noun "が"')
    expect(hits.locator("mark")).to_have_text(["猫が", "空が", "顔が", "鳥が", "熱が", "熱が"])
    page.fill("#pattern", "Nuon")
    expect(page.get_by_role("tabpanel")).to_contain_text("Did you mean 'Noun'?")
    page.fill("#pattern", "猫")
    expect(hits).to_have_count(2)
    hits.last.click()
    expect(page.locator("#output")).to_contain_text('<b id="x">chat</b>と<img src=x')
    expect(page.locator("#reference")).to_have_text('<i id="x">Un chat</i>')
    expect(page.locator("#x, #results img")).to_have_count(0)
    page.get_by_role("button", name="My sentence").click()
    expect(page.locator("#output")).to_have_text("fleur")


def test_the_download_is_what_apply_writes(studio, run_process, home):
    page = studio.page
    studio.type_after("赤い rouge", ", 青い bleu")
    page.select_option("#level", "C2")
    page.locator("#download").click()
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "corpus.C2.ja"
    studio.save()
    applied = run_process("apply", home / "corpus.ja", "--pack", home / "mine", "--level", "C2")
    assert download.value.path().read_bytes() == applied.stdout
    assert "bleu 空" in applied.stdout.decode()


def test_the_first_screen_starts_a_pack_on_a_shipped_one(unstarted, home):
    page = unstarted.start().page
    expect(page.locator("#start-packs button")).to_have_text(["base", "mine"])
    page.fill("#start-name", "../elsewhere")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Give the name of a folder")
    page.fill("#start-name", "fresh")
    page.get_by_label("Sentences, one on each line").set_input_files(home / "corpus.ja")
    page.get_by_role("button", name="Create the pack").click()
    expect(page.locator("#corpus-button")).to_have_text("corpus.ja · 8 lines")
    assert "extends ja-fr" in (home / "fresh/pack.rules").read_text(encoding="utf-8")

    page.fill("#sentence", "図書館へ行く")
    page.locator("#levels").get_by_role("button", name="bibliothèque").first.click()
    page.get_by_role("button", name="Override", exact=True).last.click()
    expect(page.locator(".cm-activeLine")).to_contain_text("replace rule")
    expect(page.get_by_role("tabpanel")).to_contain_text("→ bibliothèque")
    expect(page.locator("#problems")).to_contain_text("No problems")

    unstarted.kill()
    unstarted.start("--pack", "fresh")
    expect(page.locator("#corpus-button")).to_have_text("corpus.ja · 8 lines")
