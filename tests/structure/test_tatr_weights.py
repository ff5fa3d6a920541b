"""Getting the weights, and working without a network."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from huggingface_hub import constants
from PIL import Image
from safetensors.numpy import load_file, save_file

from gridlift.model.errors import ModelError
from gridlift.structure.tatr.network import Network
from gridlift.structure.tatr.weights import STRUCTURE, published, structure_weights

LOAD_STRUCTURE = """
import sys
from gridlift.model.errors import ModelError
from gridlift.structure.tatr.network import Network
from gridlift.structure.tatr.weights import structure_weights
try:
    Network(structure_weights(None))
except ModelError as error:
    sys.exit(str(error))
assert "torch" not in sys.modules
"""


@pytest.fixture
def closed_hub():
    """A stand-in for Hugging Face that refuses every request, and lists them."""

    class Refusal(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append(self.path)
            self.send_error(403)

        do_GET = do_HEAD

    with HTTPServer(("127.0.0.1", 0), Refusal) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def load_from(hub, **environment):
    environment |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "no_proxy": "127.0.0.1"}
    command = [sys.executable, "-c", LOAD_STRUCTURE]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_cached_weights_load_without_a_request_and_leave_one_whole_graph(closed_hub, tmp_path):
    published(STRUCTURE)
    result = load_from(closed_hub, HF_ASSETS_CACHE=str(tmp_path))
    assert (result.returncode, closed_hub.requests) == (0, []), result.stderr
    assert [path.suffix for path in (tmp_path / "gridlift").iterdir()] == [".onnx"]


def test_weights_that_cannot_be_downloaded_get_one_line_with_the_remedy(closed_hub, tmp_path):
    (line,) = load_from(closed_hub, HF_HUB_CACHE=str(tmp_path)).stderr.splitlines()
    assert closed_hub.requests
    assert "cannot download" in line and "gridlift models fetch" in line


def test_a_download_that_is_not_the_pinned_file_is_refused():
    with pytest.raises(ModelError, match="not the published file"):
        published(STRUCTURE._replace(sha256="0" * 64))


def test_a_fine_tuned_checkpoint_is_used_with_its_own_margin_though_the_cache_cannot_be_written(
    tmp_path, monkeypatch
):
    tensors = load_file(published(STRUCTURE).path)
    tensors["class_labels_classifier.bias"] = np.float32([0, 0, 0, 0, 1000, 0, 0])
    save_file(tensors, tmp_path / "model.safetensors", metadata={"crop_padding": "24"})
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "model.safetensors" / "cache"))
    weights = structure_weights(tmp_path)
    assert (weights.padding, weights.revision) == (24, f"sha256:{weights.sha256}")
    assert set(Network(weights)(Image.new("RGB", (64, 64))).logits.argmax(1)) == {4}


def test_a_folder_without_weights_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"holds no model\.safetensors"):
        structure_weights(tmp_path)


def test_damaged_weights_are_named(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"half a download")
    with pytest.raises(ModelError, match="cannot be read"):
        structure_weights(tmp_path)


def test_the_weights_of_another_model_are_named(tmp_path):
    save_file({"weight": np.zeros(3, np.float32)}, tmp_path / "model.safetensors")
    with pytest.raises(ModelError, match="not a Table Transformer"):
        Network(structure_weights(tmp_path))
