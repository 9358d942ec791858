"""The CPU backend: 8-bit kernels that numba compiles for the processor at hand, once.

numba carries its own LLVM, so the user needs no compiler. From the bottom up:

- `vectors`: tiles of sums held in vector registers, the only place that names an instruction
- `team`: threads that share out a list of steps
- `matrices`: quantising, and multiplying by a quantised matrix
- `attention`, `network`: one pass through the Llama family's layers
- `prepared`: weights converted once, and mapped from disk after that
- `backend`: all of that as a `Backend`
- `encoder`: one pass through BERT's layers, for the shield
"""

import platform


def is_supported() -> bool:
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return False
    from sayso.models.backends.int8.vectors import SUPPORTED

    return SUPPORTED
