"""Topics and their sentiment."""

import datetime
import random

import numpy as np
import pytest

import poj
from benchmarks.aspects import FILMS, labels, labels_without_lists, scores, tasks
from poj.classifier.aspects import aspects
from poj.classifier.aspects.catalogue import load_catalogue
from poj.classifier.aspects.feedback import feedback
from poj.classifier.aspects.lexicon import Sense, _confirmed
from poj.classifier.aspects.reading import Clause, read_clauses
from poj.classifier.aspects.remarks import find_remarks
from poj.classifier.aspects.sentiment import _places
from poj.corpus.reviews import load_review_topics
from poj.errors import InputError

EATERY = ["food", "price", "service", "ambience"]
SIGNS = {"positive": "+", "negative": "-", "neutral": "0"}


def said(text, topics=EATERY):
    return [f"{one.topic}{SIGNS[one.label]}" for one in aspects([text], topics).mentions]


def topics_of(text, topics=EATERY):
    return [one.topic for one in aspects([text], topics).mentions]


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("湯好啉，麵傷硬。", ["湯好啉", "麵傷硬"]),
        ("Thng hó lim, mī siunn ngī.", ["Thng hó lim", "mī siunn ngī"]),
        ("湯很好喝 老闆親切😋環境乾淨～讚", ["湯很好喝", "老闆親切😋", "環境乾淨～", "讚"]),
        ("這 間 店 的 服務 真 好", ["這 間 店 的 服務 真 好"]),
        ("「服務、環境」攏好（3.5粒星）", ["服務、環境」攏好", "3.5粒星"]),
        ("Tsit間 chin好\n真䆀", ["Tsit間 chin好", "真䆀"]),
        ("這間店的服務真正足䆀，<br>菜嘛無好食</p>", ["這間店的服務真正足䆀", "菜嘛無好食"]),
        ("……！", []),
    ],
)
def test_clauses_end_where_people_end_them(text, clauses):
    found, _ = read_clauses(["頭前", text, "後壁"])
    assert [one.text() for one in found if one.index == 1] == clauses


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("牛肉麵真好食，頭家態度足䆀", ["food+", "service-"]),
        ("食物好吃服務很差", ["food+", "service-"]),
        ("好吃但太貴", ["food+", "price-"]),
        ("環境和服務都很棒", ["ambience+", "service+"]),
        ("环境很干净，服务态度很差", ["ambience+", "service-"]),
        ("餐點很貴", ["price-"]),
        ("價位稍微偏高", ["price-"]),
        ("牛肉很嫩，湯好喝，飯很難吃", ["food+", "food+", "food-"]),
        ("價格適中，口味中規中矩", ["price0", "food0"]),
        ("明仔載會落雨", []),
    ],
)
def test_each_mention_has_its_own_topic_and_side(text, expected):
    assert said(text) == expected


def test_an_object_is_no_second_topic():
    assert topics_of("店員都在吃東西") == ["service"]


def test_a_clause_with_no_subject_belongs_with_the_one_before():
    assert said("湯頭袂䆀，毋過傷鹹", ["湯頭"]) == ["湯頭+", "湯頭-"]
    assert said("Ho̍k-bū tsin hó, m̄-koh siunn bān.") == ["service+", "service-"]


@pytest.mark.parametrize("after", ["但是很貴", "不會再來", "我朋友很失望"])
def test_a_clause_about_something_else_does_not(after):
    found = aspects([f"服務很好，{after}"], ["service"])
    assert [one.text for one in found.mentions] == ["服務很好"]
    assert [one.text for one in found.others] == [after]


def test_no_clause_goes_on_from_another_review():
    assert [one.index for one in aspects(["服務真好", "毋過傷慢"], EATERY).mentions] == [0]


def test_a_plain_statement_is_neutral_even_among_praise():
    assert said("這齣真好看，足感動。演員是台南人。", ["acting"]) == ["acting0"]


@pytest.mark.parametrize("name", ["演技", "ián-ki", "ian2-ki", "acting", "Acting", "演员", "actor"])
def test_a_name_may_be_written_any_way(name):
    assert said("Lú-tsú-kak ián kah tsin hó.", [name]) == [f"{name}+"]


@pytest.mark.parametrize("name", ["battery", "電池", "tiān-tî"])
def test_an_unlisted_name_is_translated(name):
    assert aspects(["電池真耐用", "湯真好啉"], [name]).summary[0].words == ["電池"]


def test_an_unlisted_name_finds_its_synonyms_and_no_more():
    found = aspects(["空調太冷", "冷氣機很吵", "沙拉很清爽"], ["冷氣"])
    assert [one.index for one in found.mentions] == [0, 1]


