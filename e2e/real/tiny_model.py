"""Writes a llama of random weights over a vocabulary of bytes. It talks nonsense; the server around it is real.

Needs the packages gguf and numpy. Usage: python tiny_model.py FILE.gguf
"""
import sys

import gguf
import numpy as np

WIDTH, HIDDEN = 64, 128
END = 260
TEMPLATE = """{%- if tools %}<|im_start|>system
<tools>{% for t in tools %}{{ t | tojson }}{% endfor %}</tools><|im_end|>
{% endif %}{%- for m in messages %}<|im_start|>{{ m.role }}
{{ m.content or '' }}{% for c in m.tool_calls or [] %}<tool_call>
{"name": "{{ c.function.name }}", "arguments": {{ c.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% endfor %}{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}"""

tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), "<|im_start|>", "<|im_end|>", "▁", *map(chr, range(33, 127))]
writer = gguf.GGUFWriter(sys.argv[1], "llama")
# So long that an answer which is never stopped takes minutes to fill it.
writer.add_context_length(262144)
writer.add_embedding_length(WIDTH)
writer.add_block_count(1)
writer.add_feed_forward_length(HIDDEN)
writer.add_head_count(2)
writer.add_head_count_kv(2)
writer.add_layer_norm_rms_eps(1e-5)
writer.add_rope_dimension_count(32)
writer.add_tokenizer_model("llama")
writer.add_add_space_prefix(False)
writer.add_token_list(tokens)
writer.add_token_scores([0.0] * len(tokens))
writer.add_token_types([2, 3, 3] + [6] * 256 + [3, 3] + [1] * 95)
writer.add_unk_token_id(0)
writer.add_bos_token_id(1)
writer.add_eos_token_id(END)
writer.add_chat_template(TEMPLATE)

generator = np.random.default_rng(0)


def weights(*shape: int) -> np.ndarray:
    return generator.normal(0, 0.02, shape).astype("f4")


embedding, output = weights(len(tokens), WIDTH), weights(len(tokens), WIDTH)
# Favour ASCII, and stop now and then.
embedding[:, 0] = 1
output[: END + 1, 0] = -1
output[END, 0] = 0.15

tensors = {
    "token_embd": embedding,
    "output": output,
    **{name: np.ones(WIDTH, "f4") for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm")},
    **{f"blk.0.attn_{name}": weights(WIDTH, WIDTH) for name in ("q", "k", "v", "output")},
    "blk.0.ffn_gate": weights(HIDDEN, WIDTH),
    "blk.0.ffn_up": weights(HIDDEN, WIDTH),
    "blk.0.ffn_down": weights(WIDTH, HIDDEN),
}
for name, tensor in tensors.items():
    writer.add_tensor(f"{name}.weight", tensor)
writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
