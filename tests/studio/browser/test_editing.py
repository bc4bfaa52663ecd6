import re
import webbrowser
from pathlib import Path
from queue import Queue
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import expect

from pretrans.studio.launch import opened_in_browser


def test_an_edit_shows_at_once_and_saving_keeps_the_layout(studio):
    page, before = studio.page, studio.file("pack.rules")
    page.fill("#sentence", "青い猫")
    expect(page.locator("#output")).to_have_text("青いchat")
    studio.type_after("赤い rouge", ", 青い bleu")
    expect(page.locator("#output")).to_have_text("bleu chat")
    assert studio.file("pack.rules") == before
    studio.save()
    assert studio.file("pack.rules") == before.replace("rouge }", "rouge, 青い bleu }")
    page.locator("#undo").click()
    studio.says("Undone")
    assert studio.file("pack.rules") == before
    expect(studio.editor).to_contain_text("青い bleu")


def test_an_error_is_underlined_in_its_place_and_completion_mends_it(studio):
    page = studio.page
    studio.type_after("c:@colour", ' "𠮷"? @dig')
    expect(page.locator("#problems")).to_contain_text("Did you mean 'digit'?")
    expect(page.locator(".cm-lintRange-error")).to_have_text(re.compile("^@?dig$"))
    expect(page.locator("#outputs")).to_contain_text("The rules have an error")
    page.get_by_role("option", name="digit").click()
    page.keyboard.type("?")
    expect(page.locator("#problems")).to_contain_text("No problems")
    studio.save()
    assert 'c:@colour "𠮷"? @digit? ->' in studio.file("pack.rules")


def test_an_inherited_rule_is_found_read_and_overridden(studio):
    page = studio.page
    studio.type_after("c:@colour", " @digit?")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("F12")
    expect(page.locator(".cm-activeLine")).to_contain_text("table digit")
    page.keyboard.type("x")
    expect(page.locator(".cm-activeLine")).to_have_text("table digit { 一 1, 二 2, 三 3 }")
    page.keyboard.press("Control+k")
    page.keyboard.type("hour")
    page.keyboard.press("Enter")
    expect(page.locator(".cm-activeLine")).to_contain_text("rule hour")
    page.get_by_role("button", name="Override the rule").click()
    expect(page.locator(".cm-activeLine")).to_contain_text("replace rule hour")
    studio.type_after("{n} h", "eures")
    page.fill("#sentence", "三時")
    expect(page.locator("#output")).to_have_text("3 heures")
    studio.save()
    copy = '# An hour of the clock.\nreplace rule hour: n:@digit "時" -> "{n} heures"\n'
    assert copy in studio.file("overrides.rules")
    assert 'extends "../base"\ninclude "overrides.rules"\n' in studio.file("pack.rules")


def test_a_rule_is_continued_indented_and_a_name_is_explained_under_the_pointer(studio):
    page = studio.page
    studio.type_after("# a remark", "")
    page.keyboard.press("Enter")
    page.keyboard.type("if _ Noun")
    studio.save()
    assert "# a remark\n    if _ Noun\n" in studio.file("pack.rules")
    studio.editor.get_by_text("Noun").hover()
    expect(page.locator(".hover")).to_contain_text("class Noun = [pos=名詞-普通名詞]")


def test_a_change_made_outside_is_followed_and_never_overwritten(studio, home):
    page, file = studio.page, home / "mine/pack.rules"
    file.write_text(studio.file("pack.rules").replace("My own", "Our own"), encoding="utf-8")
    expect(studio.editor).to_contain_text("Our own")
    studio.type_after("赤い rouge", ", 青い bleu")
    expect(page.locator("#save")).to_be_enabled()
    outside = studio.file("pack.rules").replace("rouge }", "rouge, 白い blanc }")
    file.write_text(outside, encoding="utf-8")
    page.keyboard.press("Control+s")
    studio.says("changed outside")
    assert studio.file("pack.rules") == outside
    page.get_by_role("button", name="Keep those on disk").click()
    expect(studio.editor).to_contain_text("白い blanc")
    page.locator("#undo").click()
    expect(studio.editor).to_contain_text("青い bleu")


def test_neither_a_reload_nor_a_killed_server_loses_text(studio):
    page, port = studio.page, str(urlsplit(studio.address).port)
    studio.type_after("# My own", " first")
    page.reload()
    expect(studio.editor).to_contain_text("# My own first rules.")
    studio.kill()
    studio.type_after("first", " second")
    expect(page.get_by_role("alert")).to_contain_text("The studio has stopped")
    studio.start("--pack", "mine", "--port", port)
    expect(studio.editor).to_contain_text("# My own first second rules.")
    studio.save()
    assert studio.file("pack.rules").startswith("# My own first second rules.\n")


def test_an_input_method_composes_undisturbed(studio):
    page = studio.page
    input_method = page.context.new_cdp_session(page)

    def compose(text):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        input_method.send("Input.imeSetComposition", {"text": text, **caret})

    studio.type_after("赤い rouge", ", ")
    compose("あお")
    expect(page.locator("#save")).to_be_enabled()  # the server has answered in the meantime
    compose("あおい")
    page.keyboard.insert_text("青い")
    page.keyboard.type(" bleu")
    studio.save()
    assert "{ 赤い rouge, 青い bleu }" in studio.file("pack.rules")

    page.fill("#sentence", "青い")
    expect(page.locator("#output")).to_have_text("bleu")
    compose("ねこ")
    page.keyboard.press("ArrowDown")  # it chooses a candidate, and must not leave the field
    expect(page.locator("#sentence")).to_be_focused()
    page.keyboard.insert_text("猫")
    expect(page.locator("#output")).to_have_text("bleu chat")


def test_the_browser_is_led_to_the_studio_by_a_private_file(unstarted, monkeypatch):
    address, asked = unstarted.start().address, Queue()
    monkeypatch.setattr(webbrowser, "open", asked.put)
    unstarted.page.goto("about:blank")
    with opened_in_browser(address):
        uri = asked.get(timeout=30)
        file = Path(url2pathname(urlsplit(uri).path))
        assert address.split("/")[-2] not in uri
        assert file.parent.stat().st_mode & 0o077 == 0
        page = unstarted.page.context.new_page()
        page.goto(uri)
        page.locator("#start-name").wait_for()
        assert page.url == address
    assert not file.exists()


def test_the_list_of_problems_does_not_cover_the_line_being_typed(studio):
    studio.type_after("赤い rouge", "")
    studio.page.keyboard.press("Control+End")
    studio.page.keyboard.insert_text("\n" * 60 + "rule a: Nuon Vreb @nothing")
    expect(studio.page.locator("#problems")).to_contain_text("Vreb")
    expect(studio.page.locator(".cm-activeLine")).to_be_in_viewport(ratio=0.9)
