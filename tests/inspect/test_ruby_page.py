"""The page of `poj ruby`, laid out by Chromium and Firefox at a phone's width and a sheet's."""

import pytest

import poj
from poj.tokenizer.ruby_html import page_pieces

pytestmark = pytest.mark.slow

WIDTHS = [320, 390, 700]
# A frame sets the width, as Firefox has no window so narrow.
FAULTS = """(view) => {
    const boxes = (node) => {
        const range = view.document.createRange();
        range.selectNodeContents(node);
        return [...range.getClientRects()].filter((box) => box.width);
    };
    const rubies = [...view.document.querySelectorAll("ruby")];
    const middle = (all) => (all[0].left + all.at(-1).right) / 2;
    const broken = rubies.filter((ruby) => {
        const [base, reading] = [boxes(ruby.firstChild), boxes(ruby.querySelector("rt"))];
        const lines = new Set(base.map((box) => Math.round(box.top)));
        return lines.size > 1 || Math.abs(middle(base) - middle(reading)) > 3;
    });
    const spans = [...view.document.querySelectorAll("main > span")];
    const stranded = spans.filter((span) => /^[，。！？」]/.test(span.nextSibling?.data ?? ""));
    return {
        many: rubies.length > 200,
        broken: [...broken, ...stranded].map((one) => one.textContent),
        overflows: view.document.documentElement.scrollWidth > view.innerWidth,
    };
}"""
NONE = {"many": True, "broken": [], "overflows": False}


@pytest.fixture(scope="module")
def html():
    lines = [one.han for one in poj.load_reviews("test")[:20]]
    lines += ["「一日到暗」，伊有1234567箍！", "https://example.org/" + "x" * 80]
    return "".join(page_pieces([poj.ruby("\n".join(lines), numbers="read")], "Lesson"))


@pytest.mark.parametrize("width", WIDTHS)
def test_no_reading_leaves_its_characters_in_chromium(page, html, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media="print" if width == WIDTHS[-1] else "screen")
    page.set_content(html)
    assert page.evaluate(f"({FAULTS})(window)") == NONE
    stroke = "letter => getComputedStyle(letter).backgroundImage"
    assert "gradient" in page.locator("rt .eighth").first.evaluate(stroke)


@pytest.mark.parametrize("width", WIDTHS)
def test_no_reading_leaves_its_characters_in_firefox(firefox, html, width):
    firefox.navigate("about:blank")
    script = f"""
        const [srcdoc, width, done] = arguments;
        const frame = Object.assign(document.createElement("iframe"), {{ srcdoc, width }});
        frame.onload = () => done(({FAULTS})(frame.contentWindow));
        document.body.append(frame);
    """
    assert firefox.execute_async_script(script, [html, width]) == NONE
