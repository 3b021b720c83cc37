"""The map's page, driven in Chromium as a user would drive it."""

import re
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

import poj
from poj.inspect import word_map

pytestmark = pytest.mark.slow

MARKUP = "</script><script>alert(1)</script><img src=x onerror=alert(2)>"
NAMED = {"tâi-uân": "臺灣", "tâi-uân-lâng": "台灣人", "káu": "狗", "kau": "溝", "ji̍t": "日"}


def labels_without_overlap(page):
    boxes = page.locator(".label:visible").evaluate_all(
        "labels => labels.map(label => label.getBoundingClientRect().toJSON())"
    )
    for a, b in combinations(boxes, 2):
        beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
    return len(boxes)


@pytest.fixture
def crowded_map(page, tmp_path):
    words = [MARKUP, "lo̍h-hōo", *(f"word-{number}" for number in range(400))]
    crowd = poj.Vectors(words, np.random.default_rng(0).normal(size=(len(words), 5)))
    drawn = word_map(vectors=crowd, top=len(words), method="pca")
    drawn.save(tmp_path / "map.html")
    page.goto((tmp_path / "map.html").as_uri())
    return drawn


def test_a_crowded_map_stays_readable_and_zooms(page, crowded_map):
    expect(page.get_by_role("button", name=MARKUP)).to_be_visible()
    expect(page.get_by_text("Zoom in for")).to_be_visible()
    assert 50 < labels_without_overlap(page) < 400
    page.get_by_label("Find a word").fill("loh8-hoo7")
    expect(page.locator("#detail b")).to_have_text("lo̍h-hōo 落雨")
    for _ in range(6):
        page.locator("#map").press("+")
    expect(page.get_by_text("Zoom in for")).to_be_hidden()
    label = page.get_by_role("button", name="lo̍h-hōo")
    before = label.bounding_box()
    page.mouse.move(200, 200)
    page.mouse.down()
    page.mouse.move(240, 220, steps=4)
    page.mouse.up()
    assert label.bounding_box()["x"] == pytest.approx(before["x"] + 40, abs=2)


def test_the_map_works_inside_a_notebooks_frame(page, vectors):
    page.set_content(word_map("電影", vectors, method="pca")._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="tiān-iánn").click()
    expect(frame.locator("#detail")).to_contain_text("is closest here to")


@pytest.fixture
def small_map(page, tmp_path):
    words = {**NAMED, **{f"kok-li̍p-tāi-ha̍k-{number}": "國立大學" for number in range(8)}}
    matrix = np.random.default_rng(0).normal(size=(len(words), 5))
    drawn = poj.Vectors(words, matrix, characters=list(words.values()))
    word_map(vectors=drawn, method="pca").save(tmp_path / "map.html")
    page.goto((tmp_path / "map.html").as_uri())
    expect(page.locator(".label").first).to_be_visible()


def zoom(page):
    return page.evaluate("map.zoom")


def test_a_pinch_zooms_the_map_and_not_the_page(page, small_map):
    page.set_viewport_size({"width": 390, "height": 800})
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
    for kind, reach in [("Start", 30), ("Move", 50), ("Move", 70), ("Move", 90), ("End", 0)]:
        fingers = [{"x": 195 + side * reach, "y": 350} for side in (-1, 1) if reach]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    assert zoom(page) == pytest.approx(3, rel=0.05)
    assert page.evaluate("visualViewport.scale") == 1
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)


def test_a_trackpads_small_steps_zoom_a_little(page, small_map):
    page.mouse.move(600, 300)
    for _ in range(30):
        page.mouse.wheel(0, -2)
    assert 1.05 < zoom(page) < 1.2


@pytest.mark.parametrize("control", ["Zoom in for", "Zoom in"])
def test_zooming_in_leads_to_the_words_without_labels(page, tmp_path, control):
    huddle = np.random.default_rng(0).normal((1, 0, 0), 0.004, (30, 3))
    words = [f"word-{number}" for number in range(32)]
    corners = poj.Vectors(words, [[0, 1, 0], [0, 0, 1], *huddle])
    word_map(vectors=corners, method="pca").save(tmp_path / "map.html")
    page.goto((tmp_path / "map.html").as_uri())
    expect(page.get_by_text("Zoom in for")).to_be_visible()
    first = page.get_by_text(words[page.evaluate("map.waiting[0]")], exact=True)
    for _ in range(1 if control == "Zoom in for" else 7):
        page.get_by_role("button", name=control, exact=control == "Zoom in").click()
    assert labels_without_overlap(page) > 10
    assert first.is_visible() or control == "Zoom in"


