"""Promotion by size for a pipeline of your own, on a detector's records as they are."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from gridlift.layout.reasons import log_promotions
from gridlift.layout.size import promoted_by_size
from gridlift.layout.stage import block_of
from gridlift.model.errors import OptionsError
from gridlift.model.layout_options import LayoutOptions
from gridlift.model.settings_files import explain
from gridlift.model.supplied_layout import SuppliedBlock

Model = TypeVar("Model", bound=BaseModel)


def promote_large_text(
    blocks: Iterable[Mapping[str, Any]], page_size: Sequence[float], **options: Any
) -> list[dict[str, Any]]:
    """Copies of the blocks, in which each large text block is a table with an `original_category`.

    A block has a `bbox` of left, top, right, bottom, and a `category` or a `type`. `page_size` is the page's
    width and height in the same unit. Keywords are those of the `layout` options, such as `preset`.
    """
    if len(page_size) != 2 or not min(page_size) > 0:
        raise OptionsError(f"{page_size} is not a page's size; give its width and height")
    settings, records = _valid(LayoutOptions, options), [deepcopy(dict(record)) for record in blocks]
    given = [block_of(_valid(SuppliedBlock, record)) for record in records]
    judged = promoted_by_size(given, page_size, settings)
    log_promotions(judged)
    for record, block in zip(records, judged):
        if block.original_category:
            record["category" if "category" in record else "type"] = block.category
            record["original_category"] = block.original_category
    return records


def _valid(model: type[Model], given: dict[str, Any]) -> Model:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise OptionsError(explain(error, model)) from None
