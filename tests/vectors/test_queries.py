import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from poj import InputError, Tokenizer, UnknownWordError
from poj.corpus.lines import File
from poj.corpus.word_lists import SYNONYM_NAMES, has_column
from poj.vectors import Vectors, evaluate_synonyms, read_synonyms


@pytest.mark.parametrize(
    "spelling",
    ["tiān-iánn", "tiān-iáⁿ", "Tian7-iaN2", "tian-iann", "tiāniánn", "電影", "tiān iánn"],
)
def test_any_spelling_finds_the_same_neighbours(vectors, spelling):
    assert spelling in vectors
    first, second = vectors.neighbors(spelling, k=2)
    assert first == ("hì", pytest.approx(0.9 / np.hypot(0.9, 0.1)), "戲", 70)
    assert second.word == "tiān-sī"


@pytest.mark.parametrize("query", ["si", "Si", " si "])
def test_a_stored_token_is_taken_as_written(vectors, query):
    assert vectors.neighbors(query, k=1)[0].word == "kong"


def test_han_that_the_tokenizer_cuts_still_finds_its_word():
    assert len(Tokenizer().tokenize("真好")) == 2
    assert Vectors(["tsin-hó"], [[1]]).find("真好").word == "tsin-hó"


def test_an_unseen_word_is_composed_and_says_so(vectors, caplog):
    assert "tiān-hì" not in vectors
    assert vectors.find("tiān-hì").composed
    assert {one.word for one in vectors.neighbors("tiān-hì", 3)} == {"hì", "tiān-iánn", "tiān-sī"}
    assert "composed" in caplog.text


def test_other_tones_are_suggested_first():
    vectors = Vectors(["kau-su", "kàu-sū", "káu", "sú", "kau-sun"], np.eye(5))
    with pytest.raises(UnknownWordError, match="Did you mean kau-su, kàu-sū") as caught:
        vectors.neighbors("káu-sú")
    assert caught.value.suggestions[:3] == ("kau-su", "kàu-sū", "kau-sun")


@pytest.mark.parametrize("query", ["", "!!", "zzzz", "hì-zzzz", "a" * 10**6])
def test_unknown_words_raise(vectors, query):
    with pytest.raises(LookupError):
        vectors.neighbors(query)


def test_lookup_marks_what_has_no_vector(vectors):
    matrix, found = vectors.lookup(["pn̄g", "tiān-hì", "zzzz"])
    assert found.tolist() == matrix.any(axis=1).tolist() == [True, True, False]
    assert matrix[0].tolist() == [0, 1, 0, 0]


def test_similarity_analogy_and_odd_one_out(vectors):
    assert vectors.similarity("電影", "tian7-iann2") == pytest.approx(1)
    assert vectors.similarity("電影", "飯") == 0
    assert vectors.odd_one_out(["電影", "飯", "戲"]) == "pn̄g"
    family = Vectors(
        ["pē", "bú", "hiann", "tsí", "káu"], [[1, 1], [1, -1], [-1, 1], [-1, -1], [1, 0]]
    )
    assert family.analogy("pē", "bú", "hiann", k=1)[0].word == "tsí"


def test_sentence_vectors_discount_common_words_and_warn_of_zeros(vectors, caplog):
    mixed, empty = vectors.embed(["sī pn̄g", "zzzz"])
    assert np.linalg.norm(mixed) == pytest.approx(1)
    assert mixed[1] > 10 * mixed[2] > 0
    assert not empty.any()
    assert "1 of 2 texts" in caplog.text


@pytest.mark.parametrize(
    ("words", "matrix"),
    [([], []), (["a"], [[1], [2]]), (["a", "a"], [[1], [2]]), (["a"], [[np.nan]])],
)
def test_malformed_vectors_are_refused(words, matrix):
    with pytest.raises(InputError):
        Vectors(words, matrix)


@given(st.integers(0, 1000), st.integers(1, 40))
@pytest.mark.slow
def test_neighbours_agree_with_gensim(seed, k):
    matrix = np.random.default_rng(seed).normal(size=(30, 5))
    vectors = Vectors([f"w{row}" for row in range(30)], matrix)
    expected = vectors.to_gensim().most_similar("w0", topn=k)[:29]
    assert [one.word for one in vectors.neighbors("w0", k)] == [word for word, _ in expected]


@given(st.integers(0, 1000), st.integers(1, 30), st.sampled_from([2, 7, 64]), st.floats(0, 50))
def test_later_queries_give_just_what_the_first_does(seed, k, dimensions, crowding):
    random = np.random.default_rng(seed)
    matrix = random.normal(size=(300, dimensions)) + crowding
    matrix[0] = 0
    vectors = Vectors([f"w{row}" for row in range(300)], matrix)
    first, second = (vectors.nearest(matrix[seed % 9], k) for _ in range(2))
    assert [one.score for one in second] == pytest.approx([one.score for one in first], abs=1e-6)


@pytest.mark.slow
def test_the_layer_matches_the_encoder_and_masks_padding(vectors):
    ids = vectors.encoder(["飯 zzzz", "hi3"])
    assert ids.tolist() == [[5, 1], [3, 0]]
    layer = vectors.embedding_layer()
    assert np.array(layer(ids))[0, 0].tolist() == [0, 1, 0, 0]
    assert np.array(layer.compute_mask(ids)).tolist() == [[True, True], [True, False]]
    assert not layer.trainable_weights
    assert vectors.embedding_layer(trainable=True).trainable_weights


def test_synonym_scores(vectors):
    synonyms = {"電影": ["戲"], "飯": ["食飯"], "zzzz": ["hì"], "sī": ["pn̄g"]}
    assert evaluate_synonyms(vectors, synonyms, k=1) == (4, 3, 0, 2 / 4, 3, 1 / 3)


@pytest.mark.parametrize(
    "text",
    [
        "word,synonyms\n電影,戲 影片\n",
        "\ufeff電影\t戲\t影片\r\n\r\n",
        '電影;"戲、影片"',
        "電影 戲 影片",
        "My list\n\nnote;synonyms;word\nseen;戲, 影片;電影\n",
    ],
)
def test_synonym_files_as_people_write_them(tmp_path, text):
    (tmp_path / "mine.csv").write_bytes(text.encode())
    assert read_synonyms(tmp_path / "mine.csv") == {"電影": ["戲", "影片"]}


@pytest.mark.parametrize("header", [[], [["word", "synonyms"]]])
def test_synonyms_in_a_workbook(tmp_path, header):
    from openpyxl import Workbook

    book = Workbook()
    for row in [*header, ["電影", "戲 影片"]]:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    assert read_synonyms(tmp_path / "mine.xlsx") == {"電影": ["戲", "影片"]}


def test_composed_words_count_only_when_asked(vectors):
    assert evaluate_synonyms(vectors, {"tiān-hì": ["hì"]}).hit_rate == 1
    assert evaluate_synonyms(vectors, {"tiān-hì": ["hì"]}, compose=False).hit_rate == 0


@pytest.mark.parametrize("stored", ["hué-tshia", "hé-tshia"])
def test_characters_find_a_word_in_either_accent(stored):
    assert Vectors([stored], [[1]]).find("火車").word == stored


@pytest.mark.parametrize(
    ("first", "expected"),
    [("word,Synonyms", True), ("詞\t近義詞", True), ("text,label", False), ("", False)],
)
def test_a_header_tells_synonyms_from_labelled_texts(tmp_path, first, expected):
    (tmp_path / "mine.csv").write_text(first, encoding="utf-8")
    assert has_column(File(tmp_path / "mine.csv"), SYNONYM_NAMES) is expected
