"""The stacked tables of a run, written beside its documents' results."""

from collections.abc import Sequence

from gridlift.batch.folder import Folder
from gridlift.batch.inputs import RECORDS
from gridlift.batch.job import Destination
from gridlift.batch.outcome import Outcome
from gridlift.batch.outputs import write_formats
from gridlift.export.json import load
from gridlift.export.tidy import stack
from gridlift.model.options import SUFFIXES, RunOptions


def write_stacked(outcomes: Sequence[Outcome], options: RunOptions, folder: Folder) -> Outcome:
    """From the JSON files, so that inputs which a resumed run skipped are in it too."""
    read = (outcome for outcome in outcomes if outcome.status != "failed")
    tables = stack(load((folder.path / f"{outcome.stem}.json").read_bytes()) for outcome in read)
    # The manifest lists the stack as an input of its own, which keeps its name from the others.
    (last,) = folder.name_outputs([folder.path / RECORDS / "stacked"])
    formats = [format for format in options.formats if format != "json"]
    files = tuple(write_formats(tables, formats, True, Destination(folder.path, folder.scratch, last.stem)))
    outcome = Outcome(last.input, "done", tables=len(tables), files=files)
    return folder.end(last, outcome, {SUFFIXES[format] for format in formats})
