"""League points, and a house's formula for them (T8)."""

import ast
import math
import operator
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

# To two decimals. A whole number is always an `int`, so that it is shown and stored as one.
Points = int | float
LONGEST = 300
_MOST_PARTS = 200
_MOST_POINTS = 10**9


class Facts(NamedTuple):
    """What a formula knows of one player's night. Money is in the units people say."""

    players: float
    entries: float
    place: float
    entry: float
    pool: float
    rebuys: float
    knockouts: float


class FormulaError(ValueError):
    pass


def from_hundredths(hundredths: int) -> Points:
    return hundredths / 100 if hundredths % 100 else hundredths // 100


def _round(number: float, decimals: float = 0) -> float:
    """A half goes up, as on paper. Python's own `round` makes 2.5 into 2."""
    step = Decimal(1).scaleb(-int(max(-9, min(decimals, 9))))
    return float(Decimal(f"{number:.15g}").quantize(step, ROUND_HALF_UP, Context(prec=400)))


# Every value is a float and there are no loops, so the limit on size is also a limit on time.
_OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: lambda one, other: float(one) * other,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
# Each with the fewest and the most numbers that it takes.
_FUNCTIONS: dict[str, tuple[Callable[..., float], int, int]] = {
    "sqrt": (math.sqrt, 1, 1),
    "log": (math.log, 1, 1),
    "log10": (math.log10, 1, 1),
    "min": (min, 2, _MOST_PARTS),
    "max": (max, 2, _MOST_PARTS),
    "round": (_round, 1, 2),
    "floor": (math.floor, 1, 1),
    "ceil": (math.ceil, 1, 1),
}
_CALLS = {name: each[0] for name, each in _FUNCTIONS.items()}
_SYNTAX = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Load, *_OPERATORS)


@lru_cache(64)
def _parsed(formula: str) -> ast.expr:
    """Every part is checked, since a branch that no trial takes may be taken on the night."""
    if len(formula) > LONGEST:
        raise FormulaError(f"it is longer than {LONGEST} characters")
    try:
        tree = ast.parse(" ".join(formula.split()), mode="eval").body
    except (SyntaxError, ValueError):
        raise FormulaError("it is not arithmetic: check its brackets, and write * to multiply") from None
    parts = list(ast.walk(tree))
    if len(parts) > _MOST_PARTS:
        raise FormulaError("it has too many parts: make it shorter")
    called = [part.func for part in parts if isinstance(part, ast.Call)]
    for part in parts:
        match part:
            case ast.Call(ast.Name(name), args) if name in _FUNCTIONS:
                _, fewest, most = _FUNCTIONS[name]
                if not fewest <= len(args) <= most:
                    raise FormulaError(
                        f"{name} is given too {'few' if len(args) < fewest else 'many'} numbers"
                    )
            case ast.Call(function):
                raise FormulaError(f"`{ast.unparse(function)}` is not one of {', '.join(_FUNCTIONS)}")
            case ast.Name(name):
                if name not in Facts._fields and part not in called:
                    raise FormulaError(f"`{name}` is not one of {', '.join(Facts._fields)}")
            case ast.Constant(value) if type(value) in (int, float):
                pass
            case ast.BitXor():
                raise FormulaError("write ** for a power, and not ^")
            case _ if not isinstance(part, _SYNTAX):
                raise FormulaError("it may use only numbers, + - * / **, comparisons and `A if TEST else B`")
    return tree


def names_in(formula: str) -> set[str]:
    return {part.id for part in ast.walk(_parsed(formula)) if isinstance(part, ast.Name)}


@lru_cache(4096)
def evaluate(formula: str, facts: Facts) -> Points:
    # Slow to import, and most nights have no formula.
    from simpleeval import SimpleEval

    tree = _parsed(formula)
    try:
        found = float(SimpleEval(_OPERATORS, _CALLS, facts._asdict()).eval(formula, tree))
        if not abs(found) <= _MOST_POINTS:
            raise OverflowError
    except ZeroDivisionError:
        raise FormulaError("it divides by zero") from None
    except ArithmeticError:
        raise FormulaError("it makes too large a number") from None
    except ValueError:
        raise FormulaError("it takes a root, a power or a logarithm that does not exist") from None
    return from_hundredths(round(_round(found, 2) * 100))


def check(formula: str, entry: float, pays: bool) -> None:
    """Try it for the places that every night has."""
    try:
        _parsed(formula)
    except FormulaError as error:
        raise ValueError(f"`league.formula` cannot be worked out: {error}") from None
    for place, knockouts in (1, 3), (2, 1), (20, 0):
        pool = 20 * max(entry, 1) * pays
        try:
            evaluate(formula, Facts(20, 20, place, entry, pool, 0, knockouts))
        except FormulaError as error:
            case = f"place {place} of 20 players, with no re-buys and {knockouts} knockouts"
            money = "" if pool else ", in a night with no prize pool"
            raise ValueError(f"`league.formula` cannot be worked out for {case}{money}: {error}") from None
