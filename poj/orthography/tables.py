"""The sounds of Hokkien and how each alphabet spells them. Keys are Tâi-lô."""

INITIALS = (
    "", "p", "ph", "b", "m", "t", "th", "l", "n", "k", "kh", "g", "ng", "ts", "tsh", "j", "s", "h",
)  # fmt: skip
NASAL_INITIALS = ("m", "n", "ng")
POJ_INITIALS = {"ts": "ch", "tsh": "chh"}

# Each vowel with the endings it takes; "-" is none. Regional and marginal finals are included.
_ENDINGS = {
    "a": "- nn m n ng p t k h nnh",
    "e": "- nn h nnh",
    "i": "- nn m n ng p t k h nnh",
    "o": "- nn m ng p k h nnh",
    "oo": "- h",
    "u": "- n t h",
    "ai": "- nn h nnh",
    "au": "- nn h nnh",
    "ia": "- nn m n ng p t k h nnh",
    "io": "- nn ng k h",
    "iu": "- nn t h nnh",
    "ua": "- nn n ng t k h nnh",
    "ue": "- nn h nnh",
    "ui": "- nn h nnh",
    "iau": "- nn h nnh",
    "uai": "- nn h nnh",
    "": "m ng mh ngh",
    "ir": "- m n ng p t k h",
    "iri": "nn",
    "er": "- m h",
    "ere": "- h",
    "or": "- h",
    "ior": "- h",
    "ee": "- h",
    "ioo": "- h",
    "ie": "-",
    "oi": "- h",
}
FINALS = {
    vowel + ending.strip("-"): (vowel, ending.strip("-"))
    for vowel, endings in _ENDINGS.items()
    for ending in endings.split()
}

DOT_ABOVE_RIGHT = "\u0358"
DOTS_BELOW = "\u0324"

# `er` keeps its Tâi-lô letters: some write it `or` in POJ with digits, but that is another final.
POJ_NUMBER_VOWELS = {"ua": "oa", "ue": "oe", "uai": "oai", "ir": "ur", "iri": "uri", "ere": "ore"}
POJ_VOWELS = POJ_NUMBER_VOWELS | {
    "oo": f"o{DOT_ABOVE_RIGHT}",
    "ioo": f"io{DOT_ABOVE_RIGHT}",
    "ee": f"e{DOT_ABOVE_RIGHT}",
    "ir": f"u{DOTS_BELOW}",
    "iri": f"u{DOTS_BELOW}i",
    "er": f"o{DOTS_BELOW}",
    "ere": f"o{DOTS_BELOW}e",
}
POJ_FINALS = {"ing": "eng", "ik": "ek"}
POJ_ENDINGS = {"nn": "ⁿ", "nnh": "ⁿh"}
# The POJ finals that carry the mark on their first letter, where Tâi-lô has it on the second.
POJ_MARK_FIRST = frozenset({"oa", "oaⁿ", "oe", "oeⁿ", "ui", "uiⁿ", "uih"})

# Spellings that are read but never written.
LEGACY_VOWELS = {"oo": "ou", "ioo": "iou"}
LEGACY_ENDINGS = {"nnh": "hnn"}

TONE_MARKS = {2: "\u0301", 3: "\u0300", 5: "\u0302", 6: "\u030c", 7: "\u0304", 8: "\u030d"}
TAILO_MARKS = TONE_MARKS | {9: "\u030b"}
POJ_MARKS = TONE_MARKS | {9: "\u0306"}
TONE_OF_MARK = {mark: tone for marks in (TAILO_MARKS, POJ_MARKS) for tone, mark in marks.items()}
STOPS = ("p", "t", "k", "h")
CHECKED_TONES = (4, 8, 9)
OPEN_TONES = (1, 2, 3, 5, 6, 7, 9)

HYPHENS = "-\u2010\u2011"
DASHES = "－﹣–−—─"  # Inside a known word, one of these was meant as a hyphen.
SUPERSCRIPT_DIGITS = "¹²³⁴⁵⁶⁷⁸⁹"
LEGACY_DOTS = ".·•‧˙∙"
INVISIBLES = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
# What a romanised word may hold between its hyphens, as a class for regular expressions.
IN_WORD = "0-9A-Za-z\xc0-\u024f\u0300-\u036f\u1e00-\u1effⁿᴺ０-９Ａ-Ｚａ-ｚ"
IN_WORD += SUPERSCRIPT_DIGITS + INVISIBLES
# Full-width letters and digits become plain ones. NFKC would do it, but it also turns ⁿ into n.
PLAIN_FORMS: dict[int, str | None] = {
    **{code + 0xFEE0: chr(code) for code in range(128) if chr(code).isalnum()},
    **dict.fromkeys(map(ord, INVISIBLES)),
}
