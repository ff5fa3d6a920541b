"""Whether a page's text layer says what the page shows."""

import numpy as np
import pypdfium2.raw as pdfium

from gridlift.reading import native
from gridlift.reading.characters import UNKNOWN, Codes, codes_of

MAX_UNKNOWN = 0.3
MIN_COMMON = 0.5
SAMPLES = 24
# These make up three quarters of any text or table in a Latin script.
_COMMON = codes_of("etaoinsrlETAOINSRL0123456789.,")


def is_garbage(text_page: pdfium.FPDF_TEXTPAGE, codes: Codes) -> bool:
    """A font with no map to Unicode gives its own codes: often ASCII after all, and otherwise noise."""
    if np.count_nonzero(codes == UNKNOWN) > MAX_UNKNOWN * len(codes):
        return True
    count = pdfium.FPDFText_CountChars(text_page)
    samples = range(0, count, count // SAMPLES + 1)
    unmapped = native.integers(pdfium.FPDFText_HasUnicodeMapError, native.pointer(text_page), samples)
    return bool(2 * np.count_nonzero(unmapped) > len(samples) and np.isin(codes, _COMMON).mean() < MIN_COMMON)
