"""The Llama family's layout: its sizes, and its weights arranged as Sayso's backends want them."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open

from sayso.errors import SaysoError
from sayso.models.backends import MAX_CONTEXT
from sayso.models.files import Checkpoint, Damaged, weight_files
from sayso.models.lora import Lora, Update

FUSED = {
    "qkv": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "out": ("self_attn.o_proj",),
    "gate_up": ("mlp.gate_proj", "mlp.up_proj"),
    "down": ("mlp.down_proj",),
}
"""Projections that read the same input are stacked into one."""


@dataclass(frozen=True)
class Layout:
    layers: int
    width: int
    inner: int
    heads: int
    kv_heads: int
    head_width: int
    vocabulary: int
    context: int
    epsilon: float
    head_norms: bool
    rope: dict[str, Any]

    @classmethod
    def of(cls, config: dict[str, Any]) -> "Layout | None":
        """None for a model that is not of the family, or that uses an option not built here."""
        rope = {"rope_theta": config.get("rope_theta", 10_000)}
        rope |= config.get("rope_parameters") or config.get("rope_scaling") or {}
        rope.setdefault("rope_type", rope.get("type", "default"))
        windowed = config.get("sliding_window") and config.get("use_sliding_window", True)
        if (
            config.get("model_type") not in ("llama", "mistral", "qwen2", "qwen3")
            or rope["rope_type"] not in ("default", "llama3")
            or config.get("hidden_act", "silu") != "silu"
            or config.get("attention_bias")
            or config.get("mlp_bias")
            or windowed
        ):
            return None
        try:
            width, heads = int(config["hidden_size"]), int(config["num_attention_heads"])
            return cls(
                layers=int(config["num_hidden_layers"]),
                width=width,
                inner=int(config["intermediate_size"]),
                heads=heads,
                kv_heads=int(config.get("num_key_value_heads") or heads),
                head_width=int(config.get("head_dim") or width // heads),
                vocabulary=int(config["vocab_size"]),
                context=min(int(config.get("max_position_embeddings", 2048)), MAX_CONTEXT),
                epsilon=float(config.get("rms_norm_eps", 1e-6)),
                head_norms=config["model_type"] == "qwen3",
                rope=rope,
            )
        except (KeyError, TypeError, ValueError, ZeroDivisionError) as error:
            raise Damaged("config.json does not give the model's sizes") from error

    def projections(self) -> dict[str, list[int]]:
        """The shape of each projection in a layer."""
        queries, keys = self.heads * self.head_width, self.kv_heads * self.head_width
        return {
            "self_attn.q_proj": [queries, self.width],
            "self_attn.k_proj": [keys, self.width],
            "self_attn.v_proj": [keys, self.width],
            "self_attn.o_proj": [self.width, queries],
            "mlp.gate_proj": [self.inner, self.width],
            "mlp.up_proj": [self.inner, self.width],
            "mlp.down_proj": [self.width, self.inner],
        }

    def rotations(self) -> tuple[torch.Tensor, torch.Tensor]:
        """The cosine and sine by which each pair in a head turns, at each position."""
        exponents = torch.arange(0, self.head_width, 2) / self.head_width
        speeds = 1 / self.rope["rope_theta"] ** exponents
        if self.rope["rope_type"] == "llama3":
            low, high = self.rope["low_freq_factor"], self.rope["high_freq_factor"]
            turns = self.rope["original_max_position_embeddings"] * speeds / math.tau
            kept = ((turns - low) / (high - low)).clamp(0, 1)
            speeds = speeds * (kept + (1 - kept) / self.rope["factor"])
        angles = torch.arange(self.context)[:, None] * speeds
        return angles.cos(), angles.sin()

    def fuse(self, lora: Lora, layer: int, fused: str) -> Update | None:
        """One update for a stacked projection, from those of its parts."""
        shapes, names = self.projections(), FUSED[fused]
        found = [lora.get(f"model.layers.{layer}.{name}") for name in names]
        if not any(found):
            return None
        parts = [
            update or Update(torch.empty(0, shapes[name][1]), torch.empty(shapes[name][0], 0))
            for name, update in zip(names, found, strict=True)
        ]
        return Update(torch.cat([p.down for p in parts]), torch.block_diag(*(p.up for p in parts)))


class Weights:
    """Reads a checkpoint one tensor at a time, checking each against the layout."""

    def __init__(self, checkpoint: Checkpoint, layout: Layout) -> None:
        self._checkpoint = checkpoint
        self._layout = layout
        self._files: dict[str, Path] = {}
        for path in weight_files(checkpoint.folder):
            try:
                with safe_open(path, "pt") as file:
                    self._files |= dict.fromkeys(file.keys(), path)
            except SafetensorError as error:
                raise Damaged(f"{path.name} is damaged") from error
        config = checkpoint.config
        self.tied = bool(config.get("tie_word_embeddings")) or "lm_head.weight" not in self._files

    def embedding(self) -> torch.Tensor:
        return self._get("model.embed_tokens.weight", self._layout.vocabulary, self._layout.width)

    def head(self) -> torch.Tensor:
        return self._get("lm_head.weight", self._layout.vocabulary, self._layout.width)

    def final_norm(self) -> torch.Tensor:
        return self._get("model.norm.weight", self._layout.width)

    def norms(self, layer: int) -> torch.Tensor:
        """Two rows: before attention, and before the MLP."""
        at = f"model.layers.{layer}"
        names = (f"{at}.input_layernorm.weight", f"{at}.post_attention_layernorm.weight")
        return torch.stack([self._get(name, self._layout.width) for name in names])

    def head_norms(self, layer: int) -> torch.Tensor:
        """A row for each query head, and then for each key head."""
        layout, at = self._layout, f"model.layers.{layer}.self_attn"
        q, k = (self._get(f"{at}.{part}_norm.weight", layout.head_width) for part in "qk")
        return torch.stack([q] * layout.heads + [k] * layout.kv_heads)

    def projection(self, layer: int, fused: str) -> tuple[torch.Tensor, torch.Tensor | None]:
        """The stacked weight and bias."""
        shapes = self._layout.projections()
        parts = {f"model.layers.{layer}.{name}": shapes[name] for name in FUSED[fused]}
        weight = torch.cat([self._get(f"{name}.weight", *shape) for name, shape in parts.items()])
        if not any(f"{name}.bias" in self._files for name in parts):
            return weight, None
        return weight, torch.cat([self._get(f"{n}.bias", shape[0]) for n, shape in parts.items()])

    def _get(self, name: str, *shape: int) -> torch.Tensor:
        if name not in self._files:
            raise Damaged(f"its weights lack {name}")
        if self._checkpoint.shapes[name] != list(shape):
            raise Damaged(f"{name} does not have the size that config.json gives")
        # Opened afresh each time, so that the pages of tensors already dealt with are let go.
        with safe_open(self._files[name], "pt") as file:
            tensor: torch.Tensor = file.get_tensor(name)
        if not tensor.is_floating_point() or tensor.element_size() < 2:
            raise SaysoError("its weights are already quantised, and Sayso needs the original ones")
        if not tensor.sum().isfinite() and not tensor.isfinite().all():
            raise Damaged(f"{name} holds values that are not numbers")
        return tensor
