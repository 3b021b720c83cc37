import numpy as np
import pytest
from playwright.sync_api import expect

from poj import InputError
from poj.inspect import paired_maps
from poj.vectors import Vectors


@pytest.fixture
def pair(vectors):
    turned = Vectors(vectors.words, -vectors.matrix[:, ::-1], vectors.counts)
    return paired_maps("飯", {"<b>old": vectors, "new": turned}, neighbors=4, method="pca")


def test_a_word_used_alike_has_one_place_in_both(pair):
    old, new = ([(point.x, point.y) for point in one.points] for one in pair.maps.values())
    assert np.allclose(old, new, atol=1e-3)


@pytest.mark.slow
def test_the_page_shows_both_maps(pair, page, tmp_path):
    pair.save(tmp_path / "maps.html")
    page.goto((tmp_path / "maps.html").as_uri())
    for index, name in enumerate(pair.maps):
        frame = page.frame_locator("iframe").nth(index)
        expect(frame.locator("h1")).to_contain_text(f"{name}: Around pn̄g")
        expect(frame.locator(".label:visible")).to_have_count(5)


def test_an_unknown_method_is_refused(vectors):
    with pytest.raises(InputError, match="tsne or pca"):
        paired_maps("飯", {"old": vectors, "new": vectors}, method="umap")
