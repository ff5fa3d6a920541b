"""A font's name, and whether it is bold."""

import ctypes
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import pypdfium2.raw as pdfium

_BOLD_NAME = re.compile(r"bold|black|heavy|demi(?!light)|medi(?:ital)?$|^(?:cm|sf|ec)(?:ss|s)?b[x\d]|cmmib")
_BOLD_SUFFIX = re.compile(r"[-.,](?:BI?|S[Bb]|Hv|Bd\w*|Blk\w*)(?:\+\w+)?$|(?:Libertine|Biolinum)[TO][BZ]I?$")
_PLAIN_NAME = re.compile(r"regu|roman|light|book|ital|medium|^(?:cm|sf|ec)[a-z]+\d+$")
_FORCE_BOLD = 1 << 18
_BOLD_WEIGHTS = range(600, 1000)
_MAX_NAME_BYTES = 256

_TRUETYPE = (b"\0\1\0\0", b"true", b"OTTO")
_MAC_STYLE = 45  # the byte of the "head" table whose lowest bit means bold


class Font(NamedTuple):
    name: str  # in lower case, without its subset's prefix or any punctuation
    bold: bool


@dataclass(frozen=True, slots=True)
class _Descriptor:
    """Enough to know a font again on another page, where its handle may differ."""

    name: bytes
    weight: int
    flags: int
    program_size: int
    handle: pdfium.FPDF_FONT = field(compare=False)


def read_font(address: int) -> Font:
    font = ctypes.cast(address, pdfium.FPDF_FONT)
    name, size = ctypes.create_string_buffer(_MAX_NAME_BYTES), ctypes.c_size_t()
    pdfium.FPDFFont_GetBaseFontName(font, name, _MAX_NAME_BYTES)
    pdfium.FPDFFont_GetFontData(font, None, 0, size)
    weight, flags = pdfium.FPDFFont_GetWeight(font), pdfium.FPDFFont_GetFlags(font)
    return _described(_Descriptor(name.value, weight, flags, size.value, font))


@lru_cache(maxsize=1024)
def _described(font: _Descriptor) -> Font:
    full_name = re.sub(r"^[A-Z]{6}\+", "", font.name.decode("latin-1"))
    name = re.sub(r"[^a-z0-9]", "", full_name.lower())
    if _BOLD_NAME.search(name) or _BOLD_SUFFIX.search(full_name):
        return Font(name, bold=True)
    # The weight is worked out from a stem width that producers often make up, so the name comes first.
    if _PLAIN_NAME.search(name):
        return Font(name, bold=False)
    forced = font.flags > 0 and bool(font.flags & _FORCE_BOLD)
    return Font(name, bold=font.weight in _BOLD_WEIGHTS or forced or _program_is_bold(font))


def _program_is_bold(font: _Descriptor) -> bool:
    """Printer drivers give fonts names such as "F2", but embed TrueType files that know their style."""
    if pdfium.FPDFFont_GetIsEmbedded(font.handle) != 1:
        return False
    buffer = (ctypes.c_uint8 * font.program_size)()
    pdfium.FPDFFont_GetFontData(font.handle, buffer, font.program_size, ctypes.c_size_t())
    program = bytes(buffer)
    entry = program.find(b"head", 12, 12 + 16 * int.from_bytes(program[4:6]))
    if not program.startswith(_TRUETYPE) or entry < 0:
        return False
    style = int.from_bytes(program[entry + 8 : entry + 12]) + _MAC_STYLE
    return style < len(program) and bool(program[style] & 1)