def test_the_narrower_topic_takes_a_word():
    assert topics_of("便所真癩𰣻") == ["ambience"]
    assert topics_of("便所真癩𰣻", ["ambience", "cleanliness"]) == ["cleanliness"]
    assert topics_of("咖啡真讚", {"food": None, "早頓": ["ka-pi"]}) == ["早頓"]


def test_of_two_names_for_a_topic_the_usual_one_has_its_words():
    assert topics_of("態度足䆀，頭家真親切", ["態度", "服務"]) == ["態度", "服務"]


def test_the_texts_confirm_a_doubtful_word():
    dogs = Sense("dogs", None)
    uses = ["狗 吠"] * 3 + ["吠"] + ["狗 走"] * 3 + ["走"] * 4 + ["狗 咬"] * 2
    clauses = [Clause(0, use, use.split(), []) for use in uses]
    assert _confirmed(dict.fromkeys("吠走咬", dogs), clauses, {"狗": dogs}) == {"吠": dogs}


def test_topics_are_found_and_named():
    texts = ["頭家真親切", "態度足好", "傷貴矣", "價錢真公道", "電池真好用", "電池傷細", "好看"]
    assert sorted(aspects(texts).topics) == sorted(["服務", "價格", "電池"])


@pytest.mark.slow
def test_film_goers_dinners_are_no_topic():
    topics = aspects([one.tailo for one in poj.load_reviews() if one.domain == "film"]).topics
    assert {"故事", "演技", "畫面", "音樂"} <= set(topics)
    assert "食物" not in topics


def test_opinions_that_fit_no_topic_suggest_others():
    found = aspects(["服務真好", "電池真好用", "電池足爛", "價錢傷貴", "價錢真公道"], ["service"])
    assert len(found.others) == 4
    assert {(one.topic, one.opinions) for one in found.suggestions} == {("電池", 2), ("價格", 2)}


@pytest.fixture(scope="module")
def found():
    texts = ["湯真好啉，毋過麵真歹食", None, "菜真好食。服務足䆀", "The food was really awful."]
    return aspects(texts, ["food", "service", "price"])


def test_summary(found):
    food, service, price = found.summary
    assert food[:5] == ("food", 3, 2, pytest.approx(2 / 3), pytest.approx(1 / 3))
    assert (set(food.praise), food.complaints) == ({"湯真好啉", "菜真好食"}, ["毋過麵真歹食"])
    assert service.words == ["服務"]
    assert price == ("price", 0, 0, 0, 0, [], [], [])
    assert "服務足䆀" in str(found)
    assert found.unread == [3]


def test_table(found):
    rows = [list(row.values()) for row in found.table()]
    assert rows == [["mixed", None, None], [None] * 3, ["positive", "negative", None], [None] * 3]


def test_groups_and_months(found):
    assert found.by(["b", "b", "a", None])[:2] == [
        ("a", 1, "food", 1, 1, 0),
        ("b", 2, "food", 2, 0.5, 0.5),
    ]
    days = [datetime.date(2024, 10, 31), "2024/10/1", "2024年9月3日", "2024-09-30 12:00"]
    assert [one[:2] for one in found.by(days)[:2]] == [("2024-09", 2), ("2024-10", 2)]
    with pytest.raises(InputError, match="4 texts and 1 groups"):
        found.by(["a"])


def test_quotes_are_distinct():
    found = aspects(["菜真好食"] * 5 + ["湯真好啉"], ["food"])
    assert sorted(one.index for one in found.quotes("food", "positive")) == [0, 5]
    with pytest.raises(InputError, match="Give a topic"):
        found.quotes("price", "positive")


@pytest.mark.parametrize("texts", [[], [""], ["！？", "👍"]])
@pytest.mark.parametrize("topics", [None, ["food"]])
def test_nothing_to_read(texts, topics):
    found = aspects(texts, topics)
    assert (found.mentions, found.topics) == ([], topics or [])
    assert len(found.table()) == len(texts)


@pytest.mark.parametrize(
    ("topics", "message"),
    [
        ("food", "Put it in a list"),
        ([], "Give 1 to 100"),
        ([f"topic {n}" for n in range(101)], "Give 1 to 100"),
        (["？"], "are words"),
        ([3], "are words"),
        (["長" * 61], "up to 60"),
        ({"food": "湯"}, "Put it in a list"),
        (["演技", "ián-ki"], "are one"),
    ],
)
def test_bad_topics_are_refused(topics, message):
    with pytest.raises(InputError, match=message):
        aspects(["好"], topics)


def test_a_classifier_from_names_alone_sorts_topics_but_judges_none():
    names = ["食物", "價格"]
    sorter = poj.train_classifier(names, names)
    assert [one.label for one in sorter.predict(["這碗麵真好食", "價錢傷貴"])] == names
    with pytest.raises(InputError, match="has positive, negative"):
        aspects(["好"], ["food"], classifier=sorter)


