"""Writes a SmolLM2 model as llama.cpp's Q8_0, for the peer in the benchmarks.

python -m tests.benchmarks.engine_gguf OUT.gguf [MODEL]
"""

import json
import sys
from pathlib import Path

import gguf
from safetensors.torch import load_file

from sayso.models.catalogue import FALLBACK
from sayso.models.downloads import require_folder


def write_q8(folder: Path, out: Path, matrices: str = "Q8_0") -> Path:
    config = json.loads((folder / "config.json").read_text())
    heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(kv_heads)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    vocabulary = tokenizer["model"]["vocab"]
    control = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if each in control else kinds.NORMAL for each in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(folder / "model.safetensors").items():
        weight = tensor.float().numpy()
        if count := {"q_proj": heads, "k_proj": kv_heads}.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs, where transformers rotates halves.
            weight = weight.reshape(count, 2, -1, weight.shape[1]).swapaxes(1, 2)
            weight = weight.reshape(tensor.shape)
        kind = gguf.GGMLQuantizationType[matrices if weight.ndim == 2 else "F32"]
        renamed = names.get_name(name, try_suffixes=[".weight"])
        writer.add_tensor(renamed, gguf.quantize(weight, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return out


if __name__ == "__main__":
    write_q8(require_folder(sys.argv[2] if len(sys.argv) > 2 else FALLBACK), Path(sys.argv[1]))
