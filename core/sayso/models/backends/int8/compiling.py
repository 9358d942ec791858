"""How kernels are compiled, and the arrays that they work on."""

import hashlib
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import DTypeLike, NDArray

from sayso.models.backends.int8.vectors import larger, power_of_two

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

# With no runtime a kernel cannot allocate, and threads do not fight over arrays' reference counts.
_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "_nrt": False}
_CACHE_LINE = 64

f32 = np.float32


def kernel(function: F) -> F:
    """Compile a function that only other kernels call."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(**options)(function))


def entry_point(function: F) -> F:
    """Compile a function that Python calls, and keep its machine code on disk."""
    # numba would notice a change to the function's own file, but not to the kernels that it calls.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    function.__qualname__ += "_" + hashlib.sha256(sources).hexdigest()[:8]
    try:
        return cast(F, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))
    except RuntimeError:  # There is nowhere to keep it.
        return cast(F, numba.njit(nogil=True, **_OPTIONS)(function))


def aligned(*shape: int, dtype: DTypeLike = np.float32) -> Array:
    """Zeros that begin on a cache line."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, raw, -raw.__array_interface__["data"][0] % _CACHE_LINE)


def round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


@kernel
def exp(x: np.float32) -> np.float32:
    """Good to five digits between e^-60 and e^60, where it stops. Unlike libm's, it vectorises."""
    x = -larger(-larger(x, f32(-60)), f32(-60)) * f32(1.442695041)
    whole = np.rint(x)
    r = x - whole
    series = f32(0.009618129) + r * f32(0.001333356)
    series = f32(0.240226507) + r * (f32(0.055504109) + r * series)
    return f32((f32(1) + r * (f32(0.693147181) + r * series)) * power_of_two(whole))
