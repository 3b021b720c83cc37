import pickle
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import poj


def pairs(han, roman, **settings):
    tokens = poj.align(han, roman, **settings)
    assert all(han[token.start : token.end] == token.text for token in tokens)
    return " ".join(f"{one.text}={one.norm}" for one in tokens if one.kind != "punctuation")


@pytest.mark.parametrize(
    ("han", "roman", "expected"),
    [
        ("我愛台灣。", "Góa ài Tâi-oân.", "我=guá 愛=ài 台灣=tâi-uân"),
        ("行人", "kiânn lâng", "行=kiânn 人=lâng"),
        ("行人", "hîng-jîn", "行人=hîng-jîn"),
        ("我beh去chhit迌", "goa2 beh khi3 chhit-tho5", "我=guá beh=beh 去=khì chhit迌=tshit-thô"),
        ("伊昨昏來", "i tsa̋ng lâi", "伊=i 昨昏=tsa̋ng 來=lâi"),
        ("來去踅", "la̋i se̍h", "來去=la̋i 踅=se̍h"),
        ("有350箍", "ū sann-pah gōo-tsa̍p khoo", "有=ū 350=sann-pah-gōo-tsa̍p 箍=khoo"),
        ("有三百箍", "ū 300 khoo", "有=ū 三百=300 箍=khoo"),
        ("用iPhone翕", "iōng iPhone hip", "用=iōng iPhone=iphone 翕=hip"),
        ("電 影", "ㄉㄧㄢ˫-ㄧㆩˋ", "電 影=tiān-iánn"),
        ("", "", ""),
    ],
)
def test_words_are_cut_and_read_as_the_romanisation_has_them(han, roman, expected):
    assert pairs(han, roman) == expected


def test_tokens_keep_punctuation_the_neutral_tone_and_the_writers_characters():
    rain, particle, stop = poj.align("雨啦！", "hōo--lah")
    assert (rain.han, rain.lemma, rain.neutral) == ("雨", "hōo|雨", False)
    assert (particle.neutral, stop.kind) == (True, "punctuation")


def test_a_word_has_the_kind_of_its_own_units_and_the_lemma_of_its_plain_characters():
    assert [one.kind for one in poj.align("放khit去", "pàng khit khì")] == ["han", "roman", "han"]
    assert [one.lemma for one in poj.align("明々", "bîng-bîng")] == poj.lemmatize("明明")
    assert [one.text for one in poj.align("電，影……", "tiān-iánn")] == ["電，影", "……"]


@pytest.mark.parametrize(
    ("han", "roman", "offsets"),
    [
        ("我真愛你", "guá ài lí", (1, 4)),
        ("我愛你", "guá tsin ài lí", (1, 4)),
        ("我愛你", "guá ài lí lah", (3, 10)),
        ("電影", "tsia̍h-pn̄g", (0, 0)),
        ("我欲去學校看書", "guá beh khì tsia̍h tuā-pn̄g tsu", (3, 12)),
    ],
)
def test_the_error_says_where_the_lines_part(han, roman, offsets):
    with pytest.raises(poj.AlignmentError, match="part at") as caught:
        poj.align(han, roman)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.han_offset, error.roman_offset) == offsets


def test_the_bundled_reviews_pair_with_themselves_and_not_with_each_other():
    reviews = poj.load_reviews("train")[:100]
    for review, other in zip(reviews, reviews[::-1], strict=True):
        words = [one.norm for one in poj.align(review.han, review.tailo) if one.syllables]
        assert words == [one.norm for one in poj.Tokenizer().tokens(review.tailo) if one.syllables]
        with pytest.raises(poj.AlignmentError):
            poj.align(review.han, other.tailo)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.readings, self._inside = set(), "", [], None
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag != "span":
            self._inside = tag
        if tag == "rt":
            self.readings.append("")

    def handle_endtag(self, tag):
        if tag != "span":
            self._inside = None

    def handle_data(self, data):
        if self._inside == "rt":
            self.readings[-1] += data
        elif self._inside != "rp":
            self.text += data


