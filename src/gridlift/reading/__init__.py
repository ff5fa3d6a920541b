"""Files to pages of words and graphics."""

from gridlift.reading.document import Readable, Reader, open_document

__all__ = ["Readable", "Reader", "open_document"]
