"""PDFs written operator by operator, for what no library would draw."""

from gridlift.reading import open_document

HEIGHT = 400
FONTS = {"F": "Helvetica", "B": "Helvetica-Bold", "I": "Times-Italic", "C": "Courier"}


def stream(content, entries=""):
    return f"<< /Length {len(content)} {entries} >>\nstream\n{content}\nendstream"


def pdf(content, *, page="", fonts="", resources="", objects=(), catalog=""):
    """One page of 400 points square. Further objects are numbered from 5."""
    standard = " ".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for key, name in FONTS.items()
    )
    bodies = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 400 {HEIGHT}] >>",
        f"<< /Type /Page /Parent 2 0 R /Contents 4 0 R {page} /Resources << /Font << {standard} {fonts} >>"
        f" /ExtGState << /Clear << /ca 0 /CA 0 >> /Faint << /ca 0.2 >> >> {resources} >> >>",
        stream(content),
        *objects,
    ]
    text, offsets = "%PDF-1.7\n", ""
    for number, body in enumerate(bodies, 1):
        offsets += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(bodies) + 1
    table = f"xref\n0 {size}\n0000000000 65535 f \n{offsets}trailer\n<< /Size {size} /Root 1 0 R >>\n"
    return f"{text}{table}startxref\n{len(text)}\n%%EOF\n".encode("latin-1")


def read(content, **parts):
    with open_document(pdf(content, **parts)) as reader:
        return reader.page(1)


def show(text, x=100, y=300, *, font="F", size=10, state=""):
    return f"q BT /{font} {size} Tf {state} {x} {y} Td ({text}) Tj ET Q "


def image(left, bottom, width, height):
    return f"q {width} 0 0 {height} {left} {bottom} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q "


def read_unicode(*runs, name="Courier"):
    """Draws each (text, x) from left to right, in a font whose glyphs are 6 points wide and mean anything."""
    codes = {
        character: 65 + index
        for index, character in enumerate(sorted({glyph for text, _ in runs for glyph in text} - {" "}))
    }
    pairs = " ".join(
        f"<{code:02X}> <{character.encode('utf-16-be').hex()}>" for character, code in codes.items()
    )
    cmap = f"1 begincodespacerange <00> <FF> endcodespacerange {len(codes)} beginbfchar {pairs} endbfchar"
    widths = f"/FirstChar 32 /LastChar 126 /Widths [{'600 ' * 95}]"
    descriptor = f"/FontDescriptor << /FontName /{name} /Flags 33 /Ascent 800 /Descent -200 >>"
    font = f"/U << /Type /Font /Subtype /Type1 /BaseFont /{name} {widths} {descriptor} /ToUnicode 5 0 R >>"
    content = "".join(show("".join(chr(codes.get(c, 32)) for c in text), x, font="U") for text, x in runs)
    return read(content, fonts=font, objects=[stream(cmap)])


def texts(page):
    return page.words.texts.tolist()
