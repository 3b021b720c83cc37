import pytest

import poj
from poj.orthography import SYSTEMS, legal_syllables, spell


@pytest.mark.parametrize(
    ("text", "kind", "suggestion"),
    [
        ("kîu", "misplaced-mark", "kiû"),
        ("kúa", "misplaced-mark", "kuá"),
        ("thôan", "misplaced-mark", "thoân"),
        ("Eńg", "misplaced-mark", "Éng"),
        ("tsiàh", "impossible-tone", "tsia̍h"),
        ("chia8", "impossible-tone", "chiah8"),
        ("miaN5", "impossible-syllable", "mia5"),
        ("tsiahh", "impossible-syllable", "tsiah"),
        ("khuànx", "impossible-syllable", "khuàn"),
        ("tiāniánn", "missing-hyphen", "tiān-iánn"),
    ],
)
def test_problem_has_its_place_and_a_suggestion(text, kind, suggestion):
    assert poj.check(f"lí hó\nguá {text}.") == [poj.Problem(2, 5, text, kind, suggestion)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_legal_syllables_are_no_problem(system):
    assert poj.check(" ".join(spell(syllable, system) for syllable in legal_syllables())) == []


def test_foreign_words_and_accepted_poj_marks_are_no_problem():
    assert poj.check("café résumé José Obama mp3 A4 Python3 T-shirt 電影 kóa koá chúi chuí") == []
