"""Where, and in what precision, the decoder runs."""

import os

import torch

from gridlift.lab.config import Config
from gridlift.model.errors import OptionsError


def ready_device(config: Config) -> torch.device:
    if config.device == "cuda":
        if not torch.cuda.is_available():
            raise OptionsError("device: PyTorch finds no CUDA device; install its CUDA build, or choose cpu")
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # without it, cuBLAS's sums vary
        torch.use_deterministic_algorithms(True)
    return torch.device(config.device)


def uses_bfloat16(config: Config) -> bool:
    """Only where the processor has it: emulated, it is many times slower than float32."""
    if config.training.precision == "float32":
        return False
    if config.device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
