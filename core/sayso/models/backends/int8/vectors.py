"""Tiles of sums that stay in vector registers, which no compiler will arrange unasked.

A tile is 1 or `ROWS` rows of `COLUMNS` numbers. These functions exist only inside compiled code,
take two-dimensional arrays, and check no bounds.
"""

import os
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

_FEATURES = set(
    (os.environ.get("NUMBA_CPU_FEATURES") or binding.get_host_cpu_features().flatten()).split(",")
)
_WIDE = "+avx512vnni" in _FEATURES
_HAS_DOT = _WIDE or "+avxvnni" in _FEATURES
_LANES, _PIECES = (16, 4) if _WIDE else (8, 2)

SUPPORTED = {"+avx2", "+fma", "+f16c"} <= _FEATURES
ROWS = 6
COLUMNS = _LANES * _PIECES
"""A full tile takes 24 of AVX-512's 32 registers, or 12 of AVX2's 16."""
BLEND = 64
LARGEST_INPUT = 127 if _HAS_DOT else 63
"""Without VNNI, pairs of products are summed in 16 bits, and 2 × 255 × 63 is what fits."""

_I32, _F32 = ir.IntType(32), ir.FloatType()
_INTS, _FLOATS = ir.VectorType(_I32, _LANES), ir.VectorType(_F32, _LANES)


class _Tile(types.Type):
    def __init__(self, rows: int, dtype: Any) -> None:
        self.rows, self.dtype = rows, dtype
        super().__init__(f"Tile({rows}, {dtype})")


@register_model(_Tile)
class _TileModel(models.PrimitiveModel):
    def __init__(self, manager: Any, tile: _Tile) -> None:
        vector = _INTS if tile.dtype == types.int32 else _FLOATS
        super().__init__(manager, tile, ir.ArrayType(vector, tile.rows * _PIECES))  # type: ignore[no-untyped-call]


class _Code:
    """Writes the instructions for one call of an intrinsic."""

    def __init__(self, context: Any, builder: Any, signature: Any) -> None:
        self.context, self.build, self.result = context, builder, signature.return_type

    def address(self, array: Any, row: Any, column: Any, down: int = 0, right: int = 0) -> Any:
        kind, value = array
        place = [self.build.add(row, row.type(down)), self.build.add(column, column.type(right))]
        struct = self.context.make_array(kind)(self.context, self.build, value)
        return cgutils.get_item_pointer(self.context, self.build, kind, struct, place)

    def spread(self, array: Any, row: Any, column: Any, down: int) -> Any:
        """One element, in every lane."""
        element = self.build.load(self.address(array, row, column, down))
        empty = ir.VectorType(element.type, _LANES)(ir.Undefined)
        first = self.build.insert_element(empty, element, _I32(0))
        return self.build.shuffle_vector(first, empty, _INTS(None))

    def row(self, array: Any, row: Any, column: Any, down: int = 0) -> list[Any]:
        """`COLUMNS` elements. numba has no half floats, so uint16 stands for them."""
        halves = array[0].dtype == types.uint16
        element = ir.HalfType() if halves else self.context.get_data_type(array[0].dtype)
        pieces = []
        for piece in range(_PIECES):
            address = self.address(array, row, column, down, piece * _LANES)
            pointer = self.build.bitcast(address, ir.VectorType(element, _LANES).as_pointer())
            vector = self.build.load(pointer, align=1)
            pieces.append(self.build.fpext(vector, _FLOATS) if halves else vector)
        return pieces

    def sums(self, tile: Any, row: int) -> list[Any]:
        return [self.build.extract_value(tile, row * _PIECES + piece) for piece in range(_PIECES)]

    def tile(self, row: Callable[[int], list[Any]]) -> Any:
        vectors = [vector for index in range(self.result.rows) for vector in row(index)]
        return cgutils.pack_array(self.build, vectors)

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.build.module, kind, name)
        return self.build.call(function, arguments)

    def add_product(self, total: Any, a: Any, b: Any) -> Any:
        """For integers, each lane of `a` is four unsigned bytes, and of `b` four signed ones."""
        if total.type == _FLOATS:
            return self.call(f"llvm.fma.v{_LANES}f32", _FLOATS, a, b, total)
        a, b = (self.build.bitcast(x, ir.VectorType(ir.IntType(8), 4 * _LANES)) for x in (a, b))
        if _HAS_DOT:
            return self.call(f"llvm.x86.avx512.vpdpbusd.{32 * _LANES}", _INTS, total, a, b)
        shorts = ir.VectorType(ir.IntType(16), 2 * _LANES)
        pairs = self.call("llvm.x86.avx2.pmadd.ub.sw", shorts, a, b)
        return self.build.add(total, self.call("llvm.x86.avx2.pmadd.wd", _INTS, pairs, shorts(1)))


def instruction(typing: Callable[..., Any]) -> Callable[..., Any]:
    """Make a function for kernels out of one that takes types and returns code to emit."""
    return intrinsic(prefer_literal=True)(typing)


