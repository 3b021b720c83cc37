"""The explorer, driven in Chromium as a user would drive it. History is tried in Firefox too."""

import re

import pytest
from playwright.sync_api import expect

from poj.classifier.model import Prediction

pytestmark = pytest.mark.slow

MARKUP = "</script><script>alert(1)</script><img src=x onerror=alert(2)>"
NEGATIVE = "Chin bô-liâu, 歹看"
SIZES = [{"width": 1280, "height": 720}, {"width": 390, "height": 660}]


def look_up(page, word):
    page.get_by_label("Look up a word").fill(word)
    page.get_by_role("button", name="Look up").click()


def read(page, text):
    page.get_by_role("link", name="Text").click()
    page.get_by_label("Read a review").fill(text)
    page.get_by_role("button", name="Read", exact=True).click()


@pytest.fixture
def verdict(page, address):
    page.goto(address)
    return page.locator("#verdict b:visible")


@pytest.fixture
def headword(page, verdict):
    return page.locator("#headword:visible")


def test_choose_a_tone_then_a_neighbour_and_go_back(page, headword):
    look_up(page, "kau")
    page.locator("#choices").get_by_role("button", name="狗").click()
    expect(headword).to_have_text("káu 狗")
    expect(page).to_have_title("káu 狗 · Word · poj explorer")
    expect(page.locator("#lines mark")).to_have_text("狗")
    page.locator("#map .label:visible").nth(1).click()
    expect(headword).not_to_have_text("káu 狗")
    page.go_back()
    page.reload()
    expect(headword).to_have_text("káu 狗")


def test_a_double_click_opens_the_word_under_it(page, headword):
    neighbour = page.locator("#neighbors button").nth(2)
    name, box = neighbour.inner_text(), neighbour.bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 10)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(300)
        expect(headword).to_have_text(name)


def test_works_by_keyboard(page, headword, verdict):
    page.get_by_label("Look up a word").fill("")
    page.keyboard.type("hak8-hua7\n")
    expect(page.locator("#word-status")).to_contain_text("Did you mean:ha̍k-hāu 學校")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(headword).to_be_focused()
    page.reload()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Read a review")).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(NEGATIVE)
    page.keyboard.press("Control+Enter")
    expect(verdict).to_have_text("negative")


@pytest.mark.parametrize("size", SIZES)
def test_a_review_is_answered_in_sight(page, verdict, size):
    page.set_viewport_size(size)
    read(page, NEGATIVE)
    expect(verdict).to_have_text("negative")
    expect(page.locator("#deciding")).to_be_in_viewport()
    expect(page.locator("#verdict")).to_contain_text("LanguageHokkien")
    expect(page.locator("#text-spellings")).to_contain_text("真無聊")
    assert "bô" not in page.url + page.title()


def test_problems_are_shown_and_then_go(page, verdict):
    read(page, "母湯按呢做")
    expect(page.locator("#problems")).to_contain_text("母湯 → 毋通")
    expect(page.locator("#text-spellings")).to_contain_text("Standard spelling毋通按呢做")
    read(page, NEGATIVE)
    expect(page.locator("#problems")).to_be_empty()


def test_a_reviews_topics_are_shown_and_then_go(page, verdict):
    read(page, "牛肉麵真好食，毋過頭家態度足䆀。")
    expect(page.locator("#topics dt")).to_have_text(["食物", "服務"])
    expect(page.locator("#topics p").last).to_have_text("negative 毋過頭家態度足䆀")
    read(page, "真好看")
    expect(verdict).to_have_text("positive")
    expect(page.locator("#topics")).to_be_empty()


@pytest.mark.parametrize(
    ("text", "prediction", "headline"),
    [
        ("我明仔載欲去台北", Prediction("neutral", 0.9, 1), "Neutral"),
        ("看起來猶會使", Prediction("positive", 0.55, 1), "Not sure"),
        ("The film is great", Prediction("positive", 0.9, 1), "No verdict"),
    ],
)
def test_what_is_no_verdict_does_not_look_like_one(
    page, verdict, classifier, monkeypatch, text, prediction, headline
):
    monkeypatch.setattr(classifier, "predict", lambda _: [prediction])
    read(page, text)
    expect(verdict).to_have_text(headline)
    expect(verdict).to_have_css("font-weight", "400")


def test_coming_back_shows_the_texts_own_answer(page, verdict):
    read(page, NEGATIVE)
    page.locator("#deciding button", has_text="bô-liâu").click()
    expect(page.locator("#headword")).to_contain_text("無聊")
    page.go_back()
    expect(verdict).to_have_text("negative")
    page.goto("data:text/html,elsewhere")
    page.go_back()
    expect(page.get_by_label("Read a review")).to_have_value(NEGATIVE)
    expect(verdict).to_have_text("negative")


