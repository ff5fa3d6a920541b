"""What a model is asked, and what is made of its reply."""

import re

from gridlift.model.vlm_options import Markup
from gridlift.structure.vlm.html import sketch_of_html
from gridlift.structure.vlm.otsl import PLACE, sketch_of_otsl
from gridlift.structure.vlm.sketch import Sketch, UnusableReply

PROMPTS: dict[Markup, str] = {
    "otsl": "Convert table to OTSL.",  # word for word as granite-docling was trained
    "html": (
        "Transcribe this table as one HTML <table>. Put the header rows in <thead>. Use rowspan and colspan "
        "for merged cells, and keep empty cells. Text that wraps within a cell stays in that cell. "
        "Copy the text exactly. Reply with the HTML alone."
    ),
}


def sketch_of(reply: str) -> Sketch:
    """The reply may be in either markup, whichever was asked for."""
    answer = reply.rpartition("</think>")[2]
    if PLACE.search(answer):
        return sketch_of_otsl(answer)
    if re.search("<table", answer, re.IGNORECASE):
        return sketch_of_html(answer)
    if "<loc_" in answer:
        raise UnusableReply("gave no table, or its server hid the tags (llama-server needs --special)")
    raise UnusableReply("gave no table in HTML or OTSL")
