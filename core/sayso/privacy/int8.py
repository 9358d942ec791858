"""Runs a frozen model's linear layers in 8 bits, on processors that have instructions for it."""

import torch
from torch import Tensor, nn


class Int8Linear(nn.Module):
    """Each token gets a scale of its own. With one for all, BERT's outliers would ruin the rest."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        weight, scale = _quantised(layer.weight.detach())
        self._weight, self._scale, self._bias = weight.T, scale[:, 0], layer.bias.detach().clone()

    def forward(self, x: Tensor) -> Tensor:
        rows, scale = _quantised(x.reshape(-1, x.shape[-1]))
        product = torch._int_mm(rows, self._weight).float().mul_(scale)
        return torch.addcmul(self._bias, product, self._scale, out=product).view(*x.shape[:-1], -1)


def quickened(model: nn.Module) -> nn.Module:
    """Elsewhere torch's 8-bit product is a plain loop, and slower than floats."""
    if torch.cpu.get_capabilities().get("avx512_vnni"):
        for parent in list(model.modules())[1:]:  # The model's own head keeps its precision.
            for name, child in parent.named_children():
                if isinstance(child, nn.Linear):
                    setattr(parent, name, Int8Linear(child))
    return model


def _quantised(rows: Tensor) -> tuple[Tensor, Tensor]:
    scale = rows.abs().amax(1, keepdim=True).clamp_min_(1e-8).div_(127)
    return (rows / scale).round_().to(torch.int8), scale
