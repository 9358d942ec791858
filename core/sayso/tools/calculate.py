"""Exact decimal arithmetic. The expression is parsed and walked, never run."""

import ast
import decimal
import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal

from sayso.errors import InputError
from sayso.tools import limits
from sayso.tools.wording import quoted

_LONGEST = 2000
_CONTEXT = decimal.Context(prec=50, Emax=999, Emin=-999, rounding=decimal.ROUND_HALF_UP)
_SYMBOLS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "^": "**"})
_NUMBER = r"(?:\d+\.?\d*|\.\d+)"


def _round(value: Decimal, places: Decimal = Decimal(0)) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-int(places)))


def _remainder(left: Decimal, right: Decimal) -> Decimal:
    return left - right * (left / right).to_integral_value(decimal.ROUND_FLOOR)


_OPERATORS: dict[type[ast.AST], Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: _remainder,
    ast.Pow: operator.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., Decimal]] = {"sqrt": Decimal.sqrt, "round": _round, "abs": abs}


def calculate(expression: str) -> Decimal:
    """`%` between two numbers is the remainder. After a number alone it means hundredths."""
    if len(expression) > _LONGEST:
        raise limits.TooLarge(f"That sum is longer than the limit of {_LONGEST:,} characters.")
    source, shown = _normalised(expression), quoted(expression)
    try:
        with decimal.localcontext(_CONTEXT):
            result = +_value(ast.parse(source, mode="eval").body, source, 0)
            if not result.is_finite():
                raise ZeroDivisionError
            return result
    except ZeroDivisionError:
        raise InputError(f"{shown} divides by zero, so it has no answer.") from None
    except (decimal.Overflow, OverflowError):
        raise InputError(f"The answer to {shown} is too large to work out.") from None
    except decimal.InvalidOperation:
        raise InputError(f"{shown} has no answer among ordinary numbers.") from None
    except (SyntaxError, ValueError, TypeError, KeyError, RecursionError, MemoryError):
        raise InputError(
            f"Sayso cannot work out {shown}. Use numbers with a decimal point, + - * / ** %, "
            "brackets, sqrt, round and abs."
        ) from None


def format_number(value: Decimal) -> str:
    """With thousands commas and at most six decimals, or six digits for a small number."""
    if value and not -12 < value.adjusted() < 40:
        return re.sub(r"\.?0*e", "e", f"{value:.6e}")
    with decimal.localcontext(_CONTEXT):
        text = f"{_round(value, Decimal(max(6, 5 - value.adjusted()))):,f}" if value else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _normalised(expression: str) -> str:
    text = expression.replace("²", "**2").replace("³", "**3")
    text = unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS)
    text = " ".join(re.sub(r"[$£€¥₹]", "", text).split()).strip("=? ")
    text = re.sub(r"(?<![\d.])\d{1,3}(,\d{3})+(?!\d)", lambda n: n[0].replace(",", ""), text)
    text = re.sub(r"(?<=[\d)]) ?x ?(?=[\d(.])", "*", text)
    text = re.sub(r"(?<![\d.])0+(?=\d)", "", text)
    text = re.sub(rf"({_NUMBER}) ?% ?of\b", r"percent(\1)*", text)
    return re.sub(rf"({_NUMBER})(?:%(?! ?[\w(.])| %(?! ?[\w(.]| -\d))", r"percent(\1)", text)


def _value(node: ast.expr, source: str, depth: int) -> Decimal:
    limits.check_depth(depth, "That sum")
    match node:
        case ast.Constant(value=int() | float()) if not isinstance(node.value, bool):
            return Decimal(source.encode()[node.col_offset : node.end_col_offset].decode())
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)](_value(operand, source, depth + 1))
        case ast.BinOp(left, op, right):
            # A long sum leans left, which is length and not nesting.
            first, second = _value(left, source, depth), _value(right, source, depth + 1)
            if isinstance(op, ast.Add | ast.Sub) and _is_percent(right) and not _is_percent(left):
                second *= first  # As on a desk calculator, "80 + 20%" is 96.
            if isinstance(op, ast.Div | ast.Mod) and not second:
                raise ZeroDivisionError
            return _OPERATORS[type(op)](first, second)
        case ast.Call(args=[share]) if _is_percent(node):
            return _value(share, source, depth) / 100
        case ast.Call(ast.Name(name), arguments, []):
            return _FUNCTIONS[name](*(_value(each, source, depth + 1) for each in arguments))
    raise SyntaxError


def _is_percent(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "percent"
