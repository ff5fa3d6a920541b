"""An output folder and its manifest: which input has which name there, and what is done already."""

import hashlib
import json
import shutil
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, replace
from functools import cache
from itertools import count
from pathlib import Path

import gridlift
from gridlift.batch.inputs import RECORDS
from gridlift.batch.locations import Location, etag_of, identity, is_file, locate, sha256_of
from gridlift.batch.manifest import Manifest, manifest_in_store, manifest_on_disk
from gridlift.batch.outcome import Doubt, Outcome
from gridlift.batch.s3 import S3Path
from gridlift.model.errors import ExportError
from gridlift.model.options import SUFFIXES, RunOptions
from gridlift.model.settings_files import expanded


class Folder:
    """The manifest has a line for each start and each end of an input; an input's last line counts."""

    def __init__(self, path: Location, scratch: Path | None, manifest: Manifest) -> None:
        self.path, self.scratch = path, scratch
        self._manifest = manifest
        by_stem = {_folded(outcome.stem): outcome for outcome in _outcomes_in(manifest.earlier)}
        self._outcomes = {outcome.input: outcome for outcome in by_stem.values()}
        self._owners = {stem: outcome.input for stem, outcome in by_stem.items()}

    def name_outputs(self, inputs: Sequence[Location]) -> list[Outcome]:
        """Each input's last outcome here, or a new one with a stem that no other input has or had."""
        keys = [str(identity(path)) for path in inputs]
        present = set(keys)
        # First those that can have their own stem, so that a second report.pdf leaves report-2.pdf its name.
        for numbered in (False, True):
            for key in keys:
                if key not in self._outcomes:
                    self._name(key, present, numbered)
        return [self._outcomes[key] for key in keys]

    def _name(self, key: str, present: set[str], numbered: bool) -> None:
        own = Path(key).stem
        for stem in (f"{own}-{n}" for n in count(2)) if numbered else [own]:
            owner = self._owners.get(_folded(stem))
            if owner is None or (owner not in present and self._gives_way(self._outcomes[owner], key)):
                last = self._outcomes.pop(owner) if owner else None
                inherited = last if last and last.stem == stem else Outcome(key, stem=stem)
                self._outcomes[key] = replace(inherited, input=key)
                self._owners[_folded(stem)] = key
                return

    def _gives_way(self, owner: Outcome, key: str) -> bool:
        """Whether the owner of a name has no output to lose, or is the same file before it was moved."""
        has_output = any(is_file(self.path / name) for name in owner.files)
        return not has_output or owner.sha256 == sha256_of(locate(key)) != ""

    def is_current(self, path: Location, last: Outcome, recipe: str) -> bool:
        """An object whose tag is unchanged is not downloaded to be compared."""
        return (
            (last.status, last.recipe) == ("done", recipe)
            and all(is_file(self.path / name) for name in last.files)
            and (last.etag == etag_of(path) != "" or last.sha256 == sha256_of(path))
        )

    def start(self, last: Outcome, options: RunOptions) -> Outcome:
        """On record before any file changes, so that a run that is killed is never taken for done."""
        planned = [last.stem + SUFFIXES[format] for format in options.formats_each if format != "csv"]
        if locate(last.input).parent == self.path and not options.force:
            # Beside report.pdf, report.xlsx may be the workbook that it was printed from.
            for name in planned:
                if name not in last.files and is_file(self.path / name):
                    raise ExportError(
                        f"{name} beside it is not gridlift's; choose another --out, or add --force"
                    )
        return self._record(Outcome(last.input, stem=last.stem, files=tuple(sorted({*last.files, *planned}))))

    def end(self, started: Outcome, outcome: Outcome, suffixes: set[str]) -> Outcome:
        """Removes what an earlier run wrote with those suffixes and this one did not, such as a third CSV."""
        earlier = {name for name in {*started.files} - {*outcome.files} if is_file(self.path / name)}
        stale = {name for name in earlier if Path(name).suffix in suffixes}
        for name in stale:
            (self.path / Path(name).name).unlink()
        files = tuple(sorted({*outcome.files, *earlier} - stale))
        return self._record(replace(outcome, input=started.input, stem=started.stem, files=files))

    def _record(self, outcome: Outcome) -> Outcome:
        self._manifest.append(json.dumps(asdict(outcome)))
        return outcome


@contextmanager
def open_folder(path: Location, on_wait: Callable[[], None]) -> Iterator[Folder]:
    """One run at a time writes to a folder; a second waits."""
    if isinstance(path, S3Path):
        with manifest_in_store(path, on_wait) as manifest:
            yield Folder(path, None, manifest)
        return
    path = expanded(path).resolve()
    scratch = path / RECORDS / "scratch"
    with ExitStack() as stack:
        try:
            scratch.parent.mkdir(parents=True, exist_ok=True)
            manifest = stack.enter_context(manifest_on_disk(path, on_wait))
            scratch.mkdir(exist_ok=True)
            stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        except OSError as error:
            raise ExportError(
                f"{path}: cannot write there ({error.strerror}); choose another --out"
            ) from None
        yield Folder(path, scratch, manifest)


def _outcomes_in(lines: Iterable[str]) -> Iterator[Outcome]:
    for line in lines:
        with suppress(ValueError, TypeError):  # a line that a kill cut short
            outcome = Outcome(**json.loads(line))
            doubts = tuple(map(Doubt._make, outcome.doubts))
            yield replace(outcome, files=tuple(outcome.files), errors=tuple(outcome.errors), doubts=doubts)


def recipe_of(settings: dict[str, object], options: RunOptions) -> str:
    outputs = sorted(options.formats_each), options.tidy, options.overlay
    ingredients = own_digest(), _state_of_weights(options.tatr.model), settings, outputs
    return hashlib.sha256(json.dumps(ingredients).encode()).hexdigest()[:16]


def _state_of_weights(folder: Path | None) -> list[tuple[int, int]]:
    """Training again puts other weights under the same name."""
    files = sorted(folder.rglob("*.safetensors")) if folder else ()
    return [(state.st_size, state.st_mtime_ns) for state in map(Path.stat, files)]


@cache
def own_digest() -> list[str]:
    """An upgrade may change results, also where the version number stays."""
    files = Path(gridlift.__file__).parent.rglob("*.*")
    return sorted(sha256_of(path) for path in files if path.parent.name != "__pycache__")


def _folded(stem: str) -> str:
    """Names that some file system holds to be the same fold alike."""
    return unicodedata.normalize("NFC", stem).casefold()