@pytest.mark.parametrize(
    ("typed", "found"),
    [("台灣", "tâi-uân"), ("台湾人", "tâi-uân-lâng"), ("Tai-oan", "tâi-uân"), ("kau2", "káu")],
)
def test_find_takes_the_whole_word_in_any_spelling(page, small_map, typed, found):
    page.get_by_label("Find a word").fill(typed)
    expect(page.locator("[aria-pressed=true]")).to_have_text(f"{found} {NAMED[found]}")


def test_find_names_several_matches_to_choose_from(page, small_map):
    page.get_by_label("Find a word").fill("kau")
    expect(page.locator("#detail")).to_have_text("2 words match: káu 狗, kau 溝")
    page.locator("#detail").get_by_role("button", name="狗").click()
    expect(page.locator("#detail b")).to_have_text("káu 狗")


@pytest.mark.parametrize("steps", [0, 3])
def test_a_chosen_word_stands_out_stays_put_and_can_be_let_go(page, crowded_map, steps):
    page.set_viewport_size({"width": 390, "height": 800})
    for _ in range(steps):
        page.locator("#map").press("+")
    # Labels are placed again in a later frame, which may hide the last one.
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    label = page.get_by_role("button", name=page.locator(".label:visible").last.inner_text()).first
    for let_go in (label.click, lambda: page.keyboard.press("Escape")):
        before = label.bounding_box()
        label.dblclick()
        expect(label).to_have_css("color", "rgb(255, 255, 255)")
        assert label.bounding_box() == before
        let_go()
        expect(page.locator(".marked")).to_have_count(0)


@pytest.mark.parametrize("width", [390, 800, 1280])
def test_the_line_of_closest_words_is_whole(page, small_map, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.get_by_label("Find a word").fill("jit8")
    expect(page.locator("#detail button")).to_have_count(5)
    expect(page.locator("#detail button").last).to_be_in_viewport(ratio=0.99)
    assert "gradient" in page.locator("#detail b .eighth").evaluate(
        "letter => getComputedStyle(letter).backgroundImage"
    )


def test_clicking_the_word_just_found_keeps_it(page, small_map):
    page.get_by_label("Find a word").fill("kau2")
    for pressed in (1, 0):
        page.locator(".label", has_text="狗").click()
        expect(page.locator("[aria-pressed=true]")).to_have_count(pressed)


def test_a_dot_can_be_clicked(page, crowded_map):
    index, dot = page.evaluate(
        """() => {
            const { x, y } = map.canvas.getBoundingClientRect();
            const dots = map.waiting.map((at) => [at, [map.dots[at].x + x, map.dots[at].y + y]]);
            return dots.find(([, dot]) => document.elementFromPoint(...dot) === map.canvas);
        }"""
    )
    page.mouse.click(*dot)
    expect(page.locator("#detail b")).to_have_text(crowded_map.points[index].word)


# The furthest that any label lies from its dot, and from the sheet's left edge, as they are shown.
REACH = """() => {
    const canvas = map.canvas.getBoundingClientRect();
    const scale = canvas.width / map.container.clientWidth;
    const boxOf = (at) => map.labels[at].getBoundingClientRect();
    const labels = [...map.boxes.keys()].map((at) => [map.dots[at], boxOf(at)]);
    const gaps = labels.map(([dot, box]) => {
        const [x, y] = [canvas.x + dot.x * scale, canvas.y + dot.y * scale];
        return Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom);
    });
    return [Math.max(...gaps), Math.max(...labels.map(([, box]) => box.right))];
}"""


@pytest.mark.parametrize("width", [390, 1600])
def test_on_paper_labels_stay_by_their_dots(page, small_map, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate(
        "addEventListener('beforeprint', () => window.printed = map.container.clientWidth)"
    )
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    assert page.evaluate("[printed > 800, map.container.clientWidth < innerWidth]") == [True, True]
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 1000})
    gap, right = page.evaluate(REACH)
    assert gap < 50
    assert 400 < right <= 700
