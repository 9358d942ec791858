"""Any other architecture, through transformers and PEFT. It reads each turn by itself."""

from collections.abc import Callable
from typing import Any

import peft
import torch
import transformers
from torch import Tensor

from sayso.errors import SaysoError
from sayso.learning.tuning.frozen import Bench
from sayso.learning.tuning.network import SCALE, Slopes
from sayso.learning.tuning.optimising import Optimised
from sayso.learning.tuning.packing import Pack, Turn
from sayso.models.files import Checkpoint
from sayso.models.lora import Lora, Update


class GeneralNetwork(Optimised):
    def __init__(
        self, checkpoint: Checkpoint, start: Lora, bench: Bench, pace: Callable[[], None]
    ) -> None:
        self._pace = pace
        self._sparing = False
        self._model = _adapted(checkpoint, start, bench)
        super().__init__(sum(u.down.numel() + u.up.numel() for u in start.values()), bench.device)
        self._matrices: dict[str, list[Tensor]] = {}
        used = 0
        for name, update in start.items():
            layer = self._model.get_submodule(name)
            self._matrices[name] = [layer.lora_A.default.weight, layer.lora_B.default.weight]
            values = (update.down, update.up / SCALE)
            for matrix, value in zip(self._matrices[name], values, strict=True):
                own = slice(used, used := used + value.numel())
                matrix.data = self._values[own].view_as(value).copy_(value)
                matrix.grad = self._gradient[own].view_as(value)

    @torch.no_grad()
    def score(self, pack: Pack) -> list[float]:
        return [self._score(turn).item() for turn in pack.turns]

    def learn(self, pack: Pack, slopes: Slopes) -> None:
        scores = torch.stack([self._score(turn) for turn in pack.turns])
        scores.backward(scores.new_tensor(slopes(scores.tolist())))

    def economise(self) -> bool:
        was, self._sparing = self._sparing, True
        # Layers are redone only in training mode, in which dropout would spoil the comparisons.
        self._model.activation_checkpointing_enable({"use_reentrant": False})
        for module in self._model.modules():
            module.training = isinstance(module, transformers.GradientCheckpointingLayer)
        return not was

    def adapter(self) -> Lora:
        return self._copies(lambda matrix: matrix.data, SCALE)

    def gradient(self) -> Lora:
        return self._copies(lambda matrix: matrix.grad, 1)

    def _copies(self, part: Callable[[Tensor], Any], scale: float) -> Lora:
        return {
            name: Update(part(down).to("cpu", copy=True), part(up).cpu() * scale)
            for name, (down, up) in self._matrices.items()
        }

    def _score(self, turn: Turn) -> Tensor:
        self._pace()
        read, answer = (
            torch.tensor(each, device=self._device) for each in (turn.read, turn.answer)
        )
        output = self._model(input_ids=read[None], logits_to_keep=len(answer), use_cache=False)
        # A few architectures ignore `logits_to_keep`.
        logits = output.logits[0, -len(answer) :].float()
        return -torch.nn.functional.cross_entropy(logits, answer, reduction="sum")


def _adapted(checkpoint: Checkpoint, start: Lora, bench: Bench) -> Any:
    rank = len(next(iter(start.values())).down)
    config = peft.LoraConfig(r=rank, lora_alpha=int(SCALE * rank), target_modules=list(start))
    quantisation = None
    if bench.four_bits:
        quantisation = transformers.BitsAndBytesConfig(
            load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=bench.dtype
        )
    try:
        model: Any = transformers.AutoModelForCausalLM.from_pretrained(
            checkpoint.folder,
            dtype=bench.dtype,
            device_map=bench.device,
            quantization_config=quantisation,
            local_files_only=True,
            trust_remote_code=False,
            use_safetensors=True,
        )
        return peft.get_peft_model(model, config).get_base_model().eval()
    except (ValueError, OSError, ImportError) as error:
        raise SaysoError("transformers cannot load it for training") from error
