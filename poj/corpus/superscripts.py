"""What raised letters mean in a formatted document."""

import re

# With perhaps a final h and a tone's digit, which typists raise along with it.
_NASAL = r"(?<![^\W\d])[nN]{1,2}(?=[hH]?(?![^\W\d]))"


def raised(text: str) -> str:
    """Pe̍h-ōe-jī's ⁿ is often typed as a raised n, which as a letter would change the syllable."""
    return re.sub(_NASAL, "ⁿ", text)
