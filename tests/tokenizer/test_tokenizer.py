import multiprocessing
import pickle
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

import poj
from poj._utils.cache import Memo
from poj.corpus import load_reviews

SENTENCE = ["tse", "tiān-iánn", "tsin", "hó-khuànn"]


@pytest.mark.parametrize(
    "text",
    [
        "Tse tiān-iánn tsin hó-khuànn.",
        "che tiān-iáⁿ chin hó-khòaⁿ",
        "Che Tian7-iaN2 chin ho2-khoaN3!",
        "tse1 tian7-iann2 tsin1 ho2-khuann3",
        "tse tian-iann tsin ho-khuann",
        "tse tiāniánn tsin hókhuànn",
        "tse tianiann tsin hokhuann",
        "這電影真好看。",
        "这电影真好看",
        "che電影chin好khoaN3",
        "tse 電影 tsin ho-khuann",
        unicodedata.normalize("NFD", "TSE TIĀN-IÁNN TSIN HÓ-KHUÀNN"),
    ],
)
def test_one_token_however_it_is_written(text):
    assert poj.tokenize(text) == SENTENCE


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"unit": "syllable"}, ["tiān", "iánn", "pháinn", "sè"]),
        ({"joiner": ""}, ["tiāniánn", "pháinnsè"]),
        ({"han": "keep"}, ["tiān-iánn", "歹sè"]),
        ({"han": "keep", "unit": "syllable"}, ["tiān", "iánn", "歹", "sè"]),
    ],
)
def test_settings(settings, expected):
    assert poj.Tokenizer(**settings)("tian7-iaN2 歹se3") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("歹sè，chhit迌，囡á", "pháinn-sè tshit-thô gín-á"),
        ("歹se，囡a", "pháinn-sè gín-á"),
        ("我行路去銀行", "guá kiânn-lōo khì gîn-hâng"),
        ("伊會來開會", "i ē lâi khui-huē"),
        ("彼个人的人生", "hit ê lâng ê jîn-sing"),
        ("𪜶真𠢕", "in tsin gâu"),
        ("我㐀你", "guá 㐀 lí"),
        ("臺灣，台灣，台湾", "tâi-uân tâi-uân tâi-uân"),
        ("走--去，電-影", "tsáu khì tiān-iánn"),
        ("我有3隻iPad", "guá ū 3 tsiah ipad"),
    ],
)
def test_han_and_mixed_text(text, expected):
    assert poj.tokenize(text) == expected.split()


@pytest.mark.parametrize(
    "text",
    [
        "sian-sinn",
        "ka-pi tsin phang",
        "we chat in the boat and sing",
        "i am a boy",
        "there is a single object in this suite",
        "tē ii tsiong",
        "the kongsi is what they call a clan house",
        "obama",
        "guá khuànn obama khì china",
    ],
)
def test_unmarked_hokkien_and_foreign_words_stay(text):
    assert poj.tokenize(text) == text.split()
    assert poj.tokenize(text.title()) == text.split()


@pytest.mark.parametrize("word", ["bûn-huà", "gû-bah", "su-iàu", "jû-kó"])
def test_known_words_without_their_hyphen(word):
    assert poj.tokenize(f"guá {word.replace('-', '')}") == ["guá", word]


def test_each_line_is_judged_alone():
    assert poj.tokenize("guá si\nli ho\nthe boat is here") == [
        *["guá", "si"],
        *["lí", "hó"],
        *["the", "boat", "is", "here"],
    ]


def test_tones_can_be_taken_as_written():
    assert poj.Tokenizer(tones="written")("li ho") == ["li", "ho"]
    assert poj.tokenize("li1 ho1") == ["li", "ho"]


@pytest.mark.parametrize("text", ["tse tiān iánn tsin hó khuànn", "tse tian iann tsin ho khuann"])
def test_rejoin(text):
    assert poj.Tokenizer(rejoin=True)(text) == SENTENCE


def test_tokens_keep_the_source():
    assert poj.Tokenizer().tokens("Tng2--khi2-lai5……電影 3D") == [
        poj.Token("Tng2", 0, 4, "roman", "tńg", ("tńg",), False, "轉", "tńg"),
        poj.Token("khi2-lai5", 6, 15, "roman", "khí-lâi", ("khí", "lâi"), True, "起來", "khí-lâi"),
        poj.Token("……", 15, 17, "punctuation", "……", (), False, "……"),
        poj.Token("電影", 17, 19, "han", "tiān-iánn", ("tiān", "iánn"), False, "電影", "tiān-iánn"),
        poj.Token("3D", 20, 22, "foreign", "3d", (), False, "3D", "3d"),
    ]


