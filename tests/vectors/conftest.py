import random

import numpy as np
import pytest

from poj.vectors import Vectors

TOPICS = {
    "food": ("tsia̍h tsú tsian kiâm", "pn̄g mī bah hî tshài muê"),
    "travel": ("tsē sái tán kín", "tshia tsûn hué-tshia hui-ki kong-tshia thih-bé"),
}


@pytest.fixture(scope="session")
def topics():
    return {name: things.split() for name, (_, things) in TOPICS.items()}


@pytest.fixture(scope="session")
def lines():
    """Things of one topic share their verbs, and never meet one another."""
    choose = random.Random(0).choice
    return [
        f"{choose(['guá', 'lí', 'i'])} beh {choose(verbs.split())} {choose(things.split())}"
        for verbs, things in [*TOPICS.values()] * 300
    ]


@pytest.fixture
def vectors():
    rows = {
        "tiān-iánn": [1, 0, 0, 0],
        "hì": [0.9, 0.1, 0, 0],
        "tiān-sī": [0.8, 0, 0.3, 0],
        "pn̄g": [0, 1, 0, 0],
        "tsia̍h-pn̄g": [0, 0.9, 0.1, 0],
        "sī": [0, 0, 1, 0],
        "si": [0, 0, 0, 2],
        "kong": [0, 0.1, 0, 1],
    }
    return Vectors(rows, np.array([*rows.values()]), [80, 70, 60, 50, 40, 3000, 20, 10])
