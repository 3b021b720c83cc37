"""The script that chooses how the test of language turns log-odds into verdicts."""

import pytest

from poj.reader import load_stages
from poj.reader.language import CALIBRATION
from scripts.reader.calibration import Scorer, descend


def test_descent_moves_only_the_settings_that_gain():
    def loss(settings):
        second_look = settings.doubt >= 4 and settings.ratio_weight == 0.3
        return abs(settings.hokkien_priors[1] + 1.4) - second_look - 1e-6 * settings.clear

    found = descend(loss, (3, 9))
    assert (found.hokkien_priors, found.hakka_priors) == ((0, -1.5), (0, 0))
    assert (found.doubt, found.ratio_weight, found.clear) == (4, 0.3, 0)


def test_each_kind_of_text_weighs_the_same_whatever_its_size():
    hokkien = "阮今仔日欲去看電影，毋過無閒。"
    validation = {("right", "hokkien"): [hokkien] * 9, ("wrong", "mandarin"): [hokkien]}
    scorer = Scorer(validation, load_stages())
    assert scorer.accuracies(CALIBRATION).tolist() == [1, 0]
    assert scorer.brier_score(CALIBRATION) == pytest.approx(1, abs=0.01)
