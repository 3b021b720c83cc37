"""Ask the lexicon whether the rules' guess at an impossible syllable is safe to write."""

from __future__ import annotations

from poj.orthography.problems import Finding
from poj.orthography.scan import scan
from poj.orthography.syllable import parse_letters, separate_tones
from poj.reader import codes, load_stages

_REACH = 60  # characters on each side, which hold any word
_LEAST_USES, _LEAST_SHARE = 10, 0.9


def makes_known_word(finding: Finding, line: str) -> bool:
    """A lone syllable must keep its letters, and have a tone that they nearly always have."""
    before, (meant,) = line[max(finding.column - _REACH, 0) : finding.column], finding.suggestions
    mended = before + meant + line[finding.end : finding.end + _REACH]
    parts = next((word.parts for word in scan(mended) if word.parts[-1].end > len(before)), [])
    syllables = [part.syllable for part in parts if part.syllable]
    if not syllables or len(syllables) < len(parts):
        return False
    if len(parts) == 1 and parse_letters(separate_tones(finding.text)[0]) != (*syllables[0][:2], 0):
        return False
    stages = load_stages()
    word = stages.inventory.encode(syllables)
    uses, in_any_tone = map(stages.lexicon.count, (word, codes.without_tones(word)))
    return uses >= max(_LEAST_USES, _LEAST_SHARE * in_any_tone)
