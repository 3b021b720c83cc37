import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import poj
from poj.corpus import read_parts
from poj.errors import InputError
from poj.inspect import collocations, concordance, frequencies, frequency_distribution
from poj.inspect.concordances import find_hits
from poj.inspect.matching import Matcher

FILM = ["tiān-iánn", "Tiān-iáⁿ", "tian7-iaN2", "tian-iann", "tiāniánn", "電影", "tian7 iann2"]


@pytest.mark.parametrize("query", FILM)
def test_every_spelling_finds_every_spelling_as_written(query):
    hits = concordance(query, ["tsia̍h-pn̄g", *FILM])
    assert [(hit.line, hit.text) for hit in hits] == list(enumerate(FILM, 2))


def test_matches_whole_words_and_stops_at_punctuation_and_line_ends():
    texts = ["tiān-iánn-īnn", "ū tiān, iánn bô", "ū tiān", "iánn bô", "tiān-iánn ū tiān-iánn"]
    assert [hit.line for hit in concordance("電影", texts)] == [5, 5]
    inside = concordance("電影", texts, tokenizer=poj.Tokenizer(unit="syllable"))
    assert [hit.line for hit in inside] == [1, 5, 5]


def test_an_unmarked_word_is_taken_as_written():
    assert [hit.text for hit in concordance("si", ["Tse sī tsi̍t siú si."])] == ["si"]


def test_a_character_is_found_under_each_reading():
    texts = ["一行字", "行", "伊行真緊"]
    written = sum(one.text == "行" for text in texts for one in poj.Tokenizer().tokens(text))
    assert len(concordance("行", texts)) == written >= 2


PIECES = [*FILM[:3], "hó", "tsia̍h", "lâng", ",", "。", "\n", "🎬", "Netflix"]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join), max_size=6)


@given(TEXTS)
def test_hits_are_the_tokenizers_and_quote_the_source(texts):
    hits = concordance("tiān-iánn", texts, width=1000)
    assert len(hits) == sum(poj.tokenize(text).count("tiān-iánn") for text in texts)
    assert all(hit.left + hit.text + hit.right == texts[hit.line - 1] for hit in hits)


def test_streams_an_endless_source():
    hits = find_hits(
        Matcher("電影", poj.Tokenizer(unit="lemma")),
        read_parts(itertools.repeat("khuànn tiān-iánn")),
    )
    assert next(hits).line == 1


def test_prints_aligned_and_keeps_text_as_text():
    hits = concordance("電影", ["我真愛看電影", "tsia̍h-pá\tkhuànn tiān-iánn <b>\x1b[2J"])
    assert len({cell_len(line.partition("[")[0]) for line in str(hits).splitlines()}) == 1
    assert "\x1b" not in str(hits)
    assert "&lt;b&gt;" in hits._repr_html_()


@pytest.mark.parametrize("query", ["", "？！", "hó " * 100])
def test_refuses_what_is_no_word(query):
    with pytest.raises(InputError, match="Expected a word"):
        concordance(query, FILM)


@pytest.mark.slow
def test_command_names_files_and_lines(run_poj, tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a.txt").write_text("\n我真愛看電影，你咧？\n", encoding="cp950")
    (tmp_path / "texts/b.txt").write_text("Goa2 ai3 tian7-iaN2.\n", encoding="utf-8")
    result = run_poj("concordance", "tian-iann", "texts", "--json")
    hits = [json.loads(line) for line in result.stdout.splitlines()]
    found = [(hit["file"][-5:], hit["line"], hit["text"]) for hit in hits]
    assert found == [("a.txt", 2, "電影"), ("b.txt", 1, "tian7-iaN2")]
    paths = sorted((tmp_path / "texts").iterdir())
    assert [hit.line for hit in concordance("電影", iter(paths))] == [2, 1]
    missing = run_poj("concordance", "火車", "texts")
    assert (missing.returncode, missing.stdout) == (1, "")
    assert "not found" in missing.stderr


@pytest.mark.slow
def test_frequencies_join_spellings():
    assert frequencies([*FILM[:6], "hó, hó"]) == [("tiān-iánn", "電影", 6, 75), ("hó", "好", 2, 25)]
    assert frequency_distribution(["hó, ho2, lâng"]).hapaxes() == ["lâng"]
    with pytest.raises(InputError, match="no words"):
        frequencies(["…"])


def test_collocations_are_scored_by_hand_worked_pmi():
    texts = [
        "khuànn tiān-iánn",
        "khoaN3 tian7-iaN2",
        "看 電影",
        "lâng。tsia̍h",
        "hó",
        "hó",
        "hó",
        "hó",
    ]
    assert collocations(texts, measure="pmi", min_count=1) == [
        ("khuànn", "tiān-iánn", "看電影", 3, pytest.approx(2))
    ]
    assert collocations(texts, word="hó") == []
    assert len(collocations(texts, word="電影")) == 1


@given(TEXTS.filter(lambda texts: poj.tokenize(" ".join(texts))))
def test_collocations_count_only_true_neighbours(texts):
    lemmas = poj.Tokenizer(unit="lemma").tokens_all(text.replace("🎬", ",") for text in texts)
    pairs = [
        (one.norm, other.norm)
        for text, tokens in zip(texts, lemmas, strict=True)
        for one, other in itertools.pairwise(tokens)
        if "\n" not in text[one.end : other.start]
    ]
    for found in collocations([text.replace("🎬", ",") for text in texts], min_count=1):
        assert found.count == pairs.count(found[:2])


@pytest.mark.slow
def test_counting_commands(run_poj):
    text = "看電影\nkhuànn tiān-iánn\nkhoaN3 tian7-iaN2\ntiān-iáⁿ\n"
    table = run_poj("frequencies", "--unit", "syllable", "--top", 1, stdin=text).stdout
    assert table.split()[4:7] == ["tiān", "電", "4"]
    pairs = json.loads(run_poj("collocations", "--json", "--min-count", 2, stdin=text).stdout)
    assert [pair["second"] for pair in pairs] == ["tiān-iánn"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("measure", "theirs"), [("likelihood", "likelihood_ratio"), ("pmi", "pmi")]
)
def test_collocations_score_as_nltks_do(measure, theirs):
    from nltk import BigramAssocMeasures

    texts = [one.tailo for one in poj.load_reviews("train")[:200]]
    counts = poj.inspect.frequency_distribution(texts)
    for first, second, _, uses, score in poj.inspect.collocations(texts, top=200, measure=measure):
        marginals = uses, (counts[first], counts[second]), counts.N()
        assert score == pytest.approx(getattr(BigramAssocMeasures, theirs)(*marginals))


def test_printing_keeps_all_of_a_context_in_characters():
    assert str(concordance("電影", ["我昨昏佮阿母去看電影"])).startswith("我昨昏佮阿母去看 [電影]")