def _emits(result: Any, parameters: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """An intrinsic's signature and code. `emit` gets each array along with its type."""
    parameters = tuple(types.intp if isinstance(p, types.Integer) else p for p in parameters)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(signature.args, values, strict=True)
        arguments = [pair if isinstance(pair[0], types.Array) else pair[1] for pair in pairs]
        value = emit(_Code(context, builder, signature), *arguments)
        return context.get_dummy_value() if result == types.none else value

    return result(*parameters), generate


@instruction
def zeros(_: Any, rows: Any) -> Any:
    """A tile of floats. `rows` has to be a constant."""

    def emit(code: _Code, _: Any) -> Any:
        return code.tile(lambda _: [_FLOATS(None)] * _PIECES)

    return _emits(_Tile(rows.literal_value, types.float32), (rows,), emit)


@instruction
def load(_: Any, like: Any, array: Any, row: Any, column: Any) -> Any:
    """The tile at `array[row, column]`, with as many rows as `like`."""

    def emit(code: _Code, _: Any, array: Any, row: Any, column: Any) -> Any:
        return code.tile(lambda down: code.row(array, row, column, down))

    return _emits(like, (like, array, row, column), emit)


@instruction
def load_column(_: Any, like: Any, array: Any, row: Any, column: Any) -> Any:
    """A tile whose row r is all `array[row + r, column]`."""

    def emit(code: _Code, _: Any, array: Any, row: Any, column: Any) -> Any:
        return code.tile(lambda down: [code.spread(array, row, column, down)] * _PIECES)

    return _emits(_Tile(like.rows, array.dtype), (like, array, row, column), emit)


@instruction
def store(_: Any, tile: Any, array: Any, row: Any, column: Any) -> Any:
    def emit(code: _Code, sums: Any, array: Any, row: Any, column: Any) -> None:
        for down in range(tile.rows):
            for piece, vector in enumerate(code.sums(sums, down)):
                address = code.address(array, row, column, down, piece * _LANES)
                code.build.store(vector, code.build.bitcast(address, _FLOATS.as_pointer()), align=1)

    return _emits(types.none, (tile, array, row, column), emit)


@instruction
def add_outer(_: Any, tile: Any, left: Any, row: Any, k: Any, right: Any, column: Any) -> Any:
    """One step of a matrix product: `tile + left[row:, k] ⊗ right[k, column:]`."""

    def emit(code: _Code, sums: Any, left: Any, row: Any, k: Any, right: Any, column: Any) -> Any:
        across = code.row(right, k, column)

        def added(down: int) -> list[Any]:
            factor, pairs = (
                code.spread(left, row, k, down),
                zip(code.sums(sums, down), across, strict=True),
            )
            return [code.add_product(total, each, factor) for total, each in pairs]

        return code.tile(added)

    return _emits(tile, (tile, left, row, k, right, column), emit)


@instruction
def add_scaled(_: Any, tile: Any, dots: Any, left: Any, row: Any, k: Any, right: Any) -> Any:
    """`tile + dots * (left[row:, k] ⊗ right[k])`, where `dots` is a tile of integers."""

    def emit(code: _Code, sums: Any, dots: Any, left: Any, row: Any, k: Any, right: Any) -> Any:
        across = code.row(right, k, k.type(0))

        def added(down: int) -> list[Any]:
            factor = code.spread(left, row, k, down)
            floats = [code.build.sitofp(each, _FLOATS) for each in code.sums(dots, down)]
            return [
                code.add_product(total, code.build.fmul(dot, scale), factor)
                for total, dot, scale in zip(code.sums(sums, down), floats, across, strict=True)
            ]

        return code.tile(added)

    return _emits(tile, (tile, dots, left, row, k, right), emit)


@instruction
def blend(_: Any, array: Any, row: Any, column: Any) -> Any:
    """Multiply `BLEND` floats, in place, by Sylvester's Hadamard matrix."""

    def emit(code: _Code, array: Any, row: Any, column: Any) -> None:
        floats, lanes = ir.VectorType(_F32, BLEND), range(BLEND)
        pointer = code.build.bitcast(code.address(array, row, column), floats.as_pointer())
        x = code.build.load(pointer, align=1)
        for bit in (1 << power for power in range(BLEND.bit_length() - 1)):
            partners = ir.VectorType(_I32, BLEND)([lane ^ bit for lane in lanes])
            signs = floats([-1.0 if lane & bit else 1.0 for lane in lanes])
            swapped = code.build.shuffle_vector(x, x, partners)
            x = code.call(f"llvm.fma.v{BLEND}f32", floats, x, signs, swapped)
        code.build.store(x, pointer, align=1)

    return _emits(types.none, (array, row, column), emit)


@instruction
def prefetch(_: Any, array: Any, row: Any) -> Any:
    """Ask for a row of `COLUMNS` words to be brought near. It may lie past the array's end."""

    def emit(code: _Code, array: Any, row: Any) -> None:
        for line in range(0, COLUMNS, 16):
            address = code.address(array, row, row.type(0), right=line)
            pointer = code.build.bitcast(address, cgutils.voidptr_t)
            code.call("llvm.prefetch.p0", ir.VoidType(), pointer, _I32(0), _I32(3), _I32(1))

    return _emits(types.none, (array, row), emit)


@instruction
def to_half(_: Any, value: Any) -> Any:
    def emit(code: _Code, value: Any) -> Any:
        return code.build.bitcast(code.build.fptrunc(value, ir.HalfType()), ir.IntType(16))

    return _emits(types.uint16, (types.float32,), emit)


@instruction
def power_of_two(_: Any, exponent: Any) -> Any:
    """For a whole float from -126 to 127, by writing it straight into a float's bits."""

    def emit(code: _Code, exponent: Any) -> Any:
        biased = code.build.add(code.build.fptosi(exponent, _I32), _I32(127))
        return code.build.bitcast(code.build.shl(biased, _I32(23)), _F32)

    return _emits(types.float32, (types.float32,), emit)


@instruction
def larger(_: Any, a: Any, b: Any) -> Any:
    """`max`, in a form that a loop over many can be vectorised with."""

    def emit(code: _Code, a: Any, b: Any) -> Any:
        result = code.call("llvm.maxnum.f32", _F32, a, b)
        result.fastmath.add("fast")
        return result

    return _emits(types.float32, (types.float32, types.float32), emit)
