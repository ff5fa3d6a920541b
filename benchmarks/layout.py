"""Supply each page's whole text area as one text block, and count the tables that come of it.

    python benchmarks/layout.py YARDSTICK SET...

Pages with no labelled table give the false tables. The others are scored beside gridlift's own detection.
"""

from collections import Counter
from pathlib import Path

from yardstick import as_found, parser_for, truth_of

import gridlift
from gridlift.model.box import Box
from gridlift.reading import open_document


def one_block_a_page(pdf: Path) -> list[dict]:
    with open_document(pdf) as reader:
        pages = map(reader.page, range(1, reader.source.page_count + 1))
        return [
            {
                "page": page.number,
                "width": page.width,
                "height": page.height,
                "blocks": [{"bbox": Box.around(page.words.boxes), "category": "text"}],
            }
            for page in pages
            if len(page.words) and page.text_source == "text_layer"
        ]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    arguments = parser.parse_args()
    yardstick = arguments.yardstick

    tallies: dict[str, list[Counter]] = {"one text block": [], "own detection": []}
    bare_pages, false_pages = Counter[str](), {name: Counter[str]() for name in tallies}
    for pdf in (pdf for folder in arguments.sets for pdf in sorted(folder.glob("*.pdf"))):
        truth, layout = truth_of(pdf), one_block_a_page(pdf)
        if not (numbers := {page["page"] for page in layout}):
            continue
        bare = set() if truth.get("partial") else numbers - {table["page"] for table in truth["tables"]}
        bare_pages[pdf.parent.name] += len(bare)
        for name, supplied in zip(tallies, (layout, [])):
            found = as_found(
                gridlift.extract(pdf, join=False, pages=numbers, layout={"pages": supplied}).tables
            )
            tallies[name].append(yardstick.tally(truth, found))
            false_pages[name][pdf.parent.name] += len(bare & {table["page"] for table in found["tables"]})
    print(f"pages with no table: {bare_pages.total()} {dict(bare_pages)}")
    for name, false in false_pages.items():
        print(f"{name}: {false.total()} ({false.total() / bare_pages.total():.1%}) yield one {dict(false)}")
        print(f"  {yardstick.summarise(tallies[name])}")


if __name__ == "__main__":
    main()
