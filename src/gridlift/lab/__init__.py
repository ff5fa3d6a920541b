"""Adapting Table Transformer to a kind of document, and measuring whether that helped."""
