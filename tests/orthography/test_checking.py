from functools import partial
from itertools import product

import pytest

import poj
from poj.orthography import ROMANISATIONS, Syllable, legal_syllables, spell, tables

check = partial(poj.check, only="syllables")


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
        ("thiⁿⁿ", "impossible-syllable", "thiⁿ"),
        ("tiāniánn", "missing-hyphen", "tiān-iánn"),
    ],
)
def test_problem_has_its_place_and_a_suggestion(text, kind, suggestion):
    assert check(f"lí hó\nguá {text}.") == [poj.Problem(2, 5, text, kind, suggestion)]


@pytest.mark.parametrize("system", [*ROMANISATIONS, "zhuyin"])
def test_legal_syllables_are_no_problem(system):
    assert check(" ".join(spell(syllable, system) for syllable in legal_syllables())) == []


@pytest.mark.parametrize(
    ("text", "column", "faulty", "suggestion"),
    [
        ("chhin-chhiūn", 7, "chhiūn", "chhiūⁿ"),
        ("pháin", 1, "pháin", "pháiⁿ"),
        ("góa pháin-sè", 5, "pháin", "pháiⁿ"),
        ("guá pháin-sè", 5, "pháin", "pháinn"),
        ("hau7-sen", 6, "sen", "seⁿ"),
        ("chin phain2", 6, "phain2", "phainn2"),
        ("goa2 kati7", 6, "kati7", "ka-ti7"),
    ],
)
def test_only_the_faulty_syllable_is_named(text, column, faulty, suggestion):
    found = [(one.column, one.text, one.suggestion) for one in check(text)]
    assert found == [(column, faulty, suggestion)]


@pytest.mark.parametrize(
    "text",
    [
        "naïve crème élan piñata déjà pâté olé menú bébé cliché jabón limón touché séance",
        "Běijīng xièxie zhōngguó Tōkyō shōgun sumō rāmen Māori",
        "khaki Khmer Tsinghua tsunami Tshwane",
        "html5 base64 sha1 top10 iphone6 page2 test1 lin51",
        "line-á game-á tī-google",
        "提早tī7點結束，身koan51米",
        "gua2 beh4 ciah8 png7",
    ],
)
def test_foreign_words_numbers_and_tlpa_are_left_alone(text):
    assert check(text) == []


def test_no_suggestion_repeats_the_text():
    pairs = product(tables.INITIALS, tables.FINALS, (2, 8))
    text = " ".join(spell(Syllable(*one), system) for one in pairs for system in ROMANISATIONS)
    assert [one for one in check(text) if one.text == one.suggestion] == []


def test_foreign_words_and_accepted_poj_marks_are_no_problem():
    assert check("café résumé José Obama mp3 A4 Python3 T-shirt 電影 kóa koá chúi chuí") == []
