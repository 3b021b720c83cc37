"""Reading the underlines from which tone sandhi is learned."""

import io
from zipfile import ZipFile

from scripts.speech.essays import Marked, paragraphs


def word_file(*lines):
    """Each line is a list of runs: a text and its properties."""
    body = "".join(
        "<p>" + "".join(f"<r><rPr>{style}</rPr><t>{text}</t></r>" for text, style in line) + "</p>"
        for line in lines
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with ZipFile(data := io.BytesIO(), "w") as archive:
        page = f'<document xmlns="{space}" xmlns:w="{space}"><body>{body}</body></document>'
        archive.writestr("word/document.xml", page)
    return data.getvalue()


def test_underlines_become_labels_and_unmarked_text_is_left_out():
    double, dotted = '<u w:val="double"/>', '<u w:val="dotted"/>'
    marked = [("伊", ""), ("走", double), ("矣", "<strike/>"), ("出去", dotted), ("。", "")]
    found = paragraphs(word_file([("作者的名。", "")], marked))
    assert list(found) == [Marked("伊走出去。", "sbnns")]
