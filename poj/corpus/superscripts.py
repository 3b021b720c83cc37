"""What raised letters mean in a formatted document."""

import re

_LETTER = r"(?:[^\W\d]|[\u0300-\u036f])"
# With perhaps a final h and a tone's digit, which typists raise along with it.
_NASAL = rf"(?<!{_LETTER})[nN]{{1,2}}(?=[hH]?(?!{_LETTER}))"


def raised(text: str) -> str:
    """Pe̍h-ōe-jī's ⁿ is often typed as a raised n, which as a letter would change the syllable."""
    return re.sub(_NASAL, "ⁿ", text)