@pytest.mark.parametrize(
    ("arguments", "text", "readings"),
    [
        (["我愛台灣！\n\n你咧"], "我愛台灣！\n\n你咧", ["guá", "ài", "tâi-uân", "lí", "--leh"]),
        (["Guá ài tiān-iánn"], "我愛電影", ["Guá", "ài", "tiān-iánn"]),
        (["我beh去"], "我beh去", ["guá", "khì"]),
        (["行人\n電影", "kiânn lâng\n"], "行人\n電影", ["kiânn", "lâng", "tiān-iánn"]),
        (["行\n\n人", "kiânn\njîn"], "行\n\n人", ["kiânn", "jîn"]),
        (["雞肉", None, "zhuyin", True, "north"], "雞肉", ["ㄍㄨㆤ˫-ㆠㄚㆷ"]),
    ],
)
def test_ruby(arguments, text, readings):
    page = Page(poj.ruby(*arguments))
    assert (page.text, page.readings) == (text, readings)


@pytest.mark.parametrize("roman", [None, "guá <script>alert(1)</script> &amp; lí <img src=x>"])
def test_users_text_stays_text(roman):
    text = "我<script>alert(1)</script> &amp; 你<img src=x>"
    page = Page(poj.ruby(text, roman))
    assert (page.text, page.tags) == (text, {"span", "ruby", "rt", "rp"})


def test_ruby_names_every_line_that_parts():
    with pytest.raises(poj.AlignmentError, match=r"Line 1: .*\nLine 3: "):
        poj.ruby("我真好\n你\n伊來", "guá hó\nlí\ni")
    with pytest.raises(poj.InputError, match="2 lines of characters but 1"):
        poj.ruby("我\n你", "guá")


def test_a_long_text_gives_the_same_ruby_in_sections(monkeypatch):
    text = "看電影\r\n\n  tian7-\n iaN2 ho2 \ntsin ho-khuann\n\n我<你\n"
    whole = poj.ruby(text, sandhi=True)
    for size in range(12):
        monkeypatch.setattr("poj.tokenizer.ruby_markup._SECTION_CHARACTERS", size)
        assert poj.ruby(text, sandhi=True) == whole


def test_two_long_texts_give_the_same_ruby_and_errors_in_sections(monkeypatch):
    han, roman = "看電影\n\n我真好\n行人\n", "khuànn tiān-iánn\n\n\nkiânn lâng\n"
    whole, seen = poj.ruby(han, roman), set()
    for size in (100, 8, 3, 0):
        monkeypatch.setattr("poj.tokenizer.ruby_markup._SECTION_CHARACTERS", size)
        assert poj.ruby(han, roman) == whole
        with pytest.raises(poj.AlignmentError, match=r"^Line 5: ") as caught:
            poj.ruby(han + "我真好", roman + "guá hó")
        seen.add((str(caught.value), caught.value.han_offset, caught.value.roman_offset))
    assert len(seen) == 1


def test_an_endless_line_is_cut_between_sentences(monkeypatch):
    text = "我愛看電影。「伊欲食飯！」你咧？落雨矣。" * 3
    whole = poj.ruby(text)
    for name in ("_SECTION_CHARACTERS", "_LONGEST_LINE"):
        monkeypatch.setattr(f"poj.tokenizer.ruby_markup.{name}", 4)
    assert poj.ruby(text) == whole


@pytest.mark.parametrize(
    "text", ["有350箍", "2024/3/5來", "敲(02)2345-6789", "第3名，50%", "3.5斤"]
)
def test_ruby_reads_numbers_as_romanize_does(text):
    page = Page(poj.ruby(text, numbers="read"))
    said = poj.romanize(text, numbers="read")
    assert page.text == text
    assert re.split("[ -]", " ".join(page.readings)) == re.findall(r"[^ ,，()-]+", said)


def test_ruby_reads_the_numbers_of_a_given_romanisation():
    page = Page(poj.ruby("有350箍", "ū 350 khoo", numbers="read"))
    assert page.readings == ["ū", "sann-pah gōo-tsa̍p", "khoo"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("我日「」，。…(<&\"' 3/%\n", max_size=16), st.sampled_from(["keep", "read"]))
def test_ruby_loses_no_text(text, numbers):
    assert Page(poj.ruby(text, numbers=numbers)).text == text
