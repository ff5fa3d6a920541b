"""Whether this machine can run the lab."""

import platform
from importlib.metadata import version

import torch

from gridlift.lab.experiment import Experiment
from gridlift.lab.training.device import ready_device, uses_bfloat16
from gridlift.model.errors import ModelError

PACKAGES = (
    "gridlift",
    "torch",
    "onnxruntime",
    "numpy",
    "pypdfium2",
    "reportlab",
    "pdfplumber",
    "grits-metric",
)


def check_environment(lab: Experiment) -> None:
    print(f"Python {platform.python_version()} on {platform.platform()}")
    print(", ".join(f"{package} {version(package)}" for package in PACKAGES))
    device, bfloat16 = ready_device(lab.config), uses_bfloat16(lab.config)
    # The gradient of the trace of M M is twice the transpose of M: exact, for ones and zeros.
    matrix = torch.randint(2, (64, 64), generator=torch.Generator().manual_seed(0)).float()
    on_device = matrix.to(device, copy=True).requires_grad_()
    with torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
        (on_device @ on_device).diagonal().sum().backward()
    name = (
        torch.cuda.get_device_name() if device.type == "cuda" else f"cpu, threads: {torch.get_num_threads()}"
    )
    if on_device.grad is None or not on_device.grad.cpu().equal(2 * matrix.T):
        raise ModelError(
            f"PyTorch computed a wrong gradient on {name}; reinstall it, or choose another device"
        )
    print(f"{name}, {'bfloat16' if bfloat16 else 'float32'}: the gradient of a matrix product is right")
