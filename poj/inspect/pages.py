"""Build pages that hold their own style and scripts, and that may load nothing else."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from poj._utils.storage import StrPath, replacing
from poj.orthography.legibility import EIGHTH_TONE_STYLE, FONTS, legible_html

if TYPE_CHECKING:
    from jinja2 import Environment

_WEB = Path(__file__).parent / "web"
PAGE_FORMATS = (".html", ".htm")
MAP_SCRIPTS = ("words.js", "gestures.js", "map.js")


@cache
def _templates() -> Environment:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    made = Environment(loader=FileSystemLoader(_WEB), autoescape=True, undefined=StrictUndefined)
    made.filters["legible"] = _legible
    made.globals.update(fonts=FONTS, eighth_tone_style=EIGHTH_TONE_STYLE)
    return made


def _legible(text: object) -> Any:
    """Mark each i of the eighth tone for the style sheet, as `legible` does in the scripts."""
    from markupsafe import Markup

    return Markup(legible_html(str(text)))


def render_page(template: str, scripts: Sequence[str] = (), **values: Any) -> str:
    """Fill a template, escaping every value. The browser will run no script but `scripts`."""
    script = "\n".join((_WEB / name).read_text(encoding="utf-8") for name in scripts)
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return _templates().get_template(template).render(script=script, digest=digest, **values)


def write_page(path: StrPath, page: str) -> None:
    with replacing(path) as staged:
        staged.write_text(page, encoding="utf-8", errors="replace")
