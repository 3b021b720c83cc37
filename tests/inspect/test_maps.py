import math
import warnings
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg

import poj
from poj.errors import InputError, UnknownWordError
from poj.inspect import fonts, word_map
from poj.inspect.figures import draw_picture, place_labels

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_words_lie_nearest_their_own_topic(vectors, topics, method):
    drawn = word_map(
        ["電影", "chiah8", "lo̍h-hō͘", "tian7-iann2"], vectors, neighbors=5, method=method
    )
    assert drawn.chosen == [topic[0] for topic in topics]
    group_of = {word: topic[0] for topic in topics for word in topic}
    assert {point.word: point.group for point in drawn.points} == group_of
    for point in drawn.points:
        nearest = sorted(drawn.points, key=lambda other: math.dist(point[2:4], other[2:4]))[1]
        assert nearest.group == point.group


def test_without_words_it_shows_the_commonest(vectors):
    points = word_map(vectors=vectors, top=2).points
    assert [point[:2] for point in points] == [("hong-thai", "風颱"), ("ji̍t-thâu", "日頭")]


def test_a_seed_repeats(vectors):
    assert (
        word_map(vectors=vectors, seed=3).to_html() == word_map(vectors=vectors, seed=3).to_html()
    )


@pytest.mark.parametrize("matrix", [[[1]], [[1], [-1]], [[1, 2]] * 6, [[0, 0], *[[1, 2]] * 5]])
def test_tiny_and_flat_models_get_places(matrix):
    tiny = poj.Vectors([f"w{row}" for row in range(len(matrix))], matrix)
    assert all(0 <= point.x <= 1 and 0 <= point.y <= 1 for point in word_map((), tiny).points)


def test_bad_requests_say_why(vectors, tmp_path):
    with pytest.raises(UnknownWordError):
        word_map("qqq", vectors)
    with pytest.raises(InputError, match="2,000"):
        word_map(["hì"] * 500, vectors)
    with pytest.raises(InputError, match="no method"):
        word_map("hì", vectors, method="umap")
    with pytest.raises(InputError, match=r"\.png"):
        word_map("hì", vectors, method="pca").save(tmp_path / "map.docx")


@given(st.lists(st.tuples(*[st.integers(0, 60)] * 2, st.integers(3, 50)), min_size=1, max_size=25))
def test_placed_labels_never_overlap(rows):
    table = np.array(rows, float)
    halves = np.column_stack([table[:, 2], np.full(len(rows), 7)])
    centres = place_labels(table[:, :2], halves)
    for a, b in combinations(range(len(rows)), 2):
        assert (abs(centres[a] - centres[b]) >= halves[a] + halves[b]).any()


def test_drawn_labels_do_not_overlap(vectors):
    figure = draw_picture(word_map(vectors=vectors, method="pca").marks(), "Title", "Caption")
    ruler = RendererAgg(1, 1, figure.dpi)
    boxes = [text.get_window_extent(ruler) for text in figure.axes[0].texts]
    assert len(boxes) == 20
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_the_eighth_tone_of_i_stands_above_the_letters():
    def highest_ink(word):
        figure = draw_picture(word_map(vectors=poj.Vectors([word], [[1]])).marks(), "", "")
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        return (np.asarray(canvas.buffer_rgba())[..., 0] < 200).any(axis=1).argmax()

    assert highest_ink("xi̍x") < highest_ink("xix") - 10


def test_every_chosen_word_has_its_own_colour(vectors):
    marks = word_map(vectors.words, vectors, neighbors=0, method="pca").marks()
    channels = [bytes.fromhex(mark["colour"][1:]) for mark in marks]
    assert min(math.dist(*pair) for pair in combinations(channels, 2)) > 25


def test_labels_do_not_each_get_a_canvas(vectors, monkeypatch, tmp_path):
    made, make = [], RendererAgg.__init__
    monkeypatch.setattr(RendererAgg, "__init__", lambda *given: made.append(make(*given)))
    word_map(vectors=vectors, method="pca").save(tmp_path / "map.png")
    assert 0 < len(made) < len(vectors) / 3


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml")])
def test_pictures_lack_no_glyph(name, start, tmp_path):
    odd = poj.Vectors(["lo̍h-hō͘", "tiān-iáⁿ", "in", "tsia̍h", r"$\x$"], np.eye(5))
    with warnings.catch_warnings():
        warnings.filterwarnings("error", message=".*Glyph")
        word_map(vectors=odd, method="pca").save(tmp_path / name)
    content = (tmp_path / name).read_bytes()
    assert content.startswith(start)
    assert b"<text" not in content
    assert b"LastResort" not in content


def test_without_a_han_font_it_leaves_han_out_and_says_so(vectors, monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(fonts, "_installed_families", list)
    figure = draw_picture(word_map("落雨", vectors, neighbors=0).marks(), "", "")
    assert figure.axes[0].texts[0].get_text() == "lo̍h-hōo"
    assert "fonts-noto-cjk" in caplog.text
    with pytest.raises(InputError, match="No installed font can draw 雨"):
        word_map(vectors=poj.Vectors(["雨"], [[1]])).save(tmp_path / "a.png")
    assert list(tmp_path.iterdir()) == []


def test_command_draws_the_users_model(run_poj, vectors, tmp_path):
    vectors.save(tmp_path / "model")
    result = run_poj("map", "電影", "--model", "model", "--neighbors", 3)
    assert "Drew 4 words" in result.stderr
    assert "Around tiān-iánn" in (tmp_path / "map.html").read_text(encoding="utf-8")