def test_back_finds_each_text_that_was_read_with_the_button(page, verdict):
    read(page, "真好看")
    expect(verdict).to_have_text("positive")
    page.get_by_label("Read a review").fill(NEGATIVE)
    page.get_by_role("button", name="Read", exact=True).click()
    expect(verdict).to_have_text("negative")
    for step, text, label in [
        (page.go_back, "真好看", "positive"),
        (page.go_forward, NEGATIVE, "negative"),
    ]:
        step()
        expect(page.get_by_label("Read a review")).to_have_value(text)
        expect(verdict).to_have_text(label)


def test_coming_back_in_firefox(address, firefox):
    from marionette_driver import By, Wait

    def shown(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def wait_for(text, label):
        Wait(firefox, 30).until(lambda _: shown("#verdict").text.startswith(label))
        assert shown("#text-box").get_property("value") == text

    firefox.navigate(f"{address}#text")
    for text, label in [("真好看", "positive"), (NEGATIVE, "negative")]:
        shown("#text-box").clear()
        shown("#text-box").send_keys(text)
        shown("#text-view .primary").click()
        wait_for(text, label)
    for step in (lambda: firefox.navigate("about:blank") or firefox.go_back(), firefox.refresh):
        step()
        wait_for(NEGATIVE, "negative")
    firefox.go_back()
    wait_for("真好看", "positive")


def test_a_rare_word_opens_from_its_button_and_from_its_heading(page, headword):
    look_up(page, "teh")
    expect(headword).to_have_text("teh 咧")
    page.locator("#choices").get_by_role("button", name="硩").click()
    expect(headword).to_have_text("teh 硩")
    expect(page.get_by_label("Look up a word")).to_have_value("teh 硩")
    page.get_by_role("button", name="Look up").click()
    expect(headword).to_have_text("teh 硩")


def test_a_word_of_a_text_opens_as_if_it_were_typed(page, headword):
    read(page, "這齣電影真難看")
    page.locator("#tokens").get_by_role("button", name="難看").click()
    expect(headword).to_contain_text("歹看")


def test_read_it_opens_the_whole_text(page, verdict):
    page.get_by_role("link", name="Search").click()
    page.keyboard.type("火車站\n")
    hit = page.locator("#search-result li").first
    expect(hit).to_contain_text("part of No. 5")
    hit.get_by_role("button", name="Read it").click()
    expect(page.get_by_label("Read a review")).to_have_value(re.compile("^阿媽.*車站.*歇睏。$"))


def test_an_old_answer_goes_on_typing_waiting_and_an_empty_submit(page, verdict):
    read(page, "真好看")
    expect(verdict).to_have_text("positive")
    page.get_by_label("Read a review").fill(NEGATIVE)
    expect(verdict).to_have_count(0)
    held = []
    page.route("**/text", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="Read", exact=True).click()
    expect(page.locator("#text-status")).to_have_text("Working…")
    expect(verdict).to_have_count(0)
    page.get_by_label("Read a review").fill("")
    page.get_by_role("button", name="Read", exact=True).click()
    expect(page.locator("#text-status")).to_have_text("Type or paste a text first.")
    with page.expect_response("**/text"):
        held[0].continue_()
    page.wait_for_timeout(200)
    expect(verdict).to_have_count(0)


@pytest.mark.parametrize("size", SIZES)
def test_a_long_text_gives_a_short_page(page, verdict, size):
    page.set_viewport_size(size)
    read(page, "這齣電影真好看，我真佮意。\n" * 200 + "x" * 150)
    expect(verdict).to_have_text("positive", timeout=30_000)
    deciding = page.locator("#deciding .chip").all_inner_texts()
    assert len(set(deciding)) == len(deciding) > 0
    assert page.evaluate("document.documentElement.scrollHeight") < 2000
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_search_then_read_a_result(page, verdict):
    page.get_by_role("link", name="Search").click()
    page.keyboard.type("a good movie\n")
    expect(page.locator("#search-result li").first).to_contain_text("這齣電影真好看")
    page.get_by_role("button", name="Read it").first.click()
    expect(verdict).to_have_text("positive")
    page.go_back()
    expect(page.locator("#search-box")).to_have_value("a good movie")


def test_markup_stays_text(page, headword):
    look_up(page, "吠")
    expect(page.locator("#lines")).to_contain_text("<img src=x")
    look_up(page, "<qqq src=x>")
    expect(page.locator("#word-status")).to_contain_text("<qqq src=x>")
    read(page, f"這齣電影誠好看，阮攏真佮意，下改欲閣來看。{MARKUP}")
    expect(page.locator("#tokens")).to_contain_text("alert")
    assert page.locator("main script, main img, main qqq").count() == 0


def test_a_word_fits_a_small_phone(page, headword):
    page.set_viewport_size({"width": 320, "height": 640})
    look_up(page, "si")
    expect(page.locator("#choices")).to_contain_text("是")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
