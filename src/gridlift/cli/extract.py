"""`gridlift extract`: from flags to a run, and from its outcomes to what the user sees."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from gridlift.batch.folder import Folder, open_folder
from gridlift.batch.inputs import find_inputs
from gridlift.batch.job import Finished
from gridlift.batch.locations import Location, locate
from gridlift.batch.run import run
from gridlift.batch.worker import set_up_process
from gridlift.cli.messages import say
from gridlift.cli.progress import Progress
from gridlift.cli.summary import Summary
from gridlift.model.errors import OptionsError
from gridlift.model.extras import require
from gridlift.model.options import RunOptions

ENGINES_WITH_WEIGHTS = "tatr", "careful"


def extract_command(inputs: Sequence[str], verbose: bool, **flags: Any) -> bool:
    """Whether every page of every input was read."""
    set_up_process(logging.DEBUG if verbose else logging.WARNING)
    options = _options(**flags)
    _require_extras(options)
    out = locate(options.out) if options.out else None
    paths = find_inputs(map(locate, inputs))
    if len(paths) > 1 and options.layout.is_for_one_input:
        raise OptionsError("a layout file describes one input; for several, give a folder of STEM.json files")
    _fetch_models(options)
    summary = Summary(out)
    if out:
        _write(paths, options, out, summary)
    else:
        _print(paths, options, summary)
    summary.conclude()
    return summary.all_read


def _options(
    format: Sequence[str] = (), region: Sequence[str] = (), model: Path | None = None, **flags: Any
) -> RunOptions:
    if region and "regions" in flags:
        raise OptionsError("--region and --regions exclude each other; give one of them")
    vlm = {name: flags.pop(f"vlm_{name}") for name in ("url", "model") if f"vlm_{name}" in flags}
    groups = {"tatr": model and {"model": model}, "vlm": vlm}
    spelled_otherwise = {"format": ",".join(format), "regions": region, **groups}
    flags |= {name: value for name, value in spelled_otherwise.items() if value}
    options = RunOptions.of(**flags)
    if vlm and not options.vlm:
        raise OptionsError("--vlm-url and --vlm-model need their engine; add --engine vlm")
    if model and options.engine not in ENGINES_WITH_WEIGHTS:
        raise OptionsError("--model needs its engine; add --engine tatr or --engine careful")
    return options


def _require_extras(options: RunOptions) -> None:
    if options.ray:
        require("ray", "ray", "--ray")
    if "parquet" in options.format:
        require("pyarrow", "parquet", "Parquet")


def _fetch_models(options: RunOptions) -> None:
    """Here, where a slow download runs against no worker's clock."""
    if options.engine in ENGINES_WITH_WEIGHTS and options.tatr.model is None:
        from gridlift.structure.tatr import fetch_models

        fetch_models(None)


def _write(paths: list[Location], options: RunOptions, out: Location, summary: Summary) -> None:
    with open_folder(out, on_wait=partial(say, f"Waiting for another run that writes to {out}")) as folder:
        outcomes = [finished.outcome for finished in _watched(paths, options, folder, summary)]
        if options.stack and summary.files_read:  # a mistyped path must not empty an earlier stack
            from gridlift.batch.stacking import write_stacked

            summary.stacked = write_stacked(outcomes, options, folder)


def _print(paths: list[Location], options: RunOptions, summary: Summary) -> None:
    from gridlift.cli.printing import print_documents

    results = _watched(paths, options, None, summary)
    print_documents((finished.document for finished in results if finished.document), options)


def _watched(
    paths: list[Location], options: RunOptions, folder: Folder | None, summary: Summary
) -> Iterator[Finished]:
    with Progress(len(paths)) as progress, closing(run(paths, options, folder, progress.advance)) as results:
        for path, finished in zip(paths, results):
            summary.add(path, finished)
            progress.file_done()
            yield finished
