"""The base model's weights, kept small and widened one at a time for the product that needs them.

A checkpoint's 16 bits widen to 32 exactly, so fp32 arithmetic needs no fp32 copy of the model.
"""

import torch

from sayso.learning.tuning.recipe import Precision

_NF4_BLOCK = 64


class Bench:
    """Where the arithmetic is done, with room for one widened weight."""

    def __init__(self, device: torch.device, precision: Precision) -> None:
        self.device = device
        self.four_bits = precision == "4bit"
        is_wide = precision == "fp32" or (self.four_bits and not has_bf16(device))
        self.dtype = torch.float32 if is_wide else torch.bfloat16
        self._room = torch.empty(0, device=device, dtype=self.dtype)

    def placed(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.to(self.device, self.dtype, copy=True)

    def stored(self, weight: torch.Tensor) -> torch.Tensor:
        is_narrower = weight.element_size() < self.dtype.itemsize
        return weight.to(self.device, weight.dtype if is_narrower else self.dtype, copy=True)

    def widened(self, weight: torch.Tensor) -> torch.Tensor:
        """Good until the next call."""
        if weight.dtype == self.dtype:
            return weight
        if len(self._room) < weight.numel():
            self._room = self._room.new_empty(weight.numel())
        return self._room[: weight.numel()].view(weight.shape).copy_(weight)


class Frozen:
    def __init__(self, weight: torch.Tensor, bench: Bench) -> None:
        self._bench = bench
        self._scales = None
        if bench.four_bits:
            from bitsandbytes.functional import quantize_4bit

            self._data, self._scales = quantize_4bit(
                bench.placed(weight), blocksize=_NF4_BLOCK, quant_type="nf4"
            )
        else:
            self._data = bench.stored(weight)

    def __call__(self) -> torch.Tensor:
        if self._scales is None:
            return self._bench.widened(self._data)
        from bitsandbytes.functional import dequantize_4bit

        return dequantize_4bit(self._data, self._scales)


def has_bf16(device: torch.device) -> bool:
    """Most processors only emulate it, and are quicker in fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "mps"
