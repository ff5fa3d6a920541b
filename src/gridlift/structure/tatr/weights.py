"""Where the weights come from: Hugging Face, at a pinned revision, or a folder."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from gridlift.model.errors import ModelError

FILE_NAME = "model.safetensors"
DETECTION_FOLDER = "detection"


class Release(NamedTuple):
    """A published model, and the margin in pixels that it expects around what it reads."""

    repository: str
    revision: str
    sha256: str
    padding: int


DETECTION = Release(
    "microsoft/table-transformer-detection",
    "2357cbe2b5a5d1c03e54f32764f06058933b65ab",
    "8f1aa73170102c038d40155e2734b343bf07e0fe12594228a8590943b01dccf7",
    padding=0,
)
STRUCTURE = Release(
    "microsoft/table-transformer-structure-recognition-v1.1-all",
    "7587a7ef111d9dcbf8ac695f1376ab7014340a0c",
    "9df416575a3a36ebd0129342d4f597f14d6e5170268f3d52d28584ab4466a501",
    padding=2,
)
FIRST_STRUCTURE = Release(
    "microsoft/table-transformer-structure-recognition",
    "f4d4bdc85c3fe4b1fa49658882a5d38bbdd0f343",
    "f581da65a586591124cac9545b09b93e4e8bf28ce3a8357af6ac15ce94fce16b",
    padding=40,
)
RELEASES = {release.sha256: release for release in (DETECTION, STRUCTURE, FIRST_STRUCTURE)}


class Weights(NamedTuple):
    path: Path
    sha256: str
    revision: str
    padding: int


def structure_weights(folder: Path | None) -> Weights:
    if folder is None:
        return published(STRUCTURE)
    if not (folder / FILE_NAME).is_file():
        raise ModelError(f"{folder} holds no {FILE_NAME}; `gridlift models fetch` fills a model folder")
    return weights_in(folder / FILE_NAME)


def detection_weights(folder: Path | None) -> Weights:
    """A folder with a fine-tuned structure model need not hold a detector."""
    if folder is None or not (folder / DETECTION_FOLDER / FILE_NAME).is_file():
        return published(DETECTION)
    return weights_in(folder / DETECTION_FOLDER / FILE_NAME)


def published(release: Release, folder: Path | None = None) -> Weights:
    """Downloaded to the folder, or else to Hugging Face's cache, which then serves without a network."""
    from huggingface_hub import try_to_load_from_cache

    # `hf_hub_download` calls the Hub even for a file that it already has.
    cached = (
        None if folder else try_to_load_from_cache(release.repository, FILE_NAME, revision=release.revision)
    )
    path = Path(cached if isinstance(cached, str) else _download(release, folder))
    weights = weights_in(path)
    if weights.sha256 != release.sha256:
        raise ModelError(f"{path.resolve()} is not the published file; delete it and it is downloaded again")
    return weights


def _download(release: Release, folder: Path | None) -> str:
    from huggingface_hub import hf_hub_download

    try:
        return hf_hub_download(release.repository, FILE_NAME, revision=release.revision, local_dir=folder)
    except Exception as error:  # The client passes on the errors of whichever transport it uses.
        if isinstance(error, OSError) and error.strerror:
            raise ModelError(f"cannot save {release.repository} ({error}); choose another folder") from error
        raise ModelError(
            f"cannot download {release.repository} from Hugging Face; check the connection, or run "
            "`gridlift models fetch` on a connected machine and give the folder that it fills as --model"
        ) from error


def weights_in(path: Path) -> Weights:
    """A checkpoint that is not a published one may give its margin as `crop_padding` in its metadata."""
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(path, "numpy") as tensors:
            padding = int((tensors.metadata() or {}).get("crop_padding", STRUCTURE.padding))
        with path.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    except (SafetensorError, OSError, ValueError) as error:
        raise ModelError(
            f"{path.resolve()} cannot be read ({error}); delete it and fetch it again"
        ) from error
    if release := RELEASES.get(sha256):
        return Weights(path, sha256, f"{release.repository}@{release.revision}", release.padding)
    return Weights(path, sha256, f"sha256:{sha256}", padding)