def test_mentions_are_stretches_of_their_texts_in_order():
    rng = random.Random(0)
    pieces = [
        *"，。 \n😋（、-～的和但很傷貴",
        "服務",
        "好吃",
        "毋過",
        "ián-ki ",
        "CP值",
        "3.5",
        "々",
    ]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(12))) for _ in range(400)]
    found = aspects(texts, [*EATERY, "acting"])
    assert len(found.mentions) > 200
    assert [one.index for one in found.mentions] == sorted(one.index for one in found.mentions)
    for one in [*found.mentions, *found.others]:
        assert one.text.strip()
        assert one.text in texts[one.index]
        assert 0 <= one.probability <= 1


def test_an_endless_clause_is_cut_at_each_topic():
    found = aspects(["好吃服務差" * 5000], ["food", "service"])
    assert [one.mentions for one in found.summary] == [5000, 5000]


def test_each_common_name_has_one_topic_and_each_part_a_whole():
    topics = load_catalogue().topics
    owners = {(name, topic.key) for topic in topics for name in topic.names}
    assert len(owners) == len(dict(owners))
    assert {topic.family for topic in topics} <= {topic.key for topic in topics}


def test_every_held_out_film_review_has_topics():
    topics = load_review_topics()
    held_out = [one for one in poj.load_reviews() if one.split != "train" and one.domain == "film"]
    assert list(topics) == [one.id for one in held_out]
    assert {topic for own in topics.values() for topic, _ in own} == set(FILMS)


def test_scores_are_macro_f1():
    found, gold = [{"a+"}, {"a-", "b0"}, set()], [{"a+"}, {"a+"}, {"b-"}]
    assert scores(found, gold, ["a", "b"]) == pytest.approx((1 / 2, (2 / 3) / 3))


@pytest.mark.slow
def test_the_bundled_reviews_in_each_spelling():
    for name, texts, gold, names in tasks([]):
        topics, sides = scores(labels(texts, names), gold, list(names))
        assert (topics > 0.75, sides > 0.62) == (True, True), name


@pytest.mark.parametrize(
    ("text", "topic"), [("面条太硬", "food"), ("很干净", "ambience"), ("售后很差", "service")]
)
def test_a_simplified_character_that_is_also_traditional_finds_its_word(text, topic):
    assert topics_of(text) == [topic]
    assert topics_of("面条太硬", ["麵條"]) == ["麵條"]


def test_a_hint_counts_only_in_an_opinion():
    assert topics_of("主角欲死的時", ["acting"]) == []
    assert said("女主角真出色", ["acting"]) == ["acting+"]


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("風景媠是媠，內容傷薄", [0, 1]),
        ("雖然較貴，猶是好食", [0, 1]),
        ("雖然較貴，毋過好食", [0, 1]),
        ("風景真媠，內容嘛好", [0, 0]),
    ],
)
def test_a_sentence_turns_once_after_a_concession(text, turns):
    clauses, _ = read_clauses([text])
    assert list(_places(list(find_remarks(clauses, {})))) == [(0, turn) for turn in turns]


class Scripted:
    """A classifier that knows the chance that each text is positive."""

    labels = ("negative", "positive")

    def __init__(self, chances):
        self.chances = chances

    def probabilities(self, texts):
        return np.array([[1 - self.chances[text], self.chances[text]] for text in texts])


@pytest.mark.parametrize(("whole", "expected"), [(0.99, "negative"), (0.01, "positive")])
def test_a_doubtful_concession_opposes_its_review(whole, expected):
    text = "故事按呢，毋過我看煞矣"
    classifier = Scripted({"故事按呢": 0.5, "毋過我看煞矣": 0.5, text: whole})
    assert [one.label for one in aspects([text], ["story"], classifier=classifier).mentions] == [
        expected
    ]


def test_the_texts_add_words_that_are_used_alike_and_drop_lookalikes():
    uses = ["冷氣 故障 漏水"] * 5 + ["電風 故障 漏水"] * 3 + ["湯 冷掉 歹啉"] * 5 + ["麵 好食"] * 20
    clauses = [Clause(0, use, use.split(), []) for use in uses]
    given = clauses, {"冷氣": {"冷氣", "冷掉"}}, {"冷氣"}, {"故障", "漏水"}
    assert feedback(*given, narrow=()) == {"冷氣": "冷氣", "電風": "冷氣"}
    assert feedback(*given, narrow={"冷氣"}) == {"冷氣": "冷氣"}


def test_an_unlisted_name_takes_its_synonym_from_a_list_but_never_a_topics_name():
    assert topics_of("甜點很好吃", ["dessert"]) == ["dessert"]
    assert topics_of("食物很棒", ["素食"]) == []


@pytest.mark.slow
def test_names_are_widened_without_the_lists():
    _, texts, gold, names = next(tasks([]))
    assert scores(labels_without_lists(texts, names), gold, list(names))[0] > 0.5
