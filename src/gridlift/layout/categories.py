"""What other detectors' names for blocks mean."""

from gridlift.model.page import Block

TEXT = {"text", "plain text", "plain_text", "ocr_text"}
FIGURE = {"figure", "image", "image_body", "picture", "chart"}


def is_text(block: Block) -> bool:
    return block.category.lower() in TEXT


def is_figure(block: Block) -> bool:
    return block.category.lower() in FIGURE
