"""The stages in order: file → pages → blocks → grids → words in cells → tables with meaning."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from gridlift import meaning
from gridlift.engines import engine_for, judge_of_content
from gridlift.layout import log_promotions, supplied_blocks
from gridlift.model.document import Document, PageFailure, PageSummary, Source
from gridlift.model.errors import GridliftError, PageError, describe_fault
from gridlift.model.options import Options
from gridlift.model.page import Block, Page
from gridlift.model.table import Table
from gridlift.model.tilting import tilted, tilted_blocks
from gridlift.reading import Readable, Reader, open_document, with_scans_read, without_stand_ins
from gridlift.regions import declared_blocks, declared_boxes
from gridlift.structure.assign import assign_words
from gridlift.structure.engine import Engine
from gridlift.template_fit import fitted

log = logging.getLogger(__name__)


class PageResult(NamedTuple):
    """All that is kept of a page. It is small, and can be sent between processes."""

    summary: PageSummary | None = None
    tables: meaning.PageTables | None = None
    failures: tuple[PageFailure, ...] = ()


def extract(source: Readable, options: Options | None = None, /, **settings: Any) -> Document:
    """The tables of a document. Keywords are the fields of `Options`, and `config`, a YAML file of them."""
    options = Options.of(**(options.given() if options else {}) | settings)
    with open_document(source, options.plain_password) as reader:
        options = options.for_input(reader.source.name)
        numbers = options.page_numbers(reader.source.page_count)
        return assemble(reader.source, read_pages(reader, numbers, options), options)


def read_pages(
    reader: Reader, numbers: Iterable[int], options: Options, engine: Engine | None = None
) -> Iterator[PageResult]:
    """Each page by itself, so that pages can be shared out and one that fails costs no other."""
    engine, name = engine or engine_for(options), reader.source.name
    for number in numbers:
        try:
            yield read_page(reader.page(number), engine, options)
        except PageError as error:
            yield PageResult(failures=(PageFailure(number, str(error).removeprefix(f"{name}: ")),))
        except (GridliftError, MemoryError):
            raise
        except Exception as error:
            log.debug("%s, page %d", name, number, exc_info=True)
            yield PageResult(failures=(PageFailure(number, describe_fault(error)),))


def read_page(page: Page, engine: Engine, options: Options) -> PageResult:
    page, unread = with_scans_read(
        page, lambda draft: blocks_on(draft, engine, options)[0], declared_boxes(page, options)
    )
    blocks, failures = blocks_on(page, engine, options)
    page = without_stand_ins(page)  # only now, or the engine could see other tables than those that were read
    log_promotions(blocks, page.number)
    tables = [table_in(block, page, engine, options) for block in blocks if block.is_table]
    shown = tilted_blocks(blocks, page.skew)
    summary = PageSummary(page.number, page.width, page.height, page.text_source, shown)
    return PageResult(summary, meaning.page_tables(tables, page), unread + failures)


def blocks_on(page: Page, engine: Engine, options: Options) -> tuple[list[Block], tuple[PageFailure, ...]]:
    if options.regions:
        return declared_blocks(page, options)
    if supplied := options.layout.by_page.get(page.number):
        return supplied_blocks(page, supplied, options.layout, judge_of_content())
    return engine.blocks(page), ()


def table_in(block: Block, page: Page, engine: Engine, options: Options) -> Table:
    grid = engine.grid(page, block.box)
    # Another detector's scores are on a scale of its own.
    confidence = grid.confidence * (1 if page.number in options.layout.by_page else block.score)
    provenance = grid.provenance._replace(page=page.number, skew=page.skew)
    grid = replace(grid, provenance=provenance, confidence=confidence)
    table = assign_words(grid, page.words.within(block.box), page.number, options.word_coverage)
    return replace(table, original_category=block.original_category) if block.original_category else table


def assemble(source: Source, results: Iterable[PageResult], options: Options) -> Document:
    """Results are taken one at a time, so that no page's tables are held both raw and finished."""
    summaries: list[PageSummary] = []
    failures: list[PageFailure] = []

    def page_tables() -> Iterator[meaning.PageTables]:
        for result in results:
            failures.extend(result.failures)
            if result.summary and result.tables:
                summaries.append(result.summary)
                yield result.tables

    tables = tuple(meaning.finish(page_tables(), options))
    if options.template:
        tables, misfits = fitted(tables, options.template)
        failures += misfits
    return Document(source, tuple(map(tilted, tables)), tuple(summaries), tuple(failures), options.settings())
