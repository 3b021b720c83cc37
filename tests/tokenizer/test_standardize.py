"""What `standardize` does beyond folk spelling: variants, names, punctuation and markup."""

import pytest

import poj


@pytest.mark.parametrize(
    "text",
    [
        "我坐板南線去學校。",  # not 枋南線
        "伊予人斬頭。",  # not 鏨頭
        "杜甫是唐朝的詩人，伊誠𠢕。",
        "阮欲坐磁浮列車去韶關。",
        "山頂閣有土石流矣。",
        "伊講--這馬欲走矣",  # With no letters near, this may be a dash.
        "阮欲去葛\U000e0100城",
    ],
)
def test_a_name_or_a_word_of_its_own_keeps_its_characters(text):
    assert poj.standardize(text) == text


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("阮老父的目珠真大蕊", "阮老爸的目睭真大蕊"),
        ("阮欲去台東縣看台灣隊", "阮欲去臺東縣看臺灣隊"),
        ("阮姓刘，伊号做张国荣", "阮姓劉，伊號做張國榮"),
        ("伊是陈水扁的后生", "伊是陳水扁的後生"),
        ("伊kā厝買--落-來矣", "伊共厝買落來矣"),
    ],
)
def test_variants_take_the_ministry_s_characters(text, standard):
    assert poj.standardize(text) == standard


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("我欲買iPhone,你咧?", "我欲買iPhone，你咧？"),
        ("你敢有LINE?", "你敢有LINE？"),
        ("這馬是3:30,緊來!", "這馬是3:30，緊來！"),
        ("Guá ài lim coffee. Lí leh?", "我愛啉 coffee。你咧？"),
        ("**Tsù-ì**: m̄-thang!", "**注意**：毋通！"),
        ("阮真歡喜;) 你咧;伊咧?", "阮真歡喜;) 你咧；伊咧？"),
        ("伊是 Mr. 王", "伊是 Mr. 王"),
        ("1. 代先洗米, 2. 閣來煮", "1. 代先洗米，2. 閣來煮"),
        ("伊講...我毋知...?", "伊講……我毋知……？"),
        ("I kóng 'hó', guá mā kóng 'hó'.", "伊講「好」，我嘛講「好」。"),
        ("The word that they use is 厝, not house.", "The word that they use is 厝, not house."),
    ],
)
def test_punctuation_is_full_width_in_a_line_of_characters(text, standard):
    assert poj.standardize(text) == standard


@pytest.mark.parametrize(
    "markup", ["![圖](a.png)", "a.b@台灣.tw", "&amp;", "`ls a, 台灣`", '<a title="lí 台灣">']
)
def test_markup_stays_in_any_script(markup):
    assert poj.standardize(f"阮欲轉去台灣{markup}好無?") == f"阮欲轉去臺灣{markup}好無？"
    assert poj.standardize(f"Guá beh khì {markup} hó bô?") == f"我欲去 {markup} 好無？"


def test_a_title_in_angle_brackets_is_no_tag():
    assert poj.standardize("Guá ài <Tâi-uân ê kua>") == "我愛 <臺灣的歌>"


def test_each_line_is_judged_for_its_own_language():
    text = "我們今天要去台北吃飯。\n阮欲去台北吃飯。"
    assert poj.standardize(text) == "我們今天要去台北吃飯。\n阮欲去臺北食飯。"


def test_a_line_in_mixed_scripts_does_not_change_the_others():
    lines = ["阮的腳真疼, 麥擱 kiânn--ah.", "伊講--這馬欲走矣", "Lí tsia̍h-pá--buē?"]
    assert poj.standardize("\n".join(lines)).split("\n") == list(map(poj.standardize, lines))


def test_a_name_has_one_spelling_through_a_text():
    first, second = poj.standardize("I kiò Tân Gî-kun.\nGuá ài Gî-kun.").split("\n")
    assert first[-3:] == second[-3:]


def test_a_word_may_be_broken_across_lines():
    assert poj.standardize("Guá beh khì ha̍k-\nhāu.") == "我欲去學\n校。"
