from collections import Counter

import poj


def test_clusters_follow_topics_and_not_scripts(reviews):
    chosen = [one for one in reviews if one.domain in ("film", "restaurant")]
    texts = [one.han if place % 2 else one.tailo for place, one in enumerate(chosen)]
    index = poj.Index([*texts, ""])
    groups = index.clusters(6)
    assert groups == index.clusters(6)
    assert sorted(member for one in groups for member in one.members) == list(range(len(texts)))
    domains = [Counter(chosen[member].domain for member in one.members) for one in groups]
    assert sum(max(one.values()) for one in domains) > 0.85 * len(texts)
    assert [one.size for one in groups] == sorted(
        (len(one.members) for one in groups), reverse=True
    )


def test_a_group_is_named_by_its_own_words():
    rain = ["今仔日落雨", "Bîn-á-tsài ē lo̍h-hōo", "外口咧落雨"]
    films = ["這齣電影真好看", "Guá ài khuànn tiān-iánn"]
    groups = poj.Index(rain + films).clusters(2)
    assert [sorted(one.members) for one in groups] == [[0, 1, 2], [3, 4]]
    assert [one.name.split()[0] for one in groups] == ["落雨", "電影"]


def test_equal_texts_make_one_group():
    assert [one.size for one in poj.Index(["多謝"] * 5).clusters(3)] == [5]
