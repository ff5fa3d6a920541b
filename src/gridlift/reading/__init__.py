"""Files to pages of words and graphics."""

from gridlift.reading.document import Readable, open_document
from gridlift.reading.reader import Reader
from gridlift.reading.scans import with_scans_read, without_stand_ins

__all__ = ["Readable", "Reader", "open_document", "with_scans_read", "without_stand_ins"]