@pytest.mark.parametrize("text", ["khùn--ah", "khun3-0ah4", "khùn --ah", "khùn-- ah", "睏矣"])
def test_neutral_tone(text):
    words = [token for token in poj.Tokenizer().tokens(text) if token.kind != "punctuation"]
    assert [(token.norm, token.neutral) for token in words] == [("khùn", False), ("ah", True)]


@pytest.mark.parametrize(
    ("text", "system", "expected"),
    [
        ("  電影真好看！\n\n\tChin ho2.", "tailo", "  tiān-iánn tsin hó-khuànn！\n\n\tTsin hó."),
        ("我有3隻iPad", "poj", "góa ū 3 chiah iPad"),
        ("Li ho, TAI-UAN", "tailo-number", "Li2 ho2, TAI5-UAN5"),
        ("伊來矣。", "poj-number", "i1 lai5--ah4。"),
        ("Tiāniánn, khun3-0ah4", "poj", "Tiān-iáⁿ, khùn--ah"),
        ("We chat in the boat.", "tailo", "We chat in the boat."),
        ("", "tailo", ""),
        (" ", "tailo", " "),
    ],
)
def test_romanize(text, system, expected):
    assert poj.romanize(text, to=system) == expected


@pytest.mark.parametrize("text", ["看行路人", "khuann hing-loo-jin", "khuànn hînglōojîn"])
def test_the_users_words_win(text):
    assert poj.Tokenizer(words={"行路人": "hêng-lō͘-jîn"})(text) == ["khuànn", "hîng-lōo-jîn"]


def test_user_words_without_a_reading_or_characters():
    assert poj.Tokenizer(words=["真好看"])("電影真好看") == ["tiān-iánn", "tsin-hó-khuànn"]
    assert poj.Tokenizer(words=["tiàn-iânn"])("tse tian-iann") == ["tse", "tiàn-iânn"]
    assert poj.Tokenizer(words={"gún": "guán"})("gún tau") == ["guán", "tau"]
    assert poj.Tokenizer(words={"㐀": "khiu"})("我㐀") == ["guá", "khiu"]


@pytest.mark.parametrize(
    "settings",
    [{"unit": "letter"}, {"words": "電影"}, {"words": {"電影": "tiān"}}, {"words": [3]}],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(poj.InputError):
        poj.Tokenizer(**settings)


@pytest.mark.parametrize("value", [None, b"gua", 3, ["guá"]])
def test_only_text_is_accepted(value):
    with pytest.raises(poj.InputError, match="str"):
        poj.tokenize(value)


def test_pickles_and_works_in_other_processes():
    tokenizer = poj.Tokenizer(joiner="", words={"行人": "kiânn-lâng"})
    assert pickle.loads(pickle.dumps(tokenizer)) == tokenizer
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(tokenizer, ["行人"]) == [["kiânnlâng"]]


def test_threads_agree():
    texts = [text for review in load_reviews("train")[:300] for text in (review.han, review.tailo)]
    texts += ["li ho", "gua beh khi tai-pak"] * 50
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(poj.Tokenizer(joiner="_"), texts)) == [
            [token.replace("-", "_") for token in tokens]
            for tokens in poj.Tokenizer().tokenize_all(texts)
        ]


def test_a_long_line_reads_like_its_pieces():
    for piece in ("我行路去銀行，", "gua beh khi tai-pak khuann tian-iann, "):
        expected = poj.tokenize(piece * 5)
        middle = expected[2 * len(expected) // 5 : 3 * len(expected) // 5]
        assert poj.tokenize(piece * 3000)[len(middle) * 2 : -len(middle) * 2] == middle * 2996


def test_memory_of_chunks_is_bounded():
    memo = Memo(str.upper, capacity=10)
    assert [memo[str(number) + "a"] for number in range(100)][-1] == "99A"
    assert memo["a" * 1000] == "A" * 1000
    assert len(memo) <= 10
    assert "a" * 1000 not in memo


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("khi3,goa2;li2(i)", ["khì", "guá", "lí", "i"]),
        ("lai5,3,000,2.5", ["lâi", "3,000,2.5"]),
        ("ho.7,ko.-niu5.Goa2", ["hōo", "koo-niû", "guá"]),
        ("khoaN3(http://a.tw/?i=a,e5)", ["khuànn", "http://a.tw/?i=a", "ê"]),
        ("khoaN3,a.i@e.tw", ["khuànn", "a.i@e.tw"]),
    ],
)
def test_signs_part_words_but_not_numbers_or_addresses(text, tokens):
    assert poj.tokenize(text) == tokens
    assert poj.tokenize(f"電影 {text}")[1:] == tokens
