"""The instructions behind `lanes`. Only compiling imports this."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, models, overload, register_model

from nimatlas.kinds.subtraction.solvers.widths import LANES

_WORDS = ir.VectorType(ir.IntType(64), 8)


class _Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.vector = ir.VectorType(ir.IntType(dtype.bitwidth), LANES[dtype.bitwidth])
        super().__init__(name=f"Lanes({dtype})")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, kind.vector)  # type: ignore[no-untyped-call]


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    pointer = _Lanes(signature.args[0].dtype).vector.as_pointer()
    return builder.bitcast(builder.gep(data, [arguments[1]]), pointer)


def _load(_: Any, array: Any, index: Any) -> Any:
    """The lanes of a flat array from an index on. Bounds are not checked."""
    return _Lanes(array.dtype)(array, types.intp), lambda *call: call[1].load(_address(*call), align=1)


def _store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    return types.void(array, types.intp, _Lanes(array.dtype)), code


def _filled(_: Any, array: Any, number: Any) -> Any:
    """The number in every lane of a vector like the array's."""
    kind = _Lanes(array.dtype)

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(kind.vector(ir.Undefined), arguments[1], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), kind.vector.count)(None))

    return kind(array, array.dtype), code


def _binary(code: Callable[[Any, Any, Any], Any]) -> Any:
    """An intrinsic on two vectors of one type. `code(builder, x, y)` emits its instructions."""

    def typed(_: Any, one: Any, other: Any) -> Any:
        return one(one, one), lambda _, builder, __, both: code(builder, *both)

    return intrinsic(typed)


_intrinsic: Any = intrinsic  # which supplies the first argument
load = _intrinsic(_load)
store = _intrinsic(_store)
filled = _intrinsic(_filled)
equal = _binary(lambda builder, x, y: builder.sext(builder.icmp_unsigned("==", x, y), x.type))  # ~0 or 0


def _shift(instruction: str, on_avx2: str) -> Any:
    """Too many bits give 0. AVX2 does that by itself, but LLVM would keep a test that leaves a loop."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (x, bits), features = arguments, context.codegen().magic_tuple()[2].split(",")
        if x.type != _WORDS or "+avx2" not in features or "+avx512f" in features:
            fits = builder.icmp_unsigned("<", bits, x.type(x.type.element.width))
            return builder.select(fits, getattr(builder, instruction)(x, bits), x.type(None))
        half = ir.VectorType(x.type.element, 4)
        function = get_or_insert_function(builder.module, ir.FunctionType(half, [half, half]), on_avx2)

        def picked(one: Any, other: Any, lanes: range) -> Any:
            return builder.shuffle_vector(one, other, ir.VectorType(ir.IntType(32), len(lanes))(list(lanes)))

        halves = ([picked(v, v, lanes) for v in arguments] for lanes in (range(4), range(4, 8)))
        low, high = (builder.call(function, both) for both in halves)
        return picked(low, high, range(8))

    return intrinsic(lambda _, x, bits: (x(x, x), code))


def _zero_lanes(_: Any, vector: Any) -> Any:
    """A number with a 1 in bit j if lane j is 0."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        flags = builder.icmp_unsigned("==", arguments[0], vector.vector(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(vector.vector.count)), ir.IntType(64))

    return types.int64(vector), code


def _chosen(_: Any, mask: Any, one: Any, other: Any) -> Any:
    """The first vector's lanes where the mask is ~0, and the second's where it is 0."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.icmp_signed("<", arguments[0], mask.vector(None)), *arguments[1:])

    return mask(mask, mask, mask), code


def _shape(_: Any, array: Any) -> Any:
    """The number of lanes of a vector like the array's, and the bits of each, as constants."""
    bits, kind = array.dtype.bitwidth, types.UniTuple(types.int64, 2)
    return kind(array), lambda context, *call: context.get_constant_generic(
        call[0], kind, (LANES[bits], bits)
    )


shape = _intrinsic(_shape)
chosen = _intrinsic(_chosen)
zero_lanes = _intrinsic(_zero_lanes)
shifted = _shift("shl", "llvm.x86.avx2.psllv.q.256")
lowered = _shift("lshr", "llvm.x86.avx2.psrlv.q.256")
without = _binary(lambda builder, x, y: builder.and_(x, builder.not_(y)))
larger = _binary(lambda builder, x, y: builder.select(builder.icmp_unsigned(">", x, y), x, y))


def _lane_by_lane(instruction: str) -> None:
    """Overload the Python operator that has the name of this LLVM instruction."""
    apply = _binary(lambda builder, x, y: getattr(builder, instruction)(x, y))

    def chosen(one: Any, other: Any) -> Any:
        def implementation(one: Any, other: Any) -> Any:
            return apply(one, other)

        return implementation if isinstance(one, _Lanes) and one == other else None

    overload(getattr(operator, instruction))(chosen)


for _name in ("add", "sub", "mul", "and_", "or_", "xor"):
    _lane_by_lane(_name)
