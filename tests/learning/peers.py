"""TRL's trainers, set up to do what Sayso's does."""

import datasets
import peft
import transformers
import trl

TRAINERS = {
    "sft": (trl.SFTTrainer, trl.SFTConfig),
    "dpo": (trl.DPOTrainer, trl.DPOConfig),
    "kto": (trl.KTOTrainer, trl.KTOConfig),
}


def trl_trainer(method, folder, rows, out, rank=8, dtype="float32", device="cpu", **settings):
    """`rows` is a list or a dataset."""
    trainer, config = TRAINERS[method]
    usual = {
        "output_dir": str(out),
        "use_cpu": device == "cpu",
        "bf16": dtype == "bfloat16",
        "activation_checkpointing": False,
        "max_length": None,
        "report_to": [],
        "save_strategy": "no",
        "disable_tqdm": True,
    }
    return trainer(
        model=transformers.AutoModelForCausalLM.from_pretrained(
            folder, dtype=dtype, device_map=device
        ),
        args=config(**usual | settings),
        train_dataset=datasets.Dataset.from_list(rows) if isinstance(rows, list) else rows,
        processing_class=transformers.AutoTokenizer.from_pretrained(folder),
        peft_config=peft.LoraConfig(
            task_type="CAUSAL_LM", r=rank, lora_alpha=2 * rank, target_modules="all-linear"
        ),
    )
